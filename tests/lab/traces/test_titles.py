import pytest
from pytest import approx
from trace_texts import read

from archsim import InputError

COLUMN, PAIRS = "0\n0.1\n-0.2\n", "0,0\n0.5,0.1\n1,-0.2\n"
STEPS_S = {
    0.005: ["dt = 1/200 s", "dt = 1 / 200", "dt=0,005", "dt = 5 (ms)", "dt = 5.e-3", "dt = 0.005 (even)", "dt=.005."],
    0.01: ["Time step: 1/100 sec", "rate 100 [Hz]", "fs = 100.000 Hz", "dt=0.01 / npts=3"],
    0.001: ["sampling rate 1000 Hz", "sampled at 1 kHz"],
}
FACTORS = [
    "Acceleration (g) multiplied by 1000",
    "units: g, x 0.01",
    "units: g\n# scale factor: 0.001",
    "units: g\n# scale factor 2",
    "values in g x 1000",
    "values in g*981",
    "units: g; peak 3, all divided by 10",
    "acceleration in thousandths of g",
]


@pytest.mark.parametrize(("step_s", "title"), [(step, title) for step, titles in STEPS_S.items() for title in titles])
def test_a_step_is_read_whole(tmp_path, step_s, title):
    assert read(tmp_path, f"# units: g\n# {title}\n{COLUMN}").step_s == approx(step_s)


@pytest.mark.parametrize(
    "title",
    [
        *(f"sampling rate {rate} Hz" for rate in ("1,000", "1.000", "1 000", "1'000", "100-200", "0")),
        *(f"dt = {step} s" for step in ("1/0", "1/2/3", "1/1,000", "5 x 10^-3", "10^-2", "1/fs", "0.0.1", "1:200")),
    ],
)
def test_a_doubtful_step_is_refused_by_its_line(tmp_path, title):
    with pytest.raises(InputError, match=r"line 2: the .* is ambiguous"):
        read(tmp_path, f"# units: g\n# {title}\n{COLUMN}")


def test_a_count_is_read_whole(tmp_path):
    assert len(read(tmp_path, "NPTS = 1,002, dt = 0.01, units: g\n" + COLUMN * 334).times) == 1002


@pytest.mark.parametrize("title", FACTORS)
@pytest.mark.parametrize("body", [f"# dt = 0.5\n{COLUMN}", PAIRS, f"time,value\n{PAIRS}", f"t (s),a (g)\n{PAIRS}"])
def test_a_factor_is_never_dropped_unsaid(tmp_path, title, body):
    with pytest.raises(InputError, match=r"(states a factor|is not known).*give --unit"):
        read(tmp_path, f"# {title}\n{body}")
    trace = read(tmp_path, f"# {title}\n{body}", unit="mg")
    assert trace.peak_g == approx(0.0002)
    assert "--unit was followed" in trace.assumption


@pytest.mark.parametrize(
    ("title", "size"),
    [
        ("units: 10^-2 g", 0.01),
        ("values in g/100", 0.01),
        ("units: g\n# scale factor: 1.0", 1),
        ("units: g, scaled to 0.2 g, full scale: 2", 1),
        ("*** 1000 samples of a 3 x 10 m frame, in g", 1),
        ("Acceleration in g, differentiated from velocity", 1),
        ("Spectrum-compatible acceleration (g)", 1),
    ],
)
def test_other_numbers_and_words_in_a_title_do_no_harm(tmp_path, title, size):
    assert read(tmp_path, f"# {title}\ntime,value\n{PAIRS}").peak_g == approx(0.2 * size)


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("# Velocity, integrated from acceleration\ntime,value", "holds velocity"),
        ("# Velocity, integrated from acceleration", "holds velocity"),
        ("# Displacement\n# from the acceleration\ntime,value", "holds displacement"),
        ("# Acceleration, integrated, in units of cm/s\ntime,value", "holds velocity"),
        ("# units: cm/s\ntime,acceleration", "holds velocity"),
        ("# Acceleration record\n# units: mm\ntime,value", "holds displacement"),
        ("# Ground motion (cm/s)\ntime,value", "holds velocity"),
        ("# Acceleration response spectrum\ntime,value", "holds spectra"),
        ("time,velocity from acceleration", "not an acceleration"),
    ],
)
def test_another_quantity_is_refused_whatever_unit_is_given(tmp_path, header, cause):
    for unit in (None, "g"):
        with pytest.raises(InputError, match=cause):
            read(tmp_path, f"{header}\n{PAIRS}", unit=unit)


@pytest.mark.parametrize("time", ["time_cs", "timeTicks", "# time in ticks\nt"])
def test_an_unknown_unit_of_time_is_refused(tmp_path, time):
    with pytest.raises(InputError, match=r"is not known\. Give --time-unit"):
        read(tmp_path, f"{time},a (g)\n{PAIRS}")
    assert "--time-unit was followed" in read(tmp_path, f"{time},a (g)\n{PAIRS}", time_unit="ms").assumption


@pytest.mark.parametrize("time", ["time (days)", "time_days", "days_elapsed", "# time in weeks\nt"])
@pytest.mark.parametrize("time_unit", [None, "ms"])
def test_no_option_overrules_times_in_days(tmp_path, time, time_unit):
    with pytest.raises(InputError, match="Convert the times to seconds"):
        read(tmp_path, f"{time},a (g)\n{PAIRS}", time_unit=time_unit)


@pytest.mark.parametrize("time", ["time_stamp", "Relative time", "time_rel", "Time from start", "time 1"])
def test_a_time_with_no_unit_is_in_seconds(tmp_path, time):
    assert "read as seconds" in read(tmp_path, f"{time},a (g)\n{PAIRS}").assumption
