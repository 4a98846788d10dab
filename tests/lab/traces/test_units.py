import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from trace_texts import read

from archsim import InputError
from archsim.lab.traces.units import M_S2, FileUnit, parse_unit

CM_S2 = {
    981: ["(g)", "[G]", "_g", " in g", "(in g)", "/g", "(g's)", "(x, g)", " (NS) (g)", "_g_x", ", g", " 2 (g)"],
    9.81: ["(%g)", "(% g)", "(% of g)", "(10^-2 g)", "(10⁻² g)", "(x1e-2 g)", "(0.01 g)", "(g/100)", "_percent_g"],
    0.981: ["(mg)", "(milli-g)", "_milli_g", "(mG)", "_mg"],
    0.000981: ["(µg)", "(micro-g)"],
    100: ["(m/s/s)", "(m s⁻²)", "(ms^-2)", "(m·s-2)", "_mps2", "_m_s2", "(m/s**2)", "(metres per second squared)"],
    1: ["(Gal)", "(cm/sec/sec)", "(cm/sec^2)", " cm/s2"],
    2.54: ["(in/s2)", "_in_s2", " in in/sec²"],
}


@pytest.mark.parametrize(("size", "unit"), [(size, unit) for size, units in CM_S2.items() for unit in units])
def test_a_unit_is_read_whole(tmp_path, size, unit):
    trace = read(tmp_path, f"t (s);acc{unit}\n0;0\n1;2")
    assert trace.accelerations[1] == approx(2 * size)
    assert not trace.assumption


@pytest.mark.parametrize(
    "unit",
    [
        *[
            "(kg)",
            " x100 (g)",
            "_100_g",
            "(m/s)",
            "(m/s^3)",
            "(km/s2)",
            "_km_s2",
            "(-g)",
            "(2g)",
            "(volts/g)",
            " volts/g",
            "(g) (gal)",
        ],
        *["(g x 100)", " (g) x 1000", " x 10^-3 (g)", "(g)*100", "_0.01_g", " (tenths of g)", " in tenths of g", " %"],
    ],
)
def test_a_unit_that_is_only_partly_known_is_refused(tmp_path, unit):
    with pytest.raises(InputError, match="unit in the heading"):
        read(tmp_path, f"t (s);acc{unit}\n0;0\n1;2")


@pytest.mark.parametrize(
    ("heading", "seconds"),
    [("time_millisec", 1e-3), ("timeMs", 1e-3), ("ms_elapsed", 1e-3), ("t/s", 1), ("time in s", 1), ("t (ns)", 1e-9)],
)
def test_a_unit_of_time(tmp_path, heading, seconds):
    trace = read(tmp_path, f"{heading},a (g)\n0,0\n20,1")
    assert trace.duration_s == approx(20 * seconds)
    assert not trace.assumption


@pytest.mark.parametrize(
    "header",
    [
        *(f"time (s),{name}" for name in ("acc_ug", "ug", "u_g", "acc (ug)", "a_g", "x_g", "sensor G", "G", "site MG")),
        *(f"# {title}\ntime (s),acc" for title in ("Record of building (G)", "Acceleration of floor (G)")),
    ],
)
def test_a_name_is_no_unit(tmp_path, header):
    with pytest.raises(InputError, match="give --unit"):
        read(tmp_path, f"{header}\n0,0\n1,2")
    assert read(tmp_path, f"{header}\n0,0\n1,2", unit="m/s2").accelerations[1] == 200


@pytest.mark.parametrize(
    ("name", "size"), [("accel_mg", 0.981), ("ax_ms2", 100), ("ax_g", 981), ("acc_x_g", 981), ("a/g", 981)]
)
def test_a_unit_may_end_the_name_of_an_acceleration(tmp_path, name, size):
    assert read(tmp_path, f"time (s),{name}\n0,0\n1,2").accelerations[1] == approx(2 * size)


SIZES = {
    "time": {"s": 1, "ms": 0.001, "µs": 1e-6, "ns": 1e-9, "min": 60, "hours": 3600},
    "acceleration": {"g": 981, "%g": 9.81, "mg": 0.981, "ug": 0.000981, "gal": 1, "mgal": 0.001, "m/s2": 100}
    | {"mm/s2": 0.1, "cm/s2": 1, "in/s2": 2.54, "ft/s2": 30.48, "10^2 gal": 100, "0.1 m/s2": 10, "g/1000": 0.981},
    "velocity": {"mm/s": 0.1, "m/s": 100},
    "displacement": {"cm": 1, "feet": 30.48},
}


def test_every_unit_has_its_size_in_centimetres_and_seconds():
    for quantity, sizes in SIZES.items():
        for spelling, size in sizes.items():
            unit = parse_unit(spelling)
            assert (unit.quantity, unit.size) == (quantity, approx(size, rel=1e-12, abs=0)), spelling


def test_units_are_equal_in_both_quantity_and_size():
    gal, second = parse_unit("gal"), parse_unit("s")
    assert gal.equals(parse_unit("cm/s2")) and gal.equals(FileUnit("", 1, "".join(["accel", "eration"])))
    assert not (gal.equals(second) or second.equals(gal) or gal.equals(parse_unit("mgal")))


def test_the_unit_that_gravity_proves_is_metres_per_second_squared():
    assert parse_unit("m/s2").equals(M_S2)


@settings(max_examples=60)
@given(st.text("bdfjkqwz%*^", min_size=1, max_size=3), st.sampled_from(["{} g", "{}g", "g {}", "{}-m/s2", "gal/{}"]))
def test_nothing_beside_a_unit_is_passed_over(tmp_path_factory, extra, form):
    unit = form.format(extra)
    if unit not in ("% g", "%g"):
        with pytest.raises(InputError, match="unit in the heading"):
            read(tmp_path_factory.getbasetemp(), f"t (s),a ({unit})\n0,0\n1,2")
