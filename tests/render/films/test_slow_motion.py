import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from archsim.render.films.clip import Clip
from archsim.render.films.clip_painter import ClipPainter
from archsim.render.films.flourishes import sparkles_of
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas


@pytest.fixture(scope="module")
def shown(record):
    clip = Clip(record)
    clip.extend()
    return ClipPainter(clip, moving=False)


@given(st.floats(-1, 4), st.floats(400, 1600), st.floats(200, 900))
def test_every_cup_of_a_fall_is_in_view_and_the_camera_never_comes_nearer(shown, seconds, width, height):
    slow, box = shown.slow_motion, Box(20, 50, width, height)
    shot = slow.shot_at(seconds)
    camera = slow.framing.camera(shot, box, upright=False)
    assert all(box.grown(1).holds(camera.on_stage(complex(x, y))) for x, y, _ in slow.poses(shot).blocks)
    assert slow.framing.camera(shot + 5, box, upright=False).zoom <= camera.zoom * (1 + 1e-9)


def test_poses_between_two_shots_are_blended(shown):
    slow = shown.slow_motion
    first, second = slow.fall.poses[slow.fall.fallen_at :][:2]
    assert slow.poses(slow.fall.fallen_at + 0.5).blocks == pytest.approx((first.blocks + second.blocks) / 2)


def test_a_sparkle_marks_a_blow_that_free_flight_cannot_explain(shown):
    fall = shown.slow_motion.fall
    sparkles = sparkles_of(shown.painter.geometry, fall)
    assert len(sparkles) >= 5
    for shot, _, cup, _ in sparkles:
        before, after = np.diff([poses.blocks[cup, 1] for poses in fall.poses[shot - 1 : shot + 2]])
        assert after > before


@pytest.mark.parametrize("seconds", [-0.1, 0.15])
def test_a_plain_picture_has_the_toy_alone(shown, seconds):
    slow, painter, shot = shown.slow_motion, shown.painter, shown.slow_motion.shot_at(seconds)
    toy, plain, flourished = (Canvas(pygame.Surface((320, 180), depth=32)) for _ in range(3))
    painter.camera = slow.framing.camera(shot, toy.box, upright=False)
    painter.draw(toy, slow.poses(shot))
    slow.draw(plain, painter, shot, (0, 0, 0), plain=True)
    slow.draw(flourished, painter, shot, (0, 0, 0))
    off = [abs(np.asarray(each.image(), int) - np.asarray(toy.image())).max() for each in (plain, flourished)]
    assert off[0] < 8 and off[1] > 100  # sprites that are shown again are packed, which rounds their colours
