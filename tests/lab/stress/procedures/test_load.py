"""A load on the outer face, a load that moves across the span, and the coarse map."""

from functools import cache

import numpy as np
import pytest
from pytest import approx
from stress_runs import SEVEN, found

from archsim import InputError, load_toy, stress
from archsim.lab.stress.output.falls import falls_of
from archsim.lab.stress.output.verdict import finding_of
from archsim.lab.stress.procedures import PROCEDURES, load
from archsim.lab.stress.procedures.loading import LoadedArch
from archsim.lab.stress.results import Limit, size_of
from archsim.lab.stress.specimen import Specimen


def static_g(toy, block):
    arch = LoadedArch(Specimen(toy))
    return arch.collapse(arch.at_centroid(block)).limit.value


@cache
def every_block():
    return stress("load", load_toy(SEVEN, {"arch.blocks": 5, "arch.thickness_cm": 2}), jobs=1)


def test_a_load_on_the_outer_face_is_the_dead_load_that_leaves_no_safety():
    result = found("load", SEVEN, at_cm=-9.5)
    assert result["dynamic_g"] == approx(result["static_g"], rel=0.01) and result["at_cm"] == -9.5
    assert result["static_kn"] == approx(result["static_g"] * 9.81e-6)
    assert result["static_g"] != approx(static_g(load_toy(SEVEN), result["block"]), rel=0.03)
    dead = {"loads.0.x_cm": -9.5, "loads.0.force_kn": result["static_kn"]}
    assert found("assess", SEVEN, changes=dead)["safety_factor"] == approx(1, abs=1e-4)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"at_cm": 22}, "off the arch. Allowed: -21.08 to 21.08"),
        ({"at_cm": 1, "block": 1}, "one of them"),
        ({"at_cm": "x"}, "--at-cm"),
    ],
)
def test_a_place_that_makes_no_sense_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        stress("load", SEVEN, **options)


def test_no_place_on_the_outer_face_is_worse_than_the_one_that_is_named():
    report = every_block()
    result, arch = report.summary(), LoadedArch(report.designs[0].specimen)
    worst, places = result["worst_place"], np.array([point["at_cm"] for point in result["across_span"]])
    assert places == approx(-places[::-1]) and (np.diff(places) > -1e-9).all()
    tried = [size_of(arch.collapse(arch.at_x(x_cm)[0]).limit) for x_cm in [worst["at_cm"], *np.linspace(-20, 20, 23)]]
    assert min(tried) == approx(tried[0], rel=1e-4) == worst["static_g"] and worst["static_g"] < result["static_g"]
    assert f"{-worst['at_cm']:.3g} cm left of the middle" in repr(report.tables()) and "no fill" in repr(
        report.tables()
    )


def test_the_collapse_load_is_that_of_the_same_stone_whatever_the_shape():
    stone = load_toy("oppenheim", {"arch.density_kg_m3": 2000, "arch.width_m": 1})
    by_mass = load_toy("oppenheim", {"arch.block_mass_g": stone.arch.masses_g[0]})
    for change, block in (({"arch.thickness_m": 1}, 2), ({"arch.blocks": 21}, 7)):
        assert static_g(load_toy(by_mass, change), block) == approx(static_g(load_toy(stone, change), block), rel=1e-5)


def test_the_coarse_map_has_every_block_and_steps_the_weakest(monkeypatch):
    monkeypatch.setattr(load, "COARSE_BLOCKS", 3)
    monkeypatch.setattr(load, "_by_stepping", lambda arch, static: Limit(static.limit.value))
    specimen, test = (
        Specimen(load_toy(changes={"base.fixed": True, "arch.friction": 1}), coarse=True),
        PROCEDURES["load"],
    )
    cases = test.completed(specimen, [task() for task in test.tasks(specimen)])
    assert [case.details.block for case in cases] == list(range(13)) and all(case.static for case in cases)
    weakest = min(range(7), key=lambda block: size_of(cases[block].static))
    assert weakest not in (0, 6)
    assert [case.details.block for case in cases if case.stepped] == [0, weakest, 6, 12 - weakest, 12]


def test_the_worst_place_is_stepped_and_filmed():
    report = every_block()
    worst = report.summary()["worst_place"]
    assert worst["dynamic_g"] == approx(worst["static_g"], rel=0.02) and len(report.summary()["cases"]) == 5
    assert [fall.title.partition(":")[0] for fall in falls_of(report.designs)] == ["Load, worst place"]


def test_the_headline_is_the_stepped_load_at_the_worst_place_if_that_is_the_lower(monkeypatch):
    monkeypatch.setattr(load, "_by_stepping", lambda arch, static: static.limit.scaled(0.5))
    report = stress("load", SEVEN, jobs=1)
    [design], half_g = report.designs, report.summary()["worst_place"]["static_g"] / 2
    assert float(finding_of(design, "load").figure.removesuffix(" g")) == approx(half_g, rel=0.01)
    assert PROCEDURES["load"].safety(design.specimen, design.cases["load"]).score == approx(half_g)
