"""What is ordered: wishes for the game, and the keys of the toy that may change to meet them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from archsim.base import arguments
from archsim.base.errors import InputError, brief, suggestion
from archsim.files.numbers import read_number
from archsim.game.bare_game import referee_for
from archsim.lab.design.measures import MEASURES, SEATS, STANDING, Estimate, Estimates, measure_named
from archsim.lab.design.readings import CUP_TILT_EXAMPLE, check_reading, is_reading
from archsim.toy.shape.plane import Floats
from archsim.toy.spec.arch import idle_keys
from archsim.toy.spec.changes import entry_of
from archsim.toy.spec.model import KEYS, LISTED_SECTIONS, SECTIONS, Toy
from archsim.toy.spec.refusals import limits_of, range_text, unknown_key
from archsim.toy.spec.scatter import Scatter
from archsim.toy.spec.syntax import key_spelling
from archsim.toy.spec.units import key_in_cm, to_cm

MOST_FREE = 16
DIGITS = 4  # of a value that is tried, so that the toy file is one that a person could have written
WIDE = 5  # a key whose range spans this factor is searched by its logarithm
STANDING_WITH_SCATTER = 0.95  # unless it is wished otherwise
Ranges = Mapping[str, Sequence[float | None] | str]


@dataclass(frozen=True)
class Wish:
    """A range for one measure, with both its ends."""

    measure: str
    low: float
    high: float

    @property
    def is_closed(self) -> bool:
        """Whether both its ends were given."""
        return self.low > 0 and self.high < measure_named(self.measure).most

    def holds(self, value: float | None) -> bool:
        return value is not None and self.low <= value <= self.high

    def holds_firmly(self, estimate: Estimate) -> bool:
        return self.holds(estimate.low) and self.holds(estimate.high)

    def rules_out(self, found: Estimates) -> bool:
        estimate = found[self.measure]
        if estimate.value is None:
            return True
        return (estimate.low or 0) > self.high or (estimate.high is not None and estimate.high < self.low)

    def notches_off(self, value: float, leeway: bool) -> float:
        """With `leeway`, from the range's inner part, where other games will find the toy within the range too."""
        measure = measure_named(self.measure)
        inset = min(0.4 * (self.high - self.low), measure.notch) if leeway else 0.0
        low = self.low + inset if self.low > 0 else 0
        high = self.high - inset if self.high < measure.most else measure.most
        return max(low - value, value - high, 0) / measure.notch


@dataclass(frozen=True)
class FreeKey:
    """A key that may change, and how far."""

    key: str
    low: float
    high: float
    step: int | None  # between its values, if they are whole

    @property
    def count(self) -> int:
        """Of its values, if they are whole."""
        return round(self.high - self.low) // (self.step or 1) + 1

    def value_at(self, share: float) -> float:
        if self.step:
            return round(self.low) + self.step * min(int(share * self.count), self.count - 1)
        value = self.low * (self.high / self.low) ** share if self._wide else self.low + (self.high - self.low) * share
        return min(max(self.rounded(value), self.low), self.high)

    @staticmethod
    def rounded(value: float) -> float:
        return float(f"{value:.{DIGITS}g}")

    def nudged(self, point: Floats, index: int, share: float) -> Floats:
        """A point with this key, which is at `index`, moved by a share of its range, or by a step if that is more."""
        moved, size = point.copy(), max(abs(share), 1 / self.count if self.step else 0)
        moved[index] = min(max(point[index] + math.copysign(size, share), 0), 1)
        return moved

    def share_of(self, value: float) -> float:
        """Of the way through its range."""
        value = min(max(value, self.low), self.high)
        if self._wide:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5

    @property
    def _wide(self) -> bool:
        return not self.step and 0 < WIDE * self.low <= self.high


@dataclass(frozen=True)
class Order:
    """All that fixes a design."""

    toy: Toy
    wishes: tuple[Wish, ...]
    free: tuple[FreeKey, ...]
    scatter: Scatter
    seed: int

    @property
    def readings(self) -> tuple[Wish, ...]:
        """The wishes for what an owner can measure."""
        return tuple(wish for wish in self.wishes if is_reading(wish.measure))

    @property
    def needs_games(self) -> bool:
        return self.readings != self.wishes

    def wants(self, measure: str) -> bool:
        return any(wish.measure == measure for wish in self.wishes)

    def values_at(self, point: Sequence[float]) -> dict[str, float]:
        """A point has each key's share of the way through its range."""
        return {free.key: free.value_at(share) for free, share in zip(self.free, point, strict=True)}


def read_order(toy: Toy, want: Ranges, free: Ranges, scatter: Scatter, seed: int) -> Order:
    referee_for(toy, SEATS)
    wishes = [_wish(toy, *entry) for entry in _entries(want, "--want", "median_pieces=20..30").items()]
    keys = [_free_key(toy, *entry) for entry in _entries(free, "--free", "arch.friction=0.2..0.6").items()]
    if len({each.key for each in keys}) < len(keys):
        raise InputError("--free: a length is given twice, in different units.")
    if len(keys) > MOST_FREE:
        raise InputError(f"--free: {len(keys)} keys are too many to search. Allowed: up to {MOST_FREE}.")
    if scatter and all(wish.measure != STANDING for wish in wishes):
        wishes.append(Wish(STANDING, STANDING_WITH_SCATTER, 1))
    return Order(toy, tuple(wishes), tuple(keys), scatter, seed)


