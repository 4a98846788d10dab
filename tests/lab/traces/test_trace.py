import base64

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from trace_texts import read

from archsim import InputError
from archsim.files.listing import MAX_FILES, files_named
from archsim.lab.stress.figures.trace_plot import trace_figure, trace_picture
from archsim.lab.traces import Trace


def test_a_spike_shorter_than_a_step_keeps_its_impulse():
    spike = Trace(np.array([0, 0.0101, 0.0102, 0.0103, 0.1]), np.array([0, 0, 1000.0, 0, 0]))
    assert spike.per_step(100).sum() / 100 == approx(0.1)


def test_a_hum_at_the_step_rate_does_not_become_a_steady_push():
    times = np.arange(2001) / 2000
    hum = Trace(times, 500 * np.cos(2 * np.pi * 100 * times))
    assert hum.per_step(100.0) == approx(np.zeros(100), abs=1e-6)


@settings(max_examples=50)
@given(st.lists(st.tuples(st.integers(1, 50), st.integers(-900, 900)), min_size=2, max_size=20), st.floats(0.5, 3000))
def test_steps_at_any_rate_keep_the_impulse_and_stay_within_the_peak(samples, rate):
    gaps, values = np.array(samples, dtype=float).T
    trace = Trace((np.cumsum(gaps) - gaps[0]) / 1000, values)
    means = trace.per_step(rate)
    assert means.sum() / rate == approx(np.trapezoid(values, trace.times), abs=1e-6)
    assert abs(means).max() <= abs(values).max() + 1e-6


def test_it_says_what_was_read(tmp_path):
    trace = read(tmp_path, "t (ms),acc (g)\n0,0\n20,0.1\n40,-0.25\n60,0")
    assert trace.describe() == (
        "Read trace.csv (table, column 'acc (g)') in g: 4 samples 0.02 s apart, lasting 0.06 s, "
        "with a peak of 0.25 g at 0.04 s."
    )
    facts = {"name": "trace.csv", "column": "acc (g)", "unit": "g", "samples": 4, "step_s": 0.02, "peak_g": 0.25}
    assert facts.items() <= trace.as_json().items()


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("0,0\n1,0", "Every sample is zero"),
        ("0,0\n0.01,0.1\n0.021,-0.1\n0.03,0", "about 0.01 s apart"),
        ("0,0\n0.01,0.1\n0.02,0\n2.02,0", "no sample for 2 s after 0.02 s"),
    ],
)
def test_doubtful_samples_are_pointed_out(tmp_path, rows, said):
    assert said in read(tmp_path, f"t (s),a (g)\n{rows}").describe()


def test_the_picture_marks_the_peak_and_the_fall():
    trace = Trace(np.array([0, 1.0, 2, 3]), np.array([0, 98.1, -490.5, 0]), name="$\\bad{$")
    *_, curve, peak, fall = trace_figure(trace, 2.5).axes[0].lines
    assert curve.get_ydata() == approx([0, 0.1, -0.5, 0])
    assert peak.get_xydata().tolist() == [[2, -0.5]]
    assert fall.get_xdata() == [2.5, 2.5]
    assert base64.b64decode(trace_picture(trace).png_base64).startswith(b"\x89PNG")


def test_a_folder_gives_its_files_in_name_order(tmp_path):
    for name in ("b.AT2", "C.txt", ".hidden", "a.csv"):
        (tmp_path / name).touch()
    assert [file.name for file in files_named(tmp_path, "--trace")] == ["a.csv", "b.AT2", "C.txt"]
    assert [file.name for file in files_named([str(tmp_path / "C.txt"), tmp_path], "--trace")][:2] == ["C.txt", "a.csv"]


def test_paths_that_give_no_files_or_too_many_are_refused(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "a.csv").touch()
    for paths, cause in [
        (tmp_path / "empty", "holds no files"),
        (tmp_path, "holds the folder empty"),
        (tmp_path / "absent", "Cannot read"),
        ([], "at least one"),
        ([3], "must be a path"),
        ([tmp_path / "a.csv"] * (MAX_FILES + 1), f"limit is {MAX_FILES}"),
    ]:
        with pytest.raises(InputError, match=cause):
            files_named(paths, "--trace")
