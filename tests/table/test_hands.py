from dataclasses import replace

import pytest
from tables import (
    FEW_PIECES,
    do,
    placing,
    play_until,
    rest,
    seen,
    table_for,
    wait,
)

from archsim import Game, Place, Rules
from archsim.table.hands.steady import aim_tone
from archsim.table.intents import AimAt, AskHint, Consider, LetGo, MoveHand, Pick, Take


def test_a_piece_that_is_carried_off_is_said_to_be_out_of_reach():
    table = placing()
    do(table, Take(), MoveHand(0, 15))
    table.advance(1)
    assert seen(table).prompt.remark.text.startswith("Out of reach")


def test_each_seat_keeps_its_own_hand():
    table = placing(steady=[0])
    play_until(table, lambda state: state.pieces_placed > 1)
    assert seen(table).steady == {0}
    assert [type(step.action).__name__ for step in table.game.steps[1:] if step.moves][:2] == ["Place", "Hold"]


@pytest.mark.parametrize("steady", [(), (0, 1)])
def test_a_hint_stays_lined_up_under_the_pointer_until_another_piece_is_picked(steady):
    table = placing(steady=steady)

    def aim():
        return seen(table).ready.aim.position if steady else seen(table).waiting.pose

    do(table, AskHint())
    wait(table, lambda: seen(table).ready.hinted)
    hinted = aim()
    do(table, AimAt(0.7, 25))
    assert aim() == hinted
    do(table, Pick(seen(table).picked), AimAt(0.7, 25))
    assert aim() != hinted


def test_picking_a_piece_brings_the_warning_back_to_the_move_that_is_ready():
    table = placing()
    own = seen(table).ready.outlook
    do(table, Consider(Place(seen(table).pool[-1])))
    assert seen(table).ready.outlook != own
    do(table, Pick(seen(table).picked))
    assert seen(table).ready.outlook == own


def test_leaving_in_removal_does_not_lift_the_piece_out():
    table = table_for(changes=FEW_PIECES)
    play_until(table, lambda state: state.need == "empty")
    before = table.game.state.where
    do(table, Take())
    assert seen(table).holding
    table.leave()
    assert (table.game.state.where, table.live.moving) == (before, False)


def test_the_player_is_told_when_the_hand_opens_by_itself():
    table = table_for()
    table.begin(Game(players="Ann,Ben", seed=3, rules=Rules(longest_hold_s=1)))
    play_until(table, lambda state: state.need == "place")
    do(table, Take())
    rest(table)
    assert "Held too long" in seen(table).notice


@pytest.mark.parametrize(("across_cm", "tone"), [(0, "good"), (3.0, "bad")])
def test_the_steady_hands_aim_is_previewed_only_as_part_of_a_hint(across_cm, tone):
    table = placing(steady=[0])
    table._plan.line_up(Place(43, across_cm))
    wait(table, lambda: table._plan.steady.fate())
    assert seen(table).ready.aim.tone == "plain"  # without a hint, what stepping found is not shown
    do(table, AskHint())
    wait(table, lambda: seen(table).notice.startswith("Hint"))
    table._plan.line_up(Place(43, across_cm))
    wait(table, lambda: seen(table).ready.aim.tone != "plain")
    assert seen(table).ready.aim.tone == tone
    warned = replace(seen(table).ready.outlook, warn=True)
    assert aim_tone(table._plan.steady.fate(), warned) == ("warn" if tone == "good" else "bad")
    do(table, LetGo())
    rest(table)
    assert table.game.state.pieces_placed == (tone == "good")
