"""The faster form of loads answers as `Loads` and `Statics` do."""

import math

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from archsim import World, load_toy
from archsim.statics.balance import Statics
from archsim.statics.faces import built_places
from archsim.statics.forecast import shared_statics
from archsim.statics.quick_loads import QuickLoads
from archsim.toy.geometry import geometry_of

STATICS = shared_statics(geometry_of(load_toy()))
BURDENS = st.lists(st.tuples(st.integers(0, 12), st.floats(0.1, 9), st.complex_numbers(max_magnitude=3)), max_size=12)


def loads_of(burdens):
    loads = QuickLoads(STATICS)
    for burden in burdens:
        loads.add(*burden)
    return loads


@given(BURDENS, st.floats(-0.3, 0.3))
def test_it_keeps_a_margin_just_under_the_true_one_and_none_just_over(burdens, tilt):
    margin, loads = STATICS.margin(STATICS.adding(STATICS.empty, burdens), tilt), loads_of(burdens)
    assert loads.has_margin(margin - 1e-4, tilt)
    assert not loads.has_margin(margin + 1e-4, tilt)


@given(BURDENS, st.lists(st.floats(-0.3, 0.3), min_size=1, max_size=3), st.floats(-30, 30))
def test_its_margin_is_the_least_at_any_of_the_tilts_unless_it_is_asked_for_less(burdens, tilts, at_most_g):
    least_g = min(STATICS.margin(STATICS.adding(STATICS.empty, burdens), tilt) for tilt in tilts)
    assert loads_of(burdens).margin(tilts) == approx(least_g, abs=1e-5)
    assert loads_of(burdens).margin(tilts, at_most_g) == approx(min(least_g, at_most_g), abs=1e-5)


def test_an_arch_that_has_parted_has_no_margin_whatever_line_would_fit():
    (origin, turn), *others = built_places(STATICS.geometry)
    parted = Statics(STATICS.geometry, ((origin + 0.2 * turn, turn), *others))
    assert parted.faces.parted and QuickLoads(STATICS).has_margin(0, 0.0)
    assert not QuickLoads(parted).has_margin(0, 0.0)
    assert QuickLoads(parted).margin([0.0]) == 0


@given(BURDENS, st.floats(-0.3, 0.3))
def test_it_holds_the_same_loads_and_swings_the_same_way(burdens, tilt):
    quick, plain = loads_of(burdens), STATICS.adding(STATICS.empty, burdens)
    assert quick.as_loads().masses == approx(plain.masses, abs=1e-7)
    assert quick.as_loads().moments == approx(plain.moments, abs=1e-7)
    assert quick.swing(tilt) == approx(STATICS.swing(plain, tilt), abs=1e-7)


@given(BURDENS)
def test_the_order_of_the_pieces_does_not_change_one_bit(burdens):
    forwards, backwards = loads_of(burdens), loads_of(burdens[::-1])
    assert forwards.swing(0.1) == backwards.swing(0.1)
    assert forwards.felt_tilt(0.1) == backwards.felt_tilt(0.1)


def test_the_rocker_rolls_as_fast_as_it_does_when_it_is_stepped():
    world = World(load_toy(changes={"pieces.3.mass_g": 12}))
    world.place(21, 3)
    world.advance(0.45)
    before = world.tilt_deg
    world.advance(0.05)
    loads, middle = (
        QuickLoads.of(shared_statics(world.geometry), world.contents),
        math.radians(before + world.tilt_deg) / 2,
    )
    assert loads.rolling_speed(0, middle) == approx(math.radians(world.tilt_deg - before) / 0.05, rel=0.05)
    furthest = loads.swing(0).furthest
    assert furthest < loads.felt_tilt(furthest) < 1.5 * furthest
