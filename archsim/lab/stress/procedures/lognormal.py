"""A lognormal distribution, fitted to values of which some are only known to exceed a bound."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from archsim.toy.shape.plane import Floats

CONFIDENCE = 0.95
FEWEST = 3  # different values
_NORMAL = NormalDist()
_ROUNDS = 2000  # of expectation and maximisation, which is slow to settle when nearly all is censored
_TAILS = ((1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2)


@dataclass(frozen=True, eq=False)
class Lognormal:
    """The likeliest fit, and a grid of other fits, each weighted by how well it explains the values."""

    median: float
    dispersion: float  # the standard deviation of the logarithm
    _means: Floats  # of the logarithm
    _deviations: Floats
    _weights: Floats

    @property
    def median_interval(self) -> tuple[float, float]:
        low, high = self._interval(self._means)
        return math.exp(low), math.exp(high)

    @property
    def dispersion_interval(self) -> tuple[float, float]:
        return self._interval(self._deviations)

    def share_below(self, value: float) -> float:
        return _NORMAL.cdf(math.log(value / self.median) / self.dispersion)

    def share_interval(self, value: float) -> tuple[float, float]:
        low, high = self._interval((math.log(value) - self._means) / self._deviations)
        return _NORMAL.cdf(low), _NORMAL.cdf(high)

    def _interval(self, by_fit: Floats) -> tuple[float, float]:
        low, high = np.quantile(by_fit, _TAILS, weights=self._weights, method="inverted_cdf")
        return float(low), float(high)


def fit_lognormal(values: Sequence[float], exceeded: Sequence[float] = ()) -> Lognormal | None:
    """`exceeded` has a bound for each censored value. None if the values are too few to fit.

    The grid has the prior 1/σ, so with nothing censored the intervals are Student's and the chi-squared one.
    """
    if len({round(value, 9) for value in values}) < FEWEST or min(values) <= 0:
        return None
    logs, bounds = np.log(values), np.log(exceeded)
    mean, deviation = _likeliest(logs, bounds)

    # Axes: (deviation, mean). Both spread as far as so many values leave them in doubt.
    reach = np.linspace(-1, 1, 241)
    deviations = deviation * np.exp(reach * 6 / math.sqrt(len(logs) - 1))[:, None]
    means = mean + deviations * reach * 7 / math.sqrt(len(logs))
    squares = len(logs) * (logs.var() + (logs.mean() - means) ** 2)
    likelihood = -len(logs) * np.log(deviations) - squares / (2 * deviations**2)
    for bound, count in zip(*np.unique(bounds, return_counts=True), strict=True):
        likelihood += count * np.log(_share_above((bound - means) / deviations))
    weights = np.exp(likelihood - likelihood.max()) * deviations  # a row's cells are as wide as its deviation
    deviations = np.broadcast_to(deviations, means.shape)
    return Lognormal(math.exp(mean), deviation, means.ravel(), deviations.ravel(), weights.ravel())


def _likeliest(logs: Floats, bounds: Floats) -> tuple[float, float]:
    """The mean and the deviation. Each round puts for the censored values what the last fit expects of them."""
    everything = np.concatenate([logs, bounds])
    mean, deviation = float(everything.mean()), float(everything.std())
    for _ in range(_ROUNDS if bounds.size else 0):
        scores = (bounds - mean) / deviation
        hazards = np.exp(-(scores**2) / 2) / math.sqrt(2 * math.pi) / _share_above(scores)
        everything = np.concatenate([logs, mean + deviation * hazards])
        hidden_variance = deviation**2 * (1 + scores * hazards - hazards**2).sum() / everything.size
        mean, deviation = float(everything.mean()), math.sqrt(everything.var() + hidden_variance)
    return mean, deviation


def _share_above(scores: Floats) -> Floats:
    """Of a standard normal distribution. Never 0, so that it has a logarithm."""
    shares: Floats = np.vectorize(math.erfc)(scores / math.sqrt(2)) / 2
    return shares.clip(min=1e-300)
