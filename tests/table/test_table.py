"""The table's contract: who may do what, what a seat sees, and that no window is needed."""

import copy
import dataclasses
import json
import math
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paths import ROOT
from processes import other_process
from tables import (
    FEW_PIECES,
    FRAIL,
    do,
    placing,
    play_until,
    rest,
    seen,
    table_for,
    wait,
)

from archsim import Bump, Choose, Empty, Hold, IllegalAction, NameColour, Place, Roll
from archsim.table import intents
from archsim.table.intents import AimAt, AskHint, Consider, LetGo, Mark, MoveHand, Pick, PutBack, Take, TurnPiece

BEST_OF_THREE = """
import json, sys
sys.path.insert(0, sys.argv[1])
from tables import FRAIL, do, play_until, rest, seen, table_for, wait
from archsim import Bump, check_record, load_record
from archsim.table.intents import GoOn, LetGo, MoveHand, Take

table, games, events = table_for(changes=FRAIL, best_of=3, clock_s=8, guests=(0, 1)), [], []
for loser in (0, 1, 0):
    if games:
        table.send(loser, GoOn())
    events += wait(table, lambda: len(table.game.steps) > 1)  # nobody rolls, so the clock does
    play_until(table, lambda state: state.need == "place")
    do(table, Take())
    while seen(table).meter.burden < 0.5:
        do(table, MoveHand(0, -0.1))
        events += table.advance(0.05)
    do(table, LetGo())
    events += rest(table)
    table.send(loser, Bump(loser, 1))
    events += rest(table)
    table.mode.settings.autosaves.flush()
    record = load_record(table.save_file.path)
    held = type(record.steps[-2].action).__name__, record.steps[-2].state.pieces_placed
    games.append([record.first, record.state.outcome.loser, *held, check_record(record)])
kinds = sorted({event.kind for event in events})
print(json.dumps([games, seen(table).verdict.headline, kinds, [name for name in sys.modules if "pygame" in name]]))
"""


def test_a_best_of_three_with_real_hands_and_a_clock_is_played_without_pygame(data_folder):
    with other_process(data_folder, "-c", BEST_OF_THREE, str(ROOT / "tests" / "support")) as process:
        games, headline, events, pygame_modules = json.loads(process.stdout.read())
    assert games == [[0, 0, "Hold", 1, None], [1, 1, "Hold", 1, None], [0, 0, "Hold", 1, None]]
    assert headline == "Ben wins the match"
    assert {"tick", "time_up", "dice", "touch", "knock", "fall"} <= set(events)
    assert pygame_modules == []


NUMBERS, LENGTHS = st.integers(-1, 50), st.floats(-30, 30)
BARE = [Roll, Take, LetGo, PutBack, AskHint, *intents.Onward.__args__]
INTENTS = st.one_of(
    *(st.builds(kind) for kind in BARE),
    *(st.builds(kind, NUMBERS) for kind in (Choose, Empty, Place, Pick, Mark)),
    *(st.builds(kind, LENGTHS, LENGTHS) for kind in (AimAt, MoveHand)),
    st.builds(TurnPiece, LENGTHS),
    st.builds(Consider, st.builds(Place, NUMBERS)),
    st.builds(intents.SetLowering, st.booleans()),
    st.builds(NameColour, st.sampled_from(["red", "green"])),
    st.builds(Bump, st.just(0), st.floats(-1, 1)),  # in Ann's name
)


def everything(table):
    """All that an intent could change."""
    steering, mode = table.live.steering, table.mode
    hand = steering and (steering.goal, steering.goal_deg, steering.withdrawing, steering.path.closed)
    moments = [table.moment(seat) for seat in (None, 0, 1, 2)]
    return moments, hand, len(table.game.steps), copy.copy(mode.hints_used), mode.steady


@pytest.mark.parametrize("position", ["to roll", "to choose", "real hand", "steady hand", "holding", "settling"])
def test_intents_from_wrong_seats_are_refused_and_change_nothing(position):
    table = table_for(("Ann", "Ben", "bot:random"), seed=5, steady=[0] * (position == "steady hand"), clock_s=10**6)
    play_until(table, lambda state: state.need == {"to roll": "roll", "to choose": "choose"}.get(position, "place"))
    do(table, *{"holding": [Take()], "settling": [Take(), LetGo()]}.get(position, []))
    before = everything(table)
    assert before[0][0].state.decider == 0

    @settings(max_examples=8)
    @given(st.lists(st.tuples(st.sampled_from([1, 1, 1, 2, 3, -1, None, False, 0.0, "0"]), INTENTS), min_size=15))
    def check(attempts):
        for seat, intent in attempts:
            with pytest.raises(IllegalAction):
                table.send(seat, intent)
        assert everything(table) == before

    check()


def test_whatever_the_person_in_turn_sends_is_done_or_refused_as_the_moment_says():
    table = table_for(("Ann",), FEW_PIECES)

    @settings(max_examples=10)
    @given(st.lists(INTENTS, min_size=15, max_size=15))
    def check(attempts):
        for intent in attempts:
            before = seen(table)
            try:
                do(table, intent)
            except IllegalAction:
                assert (seen(table).state, seen(table).poses) == (before.state, before.poses)
            else:
                assert type(intent) in before.may
            table.advance(0.1)

    check()
    assert len(table.game.steps) > 1


