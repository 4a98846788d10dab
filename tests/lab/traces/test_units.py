import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from trace_texts import read

from archsim import InputError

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


@settings(max_examples=60)
@given(st.text("bdfjkqwz%*^", min_size=1, max_size=3), st.sampled_from(["{} g", "{}g", "g {}", "{}-m/s2", "gal/{}"]))
def test_nothing_beside_a_unit_is_passed_over(tmp_path_factory, extra, form):
    unit = form.format(extra)
    if unit not in ("% g", "%g"):
        with pytest.raises(InputError, match="unit in the heading"):
            read(tmp_path_factory.getbasetemp(), f"t (s),a ({unit})\n0,0\n1,2")
