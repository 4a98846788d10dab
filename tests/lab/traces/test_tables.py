import datetime
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from trace_texts import read
from workbooks import save_workbook

from archsim import InputError
from archsim.lab.traces import load_trace

IN_G = [0, 0.1, -0.2, 0.05, 0.3, -0.15, 0.02]
TIMES = [i / 50 for i in range(len(IN_G))]


def table(header, row):
    """`row` may use the row's index i, the time t and in milliseconds ms, and the acceleration in g, in m and in cm."""
    rows = [
        row.format(i=i, t=t, ms=20 * i, g=g, m=round(g * 9.81, 6), cm=round(g * 981, 6), size=abs(g))
        for i, (t, g) in enumerate(zip(TIMES, IN_G, strict=True))
    ]
    return "\n".join([header, *rows]) + "\n"


PHYPHOX = table(
    "Time (s),Gyroscope x (rad/s),Acceleration x (m/s^2),Acceleration y (m/s^2),Absolute acceleration (m/s^2)",
    "{t},3,{m},0.5,{size}",
)
LOGGER = table("time,seconds_elapsed,z,y,x", "1700000000{ms:03}000000,{t},9.8,0.1,{m}")


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (table("# time(s) acc(g)", "{t:.18e} {g:.18e}"), {}),
        (table("% t [s]  a [g]", "{t}\t{g}"), {}),
        (table("# time (s), acc (g)", "{t} {g}"), {}),
        (table("Time (s)   Vel (cm/s)   Acceleration (g)", "{t}   7   {g}"), {}),
        (table("Time in ms Acceleration in g", "{ms} {g}"), {}),
        (table("time\tacc\n(ms)\t(g)", "{ms}\t\t{g}"), {}),
        (table("time,acc\n[ms],[m/s2]", "{ms},{m}"), {}),
        (table("t acc\nms g", "{ms} {g}"), {}),
        (table("time (s) acc (g)", "{t} {g}").replace(".", ","), {}),
        (table("Range,-2,2\nSerial,17\ntime (s),acc (g)", "{t},{g}"), {}),
        (table("time (s),acc (g)\n# calibrated, twice", "{t},{g}") + "# the end\n", {}),
        (table("Acceleration in units of g. Time in ms", "{ms}\t{g}"), {}),
        (table("Peak acceleration (g): 0.3\nUnits: cm/s/s", "{t} {cm}"), {}),
        (table("A weak run (0.1 g)\nsecond try", "{t} {cm}"), {"unit": "gal"}),
        (table("t (sec.),Channel 10 (× g)", "{t},{g}"), {}),
        (table("units: s, g\ntime,acc", "{t},{g}"), {}),
        (table("Velocity pulse test\n2024-03-01", "{t},{cm}") + "#2nd run follows\n", {"unit": "gal"}),
        (table("2024-03-01 10:00:00", "{t} {cm}"), {"unit": "gal"}),
        (table("", "{t:.3E} {cm:.6E}").replace("E", "D"), {"unit": "gal"}),
        (table("Northridge, 1994", "{t},{g}"), {"unit": "g"}),
        (table("time (s),Absolute acceleration (g)", "{t},{g}"), {}),
        (table("time (s),acc (furlongs)", "{t},{g}"), {"unit": "G"}),
        (table("time (s),acc (g)", "{t},{g}"), {"unit": "g", "dt_s": np.float64(0.02), "column": np.int64(2)}),
        (table("", "{g}"), {"dt_s": 0.02, "unit": "g"}),
        (table("", "{g}").replace(".", ","), {"dt_s": 0.02, "unit": "g"}),
        (table("acc (g)", "{g}").replace(".", ","), {"dt_s": 0.02}),
        (table("NPTS=7, DT=0.02\nacc (g)", "{g}"), {}),
        (table("dt = 20 ms\nacc (g)", "{g}"), {}),
        (table("Sampling rate: 50 Hz\nacc (g)", "{g}"), {}),
        (table("a made-up motion (m/s2)\n7 0.02", "{m}"), {}),
        (table("", "{i} {g}"), {"dt_s": 0.02, "unit": "g"}),
        (table(",acc (g)", "{i},{g}"), {"dt_s": 0.02}),
        (table(",time (s),acc (g)", "{i},{t},{g}"), {}),
        (table("Time step,acc (g)", "{i},{g}"), {"dt_s": 0.02}),
        (table("% east and north, in cm/sec^2 and dt=0.02 sec.", "4\t\t{cm}"), {"column": 2}),
        (table("time (s),NS (gal),EW (gal)", "{t},{cm},1"), {"column": "ns"}),
        (table("time,NS,EW", "{t},{cm},1"), {"column": "ns", "unit": "gal"}),
        (table("#AmplitudeUnit:  gal. DCoffset(corr)\n#DataSequence: Time U(+); N(+)", "{t} 1 {cm}"), {"column": 3}),
        (table("time,acc (g)", "{ms},{g}"), {"time_unit": "ms"}),
        (table("time (ms),acc (g)", "{ms},{g}"), {"time_unit": "ms"}),
        (PHYPHOX, {"column": "x"}),
        (PHYPHOX, {"column": "3"}),
        (PHYPHOX, {"column": "acceleration X"}),
        (LOGGER, {"column": "x"}),
        (table("time,gFx,gFy,gFz,TgF", "10:15:59:{ms:03},0,{g},1,1"), {"column": "y"}),
        (table("time;ax;ay;az;aT", "{t};{m};0;0;1").replace(".", ","), {"column": "x", "unit": "m/s2"}),
        (
            table(
                "loggingTime(txt),accelerometerTimestamp_sinceReboot(s),accelerometerAccelerationX(G),gyroRotationX",
                "2024-03-01 10:00:00.000 +0100,51.{ms:03},{g},2",
            ),
            {},
        ),
        (table("Timestamp,X,Y,Z", "01-Mar-2024 10:00:07.{ms:03},{m},0,9"), {"column": "x", "unit": "m/s2"}),
        (table("timestamp,acc_g", "2024-03-01T10:00:07.{ms:03}Z,{g}"), {}),
        (table("time acc_g", "2024-03-01 10:00:07.{ms:03} {g}"), {}),
        (table("time (mm:ss),acc_g", "59:07.{ms:03},{g}"), {}),
        (table("timestamp,acc_g", "1700000000{ms:03},{g}"), {}),
        (table("timestamp,acc_g", "1700000000{ms:03}000001,{g}"), {}),
        (table("time (s),acc_g", "1700000000.{ms:03},{g}"), {}),
    ],
)
def test_a_table_gives_its_record(tmp_path, content, options):
    trace = read(tmp_path, content, **options)
    assert trace.times == approx(TIMES, abs=1e-12)
    assert trace.accelerations / 981 == approx(IN_G)


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (table("", "{g}"), {}, "give --dt.*give --unit"),
        (table("", "{g}"), {"dt_s": 0.02}, "give --unit"),
        (table("", "{i},{g}"), {"unit": "g"}, "give --dt"),
        (table(",acc (g)", "{i},{g}"), {}, "give --dt"),
        (table("Sample,acc (g)", "{i},{g}"), {}, "give --dt"),
        (table("Sample,acc (g)", "{ms},{g}"), {"dt_s": 0.02}, "line 3: row number 20 does not follow"),
        (table("time", "{t}"), {"dt_s": 0.02, "unit": "g"}, "only times"),
        (table("time (s),acc (g)", "{t},"), {}, "line 2: a value is missing"),
        (table("Test at 5 Hz, max 0.3 g", "{t},{cm}"), {}, "give --unit"),
        (table("time,velocity", "{t},{g}"), {}, "'velocity' is not an acceleration"),
        (table("time,x (cm/s)", "{t},{g}"), {"unit": "g", "column": 2}, "not an acceleration"),
        (table("time,displacement (mm)", "{t},{g}"), {}, "not an acceleration"),
        (table("Period (s),Sa (g)", "{t},{size}"), {}, "none of its columns is an acceleration"),
        (table("Ground velocity of a made-up quake", "{t} {g}"), {}, "line 1 says that it holds velocity"),
        (table("time,Absolute acceleration (g)", "{t},{size}"), {}, "magnitude"),
        (table("time,x,y,z,acceleration", "{t},{g},0,0,{size}"), {}, "5 columns"),
        (table("time,x,y", "{t},{g},0"), {"column": "x"}, "give --unit"),
        (table("Units: furlongs", "{t} {g}"), {}, "unit on line 1, 'furlongs', is not known"),
        (table("Units: g x 1000", "{t} {g}"), {}, "states a factor"),
        (table("Recorded in g\nConverted, and now in gal", "{t} {g}"), {}, "both g and gal"),
        (table("time (days),acc (g)", "{t},{g}"), {}, "unit of time in 'time"),
        (table("dt=0.02\nSampling rate 100 Hz", "{g}"), {"unit": "g"}, "different times between samples"),
        (table("dt=0", "{g}"), {"unit": "g"}, "0 s between samples"),
        (table("made up (g)\n9 0.02", "{g}"), {}, "promises 9 samples, but it holds 7"),
        (table("NaN", "{g}"), {"dt_s": 0.02, "unit": "g"}, "line 1: 'NaN'"),
        (table("t x y\n-1 5", "{t} {g} 1"), {"column": "x", "unit": "g"}, "line 2: a value is missing"),
        (table("", "{t} {g} {t}1 {g}"), {"column": 2, "unit": "g"}, "several pairs|not later"),
        (table("time (s),acc (g)", "{t},{g}"), {"unit": "gal"}, "it is in g, but --unit says gal"),
        (table("time (s),acc (g)", "{t},{g}"), {"dt_s": 0.01}, "0.02 s apart, but --dt says 0.01"),
        (PHYPHOX, {}, r"5 columns: 1 'Time \(s\)', .* 4 'Acceleration y .*--column"),
        (LOGGER.replace("9.8,", "-1,"), {"column": "x"}, "give --unit"),
        (LOGGER.replace("9.8,", "0,"), {"column": "x"}, "give --unit"),
        (table("time,ax,ay,az,aT", "{t},{m},0,0,1"), {"column": "x"}, "give --unit"),
        (table("time (s),acc (counts)", "{t},{i}"), {}, "raw counts"),
        (table("time (s),acc (g)", "{t},{g}"), {"time_unit": "ms"}, "times are in s, but --time-unit says ms"),
        (table("dt = 0.02\nacc (g)", "{g}"), {"time_unit": "ms"}, "no column of times, but --time-unit"),
        (table("time (s),acc (g)", "{t} s,{g}"), {}, "line 2: '0.0 s' is not a plain"),
        (PHYPHOX, {"column": "acceleration"}, "fits 3 .*, 4 "),
        (PHYPHOX, {"column": "absolute"}, "magnitude"),
        (PHYPHOX, {"column": "gyroscope"}, "not an acceleration"),
        (PHYPHOX, {"column": 1}, "holds times"),
        (PHYPHOX, {"column": 6}, "none of its columns"),
        (PHYPHOX, {"column": "all"}, "first column is a time"),
        (LOGGER, {"column": "x", "name": "Gyroscope.csv"}, "gyroscope file"),
        ("time,a (g)\n2024-03-01 10:00:00,0\n2024-03-02 10:00:01,0", {}, "line 3: the date"),
        ("time,a (g)\n10:00:00,0\n10:00:00,0", {}, "line 3: the time is not later"),
    ],
)
def test_a_table_that_could_be_misread_is_refused(tmp_path, content, options, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content, **options)