def test_at_a_shared_screen_only_the_person_whose_move_it_is_can_bump():
    for players, bumpers in ((("Ann", "Ben"), (0,)), (("bot:random", "Ben"), ())):
        table = table_for(players, FRAIL)
        assert seen(table).bumpers == bumpers
        for seat, named in ((1, 1), (0, 1), (1, 0)):
            with pytest.raises(IllegalAction):
                table.send(seat, Bump(named, 1))
    table = table_for(changes=FRAIL)
    do(table, Bump(0, 1))
    rest(table)
    assert table.game.outcome.loser == 0


def test_nobody_acts_for_a_bot_but_a_person_with_a_screen_of_their_own_may_bump_in_its_turn():
    table = table_for(("bot:random", "Ben"), guests=[1])
    for seat, intent in ((0, Roll()), (1, Roll()), (0, Bump(0, 0.1)), (1, Bump(0, 0.1))):
        with pytest.raises(IllegalAction):
            table.send(seat, intent)
    assert (table.moment(0).may, table.moment(1).may) == (set(), {Bump})
    table.send(1, Bump(1, 0.1))
    rest(table)
    assert table.game.steps[-1].action == Bump(1, 0.1) and not table.moment(1).may


@pytest.mark.parametrize(
    "intent",
    [
        Hold(0, [(0, 0, 30, 0), (0.001, 0, 0, 0)]),
        Place(0),
        Pick(50),
        Pick(1.0),
        AimAt(math.nan, 0),
        TurnPiece(math.inf),
        TurnPiece("9"),
        Consider(Place(99)),
        "roll",
    ],
    ids=repr,
)
def test_a_ready_made_path_the_other_hands_move_and_senseless_values_are_refused(intent):
    table = placing()
    before = everything(table)
    with pytest.raises(IllegalAction):
        do(table, intent)
    assert everything(table) == before


def test_a_hand_follows_no_faster_than_its_top_speed():
    table = placing()
    do(table, Take())
    start = seen(table).poses.grip.pose
    do(table, MoveHand(0, 1000))
    table.advance(0.2)
    assert seen(table).poses.grip.pose[1] - start[1] == pytest.approx(45 * 0.2, abs=1)


def test_a_moment_is_frozen_and_is_the_same_whatever_the_seed():
    one, other = (table_for(seed=seed).moment(0) for seed in (3, 4))
    assert pickle.dumps(one) == pickle.dumps(other)
    with pytest.raises(dataclasses.FrozenInstanceError):
        one.seat = 1


def test_only_the_seat_that_asked_sees_its_hint_and_its_ready_move():
    table = placing()
    do(table, AskHint())
    wait(table, lambda: seen(table).ready.hinted)
    assert [table.moment(seat).notice[:4] for seat in (0, 1, None)] == ["Hint", "", ""]
    assert (table.moment(1).ready, table.moment(1).waiting) == (None, table.moment(0).waiting)


def test_each_seat_has_its_hints_and_asking_twice_costs_one():
    table = placing(hints=1, steady=(0, 1))
    do(table, AskHint(), AskHint())
    assert [table.moment(seat).hints_left for seat in (0, 1)] == [0, 1]
    play_until(table, lambda state: state.decider == 1 and state.need != "roll")
    assert AskHint in seen(table).may
    play_until(table, lambda state: state.mover == 0 == state.decider and state.need != "roll")
    with pytest.raises(IllegalAction, match="no hints left"):
        do(table, AskHint())


def test_putting_a_piece_back_does_not_use_up_its_hint():
    table = placing(hints=1)
    do(table, AskHint(), Take(), PutBack())
    rest(table)
    assert table.game.steps[-1].put_away and AskHint in seen(table).may and seen(table).hints_left == 0


def test_when_the_clock_runs_out_a_move_is_made_and_a_held_piece_is_let_go():
    table = table_for(clock_s=8)
    game = table.game
    assert [event.kind for _ in range(79) for event in table.advance(0.1)] == ["tick"] * 5
    assert len(game.steps) == 1 and seen(table).clock.hurry
    wait(table, lambda: len(game.steps) == 3)
    assert [type(step.action) for step in game.steps[1:]] == [Roll, Place]
    play_until(table, lambda state: state.need == "place")
    table.advance(7)
    do(table, Take())
    wait(table, lambda: not seen(table).holding)
    assert seen(table).notice == "Time is up!"
    rest(table)
    assert isinstance(game.steps[-1].action, Hold) and game.steps[-1].action.path[-1][0] < 1.5


def test_a_person_is_told_of_a_lucky_pass_and_a_notice_does_not_last():
    table = table_for(changes=FEW_PIECES, steady=(0, 1), seed=1)
    play_until(
        table, lambda state: state.removal and state.need == "roll" and type(table.game.steps[-1].action) is Roll
    )
    assert seen(table).prompt.remark.text.startswith("Lucky") and seen(table).dice == table.game.steps[-1].dice
    table.advance(5)
    assert not seen(table).notice


@pytest.mark.parametrize(("other", "line"), [("Ben", "Ann rolls…"), ("bot:random", "Rolling…")])
def test_a_roll_is_named_only_among_several_people(other, line):
    table = table_for(("Ann", other))
    do(table, Roll())
    assert seen(table).prompt.line == line
