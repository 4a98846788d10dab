"""A faster form of `Loads`, for the engines that ask thousands of times a second only whether the arch stands."""

import cmath
import math
from array import array
from functools import lru_cache

import numpy as np

from archsim.statics.balance import Loads, Statics
from archsim.statics.rocker import Swing
from archsim.toy.geometry import GRAVITY
from archsim.toy.position.contents import Contents

# Tilts are sorted into this many bands a radian. A solve starts from the last answer in its band, which saves pivots.
TILT_BANDS = 30


class QuickLoads:
    """Running sums that take one piece at a time, and compare the margin with a threshold without working it out.

    Every term is rounded to a grid on which sums are exact. So the same pieces give the same bits in any order, and
    a copy of a world need only count them again.
    """

    def __init__(self, statics: Statics) -> None:
        self._statics, self._chain, self._rocker, self._places = statics, statics.chain, statics.rocker, statics.places
        geometry, self._blocks = statics.geometry, len(statics.places)
        self._base_g, self._axle = geometry.toy.base.mass_g, 1j * geometry.toy.base.rolling_radius_cm
        # Adding and subtracting a number beyond every sum rounds off the bits that a sum could lose.
        reach = abs(geometry.centre) + abs(self._axle) + 2 * (geometry.size_cm + geometry.thickness_cm)
        self._rounder = 4 * (statics.arch_g + sum(geometry.piece_masses)) * reach**2
        self._rounder = 1.5 * 2 ** math.ceil(math.log2(self._rounder))
        self._use_sums(array("d", [0.0] * 3 * self._blocks))
        self._mass_g, self._moment, self._inertia = 0.0, 0j, 0.0  # the inertia is about the axle
        for index, block in enumerate(geometry.blocks):
            self.add(index, block.mass, block.centroid)

    @staticmethod
    def of(statics: Statics, contents: Contents) -> "QuickLoads":
        loads = _empty(statics).copy()
        for burden in contents.burdens(range(len(contents.spots))) if contents.owners else ():
            loads.add(*burden)
        return loads

    def copy(self) -> "QuickLoads":
        twin = object.__new__(QuickLoads)
        vars(twin).update(vars(self))
        twin._use_sums(self._sums[:])
        return twin

    def add(self, block: int, grams: float, place: complex) -> None:
        """Add a mass at a place in the block's frame. Negative grams take it off again."""
        (origin, turn), sums, rounder = self._places[block], self._sums, self._rounder
        at, moment_at = origin + place * turn, self._blocks + 2 * block
        x, y = (grams * at.real + rounder) - rounder, (grams * at.imag + rounder) - rounder
        self._inertia += (grams * abs(at - self._axle) ** 2 + rounder) - rounder
        grams = (grams + rounder) - rounder
        sums[block] += grams
        sums[moment_at] += x
        sums[moment_at + 1] += y
        self._mass_g += grams
        self._moment += complex(x, y)

    def as_loads(self) -> Loads:
        blocks = self._blocks
        return Loads(self._sums_view[:blocks].copy(), self._sums_view[blocks:].copy().view(np.complex128))

    def swing(self, tilt: float) -> Swing:
        return self._rocker.swing(self._statics.offset_of(self._mass_g, self._moment), tilt)

    def felt_tilt(self, tilt: float) -> float:
        """The tilt that the arch feels as the rocker passes this one: a base that slows down throws it outwards."""
        offset = self._statics.offset_of(self._mass_g, self._moment)
        height = ((self._moment / self._mass_g - self._axle) * cmath.rect(1.0, tilt) + self._axle).imag
        return tilt - self._rocker.angular_acceleration(offset, self._gyration, tilt) * height / GRAVITY

    def rolling_speed(self, start: float, tilt: float) -> float:
        return self._rocker.speed(self._statics.offset_of(self._mass_g, self._moment), self._gyration, start, tilt)

    def has_margin(self, margin_g: float, *tilts: float) -> bool:
        """Whether more than this margin is left at each of these tilts."""
        chain, gravity, weight = self._chain, self._gravity, self._mass_g
        by_gravity = self._sums_view.dot(chain.by_sums).reshape(2, -1)
        for tilt in tilts:
            gravity[0], gravity[1] = -math.sin(tilt) / weight, -math.cos(tilt) / weight
            if not chain.exceeds(margin_g / weight, self._gravity_view.dot(by_gravity), round(tilt * TILT_BANDS)):
                return False
        return True

    def _use_sums(self, sums: "array[float]") -> None:
        """The sums are each block's mass, then the x and y of each block's moment.

        They are written through an `array`, which sets one number faster than numpy, and read through numpy.
        """
        self._sums, self._gravity = sums, array("d", (0.0, 0.0))
        self._sums_view, self._gravity_view = np.frombuffer(sums), np.frombuffer(self._gravity)

    @property
    def _gyration(self) -> float:
        """The whole toy's squared radius of gyration about the axle, the centre of the rocker's circle."""
        return (self._rocker.own_inertia + self._inertia) / (self._mass_g + self._base_g)


_empty = lru_cache(maxsize=32)(QuickLoads)
