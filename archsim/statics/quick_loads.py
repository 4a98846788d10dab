"""A faster form of `Loads`, for the engines and the bots, which ask thousands of times a second."""

import cmath
import math
from array import array
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from archsim.statics.balance import Loads, Statics
from archsim.statics.rocker import Swing
from archsim.statics.thrust import SHARE_DIGITS
from archsim.statics.trial_lines import TrialLines
from archsim.toy.geometry import GRAVITY
from archsim.toy.position.contents import Contents

# Tilts are sorted into this many bands a radian. A solve starts from the last answer in its band, which saves pivots.
TILT_BANDS = 30


class QuickLoads:
    """Running sums that take one piece at a time, and work out no more of the margin than is asked for.

    Every term is rounded to a grid on which sums are exact. So the same pieces give the same bits in any order, and
    a copy of a world need only count them again.
    """

    __slots__ = ("_inertia", "_mass_g", "_moment", "_rocker", "_rounder", "_statics", "_sums", "_trials")

    def __init__(self, statics: Statics) -> None:
        self._statics, self._rocker, geometry = statics, statics.rocker, statics.geometry
        self._trials = TrialLines(statics)
        # Adding and subtracting a number beyond every sum rounds off the bits that a sum could lose.
        reach = abs(geometry.centre) + abs(statics.axle) + 2 * (geometry.size_cm + geometry.thickness_cm)
        self._rounder = 4 * (statics.arch_g + sum(geometry.piece_masses)) * reach**2
        self._rounder = 1.5 * 2 ** math.ceil(math.log2(self._rounder))
        # Each block's mass, then the x and y of each block's moment. An `array` sets one number faster than numpy.
        self._sums = array("d", [0.0] * 3 * len(statics.places))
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
        twin._statics, twin._rocker, twin._trials = self._statics, self._rocker, self._trials
        twin._rounder, twin._sums = self._rounder, self._sums[:]
        twin._mass_g, twin._moment, twin._inertia = self._mass_g, self._moment, self._inertia
        return twin

    def add(self, block: int, grams: float, place: complex) -> None:
        """Add a mass at a place in the block's frame. Negative grams take it off again."""
        places, sums, rounder = self._statics.places, self._sums, self._rounder
        origin, turn = places[block]
        at, moment_at = origin + place * turn, len(places) + 2 * block
        x, y = (grams * at.real + rounder) - rounder, (grams * at.imag + rounder) - rounder
        self._inertia += (grams * abs(at - self._statics.axle) ** 2 + rounder) - rounder
        grams = (grams + rounder) - rounder
        sums[block] += grams
        sums[moment_at] += x
        sums[moment_at + 1] += y
        self._mass_g += grams
        self._moment += complex(x, y)

    def as_loads(self) -> Loads:
        blocks, sums = len(self._statics.places), np.array(self._sums)
        return Loads(sums[:blocks], sums[blocks:].view(np.complex128))

    def swing(self, tilt: float) -> Swing:
        return self._rocker.swing(self._statics.offset_of(self._mass_g, self._moment), tilt)

    def swing_s(self, tilt: float) -> float:
        return self._rocker.swing_s(self._statics.offset_of(self._mass_g, self._moment), self._gyration, tilt)

    def felt_tilt(self, tilt: float) -> float:
        """The tilt that the arch feels as the rocker passes this one: a base that slows down throws it outwards."""
        offset, axle = self._statics.offset_of(self._mass_g, self._moment), self._statics.axle
        height = ((self._moment / self._mass_g - axle) * cmath.rect(1.0, tilt) + axle).imag
        return tilt - self._rocker.angular_acceleration(offset, self._gyration, tilt) * height / GRAVITY

    def rolling_speed(self, start: float, tilt: float) -> float:
        return self._rocker.speed(self._statics.offset_of(self._mass_g, self._moment), self._gyration, start, tilt)

    def has_margin(self, margin_g: float, *tilts: float) -> bool:
        """Whether more than this margin is left at each of these tilts."""
        share, sums = margin_g / self._mass_g, np.frombuffer(self._sums)
        for tilt in tilts:
            if not self._trials.prove(sums, tilt, margin_g) and self._least_share((tilt,), share, share) <= share:
                return False
        return share < self._statics.chain.most_share

    def margin(self, tilts: Iterable[float], at_most_g: float = math.inf) -> float:
        """The least at these tilts. A margin above `at_most_g` is given as that, which takes less solving."""
        weight = self._mass_g
        margin_g = round(self._least_share(tilts, -math.inf, at_most_g / weight), SHARE_DIGITS) * weight
        return margin_g if margin_g < at_most_g else at_most_g

    def _least_share(self, tilts: Iterable[float], low: float, high: float) -> float:
        """The margin as a share of the weight, if it lies between the two; otherwise some value on its side of them."""
        chain, weight, gravity = self._statics.chain, self._mass_g, np.empty(2)
        by_gravity, least = np.frombuffer(self._sums).dot(chain.by_sums).reshape(2, -1), chain.most_share
        for tilt in tilts:
            gravity[0], gravity[1] = -math.sin(tilt) / weight, -math.cos(tilt) / weight
            share = chain.programme.best_within(low, high, gravity.dot(by_gravity), round(tilt * TILT_BANDS))
            if share <= low:
                return share
            if share < least:
                least = share
            if share < high:
                high = share
        return least

    @property
    def _gyration(self) -> float:
        """The whole toy's squared radius of gyration about the axle, the centre of the rocker's circle."""
        return (self._rocker.own_inertia + self._inertia) / (self._mass_g + self._statics.base_g)


_empty = lru_cache(maxsize=32)(QuickLoads)
