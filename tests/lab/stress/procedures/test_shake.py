import csv
import json
import re

import pytest
from pytest import approx
from stress_runs import SEVEN, found, textbook

from archsim import InputError, stress
from archsim.base.quantities import rounded_down
from archsim.cli import run
from archsim.lab.stress.procedures import PROCEDURES, fragility
from archsim.lab.stress.procedures.sine import SineDetails
from archsim.lab.stress.results import Case, Details, Limit, Unit
from archsim.render.films.footage import Footage


def jolt(path, peak_g=1.0, seconds=0.1, still_s=0.01):
    rows = [(0, 0), (seconds, peak_g), (2 * seconds, 0), (2 * seconds + still_s, 0)]
    path.write_text("time (s),acceleration (g)\n" + "".join(f"{time},{value}\n" for time, value in rows))
    return path


@pytest.fixture(scope="module")
def felled(tmp_path_factory):
    return stress("shake", SEVEN, trace=jolt(tmp_path_factory.mktemp("one") / "jolt.csv", 3), jobs=1)


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    folder = tmp_path_factory.mktemp("records")
    for name, seconds in {"a.csv": 0.05, "b.csv": 0.08, "<b>.csv": 0.15, "tick.csv": 0.001}.items():
        jolt(folder / name, 0.3, seconds)
    return folder


@pytest.fixture(scope="module")
def many(records):
    return stress("shake", SEVEN, trace=records, jobs=1)


def test_the_note_names_only_a_joint_of_its_table(felled):
    (case,) = felled.summary()["cases"]
    assert re.findall(r"joint (\d+)", case["note"]) == [str(case["dynamic_joints"][0])]
    assert "base tilted" not in case["note"]
    assert "At its own size (a peak of 3 g) the trace fells it" in case["note"]
    assert f"least peak that fells it is {rounded_down(case['dynamic_peak_g'], 2)} g" in case["note"]
    assert case["dynamic"] == min(case["stepped"], case["rocking"])
    assert case["stepped"] == min(scale for scale, fell in case["runs"] if fell)


def test_the_film_is_of_the_trace_itself_if_that_fells_it_and_else_of_the_least_multiple(felled, many):
    (own,), survived = felled.designs[0].cases["shake"], many.designs[0].cases["shake"][0]
    assert max(still.push_g for still in own.film.stills) == approx(3, rel=0.01)
    assert Footage(own.dynamic.film).peak_g == approx(own.details.dynamic_peak_g, rel=0.01)
    assert survived.film is survived.dynamic.film is not None


def test_a_lone_trace_gives_the_same_on_two_cores(felled, tmp_path):
    assert stress("shake", SEVEN, trace=[jolt(tmp_path / "jolt.csv", 3)], jobs=2).summary() == felled.summary()


def test_a_trace_of_over_a_minute_is_scaled(tmp_path):
    result = found("shake", textbook(7, 0.2, radius=1000), trace=jolt(tmp_path / "long.csv", 0.1, 31))
    assert result["duration_s"] > 60
    assert result["dynamic_scale"] == approx(result["static_scale"], rel=0.1)


def test_runs_that_stand_above_the_least_are_in_the_note(felled):
    details = SineDetails(None, None, None, (), 1, 4, runs=((1.4, False), (1.468, True), (1.513, False)))
    case = Case("case", Unit("", "x"), {"stepped": Limit(1.468)}, details)
    assert "it stood at 1.513 × g" in PROCEDURES["shake"].note(case, felled.designs[0].specimen)


def test_what_was_read_is_said_before_the_work_and_before_the_verdict(tmp_path, felled):
    events = []
    options = {"announce": events.append, "progress": lambda done, total: events.append(done)}
    result = found("shake", textbook(7, 0.05), trace=jolt(tmp_path / "jolt.csv"), **options)
    assert events[0].startswith("Read jolt.csv")
    assert events[1:] == [0, 1]
    assert (result["traces"][0]["samples"], result["stood"], result["dynamic_scale"]) == (4, False, 0)
    assert result["cases"][0]["note"] == "It is down as the trace begins."
    assert list(result).index("traces") < list(result).index("stood")
    assert [table.rows[0][-1] for table in felled.tables() if table.title == "What was read"] == ["3 g at 0.1 s"]


def test_the_flags_for_reading_reach_the_reader(tmp_path, capsys):
    (tmp_path / "two.csv").write_text("acc x,acc y\n0,0\n0.1,0.2\n0,0\n")
    flags = ["--trace", str(tmp_path / "two.csv"), "--dt", "0.05", "--unit", "g", "--column", "y"]
    assert run(["stress", "shake", "--toy", SEVEN, "--set", "arch.thickness_cm=1", *flags, "--json"]) == 0
    printed = capsys.readouterr()
    assert [json.loads(printed.out)[key] for key in ("peak_g", "duration_s")] == approx([0.2, 0.1])
    assert "peak of 0.2 g" in printed.err
    assert run(["stress", "shake", "--dt", "0.05"]) == 2
    assert "--dt says how to read a trace" in capsys.readouterr().err


