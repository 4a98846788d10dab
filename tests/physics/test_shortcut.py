"""The `fast` accuracy skips the swings that statics shows to be safe, and no others."""

import numpy as np
import pytest
from pytest import approx

from archsim import Game, Place, World, load_toy
from archsim.physics import stepper

CUBE, KEYSTONE = 21, 6


def stepped_s(world, piece, cup):
    before = world.time_s
    world.place(piece, cup)
    world.wait_for_rest()
    return world.time_s - before


def test_a_safe_swing_is_not_stepped_and_ends_where_stepping_ends_it():
    fast, standard = World(accuracy="fast"), World(accuracy="standard")
    assert stepped_s(fast, CUBE, 2) == 0 < stepped_s(standard, CUBE, 2)
    assert fast.tilt_deg == approx(standard.tilt_deg, abs=0.3)
    assert fast.tilt_deg > 1
    assert fast.poses().pieces[CUBE, :2] == approx(standard.poses().pieces[CUBE, :2], abs=0.2)


def test_emptying_a_cup_is_not_stepped_when_that_is_safe():
    world = World(accuracy="fast")
    stepped_s(world, CUBE, 2)
    before, tilt = world.time_s, world.tilt_deg
    world.take_out([CUBE])
    world.wait_for_rest()
    assert world.time_s == before
    assert abs(world.tilt_deg) < tilt / 2


@pytest.mark.parametrize(("grams", "falls"), [(22, False), (40, True)])
def test_a_swing_near_or_past_the_limit_is_stepped(grams, falls):
    world = World(load_toy(changes={"pieces.3.mass_g": grams}), "fast")
    assert stepped_s(world, CUBE, 3) > 0
    assert bool(world.collapse) == falls


def test_a_toy_that_still_rocks_is_stepped():
    world = World(accuracy="fast")
    world.bump(15)
    world.advance(0.2)
    assert stepped_s(world, CUBE, KEYSTONE) > 0.2


def test_most_of_a_game_is_skipped_but_its_collapse_is_stepped():
    game, stepped = Game(seed=3, accuracy="fast"), []
    while not game.outcome:
        action, before = game.bot_action(), game.world.time_s
        game.act(action)
        if isinstance(action, Place):
            stepped.append(game.world.time_s > before)
    assert stepped[-1]
    assert sum(stepped) < len(stepped) / 2


def test_an_unsafe_swing_is_stepped_only_from_near_the_limit_and_ends_as_a_whole_one_does():
    toy = load_toy(changes={"pieces.3.mass_g": 12, "base.mass_g": 600})
    fast, standard = World(toy, "fast"), World(toy, "standard")
    assert 0 < stepped_s(fast, CUBE, 3) < stepped_s(standard, CUBE, 3) - 0.15
    assert (fast.collapse.cause, fast.collapse.joint) == (standard.collapse.cause, standard.collapse.joint)
    assert fast.collapse.tilt_deg == approx(standard.collapse.tilt_deg, abs=1)


def test_a_heavy_drop_is_stepped_though_statics_would_carry_its_weight():
    toy = load_toy(changes={"pieces.3.mass_g": 60, "base.fixed": True, "arch.friction": 1})
    lowered, dropped = World(toy, "fast"), World(toy, "fast")
    assert stepped_s(lowered, CUBE, KEYSTONE) == 0
    before = dropped.time_s
    dropped.place(CUBE, KEYSTONE, 1.2, 5.7, lower=False)
    dropped.wait_for_rest()
    assert dropped.time_s > before


def test_a_game_does_not_depend_on_those_played_before_it():
    def ending(seed):
        game = Game(load_toy(changes={"arch.friction": 0.3251}), seed=seed, accuracy="fast")
        game.play()
        return game.world.poses().blocks.tolist()

    first = ending(1)
    assert ending(2) != first
    assert ending(1) == first


def test_after_a_slip_the_swing_is_forecast_on_the_blocks_as_they_lie():
    built = World(load_toy(changes={"arch.friction": 0.6}))
    poses = built.poses()
    poses.blocks[:, 0] += 0.1 * np.sin(np.linspace(0, np.pi, 13))  # the crown leans right
    poses.blocks[:, 1] += 0.01
    fast, standard = (World.from_poses(built.toy, poses, {}, accuracy) for accuracy in ("fast", "standard"))
    for world in (fast, standard):
        world.wait_for_rest()
    assert stepped_s(fast, CUBE, 9) == 0 < stepped_s(standard, CUBE, 9)
    assert fast.tilt_deg == approx(standard.tilt_deg, abs=0.1)


@pytest.mark.parametrize("seed", [30, 53])
def test_stepping_on_after_shortcuts_does_not_fell_an_arch_that_has_a_margin(seed):
    game = Game("twitchy", seed=seed, accuracy="fast")
    while game.play_one() and not game.outcome:
        if 0.5 < game.world.thrust().margin_g < 3:
            assert not game.world.copy().advance(2)


@pytest.mark.parametrize(("grams", "falls"), [(3, False), (12, True)])
def test_a_miss_that_tumbles_into_the_next_cup_is_stepped_only_near_the_limit(grams, falls):
    world = World(load_toy(changes={"pieces.3.mass_g": grams, "base.mass_g": 600}), "fast")
    before = world.time_s
    world.place(CUBE, 4, across_cm=-3.6)
    world.wait_for_rest()
    assert (world.time_s > before, bool(world.collapse), CUBE in world.owners) == (falls, falls, falls)


@pytest.mark.parametrize(
    "changes",
    [
        {"base.rolling_resistance_cm": 0},
        {"base.rolling_resistance_cm": 0.001},
        {"base.rolling_resistance_cm": 0.004, "base.mass_g": 600},
    ],
)
def test_a_swing_that_outlasts_the_wait_for_rest_is_stepped_from_its_start(changes):
    fast, standard = (World(load_toy(changes=changes), accuracy) for accuracy in ("fast", "standard"))
    for world in (fast, standard):
        world.place(CUBE, 2)
        assert not world.wait_for_rest().settled
    assert fast.tilt_deg == approx(standard.tilt_deg, abs=0.3)


def test_a_long_swing_that_dies_away_in_time_is_skipped():
    toy = load_toy(changes={"base.rolling_resistance_cm": 0.004})
    fast, standard = World(toy, "fast"), World(toy, "standard")
    assert stepped_s(fast, CUBE, 2) == 0 and 5 < stepped_s(standard, CUBE, 2) < 15
    assert fast.tilt_deg == approx(standard.tilt_deg, abs=0.2)


def test_the_long_steps_late_in_a_fall_change_neither_its_account_nor_its_time(monkeypatch):
    def fallen():
        world = World(load_toy(changes={"pieces.3.mass_g": 12, "base.mass_g": 600}), "fast")
        stepped_s(world, CUBE, 3)
        return world

    quick = fallen()
    monkeypatch.setattr(stepper, "FALL_STRIDE", 1)
    full = fallen()
    assert quick.collapse == full.collapse and quick.time_s == approx(full.time_s, abs=0.051)
    assert quick.poses() != full.poses()
