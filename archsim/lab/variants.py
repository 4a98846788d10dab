"""The designs that one run compares."""

import itertools
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from archsim.base import arguments
from archsim.base.arguments import PathLike
from archsim.base.errors import InputError, brief, counted
from archsim.files.numbers import read_number
from archsim.toy.spec.arch import MASS_KEYS
from archsim.toy.spec.model import Toy
from archsim.toy.spec.reading import load_toy
from archsim.toy.spec.syntax import key_spelling
from archsim.toy.spec.units import key_in_cm

MAX_VARIANTS = 64
CLEAN_DIGITS = 12  # enough for any measure of a toy, and short of a float's rounding errors
Toys = Toy | PathLike | Iterable[Toy | PathLike | None] | None
Vary = Mapping[str, Iterable[object]]

_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_TOKEN = re.compile(rf"{_QUOTED.pattern}|.", re.DOTALL)
_RANGE = re.compile(r"(?P<low>[^,:]*[^,:.])\.\.(?P<high>[^,:.][^,:]*):\s*(?P<count>[0-9]{1,18})")
_WHOLE_KEYS = re.compile(r"arch\.blocks|dice\.numbers|pieces\.\d+\.count")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}


@dataclass(frozen=True)
class Variant:
    """One design of a run: a toy, and the label that results give it."""

    label: str
    toy: Toy


def parse_vary(options: Iterable[str]) -> dict[str, list[str]]:
    """Read `--vary` options. Commas separate the values, or semicolons if there are any, but not within a value."""
    vary: dict[str, list[str]] = {}
    for option in options:
        key, _, text = (part.strip() for part in option.partition("="))
        parts = _split(text, ";")
        if len(parts) == 1:
            parts = _split(text, ",")
        values = [part[1:-1] if _QUOTED.fullmatch(part) else part for part in parts if part]
        if ".." in text:
            values = _spaced(key, text)
        if not values:
            raise InputError(f"{brief(option)} is not KEY=A,B,C, such as arch.friction=0.3,0.35,0.4.")
        if key.lower() in vary:
            raise InputError(f"{key} is varied twice; list all its values in one --vary.")
        vary[key.lower()] = values
    return vary


def _spaced(key: str, text: str) -> list[str]:
    """The values of LOW..HIGH:COUNT, evenly spaced and with both ends."""
    parts = _RANGE.fullmatch(text)
    ends = [float(read_number(parts[end]) or "nan") for end in ("low", "high")] if parts else []
    if not parts or not math.isfinite(ends[1] - ends[0]):
        raise InputError(f"{key}: {brief(text)} is not LOW..HIGH:COUNT, such as 0.3..0.4:5, with no commas.")
    count = arguments.whole(int(parts["count"]), f"The count of {key}'s values", 2, MAX_VARIANTS)
    values = _cleaned(np.linspace(ends[0], ends[1], count))
    if _WHOLE_KEYS.fullmatch(key_spelling(key)):
        if not all(end.is_integer() for end in ends):
            raise InputError(f"{key} takes whole numbers, so both ends of {brief(text)} must be whole.")
        values = [math.floor(value + 0.5) for value in values]
    if len(set(values)) < count:
        raise InputError(f"{key}: {brief(text)} gives {counted(len(set(values)), 'different value')}, not {count}.")
    return [str(value).removesuffix(".0") for value in values]


def _split(text: str, separator: str) -> list[str]:
    """Split outside brackets and quotation marks only."""
    parts = [""]
    awaited: list[str] = []  # the closing brackets still to come, the innermost last
    for token in _TOKEN.findall(text):
        if token == separator and not awaited:
            parts.append("")
            continue
        parts[-1] += token
        if token in _CLOSERS:
            awaited.append(_CLOSERS[token])
        elif awaited and token == awaited[-1]:
            awaited.pop()
        elif token in ("'", '"', *_CLOSERS.values()):
            raise InputError(f"{brief(text)} has a {token} without its partner.")
    if awaited:
        raise InputError(f"{brief(text)} lacks a closing {awaited[-1]}.")
    return [part.strip() for part in parts]


