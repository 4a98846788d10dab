import pygame
import pytest
from window import opened

from archsim import Place
from archsim.game.danger import read_joints
from archsim.render.art.strain import FAINT
from archsim.screen.scenes.ending import Ending
from archsim.screen.scenes.modes import lesson_positions as positions
from archsim.screen.scenes.modes.lesson import start_lesson
from archsim.screen.scenes.modes.lesson_prompts import Stage
from archsim.screen.scenes.play.scene import PlayScene


def at(stage):
    person, flow = opened(steady=[1])
    start_lesson(flow.sitting, flow)
    person.app.frame(0)
    person.press(*[pygame.K_k] * stage)
    return person, flow, flow.mode


def asked(person):
    return person.scene.mode.instruction(person.scene)


def rest(person):
    person.wait(lambda: not person.scene.live.busy)


def hold_until(person, key, words):
    person.key_down(key)
    for _ in range(900):
        if words in asked(person):
            return person.key_up(key)
        person.scene.update(1 / 60)
    raise AssertionError(f"still asked: {asked(person)}")


def let_go(person):
    person.press(pygame.K_RETURN)
    rest(person)


def strain(game):
    return read_joints(game.world.geometry, game.world.poses(), game.world.owners).weakest.strain


def test_doing_as_it_says_by_keyboard_leads_to_a_real_game_and_saves_nothing():
    person, flow, lesson = at(Stage.ROLL)
    let_go(person)
    assert person.scene.game.state.dice == (1, "purple")
    let_go(person)
    assert asked(person) == "Pick the pink cube"
    person.press(pygame.K_4, pygame.K_RETURN)
    hold_until(person, pygame.K_DOWN, "Let go")
    let_go(person)
    assert asked(person) == "Gently done!"
    person.press(pygame.K_RETURN)
    before = strain(person.scene.game)
    assert before > 3 * FAINT and person.scene.game.state.dice == (1, "orange")
    person.press(pygame.K_RIGHT, pygame.K_RETURN, pygame.K_7, pygame.K_RETURN)
    hold_until(person, pygame.K_UP, "Bring it over")
    hold_until(person, pygame.K_RIGHT, "Lower it")
    hold_until(person, pygame.K_DOWN, "Let go")
    let_go(person)
    assert asked(person) == "It hangs!" and strain(person.scene.game) < before
    person.press(pygame.K_RETURN)
    assert isinstance(person.scene, Ending) and person.scene.verdict.headline == "You are ready"
    assert not flow.sitting.autosaves.newest_first()
    person.press(pygame.K_RETURN)
    assert person.scene.game.players == ("Ann", "bot:beginner") and flow.mode is not lesson


@pytest.mark.parametrize(("until", "said"), [("Lower it", "dropped"), ("pressing", "pressed")])
def test_a_rough_landing_gets_its_own_tip_and_another_try(until, said):
    person, _, lesson = at(Stage.EASE)
    person.press(pygame.K_4, pygame.K_RETURN)
    hold_until(person, pygame.K_DOWN, until)
    if said == "pressed":
        person.hold(pygame.K_DOWN, 15, 1 / 30)
    let_go(person)
    assert said in asked(person) and "Roll" not in person.labels()
    person.click_button("Try again")
    assert (lesson.stage, asked(person)) == (Stage.EASE, "Take the cube")


def test_the_low_side_is_tried_again():
    person, _, lesson = at(Stage.STRAIN)
    let_go(person)
    assert lesson.stage == Stage.STRAIN and "low side" in lesson.remark[0]
    assert person.scene.game.state.need == "choose"


@pytest.mark.parametrize(
    ("place", "tip"),
    [
        (Place(positions.HOOK), "does not hang"),
        (Place(positions.HOOK, 3.5), "A miss"),
        (Place(7), "only a hook"),
    ],
)
def test_a_hook_that_is_not_hung_is_tried_again(place, tip):
    person, _, lesson = at(Stage.HOOK)
    state = person.scene.game.state
    person.scene.attempt(place)
    rest(person)
    assert tip in lesson.remark[0] and person.scene.game.state == state


def test_a_put_back_and_a_fall_are_tried_again():
    person, _, lesson = at(Stage.HOOK)
    state = person.scene.game.state
    person.press(pygame.K_7, pygame.K_RETURN, pygame.K_BACKSPACE)
    rest(person)
    assert "put it back" in lesson.remark[0] and asked(person) == "Take the hook"
    person.press(pygame.K_RETURN)
    play = person.scene
    play.live.steering.goal -= 25j
    person.wait(lambda: person.scene is not play)
    assert play.game.collapse and "fell" in lesson.remark[0] and person.scene.game.state == state


def test_the_steady_hand_can_finish_it_and_is_not_kept():
    person, _, _ = at(Stage.HOOK)
    person.press(pygame.K_7, pygame.K_s)
    assert asked(person).startswith("Aim the hook")
    play = person.scene
    ghost = positions.hanging_pose(play.painter.geometry, play.live.poses, positions.HIGH_CUP)
    person.pass_frames(8, 0.1)
    person.click(play.close_up.camera.on_stage(complex(*ghost[:2]) + 0.7j))
    rest(person)
    assert asked(person) == "It hangs!"
    person.press(pygame.K_ESCAPE)
    assert not isinstance(person.scene, PlayScene) and not person.app.memory.now.steady_hand
    assert person.app.memory.now.steady_seats == (1,)


def test_every_step_can_be_skipped_even_with_a_piece_in_the_hand():
    person, _, _ = at(Stage.HOOK)
    person.press(pygame.K_RETURN, pygame.K_k)
    assert person.scene.verdict.headline == "That was the guide" and "Menu" in person.labels()
