"""The real hand, through the window's own events."""

import pygame
import pytest
from pytest import approx
from window import play_until, seated

from archsim import Hold, check_record, load_record
from archsim.table.memory import Memory

CUBE = 21


def holding(**options):
    """Ann has taken a cube, in the keystone's mouth."""
    person, flow, game = seated(players=("Ann", "Ben"), **options)
    play_until(person, game, lambda state: state.need == "place")
    person.press(pygame.K_4)
    person.click(person.on_piece())
    assert person.scene.table.live.steering
    return person, flow, game


def where(person):
    return complex(*person.scene.table.live.poses.pieces[CUBE, :2])


def keep_down(person, *keys, frames):
    for key in keys:
        person.post(pygame.KEYDOWN, key=key, mod=0)
    person.pass_frames(frames)
    for key in keys:
        person.post(pygame.KEYUP, key=key, mod=0)
    person.pass_frames(15)


@pytest.mark.parametrize("frame_s", [1 / 144, 1 / 60, 0.09])
def test_a_piece_is_eased_on_by_the_pointer_and_the_save_replays_at_any_frame_rate(frame_s):
    person, flow, game = holding()
    live, sounds, start_s = person.scene.table.live, [], game.world.time_s
    person.app.sounds.play = lambda name, *_: sounds.append(name)
    while live.poses.grip.press_g[1] > -5:
        person.post_motion(person.app.mouse + 6j)
        person.pass_frames(round(0.09 / frame_s), frame_s)
    assert game.world.time_s > start_s + 1
    assert sounds.count("touch") == 1
    person.click(person.app.mouse)
    person.wait_for_turn(frame_s)
    assert (type(game.steps[-1].action), game.state.where[CUBE]) == (Hold, 6)
    flow.settings.autosaves.flush()
    assert check_record(load_record(flow.table.save_file.path)) is None


@pytest.mark.parametrize("sensitivity", [1.0, 0.5])
def test_the_piece_moves_as_the_pointer_does_and_a_fifth_as_far_with_shift(sensitivity):
    Memory().remember(pointer_sensitivity=sensitivity)
    person, _, _ = holding()
    start, zoom = where(person), person.scene.painter.camera.zoom / sensitivity
    person.point(person.app.mouse + 64j, frames=20)
    assert where(person) - start == approx(-64j / zoom, abs=0.06)
    start = where(person)
    person.post(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=0)
    person.point(person.app.mouse + 64, frames=20)
    assert where(person) - start == approx(64 / zoom / 5, abs=0.02)


def test_held_keys_move_and_turn_it_smoothly():
    person, _, _ = holding()
    start = where(person)
    keep_down(person, pygame.K_DOWN, frames=20)
    coarse, start = where(person) - start, where(person)
    keep_down(person, pygame.K_LSHIFT, pygame.K_DOWN, frames=20)
    assert where(person) - start == approx(coarse / 5, abs=0.01)
    assert coarse.imag < -0.3
    keep_down(person, pygame.K_q, frames=10)
    assert 15 < person.scene.table.live.poses.pieces[CUBE, 2] % 360 < 25


@pytest.mark.parametrize("piece_key", [pygame.K_1, pygame.K_4])
def test_holding_down_gives_a_green_that_a_person_can_stop_in_and_then_presses(piece_key):
    person, _, game = seated(players=("Ann", "Ben"))
    play_until(person, game, lambda state: state.need == "place")
    person.press(piece_key, pygame.K_RETURN)
    person.key_down(pygame.K_DOWN)
    person.wait(lambda: person.scene.moment.meter.state == "safe", 1 / 60)
    person.pass_frames(18)  # the time to react
    person.key_up(pygame.K_DOWN)
    person.pass_frames(60)
    assert person.scene.moment.meter.state == "safe"
    keep_down(person, pygame.K_DOWN, frames=60)
    assert person.scene.moment.meter.state == "pressing"


def test_a_stall_does_not_yank_the_piece():
    person, _, _ = holding()
    person.pass_frames(5)
    start = where(person)
    person.app.frame(2)
    person.point(100 + 400j, frames=30)
    assert where(person) == approx(start, abs=0.01)


