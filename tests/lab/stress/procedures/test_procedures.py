import json
import re
from dataclasses import dataclass, replace
from functools import partial

import pytest
from paths import ROOT
from pytest import approx
from stress_runs import SEVEN, found, textbook

from archsim import InputError, stress
from archsim.cli import run
from archsim.lab.reports.page import ReportFigure
from archsim.lab.stress.diagram import as_it_stands
from archsim.lab.stress.figures.by_test import FIGURES
from archsim.lab.stress.procedures import PROCEDURES
from archsim.lab.stress.procedures.entry import Procedure, ProcedureOption, Safety
from archsim.lab.stress.results import Case, Details, Limit, Unit


@pytest.mark.parametrize(
    ("test", "toy", "options", "key", "reference", "cause"),
    [
        ("tilt", SEVEN, {}, "deg", 20.49, "hinge"),
        ("tilt", textbook(13, 0.3, 0.5), {}, "deg", 15.25, "slide"),
        ("load", textbook(13, 0.2), {"block": 5}, "g", 52.6, "hinge"),
        ("thickness", textbook(13, 0.2), {}, "ratio", 0.1025, "hinge"),
    ],
)
def test_both_methods_meet_the_reference_values(test, toy, options, key, reference, cause):
    result = found(test, toy, **options)
    assert result[f"static_{key}"] == approx(reference, rel=0.005)
    assert result[f"dynamic_{key}"] == approx(reference, rel=0.03)
    assert result[f"dynamic_{key}"] != result[f"static_{key}"]
    assert result["cause"] == cause


def test_spreading_meets_the_published_theory():
    result = found("spread", textbook(16, 5 / 22, radius=22))
    assert 0.165 <= result["static_cm"] / result["inner_span_cm"] <= 0.169
    assert result["dynamic_cm"] == approx(result["static_cm"], rel=0.03)


def test_a_rocker_is_loaded_gently_enough_to_agree_with_statics():
    # Block 0 fells it only in a narrow range of loads.
    result = found("load", block=0)
    assert result["dynamic_g"] == approx(result["static_g"], rel=0.03)


def test_a_load_that_nothing_fells_is_null():
    result = found("load", textbook(7, 0.3), block=0)
    assert (result["static_g"], result["dynamic_g"]) == (None, None)


@pytest.mark.parametrize(("peak_g", "stood"), [(0.3, True), (0.5, False)])
def test_a_slow_trace_fells_it_where_a_steady_push_would(tmp_path, peak_g, stood):
    (tmp_path / "push.csv").write_text(f"time (s),acceleration (g)\n0,0\n1,{peak_g}\n2,{peak_g}\n3,0\n")
    result = found("shake", SEVEN, trace=tmp_path / "push.csv")
    assert result["stood"] is stood
    assert result["dynamic_scale"] == approx(result["static_scale"], rel=0.03)


def test_a_soak_reports_its_time_and_drift():
    result = found("soak", duration_s=5)
    assert (result["stood"], result["simulated_s"]) == (True, 5)
    assert result["drift_cm"] < 0.02


@pytest.mark.parametrize("path", sorted(ROOT.glob("assets/toys/*.toml")), ids=lambda path: path.stem)
def test_every_example_toy_stands(path):
    assert found("soak", path, duration_s=0.5)["stood"]


@pytest.mark.parametrize(
    ("test", "words"), [("tilt", "Table tilted by 20.4°"), ("thickness", "At its least thickness, 1.18 cm")]
)
def test_a_diagram_shows_the_arch_just_at_its_limit(test, words):
    design = stress(test, SEVEN, jobs=1).designs[0]
    for case in design.cases[test]:
        diagram = PROCEDURES[test].diagram(design.specimen, case, case.static.value)
        assert words in diagram.title
        assert diagram.statics.margin(diagram.loads, diagram.tilt) == approx(0, abs=1e-3)
        if test == "tilt":
            assert (diagram.tilt > 0) == (case.name == "left side down")


def test_the_help_lists_every_test(capsys):
    assert run(["stress", "--help"]) == 0
    listed = re.search(r" ([a-z, ]+); else a coarse pass", " ".join(capsys.readouterr().out.split()))[1]
    assert re.split(", | or ", listed) == list(PROCEDURES)


@dataclass(frozen=True)
class Blowing(Details):
    gust_s: float


def blow(specimen, gust_s):
    speed = specimen.toy.arch.thickness_cm * 10
    limits = {"static": Limit(speed + 1), "stepped": Limit(speed, "hinge")}
    return Case("from the west", Unit("knots", "kn"), limits, Blowing(gust_s))


def test_a_new_test_is_one_entry(monkeypatch, tmp_path):
    drawn = []

    def diagram(specimen, case, knots):
        drawn.append(knots)
        return replace(as_it_stands(specimen), title="In the wind")

    wind = Procedure(
        "wind",
        lambda specimen, duration_s=1: [partial(blow, specimen, duration_s)],
        options=(ProcedureOption("duration_s", "--duration", float),),
        safety=lambda specimen, cases: Safety(-cases[0].dynamic.value),
        note=lambda case, specimen: f"A gust of {case.details.gust_s:g} s.",
        diagram=diagram,
    )
    monkeypatch.setitem(
        FIGURES, Blowing, lambda specimen, cases: [ReportFigure("A wind rose", "AAAA", "<svg/>", "wind")]
    )
    monkeypatch.setitem(PROCEDURES, "wind", wind)
    report = stress("wind", SEVEN, vary={"arch.thickness_cm": [3, 4]}, duration_s=7, jobs=1)
    report.write(tmp_path)

    data = json.loads((tmp_path / "stress.json").read_text())
    assert (data["static_kn"], data["dynamic_kn"], data["gust_s"], data["cause"]) == (31, 30, 7, "hinge")
    assert data["safest"] == {"wind": "arch.thickness_cm=3"}
    comparison, first, _ = (table for table in report.tables() if table.rows)
    assert first.rows == [["from the west", "31 knots", "30 knots", "hinge"]]
    assert comparison.rows == [["arch.thickness_cm=3", "30.0 knots *"], ["arch.thickness_cm=4", "40.0 knots"]]
    assert "wind,from the west,knots,41.0,40.0,,hinge,,,false,A gust of 7 s." in (tmp_path / "stress.csv").read_text()
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert all(words in html for words in ("Stress test: wind", "40 knots", "A gust of 7 s.", "A wind rose"))
    assert drawn == [31, 41]
    with pytest.raises(InputError, match="--block belongs to the load test, not to wind"):
        stress("wind", block=1)
