from itertools import count
from types import SimpleNamespace

import pytest

from archsim import Place, bench
from archsim.game import turn
from archsim.game.bots.casual import CasualBot
from archsim.game.bots.simple import RandomBot
from archsim.lab.bench import forfeits, plan
from archsim.lab.bench.plan import BenchPlan
from archsim.lab.variants import variants_of
from archsim.physics.accuracy import SOLVERS


def first_row(*players, solver=SOLVERS["fast"]):
    return BenchPlan(tuple(variants_of(None, None, None)), players, 0, 0, solver, game_timeout_s=100).row(0)


@pytest.fixture
def clock(monkeypatch):
    """It moves only when a test moves it."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    for module in (forfeits, plan):
        monkeypatch.setattr(module, "time", clock)
    return clock


def taking(seconds, clock, function):
    def slowly(*arguments):
        clock.now += seconds
        return function(*arguments)

    return slowly


def test_a_timeout_is_lost_by_the_bot_that_was_deciding(clock, monkeypatch):
    monkeypatch.setattr(CasualBot, "act", taking(101, clock, RandomBot.act))
    row = first_row("bot:random", "bot:casual")
    assert (row.result.status, row.loser_name) == ("error", "bot:casual")
    assert row.result.reason.startswith("bot:casual in seat 1 timed out")


def test_a_quick_bot_does_not_pay_for_the_time_that_a_slow_one_used(clock, monkeypatch):
    def uses_nearly_all(bot, view):
        clock.now = max(clock.now, 99.5)
        return view.legal_actions()[0]

    monkeypatch.setattr(CasualBot, "act", uses_nearly_all)
    monkeypatch.setattr(RandomBot, "act", taking(1, clock, RandomBot.act))
    assert first_row("bot:casual", "bot:random").loser_name == "bot:casual"


def test_slow_physics_and_a_fault_in_it_blame_nobody(clock, monkeypatch):
    for begin, words in ((taking(60, clock, turn.begin), "it timed out"), (lambda *_: 1 / 0, "ZeroDivisionError")):
        monkeypatch.setattr(turn, "begin", begin)
        result = first_row("bot:random", "bot:casual").result
        assert (result.status, result.loser) == ("error", None)
        assert result.reason.startswith(words)


@pytest.mark.parametrize("solver", [None, SOLVERS["fast"]])
def test_a_built_in_bot_that_crashes_loses_too(monkeypatch, solver):
    monkeypatch.setattr(CasualBot, "act", lambda *_: 1 / 0)
    assert first_row("bot:random", "bot:casual", solver=solver).loser_name == "bot:casual"


def test_a_bot_that_fails_while_it_chooses_for_its_neighbour_loses_and_not_the_neighbour():
    class Spoils:
        def act(self, view):
            return view.legal_actions()[0] if view.at_own_risk else Place("no piece")

    games = BenchPlan(tuple(variants_of(None, None, None)), ("bot:random", Spoils()), 0, 0, None).play(range(6))
    assert {row.result.loser for row in games if row.result.status == "error"} == {1}


def test_a_slow_bot_that_is_stopped_from_outside_loses_from_either_seat():
    with pytest.warns(UserWarning, match="Every game"):
        report = bench(2, players="bot:random,bot:own_bots:Dawdles", engine="static", jobs=1, game_timeout_s=1)
    assert report.summary()["forfeits"] == [0, 2]


def test_many_errors_that_blame_nobody_are_warned_of(monkeypatch):
    begin, calls = turn.begin, count()
    monkeypatch.setattr(turn, "begin", lambda *arguments: begin(*arguments) if next(calls) else 1 / 0)
    with pytest.warns(UserWarning, match="1 of 3 games broke off and were lost by nobody"):
        bench(3, jobs=1)
