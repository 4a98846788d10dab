"""The rocker against sums done by hand. Its circle has a radius of 8 cm."""

import cmath
import math

import pytest
from pytest import approx

from archsim import load_toy
from archsim.statics.balance import Statics
from archsim.statics.quick_loads import QuickLoads
from archsim.statics.rocker import Rocker, Swing
from archsim.toy.geometry import geometry_of

# With a centre of mass 2 cm from the axle, this resistance holds the rocker within 0.01 radians of balance.
RESISTANCE_CM = 2 * math.sin(0.01)
GEOMETRY = geometry_of(load_toy(changes={"base.rolling_resistance_cm": RESISTANCE_CM}))
ROCKER, STOP = Rocker(GEOMETRY), GEOMETRY.stop_angle
either_side = pytest.mark.parametrize("side", [1, -1])


def balanced_at(tilt, depth_cm=2):
    return -1j * depth_cm * cmath.rect(1, -tilt)


@either_side
@pytest.mark.parametrize(
    ("start", "furthest", "rest"),
    [(0, 0.13, 0.08), (0.03, 0.1, 0.07), (0.1, 0.07, 0.07), (0.06, 0.07, 0.07), (0.07, 0.07, 0.07)],
)
def test_each_half_swing_ends_twice_the_slack_nearer_to_balance(side, start, furthest, rest):
    # From 0, it turns at 0.13, 0.04 and 0.09, and stays at 0.08.
    assert ROCKER.swing(balanced_at(side * 0.075), side * start) == approx((side * furthest, side * rest, False))


@either_side
@pytest.mark.parametrize(("balance", "start", "rest"), [(0.2, 0, 0.2), (0.4, 0, STOP), (STOP, STOP, STOP)])
def test_a_swing_that_reaches_the_table_ends_there_and_tips(side, balance, start, rest):
    assert ROCKER.swing(balanced_at(side * balance), side * start) == approx((side * STOP, side * rest, True))


@either_side
def test_a_top_heavy_rocker_stands_only_while_it_is_within_the_slack_of_upright(side):
    nearly_upright, leaning = (2j * cmath.rect(1, side * lean) for lean in (0.005, 0.02))
    assert ROCKER.swing(nearly_upright, 0) == (0, 0, False)
    assert ROCKER.swing(leaning, 0) == (side * STOP, side * STOP, True)
    assert ROCKER.eased_tilt(leaning, 0, 0) == side * STOP


@pytest.mark.parametrize("depth_cm", [0, 0.019])
def test_a_lever_that_can_never_beat_the_resistance_moves_nothing(depth_cm):
    offset = balanced_at(1.6, depth_cm)
    assert ROCKER.swing(offset, 0.1) == (0.1, 0.1, False)
    assert ROCKER.eased_tilt(offset, 0.1, 0) == 0.1


def test_a_shallow_centre_of_mass_has_more_slack():
    slack = math.asin(RESISTANCE_CM / 0.5)
    assert ROCKER.swing(balanced_at(0.1, 0.5), 0) == approx((0.2 - 2 * slack, 0.2 - 2 * slack, False))
    assert ROCKER.eased_tilt(balanced_at(0.1, 0.5), 0, 0) == approx(0.1 - slack)


@either_side
@pytest.mark.parametrize(("balance", "start", "rest"), [(0.1, 0, 0.09), (0.1, 0.2, 0.11), (0.1, 0.105, 0.105)])
def test_an_eased_rocker_stops_at_the_near_edge_of_the_slack(side, balance, start, rest):
    assert ROCKER.eased_tilt(balanced_at(side * balance), side * start, 0) == approx(side * rest)


@either_side
@pytest.mark.parametrize(("offset", "slope"), [(-2j, 0.1), (-2j, 0.4), (0j, 0.01)])
def test_on_too_steep_a_table_an_eased_rocker_rolls_to_its_stop(side, offset, slope):
    assert ROCKER.eased_tilt(offset, 0, side * slope) == side * STOP


