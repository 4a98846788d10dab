"""A piece in a soft grip, in a world without a game."""

import math
import random

import numpy as np
import pytest
from pytest import approx
from wild_hands import breaches, wild_path

from archsim import IllegalAction, World, load_toy
from archsim.physics import stepper
from archsim.physics.bodies.hand import SAG_CM
from archsim.toy.position.poses import placed, seen_from

BAR, CUBE, HOOK, KEYSTONE = 0, 21, 43, 6
CUBE_G = 5.6
RIGID = {"base.fixed": True, "arch.friction": 2}


def path_in(world, cup, *points):
    """From (t_s, across, up) in a cup's frame, square to it."""
    pose = world.poses().blocks[cup]
    ats = placed(np.array([complex(across, up) for _, across, up in points]), pose)
    return [(point[0], at.real, at.imag, pose[2]) for point, at in zip(points, ats, strict=True)]


def touching_floor(world):
    return world.toy.arch.floor_cm + 0.5


def test_a_piece_in_the_air_is_where_its_path_says_and_weighs_on_nothing():
    world = World()
    world.hold(CUBE, 3, [(0, -20, 32, 0), (0.5, -15, 35, 400), (9, -15, 35, 400)])
    assert world.poses().pieces[CUBE] == approx([-20, 32, 0])
    world.advance(1)
    poses = world.poses()
    assert poses.pieces[CUBE] == approx([-15, 35, 400], abs=0.01)
    assert (poses.grip.piece, poses.grip.touching, world.owners) == (CUBE, False, {})
    assert world.tilt_deg == approx(0, abs=0.01)


def test_lowering_past_the_touch_hands_the_weight_over_and_then_presses():
    world, pressed = World(load_toy(changes=RIGID)), []
    floor = touching_floor(world)
    world.hold(CUBE, KEYSTONE, path_in(world, KEYSTONE, (0, 0, floor + 1), (6, 0, floor - 5)))
    for _ in range(11):
        world.advance(0.5)
        pressed.append(-world.poses().grip.press_g[1])
    mean_g = np.mean(world.geometry.piece_masses)
    assert pressed[0] == 0
    assert pressed[2:7] == approx([mean_g * cm / SAG_CM for cm in (0.5, 1, 1.5, 2, 2.5)], rel=0.05)
    assert pressed[-1] == approx(pressed[-2]) == approx(mean_g * 3 / SAG_CM, rel=0.05)


def test_a_held_piece_rocks_the_base_which_swings_back_when_it_is_carried_off():
    world = World()
    # Straight down, once it is in: a push along a cup's axis points almost at the rocker's foot.
    world.hold(CUBE, 3, path_in(world, 3, (0, 0, 5), (1, 0, 1.2), (3, -1.4, -0.6), (5, 0, 2), (6, 0, 12)))
    world.advance(3)
    assert world.tilt_deg > 1
    rest = world.wait_for_rest()
    assert (rest.settled, rest.put_away, world.owners) == (True, True, {})
    assert abs(world.tilt_deg) < 0.6
    assert np.isnan(world.poses().pieces).all()


def test_easing_a_weight_on_saves_an_arch_that_a_drop_fells():
    dropped, eased = (World(load_toy(changes={"pieces.3.mass_g": 28, "pieces.3.count": 1})) for _ in range(2))
    dropped.place(CUBE, 3)
    start = tuple(dropped.poses().pieces[CUBE])
    assert dropped.wait_for_rest().collapse
    # Down with the cup, along the arc that it rolls through.
    x, y, angle = start
    eased.hold(CUBE, 3, [(0, x, y + 0.02, angle), (10, x - 2.2, y - 4.5, angle + 8)])
    assert eased.wait_for_rest().settled
    assert eased.owners == {CUBE: 3}


def test_a_heavy_hand_fells_an_arch_that_carries_the_piece():
    gentle, heavy = (World(load_toy(changes={"arch.block_mass_g": 3, "base.fixed": True})) for _ in range(2))
    for world, beyond in ((gentle, 0.2), (heavy, 3)):
        world.hold(BAR, 4, path_in(world, 4, (0, 0, 5), (1, 0, 0.7), (1.5, 0, 0.6 - beyond), (2, 0, 0.6 - beyond)))
    assert gentle.wait_for_rest().settled
    assert heavy.wait_for_rest().collapse
    assert heavy.poses().grip is None


