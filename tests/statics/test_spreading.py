"""Abutments that move apart, against geometry, symmetry and the published limit."""

import cmath
import math

import pytest
from arches import solid

from archsim.statics.balance import Statics
from archsim.statics.spreading import spread_limit
from archsim.statics.thrust import JointFailure
from archsim.toy.geometry import geometry_of

STEP = 0.002


@pytest.fixture(autouse=True)
def long_steps(monkeypatch):
    monkeypatch.setattr("archsim.statics.spreading.STEP", STEP)


def limit_of(blocks, embrace_deg, radius_cm, thickness_cm, **arch):
    toy = solid(
        blocks=blocks, embrace_deg=embrace_deg, radius_cm=radius_cm, thickness_cm=thickness_cm, keystone_ratio=1, **arch
    )
    statics = Statics(geometry_of(toy))
    return spread_limit(statics, statics.empty)


def hinges(*joints):
    return tuple(JointFailure(joint, "hinge") for joint in joints)


def test_a_thick_shallow_arch_snaps_through_when_its_three_hinges_come_into_line():
    foot, crown = cmath.rect(17, math.radians(60)), 23j
    in_line_cm = 2 * abs(crown - foot) - 2 * foot.real
    parted_cm, failures = limit_of(4, 60, 20, 6, friction=5)
    assert in_line_cm <= parted_cm < in_line_cm + STEP * 20
    assert failures == hinges(0, 2, 4)


def test_a_semicircle_falls_at_the_published_spread_when_its_feet_hinge_too():
    parted_cm, failures = limit_of(16, 180, 22, 5)
    assert 0.165 <= parted_cm / 39 <= 0.169
    assert failures == hinges(0, 16, 3, 8, 13)


def test_an_arch_whose_joints_slide_first_has_no_limit():
    assert limit_of(16, 180, 22, 5, friction=0.4) is None


def test_a_lopsided_arch_and_its_mirror_image_fall_alike():
    masses = [10, 10, 10, 10, 40, 10, 10, 10, 10, 10, 10, 10]
    (left_cm, left), (right_cm, right) = (limit_of(12, 180, 20, 5, block_masses_g=m) for m in (masses, masses[::-1]))
    assert left_cm == right_cm
    assert {failure.joint for failure in left} == {12 - failure.joint for failure in right}
    assert JointFailure(6, "hinge") not in left  # The crown's hinge has moved to the heavy block.


@pytest.mark.parametrize("block_mass_g", [0.1, 1e6])
def test_snapping_through_needs_the_friction_to_hold_the_crown_whatever_the_arch_weighs(block_mass_g):
    """The thrust is level there, and each half turns by 44° on the way, which takes a friction of 0.97."""
    assert limit_of(4, 60, 20, 6, friction=1, block_mass_g=block_mass_g) is not None
    assert limit_of(4, 60, 20, 6, friction=0.8, block_mass_g=block_mass_g) is None
