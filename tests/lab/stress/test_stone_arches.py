"""Stress tests of an arch with dead loads, and of one with no mass."""

import json
import re
from dataclasses import replace

import pytest
from pytest import approx
from stress_runs import SEVEN, found

from archsim import InputError, load_toy, stress
from archsim.cli.terminal import print_tables
from archsim.lab.stress.procedures import PROCEDURES, thickness, tilt
from archsim.lab.stress.procedures.shaking import ShakenArch
from archsim.lab.stress.search.mirror import is_symmetrical
from archsim.lab.stress.specimen import Specimen

LARGE = {"arch.solid": True, "arch.radius_m": 4, "arch.thickness_m": 0.6, "arch.blocks": 5, "arch.friction": 1}


def loaded(*loads, toy=SEVEN):
    keys = {
        f"loads.{n}.{key}": v for n, load in enumerate(loads) for key, v in zip(("x_cm", "mass_g"), load, strict=True)
    }
    return Specimen(load_toy(toy, keys), coarse=True)


def test_every_model_feels_a_dead_load():
    specimen = loaded((-9, 15))
    left, right = (tilt.measure(specimen, side) for side in ("left", "right"))
    assert right.static.value < 0.8 * 20.49 and left.static.value > 20.49  # which is the bare arch's limit
    assert [left.stepped.value, right.stepped.value] == approx([left.static.value, right.static.value], rel=0.03)
    shaken = ShakenArch(specimen)
    assert shaken.model.onset_g == approx(shaken.steady.value, rel=1e-4)


def test_only_loads_that_mirror_each_other_leave_an_arch_symmetrical():
    assert is_symmetrical(loaded((-9, 5), (9, 5))) and is_symmetrical(loaded((0, 5), toy="semicircle"))
    assert not is_symmetrical(loaded((-9, 5), (10, 5))) and not is_symmetrical(loaded((1, 5)))


def test_the_least_thickness_under_a_load_is_that_of_the_same_stone():
    specimen = loaded((-9, 15))
    least_cm = thickness.measure(specimen).details.static_thickness_cm
    margins = [Specimen(load_toy(specimen.toy, {"arch.thickness_cm": least_cm * by})).margin_g() for by in (0.99, 1.01)]
    assert margins[0] < 0 < margins[1]


def test_a_test_that_answers_in_forces_asks_for_a_density():
    with pytest.raises(InputError, match="density_kg_m3"):
        stress("load", changes=LARGE)
    with pytest.raises(InputError, match="rocker's balance"):
        stress("tilt", changes=LARGE | {"base.fixed": False})
    weighed = found("tilt", changes=LARGE | {"arch.density_kg_m3": 2000, "arch.width_m": 1})
    assert found("tilt", changes=LARGE)["static_deg"] == approx(weighed["static_deg"], rel=0.05)


def test_the_coarse_pass_of_an_arch_with_no_mass_says_what_it_left_out_and_shows_no_force(monkeypatch):
    for slow in ("shake", "thickness", "spread"):
        monkeypatch.setitem(PROCEDURES, slow, replace(PROCEDURES[slow], in_coarse_pass=False))
    report = stress(changes=LARGE, jobs=1)
    summary, text = report.summary(), repr(report.tables())
    assert "tilt" in summary["tests"] and "load" not in summary["tests"] and summary["margin_g"] is None
    assert "density" in summary["left_out"]["load"] and summary["left_out"]["load"] in text
    assert "block_mass_g" not in summary["variants"][0]["toy"]["arch"]
    assert not re.findall(r"\d (?:g|kg|t|kN|N)\b", text + json.dumps(summary))


STONE = LARGE | {"arch.density_kg_m3": 2000, "arch.width_m": 1}


def test_the_verdict_names_what_a_building_has_taken_from_the_toy():
    report = stress("assess", changes={key: value for key, value in STONE.items() if key != "arch.friction"})
    assumed = "the plastic toy's keystone_ratio = 1.3 and friction = 0.325"
    assert assumed in report.tables()[1].notes[0] and assumed in report.summary()["reason"]
    assert "Keystone 1.3 times as wide" in report.tables()[0].notes[0]


@pytest.mark.parametrize("own", [{"arch.keystone_ratio": 1}, {"arch.blocks": 6}])
def test_nothing_is_said_to_be_assumed_of_a_toy_or_of_an_arch_that_is_fully_given(own):
    for changes in (STONE | own, {"arch.solid": True}):
        assert "plastic" not in repr(stress("assess", changes=changes).tables())


def test_an_arch_of_stone_cups_is_pointed_to_solid_blocks():
    with pytest.raises(InputError, match="add solid = true"):
        load_toy(changes=STONE | {"arch.solid": False, "arch.blocks": 21})


def test_an_assessment_fits_a_narrow_terminal_and_its_report_has_every_line(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("COLUMNS", "80")
    report = stress("assess", changes=STONE | {"arch.friction": 0.4, "arch.thickness_m": 1})
    print_tables("", report.tables())
    lines = capsys.readouterr().out.splitlines()
    assert [sum(line.startswith(first) for line in lines) for first in ("Joint ", "Line ")] == [1, 1]
    assert any(line.endswith("Near sliding") for line in lines)
    report.write(tmp_path)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert len(set(re.findall(r"The force in each joint, on the [a-z ]+", page))) == 3


def test_several_assessments_are_one_table_with_a_row_for_each():
    report = stress("assess", changes=STONE, vary={"arch.thickness_m": [0.1, 0.6, 0.8]})
    [table] = [table for table in report.tables() if table.rows]
    assert table.headings[2:] == ["Weight", "Least thrust", "Greatest thrust"] and table.rows[0][3:] == ["–", "–"]
    thrusts_kn = [design["least_thrust_kn"] for design in report.summary()["variants"][1:]]
    assert [float(row[3].removesuffix(" kN")) for row in table.rows[1:]] == approx(thrusts_kn, rel=0.005)
