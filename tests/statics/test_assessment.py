"""The safety factor and the range of thrust, against a programme of its own and against sums done by hand."""

import math

import highspy
import numpy as np
import pytest
from arches import seeded_arch, solid
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from archsim import load_toy
from archsim.statics.assessment import assess
from archsim.statics.balance import Statics
from archsim.toy.geometry import geometry_of


def assessed(toy, tilt=0.0):
    statics = Statics(geometry_of(toy))
    return statics, assess(statics, statics.empty, tilt)


def thrust_by_highs(statics, way, factor=1.0):
    """As a share of the weight, with a force at each corner of each joint and every block in balance."""
    joints, size, loads = statics.geometry.joints, statics.geometry.size_cm, statics.empty
    highs = highspy.Highs()
    highs.silent()
    forces = []
    for inner, outer, outward, grip in zip(joints.inner, joints.outer, joints.outward, joints.friction, strict=True):
        one, other, shear = highs.addVariable(0), highs.addVariable(0), highs.addVariable(-highspy.kHighsInf)
        highs.addConstr(shear <= grip * (one + other))
        highs.addConstr(shear >= -grip * (one + other))
        middle, half = (inner + outer) / 2 / size, (outer - inner) / 2 / size / factor
        forces.append(
            [(one, outward / 1j, middle - half), (other, outward / 1j, middle + half), (shear, outward, middle)]
        )
    for block, (mass, moment) in enumerate(zip(loads.masses, loads.moments, strict=True)):
        acting = [*forces[block], *((value, -along, at) for value, along, at in forces[block + 1])]
        shares = np.array([(along.real, along.imag, (at.conjugate() * along).imag) for _, along, at in acting]).T
        for row, weight in zip(shares.tolist(), (0, mass, moment.real / size), strict=True):
            terms = (value * share for (value, _, _), share in zip(acting, row, strict=True) if abs(share) > 1e-8)
            highs.addConstr(sum(terms) == weight / statics.arch_g)
    highs.maximize(sum(way * value * float(along.real) for value, along, _ in forces[0] if abs(along.real) > 1e-8))
    return way * highs.getObjectiveValue() if highs.getModelStatus() == highspy.HighsModelStatus.kOptimal else None


@pytest.mark.parametrize("seed", range(8))
def test_it_agrees_with_highs_on_any_arch_with_a_load(seed):
    toy = seeded_arch(seed)
    load = {
        "loads.0.x_cm": 0.3 * toy.arch.size_cm * (toy.arch.size_cm < 1e3),
        "loads.0.mass_g": min(toy.arch.masses_g) / 20,
    }
    statics, found = assessed(load_toy(toy, load))
    thrusts = [line and line.thrust_g / statics.arch_g for line in (found.least, found.greatest)]
    assert thrusts == approx([thrust_by_highs(statics, way) for way in (-1, 1)], rel=1e-5)
    if found.safety_factor < math.inf:
        fits, fails = (thrust_by_highs(statics, -1, found.safety_factor * by) for by in (0.998, 1.002))
        assert fits and fails is None


@given(st.integers(0, 7), st.floats(-0.01, 0.01))
def test_each_line_balances_the_weight_and_stays_within_every_joint(seed, tilt):
    statics, found = assessed(seeded_arch(seed), tilt)
    joints = statics.geometry.joints
    for line in filter(None, (found.least, found.central, found.greatest)):
        assert sum(line.reactions_g) == approx(1j * statics.arch_g)
        assert math.hypot(line.normal_g[0], line.shear_g[0]) == approx(abs(line.reactions_g[0]))
        (left, right), centre = line.points[[0, -1]], statics.empty.moments.sum() / statics.arch_g
        arms = (np.array([left, right]) - centre) * np.exp(1j * tilt)
        assert (arms.conj() @ line.reactions_g).imag == approx(0, abs=1e-6 * statics.arch_g * statics.geometry.size_cm)
        assert (abs(line.eccentricity_cm) <= abs(joints.outer - joints.inner) / 2 * (1 + 1e-6)).all()
        assert (abs(line.shear_g) <= joints.friction * line.normal_g + 1e-6 * statics.arch_g).all()


def test_the_textbook_semicircle_needs_a_tenth_of_its_radius():
    _, found = assessed(solid(blocks=36, embrace_deg=180, thickness_cm=0.1074 * 20, keystone_ratio=1))
    assert found.safety_factor == approx(1, abs=0.002)


def test_the_least_thrust_passes_high_at_the_crown_and_the_greatest_low():
    _, found = assessed(solid(blocks=8, embrace_deg=150, thickness_cm=4))
    assert found.least.eccentricity_cm[4] == approx(2) and found.least.normal_g[4] == approx(found.least.thrust_g)
    assert found.greatest.eccentricity_cm[[0, 8]] == approx([2, 2]) and found.greatest.eccentricity_cm[4] < 0


def test_a_flat_arch_has_no_greatest_thrust():
    _, found = assessed(solid(span_cm=40, rise_cm=2, thickness_cm=4))
    assert found.least and found.greatest is None


def test_an_arch_that_cannot_stand_has_a_factor_under_one_and_no_lines():
    _, thin = assessed(solid(blocks=36, embrace_deg=180, thickness_cm=1.074, keystone_ratio=1))
    _, slippery = assessed(solid(embrace_deg=180, friction=0.1))
    assert (thin.safety_factor, slippery.safety_factor) == (approx(0.5, abs=0.002), 0)
    assert not (thin.least or slippery.central) and "slide" in {each.mode for each in slippery.limiting}


def test_friction_lowers_the_factor_where_the_best_line_would_slide():
    rough, smooth = (assessed(solid(embrace_deg=180, thickness_cm=6, friction=mu))[1] for mu in (1, 0.33))
    assert 1 < smooth.safety_factor < 0.9 * rough.safety_factor and smooth.greatest.about_to_slide
