"""What an owner can measure, against stepping, and fitting the model to it."""

import json
import math

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from archsim import design, load_toy
from archsim.cli import run
from archsim.lab.design.candidates import TriedToys
from archsim.lab.design.fit import fitted
from archsim.lab.design.order import read_order
from archsim.lab.design.readings import readings_of
from archsim.lab.design.trials import TrialGames
from archsim.lab.stress.procedures import tilt
from archsim.lab.stress.specimen import Specimen
from archsim.toy.spec.scatter import Scatter

TILT = "tilt_with_10g_in_cup_3_deg"
ERRORS = {"period_s": 0.02, TILT: 0.1, "felling_slope_deg": 0.05}
FREE = {"base.centre_of_mass_cm": (2, 6.5), "base.rolling_resistance_cm": (0, 0.1), "arch.friction": (0.2, 0.6)}
REAL = {"base.centre_of_mass_cm": 4.1, "base.rolling_resistance_cm": 0.05, "arch.friction": 0.33}


@pytest.fixture(autouse=True)
def no_games(monkeypatch):
    monkeypatch.delattr(TrialGames, "play")


def reading(toy, name):
    return readings_of(load_toy(toy), [name])[name]


def measured(real, errors=ERRORS):
    found = readings_of(load_toy("plastic", real), errors)
    return {name: (value - errors[name], value + errors[name]) for name, value in found.items()}


@pytest.mark.parametrize("name", ["classic", "plastic"])
def test_the_period_is_that_of_a_stepped_swing(name):
    rig = Specimen(load_toy(name)).rig()
    rig.tilt_table(0.7)
    rig.advance(0.9)
    rig.tilt_table(0)
    times, tilts = [], []
    while rig.time_s < (times or [math.inf])[0] + 3:
        assert not rig.advance(0.05)
        times.append(rig.time_s), tilts.append(rig.tilt_deg)
    swung = np.array(tilts) - tilts[0]
    assert abs(tilts[0]) > 2
    assert 2 * half_swing_s(np.array(times), swung) == pytest.approx(reading(name, "period_s"), rel=0.02)


def half_swing_s(times, tilts):
    """From the sine that fits the first half swing best, whose middle rolling resistance shifts."""
    turn = int(np.argmax(abs(tilts)))
    times, tilts = times[2:turn], tilts[2:turn]

    def misfit(seconds):
        phase = math.pi * times / seconds
        return np.linalg.lstsq(np.column_stack([np.cos(phase), np.sin(phase), 1 + 0 * phase]), tilts)[1][0]

    return min(np.arange(0.3, 2, 0.002), key=misfit)


@pytest.mark.parametrize(("name", "grams", "cup"), [("classic", 10, 3), ("plastic", 7.5, 11)])
def test_the_tilt_is_that_of_a_stepped_toy_that_is_let_down_slowly(name, grams, cup):
    rig = Specimen(load_toy(name)).rig()
    rig.steady()
    for share in (0.25, 0.5, 0.7, 0.85, 0.95, 1):
        rig.load(cup, share * grams, 1j * (rig.geometry.blocks[cup].floor + 0.5))
        assert not rig.wait_for_rest().collapse
    assert abs(rig.tilt_deg) == pytest.approx(reading(name, f"tilt_with_{grams}g_in_cup_{cup}_deg"), rel=0.02)


@pytest.mark.parametrize(("name", "changes"), [("plastic", {}), ("slender", {}), ("classic", {"base.fixed": True})])
def test_the_felling_slope_is_that_of_a_stepped_toy(name, changes):
    toy = load_toy(name, changes)
    stepped = tilt.measure(Specimen(toy), "left").limits["stepped"].value
    assert stepped == pytest.approx(reading(toy, "felling_slope_deg"), rel=0.02)


def test_a_toy_that_falls_or_slides_first_gives_no_reading():
    assert reading("plastic", "tilt_with_200g_in_cup_3_deg") is None
    assert reading(load_toy("gentle", {"base.mass_g": 5000, "base.table_friction": 0.1}), "felling_slope_deg") is None


