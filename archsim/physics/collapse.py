"""Telling that the arch has fallen, and where and why it gave way."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from archsim.physics.bodies.space import ANGLE, X, Y
from archsim.statics.thrust import JointFailure
from archsim.toy.geometry import Geometry
from archsim.toy.plane import Floats, Points

GIVEN_WAY = 0.04  # of the thickness: a joint that has slipped or opened this far has failed
TAKES_PART = 0.15  # of the first joint's movement: less than this is not part of the mechanism


@dataclass(frozen=True)
class Collapse:
    cause: Literal["hinge", "slide", "tip"]
    joint: int  # the first to fail; joint j is on the left of block j
    tilt_deg: float  # of the base when it failed
    joints: tuple[JointFailure, ...]  # all that moved, the first one first

    def describe(self) -> str:
        if self.cause == "tip":
            return f"the base rolled onto its end, and the knock broke joint {self.joint}"
        how = "slid" if self.cause == "slide" else "hinged open"
        return f"joint {self.joint} {how} with the base tilted {abs(self.tilt_deg):.1f}°"


class FallDetector:
    """Works in the base's frame, so rocking is no movement at all."""

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        arch = geometry.toy.arch
        self._built = np.array([block.position for block in geometry.blocks])
        # A block that is a whole thickness out of place has left its joints; a slip that catches has not.
        self.fallen_cm = max(arch.thickness_cm, 0.15 * arch.radius_cm)

    def displacement(self, state: Floats) -> float:
        """How far the most displaced block is from where it was built, in cm."""
        offset = state[1 : len(self._built) + 1] - state[0]
        local = (offset[:, X] + 1j * offset[:, Y]) * np.exp(-1j * state[0, ANGLE])
        return float(abs(local - self._built).max())

    def diagnose(self, history: Sequence[Floats]) -> Collapse:
        """Find the first joint to fail in the states that led up to a fall."""
        geometry, toy = self.geometry, self.geometry.toy
        count = len(geometry.blocks)
        rows = [*range(count + 1), count + 1 if toy.base.fixed else 0]
        states = np.array([state[rows] for state in history])
        gaps = self._gaps(states)
        gaps -= gaps[0]
        opening = np.ptp(gaps.real, axis=1)
        slip = abs(np.take_along_axis(gaps.imag, gaps.real.argmin(axis=1)[:, None], axis=1)[:, 0])
        movement = np.maximum(opening, slip)
        # The last moment at which all was still sound: an earlier gape may have closed again.
        worst = movement.max(axis=1)
        moment = min(int(np.flatnonzero(worst < GIVEN_WAY * toy.arch.thickness_cm)[-1]) + 1, len(states) - 1)
        joints = tuple(
            JointFailure(int(joint), "slide" if slip[moment, joint] > opening[moment, joint] else "hinge")
            for joint in np.argsort(-movement[moment], kind="stable")
            if movement[moment, joint] >= TAKES_PART * worst[moment]
        )
        tilts = states[: moment + 1, 0, ANGLE]
        tipped = not toy.base.fixed and abs(tilts).max() >= 0.99 * geometry.stop_angle > abs(tilts[0])
        return Collapse("tip" if tipped else joints[0].mode, joints[0].joint, float(np.degrees(tilts[-1])), joints)

    def _gaps(self, states: Floats) -> Points:
        """By state, corner and joint: how far the two faces have parted (real) and slipped (imaginary)."""
        geometry, arch = self.geometry, self.geometry.toy.arch
        radial = 1j * np.exp(-1j * geometry.joint_angles)
        corners = geometry.centre + radial * (arch.radius_cm + np.array([[-0.5], [0.5]]) * arch.thickness_cm)
        built = np.array([0, *self._built, 0])
        turns = np.exp(1j * (states[:, None, :, ANGLE] - [0, *(block.angle for block in geometry.blocks), 0]))
        origins = states[:, None, :, X] + 1j * states[:, None, :, Y]
        left = origins[..., :-1] + (corners - built[:-1]) * turns[..., :-1]
        right = origins[..., 1:] + (corners - built[1:]) * turns[..., 1:]
        gaps: Points = (right - left) / (radial * -1j * turns[..., :-1])
        return gaps
