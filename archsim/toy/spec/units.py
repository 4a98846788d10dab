"""Lengths in m or mm. A toy holds every length in cm, so other spellings are converted as they are read."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from archsim.base import arguments
from archsim.base.errors import InputError, brief
from archsim.files.numbers import is_number
from archsim.toy.spec.model import KEYS, SECTIONS
from archsim.toy.spec.refusals import limits_of, range_text

CM_PER_UNIT = {"m": Decimal(100), "cm": Decimal(1), "mm": Decimal("0.1")}
POINT_LISTS = ("joints", "outline")  # These are in cm too, though their names do not say so.


def key_in_cm(key: str) -> tuple[str, str]:
    """A key such as `arch.span_m` as the toy spells it, and the unit that it was written in."""
    stem, _, unit = key.rpartition("_")
    section, name = stem.partition(".")[0], stem.rpartition(".")[2]
    if unit in CM_PER_UNIT and f"{section}.{name}_cm" in KEYS:
        return f"{stem}_cm", unit
    if unit in CM_PER_UNIT and name in POINT_LISTS and f"{section}.{name}" in KEYS:
        return stem, unit
    return key, "cm"


def to_cm(length: float | str, unit: str) -> float:
    """In decimal, so that 0.45 m is the very same number as 45 cm."""
    return float(Decimal(str(length)) * CM_PER_UNIT[unit])


def lengths_in_cm(values: Mapping[str, Any], within: str = "") -> dict[str, Any]:
    """`within` begins each key's full name, as `arch.` does."""
    converted: dict[str, Any] = {}
    spellings: dict[str, str] = {}
    for name, value in values.items():
        key, unit = key_in_cm(written := within + name)
        if key in spellings:
            raise InputError(f"{spellings[key]} and {written} are one length, given twice. Keep one of them.")
        spellings[key] = written
        converted[key.removeprefix(within)] = value if unit == "cm" else _checked_in_cm(written, value)
    return converted


def _checked_in_cm(written: str, value: object) -> object:
    """A length that is out of range is refused here, to give the range in the unit that was written."""
    key, unit = key_in_cm(written)
    limits = limits_of(SECTIONS[key.partition(".")[0]], key.rpartition(".")[2])
    cm = _each_in_cm(value, unit)
    if limits and not arguments.is_real(cm, *limits):
        low, high = (limit / to_cm(1, unit) for limit in limits)
        raise InputError(f"{written}: {brief(value)} is not allowed. Allowed: {range_text(low, high)}.")
    return cm


def _each_in_cm(value: Any, unit: str) -> object:
    """What is not a number is left to be refused later."""
    if isinstance(value, list):
        return [_each_in_cm(item, unit) for item in value]
    number = float(value) if isinstance(value, str) and is_number(value) else value
    return to_cm(number, unit) if arguments.is_real(number, -1e18, 1e18) else value
