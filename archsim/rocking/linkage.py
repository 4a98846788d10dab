"""Three rigid links between four hinges, and the path along which they open. Lengths in cm, angles in radians.

Distance along the path, s, is scaled so that the kinetic energy of unit mass is half the square of its rate. With X
and Y the centre of mass and a the table's acceleration in g, the whole motion is s'' = −g (dY/ds + a dX/ds).
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from archsim.toy.geometry import Joints
from archsim.toy.shape.plane import Floats, Points


class Hinge(NamedTuple):
    joint: int
    at_outer_edge: bool

    def far_side(self) -> "Hinge":
        return Hinge(self.joint, not self.at_outer_edge)


@dataclass(frozen=True, eq=False)
class BlockMasses:
    """Each block with all that it carries, as shares of the whole arch's mass."""

    shares: Floats
    centres: Points
    inertias: Floats  # about each block's own centre


class Velocities(NamedTuple):
    """Of each block. Axes: (..., block)."""

    of_centres: Points
    spins: Floats


class Linkage:
    """Its state is the angle through which each of its three links has turned. Axes: (..., link)."""

    def __init__(self, joints: Joints, masses: BlockMasses, hinges: tuple[Hinge, ...]) -> None:
        self.hinges, self._masses = hinges, masses
        self._pivots = np.array([(joints.outer if outer else joints.inner)[joint] for joint, outer in hinges])
        blocks, at = np.arange(len(masses.shares)), np.array([hinge.joint for hinge in hinges])
        self._in_link = (at[:-1, None] <= blocks) & (blocks < at[1:, None])  # (link, block)
        self._beyond_link = (at[1:, None] <= blocks) & (blocks < at[-1])
        # A block that turns about its left joint's outer edge opens that joint by turning anticlockwise.
        self._way = 1.0
        self._way = float(np.sign(self._turning(np.zeros(3))[0])) * (1 if hinges[0].at_outer_edge else -1)

    def rates(self, angles: Floats) -> Floats:
        """How fast the links turn as the mechanism opens at unit speed."""
        turning = self._turning(angles)
        unscaled = self._velocities(angles, turning)
        rates: Floats = turning / np.sqrt(self.product(unscaled, unscaled))[..., None]
        return rates

    def velocities(self, angles: Floats) -> Velocities:
        """As it opens at unit speed."""
        return self._velocities(angles, self.rates(angles))

    def slope(self, angles: Floats) -> Points:
        """dX/ds and dY/ds, as a point."""
        slope: Points = self.velocities(angles).of_centres @ self._masses.shares
        return slope

    def product(self, one: Velocities, other: Velocities) -> Floats:
        """The inner product of kinetic energy."""
        moving = (one.of_centres * other.of_centres.conj()).real @ self._masses.shares
        product: Floats = moving + (one.spins * other.spins) @ self._masses.inertias
        return product

    def opened_further(self, angles: Floats, distance: float) -> Floats:
        """By the midpoint rule."""
        return angles + distance * self.rates(angles + distance / 2 * self.rates(angles))

    def carry(self, angles: Floats, points: Points) -> tuple[Points, Floats]:
        """Where a point of each block has gone, and how far that block has turned."""
        change = np.exp(1j * angles) - 1
        return points + self._carried(change, points), angles @ self._in_link

    def _turning(self, angles: Floats) -> Floats:
        """The one way, at any speed, for the links to turn while the last hinge stays where it is."""
        links = np.diff(self._pivots) * np.exp(1j * angles)
        turning: Floats = self._way * (links[..., [1, 2, 0]].conj() * links[..., [2, 0, 1]]).imag
        return turning

    def _velocities(self, angles: Floats, turning: Floats) -> Velocities:
        change = 1j * turning * np.exp(1j * angles)
        return Velocities(self._carried(change, self._masses.centres), turning @ self._in_link)

    def _carried(self, change: Points, points: Points) -> Points:
        """The change in a point of each block, when each link's vectors change by this multiple of themselves."""
        arms = self._in_link * (points - self._pivots[:-1, None]) + self._beyond_link * np.diff(self._pivots)[:, None]
        carried: Points = change @ arms
        return carried
