"""Outlines and masses worked out from a toy's dimensions. Lengths in cm, angles in radians.

The base's frame has its origin where the level rocker touches the table. A block's frame has its
origin in the middle of its inner face, with y pointing out of the arch, through a cup's mouth.
"""

import cmath
import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from archsim.toy.model import Arch, Toy
from archsim.toy.plane import Floats, Points, edges, mass_properties, mirrored, moved, polygon
from archsim.toy.shapes import Shape, shape_of

GRAVITY = 981.0  # cm/s²
STARTER_HEIGHT = 1.0  # cm above the deck, at its lower corner. Assumed; changing any of these changes every toy
STARTER_TOE = 0.8  # cm that a starter block's sole reaches past the foot's outer corner, so that its back slopes
TIP_THICKNESS = 0.6  # cm, of the rocker's blunt ends. Thicker ends meet the table at a smaller tilt


@dataclass(frozen=True, eq=False)
class Joints:
    """The faces where blocks meet, as built, in the base's frame. Joint j is on the left of block j.

    The first and the last are the feet, where the arch meets its starter blocks.
    """

    inner: Points  # each joint's corner on the underside of the arch
    outer: Points
    outward: Points  # the unit vector from its inner to its outer corner
    friction: float


@dataclass(frozen=True, eq=False)
class Block:
    """One stone of the arch. All but `position` and `angle` is in its own frame."""

    position: complex  # as built, in the base's frame
    angle: float
    half_angle: float
    hull: Points  # inner left, inner right, outer right, outer left
    outline: Points  # with the hollow, for a cup
    edges: Points
    walls: tuple[Points, ...]
    height: float
    floor: float
    floor_half_width: float
    mouth_half_width: float
    mass: float
    centroid: complex
    moment: float

    def holds(self, point: complex) -> bool:
        """Whether a point in the block's frame is in the hollow."""
        if not self.floor < point.imag < self.height:
            return False
        return abs(point.real) < self.floor_half_width + (point.imag - self.floor) * math.tan(self.half_angle)

    def overhang(self, points: Points) -> tuple[bool, bool]:
        """Whether any point lies beyond the plane of the left joint, and of the right joint."""
        half_width = self.hull[1].real + points.imag * math.tan(self.half_angle)
        return bool((points.real < -half_width).any()), bool((points.real > half_width).any())


@dataclass(frozen=True, eq=False)
class Geometry:
    """The built toy: a table of joints, a table of blocks, and the parts around them."""

    toy: Toy
    centre: complex  # of the arch's circle
    size_cm: float  # for limits that grow with the arch: the radius of its centreline
    joints: Joints
    blocks: tuple[Block, ...]
    starters: tuple[Points, Points]
    supports: tuple[Points, Points]
    base_outline: Points
    base_hull: Points  # the outline without its curve, which a circle stands for
    base_moment: float
    stop_angle: float  # the tilt at which an end of the base meets the table
    shapes: tuple[Shape, ...]  # by piece number
    piece_masses: tuple[float, ...]


