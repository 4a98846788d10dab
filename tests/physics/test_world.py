"""The stepped world: set-up, pieces, rest and collapse."""

import itertools
import math
import random

import numpy as np
import pytest
from pytest import approx

from archsim import IllegalAction, InputError, World, load_toy
from archsim.physics.simulator import finish
from archsim.statics.balance import Statics
from archsim.toy.position.poses import as_built, placed, seen_from
from archsim.toy.shape.pieces import SHAPE_NAMES
from archsim.toy.shape.plane import contains, distance_to, edges

KEYSTONE = 6
FIRST_OF = {piece.shape: number for number, piece in reversed(list(enumerate(load_toy().all_pieces)))}
BAR, CUBE, HOOK = FIRST_OF["bar"], FIRST_OF["cube"], FIRST_OF["hook"]
CUBE_MASS = "pieces.3.mass_g"


def world_with(changes, accuracy="standard"):
    return World(load_toy(changes=changes), accuracy)


def put(world, *arguments, **options):
    world.place(*arguments, **options)
    return world.wait_for_rest()


def in_cup(world, piece, cup):
    poses = world.poses()
    return seen_from(poses.blocks[cup], complex(*poses.pieces[piece, :2]))


def lopsided(accuracy="standard", watched=False):
    world = World(accuracy=accuracy)
    world.watched = watched
    finish(world.setting_up())
    for piece, cup in ((CUBE, 3), (BAR, 3), (HOOK, 4), (CUBE + 1, 8), (CUBE + 2, 2)):
        assert put(world, piece, cup).settled
    return world


def test_the_supports_come_out_one_after_the_other():
    world = World()
    seen = [world.poses().supports for _ in world.setting_up()]
    assert [stage for stage, _ in itertools.groupby(seen)] == [(True, True), (False, True), (False, False)]


@pytest.mark.parametrize("accuracy", ["fast", "standard", "fine"])
def test_the_empty_arch_stands_level_where_it_was_built(accuracy):
    world = World(accuracy=accuracy)
    assert world.advance(1) is None
    assert world.tilt_deg == approx(0, abs=0.1)
    assert world.poses().blocks[:, :2] == approx(as_built(world.geometry).blocks[:, :2], abs=0.15)
    assert np.isnan(world.poses().pieces).all()


def test_an_arch_without_friction_slides_apart_at_set_up():
    assert world_with({"arch.friction": 0}).collapse.cause == "slide"


def test_the_rocker_swings_with_the_period_of_the_closed_form():
    world = world_with({"base.rolling_resistance_cm": 0})
    geometry, base, rows = world.geometry, world.toy.base, world.poses().blocks
    # Each part as mass, centre of mass and its own moment of inertia.
    parts = [(base.mass_g, 1j * base.centre_of_mass_cm, geometry.base_moment)]
    parts += [(b.mass, placed(b.centroid, row), b.moment) for b, row in zip(geometry.blocks, rows, strict=True)]
    mass = sum(m for m, _, _ in parts)
    centre = sum(m * at for m, at, _ in parts) / mass
    inertia = sum(own + m * abs(at - centre) ** 2 for m, at, own in parts)
    depth = base.rolling_radius_cm - centre.imag
    period = 2 * math.pi * math.sqrt((inertia + mass * centre.imag**2) / (mass * 981 * depth))

    world.bump(8)
    world.advance(0.3)
    tilts = np.array([world.advance(0.05) or world.tilt_deg for _ in range(round(3.2 * period / 0.05))])
    before = np.flatnonzero((tilts[:-1] < 0) & (tilts[1:] >= 0))
    crossings = 0.05 * (before + tilts[before] / (tilts[before] - tilts[before + 1]))
    assert len(crossings) >= 3
    assert np.diff(crossings) == approx(period, rel=0.01)
    assert Statics(geometry).period_s() == approx(period, rel=0.01)


@pytest.mark.parametrize("accuracy", ["standard", "fine"])
def test_a_hook_hangs_from_a_rim(accuracy):
    world = World(accuracy=accuracy)
    keystone = world.geometry.blocks[KEYSTONE]
    assert put(world, HOOK, KEYSTONE, across_cm=2.7).settled
    assert world.advance(2) is None
    centre = in_cup(world, HOOK, KEYSTONE)
    assert world.owners == {HOOK: KEYSTONE}
    # Its weight is below the rim that carries it, and it is well clear of the floor.
    assert keystone.floor + world.geometry.shapes[HOOK].radius + 1 < centre.imag < keystone.height


