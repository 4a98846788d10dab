"""A pile that is carried as part of its cup still slides, topples and spills where it does at `fine`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from archsim import World, load_toy

BAR, CUBE, KEYSTONE = 0, 21, 6
FOLDING = ["standard", "fast"]
GRIPPY = {"arch.friction": 0.8, "pieces.3.mass_g": 14}
LIGHT_CUBES = load_toy(changes=GRIPPY | {"pieces.3.mass_g": 4.2})


def after(world, *placements):
    for placement in placements:
        world.place(*placement)
        assert world.wait_for_rest().settled
    return world


def spot_of(world, piece):
    return world.contents.spots[world.owners[piece]][piece]


def bar_on_end(accuracy, weights):
    """It stands in a cup that leans left, until weights on the left make the cup lean further."""
    world = after(World(LIGHT_CUBES, accuracy), (BAR, 5, 0.0, None, 90.0))
    upright = spot_of(world, BAR).angle
    after(world, *((CUBE + number, 3) for number in range(weights)))
    return world, abs(spot_of(world, BAR).angle - upright)


@pytest.mark.parametrize("accuracy", [*FOLDING, "fine"])
def test_a_bar_on_its_end_topples_once_the_arch_has_tilted_far_enough(accuracy):
    assert bar_on_end(accuracy, 2)[1] < 0.01
    assert bar_on_end(accuracy, 3)[1] > 1


def test_a_pile_topples_at_fast_without_the_arch_being_stepped():
    assert bar_on_end("fast", 3)[0].time_s == World(LIGHT_CUBES, "fast").time_s


@pytest.mark.parametrize("accuracy", [*FOLDING, "fine"])
def test_a_piece_slides_out_of_a_cup_that_the_tilt_has_turned_downwards(accuracy):
    toy = load_toy(changes=GRIPPY | {"arch.embrace_deg": 180, "arch.thickness_cm": 5, "play.piece_friction": 0.05})
    world = after(World(toy, accuracy), (BAR, 0, 0.0, 2.0, 90.0))
    assert world.owners == {BAR: 0}
    after(world, (CUBE, 3))
    assert world.owners == {CUBE: 3}


@pytest.mark.parametrize("accuracy", [*FOLDING, "fine"])
def test_a_pile_gives_way_under_a_new_piece_that_it_cannot_bear(accuracy):
    world = after(World(load_toy(changes=GRIPPY), accuracy), (CUBE, KEYSTONE, 0.0), (BAR, KEYSTONE, 0.0))
    lying = spot_of(world, BAR).angle
    after(world, (CUBE + 1, KEYSTONE, 0.65))
    assert abs(spot_of(world, BAR).angle - lying) > 0.2


@pytest.mark.parametrize("accuracy", FOLDING)
def test_a_copy_topples_exactly_as_the_original_does(accuracy):
    world = bar_on_end(accuracy, 2)[0]
    twin = world.copy()
    assert after(twin, (CUBE + 2, 3)).poses() == after(world, (CUBE + 2, 3)).poses()


@settings(max_examples=10, derandomize=True, deadline=None)
@given(st.sampled_from(FOLDING), st.sampled_from([0.05, 0.1, 0.4, 0.6]), st.sampled_from([3, 9]))
def test_a_cube_on_a_floor_slides_if_and_only_if_the_tilt_passes_its_angle_of_friction(accuracy, friction, cup):
    toy = load_toy(changes=GRIPPY | {"play.piece_friction": friction})
    world = after(World(toy, accuracy), (CUBE, KEYSTONE), (CUBE + 1, cup), (CUBE + 2, cup))
    assert 7 < abs(world.tilt_deg) < 15
    downhill = spot_of(world, CUBE).position.real * (1 if cup > KEYSTONE else -1)
    assert downhill > 1 if friction < 0.12 else downhill == approx(0, abs=0.02)