@lru_cache(maxsize=64)
def geometry_of(toy: Toy) -> Geometry:
    arch = toy.arch
    embrace = math.radians(arch.embrace_deg)
    # Clockwise from straight up.
    joint_angles = np.cumsum([0.0, *arch.widths]) / sum(arch.widths) * embrace - embrace / 2
    centre, joints = _circular_joints(toy, joint_angles)
    inner, outer = joints.inner, joints.outer

    deck = toy.base.springing_cm - STARTER_HEIGHT
    foot = outer[-1].real + STARTER_TOE
    starter = polygon(complex(inner[-1].real, deck), complex(foot, deck), outer[-1], inner[-1])
    under = inner[(arch.blocks + 1) // 2 :][::-1]
    crown = [complex(0, under[-1].imag)] if arch.blocks % 2 else []
    undercut = (inner[-1].imag - deck) * math.tan(max(embrace - math.pi, 0) / 2)  # a horseshoe curves back in
    support = polygon(1j * deck, complex(inner[-1].real - undercut, deck), *under, *crown)
    outline, hull, stop_angle = _base(toy, foot, deck)
    return Geometry(
        toy=toy,
        centre=centre,
        size_cm=arch.radius_cm,
        joints=joints,
        blocks=tuple(
            _block(arch, complex(inner[i] + inner[i + 1]) / 2, joint_angles[i], joint_angles[i + 1], width)
            for i, width in enumerate(arch.widths)
        ),
        starters=(mirrored(starter), starter),
        supports=(mirrored(support), support),
        base_outline=outline,
        base_hull=hull,
        base_moment=toy.base.mass_g * mass_properties(outline)[2],
        stop_angle=stop_angle,
        shapes=tuple(shape_of(piece.shape, piece.size_cm) for piece in toy.all_pieces),
        piece_masses=tuple(piece.mass_g for piece in toy.all_pieces),
    )


def _circular_joints(toy: Toy, angles: Floats) -> tuple[complex, Joints]:
    """The circle's centre and its joints, raised so that the feet's lower corners are at the springing height."""
    arch = toy.arch
    outward = 1j * np.exp(-1j * angles)
    inner = outward * (arch.radius_cm - arch.thickness_cm / 2)
    outer = outward * (arch.radius_cm + arch.thickness_cm / 2)
    centre = 1j * (toy.base.springing_cm - float(min(inner[0].imag, outer[0].imag)))
    return centre, Joints(inner + centre, outer + centre, outward, arch.friction)


def _block(arch: Arch, position: complex, left: float, right: float, width: float) -> Block:
    half_angle = float(right - left) / 2
    height = arch.thickness_cm * math.cos(half_angle)
    slope = math.tan(half_angle)
    bottom = (arch.radius_cm - arch.thickness_cm / 2) * math.sin(half_angle)
    top = complex(bottom + slope * height, height)
    hull = polygon(-bottom, bottom, top, -top.conjugate())
    wall = arch.wall_cm / math.cos(half_angle)
    corner = complex(bottom - wall + slope * arch.floor_cm, arch.floor_cm)
    outline = polygon(-bottom, bottom, top, top - wall, corner, *mirrored(polygon(top, top - wall, corner)))
    side = polygon(bottom - wall, bottom, top, top - wall)
    floor = polygon(-bottom, bottom, corner + wall, -corner.conjugate() - wall)
    if arch.solid:
        outline = hull
    _, centroid, gyration_squared = mass_properties(outline)
    mass = arch.block_mass_g * width
    return Block(
        position=position,
        angle=-float(left + right) / 2,
        half_angle=half_angle,
        hull=hull,
        outline=outline,
        edges=edges(outline),
        walls=() if arch.solid else (floor, side, mirrored(side)),
        height=height,
        floor=arch.floor_cm,
        floor_half_width=corner.real,
        mouth_half_width=top.real - wall,
        mass=mass,
        centroid=1j * centroid.imag,
        moment=mass * gyration_squared,
    )


def _base(toy: Toy, half_width: float, deck: float) -> tuple[Points, Points, float]:
    """A circular belly that runs on in straight lines to two blunt tips."""
    if toy.base.fixed:
        slab = polygon(-half_width, half_width, complex(half_width, deck), complex(-half_width, deck))
        return slab, slab, 0.0
    radius, tip_height = toy.base.rolling_radius_cm, deck - TIP_THICKNESS
    # A flat rocker is made long enough for its tips to lie outside the rolling circle.
    half_width = max(half_width, 1.05 * math.sqrt(max(tip_height * (2 * radius - tip_height), 0)))
    tip = complex(half_width, tip_height)
    to_tip = tip - 1j * radius
    stop_angle = cmath.phase(to_tip * 1j) - math.acos(min(radius / abs(to_tip), 1))
    belly = moved(-1j * radius * np.exp(1j * np.linspace(-stop_angle, stop_angle, 25)), 1j * radius, 0)
    end = polygon(tip, complex(half_width, deck))
    outline = np.concatenate([belly, end, mirrored(end)])
    return outline, np.concatenate([belly[[0, -1]], end, mirrored(end)]), stop_angle
