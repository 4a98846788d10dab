import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from archsim import InputError, load_toy
from archsim.lab.design.order import parse_ranges, read_order
from archsim.toy.spec.scatter import read_scatter

WANT, FREE = {"median_pieces": (20, 30)}, {"arch.friction": (0.2, 0.5)}


def order(want=WANT, free=FREE, toy=None, scatter=None):
    return read_order(load_toy(toy), want, free, read_scatter(scatter), 0)


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("0.9..1", (0.9, 1)),
        (" 0,25 .. 0,5", (0.25, 0.5)),
        ("90%..100%", (0.9, 1)),
        ("40..60%", (0.4, 0.6)),
        ("90%..", (0.9, 1)),
        ("..5%", (0, 0.05)),
        (np.array([0.1, 0.2]), (0.1, 0.2)),
        ((None, 0.3), (0, 0.3)),
    ],
)
def test_a_range_is_read_as_people_write_it(text, ends):
    (wish,) = order({"Collapse-Share": text}).wishes
    assert (wish.measure, wish.low, wish.high) == ("collapse_share", *ends)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"want": {}}, "at least one --want"),
        ({"free": None}, "at least one --free"),
        ({"want": {"median_piece": "1..2"}}, "median_pieces"),
        ({"want": {"collapse_share": "90..100"}}, "write 90%..100%"),
        ({"want": {"collapse_share": "0.9..100%"}}, "ambiguous"),
        ({"want": {"collapse_share": "50%..1"}}, "ambiguous"),
        ({"want": {"median_pieces": "30..20"}}, "not a range within"),
        ({"want": {"median_pieces": "20-30"}}, "Write LOW..HIGH"),
        ({"want": {"median_pieces": "1...5"}}, "Write LOW..HIGH"),
        ({"want": {"median_pieces": "5%..9%"}}, "not a share"),
        ({"want": {"median_pieces": (1, float("nan"))}}, "nan is not possible"),
        ({"want": {"median_pieces": "1..2", "Median_Pieces": "2..3"}}, "twice"),
        ({"free": {"arch.fiction": "0..1"}}, "friction"),
        ({"free": {"arch.friction": "0..9"}}, "Allowed: 0 to 5"),
        ({"free": {"arch.friction": "0.2.."}}, "a low and a high end"),
        ({"free": {"base.fixed": "0..1"}}, "not a number"),
        ({"free": {"pieces.9.mass_g": "1..2"}}, "0 to 6"),
        ({"free": {"arch.blocks": "12..12"}}, "no odd number"),
        ({"free": {"arch.radius_cm": "10..20"}, "toy": "catenary"}, "no effect"),
        ({"want": {"period_s": "1.8..1.8"}}, "error of your measurement"),
        ({"want": {"period_s": "1..2"}, "toy": load_toy(None, {"base.fixed": True})}, "base is fixed"),
        ({"want": {"tilt_with_10g_in_cup_13_deg": "1..2"}}, "0 to 12"),
        ({"want": {"tilt_with_0g_in_cup_1_deg": "1..2"}}, "more than 0 g"),
        ({"want": {"tilt_with_1oz_in_cup_1_deg": "1..2"}}, "as in tilt_with_10g_in_cup_3_deg"),
        ({"toy": "semicircle"}, "no cups"),
    ],
)
def test_a_wrong_order_is_refused_with_its_cause(given, words):
    with pytest.raises(InputError, match=words):
        order(**given)


def test_an_option_given_twice_is_not_dropped():
    with pytest.raises(InputError, match="twice"):
        parse_ranges(["tilt_deg=1..2", "tilt_deg=3..4"], "--want")


def test_with_scatter_the_toy_must_stand_unless_that_is_wished_otherwise():
    assert order(scatter={"friction": "5%"}).wishes[-1].low == 0.95
    assert [wish.low for wish in order({"standing_share": (0.5, 1)}, scatter={"friction": "5%"}).wishes] == [0.5]


@given(st.floats(0, 1))
def test_every_value_tried_is_in_its_range_and_the_block_count_is_odd(share):
    free = order(free={"arch.blocks": (8, 16), "base.mass_g": (60.004, 900), "pieces.1.count": (1, 3)})
    blocks, mass, count = free.values_at([share] * 3).values()
    assert blocks in (9, 11, 13, 15)
    assert count in (1, 2, 3)
    assert 60.004 <= mass <= 900
    assert free.free[1].share_of(mass) == pytest.approx(share, abs=1e-3)
