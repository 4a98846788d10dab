"""Where the camera looks in play, and when it moves."""

import time
from dataclasses import replace
from itertools import combinations, groupby

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tables import FRAIL
from window import in_view, play_until, seated

from archsim import Bump
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.play.camera_rig import camera_on
from archsim.screen.scenes.play.layout import lay_out
from archsim.screen.scenes.play.scene import PlayScene
from archsim.table.focus import cup_region, whole_region
from archsim.table.memory import Memory
from archsim.table.toys import BLURBS, playable
from archsim.toy.geometry import geometry_of
from archsim.toy.position.poses import as_built, placed


def placing(pieces=1):
    """Ann's camera has yet to come to her cup."""
    person, _, game = seated(players=("Ann", "Ben"), seed={1: 3, 3: 5}[pieces])
    play_until(person, game, lambda state: state.need == "place")
    assert game.state.to_place == pieces
    return person, game


def watch(person, until):
    """The camera of every frame."""
    play, cameras = person.scene, []
    while person.scene is play and not until():
        person.app.clock_s += 1 / 30
        play.update(1 / 30)
        cameras.append(play.painter.camera)
        assert len(cameras) < 900
        time.sleep(0.0005)  # lets a bot's thread run
    return cameras


@pytest.mark.parametrize("name", BLURBS)
def test_at_960_by_540_every_piece_is_48_pixels_and_every_cup_is_clear_with_room_over_it(name):
    toy, canvas = playable(name), Canvas.of_window(pygame.Surface((960, 540)))
    geometry, layout = geometry_of(toy), lay_out(canvas.box, 2)
    poses, radius, zooms = as_built(geometry), max(shape.radius for shape in geometry.shapes), set()
    for cup, block in enumerate(geometry.blocks):
        camera = camera_on(cup_region(geometry, poses, (), cup), layout)
        zooms.add(camera.zoom)
        assert min(kind.size_cm for kind in toy.pieces) * camera.zoom * canvas.scale >= 48
        waiting = 1j * (block.height + 0.2) + radius * np.exp(1j * np.arange(7))
        points = camera.outline_on_stage(placed(np.concatenate([block.outline, waiting]), poses.blocks[cup]))
        assert all(map(layout.clear.grown(1).holds, points))
        whole = camera_on(whole_region(geometry, poses), layout)
        assert all(map(layout.whole.holds, whole.outline_on_stage(placed(block.outline, poses.blocks[cup]))))
    assert len(zooms) == 1
    assert whole.zoom * geometry.joints.outer.imag.max() > 0.6 * canvas.box.height


def test_the_room_over_a_tall_pile_stays_in_view():
    geometry = geometry_of(playable("plastic"))
    poses = as_built(geometry)
    pieces, top = poses.pieces.copy(), poses.blocks[6, 1] + geometry.blocks[6].height + 3
    pieces[0] = 0, top, 0
    assert cup_region(geometry, replace(poses, pieces=pieces), (6,), 6).top > top + 2
    assert whole_region(geometry, replace(poses, pieces=pieces), (6,)).top > top + 1


@given(st.integers(450, 720), st.floats(1, 3), st.booleans(), st.integers(1, 8), st.booleans())
def test_nothing_overlaps_on_any_stage(short, stretch, upright, seats, challenge):
    long = max(800, 4 / 3 * short) * stretch
    layout = lay_out(Box(0, 0, *((short, long) if upright else (long, short))), seats, challenge)._asdict()
    stage, _ = layout.pop("stage"), layout.pop("whole")
    if challenge:
        del layout["dice"]
    for box in layout.values():
        assert min(box.width, box.height) >= 40 and stage.holds(box.at(0, 0)) and stage.holds(box.at(1, 1))
    assert not [(a, b) for a, b in combinations(layout, 2) if layout[a].overlaps(layout[b])]


def test_it_eases_in_and_comes_exactly_to_rest():
    person, _ = placing()
    play = person.scene
    cameras = watch(person, lambda: not play.rig.moving)
    zooms = [camera.zoom for camera in cameras]
    assert len(set(zooms)) > 8 and zooms == sorted(zooms)
    person.point(300 + 200j, frames=30)
    assert play.painter.camera == cameras[-1] == camera_on(play.rig.region, play.layout)


def test_with_reduced_motion_it_cuts():
    Memory().remember(reduced_motion=True)
    person, _ = placing()
    assert person.scene.rig.region.cup == 6 and not person.scene.rig.moving


def test_it_never_moves_under_a_hand_even_if_the_piece_is_taken_while_it_glides():
    person, _ = placing(3)
    play = person.scene
    person.pass_frames(5)
    assert play.rig.moving
    person.press(pygame.K_RETURN)
    camera, tilt_deg = play.painter.camera, play.moment.poses.tilt_deg
    assert camera == camera_on(play.rig.region, play.layout) and play.rig.region.cup is not None
    floor = camera.in_world(play.painter.cup_point(play.moment.poses, play.rig.region.cup, 0.2))
    play.controls.hand.move(floor - 2j - play.moment.piece_at_cup)
    assert set(watch(person, lambda: abs(play.moment.poses.tilt_deg - tilt_deg) > 0.5)) == {camera}
    assert play.moment.holding


def test_it_goes_in_once_for_a_turn_and_pulls_back_while_the_last_piece_swings():
    person, game = placing(3)
    play, zooms = person.scene, []
    while game.state.need == "place":
        person.press(pygame.K_2, pygame.K_RETURN)
        person.point(
            person.in_cup(game.state.compartment, 0.3)
            - play.painter.camera.on_stage(play.moment.piece_at_cup)
            + person.app.mouse,
            20,
        )
        person.press(pygame.K_RETURN)
        zooms += [camera.zoom for camera in watch(person, lambda: not play.moment.busy)]
    steps = [zoom for zoom, _ in groupby(zooms)]
    assert game.state.pieces_placed == 3
    assert steps == sorted(steps, reverse=True) and steps[-1] < 0.6 * steps[0]
    assert zooms.count(steps[0]) > len(zooms) / 3


def test_a_piece_that_is_put_back_leaves_the_camera_where_it_is():
    person, _ = placing()
    person.press(pygame.K_RETURN, pygame.K_BACKSPACE)
    assert len(set(watch(person, lambda: not person.scene.moment.busy))) == 1


def test_it_stays_still_through_a_bots_turn():
    person, _, game = seated(players=("bot:random", "Ben"))
    assert len(set(watch(person, lambda: person.scene.table.live.awaits_person))) == 1
    assert game.state.pieces_placed


@pytest.mark.parametrize("still", [False, True])
def test_it_pulls_back_at_once_for_a_fall(still):
    Memory().remember(reduced_motion=still)
    person, _, game = seated(players=("Ann", "Ben"), changes=FRAIL)
    play_until(person, game, lambda state: state.need == "place")
    person.let_camera_settle()
    play = person.scene
    play.seat.send(Bump(0, 1))
    watch(person, lambda: play.moment.fallen)
    person.pass_frames(14)
    assert isinstance(person.scene, PlayScene)
    assert in_view(play.painter, play.moment.poses, person.app.canvas.box)
