"""Stress tests on arches of any shape and size, and on symmetrical ones."""

import pytest
from arches import solid
from pytest import approx
from stress_runs import found

from archsim import load_toy, stress
from archsim.lab.stress.procedures import load
from archsim.lab.stress.search.mirror import is_symmetrical
from archsim.lab.stress.specimen import Specimen


def pointed(span_cm):
    shape = {"span_cm": span_cm, "rise_cm": 0.7 * span_cm, "thickness_cm": 0.1 * span_cm}
    return solid(profile="pointed", blocks=6, block_mass_g=span_cm**3 / 1000, **shape)


@pytest.mark.parametrize(
    ("test", "key", "options"),
    [("tilt", "deg", {}), ("load", "g", {"block": 8}), ("thickness", "ratio", {}), ("spread", "cm", {})],
)
def test_stepping_agrees_with_statics_on_a_lopsided_arch(test, key, options):
    result = found(test, "rampant", **options)
    assert result[f"dynamic_{key}"] == approx(result[f"static_{key}"], rel=0.02)


@pytest.mark.parametrize(("test", "key", "power", "options"), [("tilt", "deg", 0, {}), ("load", "g", 3, {"block": 1})])
def test_size_makes_no_difference(test, key, power, options):
    small, large = (found(test, pointed(span_cm), **options)[f"dynamic_{key}"] for span_cm in (20, 10_000))
    assert large == approx(small * 500**power, rel=1e-6)


def test_blocks_own_friction_counts_in_both_methods():
    result = found("tilt", solid(blocks=5, embrace_deg=180, thickness_cm=8, block_frictions=[0.2, 1, 1, 1, 1]))
    left, right = result["cases"]
    assert left["dynamic"] == approx(left["static"], abs=0.2)
    assert (left["dynamic_cause"], left["static_cause"]) == ("slide", "slide")
    assert left["dynamic"] < right["dynamic"] - 1


def test_a_symmetrical_toy_has_a_symmetrical_map_and_only_such_a_toy():
    cases = stress("load", solid(blocks=4, thickness_cm=2, friction=0.5), jobs=1).designs[0].cases["load"]
    assert [case.name for case in cases] == [f"block {block}" for block in range(4)]
    assert [case.dynamic.value for case in cases] == [case.dynamic.value for case in cases[::-1]]
    assert [joint.joint for joint in cases[1].dynamic.joints] == [4 - joint.joint for joint in cases[2].dynamic.joints]
    left, right = (case.dynamic.film.stills[-1] for case in cases[1:3])
    assert (left.load[0], right.load[0], right.poses.blocks[0, 0]) == (1, 2, -left.poses.blocks[3, 0])
    for toy in ("rampant", solid(blocks=3, block_masses_g=[1, 1, 2]), solid(blocks=3, block_frictions=[1, 1, 2])):
        assert not is_symmetrical(Specimen(load_toy(toy)))


def test_leaning_on_the_table_is_not_taken_for_the_fall_even_in_the_coarse_pass():
    specimen = Specimen(load_toy(), coarse=True)
    case = load.measure(specimen, 10)
    assert case.details.leans_g == approx(42.9, abs=0.1)
    assert case.dynamic.value == approx(1162, rel=0.02)
    assert "42.9 g on, the base leans on the table" in load.LOAD.note(case, specimen)
