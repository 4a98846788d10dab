import json
from dataclasses import replace

import pytest
from bench_runs import static

from archsim import bench, load_bench
from archsim.cli import run
from archsim.game.summary import GameSummary
from archsim.lab.bench.check import judged
from archsim.lab.bench.report import DoubtfulResults
from archsim.physics.collapse import Collapse
from archsim.physics.simulator import Rest
from archsim.physics.static_world import StaticWorld

pytestmark = pytest.mark.usefixtures("stepped_check")
GAME = GameSummary(0, "collapse", True, 0, 8, 20, 0, "slide", 0, 10.0, False, 0, "")


def test_the_check_is_the_same_for_any_number_of_workers_and_is_stored(tmp_path):
    one, two = (static(tmp_path / str(jobs), 10, jobs=jobs)[0].summary() for jobs in (1, 2))
    assert one["static_check"] == two["static_check"] == load_bench(tmp_path / "1").summary()["static_check"]
    assert (one["static_check"]["agrees"], one["warning"]) == (True, None)
    assert 8 <= one["static_check"]["variants"][0]["games"] <= 10


def test_a_wrong_estimate_is_announced_everywhere(tmp_path, monkeypatch, capsys):
    def falling_under_any_piece(world):
        return Rest(Collapse("slide", 0, 0.0, ()) if world.contents.owners else None, True, 0.0)

    monkeypatch.setattr(StaticWorld, "wait_for_rest", falling_under_any_piece)
    assert run(["bench", "--games", "6", "--engine", "static", "--jobs", "1", "--out", str(tmp_path)]) == 0
    printed = capsys.readouterr()
    assert "DISAGREE" in printed.out
    assert "WARNING: The static estimate DISAGREES" in printed.err
    assert 'role="alert">The static estimate DISAGREES' in (tmp_path / "report.html").read_text("utf-8")
    assert json.loads((tmp_path / "summary.json").read_text())["static_check"]["agrees"] is False
    with pytest.warns(DoubtfulResults, match="DISAGREES"):
        bench(6, engine="static", jobs=1)


@pytest.mark.parametrize(
    ("changes", "agrees"),
    [
        ([{"pieces_placed": pieces} for pieces in (8, 31, 20, 20, 20, 20, 20, 18)], True),
        ([{"collapsed": False}] + [{}] * 7, True),
        ([{"collapsed": False}] * 6 + [{}] * 2, False),
        ([{"pieces_placed": pieces} for pieces in (28, 31, 26, 30, 35, 27)], False),
        ([{"pieces_placed": pieces} for pieces in (8, 11, 6, 10, 15, 7)], False),
        ([{"collapsed": False}] * 4, None),
    ],
)
def test_totals_are_judged_and_single_games_are_not(changes, agrees):
    assert judged("", [(GAME, replace(GAME, **change)) for change in changes]).agrees is agrees
