"""The toys that a search has tried, and how far each is from the wishes."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from archsim.lab.design.measures import CAREFUL, MEASURES, STANDING, Estimates
from archsim.lab.design.order import Order, Wish, value_in
from archsim.lab.design.readings import readings_of
from archsim.lab.design.trials import BuiltToy, build
from archsim.toy.shape.plane import Floats

UNPLAYABLE = 1000.0  # the least cost of a toy that is worth no game
UNKNOWN_NOTCHES = 8  # for a measure that its games do not tell
REACH = 0.25  # share of the ranges, over which what stepping found of one toy is trusted more than what it found of all
Values = Mapping[str, float | None]


class SteppedGames(NamedTuple):
    """What some stepped games of one toy found."""

    measures: Estimates
    games: int
    seed: int  # of the first
    failure: str | None  # how some of them broke off


@dataclass(eq=False)
class Candidate:
    """One toy, and what is known of it so far."""

    point: Floats
    values: dict[str, float]
    built: BuiltToy
    readings: Values  # those that are wished for
    estimated: Estimates = field(default_factory=dict)
    estimated_games: int = 0
    stepped: SteppedGames | None = None
    failure: str | None = None  # how any of its games broke off


class TriedToys:
    """Each toy is built once, however often a search comes upon it."""

    def __init__(self, order: Order) -> None:
        self.order = order
        self._known: dict[tuple[float, ...], Candidate] = {}

    def __iter__(self) -> Iterator[Candidate]:
        return iter(self._known.values())

    def __len__(self) -> int:
        return len(self._known)

    def given(self) -> Candidate:
        """The toy that the order starts from, brought within the ranges."""
        toy = self.order.toy
        return self.at(np.array([key.share_of(value_in(toy, key.key) or key.low) for key in self.order.free]))

    def at(self, point: Floats) -> Candidate:
        values = self.order.values_at(point.tolist())
        if (name := tuple(values.values())) not in self._known:
            built, wished = build(self.order, values), (wish.measure for wish in self.order.readings)
            readings = readings_of(built.toy, wished) if built.toy and not built.fault else {}
            self._known[name] = Candidate(point, values, built, readings)
        return self._known[name]


def search_values(estimates: Estimates) -> dict[str, float | None]:
    """Where most arches outlast the pieces there is no median; for the search, it is the longer the more do."""
    values = {name: estimate.value for name, estimate in estimates.items()}
    if values and values["median_pieces"] is None:
        values["median_pieces"] = (values["mean_pieces"] or 0) * (2 - 2 * (values["collapse_share"] or 0))
    return values


def expected(candidate: Candidate, stepped: Sequence[Candidate]) -> Values:
    """What stepping would find: the estimate, corrected by its errors on the nearest toys that were stepped."""
    if candidate.stepped:
        return {**search_values(candidate.stepped.measures), **candidate.readings}
    values = search_values(candidate.estimated)
    lessons = [
        (
            _weight(candidate.point, other.point) * other.stepped.games,
            search_values(other.stepped.measures),
            search_values(other.estimated),
        )
        for other in stepped
        if other.stepped
    ]
    for name, value in values.items():
        errors = [
            (weight, truth - estimate)
            for weight, truths, estimates in lessons
            if (truth := truths.get(name)) is not None and (estimate := estimates.get(name)) is not None
        ]
        if value is not None and errors:
            # An estimate of no error counts too, so that a lesson fades with distance.
            weights, gaps = np.array([*errors, (_weight(np.zeros(1), np.ones(1) * REACH) * 50, 0.0)]).T
            values[name] = min(max(value + float(np.average(gaps, weights=weights)), 0), MEASURES[name].most)
    return {**values, **candidate.readings}


def cost(order: Order, candidate: Candidate, values: Values, leeway: bool = True) -> float:
    """0 for a toy that meets every wish. Careful games are dear, so a wish for them counts once they are played."""
    if candidate.built.fault:
        return UNPLAYABLE * (1 + candidate.built.shortfall)
    total = sum(
        max(miss(wish, values.get(wish.measure), leeway), _for_no_median(wish, values))
        for wish in order.wishes
        if wish.measure != CAREFUL or CAREFUL in values
    )
    if not order.scatter and (values.get(STANDING) or 0) < 0.5:  # stepping felled what statics lets stand
        total += UNPLAYABLE / 2
    if candidate.failure:
        total += UNPLAYABLE / 2
    # Among toys that never fall, all measures are alike, and only the margin shows the way to one that does.
    return total + (candidate.built.reserve if total and not values.get("collapse_share") else 0.0)


def meets(order: Order, candidate: Candidate, stepped: SteppedGames) -> bool:
    """Whether these games and the toy's readings bear out every wish."""
    values = {name: estimate.value for name, estimate in stepped.measures.items()} | dict(candidate.readings)
    stands = bool(order.scatter) or (values[STANDING] or 0) >= 0.5
    return stands and not stepped.failure and all(wish.holds(values[wish.measure]) for wish in order.wishes)


def miss(wish: Wish, value: float | None, leeway: bool) -> float:
    """It grows as the square near the range, and in proportion further off, so no hopeless wish drowns the rest."""
    return math.hypot(1, UNKNOWN_NOTCHES if value is None else wish.notches_off(value, leeway)) - 1


def measured(values: Values) -> Values:
    """Without the median that `search_values` makes up."""
    return {**values, "median_pieces": None} if _outlasting(values) else values


def _outlasting(values: Values) -> float:
    """How many more than half of the arches never fall."""
    return max(0.5 - (values.get("collapse_share") or 0), 0)


def _for_no_median(wish: Wish, values: Values) -> float:
    """However long a game is wished for, one without a median misses."""
    return 1 + 4 * _outlasting(values) if wish.measure == "median_pieces" and _outlasting(values) else 0.0


def _weight(one: Floats, other: Floats) -> float:
    return float((np.mean((one - other) ** 2) + 0.03**2) ** -1.5)
