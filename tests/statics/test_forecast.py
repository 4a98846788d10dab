"""Moves played in thought, and the guess at where a piece lands."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from pytest import approx

from archsim import load_toy
from archsim.statics.faces import built_places
from archsim.statics.forecast import Forecast, recent_statics, safest, shared_statics
from archsim.statics.piles import fullness, resting_place
from archsim.toy.geometry import geometry_of
from archsim.toy.position.contents import Contents, Spot

GEOMETRY = geometry_of(load_toy())
EMPTY = Forecast(Contents(GEOMETRY), 0.0)
CUBE, OTHER_CUBE, KEYSTONE = 21, 22, 6  # A cube is 1 cm square, and weighs 5.6 g.


def raised(cm):
    return tuple((origin + 1j * cm, turn) for origin, turn in built_places(GEOMETRY))


@pytest.mark.parametrize("cup", [1, KEYSTONE])
def test_loose_pieces_fill_more_than_their_area_and_a_leaning_cup_holds_less(cup):
    block = GEOMETRY.blocks[cup]
    hollow_cm2 = (2 * block.floor_half_width + 2 * block.mouth_half_width) / 2 * (block.height - block.floor)
    lean = math.radians(0 if cup == KEYSTONE else 155 / 2 - 1.5 * 155 / 13.3)
    pile = EMPTY.placing_all([CUBE, OTHER_CUBE], cup).contents
    assert fullness(EMPTY.contents, cup) == 0
    assert fullness(pile, cup) == approx(2 * 1.55 / (hollow_cm2 * (1 - 0.3 * math.sin(lean) ** 2)))


@pytest.mark.parametrize("side", [1, -1])
def test_in_an_upright_cup_a_piece_lands_on_the_pile_where_it_is_put_but_within_the_walls(side):
    block = GEOMETRY.blocks[KEYSTONE]
    assert resting_place(EMPTY.contents, KEYSTONE, CUBE, side * 0.5, 0) == approx(side * 0.5 + (0.35 + 0.6) * 1j)
    at_the_wall = complex(side * (block.floor_half_width - 0.6), block.height + 0.6)
    assert resting_place(EMPTY.contents, KEYSTONE, CUBE, side * 9, 1) == approx(at_the_wall)


@pytest.mark.parametrize(("cup", "downhill"), [(2, -1), (10, 1)])
@pytest.mark.parametrize(("full", "rolls"), [(0, 1), (0.5, 0.4), (0.9, 0)])
def test_in_a_leaning_cup_a_piece_rolls_downhill_until_the_pile_covers_the_lower_wall(cup, downhill, full, rolls):
    lean, room = math.sin(math.radians(155 / 2 - 2.5 * 155 / 13.3)), GEOMETRY.blocks[cup].floor_half_width - 0.6
    found = resting_place(EMPTY.contents, cup, CUBE, 0.5, full)
    assert found.real == approx(0.5 * (1 - lean) + downhill * lean * room * rolls)


def test_a_piece_that_is_wider_than_the_floor_lands_in_the_middle():
    contents = Contents(geometry_of(load_toy(changes={"pieces.3.size_cm": 4})))
    assert resting_place(contents, KEYSTONE, CUBE, 1, 0) == approx((0.35 + 0.6 * 4) * 1j)


def test_a_piece_is_forecast_to_land_upright_in_the_middle_unless_it_is_told_otherwise():
    assert EMPTY.placing(CUBE, KEYSTONE).contents.spots[KEYSTONE] == {CUBE: approx(Spot(0.95j, 0))}


def test_a_forecast_keeps_the_least_margin_on_the_way_until_it_starts_afresh():
    loaded = EMPTY.placing_all([CUBE, OTHER_CUBE], 2)
    emptied = loaded.emptying(2).unchanged()
    assert (loaded.contents.owners, emptied.contents.owners) == ({CUBE: 2, OTHER_CUBE: 2}, {})
    assert [change.loads.as_loads().masses[2] for change in emptied.changes] == approx([23.6, 29.2, 18, 18])
    assert emptied.margin_g <= loaded.margin_g < emptied.changes[-1].margin_g()
    assert emptied.afresh().margin_g == math.inf


def test_a_base_that_swings_back_towards_level_is_judged_where_it_began():
    statics, leaning = EMPTY.statics, replace(EMPTY, tilt=0.1).unchanged()
    assert leaning.changes[0].steepest_tilt == 0.1
    assert leaning.margin_g == approx(statics.margin(statics.empty, 0.1), abs=1e-8)


def at_risk(forecast):
    return {(failure.joint, failure.mode) for failure in forecast.worst_thrust().critical}


def test_the_joints_at_risk_are_those_of_the_worst_moment_and_mirror_with_the_load():
    left, right = (EMPTY.placing_all([CUBE, OTHER_CUBE], cup) for cup in (2, 10))
    assert at_risk(left) == {(13 - joint, mode) for joint, mode in at_risk(right)}
    mild = EMPTY.placing(CUBE, 10)
    assert at_risk(mild) != at_risk(left)
    assert at_risk(replace(left, changes=(*mild.changes, *left.changes, *mild.changes))) == at_risk(left)


def test_the_safest_forecast_is_the_first_with_the_largest_margin():
    risky, mild, as_mild = EMPTY.placing_all([CUBE, OTHER_CUBE], 2), EMPTY.placing(CUBE, 2), EMPTY.placing(CUBE, 2)
    assert safest([risky, mild, as_mild]) is mild


def test_a_forecast_keeps_its_blocks_where_they_have_slipped_to():
    assert Forecast(EMPTY.contents, 0.0, raised(0.05)).placing(CUBE, 2).statics.places == raised(0.05)


def test_a_solver_is_used_again_while_the_blocks_tremble_but_not_once_they_move():
    first = recent_statics(GEOMETRY, raised(0.05))
    assert first.places == raised(0.05)
    assert recent_statics(GEOMETRY, raised(0.051)) is first
    assert recent_statics(GEOMETRY, raised(0.052)).places == raised(0.052)
    assert recent_statics(GEOMETRY, None) is shared_statics(GEOMETRY)


def test_another_thread_is_not_given_the_places_that_this_one_saw_last():
    recent_statics(GEOMETRY, raised(0.07))
    with ThreadPoolExecutor(1) as other:
        assert other.submit(recent_statics, GEOMETRY, raised(0.071)).result().places == raised(0.071)
