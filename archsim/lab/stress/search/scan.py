"""Stepped searches for the least shaking that fells an arch, which may stand again when it is shaken harder.

The values to try lie on a ladder, each rung a few percent above the last. A record fells an arch in many narrow bands,
so `climb` tries every rung. A pulse has few, so `scan` strides to a first fall and then looks closely below it.
"""

import bisect
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import NamedTuple

from archsim.lab.stress.results import Limit, Runs
from archsim.lab.workers.pool import Pool, ThisProcess

FreshRun = Callable[[float], Limit | None]  # begins afresh, and gives the fall, or None if the arch stood

# Shares by which a rung is above the last. A narrower band of falls may be missed.
CLIMBING_STEP, SCANNING_STEP = 0.02, 0.03
STRIDE = 1.26
STRETCH = 1.6  # all rungs stand, from the least fall down to this many times less
RUNGS_ABOVE, TIMES_ABOVE = 4, (1.25, 1.5, 2)  # what is tried above the least fall
BISECTIONS = 3
DEEPEST = 0.1  # share of the start to which the ladder reaches down, if the start itself fells it

_shared_pool: ContextVar[Pool] = ContextVar("shared_pool")


@contextmanager
def sharing_trials(pool: Pool) -> Iterator[None]:
    """Scans that this thread makes meanwhile run their trials on the pool."""
    token = _shared_pool.set(pool)
    try:
        yield
    finally:
        _shared_pool.reset(token)


class Scan(NamedTuple):
    """The least value that felled the arch, and all that was tried."""

    limit: Limit
    runs: Runs


def climb(trial: FreshRun, start: float, ceiling: float, enough: float, known: Mapping[float, Limit | None]) -> Scan:
    """Every rung from `start`, until one falls or one past `enough` has stood. `known` are trials already made."""
    ladder, trials = _ladder(start, ceiling, CLIMBING_STEP), _TriedValues(trial, known)
    upwards = [value for value in ladder if value >= start]
    upwards = upwards[: bisect.bisect_left(upwards, enough) + 1]
    trials.until_one_falls(upwards)
    if trials.least <= start:  # so the arch moves sooner than it was thought to
        trials.until_one_falls(ladder)
    if trials.fall and trials.least <= upwards[-1]:
        return Scan(replace(trials.fall, within=trials.least - trials.held), trials.runs)
    return Scan(Limit(None, stood_to=upwards[-1] if upwards[-1] < ceiling else None), trials.runs)


def scan(trial: FreshRun, start: float, ceiling: float) -> Scan:
    """If `start` stands, so should all below it.

    Strides of many rungs find a first fall. Then every rung below it, or below the ceiling if nothing fell, is tried
    until a long stretch has stood, and the last gap is bisected. Last, a few greater values are tried.
    """
    ladder, trials = _ladder(start, ceiling, SCANNING_STEP), _TriedValues(trial, {})
    upwards = [value for value in ladder if value >= start]
    trials.until_one_falls([*upwards[: -1 : round(math.log(STRIDE, 1 + SCANNING_STEP))], ceiling])
    below = upwards if trials.least > start else ladder
    while untried := trials.untried(_stretch(below, min(trials.least, ceiling))):
        trials.each(untried)
    if not trials.fall:
        return Scan(Limit(None), trials.runs)
    for _ in range(BISECTIONS):
        trials.each([(trials.held + trials.least) / 2])
    above = [value for value in ladder if value > trials.least][:RUNGS_ABOVE]
    trials.each([*above, *(trials.least * times for times in TIMES_ABOVE if trials.least * times <= ceiling)])
    return Scan(replace(trials.fall, within=trials.least - trials.held), trials.runs)


def _ladder(start: float, ceiling: float, step: float) -> list[float]:
    rungs = range(math.floor(math.log(DEEPEST, 1 + step)), math.ceil(math.log(ceiling / start, 1 + step)) + 1)
    return [min(start * (1 + step) ** rung, ceiling) for rung in rungs]


def _stretch(ladder: Iterable[float], top: float) -> list[float]:
    return [value for value in ladder if top / STRETCH <= value < top]


def stood_above(runs: Runs) -> tuple[float, ...]:
    """The values that stood, though a lesser one fell."""
    least = min((value for value, fell in runs if fell), default=math.inf)
    return tuple(value for value, fell in runs if value > least and not fell)


class _TriedValues:
    """What has been tried. Only the least fall is kept whole, as its film is large."""

    def __init__(self, trial: FreshRun, known: Mapping[float, Limit | None]) -> None:
        self._trial, self._pool = trial, _shared_pool.get(ThisProcess())
        self._fell: dict[float, bool] = {}
        self.least = math.inf
        self.fall: Limit | None = None
        for value, fall in known.items():
            self._note(value, fall)

    @property
    def runs(self) -> Runs:
        return tuple(sorted(self._fell.items()))

    @property
    def held(self) -> float:
        """The greatest value that stood below the least fall."""
        return max((value for value in self._fell if value < self.least), default=0.0)

    def untried(self, values: Iterable[float]) -> list[float]:
        return [value for value in dict.fromkeys(values) if value not in self._fell]

    def each(self, values: Iterable[float]) -> None:
        untried = self.untried(values)
        for value, fall in zip(untried, self._run(untried), strict=True):
            self._note(value, fall)

    def until_one_falls(self, rising: Iterable[float]) -> None:
        """What was run ahead of a fall, to keep the workers busy, is forgotten."""
        waiting = self.untried(rising)
        while waiting and waiting[0] < self.least:
            batch, waiting = waiting[: self._pool.workers], waiting[self._pool.workers :]
            for value, fall in zip(batch, self._run(batch), strict=True):
                if value < self.least:
                    self._note(value, fall)

    def _run(self, values: list[float]) -> Iterable[Limit | None]:
        return self._pool.map(self._trial, values) if len(values) > 1 else map(self._trial, values)

    def _note(self, value: float, fall: Limit | None) -> None:
        self._fell[value] = fall is not None
        if fall and value < self.least:
            self.least, self.fall = value, fall
