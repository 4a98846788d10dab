"""The thrust line through one block of 10 g, where the forces can be found by hand."""

import math

import numpy as np
import pytest
from pytest import approx

from archsim import load_toy
from archsim.statics.balance import Statics
from archsim.statics.thrust import Chain, JointFailure, Push
from archsim.toy.geometry import Joints, geometry_of

DOWN = -1j
MASSES = np.array([10.0])


def chain_of(inner, outer, friction, parted=False):
    inner, outer = np.array(inner), np.array(outer)
    return Chain(Joints(inner, outer, (outer - inner) / abs(outer - inner), np.full(len(inner), friction)), parted)


def wedge(friction=0.2, parted=False):
    """Its faces lean at 45°."""
    return chain_of([-1 + 1j, 1 + 1j], [-3 + 3j, 3 + 3j], friction, parted)


def lintel(friction):
    """Its faces are upright."""
    return chain_of([-2 + 1j, 2 + 1j], [-2 + 3j, 2 + 3j], friction)


def slab(friction):
    """It lies on two level seats, from 1 to 3 cm on either side of the middle."""
    return chain_of([-1 + 1j, 1 + 1j], [-3 + 1j, 3 + 1j], friction)


def test_a_wedge_has_all_of_its_friction_to_spare():
    thrust, pressure = wedge().thrust(MASSES, MASSES * 2j, DOWN), 10 / math.sqrt(2)
    assert thrust.pressures_g == approx([pressure] * 2)
    assert thrust.margin_g == approx(0.2 * pressure)
    assert thrust.joint_margins_g == approx([0.2 * pressure] * 2)
    assert {failure.mode for failure in thrust.critical} == {"slide"}


def test_a_slab_on_rough_seats_shares_its_weight_evenly_among_their_four_edges():
    thrust = slab(5).thrust(MASSES, MASSES * 2j, DOWN)
    assert thrust.margin_g == approx(2.5)
    assert thrust.line == approx(np.array([[-2, 1], [2, 1]]))
    assert thrust.joint_modes == ("hinge", "hinge")


def test_a_slab_that_is_loaded_off_centre_presses_most_on_the_nearest_edge():
    # Three edges have m each, and the one at 3 cm has the rest: -3m - m + m + 3 (10 - 3m) = 10 × 1.5.
    chain, moments = slab(5), MASSES * (1.5 + 2j)
    thrust = chain.thrust(MASSES, moments, DOWN)
    assert thrust.margin_g == approx(1.25)
    assert thrust.pressures_g == approx([2.5, 7.5])
    assert thrust.line == approx(np.array([[-2, 1], [(1.25 + 3 * 6.25) / 7.5, 1]]))
    assert thrust.critical == (JointFailure(0, "hinge"), JointFailure(1, "hinge"))
    assert chain.critical(MASSES, moments, DOWN) == thrust.critical
    assert chain.critical(MASSES, -moments.conj(), DOWN) == thrust.critical[::-1]


def test_a_block_that_can_be_squeezed_as_hard_as_need_be_has_its_weight_to_spare():
    thrust = lintel(0.5).thrust(MASSES, MASSES * 2j, DOWN)
    assert (thrust.margin_g, thrust.critical) == (approx(10), ())


@pytest.mark.parametrize("grips_g", [(7, 7), (6, 8), (1, 3)])
def test_without_friction_the_grips_alone_carry_a_lintel(grips_g):
    thrust = lintel(0).thrust(MASSES, MASSES * 2j, DOWN, grips_g=np.array(grips_g, dtype=float))
    assert thrust.margin_g == approx((sum(grips_g) - 10) / 2)


@pytest.mark.parametrize(
    ("friction", "push", "margin_g"),
    [
        (5, Push(0, -10j, 3 + 2j), 2.5),  # As 20 g at 1.5 cm.
        (5, Push(0, 5 + 0j, 4j), 1.25),  # It has the moment of the slab's own weight at 1.5 cm.
        (0.2, Push(0, 1.5 + 0j, 1j), 0.25),  # Friction holds 2 g, and the two seats share what is left.
    ],
)
def test_a_push_counts_with_its_force_and_its_moment(friction, push, margin_g):
    assert slab(friction).thrust(MASSES, MASSES * 2j, DOWN, push).margin_g == approx(margin_g)


def test_a_chain_that_has_parted_has_nothing_to_spare():
    assert wedge(parted=True).margin(MASSES, MASSES * 2j, DOWN) == 0


def test_a_line_that_does_not_fit_is_drawn_at_most_half_a_joint_outside():
    # By the same sum, three edges have -0.25 g each and the one at 3 cm has 10.75 g. The left seat would have to pull.
    thrust = slab(0.25).thrust(MASSES, MASSES * (3.3 + 2j), DOWN)
    assert thrust.margin_g == approx(-0.25)
    assert thrust.line == approx(np.array([[0, 1], [(-0.25 + 3 * 10.75) / 10.5, 1]]))


def test_a_light_block_has_its_line_where_a_heavy_one_does():
    assert slab(5).thrust(MASSES / 100, MASSES / 100 * 2j, DOWN).line == approx(np.array([[-2, 1], [2, 1]]))


def test_the_mechanism_of_a_symmetrical_arch_does_not_depend_on_what_was_solved_before():
    statics, seen = Statics(geometry_of(load_toy(changes={"arch.friction": 0.1}))), set()
    for tilt in (-0.4, 0.4, 0.01, -0.01):
        statics.margin(statics.empty, tilt)
        seen.add(statics.chain.critical(statics.empty.masses, statics.empty.moments, DOWN))
    assert len(seen) == 1
