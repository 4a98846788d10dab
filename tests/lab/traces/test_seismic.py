import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pytest import approx
from trace_texts import read

from archsim import InputError

IN_G = np.array([0.01, 0.1, -0.2, -0.06, 0.3, -0.15, 0])  # with a mean of zero
GAL = IN_G * 981


def wrapped(values, across=5, form="{:15.7E}"):
    return "".join("".join(map(form.format, values[i : i + across])) + "\n" for i in range(0, len(values), across))


def peer(count="NPTS=    7, DT=   .0100 SEC", kind="ACCELERATION TIME SERIES IN UNITS OF G", rows=None, axis="90"):
    return f"A RECORD\n123456, 1/2/2003, Accumoli, {axis}\n{kind}\n{count}\n{rows or wrapped(IN_G)}"


def esm(kind="ACCELERATION", unit="cm/s^2", count=7, stream="HNE"):
    keys = f"EVENT_NAME: NONE\nSAMPLING_INTERVAL_S: 0.010000\nNDATA: {count}\nSTREAM: {stream}\nUNITS: {unit}\n"
    return f"{keys}PGA_CM/S^2: 294.3\nDATA_TYPE: {kind}\nDATA_CITATION: a long\none\nUSER5:\n{wrapped(GAL, 1)}"


def knet(scale="1962(gal)/2000", direction="N-S", seconds=0.07, peak=294.3):
    header = {"Origin Time": "2003/01/02 03:04:05", "Mag.": 6, "Sampling Freq(Hz)": "100Hz"}
    header |= {"Duration Time(s)": seconds, "Dir.": direction, "Scale Factor": scale, "Max. Acc. (gal)": peak}
    counts = wrapped(IN_G * 1000 - 7000, 8, "{:9.0f}")
    return "".join(f"{key:18}{value}\n" for key, value in header.items()) + "Memo.\n" + counts


def csmip(values=GAL, channel="1: 360 Deg"):
    announcement = "    7 points of {} data equally spaced at  .010 sec, in cm/sec{}. (4f9.5)\n"
    return (
        f"Corrected accelerogram   Chan  {channel}\n    1    2    3\n{announcement.format('accel', 2)}"
        f"{wrapped(values, 4, '{:9.4f}')}{announcement.format('veloc', '')}{wrapped(IN_G)}/&\n"
    )


def cosmos(step_ms=10, what="acceleration", azimuth=90, unit="cm/sec2(04)"):
    integers = wrapped([-999] * 53 + [azimuth] + [-999] * 46, 10, "{:8}")
    reals = wrapped([-999] * 61 + [step_ms] + [-999] * 38, 5, "{:15.6f}")
    return (
        f"Corrected {what}  (Format v01.20 with 13 text lines)\n 100 Integer-header values follow on 10 lines\n"
        f"{integers} 100 Real-header values follow on 20 lines\n{reals}"
        f'   1 Comment line(s) follow, each starting with a "|":\n| none\n'
        f"   7 {what} pts, approx  0 secs, units={unit},Format=(1E15.6)\n{wrapped(GAL, 1)}End-of-data\n"
    )


