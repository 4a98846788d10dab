import pygame
import pytest
from window import FEW_PIECES, Person, never, play_until, seated

from archsim import Bump
from archsim.screen.scenes.ending import Ending


@pytest.mark.parametrize("move", [Person.move_by_mouse, Person.move_by_keyboard])
def test_the_removal_phase_is_played_to_a_draw(move):
    person, _, game = seated(players=("Ann", "Ben"), seed=1, changes=FEW_PIECES)
    play_until(person, game, never, move)
    assert game.outcome.status == "draw"
    assert {"NameColour", "Empty"} <= {type(step.action).__name__ for step in game.steps}
    assert isinstance(person.scene, Ending)


def test_an_illegal_move_says_why_and_changes_nothing():
    person, _, game = seated()
    play_until(person, game, lambda state: state.need == "choose")
    play, steps = person.scene, len(game.steps)
    person.click(play.painter.cup_point(play.live.poses, 6, 0.5))
    assert "must be" in play.notice or "keystone" in play.notice
    assert len(game.steps) == steps
    play_until(person, game, lambda state: state.need == "place")
    person.click(640 + 450j)
    assert "Too far away" in play.notice
    person.press(pygame.K_x)
    person.click(play.painter.cup_point(play.live.poses, game.state.compartment, 0.1))
    assert "no room" in play.notice
    assert not play.live.busy


def test_the_table_is_bumped_once_a_turn():
    person, _, game = seated()
    for label in ("Bump", "Gentle", "Bump left"):
        person.click_button(label)
    person.wait_for_turn()
    assert game.steps[-1].action == Bump(0, -0.3)
    assert "Bump" not in person.labels()


def test_a_hint_readies_a_move_and_undo_takes_it_back_in_practice():
    person, _, game = seated(players=("Ann",))
    play_until(person, game, lambda state: state.need == "place")
    before = game.steps[-1]
    person.press(pygame.K_f, pygame.K_h)
    person.wait(lambda: "Hint" in person.scene.notice)
    person.press(pygame.K_RETURN)
    person.wait(lambda: game.state.pieces_placed == 1)
    person.click_button("Undo")
    assert person.scene.game.state == before.state
    assert person.scene.game.world.poses() == before.poses
