"""Rocking a four-link under many multiples of one shaking at once."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from archsim.rocking.four_link import TABLE_ROWS, FourLink
from archsim.toy.geometry import GRAVITY
from archsim.toy.shape.plane import Floats

Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
STEPS_A_FALLING_TIME = 100


def steps_per_s(model: FourLink) -> float:
    """Fine enough for the arch. A short pulse or a quick wave may need more."""
    return STEPS_A_FALLING_TIME / model.falling_time_s


@dataclass
class Runs:
    """The runs that are still standing. Each is on one mechanism's path, which may be at its start."""

    numbers: Indices  # into the multiples
    multiples: Floats
    ways: Indices  # which mechanism
    opened_cm: Floats
    speeds: Floats  # of opening

    def only(self, kept: Flags) -> "Runs":
        return Runs(*(values[kept] for values in vars(self).values()))


def falls(model: FourLink, pushes_g: Floats, step_s: float, multiples: Floats) -> Flags:
    """Whether each multiple fells it, during the shaking or after. `pushes_g` is the table's mean push in each step."""
    rocking = Rocking(model, step_s, multiples)
    for _ in rocking.through(pushes_g):
        pass
    fell = np.ones(len(multiples), dtype=np.bool_)
    fell[rocking.runs.numbers] = rocking.doomed()
    return fell


class Rocking:
    """The runs begin at rest, and leave `runs` as they fall."""

    def __init__(self, model: FourLink, step_s: float, multiples: Floats) -> None:
        self._model, self._step_s, ways, count = model, step_s, model.mechanisms, len(multiples)
        self.runs = Runs(np.arange(count), multiples, np.zeros(count, np.intp), np.zeros(count), np.zeros(count))
        slopes = np.concatenate([way.slopes for way in ways])
        self._by_gravity, self._by_push = -GRAVITY * slopes.imag, -GRAVITY * slopes.real
        self._fallen_cm = np.array([way.fallen_cm for way in ways])
        self._restitutions = np.array([way.restitution for way in ways])

    def through(self, pushes_g: Floats) -> Iterator[int]:
        """Yields the number of each step that is taken. None is while all are shut and no push could open one."""
        step, sizes_g = 0, abs(pushes_g)
        while len(self.runs.numbers):
            if not self.runs.opened_cm.any():
                opening = np.flatnonzero(sizes_g[step:] * self.runs.multiples.max() > self._model.onset_g)
                step += int(opening[0]) if opening.size else len(pushes_g)
            if step >= len(pushes_g):
                return
            self._step(float(pushes_g[step]))
            yield step
            step += 1

    def doomed(self) -> Flags:
        """Which runs would fall if the table now stopped. Only impacts take energy, so nothing need be stepped."""
        runs, row_cm = self.runs, self._fallen_cm / TABLE_ROWS
        potentials = np.cumsum(-self._by_gravity.reshape(2, -1), axis=1) * row_cm[:, None]
        barriers, rows = potentials.max(axis=1), self._rows(runs.opened_cm)
        potential = potentials.ravel()[rows] + self._by_gravity[rows] * (-runs.opened_cm % row_cm[runs.ways])
        energies = np.where(runs.opened_cm > 0, runs.speeds**2 / 2 + potential, 0.0)
        can_cross, is_past = energies > barriers[runs.ways], self._by_gravity[rows] > 0
        doomed: Flags = np.where(runs.speeds > 0, is_past | can_cross, is_past & ~can_cross)
        for shutting in (runs.ways, 1 - runs.ways):  # any later swing is weaker than one of these
            energies = energies * self._restitutions[shutting] ** 2
            doomed |= energies > barriers[1 - shutting]
        return doomed

    def _rows(self, opened_cm: Floats) -> Indices:
        ways = self.runs.ways
        within = (opened_cm / self._fallen_cm[ways] * TABLE_ROWS).astype(np.intp)
        rows: Indices = np.maximum(np.minimum(within, TABLE_ROWS - 1), 0) + ways * TABLE_ROWS
        return rows

    def _step(self, push_g: float) -> None:
        """Within a step the acceleration is held at what it is halfway."""
        runs, step_s = self.runs, self._step_s
        before_cm, speeds = runs.opened_cm, runs.speeds
        rows = self._rows(before_cm + speeds * (step_s / 2))
        accelerations = self._by_gravity[rows] + self._by_push[rows] * (push_g * runs.multiples)
        runs.speeds = speeds + accelerations * step_s
        runs.opened_cm = before_cm + (speeds + runs.speeds) * (step_s / 2)
        if (shut := np.flatnonzero(runs.opened_cm < 0)).size:
            self._strike(shut, before_cm[shut], speeds[shut], accelerations[shut], push_g)
        if (fallen := runs.opened_cm >= self._fallen_cm[runs.ways]).any():
            self.runs = runs.only(~fallen)

    def _strike(self, shut: Indices, before_cm: Floats, speeds: Floats, accelerations: Floats, push_g: float) -> None:
        """Split the step at the impact. A run that would shut again within the step is left at rest."""
        runs = self.runs
        striking = np.sqrt(np.maximum(speeds**2 - 2 * accelerations * before_cm, 0))
        left_s = self._step_s + (striking + speeds) / accelerations
        rebound, ways = striking * self._restitutions[runs.ways[shut]], 1 - runs.ways[shut]
        rows = ways * TABLE_ROWS
        gained = (self._by_gravity[rows] + self._by_push[rows] * (push_g * runs.multiples[shut])) * left_s
        opened_cm = np.maximum((rebound + gained / 2) * left_s, 0)
        runs.ways[shut], runs.opened_cm[shut], runs.speeds[shut] = ways, opened_cm, (rebound + gained) * (opened_cm > 0)