@pytest.mark.parametrize(
    ("content", "options", "name"),
    [
        (peer(), {}, "PEER"),
        (peer(), {"dt_s": 0.01, "unit": "g"}, "PEER"),
        (peer("7    0.0100    NPTS, DT"), {}, "PEER"),
        (peer("NPTS=7, DT=1.0E-2 SEC, 4 POLE @ 25 Hz"), {}, "PEER"),
        (peer(kind="ACCELERATION TIME HISTORY IN UNITS OF G. FILTER POINTS: HP=0.1 Hz LP=40.0 Hz"), {}, "PEER"),
        (peer(kind="ACCELERATION TIME HISTORY IN UNITS OF G,  PGA= .3 G, PGV= 3 CM/SEC"), {}, "PEER"),
        (peer(kind="ACCELERATION TIME HISTORY IN UNITS OF CM/SEC/SEC", rows=wrapped(GAL)), {}, "PEER"),
        (peer(rows=" .100E-01 .100D+00-.200E+00-.600d-01\n .300E+00-.150E+00 .000E+00\n"), {}, "PEER"),
        (peer(rows=wrapped([*IN_G, 0, 0, 0])), {}, "PEER"),
        (peer(rows=wrapped(IN_G) + "*** End Data ***\n"), {}, "PEER"),
        (wrapped(IN_G), {"dt_s": 0.01, "unit": "g"}, "wrapped rows"),
        (wrapped(IN_G, 2), {"dt_s": 0.01, "unit": "g", "column": "all"}, "wrapped rows"),
        (",".join(map(str, IN_G)), {"dt_s": 0.01, "unit": "g"}, "wrapped rows"),
        (esm(), {}, "ESM"),
        (esm(unit=""), {"unit": "gal"}, "ESM"),
        (knet(), {}, "K-NET"),
        (knet(direction=4), {}, "K-NET"),
        (csmip(), {}, "CSMIP"),
        (csmip(-GAL) + csmip(channel="2: 90 Deg"), {"column": 2}, "CSMIP"),
        (csmip().replace(", in cm/sec2.", ".  (UNITS: CM/SEC/SEC)").upper(), {}, "CSMIP"),
        (peer().replace("Accumoli", "Vertical Array"), {}, "PEER"),
        (cosmos(), {}, "COSMOS"),
        (cosmos(azimuth=400) + cosmos(), {"column": 2}, "COSMOS"),
        (cosmos(-999), {"dt_s": 0.01}, "COSMOS"),
    ],
)
def test_a_strong_motion_file_gives_its_record(tmp_path, content, options, name):
    trace = read(tmp_path, content, **options)
    assert trace.times == approx(np.arange(7) / 100)
    assert trace.accelerations == approx(GAL)
    assert trace.format == name
    assert "vertical" not in trace.assumption and "another peak" not in trace.assumption


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (peer(kind="VELOCITY TIME SERIES IN UNITS OF CM/S"), {"unit": "g"}, "line 3 says that it holds velocity"),
        (peer(kind="DISPLACEMENT TIME HISTORY IN UNITS OF CM"), {}, "holds displacement"),
        (peer(kind="ACCELERATION TIME SERIES IN UNITS OF G/7"), {}, "line 3 states a factor"),
        (peer("NPTS= 8, DT= .01 SEC"), {}, "promises 8 samples, but it holds 7. Is the file cut short"),
        (peer("NPTS= 5, DT= .01 SEC"), {}, "promises 5 samples, but it holds 7"),
        (peer(rows=wrapped(IN_G).replace("1.0000000E-02", "*************")), {}, "line 5: "),
        (peer() + peer(), {}, "line 10: |line 7: "),
        (peer(), {"dt_s": 0.02}, "--dt says 0.02"),
        (peer(), {"unit": "m/s2"}, "--unit says m/s²"),
        (peer(), {"column": 2}, "--column 2 does not apply"),
        (wrapped(IN_G[:6], 3), {"dt_s": 0.01, "unit": "g"}, "3 columns.*--column all"),
        (esm("VELOCITY", "cm/s"), {}, "holds 'velocity'"),
        (esm("ACCELERATION RESPONSE SPECTRUM"), {}, "response spectrum"),
        (esm("", "cm"), {}, "one of displacement"),
        (esm(unit="furlongs"), {}, "'furlongs', is not known"),
        (esm(unit="counts"), {"unit": "g"}, "raw counts"),
        (cosmos(unit="counts (50)"), {}, "raw counts"),
        (esm(count=9), {}, "promises 9"),
        (knet(scale="1962(gal)/0"), {}, "must be above zero"),
        (knet(scale="unknown"), {}, "line 6: the scale factor"),
        (knet(seconds=60), {}, "promises 6,000"),
        (csmip() + csmip(channel="2: Up"), {}, "2 channels: 1 '360 Deg', 2 'Up'.*--column"),
        (csmip(GAL[:5]), {}, "promises 7"),
        (cosmos(-999), {}, "give --dt"),
        (cosmos(what="velocity"), {}, "holds velocity"),
        (peer("NPTS= 1000001, DT= .0001 SEC"), {}, "limit is 1,000,000 samples"),
        (peer("NPTS= 7, DT= 120 SEC"), {}, "too long: it lasts 720 s.*--seconds"),
    ],
)
def test_a_strong_motion_file_is_refused_with_the_cause(tmp_path, content, options, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content, **options)


NOT_READ = {
    "USGS SMC": "2 CORRECTED ACCELEROGRAM\r\n*\r\n" + wrapped(GAL),
    "V1": "Uncorrected Accelerogram Data   Processed: 01/02/03\n7 Accelerogram points at 100 pts/sec\n" + wrapped(IN_G),
    "Caltech volume 2": "CORRECTED ACCELEROGRAM\n7 POINTS OF ACC DATA EQUALLY SPACED AT .01 SEC.\n" + wrapped(GAL),
    "GeoNet": "Corrected accelerogram 20030102_030405_ABCD GNS Science\n" + wrapped(GAL),
    "ObsPy": "TIMESERIES XX_ABC__HNE_D, 7 samples, 100 sps, 2003-01-02T03:04:05, SLIST, FLOAT, \n" + wrapped(GAL),
    "miniSEED": b"000001D ABC    HNEXX\x07\xd3\x00\x02" + bytes(488),
    "miniSEED ": b"MS\x03" + bytes(100),
    "SAC": np.full(70, -12345, "<f4").tobytes() + np.array([2003, 2, 3, 4, 5, 0, 6], "<i4").tobytes() + bytes(400),
    "SAC ": wrapped([0.01, -1, 1, *[-12345] * 67], 5, "{:15.2f}") + wrapped(GAL),
}


