import csv
import json

import pytest
from paths import FIXTURES, ROOT
from pytest import approx

from archsim import Game, InputError, load_toy, stress
from archsim.cli import run

ASSETS = ROOT / "assets"
SEVEN = ASSETS / "toys/seven-blocks.toml"


def textbook(blocks, ratio, friction=1.0, radius=20):
    arch = {"blocks": blocks, "embrace_deg": 180, "radius_cm": radius, "thickness_cm": ratio * radius}
    return load_toy(SEVEN, {f"arch.{key}": value for key, value in (arch | {"friction": friction}).items()})


def found(test, toy=None, **options):
    return stress(test, toy, jobs=1, **options).summary()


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


@pytest.mark.parametrize("block", [0, 2])
def test_a_rocker_is_loaded_gently_enough_to_agree_with_statics(block):
    # Block 0 fells it only in a narrow range of loads; block 2 lays the base on its end first.
    result = found("load", block=block)
    assert result["dynamic_g"] == approx(result["static_g"], rel=0.03)


def test_a_load_that_nothing_fells_is_null():
    result = found("load", textbook(7, 0.3), block=0)
    assert (result["static_g"], result["dynamic_g"]) == (None, None)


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
    toy.write_bytes(SEVEN.read_bytes())
    assert run(["stress", "--toy", str(toy), "--out", str(tmp_path / "out")]) == 0
    printed = capsys.readouterr().out
    assert "coarse" in printed
    assert "=<b>[red]$x$" in printed
    data = json.loads((tmp_path / "out/stress.json").read_text())
    assert list(data["tests"]) == ["tilt", "load", "thickness", "shake", "bump", "spread", "soak"]
    shakes = [case["dynamic"] for case in data["tests"]["shake"]["cases"]]
    assert shakes[0] == approx(data["tests"]["shake"]["static_amplitude_g"], rel=0.1)
    left, right = (case["dynamic"] for case in data["tests"]["bump"]["cases"])
    assert left == approx(right, rel=0.1)
    rows = list(csv.DictReader((tmp_path / "out/stress.csv").read_text(encoding="utf-8").splitlines()))
    assert {row["variant"] for row in rows} == {"'=<b>[red]$x$"}
    html = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert html.count("data:image/png") == 3
    assert "<b>" not in html
    assert "http" not in html.replace("data:image/png;base64,", "\0").split("\0")[0]


def test_a_position_from_a_game_takes_less_than_the_empty_arch():
    game = Game(seed=3)
    game.play()
    empty, last = (found("load", record=game.record(), turn=turn, block=4) for turn in (0, None))
    assert (empty["turn"], last["turn"]) == (0, game.state.turns)
    assert last["dynamic_g"] < empty["dynamic_g"] / 2
    assert last["static_g"] < empty["static_g"] / 2
    with pytest.raises(InputError, match="no turn 99"):
        stress("tilt", record=game.record(), turn=99)
    with pytest.raises(InputError, match="own toy's shapes"):
        stress("tilt", record=game.record(), changes={"arch.radius_cm": 25})


def test_designs_are_compared_side_by_side():
    result = found("tilt", SEVEN, vary={"arch.thickness_cm": [3, 4]})
    thin, thick = result["variants"]
    assert thin["dynamic_deg"] < thick["dynamic_deg"]
    assert result["safest"] == {"tilt": "arch.thickness_cm=4"}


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


@pytest.mark.parametrize("path", sorted(ASSETS.glob("toys/*.toml")), ids=lambda path: path.stem)
def test_every_example_toy_stands(path):
    assert found("soak", path, duration_s=0.5)["stood"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("tlit", "Did you mean tilt?"),
        ("load --block 13", "Allowed: 0 to 12"),
        ("tilt --block 1", "belongs to the load test"),
        ("tilt --turn 1", "needs a record"),
        ("soak --duration 1e9", "Allowed: 0.05 to 3600"),
        ("soak --duration nan", "Allowed: 0.05 to 3600"),
        ("tilt --vary arch.friction", "KEY=A,B,C"),
        ("tilt --vary arch.friction=0.3,-1", "Allowed: 0 to 5"),
        ("tilt --vary arch.friction=" + ",".join(["1"] * 65), "limit is 64"),
        ("tilt --jobs 0", "workers"),
    ],
)
def test_bad_options_are_refused_by_name(capsys, arguments, cause):
    assert run(["stress", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err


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
