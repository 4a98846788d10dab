import pytest
from tables import (
    do,
    memory_with,
    rest,
    seen,
    settings_for,
)

from archsim import Choose, Place, Roll
from archsim.render.art.strain import FAINT
from archsim.table.intents import AimAt, GoOn, LetGo, MoveHand, Pick, PutBack, Retry, SkipStep, Take
from archsim.table.modes.guide import Guide
from archsim.table.modes.guide_cues import Stage
from archsim.table.modes.guide_positions import CUBE, HIGH_CUP, HOOK, LOW_CUP
from archsim.table.table import Table

DOWN, UP, RIGHT = MoveHand(0, -0.03), MoveHand(0, 0.06), MoveHand(0.06, 0)


def at(stage, steady_hand=False):
    table = Table(Guide(settings_for(), memory_with(steady_hand)))
    do(table, *[SkipStep()] * stage)
    return table


def asked(table):
    return seen(table).prompt.line


def tip(table):
    return seen(table).card.remark.text


def steer_until(table, way, words):
    for _ in range(600):
        if words in asked(table):
            return
        do(table, way)
        table.advance(1 / 30)
    raise AssertionError(f"still asked: {asked(table)}")


def finish(table, *intents):
    do(table, *intents)
    rest(table)


def test_doing_as_it_says_leads_to_a_real_game_and_saves_nothing():
    table = at(Stage.ROLL)
    finish(table, Roll())
    assert seen(table).dice == (1, "purple")
    finish(table, Choose(seen(table).ready.cursor))
    assert asked(table) == "Pick the pink cube"
    do(table, Pick(CUBE), Take())
    steer_until(table, DOWN, "Let go")
    finish(table, LetGo())
    assert asked(table) == "Gently done!"
    do(table, GoOn())
    before = seen(table).strain.weakest.strain
    assert before > 3 * FAINT and seen(table).dice == (1, "orange")
    do(table, Choose(HIGH_CUP), Pick(HOOK), Take())
    steer_until(table, UP, "Bring it over")
    steer_until(table, RIGHT, "Lower it")
    steer_until(table, DOWN, "Let go")
    finish(table, LetGo())
    assert asked(table) == "It hangs!" and seen(table).strain.weakest.strain < before
    do(table, GoOn())
    assert seen(table).verdict.headline == "You are ready"
    assert not table.mode.settings.autosaves.newest_first()
    do(table, GoOn())
    assert table.game.players == ("Ann", "bot:beginner") and seen(table).card is None


@pytest.mark.parametrize(("until", "said"), [("Lower it", "dropped"), ("pressing", "pressed")])
def test_a_rough_landing_gets_its_own_tip_and_another_try(until, said):
    table = at(Stage.EASE)
    do(table, Pick(CUBE), Take())
    steer_until(table, DOWN, until)
    if said == "pressed":
        do(table, MoveHand(0, -0.45))
        table.advance(0.5)
    finish(table, LetGo())
    assert said in asked(table) and seen(table).may == {GoOn, Retry}
    do(table, Retry())
    assert (seen(table).card.step, asked(table)) == (Stage.EASE, "Take the cube")


def test_the_low_side_is_tried_again():
    table = at(Stage.STRAIN)
    finish(table, Choose(LOW_CUP))
    assert (seen(table).card.step, seen(table).state.need) == (Stage.STRAIN, "choose") and "low side" in tip(table)


@pytest.mark.parametrize(
    ("place", "said"), [(Place(HOOK), "does not hang"), (Place(HOOK, 3.5), "A miss"), (Place(7), "only a hook")]
)
def test_a_hook_that_is_not_hung_is_tried_again(place, said):
    table = at(Stage.HOOK, steady_hand=True)
    state = table.game.state
    finish(table, place)
    assert said in tip(table) and table.game.state == state


def test_a_put_back_and_a_fall_are_tried_again():
    table = at(Stage.HOOK)
    state = table.game.state
    finish(table, Pick(HOOK), Take(), PutBack())
    assert "put it back" in tip(table) and asked(table) == "Take the hook"
    game = table.game
    finish(table, Take(), MoveHand(-25, 0))
    assert game.collapse and "fell" in tip(table) and table.game.state == state


def test_the_steady_hand_can_finish_it():
    table = at(Stage.HOOK, steady_hand=True)
    do(table, Pick(HOOK))
    assert asked(table).startswith("Aim the hook")
    x_cm, y_cm, _ = seen(table).card.outline
    finish(table, AimAt(x_cm, y_cm + 0.7), LetGo())
    assert asked(table) == "It hangs!"


def test_every_step_can_be_skipped_even_with_a_piece_in_the_hand():
    table = at(Stage.HOOK)
    do(table, Take(), SkipStep())
    assert seen(table).verdict.headline == "That was the guide"