def test_a_hook_on_a_shared_rim_stays_in_its_own_cup_though_it_presses_only_the_next():
    world = World(load_toy("plastic"))
    put(world, CUBE, 2)
    put(world, CUBE + 1, 3)
    put(world, HOOK, KEYSTONE, across_cm=2.52, angle_deg=-20)
    assert world.owners[HOOK] == KEYSTONE


@pytest.mark.parametrize("accuracy", ["fast", "standard", "fine"])
def test_cubes_stack_above_the_rim(accuracy):
    world = World(accuracy=accuracy)
    cubes = range(CUBE, CUBE + 4)
    assert all(put(world, cube, KEYSTONE).settled for cube in cubes)
    assert world.owners == dict.fromkeys(cubes, KEYSTONE)
    heights = [in_cup(world, cube, KEYSTONE).imag - world.toy.arch.floor_cm for cube in cubes]
    assert heights == approx([0.5, 1.5, 2.5, 3.5], abs=0.06)


@pytest.mark.parametrize("accuracy", ["fast", "standard"])
@pytest.mark.parametrize("shape", SHAPE_NAMES)
def test_no_piece_passes_through_a_wall_from_the_highest_release(shape, accuracy):
    rng, piece = random.Random(shape), FIRST_OF[shape]
    world = world_with({"base.fixed": True}, accuracy)
    for cup in (4, 5, 6, 7, 8):
        block = world.geometry.blocks[cup]
        # From the upper side of a leaning cup, so that it falls into the mouth.
        across = math.copysign(block.mouth_half_width - 0.8, block.angle or rng.uniform(-1, 1))
        across *= 0.7 if cup == KEYSTONE else 1
        up = block.height + world.toy.play.reach_cm
        while distance_to(block.edges, complex(across, up)) > world.toy.play.reach_cm:
            up -= 0.01
        assert put(world, piece, cup, across, up, rng.uniform(0, 360), lower=False).settled
        assert world.owners == {piece: cup}
        poses = world.poses()
        for corner in placed(world.geometry.shapes[piece].outline, poses.pieces[piece]):
            point = seen_from(poses.blocks[cup], corner)
            # Corners are rounded for collisions, so a sharp tip may show a little way into a wall.
            assert block.holds(point) or distance_to(block.edges, point) < 0.08
            assert point.imag > block.height or contains(edges(block.hull), point)
        world.take_out([piece])
        world.wait_for_rest()


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((BAR, KEYSTONE, 0, 0.9), "overlap"),
        ((BAR, KEYSTONE, 2.6, 2), "overlap"),
        ((BAR, KEYSTONE, 0, 8), "Too far"),
        ((BAR, KEYSTONE, 9), "Too far"),
        ((BAR, KEYSTONE, math.nan), "finite"),
        ((BAR, KEYSTONE, 0, None, math.inf), "finite"),
        ((CUBE, 3), "already on the arch"),
        ((50, 3), "no piece 50"),
        ((BAR, -1), "no compartment -1"),
    ],
)
def test_an_impossible_placement_is_refused_and_changes_nothing(arguments, reason):
    world = World()
    put(world, CUBE, KEYSTONE)
    before = world.poses(), world.owners
    with pytest.raises(IllegalAction, match=reason):
        world.place(*arguments)
    assert (world.poses(), world.owners) == before


def test_taking_pieces_out_lets_the_rocker_swing_back():
    world = lopsided()
    tilt = world.tilt_deg
    world.take_out([CUBE, BAR])
    assert world.wait_for_rest().settled
    assert world.owners == {HOOK: 4, CUBE + 1: 8, CUBE + 2: 2}
    assert np.isnan(world.poses().pieces[[CUBE, BAR]]).all()
    assert world.tilt_deg < tilt - 1


def test_a_piece_drops_when_the_one_under_it_is_taken_out():
    world = World()
    put(world, CUBE, KEYSTONE)
    put(world, CUBE + 1, KEYSTONE)
    bottom = in_cup(world, CUBE, KEYSTONE)
    world.take_out([CUBE])
    assert world.wait_for_rest().settled
    assert in_cup(world, CUBE + 1, KEYSTONE) == approx(bottom, abs=0.05)


