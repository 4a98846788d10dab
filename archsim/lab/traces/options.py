"""What the user says of how to read a trace."""

import math
import re
from dataclasses import dataclass

from archsim.base import arguments
from archsim.base.errors import InputError, brief
from archsim.files.numbers import read_number
from archsim.lab.traces.units import KNOWN, FileUnit, Quantity, parse_unit

WRAPPED = "all"  # the --column that reads every number, row by row


@dataclass(frozen=True)
class Given:
    """The user's --dt, --unit, --time-unit and --column."""

    dt_s: float | None
    unit: FileUnit | None
    time_unit: FileUnit | None
    column: str | int | None

    def check_no_column(self) -> None:
        if self.column not in (None, 1, WRAPPED):
            raise InputError(f"it holds one record and no columns, so --column {brief(self.column)} does not apply.")


def checked_unit(spelling: object, flag: str, quantity: Quantity) -> FileUnit | None:
    unit = parse_unit(spelling) if isinstance(spelling, str) else None
    if spelling is not None and not (unit and unit.quantity == quantity):
        raise InputError(f"{flag}: {brief(spelling)} is not a unit of {quantity}. Use {KNOWN[quantity]}.")
    return unit


def checked_column(column: object) -> str | int | None:
    if isinstance(column, str) and (word := column.strip()):
        if not re.fullmatch(r"[+-]?\d{1,9}", word):
            return WRAPPED if word.lower() == WRAPPED else word
        column = int(word)
    if column is not None and not arguments.is_whole(column, 1, 10**9):
        raise InputError(f"--column: {brief(column)} is neither a word of a heading nor a number from 1 up.")
    return None if column is None else int(arguments.plain(column))


def checked_seconds(seconds: object) -> tuple[float, float]:
    ends = arguments.plain(seconds)
    if isinstance(ends, str):
        ends = [float(read_number(end) or "nan") for end in ends.split("..")] if "..." not in ends else []
    is_pair = isinstance(ends, list | tuple) and len(ends) == 2
    if not (is_pair and all(arguments.is_real(end, 0, math.inf) for end in ends) and ends[0] < ends[1]):
        raise InputError(f"--seconds: {brief(seconds)} is not FROM..TO, from 0 up and in that order, such as 10..40.")
    return float(ends[0]), float(ends[1])
