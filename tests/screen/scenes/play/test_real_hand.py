"""The real hand, through the window's own events."""

import pygame
import pytest
from archsim.render.art.close_up import CloseUp
from pytest import approx
from window import play_until, seated

from archsim import Hold, check_record, load_record, load_toy
from archsim.screen.scenes.play import layout
from archsim.toy.position.poses import as_built, placed

CUBE = 21


def holding(**options):
    """Ann has taken a cube, in the keystone's mouth."""
    person, flow, game = seated(players=("Ann", "Ben"), **options)
    play_until(person, game, lambda state: state.need == "place")
    person.press(pygame.K_4)
    person.click(person.up_close(CUBE))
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
        person.post(pygame.MOUSEMOTION, pos=person.app.canvas.pixel(person.app.mouse + 8j), buttons=(0, 0, 0))
        person.pass_frames(round(0.09 / frame_s), frame_s)
    assert game.world.time_s > start_s + 1
    assert sounds.count("touch") == 1
    person.click(person.app.mouse)
    person.wait_for_turn(frame_s)
    assert (type(game.steps[-1].action), game.state.where[CUBE]) == (Hold, 6)
    flow.settings.autosaves.flush()
    assert check_record(load_record(flow.table.save_file.path)) is None


def test_the_piece_moves_as_the_pointer_does_and_a_fifth_as_far_with_shift():
    person, _, _ = holding()
    start, zoom = where(person), person.scene.close_up.camera.zoom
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


@pytest.mark.parametrize("mishap", ["stall", "pointer leaves"])
def test_neither_a_stall_nor_a_pointer_that_leaves_yanks_the_piece(mishap):
    person, _, _ = holding()
    person.pass_frames(5)
    start = where(person)
    if mishap == "stall":
        person.app.frame(2)
    else:
        person.post(pygame.WINDOWLEAVE)
    person.point(100 + 700j, frames=30)
    assert where(person) == approx(start, abs=0.01)
    person.pass_frames(1)
    person.point(108 + 700j, frames=30)
    assert 0.02 < abs(where(person) - start) < 0.25


@pytest.mark.parametrize("way", ["right click", "backspace", "menu"])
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
    start = person.up_close(0)
    person.post(pygame.MOUSEBUTTONDOWN, pos=person.app.canvas.pixel(start), button=1)
    for step in range(30):
        person.point(start + 5j * step)
    person.post(pygame.MOUSEBUTTONUP, pos=person.app.canvas.pixel(person.app.mouse), button=1)
    person.pass_frames(1)
    person.wait_for_turn()
    assert game.state.pieces_placed == 1


@pytest.mark.parametrize("name", ["classic", "plastic"])
def test_up_close_every_piece_is_48_pixels_wide_in_the_smallest_window_and_every_cup_is_whole(name):
    toy = load_toy(name)
    geometry = CloseUp(toy, layout.CLOSE_UP)._geometry
    for cup, (block, pose) in enumerate(zip(geometry.blocks, as_built(geometry).blocks, strict=True)):
        close_up = CloseUp(toy, layout.CLOSE_UP)
        close_up.look_at(as_built(geometry), cup, None, 0)
        assert min(kind.size_cm for kind in toy.pieces) * close_up.camera.zoom * 960 / 1280 >= 48
        assert all(map(layout.CLOSE_UP.holds, close_up.camera.outline_on_stage(placed(block.outline, pose))))
        assert all(map(layout.ARCH.holds, layout.arch_camera(toy).outline_on_stage(placed(block.outline, pose))))


@pytest.mark.parametrize("label", ["Forces", "Mute", "a tool that is off"])
def test_a_click_on_a_tool_does_not_drop_the_piece(label):
    person, flow, _ = holding()
    person.pass_frames(4, 0.1)
    person.app.frame(0)
    before = flow.forces_shown, person.app.sounds.muted
    person.click_button(label) if label in person.labels() else person.click(layout.TOOLS.centre)
    assert person.scene.table.live.steering
    assert ((flow.forces_shown, person.app.sounds.muted) != before) == (label in person.labels())
    assert not {"Bump", "Let go", "Put it back"} & set(person.labels())


def test_a_double_click_takes_the_piece_and_keeps_it():
    person, _, _ = holding()
    person.pass_frames(8)
    person.click(person.app.mouse)
    assert person.scene.table.live.steering


def test_the_button_that_takes_a_piece_puts_the_pointer_on_it_without_a_jerk(monkeypatch):
    person, _, game = seated(players=("Ann", "Ben"))
    play_until(person, game, lambda state: state.need == "place")
    person.press(pygame.K_4)
    on_piece = person.up_close(CUBE)
    monkeypatch.setattr(pygame.mouse, "set_pos", lambda pos: person.post(pygame.MOUSEMOTION, pos=pos))
    person.click_button("Take the piece")
    start = where(person)
    person.pass_frames(30)
    assert person.app.mouse == approx(on_piece, abs=3)
    assert where(person) == approx(start, abs=0.01)


def test_a_trembling_pointer_does_not_carry_the_piece_away():
    person, _, _ = holding()
    person.post(pygame.WINDOWLEAVE)
    far_below, start = person.app.mouse + 250j, where(person)
    for shake in range(41):
        person.point(far_below + 8 * (shake % 2))
    person.pass_frames(20)
    assert where(person) == approx(start, abs=0.01)
