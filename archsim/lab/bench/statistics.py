"""Estimates with 95% intervals, from counts alone, so that memory does not grow with the games."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

Z = 1.959964
ROUNDING = 1e-9  # a share this near to one half is one half


@dataclass(frozen=True)
class Share:
    """A count, as a share of some total. None where that total is 0."""

    count: int
    share: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Mean:
    """None where there are too few values."""

    mean: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class SurvivalPoint:
    """The share of arches that outlast this count of pieces."""

    pieces: int
    standing: float
    low: float
    high: float
    at_risk: int


@dataclass(frozen=True)
class Median:
    """Where a survival curve and the edges of its band cross one half. None where one never does."""

    pieces: float | None
    low: float | None
    high: float | None


def share(count: int, total: int) -> Share:
    return Share(count, count / total, *_wilson(count, total)) if total else Share(count, None, None, None)


def share_a_seat(count: int, total: int, seats: int) -> Share:
    """For a bot that holds several seats. A game has one loser, so the interval is that of all its seats, divided."""
    if not total:
        return share(count, total)
    low, high = _wilson(count, total)
    return Share(count, count / total / seats, low / seats, high / seats)


def _wilson(count: int, total: int) -> tuple[float, float]:
    """Wilson's interval, which stays honest near 0 and 1."""
    middle = (count + Z**2 / 2) / (total + Z**2)
    half = Z * math.sqrt(count * (total - count) / total + Z**2 / 4) / (total + Z**2)
    return middle - half if count else 0.0, middle + half if count < total else 1.0


@dataclass
class RunningMean:
    """Sums of whole numbers, which are exact in any order."""

    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.count, self.total, self.squares = self.count + 1, self.total + value, self.squares + value**2

    def estimate(self, least: float = -math.inf, most: float = math.inf) -> Mean:
        """With Student's interval, from five values on, cut to what a value can be."""
        mean = self.total / self.count if self.count else None
        if mean is None or self.count < 5:
            return Mean(mean, None, None)
        freedom = self.count - 1
        t = Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3  # Cornish and Fisher's series
        half = t * math.sqrt((self.count * self.squares - self.total**2) / freedom) / self.count
        return Mean(mean, max(mean - half, least), min(mean + half, most))


def survival(fell: Counter[int], censored: Counter[int]) -> tuple[SurvivalPoint, ...]:
    """Kaplan and Meier's estimate of the share of arches that outlast each count of pieces.

    The interval is Greenwood's on the log-log scale, and Wilson's while the estimate is 0 or 1.
    """
    games = at_risk = fell.total() + censored.total()
    standing, variance, curve = 1.0, 0.0, []
    for pieces in range(max([*fell, *censored], default=-1) + 1):
        standing *= 1 - fell[pieces] / at_risk
        if 0 < standing < 1:
            variance += fell[pieces] / (at_risk * (at_risk - fell[pieces])) if fell[pieces] else 0
            stretch = math.exp(Z * math.sqrt(variance) / -math.log(standing))
            low, high = standing**stretch, standing ** (1 / stretch)
        else:
            low, high = _wilson(at_risk, at_risk) if standing else _wilson(0, games)
        curve.append(SurvivalPoint(pieces, standing, low, high, at_risk))
        at_risk -= fell[pieces] + censored[pieces]
    return tuple(curve)


def median(curve: Sequence[SurvivalPoint]) -> Median:
    return Median(
        _half_way({point.pieces: point.standing for point in curve}),
        _half_way({point.pieces: point.low for point in curve}),
        _half_way({point.pieces: point.high for point in curve}),
    )


def _half_way(line: Mapping[int, float]) -> float | None:
    """Where a falling line runs level at one half, this is the middle of that stretch."""
    reached = next((pieces for pieces, standing in line.items() if standing < 0.5 + ROUNDING), None)
    passed = next((pieces for pieces, standing in line.items() if standing < 0.5 - ROUNDING), None)
    if reached is None or passed is None or passed == reached:
        return reached
    return (reached + passed) / 2
