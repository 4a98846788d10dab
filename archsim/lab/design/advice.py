"""What a finished search can tell a designer: which keys matter, and which wishes stand in each other's way."""

from dataclasses import dataclass
from itertools import combinations

from archsim.lab.design.candidates import Candidate, Values, measured, search_values
from archsim.lab.design.measures import measure_named
from archsim.lab.design.order import Wish
from archsim.lab.design.search import Search

NUDGE = 0.1  # share of a key's range, each way
BREAKS_NOTCHES = 10  # the effect of a nudge that leaves no toy to play
LARGEST_CONFLICT = 3


@dataclass(frozen=True)
class Influence:
    """What the estimate expects as one key goes from a little less to a little more."""

    key: str
    less: float
    more: float
    notches: float  # the changes in all wished measures, added up
    measure: str | None  # the one that changes most; None if one of the two toys cannot be played
    change: tuple[float | None, float | None] | None
    fault: str | None


@dataclass(frozen=True)
class Conflict:
    """Wishes that no toy that was tried met together, though it met any fewer of them."""

    wishes: tuple[Wish, ...]
    nearest: float | None  # for a wish that is out of reach alone: the nearest value of any toy


def influences(search: Search, best: Candidate) -> tuple[Influence, ...]:
    """The key that matters most comes first."""
    pairs = [
        (search.tried.at(key.nudged(best.point, index, -NUDGE)), search.tried.at(key.nudged(best.point, index, NUDGE)))
        for index, key in enumerate(search.order.free)
    ]
    search.estimate([candidate for pair in pairs for candidate in pair], search.budget.nudging, all_careful=True)
    found = [_influence(search, key.key, *pair) for key, pair in zip(search.order.free, pairs, strict=True)]
    return tuple(sorted(found, key=lambda influence: -influence.notches))


def _influence(search: Search, key: str, less: Candidate, more: Candidate) -> Influence:
    ends = less.values[key], more.values[key]
    if fault := less.built.fault or more.built.fault:
        return Influence(key, *ends, BREAKS_NOTCHES, None, None, fault)
    before, after = ({**search_values(each.estimated), **each.readings} for each in (less, more))
    changes = {
        wish.measure: (start, end)
        for wish in search.order.wishes
        if (start := before.get(wish.measure)) is not None and (end := after.get(wish.measure)) is not None
    }
    notches = {name: abs(end - start) / measure_named(name).notch for name, (start, end) in changes.items()}
    most = max(notches, key=notches.__getitem__, default=None)
    change = (measured(before)[most], measured(after)[most]) if most else None
    return Influence(key, *ends, sum(notches.values()), most, change, None)


def conflicts(search: Search) -> tuple[Conflict, ...]:
    """The smallest sets of wishes that were never met together, by stepping or by the corrected estimate."""
    enough = search.budget.searching.random
    seen = [measured(search.expected(each)) for each in search.tried if each.estimated_games >= enough]
    found: list[Conflict] = []
    wishes = search.order.wishes
    for size in [*range(1, min(LARGEST_CONFLICT, len(wishes) - 1) + 1), len(wishes)] if seen else []:
        for group in combinations(wishes, size):
            explained = any(set(conflict.wishes) <= set(group) for conflict in found)
            if not explained and not any(_meets(group, values) for values in seen):
                found.append(Conflict(group, _nearest(group[0], seen) if size == 1 else None))
    return tuple(found)


def _meets(wishes: tuple[Wish, ...], values: Values) -> bool:
    return all(wish.holds(values.get(wish.measure)) for wish in wishes)


def _nearest(wish: Wish, seen: list[Values]) -> float | None:
    known = [value for values in seen if (value := values.get(wish.measure)) is not None]
    return min(known, key=lambda value: wish.notches_off(value, leeway=False), default=None)
