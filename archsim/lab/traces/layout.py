"""Finding the titles, the headings and the rows of numbers in a text or a sheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from statistics import mode

from archsim.base.errors import InputError
from archsim.files.spreadsheet import SEPARATORS, Row, split_rows
from archsim.lab.traces.cells import is_value, spaced_cells
from archsim.lab.traces.headings import read_heading
from archsim.lab.traces.titles import Line, states_count, states_sampling
from archsim.lab.traces.units import parse_unit

MOST_TITLES = 500

_SPACE = " "
_SAMPLED_CHARACTERS = 2000  # of a line, in judging what it is
_COMMENT = re.compile(r" *\"?(#(?!N/A|[A-Z/0]+[!?]|[\d.,#])|#+ |#+$|#\d[^.,;|\t]*$|%|//)")
_END = re.compile(r"\W*end([ -]of)?[ -](data|file|record)\W*", re.IGNORECASE)
_SPOILT_NUMBER = re.compile(
    r"(?i)[-+\u2212]?([^\sa-z]{0,2}[.,]?\d\S*|\S\d*[.,]\d\S*|\d*[.,] ?\d+( \S+)?|nan|inf|n/?a|null|none|#\S+|\W{0,3})"
)
_DATE = re.compile(r"\d{1,4}([-/.])\w{1,3}\1\d{1,4}")
_DATE_THEN_TIME = re.compile(rf"(?<![\w.]){_DATE.pattern} +(?=\d\d?:\d\d)")
# After a comma, these carry a sentence on, and head no column.
_RUNS_ON = re.compile(r" *((integrated|derived|computed|obtained) (from|by)\b|[x×*] ?(0?\.\d|10))", re.IGNORECASE)
_SPACED_NAME = re.compile(r'"[^"]*"|[(\[][^)\]]*[)\]]|[^\s(\[,;]+(?: in \S+| ?[(\[][^)\]]*[)\]])?')


@dataclass(frozen=True)
class NumberTable:
    """Rows of numbers, still as text, and what stands above them."""

    titles: list[Line]
    headings: list[str]  # none, or one a column
    rows: list[Row]
    spaced: bool  # so that a missing value leaves no empty cell
    empty_lines: Sequence[int] = ()  # those with cells and nothing in them


def table_of_text(lines: Sequence[Line], declared_separator: str | None) -> NumberTable:
    top = _with_count_named([(line, text[:_SAMPLED_CHARACTERS]) for line, text in lines[: MOST_TITLES + 100]])
    separator = declared_separator or _separator([text for _, text in top[_after_count(top) :]])
    start = _start(top, [_cells(text, separator) for _, text in top])
    above = top[:start]
    repeated = {text for _, text in above if not states_sampling(text)}
    body = [(line, text) for line, text in lines[start:] if text not in repeated and not _COMMENT.match(text)]
    if body and _END.fullmatch(body[-1][1][:_SAMPLED_CHARACTERS]):
        body.pop()
    if separator == "," and _is_one_column_of_decimal_commas(body, above):
        separator = ";"
    if separator == "\t" and _tabs_only_align(top[start:], above):
        separator = _SPACE
    if separator == _SPACE:
        return _table(above, [(line, _cells(text, separator)) for line, text in body], separator)
    texts = dict(body)
    text = "\n".join(texts.get(line, "") for line in range(1, max(texts, default=0) + 1))
    return _table(above, split_rows(text, separator), separator)


def excerpt_of_text(lines: Sequence[Line], declared_separator: str | None) -> tuple[NumberTable, int]:
    """A table of rows from all over a long text, and how many rows the whole has."""
    top, rest = lines[:MOST_TITLES], lines[MOST_TITLES:]
    excerpt = table_of_text([*top, *rest[: -2 : len(rest) // 200 + 1], *rest[-2:]], declared_separator)
    first, last = (excerpt.rows[0][0], excerpt.rows[-1][0]) if excerpt.rows else (0, 0)
    return excerpt, sum(first <= line <= last and not _COMMENT.match(text) for line, text in lines)


def table_of_sheet(rows: Sequence[Row]) -> NumberTable:
    top = [(line, "\t".join(" ".join(cell.split()) for cell in cells)) for line, cells in rows[: MOST_TITLES + 100]]
    start = _start(top, [cells for _, cells in rows[: len(top)]])
    repeated = [cells for _, cells in rows[:start]]
    body = [(line, cells) for line, cells in rows[start:] if cells not in repeated and not _COMMENT.match(cells[0])]
    return _table(top[:start], body, "\t")


def _cells(text: str, separator: str) -> list[str]:
    if separator == _SPACE:
        joined = _DATE_THEN_TIME.sub(lambda date: f"{date[0].rstrip()}T", text) if ":" in text else text
        return [cell.strip('"') for cell in spaced_cells(joined)]
    try:
        return next((cells for _, cells in split_rows(text, separator)), [])
    except InputError:
        return [text]


def _with_count_named(lines: list[Line]) -> list[Line]:
    """A first row such as `4000 0.01`, over rows of another width, gives the number of samples and their step."""
    first = next((index for index, (_, text) in enumerate(lines[:-2]) if _is_numbers(text)), None)
    if first is None or any(len(re.findall(r"[^\s,;|]+", text)) == 2 for _, text in lines[first + 1 : first + 3]):
        return lines
    line, text = lines[first]
    named = re.sub(r"^\s*([1-9]\d{0,8})[\s,;]+(0?\.\d+)\s*$", r"NPTS=\1, DT=\2", text)
    return [*lines[:first], (line, named), *lines[first + 1 :]]


def _is_numbers(text: str) -> bool:
    return all(map(is_value, re.findall(r"[^\s,;|]+", text)))


def _after_count(lines: Sequence[Line]) -> int:
    """A line such as NPTS= 4000 is in the header, and so is all before it, however many numbers that has."""
    last = next((index for index, (_, text) in enumerate(lines) if states_count(text) or _is_numbers(text)), None)
    return last + 1 if last is not None and states_count(lines[last][1]) else 0


def _separator(texts: Sequence[str]) -> str:
    """The one that leaves the most digits in numbers, and then the most numbers, in rows well below the titles."""
    rows = [text for text in texts if not _COMMENT.match(text) and not states_sampling(text)]
    judged = rows[-max(min(len(rows) - len(rows) // 2, 20), 2) :]  # the last row alone may hold a single number

    def merit(separator: str) -> tuple[int, int]:
        values = [cell for text in judged for cell in _cells(text, separator) if is_value(cell)]
        return sum(map(str.isdigit, "".join(values))), len(values)

    return max((*SEPARATORS, _SPACE), key=merit)


def _start(lines: Sequence[Line], rows: Sequence[list[str]]) -> int:
    """Where the numbers begin. A damaged first row is among them, so that it is refused and not passed over."""
    first = _after_count(lines)
    titles = {index for index, (_, text) in enumerate(lines) if _COMMENT.match(text) or states_sampling(text)}
    titles |= {i for i, (row, below) in enumerate(pairwise(rows)) if len(row) == 1 < len(below) and _DATE.match(row[0])}
    shapes = {i: tuple(map(is_value, rows[i])) for i in range(first, len(rows)) if i not in titles}
    numeric = {index: shape for index, shape in shapes.items() if any(shape)}
    if not numeric:
        return min(len(rows), MOST_TITLES)
    usual = mode(list(numeric.values())[:-4:-1])
    start = next(index for index, shape in numeric.items() if shape == usual or all(shape[:2]))
    for index in reversed(range(first, start)):
        if index in titles or not _is_damaged(rows[index], len(rows[start]), rows[:index]):
            break
        start = index
    return min(start, MOST_TITLES)


def _is_damaged(cells: Sequence[str], width: int, above: Sequence[list[str]]) -> bool:
    if width == len(cells) == 1 and above and above[-1] and _is_in_place_of_value(cells[0], above[-1][0]):
        return True
    if not any(map(is_value, cells)):
        return all(map(_SPOILT_NUMBER.fullmatch, cells))
    headed = any(len(names) == len(cells) and "time" in map(_role, names[:20]) for names in above[-3:])
    return headed or (len(cells) <= width and bool(_SPOILT_NUMBER.fullmatch(cells[0])))


def _is_in_place_of_value(cell: str, above: str) -> bool:
    """A word under a whole heading, such as acc (g), that adds nothing to it."""
    word, heading = read_heading(cell), read_heading(above)
    is_whole = heading.unit is not None and len(above.split()) <= 2 and not _COMMENT.match(above)
    adds = word.role != "unknown" or word.names_horizontal or word.names_vertical or parse_unit(cell)
    return is_whole and cell.isalnum() and not adds


def _tabs_only_align(rows: Sequence[Line], above: Sequence[Line]) -> bool:
    """Whether every row has the same empty cells, with no headings over them."""
    shapes = {tuple(map(bool, _cells(text, "\t"))) for _, text in rows}
    widest = max((len(_cells(text, "\t")) for _, text in above), default=0)
    return len(shapes) == 1 and all(not all(shape) and widest < len(shape) for shape in shapes)


def _is_one_column_of_decimal_commas(body: Sequence[Line], above: Sequence[Line]) -> bool:
    texts = [text.strip() for _, text in body]
    if not all(re.fullmatch(r"[-+]?\d{1,15}(,\d+([eE][-+]?\d+)?)?", text) for text in texts):
        return False
    rising = all(int(a.split(",")[0]) < int(b.split(",")[0]) for a, b in pairwise(texts))
    two_headings = above and len(_cells(above[-1][1], ",")) > 1
    return not (rising or two_headings) and any(re.search(r"^-0,|,0\d", text) for text in texts)


def _table(above: Sequence[Line], rows: list[Row], separator: str) -> NumberTable:
    width = mode(len(cells) for _, cells in rows[:100]) if rows else 0
    above = [(line, re.sub(r"^ *([#%]+|//) *", "", text)) for line, text in above]
    named = [(line, names) for line, text in above[-20:] if (names := _names(text, width, separator))]
    if len(named) > 1 and _is_units(named[-1][1]):
        used = named[-2:]
        pairs = zip_longest(used[0][1], (unit.strip("()[]") for unit in used[1][1]), fillvalue="")
        headings = [f"{name} ({unit})" if unit.strip("-") else name for name, unit in pairs]
    else:
        used = [row for row in named if any(map(_is_telling, row[1]))][-1:] or named[-1:]
        headings = used[0][1] if used else []
    titles = [(line, text.replace('"', "").rstrip(f"{SEPARATORS} ")) for line, text in above if line not in dict(used)]
    return NumberTable(titles, headings, rows, separator == _SPACE)


def _names(text: str, width: int, separator: str) -> list[str]:
    """The line as headings, or nothing if it is a title."""
    cells = _cells(text, separator)
    if states_sampling(text) or not cells or (len(cells) > 1 and _RUNS_ON.match(cells[1])):
        return []
    if separator != _SPACE and len(cells) > 1:
        numbered = any(map(is_value, cells)) and _role(cells[0]) != "time"
        if not numbered and (len(cells) >= width or any(map(_is_telling, cells))):
            return cells
    text = text.strip().rstrip(SEPARATORS)
    if width == 1:
        words = re.sub(r"[(\[].*[)\]]", "", text).split()
        return [text.strip('"')] if len(words) <= 3 and not re.search(r"[:=]|(?i:\bunits?\b)", text) else []
    text = re.sub(r"(?i)^(data ?sequence|columns?): *", "", text)
    for names in (re.split(r" *\t\s*| {2,}", text), _SPACED_NAME.findall(text), re.split(r" *[,;] *", text)):
        roles = list(map(_role, names)) if len(names) == width else []
        short = all(len(name) <= 3 or name.endswith((")", "]")) for name in names)
        if roles and (roles[0] in ("time", "counter") or "unknown" not in roles or short):
            return [name.strip('"') for name in names]
    return []


def _role(name: str) -> str:
    return read_heading(name).role


def _is_telling(name: str) -> bool:
    return _role(name) in ("time", "acceleration")


def _is_units(names: Sequence[str]) -> bool:
    units = [parse_unit(name.strip("()[]")) for name in names]
    return any(units) and not any(_is_telling(name) for name, unit in zip(names, units, strict=True) if not unit)
