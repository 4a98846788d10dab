"""Telling which of a table's columns is the time, and which the acceleration."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from archsim.base.errors import InputError, brief
from archsim.files.spreadsheet import Row
from archsim.lab.traces.cells import Cell, is_clock, is_value, numbers, spelling_of
from archsim.lab.traces.headings import Heading, names_counter, read_heading, words_of
from archsim.lab.traces.layout import NumberTable
from archsim.lab.traces.options import WRAPPED, Given

MAX_COLUMNS = 200

_JUDGED_ROWS = 200  # enough to tell what a column is
_LISTED = 12


@dataclass(frozen=True, eq=False)
class Column:
    """One column of a table."""

    number: int  # from 1
    heading: Heading
    rows: Sequence[Row]

    @property
    def label(self) -> str:
        return f"{self.number} {brief(self.heading.text)}" if self.heading.text else str(self.number)

    @cached_property
    def cells(self) -> list[Cell]:
        return self._cells(self.rows)

    @property
    def is_clock(self) -> bool:
        return any(is_clock(text) for _, text in self._cells(self.rows[:2]))

    @property
    def rises(self) -> bool:
        """Nearly always, so that a time with a fault in it is still taken for one, and refused."""
        starts = range(0, len(self.rows) - 1, len(self.rows) // _JUDGED_ROWS + 1)  # a record may begin with a drift
        pairs = [_numbers(self._cells(self.rows[start : start + 2])) for start in starts]
        rising = [pair[0] < pair[1] for pair in pairs if len(pair) == 2]
        return bool(rising) and sum(rising) >= 0.85 * len(rising)

    @property
    def first_numbers(self) -> list[float]:
        return _numbers(self._cells(self.rows[:_JUDGED_ROWS]))

    @property
    def has_negatives(self) -> bool:
        return any(text.lstrip("'").startswith(("-", "\u2212")) for _, text in self.cells)

    @property
    def is_magnitude(self) -> bool:
        """An engineer's absolute acceleration has a sign, and a phone's has none."""
        return self.heading.names_magnitude and not self.has_negatives

    def _cells(self, rows: Sequence[Row]) -> list[Cell]:
        return [(line, cells[self.number - 1] if self.number <= len(cells) else "") for line, cells in rows]


def _numbers(cells: Sequence[Cell]) -> list[float]:
    return [float(number) for _, text in cells if (number := spelling_of(text, decimal_commas=True))]


def columns_of(table: NumberTable, step_known: bool) -> list[Column]:
    """Those that hold numbers, or are headed as if they did."""
    width = max(len(table.headings), *(len(cells) for _, cells in table.rows))
    if width > MAX_COLUMNS:
        raise InputError(f"it has {width:,} columns; the limit is {MAX_COLUMNS}. Write one sample a row.")
    names = [*table.headings, *[""] * width][:width]
    columns = [Column(number, read_heading(name), table.rows) for number, name in enumerate(names, 1)]
    filled = {index for _, cells in table.rows[:_JUDGED_ROWS] for index, cell in enumerate(cells, 1) if is_value(cell)}
    needed = ["acceleration"] if step_known else ["acceleration", "time"]
    return [column for column in columns if column.number in filled or column.heading.role in needed]


def choose(
    columns: Sequence[Column], given: Given, step_known: bool
) -> tuple[Column, Column | None, list[Column], list[Column]]:
    """The acceleration, the time, the other columns that could have been the acceleration, and the row numbers."""
    _check_not_pairs(columns)
    counters = [column for column in columns if len(columns) > 1 and _is_counter(column, columns, step_known)]
    rest = [column for column in columns if column not in counters]
    times = [c for c in rest if c.is_clock or (c.heading.role == "time" and (len(columns) > 1 or c.rises))]
    times = times or _unnamed_time(rest)
    rest = [column for column in rest if column not in times]
    if not rest:
        raise InputError("it holds only times or row numbers. A trace needs a column of accelerations.")
    likely = _likely(rest)
    if given.column is not None and not (given.column == WRAPPED and len(columns) == 1):
        chosen = _named(given.column, columns, rest)
    elif len(likely) == 1 or len(rest) == 1:
        chosen = (likely or rest)[0]
    elif likely:
        wrapped = "" if times or rest[0].heading.text else f" If the rows are one record, give --column {WRAPPED}."
        raise InputError(
            f"there are {len(columns)} columns: {_listing(columns)}. "
            f"Choose the sideways acceleration with --column, by its number or a word of its heading.{wrapped}"
        )
    else:
        raise InputError(f"none of its columns is an acceleration along one axis: {_listing(columns)}.")
    _check_acceleration(chosen, rest)
    if counters and not times:
        _check_no_row_is_missing(counters[0])
    # Of several times, one that runs is best, then one with a unit, and then a clock.
    time = max(times, key=lambda c: (c.rises or c.is_clock, c.heading.unit is not None, c.is_clock), default=None)
    return chosen, time, [column for column in likely if column is not chosen], counters


def is_vertical(column: Column, others: Sequence[Column]) -> bool:
    """A phone's z may point anywhere, so a lone letter is vertical only beside a survey's axes, such as N, H1 or L."""
    heading = column.heading
    surveyed = any(other.heading.names_horizontal and not other.heading.words & {"x", "y"} for other in others)
    by_letter = surveyed and bool(heading.words & {"z", "u", "v"}) and not heading.names_horizontal
    return by_letter or heading.names_vertical


def _is_counter(column: Column, columns: Sequence[Column], step_known: bool) -> bool:
    heading, first = column.heading, column.first_numbers
    if not all(number.is_integer() for number in first):
        return False
    if heading.role == "counter":
        return column.rises
    if len(first) < 2 or any(b - a != 1 for a, b in pairwise(first)):
        return False
    if heading.role == "time":
        return not heading.unit and names_counter(heading.text)
    is_index = not heading.text and bool(columns[1].heading.text)  # as pandas writes it
    return heading.role == "unknown" and column is columns[0] and (step_known or is_index or len(columns) > 2)


def _unnamed_time(columns: Sequence[Column]) -> list[Column]:
    first = next((column for column in columns if column.heading.role in ("unknown", "counter")), None)
    if not first or len(columns) < 2 or (first is not columns[0] and len(columns) > 2):
        return []
    return [first] if first.rises else []


def _likely(columns: Sequence[Column]) -> list[Column]:
    possible = [column for column in columns if column.heading.role != "other" and not column.is_magnitude]
    named = [column for column in possible if column.heading.role == "acceleration"]
    axes = [column for column in possible if column.heading.words & {"x", "y", "z"}]
    if len(named) == 1 and len(axes) > 1 and not named[0].has_negatives:  # it may be their magnitude
        return possible
    return named or possible


def _named(name: str | int, columns: Sequence[Column], usable: Sequence[Column]) -> Column:
    if isinstance(name, int):
        matches = [column for column in columns if column.number == name]
    else:
        words = words_of(name)
        matches = [column for column in columns if column.heading.text.casefold() == name.casefold()]
        matches = matches or [column for column in columns if words and words <= column.heading.words]
    if len(matches) > 1:
        matches = _likely([column for column in matches if column in usable]) or matches
    if not matches:
        raise InputError(f"--column {brief(name)} is none of its columns: {_listing(columns)}.")
    if len(matches) > 1:
        raise InputError(f"--column {brief(name)} fits {_listing(matches)}. Give the number of one.")
    return matches[0]


def _check_acceleration(column: Column, usable: Sequence[Column]) -> None:
    if column not in usable:
        raise InputError(f"column {column.label} holds times or row numbers. Choose another with --column.")
    if column.heading.role == "other":
        raise InputError(f"column {column.label} is not an acceleration against time, which a trace must be.")
    if column.is_magnitude:
        raise InputError(f"column {column.label} is a magnitude, which has no direction. A trace needs one axis.")


def _check_not_pairs(columns: Sequence[Column]) -> None:
    if len(columns) >= 4 and not columns[0].heading.text and columns[0].rises and columns[2].rises:
        first, third = columns[0].first_numbers, columns[2].first_numbers
        if all(a < b < c for a, b, c in zip(first, third, first[1:], strict=False)):
            raise InputError("each row holds several pairs of time and acceleration. Write one pair a row.")


def _check_no_row_is_missing(counter: Column) -> None:
    for (line, text), (before, number) in zip(counter.cells[1:], pairwise(numbers(counter.cells)), strict=True):
        if number != before + 1:
            raise InputError(f"line {line}: row number {text} does not follow the one before. Head a time as one.")


def _listing(columns: Sequence[Column]) -> str:
    named = [column for column in columns if column.heading.role == "acceleration"] if columns[_LISTED:] else []
    shown = [column.label for column in (named or columns)[:_LISTED]]
    return ", ".join(shown) + (f" and {len(columns) - len(shown)} more" if len(shown) < len(columns) else "")
