"""`stress assess`, as a user calls it."""

import json
import math

import pytest
from pytest import approx
from stress_runs import found

from archsim import load_toy, stress
from archsim.cli import run
from archsim.lab.stress.procedures import PROCEDURES
from archsim.lab.stress.specimen import Specimen

# A semicircle of 36 blocks with a radius of 5 m needs to be 0.537 m thick.
STONE = {"arch.radius_m": 5, "arch.thickness_m": 1.074, "arch.density_kg_m3": 2000, "arch.width_m": 2}
WEIGHT_KN = 36 * 5 * 1.074 * math.sin(math.pi / 36) * 2 * 2000 * 9.81 / 1000


def test_it_answers_by_statics_alone_in_kilonewtons(monkeypatch, capsys):
    monkeypatch.delattr(Specimen, "rig")
    monkeypatch.delattr("archsim.lab.workers.local.LocalPool")
    options = [f"--set={key}={value}" for key, value in STONE.items()]
    assert run(["stress", "assess", "--toy", "semicircle", *options, "--jobs", "2", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["safety_factor"], result["weight_kn"]) == (approx(2, rel=0.002), approx(WEIGHT_KN))
    least, greatest = result["lines"]["least"], result["lines"]["greatest"]
    assert result["least_thrust_kn"] == least["thrust_kn"] < greatest["thrust_kn"] == result["greatest_thrust_kn"]
    assert least["reactions"]["right"] == approx({"horizontal_kn": -least["thrust_kn"], "vertical_kn": WEIGHT_KN / 2})
    crown = least["joints"][18]
    assert (crown["normal_kn"], crown["eccentricity_cm"]) == approx((least["thrust_kn"], 107.4 / 2))


def test_it_leads_the_coarse_pass():
    assert next(iter(PROCEDURES)) == "assess" and PROCEDURES["assess"].in_coarse_pass


def test_a_dead_load_bears_more_on_its_own_side():
    result = found("assess", "semicircle", changes=STONE | {"loads.0.x_m": -2, "loads.0.force_kn": 30})
    left, right = (side["vertical_kn"] for side in result["lines"]["central"]["reactions"].values())
    assert (result["weight_kn"], result["loads_kn"]) == approx((WEIGHT_KN, 30)) and 1 < result["safety_factor"] < 1.9
    assert left + right == approx(WEIGHT_KN + 30) and left > right + 5


@pytest.mark.parametrize(
    ("change", "factor", "words"),
    [({"arch.thickness_cm": 1.074}, 0.5, "must be over 1"), ({"arch.friction": 0.2}, 0, "more friction")],
)
def test_an_arch_that_cannot_stand_says_why(change, factor, words):
    report = stress("assess", "semicircle", changes=change)
    result = report.summary()
    assert (result["stands"], result["least_thrust_kn"], result["lines"]["central"]) == (False, None, None)
    assert result["safety_factor"] == approx(factor, abs=0.002) and words in repr(report.tables())


def test_what_has_no_limit_is_null_and_is_said(tmp_path):
    report = stress("assess", "seven-blocks", changes={"arch.blocks": 3, "arch.embrace_deg": 60})
    assert (report.summary()["safety_factor"], report.summary()["greatest_thrust_kn"]) == (None, None)
    report.write(tmp_path)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "over 1,000" in page and "no greatest thrust" in page and "no fill" in page


def test_designs_are_ranked_by_their_factor():
    result = found("assess", "semicircle", vary={"arch.thickness_cm": [1, 4, 3]})
    assert result["safest"] == {"assess": "arch.thickness_cm=4"}
    assert found("assess", "semicircle", vary={"arch.block_mass_g": [5, 10]})["safest"] == {"assess": None}


def test_a_position_is_assessed_with_its_pieces_at_its_tilt(record):
    empty, result = found("assess"), found("assess", record=record, turn=2)
    line, total_kn = result["lines"]["least"], result["weight_kn"] + result["loads_kn"]
    assert result["loads_kn"] > 0 and result["tilt_deg"] and 1 < result["safety_factor"] < empty["safety_factor"]
    assert sum(side["vertical_kn"] for side in line["reactions"].values()) == approx(total_kn)
    assert empty["weight_kn"] == approx(sum(load_toy().arch.masses_g) * 9.81e-6)
