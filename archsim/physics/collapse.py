"""Telling that the arch has fallen, and where and why it gave way."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from archsim.physics.bodies.space import ANGLE, BodyReadings, X, Y
from archsim.statics.thrust import JointFailure
from archsim.toy.geometry import Geometry
from archsim.toy.shape.plane import Floats, Points

# A block has fallen once it is a whole thickness out of place, or this share of the arch's size if that is more.
# With less, a thin arch that slips and catches would count as fallen; with more, a fall is only noticed later.
FALLEN = 0.15
# An arch at rest has fallen if it has sunk by this share of the room under its crown. With more, a flat arch that
# has come down on the deck could be missed.
SUNK = 0.7
# Share of the thickness by which a joint has slipped or opened when it counts as failed. Less would blame a joint
# for the give of its contacts; with more, other joints have followed and the first is lost among them.
GIVEN_WAY = 0.04
# Share of the first joint's movement that makes another part of the mechanism. Less lists joints that only shook.
TAKES_PART = 0.15
# Share of the stop angle at which the base's end counts as on the table. Readings are a tick apart, so 1 could miss it.
STRUCK = 0.99


@dataclass(frozen=True)
class Collapse:
    """Where and how the arch gave way."""

    cause: Literal["hinge", "slide", "tip"]
    joint: int  # the first to fail; joint j is on the left of block j
    tilt_deg: float  # of the base when it failed
    joints: tuple[JointFailure, ...]  # all that moved, the first one first

    def describe(self) -> str:
        if self.cause == "tip":
            return f"the base rolled onto its end, and the knock broke joint {self.joint}"
        how = "slid" if self.cause == "slide" else "hinged open"
        return f"joint {self.joint} {how} with the base tilted {abs(self.tilt_deg):.1f}°"


class JointMovements(NamedTuple):
    """What the joints have done. Axes: (reading, joint)."""

    opening_cm: Floats  # how much further the faces have parted at one corner than at the other
    slip_cm: Floats
    apart_cm: Floats  # at the nearer corner
    bears_inside: NDArray[np.bool_]  # the nearer corner is the inner one


class FallDetector:
    """Tells whether and how the arch fell. It works in the base's frame, so that rocking counts as no movement.

    A reading has a row for each body, with the columns ANGLE, X and Y: the base, then the blocks from the left,
    then the right starter block if the base is fixed.
    """

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self._built = [block.position for block in geometry.blocks]
        self.fallen_cm = max(geometry.thickness_cm, FALLEN * geometry.size_cm)
        # An arch at rest counts as fallen after a smaller movement: a thick one can lie in a heap within its own
        # thickness, and a flat one can lie on the deck.
        self.slumped_cm = min(FALLEN * geometry.size_cm, SUNK * geometry.headroom_cm)

    def displacement(self, reading: BodyReadings) -> float:
        """How far the most displaced block is from where it was built, in cm."""
        (angle, x, y), *blocks = reading
        origin, turn = complex(x, y), cmath.rect(1.0, angle)
        away = [
            abs(complex(x, y) - origin - built * turn) for (_, x, y), built in zip(blocks, self._built, strict=False)
        ]
        return max(away) if math.isfinite(sum(away)) else math.nan

    def diagnose(self, history: Sequence[BodyReadings]) -> Collapse:
        """Find the first joint to fail in the readings that led up to a fall."""
        opening, slip, _, _ = self.joint_movements(history)
        failing = self._failing_tick(np.maximum(opening, slip))
        joints = _mechanism(opening[failing], slip[failing])
        tilts = np.array([reading[0][ANGLE] for reading in history])[: failing + 1]
        cause = "tip" if self._struck_table(tilts) else joints[0].mode
        return Collapse(cause, joints[0].joint, float(np.degrees(tilts[-1])), joints)

    def joint_movements(self, history: Sequence[BodyReadings]) -> JointMovements:
        """How far each joint has moved since the first reading."""
        gaps = self._gaps(history)
        inner, outer = gaps - gaps[:, :1]
        # A hinge parts one corner more than the other. Slip is read at the corner that still bears.
        bears_inside = inner.real <= outer.real
        bearing = np.where(bears_inside, inner, outer)
        return JointMovements(abs(outer.real - inner.real), abs(bearing.imag), bearing.real, bears_inside)

    def _gaps(self, history: Sequence[BodyReadings]) -> Points:
        """How far a joint's two faces have parted (real) and slipped (imaginary). Axes: (corner, tick, joint)."""
        joints, blocks = self.geometry.joints, self.geometry.blocks
        # The bodies from starter block to starter block, so that joint j lies between body j and body j + 1.
        right_starter = len(blocks) + 1 if self.geometry.toy.base.fixed else 0
        bodies = [*range(len(blocks) + 1), right_starter]
        built_at, built_angles = np.array([0, *self._built, 0]), [0, *(block.angle for block in blocks), 0]
        readings = np.array([reading[: max(bodies) + 1] for reading in history])[:, bodies]  # (tick, body, column)
        origins = readings[..., X] + 1j * readings[..., Y]  # (tick, body)
        turned = np.exp(1j * (readings[..., ANGLE] - built_angles))  # (tick, body): since it was built
        corners = np.array([[joints.inner], [joints.outer]])  # (corner, 1, joint)
        # Each corner as carried along by the body on its left, and by the body on its right.
        on_left = origins[:, :-1] + (corners - built_at[:-1]) * turned[:, :-1]
        on_right = origins[:, 1:] + (corners - built_at[1:]) * turned[:, 1:]
        left_face_normals = joints.outward * -1j * turned[:, :-1]
        gaps: Points = (on_right - on_left) / left_face_normals
        return gaps

    def _failing_tick(self, movement: Floats) -> int:
        """The tick after the last one at which every joint was sound. An earlier gape may have closed again."""
        sound = (movement < GIVEN_WAY * self.geometry.thickness_cm).all(axis=1)
        return min(int(np.flatnonzero(sound)[-1]) + 1, len(movement) - 1)

    def _struck_table(self, tilts: Floats) -> bool:
        """Whether an end of the base came down on the table. One that lay there from the start struck nothing."""
        on_table = abs(tilts) >= STRUCK * self.geometry.stop_angle
        return not self.geometry.toy.base.fixed and bool(on_table.any()) and not on_table[0]


def _mechanism(opening: Floats, slip: Floats) -> tuple[JointFailure, ...]:
    """The joints that take part, the one that has moved furthest first."""
    movement = np.maximum(opening, slip)
    return tuple(
        JointFailure(int(joint), "slide" if slip[joint] > opening[joint] else "hinge")
        for joint in np.argsort(-movement, kind="stable")
        if movement[joint] >= TAKES_PART * movement.max()
    )
