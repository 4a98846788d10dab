"""Loads that change piece by piece, for those who ask thousands of times a second only whether the arch stands."""

import math

import numpy as np

from archsim.statics.balance import Loads, Statics
from archsim.statics.rocker import Swing

NEAR_TILTS = 30  # to a radian: searches at tilts this near each other start from the same corner


class Tally:
    """Running sums in place of `Loads`. Their last bits depend on the order in which masses were added."""

    def __init__(self, statics: Statics, loads: Loads) -> None:
        self._statics, self._chain, self._blocks = statics, statics.chain, len(loads.masses)
        self._sums = np.concatenate((loads.masses, loads.moments.view(np.float64)))
        self._mass_g, self._moment = sum(loads.masses.tolist()), sum(loads.moments.tolist())
        self._gravity = np.zeros(2)

    def add(self, block: int, grams: float, place: complex) -> None:
        """`place` is in the block's frame."""
        origin, turn = self._statics.frames[block]
        moment, sums, moment_at = grams * (origin + place * turn), self._sums, self._blocks + 2 * block
        sums[block] += grams
        sums[moment_at] += moment.real
        sums[moment_at + 1] += moment.imag
        self._mass_g += grams
        self._moment += moment

    def loads(self) -> Loads:
        return Loads(self._sums[: self._blocks].copy(), self._sums[self._blocks :].copy().view(np.complex128))

    def swing(self, tilt: float) -> Swing:
        return self._statics.rocker.swing(self._statics.offset_of(self._mass_g, self._moment), tilt)

    def keeps(self, margin_g: float, tilt: float, swing: Swing) -> bool:
        """Whether more than this margin is left at both ends of a swing that starts at this tilt."""
        chain, gravity, weight = self._chain, self._gravity, self._mass_g
        by_gravity = self._sums.dot(chain.by_sums).reshape(2, -1)
        # A swing towards the level starts at its worst point.
        for end in (swing.furthest, tilt) if abs(swing.furthest) < abs(tilt) else (swing.furthest,):
            gravity[0], gravity[1] = -math.sin(end) / weight, -math.cos(end) / weight
            if not chain.exceeds(margin_g / weight, gravity.dot(by_gravity), round(end * NEAR_TILTS)):
                return False
        return True
