"""The samples in a table: one of its columns, or all its numbers row by row."""

import re
from collections.abc import Sequence
from statistics import mode

import numpy as np

from archsim.base.errors import InputError, brief
from archsim.files.spreadsheet import Row
from archsim.lab.traces.cells import (
    MAX_SAMPLES,
    TOO_MANY,
    clock_seconds,
    has_decimal_commas,
    is_value,
    numbers,
    since_first,
)
from archsim.lab.traces.columns import Column, choose, columns_of, is_vertical
from archsim.lab.traces.headings import read_heading, words_of
from archsim.lab.traces.layout import NumberTable
from archsim.lab.traces.options import WRAPPED, Given
from archsim.lab.traces.samples import Samples, check_count
from archsim.lab.traces.titles import LONGEST_TITLE, Titles
from archsim.lab.traces.units import KNOWN, M_S2, SECOND, FileUnit, parse_unit
from archsim.lab.traces.wording import is_vertical_channel, names_vertical
from archsim.toy.shape.plane import Floats

_LEAST_WRAPPED = 4  # three across are likelier to be three components
_SINCE_1970_S = (9e8, 5e9)  # the years 1998 to 2128
_CALENDAR = re.compile(r"days?|weeks?|months?|years?|yrs?|m?jd")
_OTHER_SENSOR = re.compile(r"gyroscope|magnetometer|gravity|orientation", re.IGNORECASE)


def read_table(table: NumberTable, given: Given, file_name: str) -> Samples:
    titles = Titles(table.titles)
    if table.rows and _is_wrapped(table, titles.count, given):
        return _wrapped(table, given)
    if len(table.rows) < 2:
        raise InputError("a trace needs two columns, time and acceleration, or one with --dt, and two rows or more.")
    # Sensor Logger heads every sensor's file alike.
    if "seconds_elapsed" in table.headings and (sensor := _OTHER_SENSOR.match(file_name)):
        raise InputError(f"by its name this is Sensor Logger's {sensor[0].lower()} file. Use Accelerometer.csv.")
    return _column(table, titles, given)


def check_wrapped_size(excerpt: NumberTable, row_count: int, given: Given) -> None:
    """From some of a table's rows, the first and the last among them."""
    count = (row_count - 1) * len(excerpt.rows[0][1]) + len(excerpt.rows[-1][1]) if excerpt.rows else 0
    if count > MAX_SAMPLES and _is_wrapped(excerpt, Titles(excerpt.titles).count, given):
        raise InputError(TOO_MANY)


def _is_wrapped(table: NumberTable, count: int | None, given: Given) -> bool:
    widths = [len(cells) for _, cells in table.rows]
    if max(widths) == 1:
        return False
    timed = any(read_heading(name).role == "time" for name in table.headings)
    timed = timed or (count is None and len(widths) > 2 and Column(1, read_heading(""), table.rows).rises)
    if timed and given.column == WRAPPED and (table.headings or len(widths) > 9):
        raise InputError("its first column is a time, so its rows are not one record. Choose a column with --column.")
    if given.column == WRAPPED or (count == sum(widths) and not timed):
        return True
    if table.headings or timed or count == len(widths):
        return False
    ends_short = widths[0] >= _LEAST_WRAPPED and (len(widths) == 1 or widths[-1] < widths[0])
    return count is not None or (ends_short and given.column is None)


def _wrapped(table: NumberTable, given: Given) -> Samples:
    given.check_no_column()
    titles = Titles([*table.titles, (table.rows[0][0] - 1, " ".join(table.headings))])
    titles.check_quantity(headed=False)
    count, width = titles.count, len(table.rows[0][1])
    cells = [(line, cell) for line, row in table.rows for cell in row]
    values, lines = numbers(cells, has_decimal_commas(cells)), [line for line, _ in cells]
    notes: tuple[str, ...] = ()
    if count is None:
        _check_widths(table.rows if len(table.rows[-1][1]) > width else table.rows[:-1], width)
        notes = (f"Its rows of {width:,} were read as one record, from left to right.",)
    elif count < len(values) < count + width and not values[count:].any():
        values, notes = values[:count], ("The zeros that fill its last row were left out.",)
    check_count(count, len(values))
    name = "PEER" if _is_peer(table) else "wrapped rows"
    unit, fault = titles.acceleration_unit()
    return Samples(name, values, lines, titles.step_s(), unit, fault, _vertical_by_titles(table), notes=notes)


def _is_peer(table: NumberTable) -> bool:
    return len(table.titles) == 4 and "NPTS" in table.titles[3][1].upper() and "UNITS OF" in table.titles[2][1].upper()


def _vertical_by_titles(table: NumberTable) -> str:
    """PEER's second line ends with the channel, and the station's name before that may hold any word."""
    if not _is_peer(table):
        named = (title for title in table.titles if names_vertical(title[1][:LONGEST_TITLE]))
        return next((f"line {line}, {brief(text)}, speaks of a vertical channel" for line, text in named), "")
    channel = re.sub(r"\([^()]*\)", "", table.titles[1][1]).split(",")[-1].strip()
    return f"its channel, {brief(channel)}, is vertical" if is_vertical_channel(channel) else ""


