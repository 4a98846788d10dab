import time

import hands
import pytest
from tables import do, memory_with, rest, seen, settings_for, wait, wait_for_turn

from archsim import Choose, Place, Roll, load_toy
from archsim.render.art.strain import SERIOUS
from archsim.table.intents import AimAt, GoOn, LetGo, MoveHand, Pick, PutBack, Retry, SkipStep, Take, TurnPiece
from archsim.table.modes.guide import Guide
from archsim.table.modes.guide_cues import Stage
from archsim.table.modes.guide_positions import BAR, CUBE, HIGH_CUP, HOOK, LOW_CUP
from archsim.table.table import Table

ARROWS = {"←": -1, "→": 1, "↑": 1j, "↓": -1j}


def at(stage, steady=False):
    table = Table(Guide(settings_for(), memory_with(steady)))
    do(table, *[SkipStep()] * stage)
    return table


def asked(table):
    return seen(table).prompt.line


def tip(table):
    return seen(table).card.remark.text


def finish(table, *intents):
    do(table, *intents)
    rest(table)


def follow_arrows(table, until="Let go"):
    """Knowing nothing but what the guide says."""
    for _ in range(900):
        moment = seen(table)
        if until in moment.prompt.line:
            return
        way = sum(step for arrow, step in ARROWS.items() if arrow in moment.prompt.remark.text)
        hands.nudge(table, (2.5 if moment.meter.state == "free" else 0.6) * complex(way))
    raise AssertionError(f"still asked: {asked(table)}")


def place_as_told(table):
    do(table, Pick(seen(table).card.wanted_piece))
    assert seen(table).prompt.remark.tone == "plain"  # no warning hides the lesson
    for _ in range(12):
        if asked(table).startswith("Turn"):
            do(table, TurnPiece(-15))
    if Take in seen(table).may:
        do(table, Take())
        follow_arrows(table)
    elif outline := seen(table).card.outline:
        do(table, AimAt(outline[0], outline[1] + 0.6))
    finish(table, LetGo())


@pytest.mark.parametrize(("steady", "first_cup"), [(False, 4), (False, 8), (True, 8)])
def test_doing_as_it_says_fells_the_weakest_bot_and_leads_to_a_match_against_it(steady, first_cup):
    table = at(Stage.ROLL, steady)
    finish(table, Roll())
    assert (table.game.toy, seen(table).dice) == (load_toy("neon"), (1, "purple"))
    finish(table, Choose(first_cup))
    assert (asked(table), seen(table).prompt.points_at) == ("Pick the cube", "pool")
    place_as_told(table)
    assert asked(table) == ("It is in!" if steady else "Gently done!")
    for _ in range(20):
        table.advance(0.2)
        time.sleep(0.001)
    assert table.game.state.need == "roll", "the bot did not wait"
    do(table, GoOn())
    assert (asked(table), table.game.world.owners) == ("Turn the bar to match the outline", {CUBE: first_cup})
    place_as_told(table)
    assert asked(table) == "It stands!"
    do(table, GoOn())
    assert seen(table).strain.weakest.strain > SERIOUS and seen(table).dice == (1, "orange")
    finish(table, Choose(HIGH_CUP))
    place_as_told(table)
    assert asked(table) == "It hangs!" and seen(table).strain.weakest.strain < SERIOUS
    do(table, GoOn())
    wait_for_turn(table)
    assert seen(table).dice == (3, "arch rival") and seen(table).prompt.remark.tone == "plain"
    do(table, Choose(LOW_CUP))
    assert not wait_for_turn(table)
    assert table.fall() and table.game.outcome.loser == 1 and "ready" in seen(table).verdict.line
    assert not table.mode.settings.autosaves.newest_first()
    do(table, GoOn())
    assert table.game.players == ("Ann", "bot:beginner") and seen(table).card is None
    assert (0 in seen(table).steady) == steady


@pytest.mark.parametrize("cup", range(6))
def test_any_cup_on_the_low_side_fells_the_bot(cup):
    table = at(Stage.RIVAL)
    wait_for_turn(table)
    do(table, Choose(cup))
    assert not wait_for_turn(table, 0.5)


def test_a_cup_that_the_bot_survives_is_chosen_again():
    table = at(Stage.RIVAL)
    wait_for_turn(table)
    game = table.game
    do(table, Choose(11))
    wait(table, lambda: table.game is not game or game.collapse, 0.5)
    assert "It stood" in tip(table) and wait_for_turn(table) and seen(table).state.need == "choose"


@pytest.mark.parametrize(("hand", "said"), [(hands.drop, "dropped"), (hands.lower, "early"), (None, "pressed")])
def test_a_rough_landing_gets_its_own_tip_and_another_try(hand, said):
    table = at(Stage.EASE)
    do(table, Pick(CUBE))
    if hand:
        hand(table)
    else:
        do(table, Take())
        follow_arrows(table)
        do(table, MoveHand(0, -0.6))
        table.advance(0.3)
        assert "pressing" in asked(table)
        finish(table, LetGo())
    assert said in asked(table) and seen(table).may == {GoOn, Retry}
    do(table, Retry())
    assert (seen(table).card.step, asked(table)) == (Stage.EASE, "Take the cube")


def test_the_low_side_is_tried_again():
    table = at(Stage.STRAIN)
    finish(table, Choose(LOW_CUP))
    assert (seen(table).card.step, seen(table).state.need) == (Stage.STRAIN, "choose") and "low side" in tip(table)


@pytest.mark.parametrize(
    ("stage", "place", "said"),
    [
        (Stage.TURN, Place(BAR), "does not stand"),
        (Stage.HOOK, Place(HOOK), "does not hang"),
        (Stage.HOOK, Place(HOOK, 4.5), "A miss"),
        (Stage.HOOK, Place(7), "use the hook"),
    ],
)
def test_a_piece_that_is_not_as_its_outline_is_tried_again(stage, place, said):
    table = at(stage, steady=True)
    state = table.game.state
    finish(table, place)
    assert said in tip(table) and table.game.state == state


def test_a_put_back_and_a_fall_are_tried_again():
    table = at(Stage.HOOK)
    state = table.game.state
    finish(table, Pick(HOOK), Take(), PutBack())
    assert "put it back" in tip(table) and asked(table) == "Take the hook"
    game = table.game
    finish(table, Take(), MoveHand(-25, -10))
    assert game.collapse and "fell" in tip(table) and table.game.state == state


def test_every_step_can_be_skipped_even_with_a_piece_in_the_hand():
    table = at(Stage.HOOK)
    do(table, Take(), SkipStep(), SkipStep())
    assert seen(table).verdict.headline == "That was the guide"
    do(table, GoOn())
    assert table.game.players == ("Ann", "bot:beginner")


def test_no_cup_is_ringed_that_would_be_a_wrong_answer():
    assert seen(at(Stage.CHOOSE)).prompt.points_at == "cups"
    assert seen(at(Stage.STRAIN)).prompt.points_at is None
