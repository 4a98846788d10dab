"""The whole toy in equilibrium: how far the rocker tilts, and what the arch then has in reserve."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from archsim.statics.thrust import Chain, Thrust
from archsim.toy.contents import Contents
from archsim.toy.geometry import GRAVITY, Geometry
from archsim.toy.plane import Floats, Points


@dataclass(frozen=True, eq=False)
class Loads:
    """Each block's mass with all that it carries, and mass times centre of mass in the base's frame."""

    masses: Floats
    moments: Points


class Swing(NamedTuple):
    """Tilts in radians, anticlockwise."""

    furthest: float
    rest: float
    tips: bool  # an end of the base meets the table


class Statics:
    """Takes the blocks to be where they were built; slips are not followed."""

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        arch, self._base = geometry.toy.arch, geometry.toy.base
        radial = 1j * np.exp(-1j * geometry.joint_angles)
        self.chain = Chain(
            geometry.centre + radial * (arch.radius_cm - arch.thickness_cm / 2),
            geometry.centre + radial * (arch.radius_cm + arch.thickness_cm / 2),
            arch.friction,
        )
        self._frames = [(block.position, cmath.rect(1.0, block.angle)) for block in geometry.blocks]
        nothing = Loads(np.zeros(arch.blocks), np.zeros(arch.blocks, dtype=np.complex128))
        self.empty = self.adding(nothing, ((i, b.mass, b.centroid) for i, b in enumerate(geometry.blocks)))

    def adding(self, loads: Loads, burdens: Iterable[tuple[int, float, complex]]) -> Loads:
        """Add masses, each given by block, grams and place in that block's frame."""
        masses, moments = loads.masses.tolist(), loads.moments.tolist()
        for block, mass, place in burdens:
            origin, turn = self._frames[block]
            masses[block] += mass
            moments[block] += mass * (origin + place * turn)
        return Loads(np.array(masses), np.array(moments))

    def loads(self, contents: Contents) -> Loads:
        return self.adding(self.empty, contents.burdens(range(len(self._frames))))

    def offset(self, loads: Loads) -> complex:
        """The whole toy's centre of mass, from the rocker's centre of curvature, in the base's frame."""
        base = self._base
        moment = complex(loads.moments.sum()) + 1j * base.mass_g * base.centre_of_mass_cm
        return moment / (float(loads.masses.sum()) + base.mass_g) - 1j * base.rolling_radius_cm

    def eased_tilt(self, loads: Loads, tilt: float, slope: float) -> float:
        """Where the rocker stops on a sloping table, if it is let down slowly from this tilt."""
        base, stop = self._base, self.geometry.stop_angle
        if base.fixed:
            return 0.0
        offset = self.offset(loads)
        balanced, downhill = -cmath.phase(offset * 1j), base.rolling_radius_cm * math.sin(slope)
        lever = downhill - abs(offset) * math.sin(tilt + slope - balanced)
        if abs(lever) <= base.rolling_resistance_cm:
            return tilt
        sine = (downhill - math.copysign(base.rolling_resistance_cm, lever)) / max(abs(offset), 1e-9)
        rest = balanced - slope + math.asin(sine) if abs(sine) < 1 else math.nan
        return rest if abs(rest) < stop and (rest - tilt) * lever >= 0 else math.copysign(stop, lever)

    def swing(self, loads: Loads, tilt: float) -> Swing:
        """Let go at this tilt. Rolling resistance takes the same angle off each half swing."""
        if self._base.fixed:
            return Swing(0.0, 0.0, False)
        offset, stop = self.offset(loads), self.geometry.stop_angle
        balanced = -cmath.phase(offset * 1j)
        slack = math.asin(min(self._base.rolling_resistance_cm / max(abs(offset), 1e-9), 1.0))
        away = tilt - balanced
        if not slack < abs(away) < math.pi - slack:
            return Swing(tilt, tilt, abs(tilt) >= stop)
        furthest = balanced - away + math.copysign(2 * slack, away)
        if abs(furthest) >= stop:
            return Swing(math.copysign(stop, furthest), min(max(balanced, -stop), stop), True)
        if slack == 0:
            return Swing(furthest, balanced, False)
        halves = math.ceil((abs(away) - slack) / (2 * slack))
        left = (away - math.copysign(2 * slack * halves, away)) * (-1) ** halves
        return Swing(furthest, balanced + left, False)

    def margin(self, loads: Loads, tilt: float) -> float:
        """Gram-force in reserve with the base at this tilt; negative if the arch cannot stand."""
        return self.chain.margin(loads.masses, loads.moments, down_at(tilt))

    def swing_margin(self, loads: Loads, tilt: float) -> tuple[float, Swing]:
        """The lesser margin of the two ends of the first swing. A swing into the table has none."""
        swing = self.swing(loads, tilt)
        margin = self.margin(loads, swing.furthest)
        # A swing towards the level starts at its worst point.
        if abs(swing.furthest) < abs(tilt):
            margin = min(margin, self.margin(loads, tilt))
        return (min(margin, 0.0) if swing.tips else margin), swing

    def thrust(self, loads: Loads, tilt: float) -> Thrust:
        """The thrust line, in the base's frame."""
        return self.chain.thrust(loads.masses, loads.moments, down_at(tilt))

    def period_s(self) -> float:
        """The period of the empty toy's small swings; infinite if it has none."""
        base, blocks = self._base, self.geometry.blocks
        depth = -self.offset(self.empty).imag
        if base.fixed or depth <= 0:
            return math.inf
        about_contact = self.geometry.base_moment + base.mass_g * base.centre_of_mass_cm**2
        about_contact += sum(block.moment for block in blocks)
        about_contact += float((abs(self.empty.moments) ** 2 / self.empty.masses).sum())
        weight = (base.mass_g + float(self.empty.masses.sum())) * GRAVITY
        return 2 * math.pi * math.sqrt(about_contact / (weight * depth))


def down_at(tilt: float) -> complex:
    """The direction of gravity in the frame of a base at this tilt."""
    return complex(-math.sin(tilt), -math.cos(tilt))
