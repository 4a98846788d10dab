"""The whole toy in equilibrium: how far the rocker tilts, and what the arch then has in reserve."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from archsim.statics.faces import BlockPlaces, built_places, faces_of
from archsim.statics.rocker import Rocker, Swing
from archsim.statics.thrust import Chain, Push, Thrust
from archsim.toy.geometry import Geometry
from archsim.toy.position.contents import Contents
from archsim.toy.shape.plane import Floats, Points


@dataclass(frozen=True, eq=False)
class Loads:
    """Each block's mass with all that it carries, and mass times centre of mass in the base's frame."""

    masses: Floats
    moments: Points


class Statics:
    """The equilibrium of one toy, with its blocks at `places` or, without those, where they were built."""

    def __init__(self, geometry: Geometry, places: BlockPlaces | None = None) -> None:
        self.geometry, self.faces = geometry, faces_of(geometry, places)
        self.chain, self.rocker = Chain(self.faces.joints, self.faces.parted), Rocker(geometry)
        self.places = places or built_places(geometry)
        base = geometry.toy.base
        self.base_g, self.axle = base.mass_g, 1j * base.rolling_radius_cm
        self._base_moment = base.mass_g * base.centre_of_mass
        nothing = Loads(np.zeros(len(self.places)), np.zeros(len(self.places), dtype=np.complex128))
        self.empty = self.adding(nothing, ((i, b.mass, b.centroid) for i, b in enumerate(geometry.blocks)))
        self.arch_g = float(self.empty.masses.sum())

    def adding(self, loads: Loads, burdens: Iterable[tuple[int, float, complex]]) -> Loads:
        """Add masses, each given by block, grams and place in that block's frame."""
        masses, moments = loads.masses.tolist(), loads.moments.tolist()
        for block, mass, place in burdens:
            origin, turn = self.places[block]
            masses[block] += mass
            moments[block] += mass * (origin + place * turn)
        return Loads(np.array(masses), np.array(moments))

    def loads(self, contents: Contents) -> Loads:
        return self.adding(self.empty, contents.burdens(range(len(self.places))))

    def offset(self, loads: Loads) -> complex:
        """The whole toy's centre of mass, from the rocker's centre of curvature, in the base's frame."""
        return self.offset_of(sum(loads.masses.tolist()), sum(loads.moments.tolist()))

    def offset_of(self, mass_g: float, moment: complex) -> complex:
        """As `offset`, from the total mass and moment of the blocks and their pieces."""
        return (moment + self._base_moment) / (mass_g + self.base_g) - self.axle

    def eased_tilt(self, loads: Loads, tilt: float, slope: float) -> float:
        """Where the rocker stops on a sloping table, if it is let down slowly from this tilt."""
        return self.rocker.eased_tilt(self.offset(loads), tilt, slope)

    def swing(self, loads: Loads, tilt: float) -> Swing:
        """What the rocker does if it is let go at this tilt."""
        return self.rocker.swing(self.offset(loads), tilt)

    def margin(self, loads: Loads, tilt: float) -> float:
        """Gram-force in reserve with the base at this tilt; negative if the arch cannot stand."""
        return self.chain.margin(loads.masses, loads.moments, down_at(tilt))

    def thrust(self, loads: Loads, tilt: float, push: Push | None = None) -> Thrust:
        """The thrust line. Both the line and the push are in the base's frame."""
        return self.chain.thrust(loads.masses, loads.moments, down_at(tilt), push)

    def period_s(self) -> float:
        """The period of the empty toy's small swings; infinite if it has none."""
        return self.rocker.period_s(self.offset(self.empty))


def down_at(tilt: float) -> complex:
    """The direction of gravity in the frame of a base at this tilt."""
    return complex(-math.sin(tilt), -math.cos(tilt))