def test_taking_out_a_piece_that_is_not_there_takes_none():
    world = World()
    put(world, CUBE, KEYSTONE)
    with pytest.raises(IllegalAction, match="not on the arch"):
        world.take_out([CUBE, BAR])
    assert world.owners == {CUBE: KEYSTONE}


def test_a_gentle_bump_rocks_the_toy_either_way_and_a_hard_one_fells_it():
    left, right = World(), World()
    for world, speed in ((left, -15), (right, 15)):
        world.bump(speed)
        world.advance(0.1)
    assert right.tilt_deg > 0.1
    assert left.tilt_deg == approx(-right.tilt_deg, rel=0.1)
    assert right.wait_for_rest().settled
    right.bump(100)
    assert right.wait_for_rest().collapse


def test_a_heavy_load_slides_a_slippery_arch_at_a_joint_of_the_loaded_cup():
    collapse = put(world_with({CUBE_MASS: 150, "base.fixed": True}), CUBE, 3).collapse
    assert collapse.cause == "slide"
    assert collapse.joint in (3, 4)


def test_a_heavy_load_hinges_a_rough_arch_at_four_joints():
    collapse = put(world_with({CUBE_MASS: 400, "base.fixed": True, "arch.friction": 2}), CUBE, 4).collapse
    assert collapse.cause == "hinge"
    assert [joint.mode for joint in collapse.joints] == ["hinge"] * 4
    assert collapse.joints[0].joint == collapse.joint


def test_an_arch_too_thin_to_stand_hinges():
    thin = {"solid": True, "friction": 1, "embrace_deg": 180, "thickness_cm": 1.6, "keystone_ratio": 1}
    world = world_with({f"arch.{key}": value for key, value in thin.items()} | {"base.fixed": True})
    assert world.collapse.cause == "hinge"


@pytest.mark.parametrize(("cup", "joint", "side"), [(3, 0, 1), (9, 13, -1)])
def test_a_load_that_rolls_the_base_onto_its_end_is_a_tip(cup, joint, side):
    world = world_with({CUBE_MASS: 40})
    collapse = put(world, CUBE, cup).collapse
    assert (collapse.cause, collapse.joint) == ("tip", joint)
    assert collapse.tilt_deg == approx(side * math.degrees(world.geometry.stop_angle), abs=1)


def test_a_fallen_arch_takes_no_more_actions_and_ends_up_on_the_table():
    world = world_with({"arch.friction": 0})
    for action in (lambda: world.place(CUBE, 3), lambda: world.bump(1), lambda: world.take_out([])):
        with pytest.raises(IllegalAction, match="fallen"):
            action()
    finish(world.falling(1.5))
    heights = world.poses().blocks[:, 1]
    assert -0.1 < heights.min() < heights.max() < world.geometry.blocks[KEYSTONE].position.imag - 5


def test_wide_rocking_is_no_collapse_and_ends_where_statics_says():
    world = world_with({CUBE_MASS: 15})
    world.place(CUBE, 3)
    tilts = [world.tilt_deg for _ in world.coming_to_rest()]
    statics = Statics(world.geometry)
    swing = statics.swing(world.loads(), 0)
    assert world.collapse is None
    assert max(tilts) > 1.5 * tilts[-1] > 6
    assert (max(tilts), tilts[-1]) == approx(np.degrees(swing[:2]), abs=0.5)


def test_a_spilled_piece_is_no_collapse():
    world = World()
    rest = put(world, CUBE, 0, across_cm=-2, up_cm=5.5, lower=False)
    assert (rest.collapse, rest.settled, world.owners) == (None, True, {})
    assert np.isnan(world.poses().pieces[CUBE]).all()


def test_a_piece_that_tumbles_over_the_rim_belongs_to_the_next_compartment():
    world = World()
    assert put(world, HOOK, KEYSTONE, across_cm=3.0).settled
    assert world.owners == {HOOK: KEYSTONE + 1}


@pytest.mark.parametrize(("fixed", "falls"), [(True, 150), (False, 30)])
def test_an_arch_at_rest_just_under_its_limit_does_not_fall_later(fixed, falls):
    # Bisection homes in on the load at which a slow fall is likeliest to pass for rest.
    stands, last = 10, None
    for _ in range(9):
        mass = (stands + falls) / 2
        world = world_with({CUBE_MASS: mass, "base.fixed": fixed})
        if put(world, CUBE, 3).collapse:
            falls = mass
        else:
            stands, last = mass, world
            assert world.advance(5) is None
    assert last.advance(20) is None