@either_side
def test_on_a_sloping_table_a_rocker_with_its_weight_over_the_contact_stays_put(side):
    slope, tilt = side * 0.02, side * 0.1
    offset = complex(8 * math.sin(slope), -2) * cmath.rect(1, -tilt - slope)
    assert ROCKER.eased_tilt(offset, tilt, slope) == tilt


def test_a_fixed_base_stays_level():
    rocker = Rocker(geometry_of(load_toy(changes={"base.fixed": True})))
    assert rocker.swing(1 - 2j, 0) == (0, 0, False)
    assert rocker.eased_tilt(1 - 2j, 0, 0.1) == 0
    assert rocker.angular_acceleration(1 - 2j, 50, 0) == 0
    assert rocker.period_s(-2j) == math.inf


def test_the_start_of_a_swing_counts_only_if_the_base_leans_more_there():
    swing = Swing(-0.1, 0.0, False)
    assert (swing.worst_tilts(0.05), swing.steepest_tilt(0.05)) == ((-0.1,), -0.1)
    assert (set(swing.worst_tilts(0.2)), swing.steepest_tilt(0.2)) == ({-0.1, 0.2}, 0.2)


def test_a_point_mass_speeds_up_by_its_torque_and_by_the_height_that_it_loses():
    # It is 5 cm from the axle, and passes a point 3 cm to the right of the contact and 4 cm above it.
    offset, gyration = (3 - 4j) * cmath.rect(1, -0.1), 5**2
    assert ROCKER.angular_acceleration(offset, gyration, 0.1) == approx(-981 * 3 / (3**2 + 4**2))
    rolled = math.atan2(4, 3)  # since it was level with the axle
    energy = 981 * (4 - RESISTANCE_CM * rolled)
    assert ROCKER.speed(offset, gyration, 0.1 + rolled, 0.1) == approx(math.sqrt(2 * energy) / 5)
    assert ROCKER.speed(offset, gyration, 0.0, 0.1) == 0


def parts(tilt, piece_g=0):
    """Each part's mass, place from the point of contact, and own inertia. A piece lies at block 2's origin."""
    level = [(850, 2.5j, GEOMETRY.base_moment), (piece_g, GEOMETRY.blocks[2].position, 0)]
    level += [(b.mass, b.position + b.centroid * cmath.rect(1, b.angle), b.moment) for b in GEOMETRY.blocks]
    return [(mass, 8j + (place - 8j) * cmath.rect(1, tilt), own) for mass, place, own in level]


def inertia_of(parts):
    return sum(own + mass * abs(place) ** 2 for mass, place, own in parts)


def test_the_period_is_that_of_a_pendulum_about_the_point_of_contact():
    stiffness = 981 * sum(mass * (8 - place.imag) for mass, place, _ in parts(0))
    assert Statics(GEOMETRY).period_s() == approx(2 * math.pi * math.sqrt(inertia_of(parts(0)) / stiffness))
    assert ROCKER.period_s(-0.5j) == approx(2 * ROCKER.period_s(-2j))
    assert ROCKER.period_s(0j) == math.inf


def test_the_running_sums_give_the_speed_and_the_throw_of_the_parts_taken_one_by_one():
    loads = QuickLoads(Statics(GEOMETRY))
    loads.add(2, 20, 0j)
    before, now = parts(0.02, 20), parts(0.06, 20)
    work = sum(
        mass * (was.imag - at.imag - RESISTANCE_CM * 0.04)
        for (mass, was, _), (_, at, _) in zip(before, now, strict=True)
    )
    assert loads.rolling_speed(0.02, 0.06) == approx(math.sqrt(2 * 981 * work / inertia_of(now)))
    acceleration = -981 * sum(mass * place.real for mass, place, _ in now) / inertia_of(now)
    arch_height = sum(mass * place.imag for mass, place, _ in now[1:]) / sum(mass for mass, _, _ in now[1:])
    assert loads.felt_tilt(0.06) == approx(0.06 - acceleration * arch_height / 981)
