"""Checking what callers pass. numpy's numbers and arrays count as Python's; a wrong type is an `InputError`."""

import os
from collections.abc import Collection, Iterable, Mapping
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from archsim.base.errors import InputError, brief, suggestion

PathLike = str | os.PathLike[str]


def plain(value: Any) -> Any:
    """One of numpy's numbers, strings or arrays as Python's own; anything else as it is."""
    return value.tolist() if hasattr(value, "tolist") and not isinstance(value, type) else value


def is_whole(value: object, low: int, high: int) -> bool:
    if type(value) is int:  # the usual case, and a hot one
        return low <= value <= high
    number = plain(value)
    return isinstance(number, Integral) and not isinstance(number, bool) and low <= int(number) <= high


def is_real(value: object, low: float, high: float) -> bool:
    if type(value) is float:
        return low <= value <= high
    number: Any = plain(value)
    return isinstance(number, Real) and not isinstance(number, bool) and bool(low <= number <= high)  # type: ignore[operator]


def whole(value: Any, name: str, low: int, high: int) -> int:
    if not is_whole(value, low, high):
        raise InputError(
            f"{name}: {brief(plain(value))} is not possible. Allowed: {low:,} to {high:,}, a whole number."
        )
    return int(value)


def real(value: Any, name: str, low: float, high: float) -> float:
    if not is_real(value, low, high):
        raise InputError(f"{name}: {brief(plain(value))} is not possible. Allowed: {low:.10g} to {high:.10g}.")
    return float(value)


def word(value: object, kind: str, choices: Collection[str]) -> str:
    """One of the choices, in any letter case. `kind` is what they are, such as "an accuracy"."""
    spelling = value.strip().lower() if isinstance(value, str) else ""
    if spelling not in choices:
        raise InputError(f"{brief(plain(value))} is not {kind}. {suggestion(spelling, choices)}")
    return spelling


def listed(value: object, name: str) -> list[Any]:
    items = plain(value)
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise InputError(f"{name} must be a list, not {brief(items)}.")
    return [plain(item) for item in items]


def path(value: object, name: str) -> Path:
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(text, str) or not text or "\0" in text:
        raise InputError(f"{name} must be a path, not {brief(value)}.")
    return Path(text)