def test_a_wait_that_reaches_its_cap_is_unsettled():
    world = world_with({"base.rolling_resistance_cm": 0})
    world.place(CUBE, 2)
    rest = world.wait_for_rest(cap_s=3)
    assert (rest.collapse, rest.settled, rest.waited_s) == (None, False, approx(3))
    assert world.owners == {CUBE: 2}


@pytest.mark.parametrize("up_cm", [2.9, 4.8], ids=["inside the cup", "above the cup"])
def test_a_piece_still_falling_at_the_cap_lands_in_the_next_wait(up_cm):
    world = World()
    world.place(CUBE, KEYSTONE, across_cm=1.5, up_cm=up_cm, lower=False)
    assert not world.wait_for_rest(cap_s=0.05).settled
    assert world.wait_for_rest().settled
    assert world.owners == {CUBE: KEYSTONE}
    assert in_cup(world, CUBE, KEYSTONE).imag == approx(world.toy.arch.floor_cm + 0.5, abs=0.05)


@pytest.mark.parametrize("seconds", [-1, math.nan, math.inf])
def test_an_impossible_time_is_refused(seconds):
    world = World()
    for wait in (world.advance, world.wait_for_rest):
        with pytest.raises(InputError, match="Allowed: 0 to"):
            wait(seconds)


def test_watching_does_not_change_the_motion():
    watched, unwatched = lopsided(watched=True), lopsided()
    assert (watched.poses(), watched.time_s) == (unwatched.poses(), unwatched.time_s)


@pytest.mark.parametrize("accuracy", ["standard", "fine"])
def test_a_world_rebuilt_from_poses_keeps_standing(accuracy):
    world = lopsided(accuracy)
    twin = World.from_poses(world.toy, world.poses(), world.owners, accuracy)
    assert twin.advance(2) is None
    assert twin.owners == world.owners
    assert twin.tilt_deg == approx(world.tilt_deg, abs=0.2)
    assert twin.poses().pieces[:, :2] == approx(world.poses().pieces[:, :2], abs=0.15, nan_ok=True)


def test_all_accuracies_end_at_nearly_the_same_tilt():
    fast, standard, fine = (lopsided(accuracy) for accuracy in ("fast", "standard", "fine"))
    assert fast.owners == standard.owners == fine.owners
    assert fine.tilt_deg > 3
    # Rolling resistance can hold the rocker about half a degree to either side of its balance.
    assert (fast.tilt_deg, standard.tilt_deg) == approx((fine.tilt_deg,) * 2, abs=0.5)


@pytest.mark.parametrize(
    ("blocks", "embrace", "thickness"), [(15, 122, 0.11 * 20), (24, 160, 0.15 * 20), (25, 199, 0.27 * 20)]
)
def test_no_block_is_shoved_as_the_arch_is_built(blocks, embrace, thickness):
    # pymunk misreads the exactly parallel faces of the first two; the third is a horseshoe around its supports.
    arch = {"blocks": blocks, "embrace_deg": embrace, "thickness_cm": thickness, "keystone_ratio": 1, "friction": 1}
    toy = load_toy(changes={"base.fixed": True, "arch.solid": True} | {f"arch.{k}": v for k, v in arch.items()})
    world = World(toy, "fine")
    built = as_built(world.geometry).blocks
    next(world.setting_up())
    assert abs(world.poses().blocks - built)[:, :2].max() < 0.01


@pytest.mark.parametrize("calls", [60, 144, 1000])
def test_short_advances_add_up_to_the_same_motion_as_one_long_one(calls):
    often, once = World(), World()
    start = once.time_s
    for world in (often, once):
        world.place(CUBE, 2)
        world.bump(5)
    for _ in range(calls):
        often.advance(1 / calls)
    once.advance(1)
    assert often.time_s - start == approx(1)
    assert often.poses() == once.poses()


def test_short_waits_add_up_to_rest():
    world = World()
    world.place(CUBE, 2)
    assert any(world.wait_for_rest(1 / 60).settled for _ in range(200))
