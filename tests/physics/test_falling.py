"""What follows the verdict."""

import math
from typing import NamedTuple

import numpy as np
import pytest

from archsim import Game, World, load_toy
from archsim.physics.falling import LONGEST_FALL_S
from archsim.physics.simulator import finish
from archsim.toy.geometry import GRAVITY
from archsim.toy.position.poses import seen_from


class Fall(NamedTuple):
    before: World
    after: World
    trail: list
    energies: list


def energy(world):
    bodies = [body for body in world._stepper.space.pymunk.bodies if body.mass < math.inf]
    return sum(
        body.mass * (body.velocity.length_squared / 2 + GRAVITY * body.local_to_world(body.center_of_gravity).y)
        + body.moment * body.angular_velocity**2 / 2
        for body in bodies
    )


@pytest.fixture(scope="module")
def falls():
    falls = []
    for toy, seed in [("plastic", 1), ("plastic", 2), ("plastic", 7), ("classic", 3), ("classic", 10)]:
        game = Game(toy, "bot:random,bot:random", seed)
        game.play()
        assert game.collapse
        world = game.world.copy()
        trail, energies = zip(*[(world.poses(), energy(world)) for _ in world.falling()], strict=True)
        falls.append(Fall(game.world, world, trail, energies))
    return falls


def test_pieces_scatter(falls):
    left = [
        not fall.after.geometry.blocks[cup].holds(seen_from(end.blocks[cup], complex(*end.pieces[piece, :2])))
        for fall in falls
        for end in fall.trail[-1:]
        for piece, cup in fall.before.owners.items()
    ]
    assert np.mean(left) > 0.3


def test_a_cup_rebounds_from_the_table_as_its_restitution_says():
    world = World()
    cup = world._stepper.structure.blocks[6]
    cup.angle, cup.position = 0, (200, 20)
    heights = np.array([world.poses().blocks[6, 1] for _ in world.falling(0.4)])
    landed = round(math.sqrt(2 * 20 / GRAVITY) * 120)
    assert heights[landed:].max() == pytest.approx(20 * 0.55**2, rel=0.05)


def test_a_fall_gains_no_energy_and_plays_until_it_has_about_stopped(falls):
    for fall in falls:
        energies = np.array(fall.energies)
        assert (energies - np.minimum.accumulate(energies)).max() < 0.01 * (energies[0] - energies[-1])
        earlier, end = (np.vstack([poses.blocks, poses.pieces])[:, :2] for poses in (fall.trail[-7], fall.trail[-1]))
        assert np.nanmax(abs(end - earlier)) < 0.3
    assert min(len(fall.trail) for fall in falls) < 0.75 * LONGEST_FALL_S * 120


def test_no_piece_passes_through_a_wall_or_the_table(falls):
    for fall in falls:
        pieces = np.array([poses.pieces[:, 0] + 1j * poses.pieces[:, 1] for poses in fall.trail])  # shot, piece
        assert np.nanmin(pieces.imag) > 0
        for cup, block in enumerate(fall.after.geometry.blocks):
            x, y, angle = np.array([poses.blocks[cup] for poses in fall.trail]).T[:, :, None]
            seen = (pieces - x - 1j * y) * np.exp(-1j * np.radians(angle))
            inside = (seen.imag > 0) & (abs(seen.real) < block.hull[1].real + seen.imag * math.tan(block.leans[1]))
            below_mouth = np.maximum(seen.imag[1:], seen.imag[:-1]) < block.height - 0.8
            assert not ((inside[1:] != inside[:-1]) & below_mouth).any()


def test_a_piece_cannot_slide_into_the_rockers_curve():
    world = World(load_toy(changes={"base.rolling_radius_cm": 40}))
    world.place(0, 6)
    world.wait_for_rest()
    finish(world.falling(0))
    body = world._stepper.pieces.free[0]
    body.position, body.angle, body.velocity = (-12, 0.3), 0, (150, 0)
    assert max(world.poses().pieces[0, 0] for _ in world.falling(0.3)) < -3


def test_a_fall_is_the_same_each_time_and_leaves_the_verdict_alone(falls):
    fall = falls[0]
    again = fall.before.copy()
    again.watched = True
    finish(again.falling())
    assert again.poses() == fall.trail[-1]
    assert again.collapse == fall.before.collapse
