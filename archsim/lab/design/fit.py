"""Fitting the free keys to readings by damped least squares, and telling how closely the readings settle each key."""

import math
from collections.abc import Iterator

import numpy as np

from archsim.lab.design.candidates import Candidate, TriedToys
from archsim.lab.design.order import Order, Wish
from archsim.toy.shape.plane import Floats

NUDGE = 0.01  # share of a key's range, over which slopes are taken
MOST_STEPS = 25
DAMPINGS = (1e-3, 1e-1, 1, 10, 100, 1000)  # tried in turn, as shares of the misfit's root, until a step gains
INNER, OUTSIDE_WEIGHT = 0.9, 10  # Past this share of the way to a range's end, a miss counts so much more.
DRAWN_A_KEY, MOST_STARTS = 25, 6


def fit(tried: TriedToys) -> None:
    """Start from the given toy, so that what the readings leave open stays near it, and then from random toys."""
    for start in _starts(tried):
        if fits(tried.order, fitted(tried, start)):
            return


def _starts(tried: TriedToys) -> Iterator[Candidate]:
    order = tried.order
    yield tried.given()
    points = np.random.default_rng(order.seed).random((DRAWN_A_KEY * len(order.free), len(order.free)))
    yield from sorted(map(tried.at, points), key=lambda each: misfit(order, each))[:MOST_STARTS]


def best_fit(tried: TriedToys) -> Candidate | None:
    order, built = tried.order, [each for each in tried if each.built.toy]
    return min(built, key=lambda each: (not fits(order, each), misfit(order, each), each.built.shortfall), default=None)


def fits(order: Order, candidate: Candidate) -> bool:
    return all(wish.holds(candidate.readings.get(wish.measure)) for wish in order.readings)


def misfit(order: Order, candidate: Candidate) -> float:
    """0 with every reading in the middle of its range, and infinite for a toy that does not give them all."""
    misses = _misses(order, candidate)
    return math.inf if misses is None else float((_weighted(misses) ** 2).sum())


def fitted(tried: TriedToys, start: Candidate) -> Candidate:
    """The best fit near a toy."""
    order, best = tried.order, start
    for _ in range(MOST_STEPS):
        misses = _misses(order, best)
        if misses is None or not misses.any():
            break
        weights, before = np.where(abs(misses) > INNER, OUTSIDE_WEIGHT, 1), misfit(order, best)
        slopes = weights[:, None] * _slopes(tried, best, misses)
        steps = (_step(best.point, slopes, _weighted(misses), share * math.sqrt(before)) for share in DAMPINGS)
        best = next((each for each in map(tried.at, steps) if misfit(order, each) < before), best)
        if misfit(order, best) > 0.99 * before:
            break
    return best


def spans(tried: TriedToys, best: Candidate) -> dict[str, tuple[float, float]]:
    """For each key, the values that may fit too if the other keys make up for it, by the slopes at the best fit.

    Each reading can move only within its wish, and each key within its range. Any left inverse of those slopes turns
    these bounds into bounds on the keys, which are exact if there are as many independent readings as keys.
    """
    order, point = tried.order, best.point
    misses = _misses(order, best)
    assert misses is not None
    closed = [wish.is_closed for wish in order.readings]
    slopes = np.vstack([_slopes(tried, best, misses)[closed], np.eye(len(point))])
    reach = abs(np.linalg.pinv(slopes)) @ np.append(1 + abs(misses[closed]), np.maximum(point, 1 - point))
    lows, highs = (order.values_at(np.clip(point + way * reach, 0, 1).tolist()) for way in (-1, 1))
    return {key: (lows[key], highs[key]) for key in lows}


def _step(point: Floats, slopes: Floats, misses: Floats, damping: float) -> Floats:
    """A key that is pressed against an end of its range stays there, and the others make up for it."""
    downhill = -slopes.T @ misses
    slopes = slopes * ~((point <= 0) & (downhill < 0) | (point >= 1) & (downhill > 0))
    step = np.linalg.solve(slopes.T @ slopes + damping * np.eye(len(point)), -slopes.T @ misses)
    return np.asarray(np.clip(point + step, 0, 1))


def _slopes(tried: TriedToys, at: Candidate, misses: Floats) -> Floats:
    """Of each miss, by each key's share of its range."""
    slopes = np.zeros((len(misses), len(at.point)))
    for index, key in enumerate(tried.order.free):
        for way in (1, -1):
            other = tried.at(key.nudged(at.point, index, way * NUDGE))
            moved = key.share_of(other.values[key.key]) - key.share_of(at.values[key.key])
            if moved and (theirs := _misses(tried.order, other)) is not None:
                slopes[:, index] = (theirs - misses) / moved
                break
    return slopes


def _misses(order: Order, candidate: Candidate) -> Floats | None:
    known = [(wish, value) for wish in order.readings if (value := candidate.readings.get(wish.measure)) is not None]
    return np.array([_miss(*pair) for pair in known]) if len(known) == len(order.readings) else None


def _miss(wish: Wish, value: float) -> float:
    """It is 1 or -1 at an end of the range. A range with one end has no middle, so any value well within will do."""
    if wish.is_closed:
        return (2 * value - wish.low - wish.high) / (wish.high - wish.low)
    return wish.notches_off(value, leeway=True)


def _weighted(misses: Floats) -> Floats:
    return misses + (OUTSIDE_WEIGHT - 1) * (misses - np.clip(misses, -INNER, INNER))
