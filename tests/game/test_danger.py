import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from positions import LEFT, SIDES, position, toy_for
from pytest import approx
from slips import game_in, slipped

from archsim import Bump, Choose, Empty, Game, Grip, IllegalAction, NameColour, Place, World, load_toy
from archsim.game.danger import foresee, foretold, press_of, read_joints
from archsim.statics.balance import Statics
from archsim.statics.faces import block_places
from archsim.toy.geometry import geometry_of
from archsim.toy.position.poses import as_built, placed
from archsim.toy.spec.colours import ARCH_RIVAL

TOY = load_toy()
GEOMETRY = geometry_of(TOY)


def reading_of(world):
    return read_joints(world.geometry, world.poses(), world.owners)


def holding(point, press_g):
    poses = as_built(GEOMETRY)
    poses.pieces[0] = point.real, point.imag, 0
    return replace(poses, grip=Grip(0, (point.real, point.imag, 0), press_g, True, 1.0))


def in_cup(cup, spot):
    return complex(placed(np.array([spot]), as_built(GEOMETRY).blocks[cup])[0])


@pytest.mark.parametrize("toy", ["classic", "plastic"])
def test_an_empty_arch_is_at_ease(toy):
    reading = reading_of(World(toy))
    assert reading.share == approx(1, abs=0.01)
    assert [(joint.strain, joint.slip_cm) for joint in reading.joints] == [(0, 0)] * 14


def test_the_joint_that_goes_first_is_the_most_strained_beforehand():
    game = position("bot:careful", toy_for(LEFT), [LEFT.near_red], "place", "green", compartment=LEFT.green)
    assert reading_of(game.world).margin_g == approx(game.world.thrust().margin_g)
    readings = [reading_of(game.world) for _ in game.acting(Place(1))]
    reading = next(reading for reading in readings if reading.weakest.strain > 0.6)
    assert abs(reading.weakest.slip_cm) < 0.1
    assert (reading.weakest.joint, reading.weakest.mode) == (game.collapse.joint, game.collapse.joints[0].mode)


def test_a_slip_is_read_on_its_joint_and_lowers_the_gauge():
    reading = reading_of(game_in(slipped(TOY, 0.25)).world)
    assert [reading.joints[joint].slip_cm for joint in (0, 3, 13)] == approx([0.25, 0, -0.25], abs=0.03)
    assert reading.share < 0.8


def test_a_press_straight_down_counts_as_that_weight_in_that_cup():
    statics, spot = Statics(GEOMETRY), 0.3 + 1j
    weighted = statics.margin(statics.adding(statics.empty, [(4, 20.0, spot)]), 0)
    assert read_joints(GEOMETRY, holding(in_cup(4, spot), (0, -20.0)), {}).margin_g == approx(weighted)


def test_a_press_is_turned_with_the_base():
    world = World()
    world.place(21, 1)
    world.wait_for_rest()
    poses = world.poses()
    poses.pieces[0] = poses.pieces[21]
    pressed = replace(poses, grip=Grip(0, (0, 0, 0), (0, -GEOMETRY.piece_masses[21]), True, 1.0))
    assert read_joints(GEOMETRY, pressed, {}).margin_g == approx(world.thrust().margin_g)


def test_a_press_on_a_rim_is_on_that_cup_and_one_on_the_base_is_on_none():
    rim = GEOMETRY.blocks[9].hull[2] - 0.4 + 0.4j
    assert press_of(GEOMETRY, holding(in_cup(9, rim), (0, -5)), {}).block == 9
    assert press_of(GEOMETRY, holding(7j, (0, -5)), {}) is None


def test_strain_grows_as_a_real_hand_presses():
    world, strains = World(load_toy(changes={"base.fixed": True})), []
    start, floor = in_cup(4, 2.5j), in_cup(4, 0.9j)
    world.hold(
        21, 4, [(0, start.real, start.imag, 0), (0.5, floor.real, floor.imag, 0), (2, floor.real, floor.imag - 2, 0)]
    )
    for _ in range(4):
        world.advance(0.45)
        strains.append(reading_of(world).margin_g)
    assert strains == sorted(strains, reverse=True) and strains[-1] < strains[0] - 2


def test_every_moment_of_a_fall_can_be_read():
    world = World()
    world.bump(300)
    assert world.wait_for_rest().collapse
    margins = [reading_of(world).margin_g for _ in world.falling(1.5)]
    assert max(margins) <= 0


