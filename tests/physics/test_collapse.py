"""The fall detector, on readings that are made up so that the right answer is known."""

import cmath
import math

import numpy as np
import pytest
from pytest import approx

from archsim import load_toy
from archsim.physics.bodies.space import ANGLE, X, Y
from archsim.physics.collapse import FallDetector
from archsim.statics.thrust import JointFailure
from archsim.toy.geometry import geometry_of

GEOMETRY = geometry_of(load_toy())
JOINTS = GEOMETRY.joints
EVERYTHING = slice(None)


def as_built(geometry=GEOMETRY):
    reading = np.zeros((len(geometry.blocks) + 1 + geometry.toy.base.fixed, 3))
    for row, block in enumerate(geometry.blocks, 1):
        reading[row, [X, Y, ANGLE]] = block.position.real, block.position.imag, block.angle
    return reading


def blocks(first, last):
    return slice(first + 1, last + 2)


def moved(reading, rows, shift=0, turn=0, about=0):
    result = reading.copy()
    points = (reading[rows, X] + 1j * reading[rows, Y] - about) * cmath.rect(1, turn) + about + shift
    result[rows, X], result[rows, Y], result[rows, ANGLE] = points.real, points.imag, reading[rows, ANGLE] + turn
    return result


def slid(joint, cm):
    """The block on its right goes out along this joint, and so slips a little less along its other one."""
    return moved(as_built(), blocks(joint, joint), shift=cm * JOINTS.outward[joint])


def rocked(reading, tilt):
    return moved(reading, EVERYTHING, shift=-8 * tilt, turn=tilt, about=8j)


def diagnose(*later):
    return FallDetector(GEOMETRY).diagnose([as_built(), *later])


def test_rocking_displaces_nothing_and_a_slip_counts_in_full():
    detector = FallDetector(GEOMETRY)
    assert detector.displacement(rocked(as_built(), 0.2)) == approx(0, abs=1e-12)
    assert detector.displacement(rocked(slid(4, 1.5), 0.2)) == approx(1.5)


@pytest.mark.parametrize(("thickness_cm", "fallen_cm"), [(5, 5), (2, 3)])
def test_a_fall_is_a_thickness_but_no_less_than_a_share_of_the_radius(thickness_cm, fallen_cm):
    assert FallDetector(geometry_of(load_toy(changes={"arch.thickness_cm": thickness_cm}))).fallen_cm == fallen_cm


@pytest.mark.parametrize("joint", [0, 4, 12])
@pytest.mark.parametrize("tilt_deg", [0, -5])
def test_a_block_that_slips_names_its_joints_and_the_tilt(joint, tilt_deg):
    collapse = diagnose(rocked(slid(joint, 0.5), math.radians(tilt_deg)))
    assert (collapse.cause, collapse.joint, collapse.tilt_deg) == ("slide", joint, approx(tilt_deg))
    assert collapse.joints == (JointFailure(joint, "slide"), JointFailure(joint + 1, "slide"))


@pytest.mark.parametrize(("corners", "turn"), [(JOINTS.inner, -0.1), (JOINTS.outer, 0.1)], ids=["inner", "outer"])
def test_a_block_that_turns_about_a_corner_hinges_there(corners, turn):
    collapse = diagnose(moved(as_built(), blocks(5, 5), turn=turn, about=corners[5]))
    assert set(collapse.joints) == {JointFailure(5, "hinge"), JointFailure(6, "slide")}


def test_the_first_joint_to_fail_is_named_and_not_the_one_that_ends_widest():
    collapse = diagnose(slid(2, 0.05), rocked(slid(2, 0.3), 0.1), moved(slid(2, 0.3), blocks(9, 9), shift=5))
    assert (collapse.joint, collapse.tilt_deg) == (2, approx(math.degrees(0.1)))
    assert [failure.joint for failure in collapse.joints] == [2, 3]


def test_a_gape_that_closed_again_is_not_blamed():
    assert diagnose(slid(2, 0.5), as_built(), slid(9, 0.5)).joint == 9


def test_a_slip_that_caught_before_the_readings_began_is_not_blamed():
    caught = slid(2, 1.0)
    fallen = moved(caught, blocks(9, 9), shift=0.5 * JOINTS.outward[9])
    assert FallDetector(GEOMETRY).diagnose([caught, fallen]).joint == 9


@pytest.mark.parametrize("side", [1, -1])
def test_the_cause_is_a_tip_only_if_the_base_struck_the_table_before_the_joint_failed(side):
    struck = rocked(as_built(), side * GEOMETRY.stop_angle)
    assert diagnose(struck, slid(3, 0.5)).cause == "tip"
    assert diagnose(slid(3, 0.5), rocked(slid(3, 2), side * GEOMETRY.stop_angle)).cause == "slide"
    assert FallDetector(GEOMETRY).diagnose([struck, slid(3, 0.5)]).cause == "slide"


def test_the_right_foot_of_a_fixed_base_is_judged_against_its_own_starter_block():
    geometry = geometry_of(load_toy(changes={"base.fixed": True}))
    built = as_built(geometry)
    collapse = FallDetector(geometry).diagnose([built, moved(built, slice(-1, None), shift=0.5)])
    assert (collapse.cause, collapse.joints) == ("slide", (JointFailure(13, "slide"),))