@pytest.mark.parametrize(
    ("option", "flag", "values"),
    [
        ("dt_s", "--dt", [0, -1, float("nan"), "0.02", True]),
        ("unit", "--unit", ["", "m/s", "s", "kg", 9.81, ["g"]]),
        ("time_unit", "--time-unit", ["", "g", "days", 1]),
        (
            "seconds",
            "--seconds",
            ["5", "5..5", "9..5", "-1..5", "1...5", "a..b", "1..2..3", 5, (1,), ("1", "2"), (0, None)],
        ),
        ("as_is", "--as-is", ["no", 1, None]),
        ("column", "--column", [0, "-1", " ", 2.0, True, ["x"]]),
    ],
)
def test_a_bad_option_is_refused_by_its_flag_before_the_file_is_read(option, flag, values):
    for value in values:
        with pytest.raises(InputError, match=f"^{flag}"):
            load_trace("no-such-file", **{option: value})


def test_a_clock_may_pass_midnight(tmp_path):
    trace = read(tmp_path, "time,a (g)\n12/31/2024 11:59:59.5 PM,0\n1/1/2025 12:00:00.25 AM,1")
    assert trace.times == approx([0, 0.75])


def test_at_in_a_heading_is_not_a_phones_total(tmp_path):
    assert read(tmp_path, "time,Acceleration at table (g)\n0,0\n1,2").peak_g == 2


