"""Two turns of every roll and choice at once, in arrays. The dice are averaged over, never seen."""

import random
from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from archsim.statics.balance import Loads, Statics
from archsim.statics.forecast import Forecast
from archsim.statics.piles import resting_place
from archsim.toy.contents import Contents
from archsim.toy.geometry import Geometry
from archsim.toy.names import ARCH_RIVAL

Array = NDArray[Any]
SAMPLES, MECHANISMS = 400, 20
MOST_PIECES = 5  # larger rolls are thought of as this many
# In stepped games half the arches fall at a forecast margin of 0.2% of their weight.
EVEN_ODDS, DOUBT = 0.002, 0.002
CAREFUL = 0.7  # the chance that an opponent finds the best choice, and does not pick at random
LATER_LOSS = 0.35  # the chance of losing a game that outlasts the look ahead


class _Positions(NamedTuple):
    """Any number of positions. A mechanism's margin is linear in the loads and in gravity."""

    mechanisms: Array  # its margin under gravity along x (real) and along y (imaginary); the last axis
    moment: Array  # the whole toy's, about the rocker's centre of curvature
    tilt: Array


class Lookahead:
    """Replaces the linear programme by the few collapse mechanisms that decide it for this toy."""

    def __init__(self, geometry: Geometry) -> None:
        self._toy, self._statics = geometry.toy, Statics(geometry)
        statics, empty, cups = self._statics, Contents(geometry), range(len(geometry.blocks))
        self._weight = float(statics.empty.masses.sum())
        places = [resting_place(empty, cup, 0, 0.0, 0.3) for cup in cups]
        rng, seen = random.Random(0), Counter[tuple[float, ...]]()
        for _ in range(SAMPLES):
            heaps = [(cup, rng.uniform(0, 6) * geometry.piece_masses[0], places[cup]) for cup in rng.choices(cups, k=6)]
            statics.margin(statics.adding(statics.empty, heaps), rng.uniform(-1, 1) * geometry.stop_angle)
            seen[tuple(statics.chain.mechanism().round(7).tolist())] += 1
        self._duals = np.array([dual for dual, _ in seen.most_common(MECHANISMS) if any(dual)] or [next(iter(seen))])
        nothing = Loads(statics.empty.masses * 0, statics.empty.moments * 0)
        grams = [statics.adding(nothing, [(cup, 1.0, places[cup])]) for cup in cups]
        self._per_gram = np.array([self._mechanisms(gram) for gram in grams])
        self._lever = np.array([gram.moments.sum() for gram in grams]) - 1j * self._toy.base.rolling_radius_cm
        colours, dice = np.array(self._toy.arch.compartment_colours), self._toy.dice
        self._faces = [
            (
                face == ARCH_RIVAL,
                colours != self._toy.arch.keystone_colour if face == ARCH_RIVAL else colours == face,
                count,
            )
            for face, count in Counter(dice.colours).items()
        ]
        self._numbers = np.bincount(np.minimum(dice.numbers, MOST_PIECES) - 1, minlength=MOST_PIECES) / len(
            dice.numbers
        )

    def risk(self, margin: Any) -> Any:
        """The chance that the arch falls at this forecast margin."""
        return 0.5 - 0.5 * np.tanh((margin / self._weight - EVEN_ODDS) / (2 * DOUBT))

    def my_loss(self, forecast: Forecast, masses: list[float], seats: int, mine_next: bool) -> float:
        """The chance that I lose from here, with these masses in the pool and the next player about to roll."""
        loads, base = self._statics.loads(forecast.contents), self._toy.base
        weight = float(loads.masses.sum()) + base.mass_g
        here = _Positions(
            self._mechanisms(loads), np.array(self._statics.offset(loads) * weight), np.array(forecast.tilt)
        )
        options = np.array([min(masses), max(masses)])
        risks, then = self._turn(here, options, len(masses), weight)
        if mine_next:
            return float(self._over_dice(risks.min(axis=-2)))
        my_risk = self._over_dice(self._turn(then, options, len(masses), weight)[0].min(axis=-2))
        losses = (1 - risks) * (LATER_LOSS + (1 - LATER_LOSS) * my_risk / (seats - 1))
        safest = np.take_along_axis(losses, risks.argmin(axis=1)[:, None], axis=1)[:, 0]
        careless, least_risk, total = losses.mean(axis=1), risks.min(axis=1), 0.0
        for rival, cups, count in self._faces:
            if rival:
                by_number = _opponent(safest, careless)[cups].min(axis=0)
            else:
                careful = np.take_along_axis(safest[cups], least_risk[cups].argmin(axis=0)[None], axis=0)[0]
                by_number = _opponent(careful, careless[cups].mean(axis=0))
            total += count * float(by_number @ self._numbers)
        return total / len(self._toy.dice.colours)

    def _mechanisms(self, loads: Loads) -> Array:
        along_x, along_y = (self._duals @ self._statics.chain.reserves(loads.masses, loads.moments, g) for g in (1, 1j))
        return np.asarray(along_x + 1j * along_y, dtype=np.complex64)

    def _turn(self, before: _Positions, masses: Array, left: int, weight: float) -> tuple[Array, _Positions]:
        """Add three axes: the cup, the mass of the pieces, and how many. Returns each one's risk and position."""
        added = masses[:, None] * np.minimum(np.arange(1, MOST_PIECES + 1), left)
        moment = before.moment[..., None, None, None] + self._lever[:, None, None] * added
        burden = (self._per_gram[:, None, None] * added[..., None]).astype(np.complex64)
        mechanisms = before.mechanisms[..., None, None, None, :] + burden
        stop = self._statics.geometry.stop_angle
        balanced = np.clip(-np.angle(moment * 1j), -stop, stop)
        start = np.concatenate(
            [np.broadcast_to(before.tilt[..., None, None, None], balanced[..., :1].shape), balanced[..., :-1]], -1
        )
        slack = 2 * self._toy.base.rolling_resistance_cm * weight / abs(moment)
        way = balanced - start
        furthest = balanced + np.sign(way) * np.maximum(abs(way) - slack, 0)
        gravity = (1j * np.exp(1j * furthest)).astype(np.complex64)  # the conjugate of "down"
        margins = (mechanisms * gravity[..., None]).real.min(axis=-1)
        if stop:
            margins = np.where(abs(furthest) >= stop, np.minimum(margins, 0), margins)
        return self.risk(np.minimum.accumulate(margins, axis=-1)), _Positions(mechanisms, moment, balanced)

    def _over_dice(self, risks: Array) -> Array:
        """From my risk by cup and number to my risk before the roll."""
        total = np.zeros(())
        for rival, cups, count in self._faces:
            options = risks[..., cups, :]
            total = total + count * (_opponent(options.max(-2), options.mean(-2)) if rival else options.min(-2))
        return np.asarray(total @ self._numbers / len(self._toy.dice.colours))


def _opponent(best: Array, random_choice: Array) -> Array:
    return CAREFUL * best + (1 - CAREFUL) * random_choice


@lru_cache(maxsize=16)
def lookahead_for(geometry: Geometry) -> Lookahead:
    return Lookahead(geometry)
