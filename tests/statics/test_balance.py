"""The equilibrium solver against published and separately computed limits."""

import math

import numpy as np
import pytest
from pytest import approx

from archsim import load_toy
from archsim.statics.balance import Statics
from archsim.toy.geometry import geometry_of


def statics_of(changes):
    return Statics(geometry_of(load_toy(changes=changes)))


def masonry(blocks, embrace_deg, thickness_ratio, friction=1):
    """Equal solid blocks of unit mass between fixed abutments."""
    return statics_of(
        {
            "arch.solid": True,
            "arch.blocks": blocks,
            "arch.embrace_deg": embrace_deg,
            "arch.radius_cm": 20,
            "arch.thickness_cm": 20 * thickness_ratio,
            "arch.keystone_ratio": 1,
            "arch.block_mass_g": 1,
            "arch.friction": friction,
            "base.fixed": True,
        }
    )


def level_margin(statics):
    return statics.margin(statics.empty, 0)


def loaded(statics, block, mass):
    return statics.adding(statics.empty, [(block, mass, statics.geometry.blocks[block].centroid)])


def limit(margin, stands, falls):
    assert margin(stands) > 0 > margin(falls)
    for _ in range(14):
        middle = (stands + falls) / 2
        stands, falls = (middle, falls) if margin(middle) > 0 else (stands, middle)
    return stands


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize(("arch", "tilt_deg"), [((7, 157.5, 0.15), 20.49), ((13, 180, 0.30, 0.5), 15.25)])
def test_the_collapse_tilt_matches_the_reference(arch, tilt_deg, side):
    statics = masonry(*arch)
    found = limit(lambda tilt: statics.margin(statics.empty, side * math.radians(tilt)), 0, 45)
    assert found == approx(tilt_deg, rel=0.005)


@pytest.mark.parametrize("block", [5, 7])
def test_the_collapse_load_beside_the_crown_matches_the_reference(block):
    statics = masonry(13, 180, 0.20)
    assert limit(lambda mass: statics.margin(loaded(statics, block, mass), 0), 0, 20) == approx(5.26, rel=0.005)


@pytest.mark.parametrize(("blocks", "least"), [(36, 0.1075), (13, 0.1025)])
def test_the_thinnest_semicircle_matches_the_reference(blocks, least):
    assert limit(lambda ratio: level_margin(masonry(blocks, 180, ratio)), 0.2, 0.05) == approx(least, rel=0.005)


@pytest.mark.parametrize(("ratio", "friction", "modes"), [(0.08, 1, {"hinge"}), (0.5, 0.1, {"slide"})])
def test_a_thin_arch_is_limited_by_hinges_and_a_slippery_one_by_sliding(ratio, friction, modes):
    statics = masonry(13, 180, ratio, friction)
    thrust = statics.thrust(statics.empty, 0)
    assert thrust.margin_g < 0
    assert {joint.mode for joint in thrust.critical} == modes


def test_the_thrust_line_of_a_standing_arch_stays_within_its_thickness():
    statics = masonry(13, 180, 0.2)
    thrust = statics.thrust(loaded(statics, 5, 5), 0)
    radii = abs(thrust.line @ np.array([1, 1j]) - statics.geometry.centre)
    assert radii.shape == (14,)
    assert (abs(radii - 20) < 2).all()
    assert thrust.joint_margins_g.min() == approx(thrust.margin_g, abs=1e-6)


def test_a_margin_does_not_depend_on_what_was_solved_before():
    used, fresh = statics_of({}), statics_of({})
    for block in range(13):
        used.margin(loaded(used, block, 60), 0.2)
    assert used.margin(loaded(used, 3, 10), 0.05) == fresh.margin(loaded(fresh, 3, 10), 0.05)


def test_the_rocker_leans_towards_the_load():
    statics = statics_of({})
    left, right = (statics.eased_tilt(loaded(statics, block, 10), 0, 0) for block in (1, 11))
    assert left > 0
    assert right == approx(-left)


def test_without_rolling_resistance_the_swing_overshoots_to_twice_the_resting_tilt():
    statics = statics_of({"base.rolling_resistance_cm": 0})
    loads = loaded(statics, 1, 5)
    tilt = statics.eased_tilt(loads, 0, 0)
    assert statics.swing(loads, 0) == approx((2 * tilt, tilt, False))


def test_rolling_resistance_holds_the_rocker_against_a_tiny_load():
    statics = statics_of({})
    assert statics.swing(loaded(statics, 1, 0.1), 0) == (0, 0, False)


def test_a_top_heavy_rocker_has_no_period_and_tips():
    statics = statics_of({"base.mass_g": 50})
    swing = statics.swing(loaded(statics, 1, 5), 0)
    assert statics.period_s() == math.inf
    assert swing.tips


def test_the_swing_ends_where_its_half_swings_taken_one_by_one_do():
    statics = statics_of({})
    loads = loaded(statics, 1, 12)
    tilt, ends = 0.0, []
    while statics.swing(loads, tilt).furthest != tilt:
        tilt = statics.swing(loads, tilt).furthest
        ends.append(tilt)
    assert len(ends) >= 3
    assert statics.swing(loads, 0) == approx((ends[0], ends[-1], False))


@pytest.mark.parametrize(("block", "slope"), [(1, 0), (11, 0), (6, 0.03), (1, -0.04)])
def test_an_eased_rocker_stops_where_the_weights_lever_equals_the_rolling_resistance(block, slope):
    statics = statics_of({})
    base, loads = statics.geometry.toy.base, loaded(statics, block, 10)
    tilt = statics.eased_tilt(loads, 0, slope)
    from_contact = (1j * base.rolling_radius_cm + statics.offset(loads) * np.exp(1j * tilt)) * np.exp(1j * slope)
    assert -from_contact.real == approx(math.copysign(base.rolling_resistance_cm, tilt))
