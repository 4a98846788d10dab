"""The signs and numbers that the glossary draws, against a real world."""

import cmath
import math

from pytest import approx

from archsim import World
from archsim.toy.position.poses import frame_of
from archsim.toy.shape.plane import moved


def test_a_load_on_the_left_tilts_the_base_anticlockwise_and_rolls_it_leftwards():
    world = World()
    world.place(21, 1)
    world.wait_for_rest()
    blocks = world.poses().blocks
    assert world.tilt_deg > 1
    assert blocks[0, 0] < 0 < blocks[-1, 0]
    assert blocks[0, 1] < blocks[-1, 1]
    assert blocks[6, 0] < 0


def test_a_piece_is_let_go_right_of_the_cups_axis_out_from_its_underside_and_turned_anticlockwise():
    world = World()
    world.place(0, 4, across_cm=0.9, up_cm=2.1, angle_deg=40, lower=False)
    poses, joints = world.poses(), world.geometry.joints
    left, right = joints.inner[4:6]
    across = (right - left) / abs(right - left)
    position, angle = frame_of(poses.pieces[0])
    assert position == approx((left + right) / 2 + across * (0.9 + 2.1j), abs=0.05)
    assert angle == approx(cmath.phase(across) + math.radians(40), abs=0.01)


def test_each_block_lies_between_its_own_joint_and_the_next():
    geometry = World().geometry
    inner, outer = geometry.joints.inner, geometry.joints.outer
    for left, block in enumerate(geometry.blocks):
        corners = [inner[left], inner[left + 1], outer[left + 1], outer[left]]
        assert moved(block.hull, block.position, block.angle) == approx(corners)
    assert geometry.joints.outward == approx((outer - inner) / abs(outer - inner))
