"""How far each free key may be off, with the others as chosen, before a wish fails."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from archsim.lab.bench.statistics import Z
from archsim.lab.design.budget import SearchBudget
from archsim.lab.design.candidates import Candidate, Values, measured, search_values
from archsim.lab.design.measures import (
    CAREFUL,
    MEASURES,
    STANDING,
    Estimate,
    Estimates,
    careful_ratio,
    estimates_of,
    failure_in,
)
from archsim.lab.design.order import FreeKey, Order, Wish
from archsim.lab.design.readings import readings_of
from archsim.lab.design.trials import CAREFUL_ESTIMATE, ESTIMATE, STEPPING, TrialGames, build, first_seed
from archsim.toy.spec.model import Toy

LEAST_REACH = 0.2  # A key is tried to the end of its range, and at least this share of its value away.
FIRST_TRY, NEAREST = 1 / 8, 1 / 32  # shares of that reach
PRECISION, PRECISION_BY_GAMES = 0.02, 0.25  # shares of the way to the first value that fails, or to the nearest
MOST_RETREATS = 3

Judge = Callable[[Sequence[Toy]], list[str | None]]  # for each toy, a wish that it fails


class KeyEdge(NamedTuple):
    """The furthest value one way at which every wish holds."""

    value: float
    beyond: str | None  # the wish that fails next, or the toy's fault; None if the key was tried no further


@dataclass
class _Walk:
    """One key on its way up or down: in doubling strides until a wish fails, and then by halves."""

    key: FreeKey
    chosen: float
    end: float
    held: float
    failed: float | None = None
    cause: str | None = None

    def next_value(self, precision: float) -> float | None:
        reach, gone = self.end - self.chosen, self.held - self.chosen
        if self.failed is None:
            stride = max(2 * abs(gone), FIRST_TRY * abs(reach), self.key.step or 0)
            value = self.end if stride >= abs(reach) else self.rounded(self.chosen + stride * reach / abs(reach))
        elif abs(self.failed - self.held) > precision * max(abs(self.failed - self.chosen), NEAREST * abs(reach)):
            value = self.rounded((self.held + self.failed) / 2)
        else:
            return None
        return None if value in (self.held, self.failed) else value

    def rounded(self, value: float) -> float:
        """A whole key is rounded towards its chosen value."""
        step = self.key.step
        return self.chosen + step * int((value - self.chosen) / step) if step else self.key.rounded(value)


def rooms(
    order: Order, best: Candidate, fresh: Estimates, trials: TrialGames, budget: SearchBudget
) -> dict[str, tuple[KeyEdge, KeyEdge]]:
    """For a toy that meets the wishes. `fresh` is what the games that judged it found."""
    assert best.built.toy
    starts = [(key, best.values[key.key]) for key in order.free]
    walks = [_Walk(key, chosen, end, held=chosen) for key, chosen in starts for end in _ends(key, chosen)]
    games = _GameJudges(order, best.built.toy, fresh, trials, budget) if order.needs_games else None
    judge, precision = (games.by_estimate, PRECISION_BY_GAMES) if games else (None, PRECISION)
    while tries := [(walk, value) for walk in walks if (value := walk.next_value(precision)) is not None]:
        for (walk, value), cause in zip(tries, _causes(order, best, tries, judge), strict=True):
            if cause:
                walk.failed, walk.cause = value, cause
            else:
                walk.held = value
    if games:
        _retreat_where_ruled_out(order, best, walks, games.by_stepping)
    edges = [KeyEdge(walk.held, walk.cause) for walk in walks]
    return {key.key: (low, high) for key, low, high in zip(order.free, edges[::2], edges[1::2], strict=True)}


def _ends(key: FreeKey, chosen: float) -> tuple[float, float]:
    if key.step:
        return max(min(key.low, chosen - key.step), 0), key.value_at(1) + key.step * (chosen == key.value_at(1))
    reach = LEAST_REACH * abs(chosen)
    return min(key.low, key.rounded(chosen - reach)), max(key.high, key.rounded(chosen + reach))


def _retreat_where_ruled_out(order: Order, best: Candidate, walks: Sequence[_Walk], judge: Judge) -> None:
    """The estimate is wrong about some toys, so each edge is stepped too, and comes in by half until it passes."""
    for retreat in range(MOST_RETREATS + 1):
        tries = [(walk, walk.held) for walk in walks if walk.held != walk.chosen]
        walks = []
        for (walk, value), cause in zip(tries, _causes(order, best, tries, judge), strict=True):
            if cause:
                walk.held = walk.rounded((walk.chosen + value) / 2) if retreat < MOST_RETREATS else walk.chosen
                walk.cause = cause
                walks.append(walk)


def _causes(
    order: Order, best: Candidate, tries: Sequence[tuple[_Walk, float]], judge: Judge | None
) -> list[str | None]:
    """Only toys that are sound and give the wished readings get games."""
    built = [build(order, best.values | {walk.key.key: value}) for walk, value in tries]
    causes = [each.fault or _wrong_reading(order, each.toy) for each in built]
    if judge:
        sound = {index: each.toy for index, each in enumerate(built) if each.toy and not causes[index]}
        for index, cause in zip(sound, judge(list(sound.values())), strict=True):
            causes[index] = cause
    return causes


def _wrong_reading(order: Order, toy: Toy | None) -> str | None:
    found = readings_of(toy, (wish.measure for wish in order.readings)) if toy else {}
    return next((wish.measure for wish in order.readings if not wish.holds(found.get(wish.measure))), None)


class _GameJudges:
    """Two ways to tell whether a toy near the chosen one plays as wished."""

    def __init__(self, order: Order, chosen: Toy, fresh: Estimates, trials: TrialGames, budget: SearchBudget) -> None:
        self._order, self._trials, self._budget, self._seed = order, trials, budget, first_seed(order, "room")
        self._wishes = [wish for wish in order.wishes if wish not in order.readings]
        self._narrowed = [_narrowed(wish, fresh[wish.measure]) for wish in self._wishes]
        (estimated,), stepped = self._estimates([chosen]), search_values(fresh)
        self._errors = {
            name: truth - estimate
            for name, truth in stepped.items()
            if truth is not None and (estimate := estimated.get(name)) is not None
        }

    def by_estimate(self, toys: Sequence[Toy]) -> list[str | None]:
        """On the same seeds for every toy, corrected by the estimate's error on the chosen one."""
        return [self._missed(measured(self._corrected(values))) for values in self._estimates(toys)]

    def by_stepping(self, toys: Sequence[Toy]) -> list[str | None]:
        """A few games, which tell only a plain miss."""
        causes = []
        played = self._trials.play(toys, STEPPING, self._seed, range(self._budget.first_look))
        for toy, rows in zip(toys, played, strict=True):
            found = estimates_of(toy, rows)
            missed = (wish.measure for wish in self._wishes if wish.measure != CAREFUL and wish.rules_out(found))
            falls = STANDING if not self._order.scatter and (found[STANDING].value or 0) < 0.5 else None
            causes.append(failure_in(rows) or falls or next(missed, None))
        return causes

    def _estimates(self, toys: Sequence[Toy]) -> list[Values]:
        games, careful_games = self._budget.nudging
        played = self._trials.play(toys, ESTIMATE, self._seed, range(games))
        found = [estimates_of(toy, rows) for toy, rows in zip(toys, played, strict=True)]
        if self._order.wants(CAREFUL):
            careful = self._trials.play(toys, CAREFUL_ESTIMATE, self._seed, range(careful_games))
            for estimates, own, rows in zip(found, careful, played, strict=True):
                estimates[CAREFUL] = careful_ratio(own, rows)
        return [search_values(estimates) for estimates in found]

    def _corrected(self, values: Values) -> Values:
        known = {name: value + self._errors.get(name, 0) for name, value in values.items() if value is not None}
        # Rounding keeps a figure that lies on the very end of its wish there.
        return {name: min(max(round(value, 9), 0), MEASURES[name].most) for name, value in known.items()}

    def _missed(self, values: Values) -> str | None:
        return next((wish.measure for wish in self._narrowed if not wish.holds(values.get(wish.measure))), None)


def _narrowed(wish: Wish, fresh: Estimate) -> Wish:
    """To err on the safe side, each end comes in by the fresh figure's standard error, but at most half way to it."""
    assert fresh.value is not None
    error = math.inf if fresh.low is None or fresh.high is None else (fresh.high - fresh.low) / (2 * Z)
    low = wish.low + min(error, (fresh.value - wish.low) / 2) if wish.low else 0
    is_open = wish.high == MEASURES[wish.measure].most
    return Wish(wish.measure, low, wish.high if is_open else wish.high - min(error, (wish.high - fresh.value) / 2))