def _column(table: NumberTable, titles: Titles, given: Given) -> Samples:
    _check_rows(table)
    step_known = given.dt_s is not None or titles.states_step
    columns = columns_of(table, step_known)
    column, time, others, counters = choose(columns, given, step_known)
    heading = column.heading
    # Beside a column of velocities, their unit in a title is no news about this one.
    if heading.role != "acceleration" or not (heading.unit or any(each.heading.role == "other" for each in columns)):
        titles.check_quantity(headed=heading.role == "acceleration")
    commas = has_decimal_commas(column.cells) or bool(time and has_decimal_commas(time.cells))
    times, time_unit, notes = _times(time, titles, given, commas) if time else (None, None, [])
    values = numbers(column.cells, commas)
    notes += [f"Column {counter.label} was taken for row numbers." for counter in counters]
    if not time:
        gap = next((line for line in table.empty_lines if table.rows[0][0] < line < table.rows[-1][0]), None)
        if gap and not counters and titles.count != len(values):
            raise InputError(f"line {gap}: a value is missing. Fill it in, or delete the line if it is no sample.")
        check_count(titles.count, len(values))
    elif titles.count not in (None, len(values)):
        notes.append(f"Its header promises {titles.count:,} samples.")
    unit, fault = titles.acceleration_unit(heading.unit)
    if not given.unit and heading.words & {"counts", "lsb", "adc"}:
        raise InputError(f"column {column.label} holds raw counts, which are not read. Convert them to accelerations.")
    if heading.unit_unknown:
        unit, fault = None, f"the unit in the heading {brief(heading.text)} is not known"
    if not (unit or fault) and _shows_gravity_in_m_s2(table, [column, *others]):
        unit, notes = M_S2, [*notes, "Its axes show gravity in m/s², so that is its unit."]
    horizontals = [other for other in others if not is_vertical(other, [column, *others])]
    # Among several channels, a title's word is about the one that the headings do not call horizontal.
    vertical = "" if others and (heading.names_horizontal or horizontals != others) else _vertical_by_titles(table)
    if is_vertical(column, others):
        vertical = f"column {column.label} {'may be' if 'horizontal' in heading.words else 'is'} vertical"
    return Samples(
        "table" if len(columns) > 1 else "one column",
        values,
        [line for line, _ in table.rows],
        times=times,
        time_unit=time_unit,
        step_s=None if time else titles.step_s(),
        unit=unit,
        unit_fault=fault,
        column=heading.text[:200] or (str(column.number) if len(columns) > 1 else None),
        vertical=vertical,
        horizontals=[other.label for other in horizontals],
        notes=tuple(notes),
    )


def _shows_gravity_in_m_s2(table: NumberTable, axes: Sequence[Column]) -> bool:
    """Sensor Logger writes g on some phones. A steady 9.81 can only be in m/s², but a steady 1 may be in either."""
    if "seconds_elapsed" not in table.headings:
        return False
    return bool(9.5 < np.linalg.norm([np.median(axis.first_numbers or 0) for axis in axes]) < 10.1)


def _check_rows(table: NumberTable) -> None:
    """A row with too many values, or too few between spaces, would put them in the wrong columns."""
    if table.spaced:
        usual = mode(sum(map(is_value, cells)) for _, cells in table.rows[:100])
        width = mode(len(cells) for _, cells in table.rows[:100])
        _check_widths(
            [row for row in table.rows if len(row[1]) != width and sum(map(is_value, row[1])) != usual], width
        )
        return
    width = len(table.headings) or mode(len(cells) for _, cells in table.rows[:100])
    for line, cells in table.rows:
        if len(cells) > width and (table.headings or any(map(is_value, cells[width:]))):
            raise InputError(
                f"line {line}: {len(cells)} values under {width} {'headings' if table.headings else 'columns'}. "
                "With decimal commas, separate the columns with semicolons."
            )


def _check_widths(rows: Sequence[Row], width: int) -> None:
    for line, cells in rows:
        if len(cells) != width:
            fault = "a value is missing" if len(cells) < width else "there are too many values"
            raise InputError(f"line {line}: {fault} in {brief(' '.join(cells))}, where other rows have {width}.")


def _times(column: Column, titles: Titles, given: Given, commas: bool) -> tuple[Floats, FileUnit | None, list[str]]:
    """The seconds since the first, the unit that the file or the user states, and what was assumed without one."""
    if column.is_clock:
        return clock_seconds(column.cells), SECOND, []
    first, elapsed = since_first(column.cells, commas)
    if unit := column.heading.unit or parse_unit(titles.time_unit()):
        return elapsed * unit.size, unit, []
    unknown = column.heading.text if column.heading.unit_unknown else titles.time_unit()
    if any(map(_CALENDAR.fullmatch, words_of(unknown))):
        raise InputError(f"the unit of time in {brief(unknown)} is not read. Convert the times to seconds.")
    fault = f"the unit of time in {brief(unknown)} is not known"
    if unit := given.time_unit:
        return elapsed * unit.size, unit, [f"--time-unit was followed, since {fault}."] if unknown else []
    if unknown:
        raise InputError(f"{fault}. Give --time-unit: {KNOWN['time']}.")
    for name, size in {"ms": 1e-3, "µs": 1e-6, "ns": 1e-9}.items():
        if _SINCE_1970_S[0] < first * size < _SINCE_1970_S[1]:
            return elapsed * size, None, [f"By their size, the times were read as {name} since 1970."]
    return elapsed, None, ["The header names no unit of time, so it was read as seconds."]
