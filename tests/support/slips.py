"""Positions whose blocks are not where they were built."""

import numpy as np

from archsim import Game, World, load_toy
from archsim.toy.geometry import geometry_of
from archsim.toy.position.poses import as_built


def shifted(toy, blocks, by_cm):
    """The empty, level toy with these blocks moved by a complex distance."""
    poses = as_built(geometry_of(toy))
    poses.blocks[blocks, :2] += np.array([by_cm.real, by_cm.imag])
    return poses


def slipped(toy, slip_cm, joint=0):
    """The blocks from a joint to its mirror image, pushed outwards along it. Each half parts from the other to suit.

    That leaves a gap at the crown, so the keystone sinks into it until it touches again.
    """
    geometry = geometry_of(toy)
    outward, keystone = geometry.joints.outward, toy.arch.keystone
    way = outward[joint] * slip_cm
    poses = shifted(toy, slice(joint, keystone), way)
    poses.blocks[keystone + 1 : len(geometry.blocks) - joint, :2] += np.array([-way.real, way.imag])
    poses.blocks[keystone, 1] += way.imag - way.real * outward[keystone].imag / outward[keystone].real
    return poses


def game_in(poses, toy=None, players="Ann,Ben", **state):
    """A game whose empty arch has come to rest from these poses."""
    toy = toy or load_toy()
    world = World.from_poses(toy, poses, {})
    assert world.wait_for_rest().settled
    game = Game.at_end_of(Game(toy, players, 0).record(), world=world)
    game.state = game.state._replace(**state)
    return game
