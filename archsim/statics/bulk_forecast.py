"""A faster and rougher form of `Forecast`, which judges thousands of turns at once in arrays.

A margin is the least that any collapse mechanism leaves in reserve, and one mechanism's reserve is linear in the
loads and in gravity. A few mechanisms decide nearly every position of a toy, so they replace the linear programme.
Every piece is taken to land at one place in its cup, and the rocker to come to rest in balance.
"""

import random
from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archsim.statics.balance import Loads, Statics, down_at
from archsim.statics.forecast import Forecast
from archsim.statics.piles import resting_place
from archsim.toy.geometry import Geometry
from archsim.toy.position.contents import Contents
from archsim.toy.shape.plane import Floats, Points

# The last three axes of a turn's arrays: the cup, the mass of each piece, and how many are in so far, from 1.
CUP, MASS, NUMBER = -3, -2, -1
# Positions solved to find a toy's mechanisms, and how many of the commonest are kept. More of either costs time
# in proportion; a mechanism that is left out makes the margins that it would decide too hopeful.
SAMPLES, MECHANISMS = 400, 20
# A sample has this many heaps, each of up to so many pieces: about a game's load. Less would miss late mechanisms.
HEAPS, HEAP_PIECES = 6, 6
# Every piece is taken to land on a pile that fills this share of its cup. Taller piles thus seem too steady.
LANDING_FULLNESS = 0.3

# Gram-force, under gravity along x (real) and along y (imaginary). Single precision keeps these large arrays fast.
Reserves = NDArray[np.complex64]


class Positions(NamedTuple):
    """Any number of positions, along any leading axes."""

    reserves: Reserves  # (..., mechanism)
    moment: Points  # (...): the whole toy's mass times its offset from the rocker's centre of curvature
    tilt: Floats  # (...)
    weight: float  # of the whole toy before the first turn, in grams; it only sets the rolling resistance


class BulkForecast:
    """Learns one toy's mechanisms when it is made, which takes SAMPLES solves."""

    def __init__(self, geometry: Geometry) -> None:
        self._statics = statics = Statics(geometry)
        self._base, self._stop = geometry.toy.base, geometry.stop_angle
        self.arch_g = statics.arch_g
        empty, cups = Contents(geometry), range(len(geometry.blocks))
        landings = [resting_place(empty, cup, 0, 0.0, LANDING_FULLNESS) for cup in cups]
        self._mechanisms = _common_mechanisms(statics, landings)  # (mechanism, condition)
        nothing = Loads(np.zeros_like(statics.empty.masses), np.zeros_like(statics.empty.moments))
        one_gram_in = [statics.adding(nothing, [(cup, 1.0, landings[cup])]) for cup in cups]
        self._reserves_per_gram = np.array([self._reserves(gram) for gram in one_gram_in])  # (cup, mechanism)
        centre = 1j * self._base.rolling_radius_cm
        self._moment_per_gram = np.array([gram.moments.sum() for gram in one_gram_in]) - centre  # (cup,)

    def position(self, forecast: Forecast) -> Positions:
        """One position, with no leading axes."""
        loads = self._statics.loads(forecast.contents)
        weight = float(loads.masses.sum()) + self._base.mass_g
        moment = self._statics.offset(loads) * weight
        return Positions(self._reserves(loads), np.array(moment), np.array(forecast.tilt), weight)

    def after(self, before: Positions, added_g: Floats) -> Positions:
        """Where it ends if `added_g`, by MASS and NUMBER, goes into each cup of each position.

        The axes are (..., CUP, MASS, NUMBER).
        """
        reserves = before.reserves[..., None, None, None, :] + np.moveaxis(self._added_reserves(added_g), 0, -1)
        return Positions(reserves, *self._balance(before, added_g), before.weight)

    def margins(self, before: Positions, added_g: Floats, eased: bool = False) -> Floats:
        """The least margin on the way to `after`, a piece at a time. It is at most 0 if the base strikes the table.

        If the pieces are `eased` on, the base goes to its balance and does not swing past it.
        """
        moment, tilt = self._balance(before, added_g)
        if not eased:
            tilt = self._furthest(before, moment, tilt)
        # The real part of a product with the conjugate of "down" is the dot product with it.
        down_conjugate = 1j * np.cos(tilt, dtype=np.float32) - np.sin(tilt, dtype=np.float32)
        strikes = (abs(tilt) >= self._stop) & (not self._base.fixed)
        margins = np.where(strikes, np.float32(0), np.float32(np.inf))
        # One mechanism at a time, the arrays stay in the processor's cache.
        for own, added in zip(np.moveaxis(before.reserves, -1, 0), self._added_reserves(added_g), strict=True):
            np.minimum(margins, ((own[..., None, None, None] + added) * down_conjugate).real, out=margins)
        return np.minimum.accumulate(margins, axis=NUMBER)

    def _added_reserves(self, added_g: Floats) -> Reserves:
        """The axes are (mechanism, CUP, MASS, NUMBER)."""
        return np.ascontiguousarray(self._reserves_per_gram.T[:, :, None, None] * added_g, dtype=np.complex64)

    def _balance(self, before: Positions, added_g: Floats) -> tuple[Points, Floats]:
        """The moment after each turn, and the tilt at which it balances."""
        moment = before.moment[..., None, None, None] + self._moment_per_gram[:, None, None] * added_g
        return moment, np.clip(np.arctan2(-moment.real, -moment.imag), -self._stop, self._stop)

    def _furthest(self, before: Positions, moment: Points, balanced: Floats) -> Floats:
        """The far end of each piece's swing, as in `Rocker.swing`. It starts where the piece before left the rocker."""
        start = np.roll(balanced, 1, axis=NUMBER)
        start[..., 0] = before.tilt[..., None, None]
        twice_slack = 2 * self._base.rolling_resistance_cm * before.weight / abs(moment)
        way = balanced - start
        furthest: Floats = balanced + np.sign(way) * np.maximum(abs(way) - twice_slack, 0)
        return furthest

    def _reserves(self, loads: Loads) -> Reserves:
        chain = self._statics.chain
        along_x, along_y = (self._mechanisms @ chain.reserves(loads.masses, loads.moments, down) for down in (1, 1j))
        return np.asarray(along_x + 1j * along_y, dtype=np.complex64)


def _common_mechanisms(statics: Statics, landings: list[complex]) -> Floats:
    """The mechanisms that most often limit the margin, over a seeded sample of loads and tilts."""
    geometry, rng, seen = statics.geometry, random.Random(0), Counter[tuple[float, ...]]()
    for _ in range(SAMPLES):
        cups = rng.choices(range(len(landings)), k=HEAPS)
        heaps = [(cup, rng.uniform(0, HEAP_PIECES) * geometry.piece_masses[0], landings[cup]) for cup in cups]
        loads, down = statics.adding(statics.empty, heaps), down_at(rng.uniform(-1, 1) * geometry.stop_angle)
        seen[tuple(statics.chain.mechanism(loads.masses, loads.moments, down).round(7).tolist())] += 1
    # An arch that can take any thrust has no mechanism, which shows as all zeros.
    common = [mechanism for mechanism, _ in seen.most_common(MECHANISMS) if any(mechanism)]
    return np.array(common or [next(iter(seen))])
