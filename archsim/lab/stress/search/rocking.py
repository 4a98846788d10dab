"""The search by the four-link, which is so cheap that every rung up to the ceiling is run."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from archsim.lab.stress.results import Limit, Runs
from archsim.lab.stress.search.rocking_film import film_of
from archsim.lab.stress.specimen import Specimen
from archsim.physics.film import Film
from archsim.rocking.four_link import FourLink
from archsim.rocking.motion import falls, steps_per_s
from archsim.statics.thrust import JointFailure
from archsim.toy.geometry import GRAVITY
from archsim.toy.shape.plane import Floats

# Against rungs half as far apart, the least fall under a record is at worst 7% too high. With 1% it can be 46%.
ROCKING_STEP = 0.004
STEPS_A_WAVE = 40  # at least, in a pulse's length or a sine's period

Wave = Callable[[float], Floats]  # for so many steps a second, the table's mean acceleration in each, in cm/s²


@dataclass(frozen=True)
class RockingSearch:
    """What the four-link found. Values are multiples of the wave."""

    limit: Limit
    runs: Runs
    median: float | None  # where the least fall would be if all the rungs that stood were the lowest


class RockedArch:
    """One arch as a four-link, under multiples of one wave."""

    def __init__(self, specimen: Specimen, model: FourLink, wave: Wave, length_s: float = math.inf) -> None:
        """`length_s` is that of a pulse or of a sine's period."""
        self._specimen, self._model = specimen, model
        self._step_s = 1 / max(steps_per_s(model), STEPS_A_WAVE / length_s)
        self._pushes_g = wave(1 / self._step_s) / GRAVITY

    def search(self, peak_g: float, ceiling: float, also: tuple[float, ...] = ()) -> RockingSearch:
        """`peak_g` is the wave's own, and `also` are multiples to try beside the rungs."""
        start = self._model.onset_g / peak_g
        count = max(math.ceil(math.log(ceiling / start, 1 + ROCKING_STEP)) + 1, 0)
        multiples = np.append(np.minimum(start * (1 + ROCKING_STEP) ** np.arange(count), ceiling), also)
        fell = falls(self._model, self._pushes_g, self._step_s, multiples)
        runs = tuple(sorted(dict(zip(multiples.tolist(), fell.tolist(), strict=True)).items()))
        if not fell.any():
            return RockingSearch(Limit(None), runs, None)
        least = float(multiples[fell].min())
        way, film = film_of(self._specimen, self._model, least * self._pushes_g, self._step_s)
        hinges = tuple(JointFailure(hinge.joint, "hinge") for hinge in self._model.mechanisms[way].linkage.hinges)
        limit = Limit(least, "hinge", hinges, least * ROCKING_STEP, film=film)
        return RockingSearch(limit, runs, start * (1 + ROCKING_STEP) ** int((~fell[:count]).sum()))

    def film(self, multiple: float) -> Film | None:
        return film_of(self._specimen, self._model, multiple * self._pushes_g, self._step_s)[1]
