"""Statics on any arch, against a programme that shares nothing with it but the joints.

That one has a normal and a shear force at both corners of each joint, and three equations for each block.
"""

import math
from itertools import pairwise

import highspy
import numpy as np
import pytest
import shapely
from arches import seeded_arch
from pytest import approx

from archsim.lab.stress.procedures import load, tilt
from archsim.lab.stress.search.bisection import static_limit
from archsim.lab.stress.specimen import Specimen
from archsim.toy.spec.arch import corners_of


def greatest_factor(toy, extra):
    """Of the forces `extra(block, mass)` at the blocks' centres, beside their weights. None if it has no end."""
    arch = toy.arch
    corners = np.array(corners_of(arch)).T
    corners = (corners - corners.mean()) / abs(corners - corners.mean()).max()
    outlines = [shapely.Polygon([(z.real, z.imag) for z in (*left, *right[::-1])]) for left, right in pairwise(corners)]
    masses = np.array(arch.block_masses_g or [outline.area for outline in outlines])
    sides = [arch.friction, *(arch.block_frictions or [arch.friction] * arch.blocks), arch.friction]

    highs = highspy.Highs()
    highs.silent()
    factor, forces = highs.addVariable(0, 1e4), []
    for joint, (inner, outer) in enumerate(corners):
        along, grip = (outer - inner) / abs(outer - inner), math.sqrt(sides[joint] * sides[joint + 1])
        forces.append([])
        for point in (inner, outer):
            normal, shear = highs.addVariable(0), highs.addVariable(-highspy.kHighsInf)
            highs.addConstr(shear <= grip * normal)
            highs.addConstr(shear >= -grip * normal)
            forces[-1] += [(normal, along / 1j, point), (shear, along, point)]
    for block, (outline, mass) in enumerate(zip(outlines, masses / masses.mean(), strict=True)):
        centre = complex(outline.centroid.x, outline.centroid.y)
        acting = [*forces[block], *((size, -way, at) for size, way, at in forces[block + 1])]
        acting.append((factor, extra(block, mass), centre))
        for part, weight in ((lambda way, _: way.real, 0), (lambda way, _: way.imag, mass), (moment_of, 0)):
            terms = [(size, float(part(way, at - centre))) for size, way, at in acting]
            highs.addConstr(sum(size * share for size, share in terms if abs(share) > 1e-8) == weight)
    highs.maximize(factor)
    return highs.val(factor) if highs.val(factor) < 1e4 else None


def moment_of(way, arm):
    return arm.real * way.imag - arm.imag * way.real


@pytest.mark.parametrize("seed", range(24))
def test_the_tilt_that_fells_it_either_way(seed):
    toy = seeded_arch(seed)
    statics, loads = Specimen(toy).statics()
    for side, push in (("left", -1), ("right", 1)):
        expected = math.degrees(math.atan(greatest_factor(toy, lambda _, mass, push=push: push * mass + 0j)))
        bound = static_limit(lambda degrees, push=push: statics.thrust(loads, math.radians(-push * degrees)), 0.25, 90)
        assert bound.value == approx(expected, rel=1e-4, abs=1e-4)
        # That programme lets sliding joints ride up, so with joints that slide flat the limit can only be lower.
        flat = tilt.static_tilt(Specimen(toy), side)
        slides = any(failure.mode == "slide" for failure in flat.joints)
        assert flat.value <= bound.value * 1.0001 if slides else flat.value == approx(expected, rel=1e-4)


@pytest.mark.parametrize("seed", range(24))
def test_the_load_that_fells_it(seed):
    toy = seeded_arch(seed)
    loaded, (statics, loads) = toy.arch.blocks // 3, Specimen(toy).statics()
    expected = greatest_factor(toy, lambda block, _: -1j if block == loaded else 0j)
    mean, place = loads.masses.mean(), statics.geometry.blocks[loaded].centroid
    found = static_limit(lambda n: statics.thrust(statics.adding(loads, [(loaded, n * mean, place)]), 0), 0.05, 1e4)
    assert found.value == (expected and approx(expected, rel=1e-3))


def test_where_joints_slide_flat_stepping_finds_the_lower_limit_too():
    toy = seeded_arch(4)
    case, (_, loads) = load.measure(Specimen(toy), 4), Specimen(toy).statics()
    riding_up = greatest_factor(toy, lambda block, _: -1j if block == 4 else 0j) * loads.masses.mean()
    assert case.static.value == approx(case.dynamic.value, rel=0.01)
    assert case.static.value < 0.92 * riding_up
