"""Outlines and masses worked out from a toy's dimensions. Lengths in cm, angles in radians.

The base's frame has its origin where the level rocker touches the table.
"""

import cmath
import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from archsim.toy.shape.blocks import Block, block_of
from archsim.toy.shape.extrados import bearing_at
from archsim.toy.shape.pieces import PieceShape
from archsim.toy.shape.plane import Floats, Points, inset, mass_properties, mirrored, moved, polygon
from archsim.toy.spec.arch import Arch, corners_of, forms_of, laid_out
from archsim.toy.spec.model import Toy

GRAVITY = 981.0  # cm/s²
STARTER_HEIGHT = 1.0  # cm above the deck, at its lower corner. Assumed; changing any of these changes every toy
STARTER_TOE = 0.8  # cm that a starter block's sole reaches past the foot's outer corner, so that its back slopes
TIP_THICKNESS = 0.6  # cm, of the rocker's blunt ends. Thicker ends meet the table at a smaller tilt


@dataclass(frozen=True, eq=False)
class Joints:
    """The faces where blocks meet, as built, in the base's frame. Joint j is on the left of block j.

    The first and the last are the feet, where the arch meets its starter blocks. Where two faces differ in
    depth, a joint is the part that they share.
    """

    inner: Points  # each joint's corner on the underside of the arch
    outer: Points
    outward: Points  # the unit vector from its inner to its outer corner
    friction: Floats


@dataclass(frozen=True, eq=False)
class Geometry:
    """The built toy: a table of joints, a table of blocks, and the parts around them."""

    toy: Toy
    centre: complex  # a point under the crown, from which the arch's blocks lie outwards
    size_cm: float  # for limits that grow with the arch
    thickness_cm: float  # for limits that grow with its blocks: the mean depth of its joints
    enlargement: float  # of the starter blocks and the base's tips
    joints: Joints
    blocks: tuple[Block, ...]
    starters: tuple[Points, Points]
    supports: tuple[Points, Points]
    base_outline: Points
    base_hull: Points  # the outline without its curve, which a circle stands for
    base_moment: float
    stop_angle: float  # the tilt at which an end of the base meets the table
    shapes: tuple[PieceShape, ...]  # by piece number
    piece_masses: tuple[float, ...]

    @property
    def headroom_cm(self) -> float:
        """From the deck to the highest point of the arch's underside."""
        return float(self.joints.inner.imag.max() - self.base_outline.imag.max())

    def support_core(self, side: int, clearance_cm: float) -> Points:
        """A support that stays this far from the blocks."""
        arch, outline = self.toy.arch, self.supports[side]
        if not arch.is_ring:
            return inset(outline, clearance_cm)
        return self.centre + (outline - self.centre) * (1 - clearance_cm / (arch.radius_cm - arch.thickness_cm / 2))


@lru_cache(maxsize=64)
def geometry_of(toy: Toy) -> Geometry:
    arch = toy.arch
    inner, outer = corners_of(arch)
    middles = (inner + outer) / 2
    enlargement, springing = arch.enlargement, toy.springing_cm
    deck, toe = springing - STARTER_HEIGHT * enlargement, STARTER_TOE * enlargement

    # The feet are put evenly about the base's middle, with their lowest corner at the springing height.
    if arch.is_ring:
        shift = centre = 1j * (springing - float(min(inner[0].imag, outer[0].imag)))
    else:
        lowest = min(inner[[0, -1]].imag.min(), outer[[0, -1]].imag.min())
        shift, centre = complex(-middles[[0, -1]].real.mean(), springing - lowest), 1j * deck
    frictions = arch.block_frictions or (arch.friction,) * arch.blocks
    hulls, inner, outer, feet = laid_out(arch)
    joints = Joints(inner + shift, outer + shift, (outer - inner) / abs(outer - inner), _at_joints(arch, frictions))
    hulls, inner, outer, feet = hulls + shift, joints.inner, joints.outer, feet + shift

    right = _starter(feet[1, 0], feet[1, 1], deck, toe)
    left = mirrored(right if arch.is_ring else _starter(-feet[0, 0].conjugate(), -feet[0, 1].conjugate(), deck, toe))
    outline, hull, stop_angle = _base(toy, max(right.real.max(), -left.real.min()), deck, TIP_THICKNESS * enlargement)
    parts = zip(forms_of(arch, hulls), arch.masses_g, frictions, strict=True)
    blocks = [block_of(form, arch.solid, mass, friction) for form, mass, friction in parts]
    for load in toy.loads:
        bearers, point = bearing_at(outer, load.x_cm)
        for index in bearers if load.grams else ():
            blocks[index] = blocks[index].bearing(load.grams / len(bearers), blocks[index].place_of(point))
    return Geometry(
        toy=toy,
        centre=centre,
        size_cm=arch.size_cm,
        thickness_cm=arch.thickness_cm if arch.is_ring else float(abs(outer - inner).mean()),
        enlargement=enlargement,
        joints=joints,
        blocks=tuple(blocks),
        starters=(left, right),
        supports=_supports(arch, _underside(joints, hulls) if arch.has_errors else inner, deck),
        base_outline=outline,
        base_hull=hull,
        base_moment=toy.base.mass_g * mass_properties(outline)[2],
        stop_angle=stop_angle,
        shapes=tuple(piece.form for piece in toy.all_pieces),
        piece_masses=tuple(piece.mass_g for piece in toy.all_pieces),
    )