def test_a_hook_is_hung_on_a_rim_and_lifted_off_again():
    world = World()
    rim = world.geometry.blocks[KEYSTONE].height
    world.hold(HOOK, KEYSTONE, path_in(world, KEYSTONE, (0, 2.7, rim + 2), (2, 2.7, rim - 0.6)))
    assert world.wait_for_rest().settled
    hanging = world.poses().pieces[HOOK]
    assert world.owners == {HOOK: KEYSTONE}
    assert rim - 1 < seen_from(world.poses().blocks[KEYSTONE], complex(*hanging[:2])).imag < rim
    world.hold(HOOK, KEYSTONE, [(0, *hanging), (2, hanging[0], hanging[1] + 6, hanging[2])])
    assert world.wait_for_rest().put_away
    assert world.owners == {}


def test_the_hand_opens_after_its_longest_time():
    world = World()
    start = world.time_s
    world.hold(CUBE, KEYSTONE, path_in(world, KEYSTONE, (0, 0, 2), (500, 0, 2)), longest_s=1)
    assert world.wait_for_rest().settled
    assert world.owners == {CUBE: KEYSTONE}
    assert 1 < world.time_s - start < 3


def test_a_world_is_copied_with_its_hand():
    world = World()
    world.hold(CUBE, 3, path_in(world, 3, (0, 0, 5), (1, 0, 0.5)))
    twin = world.copy()
    world.advance(0.4)
    late = world.copy()
    for each in (world, twin, late):
        each.wait_for_rest()
    assert twin.poses() == world.poses()
    assert (late.owners, late.tilt_deg) == ({CUBE: 3}, approx(world.tilt_deg, abs=0.1))


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ([], "at least one point"),
        ("up", "must be a list"),
        ([(0, 0, 35)], "t_s, x_cm"),
        ([(0, 0, math.nan, 0)], "finite"),
        ([(0, 0, 35, 0), (0, 0, 34, 0)], "times must rise"),
        ([(0, 0, 3, 0)], "overlap"),
        ([(0, 40, 0.2, 0)], "in the table"),
        ([(t, 0, 35, 0) for t in range(20_001)], "at most 20,000"),
    ],
)
def test_an_impossible_path_is_refused_and_changes_nothing(path, reason):
    world = World()
    before = world.poses()
    with pytest.raises(IllegalAction, match=reason):
        world.hold(CUBE, KEYSTONE, path)
    assert (world.poses(), world.poses().grip) == (before, None)


def test_the_hand_holds_one_thing_at_a_time_and_takes_a_piece_up_only_where_it_lies():
    world = World()
    world.place(CUBE, KEYSTONE)
    world.wait_for_rest()
    with pytest.raises(IllegalAction, match="where it lies"):
        world.hold(CUBE, KEYSTONE, [(0, 0, 40, 0)])
    world.hold(BAR, 3, np.array([(0, 0, 40, 0), (1, 0, 40, 0)]))
    for action in (lambda: world.place(HOOK, 3), lambda: world.hold(HOOK, 3, [(0, 9, 40, 0)])):
        with pytest.raises(IllegalAction, match="still holds"):
            action()


@pytest.mark.parametrize("seed", range(10))
def test_no_piece_passes_through_a_wall_however_wild_the_hand(seed, monkeypatch):
    monkeypatch.setattr(stepper, "WATCHED_S", 0)  # every step is looked at
    rng = random.Random(seed)
    thin = {"arch.wall_cm": 0.15, "arch.floor_cm": 0.15}
    world = World(load_toy(changes=thin | (RIGID if seed % 5 else {})), "fast")
    cup, (held, *pile) = rng.randrange(13), rng.sample(range(50), 4)
    for piece in pile:
        world.place(piece, cup, angle_deg=rng.uniform(0, 360))
        world.wait_for_rest()
    world.hold(held, cup, wild_path(world, cup, seed))
    world.watched = True
    assert breaches(world, world.coming_to_rest(2)) == set()
