import copy
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from archsim import World, load_toy

WAYS = {
    "copy()": lambda world: world.copy(),
    "copy.copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda world: pickle.loads(pickle.dumps(world)),
}


def seen(world):
    return world.poses(), world.owners, world.time_s, world.collapse


@pytest.mark.parametrize("way", WAYS)
def test_a_copy_is_the_same_and_independent(way):
    world = World()
    world.place(21, 3)
    world.wait_for_rest()
    before, twin = seen(world), WAYS[way](world)
    assert seen(twin) == before
    twin.place(22, 2)
    twin.wait_for_rest()
    assert seen(world) == before != seen(twin)


def do(world, kind, number):
    if kind == "bump":
        world.bump(number - 6)
    elif kind == "take" and world.owners:
        world.take_out([sorted(world.owners)[number % len(world.owners)]])
    else:
        piece = next(piece for piece in range(4 * number, 99) if piece % 50 not in world.owners) % 50
        world.place(piece, 4 + number % 5, across_cm=number % 4 - 1.5, angle_deg=25 * number)


MOVES = st.tuples(
    st.sampled_from(["place", "place", "place", "take", "bump"]),
    st.integers(0, 12),
    st.sampled_from([None, None, 0, 0.013, 0.21]),
)


@settings(max_examples=20)
@given(st.sampled_from(["fast", "standard", "fine"]), st.booleans(), st.lists(MOVES, min_size=3, max_size=8))
def test_from_its_next_action_a_copy_follows_the_original_bit_for_bit(accuracy, fixed, moves):
    # One of the two is copied before every action, also in mid-swing; the other never is.
    original, twin = (World(load_toy(changes={"base.fixed": fixed}), accuracy) for _ in range(2))
    for kind, number, seconds in moves:
        twin = twin.copy()
        for world in (original, twin):
            do(world, kind, number)
            world.wait_for_rest(1) if seconds is None else world.advance(seconds)
        assert seen(twin) == seen(original)


def test_two_copies_taken_in_mid_swing_agree_and_stay_close_to_the_original():
    world = World()
    world.place(21, 1)
    world.advance(0.33)
    one, other = world.copy(), world.copy()
    for each in (world, one, other):
        assert each.wait_for_rest().settled
    assert seen(one) == seen(other)
    assert one.tilt_deg == pytest.approx(world.tilt_deg, abs=0.05)


def test_a_fallen_world_is_copied_with_its_collapse():
    world = World(load_toy(changes={"arch.friction": 0}))
    assert seen(world.copy()) == seen(world)
    assert "fallen" in repr(world.copy())