def variants_of(
    toys: Toys, changes: Mapping[str, object] | None, vary: Vary | None, default: Toy | None = None
) -> list[Variant]:
    """Each toy, with the changes, at each point of the grid. `default` stands in if no toy is given."""
    sources = _sources(toys) or [default]
    fixed = _by_key(changes, "changes", "0.4")
    grid = {key: _values(key, values) for key, values in _by_key(vary, "vary", "[0.3, 0.4]").items()}
    if len(varied := set(map(_toy_key, grid))) < len(grid):
        raise InputError("A key is varied twice, in different spellings; list all its values in one --vary.")
    fixed = {key: value for key, value in fixed.items() if _toy_key(key) not in varied}
    if (count := len(sources) * math.prod(map(len, grid.values()))) > MAX_VARIANTS:
        raise InputError(f"That is {count:,} designs; the limit is {MAX_VARIANTS}.")
    variants: list[Variant] = []
    for number, source in enumerate(sources, 1):
        for values in itertools.product(*grid.values()):
            point = dict(zip(grid, values, strict=True))
            toy = _toy_at(source, fixed, point)
            words = [f"{key}={value}" for key, value in point.items()]
            if len(sources) > 1 or not point:
                words.insert(0, _name(source, number))
            label = " ".join(words)
            while any(variant.label == label for variant in variants):
                label += f" ({len(variants) + 1})"
            variants.append(Variant(label, toy))
    return variants


def _toy_key(key: str) -> str:
    return key_in_cm(key_spelling(key))[0]


def _toy_at(source: Toy | PathLike | None, fixed: dict[str, Any], point: dict[str, Any]) -> Toy:
    toy, keys = load_toy(source, fixed | point), {_toy_key(key).removeprefix("arch.") for key in fixed}
    # Cups that the changes have made solid get their density from the changed toy, and keep it over the grid.
    if point and "solid" in keys and not keys & set(MASS_KEYS) and toy.arch.solid and not toy.arch.is_building:
        with suppress(InputError):  # the toy may be whole only with the point's values
            return load_toy(load_toy(source, fixed), point)
    return toy


def _name(source: Toy | PathLike | None, number: int) -> str:
    if source is None:
        return "default"
    return f"toy {number}" if isinstance(source, Toy) else Path(source).stem


def _sources(toys: object) -> list[Any]:
    """One toy or several, as a list. `load_toy` judges each."""
    if toys is None:
        return []
    toys = arguments.plain(toys)
    several = isinstance(toys, Iterable) and not isinstance(toys, Toy | str | bytes | Mapping)
    return _listed(toys, "toy") if several else [toys]


def _by_key(given: object, name: str, example: str) -> dict[str, Any]:
    if given is None:
        return {}
    if not isinstance(given, Mapping) or not all(isinstance(key, str) for key in given):
        raise InputError(f'{name} must be a dict such as {{"arch.friction": {example}}}, not {brief(given)}.')
    return dict(given)


def _values(key: str, given: object) -> list[Any]:
    if isinstance(given, str) and ".." in given:
        return _spaced(key, given.strip())
    values = _listed(_cleaned(given), f"The values of {key}")
    if not values:
        raise InputError(f"Give {key} a list of values to take.")
    return values


def _listed(items: object, name: str) -> list[Any]:
    if isinstance(items, range | Iterator):  # these may be endless
        items = list(itertools.islice(items, MAX_VARIANTS + 1))
        if len(items) > MAX_VARIANTS:
            raise InputError(f"{name}: that is too many designs; the limit is {MAX_VARIANTS}.")
    return arguments.listed(items, name)


def _cleaned(value: Any) -> Any:
    """numpy's floats as they were meant: 0.35, where `linspace` gives 0.35000000000000003.

    The value changes with its label, so that the label given to `--set` makes the same toy.
    """
    if isinstance(value, np.ndarray) and value.ndim:
        return [_rounded(item) if isinstance(item, np.floating) else _cleaned(item) for item in value]
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    if isinstance(value, np.floating) and not isinstance(value, float):
        return _rounded(value)
    return arguments.plain(value)


def _rounded(number: np.floating[Any]) -> float:
    shortest = float(str(number))  # of a float32 too
    return round(float(f"{shortest:.{CLEAN_DIGITS}g}"), CLEAN_DIGITS) or 0.0  # never -0.0
