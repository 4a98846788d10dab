"""The fall detector, on readings that are made up so that the right answer is known."""

import cmath
import math

import numpy as np
import pytest
from arches import solid
from pytest import approx

from archsim import load_toy
from archsim.physics.bodies.space import ANGLE, X, Y
from archsim.physics.collapse import Collapse, FallDetector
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


def test_a_tall_arch_has_slumped_once_a_block_is_a_share_of_its_radius_out_of_place():
    assert FallDetector(GEOMETRY).slumped_cm == approx(0.15 * 20)


def test_a_flat_arch_has_slumped_before_its_crown_reaches_the_deck():
    """The deck is 1 cm below its feet, and its crown's underside 1 cm above them."""
    geometry = geometry_of(solid(joints=[[-20, 0, -22, 3], [-7, 1, -8, 4], [7, 1, 8, 4], [20, 0, 22, 3]]))
    detector, on_the_deck = FallDetector(geometry), moved(as_built(geometry), blocks(1, 1), shift=-2j)
    assert detector.slumped_cm == approx(0.7 * 2)
    assert detector.slumped_cm < detector.displacement(on_the_deck) < detector.fallen_cm


def test_a_block_that_is_nowhere_is_not_hidden_by_those_in_place():
    assert math.isnan(FallDetector(GEOMETRY).displacement(moved(as_built(), blocks(5, 5), shift=math.nan)))


@pytest.mark.parametrize("joint", [0, 4, 13])
@pytest.mark.parametrize("inside", [True, False])
@pytest.mark.parametrize("side", ["left", "right"])
def test_a_joints_movement_is_its_opening_its_slip_and_its_parting_at_the_nearer_corner(joint, inside, side):
    """All that is on one side of the joint moves as one body. The faces are 3.4 cm deep."""
    geometry = geometry_of(load_toy(changes={"base.fixed": True}))
    built, outward = as_built(geometry), JOINTS.outward[joint]
    corner, turn = (JOINTS.inner[joint], -0.1) if inside else (JOINTS.outer[joint], 0.1)
    later = moved(built, slice(joint + 1, None), shift=(0.3 - 0.2j) * outward, turn=turn, about=corner)
    if side == "left":
        later = moved(later, EVERYTHING, turn=-turn, about=corner)
    opening, slip, apart, bears_inside = FallDetector(geometry).joint_movements([built, later])
    only_there = np.arange(14) == joint
    assert opening[1] == approx(3.4 * math.sin(0.1) * only_there, abs=1e-9)
    assert slip[1] == approx(0.3 * only_there, abs=1e-9)
    assert apart[1] == approx(0.2 * only_there, abs=1e-9)
    assert bears_inside[1, joint] == inside


@pytest.mark.parametrize(("share", "joint"), [(0.039, 9), (0.041, 2)])
def test_a_joint_has_failed_once_it_has_moved_a_twenty_fifth_of_the_thickness(share, joint):
    first = slid(2, share * 3.4)
    assert diagnose(first, moved(first, blocks(9, 9), shift=JOINTS.outward[9])).joint == joint


def test_if_no_joint_has_failed_yet_the_one_that_has_moved_furthest_is_blamed():
    assert diagnose(slid(4, 0.05)).joint == 4


@pytest.mark.parametrize(("share", "listed"), [(0.14, False), (0.16, True)])
def test_a_joint_that_only_shook_is_no_part_of_the_mechanism(share, listed):
    collapse = diagnose(moved(slid(2, 1), blocks(9, 9), shift=share * JOINTS.outward[9]))
    assert (JointFailure(9, "slide") in collapse.joints) == listed


@pytest.mark.parametrize(("share", "cause"), [(0.98, "slide"), (0.995, "tip")])
def test_a_reading_just_short_of_the_stop_counts_as_striking_the_table(share, cause):
    assert diagnose(rocked(as_built(), share * GEOMETRY.stop_angle), slid(3, 0.5)).cause == cause


@pytest.mark.parametrize(
    ("cause", "words"),
    [
        ("slide", "joint 4 slid with the base tilted 5.3°"),
        ("hinge", "joint 4 hinged open with the base tilted 5.3°"),
        ("tip", "the base rolled onto its end, and the knock broke joint 4"),
    ],
)
def test_a_collapse_is_described_by_its_cause(cause, words):
    assert Collapse(cause, 4, -5.26, ()).describe() == words


def test_the_right_starter_block_of_a_fixed_base_is_no_displaced_block():
    geometry = geometry_of(load_toy(changes={"base.fixed": True}))
    reading = moved(as_built(geometry), slice(-1, None), shift=5)
    assert FallDetector(geometry).displacement(reading) == approx(0, abs=1e-12)


def test_a_slip_is_measured_along_a_face_that_has_itself_turned():
    later = moved(slid(6, 0.3), blocks(2, 12), turn=-0.5, about=JOINTS.inner[2])
    _, slip, apart, _ = FallDetector(GEOMETRY).joint_movements([as_built(), later])
    assert (slip[1, 6], apart[1, 6]) == approx((0.3, 0))
