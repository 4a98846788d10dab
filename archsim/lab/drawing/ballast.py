"""The steel bars that give a solid base the toy's centre of mass. Lengths in cm, in the base's frame.

A solid base has its centre of mass where its outline has. Two bars through it, beyond the wanted centre as seen from
there, move it to the wanted one. The base is then made thinner, so that the whole keeps its mass.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from archsim.statics.datasheet import PartDepth
from archsim.toy.geometry import Geometry
from archsim.toy.shape.plane import Points, mass_properties

STEEL_G_CM3 = 7.85
STOCK_DIAMETERS_CM = [mm * scale / 10 for scale in (1, 10, 100) for mm in (2, 2.5, 3, 4, 5, 6, 8, 10, 12, 16)]
# These three are for a toy, and grow with a larger arch.
WEB_CM = 0.2  # left around a hole
THINNEST_BASE_CM = 0.1
NEAR_ENOUGH_CM = 0.002  # A solid base whose centre of mass is this near needs no ballast.
STUBBY = 6  # diameters. A longer bar is used only if no thicker one will do
_PLACES = 1000  # that are tried along a line


@dataclass(frozen=True)
class BaseMake:
    """How to make a base that has the toy's mass and centre of mass."""

    depth_cm: float
    bar_centres: tuple[complex, ...] = ()
    bar_diameter_cm: float = 0.0
    bar_length_cm: float = 0.0
    extra_inertia_g_cm2: float = 0.0  # over that of the simulated base

    @property
    def bar_mass_g(self) -> float:
        return STEEL_G_CM3 * math.pi * self.bar_diameter_cm**2 / 4 * self.bar_length_cm


class SolidBase:
    """The base and its starter blocks, cut from one material to one depth."""

    def __init__(self, geometry: Geometry, part: PartDepth) -> None:
        assert part.mass_g and part.depth_cm
        self._geometry, self._mass_g, self._area, self._depth = geometry, part.mass_g, part.area_cm2, part.depth_cm
        self._wanted = geometry.toy.base.centre_of_mass
        shapes = [mass_properties(outline) for outline in (geometry.base_outline, *geometry.starters)]
        self.centre_of_mass = sum(area * centre for area, centre, _ in shapes) / self._area
        self._second_moment = sum(area * (own + abs(centre - self._wanted) ** 2) for area, centre, own in shapes)
        self._outline = shapely.Polygon([(corner.real, corner.imag) for corner in geometry.base_outline])

    def make(self) -> BaseMake | None:
        """With the thinnest bars that are stubby, or else the shortest. None if no bars will do."""
        if abs(self.centre_of_mass - self._wanted) < NEAR_ENOUGH_CM * self._geometry.enlargement:
            return self._with_bars(np.array([], dtype=complex), 0.0)
        longest, thinnest = self._geometry.base_outline.real.max(), THINNEST_BASE_CM * self._geometry.enlargement
        makes = [make for make in self._makes() if make.bar_length_cm <= longest and make.depth_cm >= thinnest]
        stubby = (make for make in makes if make.bar_length_cm <= STUBBY * make.bar_diameter_cm)
        return next(stubby, min(makes, key=lambda make: make.bar_length_cm, default=None))

    def _makes(self) -> Iterator[BaseMake]:
        """One for each diameter that fits: as far out as it can go, and as far apart as best matches the inertia."""
        web, (left, bottom, right, top) = WEB_CM * self._geometry.enlargement, self._outline.bounds
        away = self._wanted - self.centre_of_mass
        furthest = min((top - bottom) / max(abs(away.imag), 1e-12), (right - left) / abs(away))
        middles: Points = self._wanted + away * np.linspace(0j, furthest, _PLACES)[1:]
        for diameter in STOCK_DIAMETERS_CM:
            room, closest = self._outline.buffer(-diameter / 2 - web), (diameter + web) / 2
            fitting = middles[_both_within(room, middles - closest, middles + closest)]
            if not len(fitting):
                return
            middle, offsets = fitting[-1], np.linspace(closest, right, _PLACES // 10)
            offsets = offsets[_both_within(room, middle - offsets, middle + offsets)]
            spread = (self._with_bars(middle + np.array([-offset, offset]), diameter) for offset in offsets)
            yield min(spread, key=lambda make: abs(make.extra_inertia_g_cm2))

    def _with_bars(self, centres: Points, diameter: float) -> BaseMake:
        """A bar counts as what it weighs more than the material that was drilled out for it."""
        if not len(centres):
            inertia = self._mass_g * self._second_moment / self._area
            return BaseMake(self._depth, extra_inertia_g_cm2=inertia - self._geometry.base_moment)
        share = abs(self._wanted - self.centre_of_mass) / abs(complex(centres.mean()) - self.centre_of_mass)
        added_g, g_per_cm2 = share * self._mass_g, (1 - share) * self._mass_g / self._area
        holes_cm2 = len(centres) * math.pi * diameter**2 / 4
        gyration = float(np.mean(abs(centres - self._wanted) ** 2)) + diameter**2 / 8
        return BaseMake(
            depth_cm=(1 - share) * self._depth,
            bar_centres=tuple(centres.tolist()),
            bar_diameter_cm=diameter,
            bar_length_cm=(added_g / holes_cm2 + g_per_cm2) / STEEL_G_CM3,
            extra_inertia_g_cm2=g_per_cm2 * self._second_moment + added_g * gyration - self._geometry.base_moment,
        )


def _both_within(room: shapely.Geometry, left: Points, right: Points) -> NDArray[np.bool_]:
    both = np.array([left, right])
    return np.asarray(shapely.contains_xy(room, both.real, both.imag).all(axis=0))
