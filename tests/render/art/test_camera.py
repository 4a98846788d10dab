from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from archsim.render.art.camera import FULL_WIDTH, TABLE_Y, Camera, FollowingCamera
from archsim.toy.geometry import geometry_of
from archsim.toy.position.poses import as_built, placed
from archsim.toy.spec.reading import as_toy

GEOMETRY = geometry_of(as_toy(None))
BUILT = as_built(GEOMETRY)
START = Camera(complex(396, TABLE_Y), 15)


def with_piece_at(x, y):
    pieces = BUILT.pieces.copy()
    pieces[0] = x, y, 40
    return replace(BUILT, pieces=pieces)


def test_a_glide_starts_gently_and_ends_on_the_other_camera():
    end = Camera(complex(640, TABLE_Y), 20)
    assert START.glide(end, -1) == START
    assert START.glide(end, 0.1).zoom < START.towards(end, 0.05).zoom
    assert START.glide(end, 0.5) == Camera(complex(518, TABLE_Y), 17.5)
    assert START.glide(end, 1.3) == end


@settings(max_examples=40, derandomize=True)
@given(st.lists(st.tuples(st.floats(-300, 300), st.floats(2, 90), st.floats(0, 0.1)), min_size=1, max_size=8))
def test_nothing_leaves_a_followers_box_however_it_jumps(jumps):
    follower = FollowingCamera(GEOMETRY, START)
    for x, y, seconds in jumps:
        poses = with_piece_at(x, y)
        camera = follower.follow(poses, seconds)
        outlines = [placed(block.hull, pose) for block, pose in zip(GEOMETRY.blocks, poses.blocks, strict=True)]
        points = np.concatenate([*outlines, placed(GEOMETRY.shapes[0].outline, poses.pieces[0])])
        assert all(FULL_WIDTH.grown(1e-6).holds(point) for point in camera.outline_on_stage(points))
        assert camera.foot.imag == TABLE_Y


def test_a_follower_eases_to_the_middle_and_comes_no_closer():
    follower = FollowingCamera(GEOMETRY, START)
    cameras = [follower.follow(BUILT, 1 / 60) for _ in range(240)]
    moves = np.diff([START.foot.real, *(camera.foot.real for camera in cameras)])
    assert 0 < moves[0] < 2 and moves.max() < 8
    assert cameras[-1].foot.real == pytest.approx(640, abs=0.01)
    assert {camera.zoom for camera in cameras} == {15}
