"""Ratings by Bradley and Terry's model, on Elo's scale.

All the games of one seed have the same dice, so they are not independent. The unit of chance is therefore the seed: the
ratings' covariance is the sandwich estimate, from how much each seed's results as a whole differ from those expected.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from statistics import NormalDist

import numpy as np

from archsim.lab.bench.statistics import Z
from archsim.toy.shape.plane import Floats

POINTS_A_LOGIT = 400 / math.log(10)  # a lead of 400 points is odds of ten to one
FALSE_CLAIMS = 0.05  # the chance that any player is wrongly called better than another

# For each pair of players, what the first of them scored on one seed: from 0 to 1, or None if it does not count.
SeedScores = tuple[float | None, ...]


@dataclass(frozen=True)
class Ratings:
    """By player, in points. Their mean is 0."""

    points: Floats
    covariance: Floats

    def interval(self, player: int) -> tuple[float, float]:
        half = Z * math.sqrt(self.covariance[player, player])
        return float(self.points[player]) - half, float(self.points[player]) + half

    def lead(self, player: int, other: int) -> tuple[float, float]:
        """In points, and its standard error."""
        variance = self.covariance[player, player] + self.covariance[other, other] - 2 * self.covariance[player, other]
        return float(self.points[player] - self.points[other]), math.sqrt(variance)

    def clear_leads(self) -> set[tuple[int, int]]:
        """Each better player with a worse. Holm's method allows for the number of pairs that are compared."""
        leads = []
        for pair in combinations(range(len(self.points)), 2):
            lead, error = self.lead(*pair)
            leads.append((abs(lead) / error, pair if lead > 0 else pair[::-1]))
        clear = set()
        for done, (standard_errors, pair) in enumerate(sorted(leads, reverse=True)):
            if 2 * NormalDist().cdf(-standard_errors) > FALSE_CLAIMS / (len(leads) - done):
                break
            clear.add(pair)
        return clear


def rate(players: int, seeds: Mapping[SeedScores, int]) -> Ratings:
    """`seeds` counts the seeds that ended each way. The pairs are in the order of `itertools.combinations`."""
    sides = np.array([np.eye(players)[one] - np.eye(players)[other] for one, other in combinations(range(players), 2)])
    # Each pair is also given a seed that one swept and a seed that the other swept, as in Agresti and Coull's interval.
    # That keeps a clean sweep's rating finite, and the interval of a few games wide. Each weighs 2 / players.
    made_up = [
        [score if at == pair else None for at in range(len(sides))] for pair in range(len(sides)) for score in (0, 1)
    ]
    scores = np.array([*seeds, *made_up], dtype=float)
    weights = np.array([*seeds.values(), *[2 / players] * len(made_up)])
    meetings, scored = weights @ ~np.isnan(scores), weights @ np.nan_to_num(scores)

    logits = np.zeros(players)
    for _ in range(200):  # Newton's method, in steps too short to overshoot
        expected = 1 / (1 + np.exp(-sides @ logits))
        inverse = _inverse_for_mean_of_zero(sides.T * (meetings * expected * (1 - expected)) @ sides)
        step = inverse @ sides.T @ (scored - meetings * expected)
        if (longest := abs(step).max()) < 1e-10:
            break
        logits += step / max(2 * longest, 1)
    pulls = np.nan_to_num(scores - expected) @ sides @ inverse  # of each seed, on each player's rating
    # A spread that is judged from few seeds is itself unsure. This widens it about as much as Student's t does.
    counted = sum(count for seed, count in seeds.items() if any(score is not None for score in seed))
    unsure = (counted + 4) / (counted + 1)
    return Ratings(POINTS_A_LOGIT * logits, POINTS_A_LOGIT**2 * unsure * (pulls.T * weights) @ pulls)


def _inverse_for_mean_of_zero(information: Floats) -> Floats:
    """Games tell only differences, so the matrix has no inverse until the mean is held."""
    mean = 1 / len(information)
    return np.asarray(np.linalg.inv(information + mean) - mean, dtype=float)


def score_interval(scores: Mapping[float, int]) -> list[float]:
    """The 95% interval of one player's mean score against one other, from the count of seeds with each score."""
    lead, error = rate(2, {(score,): count for score, count in scores.items()}).lead(0, 1)
    return [1 / (1 + math.exp(-end / POINTS_A_LOGIT)) for end in (lead - Z * error, lead + Z * error)]
