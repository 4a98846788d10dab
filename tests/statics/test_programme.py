"""The linear programme, held against HiGHS."""

import subprocess
import sys

import highspy
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from archsim import ArchsimError, load_toy
from archsim.statics import programme
from archsim.statics.balance import Statics, down_at
from archsim.statics.programme import MaximinProgramme
from archsim.toy.geometry import geometry_of


def by_highs(matrix, constants):
    highs = highspy.Highs()
    highs.silent()
    unknowns, least = (
        [highs.addVariable(-highspy.kHighsInf) for _ in range(3)],
        highs.addVariable(-highspy.kHighsInf, 1),
    )
    for row, constant in zip(matrix.tolist(), constants.tolist(), strict=True):
        terms = [unknown * weight for unknown, weight in zip(unknowns, row, strict=True) if abs(weight) > 1e-9]
        highs.addConstr(sum(terms, -least) >= -constant)
    highs.maximize(least)
    return highs.getObjectiveValue()


# Round values give ties, which is where a simplex goes wrong.
ARCHES = st.fixed_dictionaries(
    {
        "arch.blocks": st.integers(3, 40),
        "arch.embrace_deg": st.sampled_from([60, 120, 157.5, 180, 220]),
        "arch.radius_cm": st.sampled_from([5, 20, 200]),
        "arch.thickness_cm": st.sampled_from([0.1, 1, 5]),
        "arch.friction": st.sampled_from([0, 0.1, 0.3, 1, 5]),
    }
)
LOADS = st.tuples(st.integers(0, 99), st.sampled_from([0, 1, 50, 5e4]), st.sampled_from([0, 0.02, -0.3, 1.4]))


@given(ARCHES, st.lists(LOADS, min_size=1, max_size=4))
def test_it_agrees_with_highs_and_proves_its_answer(arch, cases):
    statics = Statics(geometry_of(load_toy(changes=arch | {"arch.solid": True, "base.fixed": True})))
    matrix = statics.chain.conditions
    solver = MaximinProgramme(matrix)
    for block, grams, tilt in cases:
        loads = statics.adding(statics.empty, [(block % arch["arch.blocks"], grams, 0.05j)])
        constants = statics.chain.reserves(loads.masses, loads.moments, down_at(tilt)) / loads.masses.sum()
        found = solver.solve(constants)
        assert found.least == approx(by_highs(matrix, constants), abs=1e-6)
        assert (matrix @ found.unknowns() + constants).min() >= found.least - 1e-9
        assert found.least == approx(1) or found.duals() @ constants == approx(found.least, abs=1e-9)


def test_the_least_row_is_largest_where_two_rows_meet():
    found = MaximinProgramme(np.array([[1.0, 0, 0], [-3, 0, 0], [0, 0, 0]])).solve(np.array([0.0, 2.0, 0.9]))
    assert (found.least, found.unknowns()[0]) == approx((0.5, 0.5))
    assert found.duals() == approx([0.75, 0.25, 0])


def test_rows_that_could_grow_for_ever_are_capped_at_one():
    found = MaximinProgramme(np.array([[1.0, 0, 0], [2, 0, 0]])).solve(np.zeros(2))
    assert found.least == 1
    assert not found.duals().any()


def test_the_failing_joints_do_not_depend_on_what_was_solved_before(monkeypatch):
    # A symmetrical arch has mirrored mechanisms that are equally bad.
    monkeypatch.setattr(programme, "MOST_CORNERS", 20)
    statics, seen = Statics(geometry_of(load_toy(changes={"arch.friction": 0.1}))), set()
    for tilt in (-0.4, 0.4, 0.01, -0.01):
        statics.margin(statics.empty, tilt)
        thrust = statics.thrust(statics.empty, 0)
        seen.add((thrust.critical, thrust.margin_g))
    assert len(seen) == 1
    assert len(statics.chain.programme._corners) <= 20


def test_a_load_that_is_no_number_is_an_error():
    with pytest.raises(ArchsimError, match="finite"):
        MaximinProgramme(np.eye(3)).solve(np.array([0, np.nan, 0]))


def test_a_users_own_highs_is_left_alone():
    code = "import sys, archsim; archsim.World().thrust(); assert 'highspy' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