def parse_ranges(options: Iterable[str], flag: str) -> dict[str, str]:
    """Read `--want` or `--free` options."""
    ranges: dict[str, str] = {}
    for option in options:
        name, equals, text = option.partition("=")
        if not equals:
            raise InputError(f"{flag}: {brief(option)} is not NAME=LOW..HIGH.")
        if name in ranges:
            raise InputError(f"{flag}: {brief(name)} is given twice.")
        ranges[name] = text
    return ranges


def value_in(toy: Toy, key: str) -> float | None:
    section, *rest = key.split(".")
    part = getattr(toy, section)
    value: float | None = getattr(part[int(rest[0])] if section in LISTED_SECTIONS else part, rest[-1])
    return value


def _entries(given: object, flag: str, example: str) -> dict[str, object]:
    if not isinstance(given, Mapping) or not given:
        raise InputError(f"Give at least one {flag}, such as {example}; in Python, a dict of names and (low, high).")
    entries = {key_spelling(name): ends for name, ends in given.items()}
    if len(entries) < len(given):
        raise InputError(f"{flag}: a name is given twice, in different spellings.")
    return entries


def _wish(toy: Toy, name: str, given: object) -> Wish:
    if is_reading(name):
        check_reading(toy, name)
    elif "cup" in name:
        raise InputError(f"{brief(name)} is not a measure. Name a mass and its cup as in {CUP_TILT_EXAMPLE}.")
    elif name not in MEASURES:
        raise InputError(f"{brief(name)} is not a measure. {suggestion(name, [*MEASURES, CUP_TILT_EXAMPLE])}")
    most = measure_named(name).most
    low, high = _ends(name, given, percent=most == 1)
    low, high = low or 0.0, most if high is None else high
    if not 0 <= low <= high <= most:
        hint = " For percentages, write 90%..100%." if most == 1 else ""
        raise InputError(f"{name}: {low:g} to {high:g} is not a range within 0 to {most:g}.{hint}")
    if low == high and is_reading(name):
        raise InputError(
            f"{name}: no toy gives exactly {low:g}. Make the range as wide as the error of your measurement."
        )
    return Wish(name, low, high)


def _free_key(toy: Toy, written: str, given: object) -> FreeKey:
    key, unit = key_in_cm(written)
    section, *rest = key.split(".")
    if section in LISTED_SECTIONS:
        entry_of(key, len(getattr(toy, section)))
    if (f"{section}.{rest[1]}" if section in LISTED_SECTIONS else key) not in KEYS:
        raise InputError(unknown_key(key))
    part, name = SECTIONS[section], rest[-1]
    if not (limits := limits_of(part, name)):
        raise InputError(f"{key} is not a number, so it cannot be free. Fix it with --set.")
    if key == "arch.width_cm" and not toy.arch.density_kg_m3:
        raise InputError(f"{written} has no effect on a toy without arch.density_kg_m3, so it cannot be free.")
    if section == "arch" and (replacement := idle_keys(toy.arch.model_dump()).get(name)):
        raise InputError(f"{key} has no effect on an arch that has arch.{replacement}, so it cannot be free.")
    low, high = (end and to_cm(end, unit) for end in _ends(written, given, percent=False))
    if low is None or high is None or not limits[0] <= low <= high <= limits[1]:
        allowed = range_text(*(limit / to_cm(1, unit) for limit in limits))
        raise InputError(f"{written}: give a low and a high end, in that order. Allowed: {allowed}.")
    if part.model_fields[name].annotation is not int:
        return FreeKey(key, low, high, None)
    step = 2 if key == "arch.blocks" else 1  # an arch of cups needs a keystone
    first = math.ceil(low) | (step - 1)
    if first > high:
        raise InputError(f"{key}: there is no {'odd' if step == 2 else 'whole'} number from {low:g} to {high:g}.")
    return FreeKey(key, first, math.floor(high), step)


def _ends(name: str, given: Any, percent: bool) -> tuple[float | None, float | None]:
    """From `LOW..HIGH` or a pair. An end may be left out."""
    ends = given.split("..") if isinstance(given, str) and "..." not in given else arguments.plain(given)
    if not isinstance(ends, list | tuple) or len(ends) != 2:
        raise InputError(f"{name}: {brief(given)} is not a range. Write LOW..HIGH; in Python, (low, high).")
    in_percent = [isinstance(end, str) and end.strip().endswith("%") for end in ends]
    if any(in_percent) and not percent:
        raise InputError(f"{name} is not a share, so it takes no percentage.")
    low, high = (_end(name, end) for end in ends)
    if low and high and in_percent[0] != in_percent[1] and (in_percent[0] or low <= 1):
        raise InputError(f"{name}: {brief(given)} is ambiguous. Give both ends as shares, or both with %.")
    whole = 100 if any(in_percent) else 1
    return low and low / whole, high and high / whole


def _end(name: str, end: object) -> float | None:
    if isinstance(end, str):
        if not end.strip():
            return None
        number = read_number(end.strip().removesuffix("%"))
        if number is None:
            raise InputError(f"{name}: {brief(end)} is not a number.")
        end = float(number)
    return None if end is None else arguments.real(end, name, -1e18, 1e18)
