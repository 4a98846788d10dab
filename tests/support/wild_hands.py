"""Hands that move as no careful person would, and a watch for pieces that pass into a wall."""

import random

import numpy as np

from archsim.toy.position.poses import placed


def wild_path(world, cup, seed, seconds=1.5):
    """From above the cup, in jumps of 1 ms to 0.3 s: through its walls, its floor and its neighbours, spinning."""
    rng, block, pose = random.Random(seed), world.geometry.blocks[cup], world.poses().blocks[cup]

    def point(time_s, across, up, angle):
        at = placed(np.array([complex(across, up)]), pose)[0]
        return time_s, at.real, at.imag, angle

    top = float(world.contents.edges(cup)[0].imag.max())
    path = [point(0.0, 0, top + 2, 0), point(0.15, 0, block.height / 2, 0)]
    while path[-1][0] < seconds:
        scale = rng.choice([1, 3, 10, 100])
        across, up = rng.uniform(-scale, scale), block.height / 2 + rng.uniform(-2, 1) * scale
        path.append(point(path[-1][0] + 0.001, across, up, rng.uniform(-400, 400)))
        path.append((path[-1][0] + rng.uniform(0.001, 0.3), *path[-1][1:]))
    return path


def breaches(world, motion):
    """The pieces of which the middle of a convex part passed through, or into, any cup's wall or floor."""
    geometry = world.geometry
    owners = np.array([piece for piece, shape in enumerate(geometry.shapes) for _ in shape.parts])
    middles = np.array([part.mean() for shape in geometry.shapes for part in shape.parts])
    starts, ends = np.array([block.edges for block in geometry.blocks]).transpose(1, 0, 2)[..., None]  # cup, edge, 1
    found, before = set(), None
    for _ in motion:
        poses = world.poses()
        rows, cups = poses.pieces[owners], poses.blocks[:, None, None]
        points = rows[:, 0] + 1j * rows[:, 1] + middles * np.exp(1j * np.radians(rows[:, 2]))
        now = (points - cups[..., 0] - 1j * cups[..., 1]) * np.exp(-1j * np.radians(cups[..., 2]))  # cup, 1, part
        if before is not None:
            way, wall = (now - before).conj(), (ends - starts).conj()
            parts_ends = (way * (starts - before)).imag * (way * (ends - before)).imag < 0
            changes_side = (wall * (before - starts)).imag * (wall * (now - starts)).imag < 0
            found |= set(owners[(parts_ends & changes_side).any(axis=(0, 1))].tolist())
        before = now
    return found
