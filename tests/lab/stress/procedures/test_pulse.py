import csv
import json
import math
from dataclasses import replace

import numpy as np
import pytest
from odd_values import ODD, odd_calls
from pytest import approx
from stress_runs import SEVEN, found, textbook, with_value

from archsim import InputError, stress
from archsim.cli import run
from archsim.lab.stress.procedures.pulse import SHAPES, pulse_wave, usual_lengths
from archsim.lab.stress.specimen import Specimen
from archsim.toy.geometry import GRAVITY


@pytest.mark.parametrize(
    ("pulse_s", "free_blocks_g", "four_link_g"), [(0.2, 2.737, 1.311), (0.44, 0.543, 0.471), (1, 0.388, 0.386)]
)
def test_oppenheims_arch_meets_both_models_values_and_the_lower_leads(pulse_s, free_blocks_g, four_link_g):
    result = found("pulse", "oppenheim", pulse_s=pulse_s, shape="oppenheim")
    assert result["stepped_amplitude_g"] == approx(free_blocks_g, rel=0.03)
    assert result["rocking_amplitude_g"] == approx(four_link_g, rel=0.02)
    assert result["dynamic_amplitude_g"] == min(result["stepped_amplitude_g"], result["rocking_amplitude_g"])
    assert result["failure_domain"][0]["rocking_amplitude_g"] == result["rocking_amplitude_g"]
    assert result["static_amplitude_g"] == approx(math.tan(math.radians(20.49)), rel=0.002)


def test_the_pulses_have_their_forms_and_leave_the_table_at_rest():
    oppenheim, sine = (pulse_wave(SHAPES[shape], 0.5, 200) / GRAVITY for shape in ("oppenheim", "sine"))
    assert oppenheim == approx([1] * 100 + [-0.5] * 200)
    assert sine == approx(np.sin(2 * np.pi * (np.arange(100) + 0.5) / 100), abs=1e-3)
    assert [pulse_wave(shape, 0.0617, 200).sum() for shape in SHAPES.values()] == approx([0, 0], abs=1e-6)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_usual_lengths_go_with_the_root_of_size(shape):
    small, large = (usual_lengths(Specimen(textbook(7, 0.2, radius=radius)), shape) for radius in (10, 160))
    assert large == approx(4 * np.array(small), rel=0.05)


def test_statics_and_stepping_mean_the_same_by_a_direction():
    # Under so long a pulse the first push fells it, by the hinges of a steady push that way and not their mirror image.
    left, right = found("pulse", SEVEN, pulse_s=0.5, shape="oppenheim")["cases"]
    for case, hinge in ((left, 5), (right, 2)):
        assert case["dynamic"] == approx(case["static"], rel=0.02)
        assert hinge in case["static_joints"]
        assert hinge in case["dynamic_joints"]
        assert 7 - hinge not in case["static_joints"]


def test_the_command_gives_both_shapes_both_ways_and_leads_with_oppenheims(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    assert run(["stress", "pulse", "--toy", SEVEN, "--pulse-s", "0.14", "--jobs", "1", "--out", str(tmp_path)]) == 0
    assert "one-sine 0.14 s right" in capsys.readouterr().out
    data = json.loads((tmp_path / "stress.json").read_text())
    ways = [(case["shape"], case["direction"]) for case in data["cases"]]
    assert ways == [(shape, direction) for shape in SHAPES for direction in ("left", "right")]
    oppenheim, sine = (point["dynamic_amplitude_g"] for point in data["failure_domain"])
    assert (data["shape"], data["dynamic_amplitude_g"]) == ("oppenheim", oppenheim)
    assert sine > 1.2 * oppenheim
    assert all("reverses quickly" in case["note"] for case in data["cases"])
    rows = list(csv.DictReader((tmp_path / "stress-curve.csv").read_text().splitlines()))
    assert [float(row["dynamic_amplitude_g"]) for row in rows] == [oppenheim, sine]
    assert "The failure domain" in (tmp_path / "report.html").read_text(encoding="utf-8")

    stress("soak", SEVEN, duration_s=0.05, jobs=1).write(tmp_path)
    assert not (tmp_path / "stress-curve.csv").exists()


def test_an_arch_that_cannot_stand_has_limits_of_0_and_a_weaker_sine_does_not_lead():
    report = stress("pulse", textbook(7, 0.05), pulse_s=np.array([0.1]), jobs=1)
    cases = report.designs[0].cases["pulse"]
    assert [case.dynamic.value for case in cases] == [0] * 4
    oppenheims = [with_value(case, 1) for case in cases[:2]]
    design = replace(report.designs[0], cases={"pulse": (*oppenheims, *cases[2:])})
    assert replace(report, designs=(design,)).summary()["dynamic_amplitude_g"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("pulse --pulse-s 0.2,x", "not a list of seconds"),
        ("pulse --pulse-s 0.2,", "not a list of seconds"),
        ("pulse --pulse-s 0,44", "Allowed: 0.001 to 60"),
        ("pulse --pulse-s 0.002", "too short for the steps of this arch. Allowed: 0.005"),
        ("pulse --shape sin", "Did you mean sine?"),
        ("--pulse-s 1", "belongs to the pulse test"),
        ("pulse --unit g", "belongs to the shake test"),
    ],
)
def test_bad_options_are_refused_by_name(capsys, arguments, cause):
    assert run(["stress", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err


@odd_calls(
    pulse_s=[*(odd for odd in ODD if not isinstance(odd, float)), "1", [], 0, [[1]], float("nan"), [1] * 51],
    shape=[*ODD, "", ["sine"]],
    announce=["print", 3],
)
def test_an_odd_argument_is_an_input_error(name, value):
    with pytest.raises(InputError):
        stress("pulse", **{name: value})