def test_the_flags_for_doubtful_traces_reach_the_reader_and_the_json(tmp_path, capsys):
    (tmp_path / "up.csv").write_text("time,vertical (g)\n0,0\n100,0.5\n200,0\n300,0.2\n400,0\n")
    command = ["stress", "shake", "--toy", SEVEN, "--set", "arch.thickness_cm=1", "--trace", str(tmp_path / "up.csv")]
    command += ["--time-unit", "ms", "--seconds", "0.2..0.4", "--json"]
    assert run(command) == 2
    assert "--as-is" in capsys.readouterr().err
    assert run([*command, "--as-is"]) == 0
    printed = capsys.readouterr()
    (read,) = json.loads(printed.out)["traces"]
    assert [read["peak_g"], read["duration_s"], *read["seconds"]] == approx([0.2, 0.2, 0.2, 0.4])
    assert "is vertical" in read["warnings"][0]
    assert read["warnings"][0] in " ".join(printed.err.split())
    assert run(["stress", "shake", "--as-is"]) == 2
    assert "--as-is says how to read a trace" in capsys.readouterr().err


@pytest.mark.parametrize("text", ["no numbers", "time (s),acceleration (g)\n0,0\n1,0\n"])
def test_one_bad_file_is_refused_by_name_before_any_work(records, tmp_path, text):
    (tmp_path / "bad.csv").write_text(text)
    with pytest.raises(InputError, match=r"bad\.csv"):
        found("shake", SEVEN, trace=[records, tmp_path / "bad.csv"], progress=lambda *_: pytest.fail("work began"))


def test_many_records_give_a_fragility_curve(many, tmp_path):
    many.write(tmp_path)
    data = json.loads((tmp_path / "stress.json").read_text())
    curve, peaks_g = data["fragility"], [case["dynamic_peak_g"] for case in data["cases"]]
    assert [case["case"] for case in data["cases"]] == ["<b>.csv", "a.csv", "b.csv", "tick.csv"]
    assert (curve["felled"], curve["censored"], curve["too_few"], peaks_g[3]) == (3, 1, True, None)
    assert "Too few records" in curve["note"]
    # The record that never felled it raises the median above all the others' peaks.
    assert curve["median_interval_g"][0] < max(peaks_g[:3]) < curve["median_g"] < curve["median_interval_g"][1]
    shares = {point["peak_g"]: point["share"] for point in curve["curve"]}
    assert [shares[peak_g] for peak_g in sorted(peaks_g[:3])] == [0.25, 0.5, 0.75]
    rows = list(csv.DictReader((tmp_path / "stress-curve.csv").read_text().splitlines()))
    assert [float(row["fitted"]) for row in rows] == [point["fitted"] for point in curve["curve"]]
    assert all(float(row["low"]) <= float(row["fitted"]) <= float(row["high"]) for row in rows)
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert html.index("It survives all 4 records") < html.index("What was read") < html.index("Lognormal fit")
    assert "Read tick.csv" in html
    assert "<b>" not in html


def test_a_repeated_record_is_pointed_out_and_two_peaks_are_not_fitted(many):
    first, second, *_ = (case.details for case in many.designs[0].cases["shake"])
    result = fragility.as_json(fragility.fragility_of([first, second, first]))
    assert result["median_g"] is None
    assert "Too few records to fit" in result["note"]
    assert "1 of the 3 records repeated" in result["note"]


def test_a_trace_of_zeros_says_why_it_has_no_limits(tmp_path):
    (case,) = found("shake", SEVEN, trace=jolt(tmp_path / "still.csv", 0))["cases"]
    assert (case["stood"], case["static"], case["dynamic"]) == (True, None, None)
    assert "cannot be scaled" in case["note"]


@pytest.mark.parametrize(
    ("static", "dynamic", "words"),
    [
        (1, 1.031, "reverses quickly"),
        (1, 0.97, "builds up"),
        (1, None, "No peak that was tried"),
        (None, None, "No peak that was tried"),
        (None, 1, "no steady push"),
        (1, 0, "before the shaking begins"),
    ],
)
def test_a_gap_or_a_missing_limit_always_has_a_note(felled, static, dynamic, words):
    (traced,) = felled.designs[0].cases["shake"]
    for test, details in (("shake", Details()), ("shake", traced.details), ("pulse", traced.details)):
        case = Case("case", Unit("", "x"), {"static": Limit(static), "stepped": Limit(dynamic)}, details)
        assert words in PROCEDURES[test].note(case, felled.designs[0].specimen)