@settings(max_examples=4, deadline=None, derandomize=True)
@given(st.floats(2.5, 6), st.floats(0.01, 0.08), st.floats(0.28, 0.36))
def test_a_fit_finds_the_toy_that_was_measured(height, resistance, friction):
    real = dict(zip(FREE, (height, resistance, friction), strict=True))
    assume(None not in readings_of(load_toy("plastic", real), ERRORS).values())
    report = design("plastic", want=measured(real), free=FREE)
    assert report.met and report.toys_tried < 100
    for key, closeness in zip(FREE, (0.02, 0.001, 0.002), strict=True):
        assert report.changes[key] == pytest.approx(real[key], abs=closeness)


def test_a_fit_starts_elsewhere_if_the_given_toy_cannot_be_measured():
    report = design("plastic", changes={"arch.friction": 0.2}, want=measured(REAL), free=FREE)
    assert report.changes == pytest.approx(REAL, rel=0.02)


def test_a_key_may_be_off_as_far_as_is_said_and_hardly_further():
    want = measured(REAL)
    report = design("plastic", want=want, free=FREE)

    def missed(key, value):
        found = readings_of(load_toy(report.toy, {key: value}), want)
        return [name for name, (low, high) in want.items() if not low <= found[name] <= high]

    for key, edges in report.rooms.items():
        for edge in edges:
            assert missed(key, edge.value) == []
            assert edge.beyond in missed(key, edge.value + 0.15 * (edge.value - report.changes[key]))


def test_toys_at_the_ends_of_the_measurements_errors_lie_within_what_a_key_could_be():
    want = measured(REAL)
    spans = design("plastic", want=want, free=FREE).spans
    corners = [
        {name: (ends[side] - 0.001, ends[side] + 0.001) for (name, ends), side in zip(want.items(), sides, strict=True)}
        for sides in np.ndindex(2, 2, 2)
    ]
    searches = [TriedToys(read_order(load_toy("plastic", REAL), corner, FREE, Scatter(), 0)) for corner in corners]
    others = [fitted(tried, tried.given()).values for tried in searches]
    for key, (low, high) in spans.items():
        values = [changes[key] for changes in others]
        assert (min(values), max(values)) == pytest.approx((low, high), abs=0.1 * (high - low))


def test_keys_that_the_measurements_cannot_tell_apart_are_named():
    free = {"base.centre_of_mass_cm": (3, 6), "base.mass_g": (90, 130), "arch.friction": (0.2, 0.6)}
    report = design("plastic", want=measured({}, {"period_s": 0.01}), free=free)
    assert report.met
    assert "do not settle base.centre_of_mass_cm, base.mass_g, arch.friction" in report.warning


def test_measurements_that_no_toy_gives_are_no_success():
    report = design("plastic", want={"period_s": (1.5, 1.52), TILT: (9, 9.2)}, free={"base.mass_g": (60, 300)})
    assert not report.met and not report.rooms
    assert "Check the measurements" in report.warning


def test_the_manuals_fit_runs(tmp_path, capsys):
    wishes = ["period_s=1.66..1.70", "tilt_with_10g_in_cup_3_deg=3.1..3.5", "felling_slope_deg=4.0..4.4"]
    options = [f"--want={wish}" for wish in wishes] + [
        f"--free={key}={low}..{high}" for key, (low, high) in FREE.items()
    ]
    assert run(["design", "plastic", *options, "--out", str(tmp_path)]) == 0
    assert "Could be" in capsys.readouterr().out
    data = json.loads((tmp_path / "design.json").read_text())
    assert (data["met"], data["stepped"]["games"]) == (True, 0)
    for key in data["keys"]:
        assert key["fits"][0] <= key["holds"][0] < data["changes"][key["key"]] < key["holds"][1] <= key["fits"][1]
