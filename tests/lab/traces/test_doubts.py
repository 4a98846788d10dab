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
    "header",
    [
        *(
            f"t,{name} (g)"
            for name in ("vertical acc", "UD", "U-D", "acc_UD", "accUp", "HNZ", "XX.ABC..BNZ", "Vertikal")
        ),
        *(f"# {title}\nt,acc (g)" for title in ("Vertical component", "Channel: HNZ", "component = Z", "Dir. U-D")),
    ],
)
def test_a_vertical_column_is_refused(tmp_path, header):
    with pytest.raises(InputError, match=r"is vertical.*--as-is"):
        read(tmp_path, record(SWAY / 4, header=header))


@pytest.mark.parametrize(
    "header",
    [
        *(f"t,{name} (g)" for name in ("acc z", "HNE", "made-up acc", "u", "horizontal acc, vertical array")),
        *(f"# {title}\nt,acc (g)" for title in ("Second set up", "Vertical array, horizontal channel")),
        "# Vertical array\nt,EW (g)",
    ],
)
def test_a_column_that_may_be_horizontal_is_read(tmp_path, header):
    assert read(tmp_path, record(SWAY / 4, header=header.replace(", v", " v"))).peak_g == approx(0.25)


@pytest.mark.parametrize("names", ["NS,EW,UD", "N,E,Z", "H1,H2,V", "HNN,HNE,HNZ", "north,east,up"])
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
