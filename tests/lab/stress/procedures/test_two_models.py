"""Stepping and the four-link side by side."""

import csv

import numpy as np
import pytest
from pytest import approx
from stress_runs import SEVEN, textbook

from archsim import load_toy, stress
from archsim.lab.stress.output.data import as_csv
from archsim.lab.stress.output.falls import falls_of
from archsim.lab.stress.output.tables import tables_of_test
from archsim.lab.stress.procedures import PROCEDURES, bump, sine, trace
from archsim.lab.stress.procedures.shaking import ShakenArch
from archsim.lab.stress.results import Limit
from archsim.lab.stress.specimen import Specimen
from archsim.lab.traces import Trace
from archsim.physics.bodies.space import Space
from archsim.toy.geometry import GRAVITY

OPPENHEIM = Specimen(load_toy("oppenheim"), impacts=True)
TIMES_S = np.array([0, 0.001, 0.2, 0.201, 0.6, 0.601])
PULSE = np.array([0, 1, 1, -0.5, -0.5, 0])


@pytest.fixture(scope="module")
def rocked(tmp_path_factory):
    """Oppenheim's pulse of 0.2 s at 1.5 g, which only the four-link falls under."""
    path = tmp_path_factory.mktemp("pulse") / "pulse.csv"
    np.savetxt(path, np.column_stack([TIMES_S, 1.5 * PULSE]), delimiter=",", header="time (s),acceleration (g)")
    return stress("shake", "oppenheim", trace=path, as_is=True, jobs=1)


def test_an_arch_does_not_survive_what_fells_either_model(rocked):
    result = rocked.summary()
    assert not result["stood"]
    assert result["dynamic_peak_g"] == result["rocking_peak_g"] == approx(1.311, rel=0.02)
    assert result["dynamic_scale"] == result["rocking_scale"] < 1
    assert result["rocking_peak_g"] < result["rocking_median_peak_g"] < result["rocking_greatest_stood_peak_g"] < 4
    assert "The least peak that fells it is 1.3 g" in result["cases"][0]["note"]


def test_stepping_climbs_from_the_onset_to_a_fifth_past_the_four_link(rocked):
    (case,) = rocked.summary()["cases"]
    rungs = np.array([times for times, _ in case["runs"] if times != 1])
    assert rungs[0] * 1.5 < 0.3736
    assert rungs[1:] / rungs[:-1] == approx(1.02)
    assert rungs[-2] < 1.2 * case["rocking"] <= rungs[-1] == case["stepped_stood_to"]
    assert case["stepped"] is None
    assert tables_of_test(rocked.designs[0], "shake")[0].rows[0][2:4] == ["over 1.0 × trace", "0.87 × trace"]
    (row,) = csv.DictReader(as_csv(rocked.designs, False).splitlines())
    assert (row["stepped"], float(row["rocking"])) == ("", case["dynamic"])


def test_the_four_links_own_fall_is_filmed_and_called_that(rocked):
    (fall,) = falls_of(rocked.designs)
    assert "by the four-link, at its own size" in fall.title
    assert fall.footage.peak_g == approx(1.5, rel=0.01)
    assert sorted(fall.footage.marks(fall.footage.down).hinges) == sorted(rocked.summary()["joints"])
    assert fall.footage.strayed_cm[-1] > 3 * fall.footage.strayed_cm[fall.footage.down] > 0


def test_an_arch_does_not_survive_a_trace_if_a_weaker_copy_fells_it(monkeypatch):
    monkeypatch.setattr(ShakenArch, "fall_under", lambda _, wave, times: Limit(times) if 0.8 < times < 0.9 else None)
    case = trace.measure(OPPENHEIM, Trace(TIMES_S, GRAVITY * PULSE), "trace")
    assert (case.details.stood, case.details.fell_at_s) == (False, None)
    assert case.dynamic is case.stepped
    assert "a weaker copy fells it" in trace.note(case)


@pytest.mark.parametrize(
    ("toy", "reason"), [(load_toy(), "stands on a rocker"), (textbook(13, 0.3, 0.5), "a joint slides")], ids=["a", "b"]
)
def test_a_result_says_that_only_stepping_ran_and_why(monkeypatch, toy, reason):
    monkeypatch.setattr(sine, "least_that_fells", lambda *_: Limit(1.0))
    case = sine.measure(Specimen(toy, coarse=True), 2)
    assert list(case.limits) == ["static", "stepped"]
    assert reason in PROCEDURES["shake"].note(case, Specimen(toy)).partition("Only stepping ran: ")[2]


def test_time_at_rest_is_not_stepped_and_the_fall_is_the_same(monkeypatch):
    rate, stepped, real = round(OPPENHEIM.steps_per_s), [], Space.step_pushed
    monkeypatch.setattr(Space, "step_pushed", lambda *given: stepped.append(len(given[2])) or real(*given))
    tremor = 0.3 * np.sin(np.arange(20 * rate) / rate * 2 * np.pi)
    wave = GRAVITY * np.concatenate([tremor, np.full(3 * rate, 0.5)])
    plain = OPPENHEIM.rig()
    plain.shake(wave)
    every_step = sum(stepped)
    skipping = ShakenArch(OPPENHEIM).shaken(wave)
    assert sum(stepped) - every_step < every_step / 5
    one, other = plain.film(), skipping.film()
    assert other.fell_at_s == approx(one.fell_at_s, abs=0.4)  # a tick
    assert {each.joint for each in other.collapse.joints} == {each.joint for each in one.collapse.joints}
    at = [np.interp(21, *zip(*((s.time_s, s.table_cm) for s in film.stills), strict=True)) for film in (one, other)]
    assert at[1] == approx(at[0], rel=0.01)


def test_a_coarse_knock_is_on_the_safe_side_of_the_full_one():
    toy = load_toy(SEVEN)
    coarse, full = (bump.measure(Specimen(toy, coarse=rough, impacts=True), "left") for rough in (True, False))
    assert 0.7 * full.dynamic.value < coarse.dynamic.value < full.dynamic.value