def _at_joints(arch: Arch, frictions: tuple[float, ...]) -> Floats:
    sides = np.array([arch.friction, *frictions, arch.friction])
    return np.where(sides[:-1] == sides[1:], sides[1:], np.sqrt(sides[:-1] * sides[1:]))


def _starter(inner: complex, outer: complex, deck: float, toe: float) -> Points:
    """The outline of the starter block under the right foot."""
    return polygon(complex(inner.real, deck), complex(outer.real + toe, deck), outer, inner)


def _underside(joints: Joints, hulls: Points) -> Points:
    """At each joint, the inner corner of whichever block reaches further in."""
    before, after = np.append(joints.inner[0], hulls[:, 1]), np.append(hulls[:, 0], joints.inner[-1])
    return np.where(((after - before) / joints.outward).real < 0, after, before)


def _supports(arch: Arch, inner: Points, deck: float) -> tuple[Points, Points]:
    """The two convex forms on which the blocks are laid."""
    if not arch.is_ring:
        from archsim.toy.shape.outlines import halves

        return halves(np.append(inner, inner[[-1, 0]].real + 1j * deck), float(inner[[0, -1]].real.mean()))
    under = inner[(arch.blocks + 1) // 2 :][::-1]
    crown = [complex(0, under[-1].imag)] if arch.blocks % 2 else []
    past_upright = max(math.radians(arch.embrace_deg) - math.pi, 0) / 2
    undercut = (inner[-1].imag - deck) * math.tan(past_upright)  # a horseshoe curves back in
    support = polygon(1j * deck, complex(inner[-1].real - undercut, deck), *under, *crown)
    return mirrored(support), support


def _base(toy: Toy, half_width: float, deck: float, tip_thickness: float) -> tuple[Points, Points, float]:
    """A circular belly that runs on in straight lines to two blunt tips."""
    if toy.base.fixed:
        slab = polygon(-half_width, half_width, complex(half_width, deck), complex(-half_width, deck))
        return slab, slab, 0.0
    radius, tip_height = toy.base.rolling_radius_cm, deck - tip_thickness
    # A flat rocker is made long enough for its tips to lie outside the rolling circle.
    half_width = max(half_width, 1.05 * math.sqrt(max(tip_height * (2 * radius - tip_height), 0)))
    tip = complex(half_width, tip_height)
    to_tip = tip - 1j * radius
    stop_angle = cmath.phase(to_tip * 1j) - math.acos(min(radius / abs(to_tip), 1))
    belly = moved(-1j * radius * np.exp(1j * np.linspace(-stop_angle, stop_angle, 25)), 1j * radius, 0)
    end = polygon(tip, complex(half_width, deck))
    outline = np.concatenate([belly, end, mirrored(end)])
    return outline, np.concatenate([belly[[0, -1]], end, mirrored(end)]), stop_angle
