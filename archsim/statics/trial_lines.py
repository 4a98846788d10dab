"""A guessed thrust line, which shows in one product that most positions are safe.

Any line that fits proves that the arch has at least its margin; only the best line takes a search. The guess is the
line whose reserves are most like the empty arch's, by least squares, so its reserves are linear in the loads.
"""

import math
from collections import Counter

import numpy as np

from archsim.statics.balance import Statics, down_at
from archsim.toy.shape.plane import Floats

BANDS = 40  # of tilt, in a radian. A line that fits at both edges of a band fits within it; wider ones prove less
WORTH_GUESSING = 30  # questions in a band. Its guess costs as much as that many searches, and many arches get few
MOST_BYTES = 2**20  # of one arch's guesses. Those of a long arch are large, and a run may hold dozens of arches
LEAST_RESERVE = 0.002  # share of the arch's weight. A reserve is a divisor, and the empty arch may have none


class TrialLines:
    """Threads may share it, as all that it keeps is a cache."""

    def __init__(self, statics: Statics) -> None:
        self._statics = statics
        self._by_band: dict[int, Floats] = {}  # (sum, condition at either edge)
        self._asked, self._bytes = Counter[int](), 0

    def prove(self, sums: Floats, tilt: float, margin_g: float) -> bool:
        """True only if the sums of a `QuickLoads` leave more than this margin, and some. False proves nothing."""
        band = math.floor(tilt * BANDS)
        effects = self._by_band.get(band)
        if effects is None:
            self._asked[band] += 1
            if self._asked[band] < WORTH_GUESSING or self._bytes > MOST_BYTES:
                return False
            effects = self._by_band[band] = np.hstack([self._effects(edge / BANDS) for edge in (band, band + 1)])
            self._bytes += effects.nbytes
        reserves = sums.dot(effects)
        least_g: float = reserves.item(reserves.argmin())
        return least_g > margin_g and least_g > 0

    def _effects(self, tilt: float) -> Floats:
        """What each sum adds to the reserve of each condition, along the guessed line."""
        statics, down = self._statics, down_at(tilt)
        chain, empty, conditions = statics.chain, statics.empty, statics.chain.conditions
        abutment = statics.thrust(empty, tilt).abutment
        usual = chain.reserves(empty.masses, empty.moments, down) + conditions @ abutment
        usual = np.maximum(usual, LEAST_RESERVE * statics.arch_g)
        by_gravity = chain.by_sums.reshape(len(chain.by_sums), 2, -1)[:, :, : len(conditions)]
        of_loads = down.real * by_gravity[:, 0] + down.imag * by_gravity[:, 1]
        wanted = np.zeros_like(of_loads)
        wanted[: len(empty.masses)] = usual / statics.arch_g  # The reserves should grow with the weight.
        abutments = np.linalg.lstsq(conditions / usual[:, None], ((wanted - of_loads) / usual).T)[0]
        effects: Floats = of_loads + (conditions @ abutments).T
        return effects
