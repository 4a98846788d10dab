"""Where the blocks have slipped to on the base, and how much of each joint's two faces still touches."""

import cmath
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from archsim.toy.geometry import Geometry, Joints
from archsim.toy.position.placing import Frame
from archsim.toy.position.poses import Poses, frame_of
from archsim.toy.shape.plane import Floats, Points

# Each block's origin and its turn, as a unit vector, in the base's frame.
BlockPlaces = tuple[tuple[complex, complex], ...]

# Shares of the arch's thickness. Blocks within a HAIR of where they were built have only taken up the give of their
# contacts, and count as built. With more, a slip would begin with a visible jump in the margin.
HAIR = 0.003
TREMBLE = 0.0005  # blocks that moved no further change the margin by a few hundredths of a gram
SLIVER = 0.01  # Faces that have slid past each other keep this depth, because the equations divide by it.
PARTED = 0.04  # faces that are further apart than this, even at their nearest, carry nothing
SLIPPED = 0.03  # Players are not told of a shorter slip.


@dataclass(frozen=True, eq=False)
class Faces:
    """Each joint's two faces, in the base's frame."""

    joints: Joints  # the part that they share
    slip_cm: Floats  # how far the right face has slid along the left one; positive outwards
    parted: bool  # some pair no longer touches, so the arch is on its way down


def built_places(geometry: Geometry) -> BlockPlaces:
    return tuple((block.position, cmath.rect(1.0, block.angle)) for block in geometry.blocks)


def has_slipped(geometry: Geometry, slip_cm: float) -> bool:
    return abs(slip_cm) >= SLIPPED * geometry.thickness_cm


def block_places(geometry: Geometry, poses: Poses) -> BlockPlaces | None:
    """Where the blocks are on the base; None if every block is where it was built."""
    frames = displaced_frames(geometry, frame_of(poses.base), map(frame_of, poses.blocks))
    return tuple((origin, cmath.rect(1.0, angle)) for origin, angle in frames) if frames else None


def rounded_places(geometry: Geometry, base: Frame, blocks: Iterable[Frame], digits: int) -> BlockPlaces | None:
    """As `block_places`, but the same after a roll of the base or a new mass has changed the frames' last bits.

    So a copy of a world finds the same places, and a solver that was made for them is found again.
    """
    frames = displaced_frames(geometry, base, blocks)
    if frames is None:
        return None
    return tuple(
        (complex(round(at.real, digits), round(at.imag, digits)), cmath.rect(1.0, round(angle, digits + 1)))
        for at, angle in frames
    )


def displaced_frames(geometry: Geometry, base: Frame, blocks: Iterable[Frame]) -> list[Frame] | None:
    """The blocks' frames as seen from the base's; None if every block is where it was built."""
    origin, tilt = base
    back, thickness = cmath.rect(1.0, -tilt), geometry.thickness_cm
    frames = [((position - origin) * back, angle - tilt) for position, angle in blocks]
    for (position, angle), built in zip(frames, geometry.blocks, strict=True):
        if abs(position - built.position) / thickness + abs(angle - built.angle) >= HAIR:
            return frames
    return None


def barely_differ(geometry: Geometry, one: BlockPlaces, other: BlockPlaces) -> bool:
    """Whether two sets of places differ by no more than blocks at rest tremble."""
    moves, turns = abs(np.array(one) - np.array(other)).T
    return bool((moves / geometry.thickness_cm + turns).max() < TREMBLE)


def faces_of(geometry: Geometry, places: BlockPlaces | None) -> Faces:
    """A joint is the overlap of its two faces.

    One that gapes bears on a single corner, which slides along the face that it rests on, so that face gives the joint
    its direction. It keeps its whole overlap: a thrust that leaves the corner only shuts the joint again.
    """
    built = geometry.joints
    if places is None:
        return Faces(built, np.zeros(len(built.inner)), False)
    origins, turns = np.array(places).T
    inner_left, inner_right, outer_right, outer_left = origins + _hulls(geometry) * turns
    # Axes: (end, joint), with the inner end first. The starter blocks give the first face and the last.
    left = np.array([[built.inner[0], *inner_right], [built.outer[0], *outer_right]])
    right = np.array([[*inner_left, built.inner[-1]], [*outer_left, built.outer[-1]]])
    depth = abs(left[1] - left[0])
    # The right face's corners, seen from the left face: along it (real), and away from it (imaginary).
    seen = ((right - left[0]) * depth / (left[1] - left[0])).conj()
    bears_inside = seen[0].imag <= seen[1].imag
    slip = np.where(bears_inside, seen[0].real, seen[1].real - depth)
    # A right face that has slid outwards has its inner corner on the left face, and the left's outer corner on it.
    on_left_face = bears_inside == (slip >= 0)
    face, other = np.where(on_left_face, left, right), np.where(on_left_face, right, left)
    outward = (face[1] - face[0]) / abs(face[1] - face[0])
    across = (other - face[0]) / outward
    start, end = np.clip(across.real, 0, abs(face[1] - face[0]) if geometry.toy.arch.has_errors else depth)
    thickness = geometry.thickness_cm
    parted = (end - start < SLIVER * thickness) | (seen.imag.min(axis=0) > PARTED * thickness)
    end = np.maximum(end, start + SLIVER * thickness)
    joints = Joints(face[0] + start * outward, face[0] + end * outward, outward, built.friction)
    return Faces(joints, slip, bool(parted.any()))


@lru_cache(maxsize=64)
def _hulls(geometry: Geometry) -> Points:
    """The four corners of every block, each in its own frame. The axes are (corner, block)."""
    return np.array([block.hull for block in geometry.blocks]).T