def test_the_piece_cannot_be_lost_off_the_stage_and_comes_straight_back():
    person, _, _ = holding()
    play = person.scene
    person.point(person.app.mouse - 100j, frames=15)
    person.point(person.app.mouse + 5000, frames=30)
    edge = play.painter.camera.on_stage(where(person))
    assert 0 < person.app.canvas.box.width - edge.real < 30
    person.point(person.app.mouse - 100, frames=20)
    assert play.painter.camera.on_stage(where(person)) == approx(edge - 100, abs=3)


@pytest.mark.parametrize("end", ["letting go", "escape", "focus", "error"])
def test_the_pointer_is_captured_for_the_hold_and_no_longer(end, monkeypatch):
    grabs = []
    monkeypatch.setattr(pygame.event, "set_grab", grabs.append)
    person, _, _ = holding()
    assert grabs == [True] and not pygame.mouse.get_visible()
    if end == "focus":
        person.post(pygame.WINDOWFOCUSLOST)
        person.app.frame(0)
    elif end == "error":
        monkeypatch.setattr(person.scene, "update", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            person.app.frame(0)
    else:
        person.press(pygame.K_ESCAPE if end == "escape" else pygame.K_RETURN)
    assert grabs == [True, False] and pygame.mouse.get_visible()


def test_the_click_that_brings_the_window_back_takes_hold_again_and_drops_nothing():
    person, _, _ = holding()
    person.pass_frames(30)
    start = where(person)
    person.post(pygame.WINDOWFOCUSLOST)
    person.point(300 + 300j, frames=30)
    person.click(300 + 300j)
    person.pass_frames(20)
    assert person.scene.captures_pointer and where(person) == approx(start, abs=0.01)


@pytest.mark.parametrize("way", ["right click", "backspace", "escape"])
def test_a_piece_is_put_back_without_a_miss(way):
    person, _, game = holding()
    person.point(person.app.mouse + 120j, frames=20)
    if way == "right click":
        person.click(person.app.mouse, button=pygame.BUTTON_RIGHT)
    else:
        person.press(pygame.K_BACKSPACE if way == "backspace" else pygame.K_ESCAPE)
    person.wait_for_turn()
    assert (game.steps[-1].put_away, game.state.misses, game.state.to_place) == (True, 0, 1)


def test_a_drag_lets_go_when_the_button_comes_up():
    person, _, game = seated(players=("Ann", "Ben"))
    play_until(person, game, lambda state: state.need == "place")
    start = person.on_piece()
    person.point(start)
    person.post(pygame.MOUSEBUTTONDOWN, pos=person.app.canvas.pixel(start), button=1)
    for step in range(30):
        person.point(start + 5j * step)
    person.post(pygame.MOUSEBUTTONUP, pos=person.app.canvas.pixel(person.app.mouse), button=1)
    person.pass_frames(1)
    person.wait_for_turn()
    assert game.state.pieces_placed == 1


def test_a_captured_pointer_presses_no_button():
    person, _, _ = holding()
    person.pass_frames(30)
    person.post(pygame.MOUSEBUTTONDOWN, pos=person.app.canvas.pixel(person.scene.layout.menu.centre), button=1)
    person.app.frame(0)
    assert not person.scene.moment.holding and "Back to the game" not in person.labels()


def test_a_double_click_takes_the_piece_and_keeps_it():
    person, _, _ = holding()
    person.pass_frames(8)
    person.click(person.app.mouse)
    assert person.scene.table.live.steering


def test_the_arrows_pick_and_turn_a_piece_before_it_is_taken():
    person, _, game = seated(players=("Ann", "Ben"))
    play_until(person, game, lambda state: state.need == "place")
    upright = person.scene.moment.waiting.pose[2]
    person.press(*[pygame.K_RIGHT] * 4, pygame.K_LEFT, pygame.K_UP, pygame.K_UP, pygame.K_RETURN)
    grip = person.scene.moment.poses.grip
    assert (grip.piece, grip.pose[2] - upright) == (CUBE, approx(30, abs=0.1))