@pytest.mark.parametrize("name", NOT_READ)
def test_a_format_that_is_not_read_is_refused_by_its_name(tmp_path, name):
    with pytest.raises(InputError, match=f"{name}.*format is not read"):
        read(tmp_path, NOT_READ[name], dt_s=0.01, unit="g")


def test_a_table_may_be_titled_as_a_corrected_accelerogram(tmp_path):
    assert read(tmp_path, "Corrected accelerogram\nt (s),a (g)\n0,0\n1,0.2\n2,0").peak_g == approx(0.2)


@pytest.mark.parametrize(
    "content",
    [
        *(
            peer(axis=axis)
            for axis in (
                "VRT",
                "UP2",
                "ELC-UP",
                "ELCUP",
                "UP",
                "DWN",
                "V",
                "Z",
                "UD",
                "U-D",
                "HNZ",
                "BNZ",
                "VERT",
                "UP (USGS STATION 1)",
            )
        ),
        *(esm(stream=stream) for stream in ("HNZ", "HGZ")),
        *(knet(direction=direction) for direction in ("U-D", 3, 6)),
        *(csmip(channel=f"1: {name}") for name in ("Up", "DOWN", "UD", "HNZ", "Vertical")),
        *(cosmos(azimuth=azimuth) for azimuth in (400, 401, 402)),
    ],
)
def test_a_vertical_channel_is_refused_unless_it_is_to_run_as_it_is(tmp_path, content):
    with pytest.raises(InputError, match=r"is vertical.*--as-is"):
        read(tmp_path, content)
    trace = read(tmp_path, content, as_is=True)
    assert trace.accelerations == approx(GAL)
    assert "is vertical" in trace.as_json()["warnings"][0]


def test_the_refusal_of_a_vertical_channel_lists_the_horizontal_ones(tmp_path):
    content = csmip() + csmip(channel="2: Up") + csmip(channel="3: 90 Deg")
    with pytest.raises(InputError, match=r"channel 2 'Up' is vertical.*--column: 1 '360 Deg', 3 '90 Deg'\."):
        read(tmp_path, content, column=2)


def test_a_record_that_begins_with_a_drift_is_not_taken_for_times(tmp_path):
    values = np.concatenate([np.arange(1200) * 1e-8, np.tile(IN_G, 200)])
    with_header = read(tmp_path, peer(f"NPTS= {len(values)}, DT= .01 SEC", rows=wrapped(values)))
    bare = read(tmp_path, wrapped(values), dt_s=0.01, unit="g", column="all")
    assert with_header.accelerations == approx(values * 981) == bare.accelerations


def test_a_peak_other_than_the_headers_is_pointed_out(tmp_path):
    assert "another peak, 100 gal" in read(tmp_path, knet(peak=100)).describe()


@settings(max_examples=100)
@given(
    st.lists(st.integers(-99_999, 99_999), min_size=2, max_size=40),
    st.integers(1, 10),
    st.sampled_from(["{:15.7E}", "{:8.5f}", "{: .5E}", "{:10.5f}", "{:.5f}, "]),
    st.sampled_from(["NPTS= {}, DT= .0050 SEC", "{}  0.005  NPTS, DT"]),
)
@example(whole=[1, 2, 3, 4], across=3, form="{:15.7E}", count="NPTS= {}, DT= .0050 SEC")
def test_wrapped_rows_of_any_width_give_every_sample(tmp_path_factory, whole, across, form, count):
    values = np.array(whole) / 1e5
    content = peer(count.format(len(values)), rows=wrapped(values, across, form))
    trace = read(tmp_path_factory.getbasetemp(), content, as_is=True)
    assert trace.accelerations == approx(values * 981)
    assert trace.step_s == 0.005


@settings(max_examples=150)
@given(st.sampled_from([peer(), esm(), knet(), csmip(), cosmos()]), st.data())
def test_a_file_with_a_line_lost_or_cut_gives_its_record_or_an_error(tmp_path_factory, content, data):
    lines = content.splitlines()
    index = data.draw(st.integers(0, len(lines) - 1))
    kept = lines[:index] + data.draw(st.sampled_from([[], lines[index + 1 :]]))
    try:
        trace = read(tmp_path_factory.getbasetemp(), "\n".join(kept))
    except InputError as error:
        assert "trace.csv" in str(error)
    else:
        assert trace.accelerations == approx(GAL)
