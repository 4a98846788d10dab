import csv
import json
import subprocess
import sys

import pytest
from paths import FIXTURES, ROOT
from pytest import approx
from stress_runs import SEVEN, found, textbook

from archsim import InputError, stress
from archsim.base.errors import brief
from archsim.cli import run


def test_a_toy_that_cannot_stand_is_a_result_with_its_reason(tmp_path):
    report = stress(toy=textbook(7, 0.05), jobs=1)
    result = report.summary()
    assert not result["stands"]
    assert "hinged" in result["reason"]
    assert [result["tests"]["tilt"][key] for key in ("static_deg", "dynamic_deg")] == [0, 0]
    assert result["tests"]["thickness"]["dynamic_ratio"] > 0.05
    assert not result["tests"]["soak"]["stood"]
    report.write(tmp_path)
    assert "cannot stand" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_the_coarse_pass_runs_every_test_and_writes_its_files(tmp_path, capsys):
    toy = tmp_path / "=<b>[red]$x$.toml"
    toy.write_bytes((ROOT / "assets/toys/seven-blocks.toml").read_bytes())
    assert run(["stress", "--toy", str(toy), "--out", str(tmp_path / "out")]) == 0
    printed = capsys.readouterr().out
    assert "coarse" in printed
    assert "=<b>[red]$x$" in printed
    data = json.loads((tmp_path / "out/stress.json").read_text())
    assert list(data["tests"]) == ["assess", "tilt", "load", "thickness", "shake", "bump", "spread", "soak"]
    shakes = [case["dynamic"] for case in data["tests"]["shake"]["cases"]]
    assert shakes[0] == approx(data["tests"]["shake"]["static_amplitude_g"], rel=0.1)
    left, right = (case["dynamic"] for case in data["tests"]["bump"]["cases"])
    assert left == approx(right, rel=0.1)
    rows = list(csv.DictReader((tmp_path / "out/stress.csv").read_text(encoding="utf-8").splitlines()))
    assert {row["variant"] for row in rows} == {"'=<b>[red]$x$"}
    html = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert html.count("data:image/png") == len(list((tmp_path / "out").glob("*.svg"))) == 6 + 6  # six falls
    assert html.count("data:image/gif") == 1
    assert "<b>" not in html
    assert "http" not in html.replace("data:image/png;base64,", "\0").split("\0")[0]


def test_someone_elses_report_is_left_alone(tmp_path):
    (tmp_path / "report.html").write_text("mine")
    assert run(["stress", "tilt", "--out", str(tmp_path)]) == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_stored_version_1_result_has_no_key_that_is_gone_today():
    stored = json.loads((FIXTURES / "stress-v1.json").read_text())
    today = found("tilt", SEVEN)
    assert stored.keys() <= today.keys()
    assert stored["cases"][0].keys() <= today["cases"][0].keys()
    assert stored["static_deg"] == approx(today["static_deg"])


@pytest.fixture(scope="module")
def report():
    return stress("soak", SEVEN, duration_s=0.05, jobs=1)


def test_its_repr_is_one_line(report):
    assert repr(report) == "StressReport(tests='soak', designs=1, coarse=False)"


def test_details_that_only_serve_a_note_stay_out_of_the_json(report):
    keys = ["case", "unit", "stood", "simulated_s", "drift_cm", "static"]
    assert list(report.summary()["cases"][0])[: len(keys)] == keys


@pytest.mark.parametrize(
    "folder", [None, 3, 2.5, True, b"out", "", ["out"], {}, "a\0b", "x" * 5000, __file__], ids=brief
)
def test_writing_to_what_is_no_folder_is_an_input_error(report, folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError):
        report.write(folder)
    assert not list(tmp_path.iterdir())


def test_only_drawing_loads_matplotlib():
    code = "import sys, archsim as a; r = a.stress('soak', duration_s=0.05, jobs=1); r.summary(), r.tables(); "
    code += "a.bench(1, engine='static', jobs=1).tables(); print('matplotlib' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
