"""A column of text as numbers, or as the readings of a clock."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

import numpy as np

from archsim.base.errors import InputError, brief
from archsim.files.numbers import check_points, read_number, shows_decimal_comma
from archsim.toy.shape.plane import Floats

Cell = tuple[int, str]  # its line in the file, and its text
MAX_SAMPLES = 1_000_000
TOO_MANY = f"it is too long; the limit is {MAX_SAMPLES:,} samples. Save the part that you need as a file of its own."

_LARGEST = 1e20  # above a time in nanoseconds since 1970
_FORTRAN_EXPONENT = re.compile(r"(?<=[\d.])[dD](?=[+-]?\d+$)")
_TOUCHING = re.compile(r"(?<=\d)(?=[-+]\d*+\.\d)")
_CLOCK = re.compile(
    r"((?P<date>\d{1,4}[-/.]\w{1,3}[-/.]\d{1,4})[ T_@]+)?((?P<hours>\d\d?):)?(?P<minutes>[0-5]?\d):(?P<seconds>[0-5]\d)"
    r"([.,](?P<fraction>\d{1,9})|:(?P<millis>\d{3}))? ?(?P<half>[AP]M)? ?(?P<zone>Z|UTC|[+-]\d\d(:?\d\d)?)?",
    re.IGNORECASE,
)
_HOUR_S, _DAY_S = 3600, 86400


def spelling_of(text: str, decimal_commas: bool) -> str | None:
    """The number as Python spells it, or None."""
    return read_number(text, decimal_commas) or read_number(_FORTRAN_EXPONENT.sub("e", text), decimal_commas)


def is_value(text: str) -> bool:
    return spelling_of(text, decimal_commas=True) is not None or is_clock(text)


def is_clock(text: str) -> bool:
    """12:34 alone is not, since it may be hours or minutes."""
    clock = _CLOCK.fullmatch(text)
    return bool(clock and (clock["hours"] or clock["fraction"]))


def spaced_cells(text: str) -> list[str]:
    """Split at spaces, and where Fortran has left none before a sign."""
    return _TOUCHING.sub(" ", text).split()


def has_decimal_commas(cells: Sequence[Cell]) -> bool:
    return any(shows_decimal_comma(text) for _, text in cells)


def numbers(cells: Sequence[Cell], decimal_commas: bool = False) -> Floats:
    return np.array([float(text) for text in _spellings(cells, decimal_commas)])


def since_first(cells: Sequence[Cell], decimal_commas: bool) -> tuple[float, Floats]:
    """The first number, and each one less that. The subtraction is exact, since a timestamp has many digits."""
    exact = [Decimal(text) if float(text) else Decimal(0) for text in _spellings(cells, decimal_commas)]
    return float(exact[0]), np.array([float(number - exact[0]) for number in exact])


def clock_seconds(cells: Sequence[Cell]) -> Floats:
    """The seconds since the first reading. The clock may pass midnight."""
    seconds: list[Decimal] = []
    passed_s, date = 0, None
    for line, text in cells:
        clock = _CLOCK.fullmatch(text)
        if not clock or not is_clock(text):
            raise InputError(f"line {line}: {brief(text)} is not a time of day, such as 12:30:05.250.")
        now = _time_of_day(clock) + passed_s
        turn_s = _DAY_S if clock["hours"] else _HOUR_S
        if seconds and seconds[-1] - now > 0.8 * turn_s:
            now, passed_s = now + turn_s, passed_s + turn_s
        elif seconds and clock["date"] != date:
            raise InputError(f"line {line}: the date is not that of the row before.")
        seconds.append(now)
        date = clock["date"]
    return np.array([float(now - seconds[0]) for now in seconds])


def _time_of_day(clock: re.Match[str]) -> Decimal:
    hours = int(clock["hours"] or 0)
    if clock["half"]:
        hours = hours % 12 + (12 if clock["half"].upper() == "PM" else 0)
    whole = hours * _HOUR_S + int(clock["minutes"]) * 60 + int(clock["seconds"])
    return Decimal(f"{whole}.{clock['fraction'] or clock['millis'] or 0}")


def _spellings(cells: Sequence[Cell], decimal_commas: bool) -> Iterator[str]:
    if len(cells) > MAX_SAMPLES:
        raise InputError(TOO_MANY)
    check_points(cells)
    for line, text in cells:
        try:
            number = spelling_of(text, decimal_commas)
        except InputError as error:
            raise InputError(f"line {line}: {error}") from None
        if number is None or not abs(float(number)) < _LARGEST:
            fault = f"{brief(text)} is not a plain, finite number" if text else "a value is missing"
            raise InputError(f"line {line}: {fault}.")
        yield number