def test_a_few_whole_seconds_are_times(tmp_path):
    assert read(tmp_path, "0,0\n1,300\n2,0", unit="gal").duration_s == 2


@pytest.mark.parametrize("header", ["", "time,acceleration", "time (s),value"])
@pytest.mark.parametrize("as_is", [False, True])
def test_without_a_unit_it_is_refused_with_its_peak_in_each_likely_one(tmp_path, header, as_is):
    peaks = r"0\.3 g with --unit g, 0\.0306 g with --unit m/s2, or 0\.000306 g with --unit cm/s2"
    with pytest.raises(InputError, match=peaks):
        read(tmp_path, table(header, "{t},{g}"), as_is=as_is)


def test_what_was_assumed_is_said(tmp_path):
    assert "Column 1 was taken for row numbers" in read(tmp_path, table("", "{i} {g}"), dt_s=1, unit="g").assumption
    assert "gravity in m/s²" in read(tmp_path, LOGGER, column="x").describe()
    assert "ms since 1970" in read(tmp_path, table("timestamp,acc_g", "1700000000{ms:03},{g}")).describe()


ROWS = [["Time (s)", "Acceleration (g)"], *map(list, zip(TIMES, IN_G, strict=True))]


def test_the_sheet_with_the_record_is_found_and_named(tmp_path):
    events = [["event", "experiment time", "system time"], ["START", 0, 17e8], ["PAUSE", 5, 18e8]]
    data = [["A title"], [], *([None, *row] for row in ROWS)]
    trace = load_trace(save_workbook(tmp_path / "a.xlsx", ["Old"], Notes=[["by me"]], Old=ROWS, Raw=data, Log=events))
    assert trace.accelerations / 981 == approx(IN_G)
    assert "Of its 3 sheets, 'Raw' was read" in trace.describe()


