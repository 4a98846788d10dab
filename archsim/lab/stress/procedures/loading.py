"""One weight on the arch, by statics: where it may bear, and how heavy it must be to fell the arch."""

import math
from typing import NamedTuple

import numpy as np

from archsim.lab.stress.results import Limit, size_of
from archsim.lab.stress.search.bisection import EXACT, first_failure, static_limit
from archsim.lab.stress.specimen import Specimen
from archsim.statics.balance import Loads
from archsim.statics.sliding import flat_thrust
from archsim.statics.thrust import Thrust
from archsim.toy.shape.extrados import bearing_at

MAX_LOAD = 100  # times the arch's own mass
PLACES_ACROSS = 120  # About so many are tried across the span. Each block has its ends and its middle among them.


class Bearing(NamedTuple):
    """Where a weight is put."""

    block: int
    place: complex  # in the block's frame
    x_cm: float | None = None  # right of the middle, if it is on the outer face and not at the block's centroid


class StaticLoad(NamedTuple):
    """What statics finds of a weight at one place."""

    bearing: Bearing
    limit: Limit
    leans_g: float | None  # the lesser load under which the base comes to lean on the table, if any does
    landing_margin_g: float  # as the base comes to lean; infinite if it does not


class LoadedArch:
    """One arch, ready to take a weight anywhere."""

    def __init__(self, specimen: Specimen) -> None:
        self.specimen, (self.statics, self._loads) = specimen, specimen.statics()
        self._geometry = self.statics.geometry
        own_g = sum(block.own_mass for block in self._geometry.blocks)
        self.block_g, self.ceiling_g = own_g / len(self._geometry.blocks), MAX_LOAD * own_g

    def at_centroid(self, block: int) -> Bearing:
        return Bearing(block, self._geometry.blocks[block].own_centroid)

    def at_x(self, x_cm: float) -> list[Bearing]:
        """On a joint there are two, one on either block."""
        blocks, point = bearing_at(self._geometry.joints.outer, x_cm)
        return [Bearing(block, self._geometry.blocks[block].place_of(point), x_cm) for block in blocks]

    def along(self, block: int) -> list[Bearing]:
        """Evenly over the block's outer face, with both its ends, where a weight does the most harm."""
        outer = self._geometry.joints.outer
        count = 2 * max(PLACES_ACROSS // (2 * len(outer)), 1) + 1
        places = np.linspace(outer[block].real, outer[block + 1].real, count)
        return [bearing for x_cm in places.tolist() for bearing in self.at_x(x_cm) if bearing.block == block]

    def under(self, bearing: Bearing, grams: float) -> tuple[Loads, float]:
        """The loads with this mass added, and the tilt to which they roll the base."""
        loaded = self.statics.adding(self._loads, [(bearing.block, grams, bearing.place)])
        return loaded, self.statics.eased_tilt(loaded, self.specimen.tilt, 0.0)

    def collapse(self, bearing: Bearing) -> StaticLoad:
        def thrust_at(grams: float) -> Thrust:
            return flat_thrust(self.statics, *self.under(bearing, grams))

        def leans(grams: float) -> bool:
            return abs(self.under(bearing, grams)[1]) >= self._geometry.stop_angle

        start_g, ceiling_g = self.block_g / 20, self.ceiling_g
        if self.specimen.toy.base.fixed:  # Then what fells it is never made good by more, so the scan can stride.
            return StaticLoad(bearing, static_limit(thrust_at, start_g, ceiling_g, growth=2), None, math.inf)
        bracket = None if leans(0) else first_failure(leans, start_g, ceiling_g, 1.5, EXACT)
        leans_g = bracket[1] if bracket else None
        # The margin can dip to a sharp point where the base lands, which a scan could step over.
        landing_margin_g = thrust_at(leans_g).margin_g if leans_g else math.inf
        ceiling_g = leans_g if leans_g and landing_margin_g < 0 else ceiling_g
        limit = static_limit(thrust_at, start_g, ceiling_g)
        if leans_g and leans_g < size_of(limit):
            return StaticLoad(bearing, limit, leans_g, landing_margin_g)
        return StaticLoad(bearing, limit, None, math.inf)
