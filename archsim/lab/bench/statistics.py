"""Estimates with 95% intervals, from counts alone, so that memory does not grow with the games."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any

Z = 1.959964


def share(count: int, total: int) -> dict[str, Any]:
    """With Wilson's interval, which stays honest near 0 and 1."""
    if not total:
        return {"count": count, "share": None, "low": None, "high": None}
    middle = (count + Z**2 / 2) / (total + Z**2)
    half = Z * math.sqrt(count * (total - count) / total + Z**2 / 4) / (total + Z**2)
    return {"count": count, "share": count / total, "low": max(middle - half, 0), "high": min(middle + half, 1)}


@dataclass
class Mean:
    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.count, self.total, self.squares = self.count + 1, self.total + value, self.squares + value**2

    def estimate(self) -> dict[str, Any]:
        """With Student's interval, from five values on."""
        mean = self.total / self.count if self.count else None
        if mean is None or self.count < 5:
            return {"mean": mean, "low": None, "high": None}
        freedom = self.count - 1
        t = Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3  # Cornish and Fisher's series
        half = t * math.sqrt((self.count * self.squares - self.total**2) / freedom) / self.count
        return {"mean": mean, "low": mean - half, "high": mean + half}


def survival(fell: Counter[int], censored: Counter[int]) -> list[dict[str, Any]]:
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
            edge = share(round(standing) * at_risk, at_risk if standing else games)
            low, high = edge["low"], edge["high"]
        curve.append({"pieces": pieces, "standing": standing, "low": low, "high": high, "at_risk": at_risk})
        at_risk -= fell[pieces] + censored[pieces]
    return curve


def median(curve: list[dict[str, Any]], line: str = "standing") -> float | None:
    """Where a line of the survival curve crosses one half; None if it never does."""
    reached, passed = (next((p["pieces"] for p in curve if p[line] < 0.5 + slack), None) for slack in (1e-9, -1e-9))
    return reached if reached is None or passed in (None, reached) else (reached + passed) / 2