def test_two_sheets_of_records_are_refused(tmp_path):
    with pytest.raises(InputError, match="'East' and 'North' both hold"):
        load_trace(save_workbook(tmp_path / "a.xlsx", East=ROWS, North=ROWS))


def test_a_sheet_may_hold_dates(tmp_path):
    start = datetime.datetime(2024, 3, 1, 23, 59, 59, 960000)
    rows = [["when", "a (g)"], *([start + datetime.timedelta(seconds=t), g] for t, g in ROWS[1:])]
    assert load_trace(save_workbook(tmp_path / "a.xlsx", Data=rows)).times == approx(TIMES)


SCRAPS = ["time", "acc", "(g)", "[ms]", "x", "NPTS=", "DT=", "3", "0", "1", "-.5", "2,5", "1e9", "1D-2", "10:00:01.5"]
SCRAPS += [*', ;\t"#%', " ", "\n", "\n", "\n0,1\n1,2\n", "\n0 1\n1 2\n", "\n1\n2\n", "units of ", "sep=;\n", "nan"]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(SCRAPS), max_size=25),
    st.fixed_dictionaries(
        {}, optional={"dt_s": st.just(1), "unit": st.just("gal"), "column": st.sampled_from([1, 2, "x", "all"])}
    ),
)
def test_any_text_is_refused_or_gives_a_sound_trace(tmp_path_factory, scraps, options):
    try:
        trace = read(tmp_path_factory.getbasetemp(), "".join(scraps), **options)
    except InputError as error:
        assert "trace.csv" in str(error)
    else:
        assert trace.times[0] == 0 and (np.diff(trace.times) > 0).all()
        assert json.loads(json.dumps(trace.as_json(), allow_nan=False))["samples"] == len(trace.accelerations)
