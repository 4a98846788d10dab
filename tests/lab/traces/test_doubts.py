import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx
from trace_texts import read

from archsim import InputError

TIMES = np.arange(401) / 100
SWAY = np.sin(2 * np.pi * TIMES)


def record(*columns, header="time (s),acc (g)", times=TIMES):
    return "\n".join([header, *(",".join(f"{cell:.8g}" for cell in row) for row in zip(times, *columns, strict=True))])


@pytest.mark.parametrize(
    "name",
    [
        *("vertical acc", "UD", "U-D", "U.D.", "U–D", "acc_UD", "accUp", "ELC-UP", "acc_ver", "accvert", "AccV"),
        *("HNZ", "XX.ABC..BNZ", "CNZ", "DPZ", "Vertikal"),
    ],
)
def test_a_vertical_column_is_refused(tmp_path, name):
    with pytest.raises(InputError, match=r"is vertical.*--as-is"):
        read(tmp_path, record(SWAY / 4, header=f"t,{name} (g)"))


@pytest.mark.parametrize("name", ["acc", "x"])
@pytest.mark.parametrize(
    "title",
    [
        *("Vertical component", "Channel: HNZ", "component = Z", "Dir. U-D", "UP component", "Z component"),
        *("Kobe, V component", "El Centro 1940, UP", "Vertical acceleration, station NS-12", "Chan 2: Up"),
        *("vertical component (horizontal ones are in other files)", "horizontal, not vertical"),
    ],
)
def test_a_title_that_names_a_vertical_channel_is_quoted(tmp_path, title, name):
    with pytest.raises(InputError, match=rf"line 1, '{title[:12]}.*speaks of a vertical channel.*--as-is"):
        read(tmp_path, record(SWAY / 4, header=f"# {title}\ntime (s),{name} (g)"))


@pytest.mark.parametrize(
    "header",
    [
        *(f"t,{name} (g)" for name in ("acc z", "HNE", "made-up acc", "u", "horizontal acc vertical array")),
        *(f"t,{name} (g)" for name in ("acc ramp-up", "shake-down test acc")),
        *(f"# {title}\nt,acc (g)" for title in ("Second set up", "Vertical array, 90 deg", "It fell down")),
        *(f"# {title}\nt,acc (g)" for title in ("Logger export, v2", "One of the axes x, y, z")),
        "# Component: 90 (Up is in file 3)\nt,acc (g)",
        "# Vertical array\nt,EW (g)",
    ],
)
def test_a_column_that_may_be_horizontal_is_read(tmp_path, header):
    assert read(tmp_path, record(SWAY / 4, header=header)).peak_g == approx(0.25)


def test_a_title_about_the_vertical_axis_spares_the_horizontal_ones(tmp_path):
    content = record(SWAY, SWAY, SWAY, header="# z is vertical\nt,x (g),y (g),z (g)")
    assert not read(tmp_path, content, column="x").warnings
    with pytest.raises(InputError, match="vertical channel"):
        read(tmp_path, content, column="z")


@pytest.mark.parametrize(
    "names", ["NS,EW,UD", "N,E,Z", "H1,H2,V", "HNN,HNE,HNZ", "north,east,up", "L,T,V", "Long,Tran,V", "000,090,V"]
)
def test_the_horizontal_columns_are_listed(tmp_path, names):
    content = record(SWAY, SWAY, SWAY, header=",".join(["t", *(f"{name} (gal)" for name in names.split(","))]))
    with pytest.raises(InputError, match=r"column 4 .* is vertical.*--column: 2 '[^']*', 3 '[^']*'\. "):
        read(tmp_path, content, column=4)
    assert not read(tmp_path, content, column=2).warnings


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        (SWAY / 10 - 1, "rests at -1 g, so gravity is left in"),
        (SWAY * 5 + 1, "gravity is left in"),
        (SWAY * 0.3 + 0.5, "steady offset of 0.5 g, beside shaking of 0.3 g"),
        (SWAY * 0.004 - 0.002, "steady offset of -0.002 g"),
        (np.where(TIMES > 0, SWAY * 0.3 + 0.5, 0), "steady offset"),
        (np.full_like(TIMES, 0.2), "steady offset"),
        (np.minimum(TIMES, 0.2), "steady offset"),
        (np.pad(1 + 0.03 * np.sin(9 * TIMES[2:]), 1), "gravity is left in"),
        (np.pad(0.5 + 0.3 * np.sin(9 * TIMES[40:]), 20), "steady offset"),
    ],
)
def test_a_record_that_rests_away_from_zero_is_refused_unless_it_is_to_run_as_it_is(tmp_path, values, cause):
    with pytest.raises(InputError, match=f"{cause}.*--as-is"):
        read(tmp_path, record(values))
    trace = read(tmp_path, record(values), as_is=True)
    assert trace.accelerations / 981 == approx(values)
    assert cause in trace.as_json()["warnings"][0]


