"""The measures that can be wished for, and their estimates from games played."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from archsim.game.summary import GameSummary
from archsim.lab.bench.plan import GameRow, is_unbuilt
from archsim.lab.bench.statistics import Share, Z, share
from archsim.lab.bench.totals import CAUSES, GameTally
from archsim.lab.design.readings import FELLING, PERIOD, known_mass
from archsim.toy.spec.model import Toy

EARLY_PIECES = 5
SEATS = 2
CAREFUL, STANDING = "careful_ratio", "standing_share"


@dataclass(frozen=True)
class Measure:
    """One number that describes a toy, or how it plays."""

    meaning: str
    most: float
    notch: float  # a difference that a player would just notice; misses in different measures are compared by it


def _share(meaning: str) -> Measure:
    return Measure(meaning, 1, 0.08)


MEASURES = {
    "median_pieces": Measure("Median pieces placed before the fall", 1000, 2.5),
    "mean_pieces": Measure("Mean pieces placed", 1000, 2.5),
    "collapse_share": _share("Games that end in a fall"),
    "early_share": Measure(f"Games that fall with {EARLY_PIECES} pieces or fewer", 1, 0.04),
    "removal_share": _share("Games that reach the removal phase"),
    "slide_share": _share("Falls that begin with a slide"),
    "hinge_share": _share("Falls that begin with a hinge"),
    "tip_share": _share("Falls after the base strikes the table"),
    "first_joint_share": _share("Falls that begin at the commonest joint or its mirror image"),
    "tilt_deg": Measure("Mean tilt of the base at the fall, in degrees", 90, 1.5),
    CAREFUL: Measure("Careful players' mean pieces over random players'", 100, 0.12),
    "first_loses_share": _share("Falls for which the first to play loses; 0.5 is fair"),
    STANDING: Measure("Toys that stand when they are set up", 1, 0.04),
    PERIOD: Measure("One small swing of the empty toy, there and back, in seconds", 1000, 0.05),
    FELLING: Measure("Slope of the table that fells the empty arch, in degrees", 90, 0.2),
}


def measure_named(name: str) -> Measure:
    if mass := known_mass(name):
        return Measure(f"Tilt of the base with {mass.grams:g} g in cup {mass.cup}, in degrees", 90, 0.3)
    return MEASURES[name]


class Estimate(NamedTuple):
    """With its 95% interval. None where the games do not tell, as for the causes when nothing fell."""

    value: float | None
    low: float | None = None
    high: float | None = None


Estimates = dict[str, Estimate]


def estimates_of(toy: Toy, rows: Sequence[GameRow]) -> Estimates:
    """Of games between random bots. A toy that could not be built does not stand, and counts in nothing else."""
    tally = GameTally(("bot:random",) * SEATS, len(toy.all_pieces))
    for row in rows:
        tally.add(row.result, row.heading.first)
    totals, games = tally.totals(), _ended(rows)
    falls = [game for game in games if game.collapsed]
    pairs = Counter(min(game.joint, toy.arch.blocks - game.joint) for game in falls if game.joint is not None)
    shares = {
        "collapse_share": totals.collapse_share,
        "early_share": share(sum(game.pieces_placed <= EARLY_PIECES for game in falls), len(games)),
        "removal_share": totals.removal_share,
        **{f"{cause}_share": totals.causes[cause] for cause in CAUSES},
        "first_joint_share": share(max(pairs.values(), default=0), len(falls)),
        "first_loses_share": totals.losses_by_order[0],
        STANDING: totals.standing_share,
    }
    return {
        "median_pieces": Estimate(*vars(totals.median_pieces).values()),
        "mean_pieces": Estimate(*vars(totals.mean_pieces).values()),
        "tilt_deg": _mean([abs(game.tilt_deg or 0) for game in falls]),
        **{name: _of_share(found) for name, found in shares.items()},
    }


def failure_in(rows: Sequence[GameRow]) -> str | None:
    """Games that broke off are in no figure, so the figures of the rest may flatter their toy."""
    failed = [row.result for row in rows if row.result.status == "error" and not is_unbuilt(row.result)]
    return f"{len(failed)} of {len(rows)} games broke off, the first with: {failed[0].reason}" if failed else None


def careful_ratio(careful: Sequence[GameRow], random: Sequence[GameRow]) -> Estimate:
    """The interval is by the delta method, on the ratio's logarithm."""
    lengths = [np.array([game.pieces_placed for game in _ended(rows)]) for rows in (careful, random)]
    if not all(len(each) > 1 and each.any() for each in lengths):
        return Estimate(None)
    ratio = float(lengths[0].mean() / lengths[1].mean())
    spread = math.exp(Z * math.sqrt(sum(each.var(ddof=1) / len(each) / each.mean() ** 2 for each in lengths)))
    return Estimate(ratio, ratio / spread, ratio * spread)


def _ended(rows: Sequence[GameRow]) -> list[GameSummary]:
    return [row.result for row in rows if row.result.status != "error"]


def _of_share(found: Share) -> Estimate:
    return Estimate(found.share, found.low, found.high)


def _mean(values: Sequence[float]) -> Estimate:
    if len(values) < 2:
        return Estimate(values[0] if values else None)
    mean, half = float(np.mean(values)), Z * float(np.std(values, ddof=1)) / math.sqrt(len(values))
    return Estimate(mean, max(mean - half, 0), mean + half)
