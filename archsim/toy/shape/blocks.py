"""One stone of the arch, solid or hollowed into a cup. Lengths in cm, angles in radians.

A block's frame has its origin in the middle of its inner face, and its y axis through the middle of its outer face.
"""

import cmath
import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from archsim.toy.shape.plane import Points, edges, inset, mass_properties, mirrored, polygon

GRIP_CM = 0.1  # a piece that reaches less far down a wall only lies on its rim


class Walls(NamedTuple):
    """How thick a cup's sides and floor are."""

    side_cm: float
    floor_cm: float


class BlockShape(NamedTuple):
    """A block's shape and place, before it has a mass. The corners are in its own frame."""

    position: complex
    angle: float
    leans: tuple[float, float]
    hull: Points
    hollow: Points  # floor left, floor right, mouth right, mouth left
    walls: tuple[Points, Points, Points]
    of_ring: bool = False


@dataclass(frozen=True, eq=False)
class Block:
    """One block of the arch. Everything but `position` and `angle` is in the block's own frame."""

    position: complex  # as built, in the base's frame
    angle: float
    leans: tuple[float, float]  # of its left and right joint, outwards from its axis
    hull: Points  # inner left, inner right, outer right, outer left
    outline: Points  # with the hollow, for a cup
    edges: Points
    walls: tuple[Points, ...]  # floor, right, left
    hollow_edges: tuple[tuple[complex, complex], ...]  # a start, and the turn that lays the edge along x
    height: float  # on its axis, as is the floor
    low_rim: float
    high_rim: float
    floor: float
    floor_half_width: float
    mouth_half_width: float
    mass: float  # with its dead loads, as are the centroid and the moment
    centroid: complex
    moment: float
    own_mass: float  # without them
    own_centroid: complex
    friction: float
    of_ring: bool  # it is a symmetrical wedge
    dead_loads: tuple[tuple[float, complex], ...] = ()  # the grams and the place of each

    def place_of(self, point: complex) -> complex:
        """A point of the base's frame in the frame of the block as built."""
        return (point - self.position) * cmath.rect(1.0, -self.angle)

    def bearing(self, grams: float, place: complex) -> "Block":
        """The block with one more dead load, which is a point mass."""
        mass, arm = self.mass + grams, place - self.centroid
        return replace(
            self,
            mass=mass,
            centroid=self.centroid + arm * grams / mass,
            moment=self.moment + abs(arm) ** 2 * self.mass * grams / mass,
            dead_loads=(*self.dead_loads, (grams, place)),
        )

    def holds(self, point: complex) -> bool:
        """Whether a point in the block's frame is in the hollow."""
        for start, turn in self.hollow_edges:  # noqa: SIM110 (a generator is half as fast)
            if ((point - start) * turn).imag <= 0:
                return False
        return True

    def is_straddled(self, corners: Points) -> bool:
        """Whether a piece with these corners reaches down on both sides of one wall, as a hook does."""
        for foot, rim in ((self.hull[1], self.hull[2]), (self.hull[0], self.hull[3])):
            down_and_across = (corners - rim) * abs(foot - rim) / (foot - rim)
            across = down_and_across.imag[down_and_across.real > GRIP_CM]
            if (across > GRIP_CM).any() and (across < -GRIP_CM).any():
                return True
        return False

    def overhang(self, points: Points) -> tuple[bool, bool]:
        """Whether any point lies beyond the plane of the left joint, and of the right joint."""
        left, right = self.hull[:2].tolist()
        return (
            bool((points.real < left.real - (points.imag - left.imag) * math.tan(self.leans[0])).any()),
            bool((points.real > right.real + (points.imag - right.imag) * math.tan(self.leans[1])).any()),
        )


def wedge(
    position: complex, left: float, right: float, inner_radius: float, thickness: float, walls: Walls
) -> BlockShape:
    """The block between two radii of a circle, given clockwise from straight up. It is exactly symmetrical."""
    half_angle = float(right - left) / 2
    height, slope = thickness * math.cos(half_angle), math.tan(half_angle)
    bottom = inner_radius * math.sin(half_angle)
    top = complex(bottom + slope * height, height)
    wall = walls.side_cm / math.cos(half_angle)
    corner = complex(bottom - wall + slope * walls.floor_cm, walls.floor_cm)
    side = polygon(bottom - wall, bottom, top, top - wall)
    return BlockShape(
        position,
        -float(left + right) / 2,
        (half_angle, half_angle),
        hull=polygon(-bottom, bottom, top, -top.conjugate()),
        hollow=polygon(-corner.conjugate(), corner, top - wall, -(top - wall).conjugate()),
        walls=(polygon(-bottom, bottom, corner + wall, -corner.conjugate() - wall), side, mirrored(side)),
        of_ring=True,
    )


def quadrilateral(corners: Points, walls: Walls) -> BlockShape:
    """The block with any convex outline in the base's frame: inner left, inner right, outer right, outer left."""
    position = complex(corners[:2].mean())
    angle = cmath.phase((corners[2:].mean() - position) / 1j)
    hull = (corners - position) * cmath.rect(1.0, -angle)
    hollow = inset(hull, np.array([walls.floor_cm, walls.side_cm, 0, walls.side_cm]))
    over_floor = inset(hull, np.array([walls.floor_cm, 0, 0, 0]))
    between_sides = inset(hull, np.array([0, walls.side_cm, 0, walls.side_cm]))
    return BlockShape(
        position,
        angle,
        (cmath.phase((hull[3] - hull[0]) / 1j), -cmath.phase((hull[2] - hull[1]) / 1j)),
        hull,
        hollow,
        walls=(
            polygon(hull[0], hull[1], over_floor[1], over_floor[0]),
            polygon(between_sides[1], hull[1], hull[2], between_sides[2]),
            polygon(between_sides[3], hull[3], hull[0], between_sides[0]),
        ),
    )


def block_of(form: BlockShape, solid: bool, mass: float, friction: float) -> Block:
    hull, hollow = form.hull, form.hollow
    outline = hull if solid else np.concatenate([hull[:3], hollow[[2, 1, 0, 3]], hull[3:]])
    _, centroid, gyration_squared = mass_properties(outline)
    centroid = 1j * centroid.imag if form.of_ring else centroid
    starts, ends = edges(hollow)
    return Block(
        position=form.position,
        angle=form.angle,
        leans=form.leans,
        hull=hull,
        outline=outline,
        edges=edges(outline),
        walls=() if solid else form.walls,
        hollow_edges=tuple(zip(starts.tolist(), (ends - starts).conj().tolist(), strict=True)),
        height=float(hull[2:].imag.mean()),
        low_rim=float(hull[2:].imag.min()),
        high_rim=float(hull[2:].imag.max()),
        floor=float(hollow[:2].imag.mean()),
        floor_half_width=float(min(-hollow[0].real, hollow[1].real)),
        mouth_half_width=float(min(-hollow[3].real, hollow[2].real)),
        mass=mass,
        centroid=centroid,
        moment=mass * gyration_squared,
        own_mass=mass,
        own_centroid=centroid,
        friction=friction,
        of_ring=form.of_ring,
    )