@pytest.mark.parametrize(
    "values",
    [np.sin(np.pi * TIMES / 4), np.minimum(1, 20 * np.minimum(TIMES, 4 - TIMES)), TIMES / 8, SWAY * 0.2 + 0.02],
    ids=["half a sine", "a held push of 1 g", "a ramp", "a small bias"],
)
def test_a_pulse_or_a_small_bias_is_no_offset(tmp_path, values):
    assert not read(tmp_path, record(values)).warnings


@pytest.mark.parametrize("noise", [0, 0.003])
@pytest.mark.parametrize("values", [np.sin(np.pi * TIMES / 4), 1 - abs(TIMES / 2 - 1)], ids=["half a sine", "triangle"])
def test_a_measured_pulse_is_no_offset(tmp_path, values, noise):
    assert not read(tmp_path, record(values + np.random.default_rng(1).normal(0, noise, 401))).warnings


def test_a_rectangle_is_no_offset(tmp_path):
    assert not read(tmp_path, record(np.pad(np.ones(399), 1))).warnings


@pytest.mark.parametrize("seconds", ["45..54", "41..42", "58..60"])
@pytest.mark.parametrize(("rest_g", "cause"), [(1, "gravity is left in"), (0.5, "steady offset")])
def test_a_short_part_is_judged_with_the_seconds_around_it(tmp_path, seconds, rest_g, cause):
    times = np.arange(1201) / 20
    content = record(rest_g * (times > 40) + 0.03 * np.sin(9 * times), times=times)
    assert not read(tmp_path, content, seconds="20.1..20.2").warnings
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content, seconds=seconds)


@settings(max_examples=40)
@given(st.floats(0.001, 0.5), st.floats(-1, 1))
def test_an_offset_is_steady_from_a_quarter_of_the_shaking(tmp_path_factory, shaking_g, share):
    assume(not 0.24 < abs(share) < 0.26)
    trace = read(tmp_path_factory.getbasetemp(), record((SWAY + share) * shaking_g), as_is=True)
    assert bool(trace.warnings) == (abs(share) > 0.25)


@pytest.mark.parametrize(
    ("step", "unit", "size"), [(10, "ms", 1e-3), (1, "ms", 1e-3), (0.5, "ms", 1e-3), (2e-6, "hours", 3600)]
)
def test_times_that_are_unlikely_as_seconds_need_their_unit(tmp_path, step, unit, size):
    content = record(SWAY, header="time,acc (g)", times=np.arange(401) * step)
    with pytest.raises(InputError, match=r"unlikely.*--time-unit ms"):
        read(tmp_path, content)
    assert read(tmp_path, content, time_unit=unit).step_s == approx(step * size)
    for meant in ({"time_unit": "s"}, {"as_is": True}, {"dt_s": step}):
        assert read(tmp_path, content, seconds=(0, 500), **meant).step_s == approx(step)


def test_a_part_of_a_long_record_is_taken_and_said_to_be(tmp_path):
    content = record([0, 30, 0, 0.2, -0.4, 0], times=[100, 101, 102, 800, 802, 803])
    with pytest.raises(InputError, match=r"too long.*--seconds"):
        read(tmp_path, content)
    for seconds in ("700.5..900", (700.5, 900), np.array([700.5, 900])):
        part = read(tmp_path, content, seconds=seconds)
        assert (part.times, part.accelerations / 981) == (approx([0, 1.5, 2.5]), approx([0.05, -0.4, 0]))
        assert part.as_json()["seconds"] == [700.5, 703]
        assert "seconds 700.5 to 703" in part.describe()
    for seconds, cause in {"703..800": "lasts 703 s", "2..700": "that part is too long", "0.5..9": "line 3"}.items():
        with pytest.raises(InputError, match=cause):
            read(tmp_path, content, seconds=seconds)


def test_a_cut_from_strong_shaking_is_no_offset_but_a_cut_does_not_hide_one(tmp_path):
    assert read(tmp_path, record(SWAY), seconds="1.15..1.35").peak_g == approx(1)
    with pytest.raises(InputError, match="steady offset"):
        read(tmp_path, record(SWAY / 10 + 0.3), seconds="1.15..1.35")


def test_a_long_part_is_judged_by_itself(tmp_path):
    turned = record(SWAY / 10 + (TIMES > 2.5), times=TIMES * 10)
    assert not read(tmp_path, turned, seconds="0..20").warnings
    with pytest.raises(InputError, match="gravity is left in"):
        read(tmp_path, turned, seconds="30..40")