@given(st.lists(st.floats(-200, 200), min_size=39, max_size=39), st.floats(0, 1), st.floats(-180, 180))
def test_any_heap_of_blocks_can_be_read(moves, share, tilt_deg):
    poses = as_built(GEOMETRY)
    poses.blocks[:] += np.reshape(moves, (13, 3)) * share**4
    poses.base[2] = tilt_deg * share**4
    reading = read_joints(GEOMETRY, poses, {3: 5})  # a piece that has left the toy
    assert math.isfinite(reading.margin_g) and np.isfinite(reading.thrust.line).all()
    assert all(0 <= joint.strain <= 1 for joint in reading.joints)


@pytest.mark.parametrize("side", SIDES)
def test_the_fatal_cup_is_warned_of_and_the_safe_one_is_not(side):
    view = position("bot:careful", toy_for(side), [side.near_red], "choose", "red").view()
    assert [foresee(view, Choose(cup)).warn for cup in (side.near_red, side.far_red)] == [True, False]


@pytest.mark.parametrize("side", SIDES)
def test_a_placement_is_foreseen_by_its_joint_and_its_tilt(side):
    toy = toy_for(side)
    fatal = position("bot:careful", toy, [side.near_red], "place", "green", compartment=side.green)
    outlook = foresee(fatal.view(), Place(1))
    fatal.act(Place(1))
    assert outlook.warn and outlook.at_risk[0][:2] == (fatal.collapse.joint, fatal.collapse.joints[0].mode)

    safe = position("bot:careful", toy, [], "place", "green", compartment=side.green)
    outlook, tilts = foresee(safe.view(), Place(1)), []
    (change,) = safe.view().forecast_of(Place(1)).changes
    for _ in safe.acting(Place(1)):
        tilts.append(safe.world.tilt_deg)
    assert not outlook.warn and not outlook.may_miss
    assert (outlook.rest_deg, math.degrees(change.swing.furthest)) == approx((tilts[-1], max(tilts, key=abs)), abs=0.4)


@pytest.mark.parametrize("seed", [1000, 1001, 1002])
def test_all_the_joints_that_slide_are_foretold_with_their_directions(seed):
    game = Game("plastic", seed=seed)
    while not game.outcome:
        view, action, before = game.view(), game.bot_action(), reading_of(game.world)
        game.act(action)
    shown = [joint for joint in foretold(before, foresee(view, action)).joints if joint.strain]
    assert {joint.joint for joint in shown} == {failure.joint for failure in game.collapse.joints}

    twin = World.from_poses("plastic", view.poses, view.contents.owners)
    twin.place(action.piece, view.state.compartment, action.across_cm, action.up_cm, action.angle_deg)
    for _ in twin.coming_to_rest():
        slips = [reading_of(twin).joints[joint.joint].slip_cm for joint in shown]
        if min(map(abs, slips)) > 0.2:
            break
    assert [slip > 0 for slip in slips] == [joint.outwards for joint in shown]


def test_emptying_the_counterweight_is_warned_of():
    heavy_in = [LEFT.near_red, LEFT.far_red, LEFT.green]
    view = position("bot:careful", toy_for(LEFT), heavy_in, "empty", "red").view()
    assert [foresee(view, Empty(cup)).warn for cup in (LEFT.near_red, LEFT.far_red)] == [False, True]
    naming = position("bot:careful", toy_for(LEFT), heavy_in, "name_colour", ARCH_RIVAL).view()
    assert not foresee(naming, NameColour("red")).warn


def test_what_cannot_be_done_or_foreseen_is_refused():
    view = Game(seed=0).view()
    with pytest.raises(IllegalAction, match="Not now"):
        foresee(view, Place(0))
    with pytest.raises(IllegalAction, match="cannot be foreseen"):
        foresee(view, Bump(0, 0.5))


def test_a_slip_that_creeps_on_is_followed_from_frame_to_frame():
    for slip_cm in np.linspace(0.2, 0.25, 100):
        poses = slipped(TOY, slip_cm)
        reading, exact = read_joints(GEOMETRY, poses, {}), Statics(GEOMETRY, block_places(GEOMETRY, poses))
        assert reading.margin_g == approx(exact.margin(exact.empty, 0), abs=0.05)
