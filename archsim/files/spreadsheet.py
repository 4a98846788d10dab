"""CSV as spreadsheets and people save it, and as spreadsheets safely open it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache

from archsim.base.arguments import PathLike
from archsim.base.errors import InputError, printable
from archsim.files.text import read_text

Row = tuple[int, list[str]]  # its line in the file, and its cells
SEPARATORS = "\t;|,"


def read_rows(path: PathLike, limit_bytes: int, is_header: Callable[[list[str]], bool] | None = None) -> list[Row]:
    """The rows that hold anything, with cells trimmed."""
    return read_table(path, limit_bytes, is_header)[1]


def read_table(
    path: PathLike, limit_bytes: int, is_header: Callable[[list[str]], bool] | None, least_cells: int | None = None
) -> tuple[str, list[Row]]:
    """The separator and the rows. It is the one that gives the expected header, or else splits the rows most evenly."""
    separator, text = declared_separator(plain_spaces(read_text(path, limit_bytes)))
    if not separator:
        samples = {candidate: _split(text[:65536], candidate) for candidate in SEPARATORS}
        headed = [candidate for candidate, rows in samples.items() if is_header and any(map(is_header, rows))]
        separator = max(headed or samples, key=lambda candidate: _evenness(samples[candidate], candidate))
    try:
        return separator, split_rows(text, separator, least_cells)
    except InputError as error:
        raise InputError(f"{path}, {error}") from None


def plain_spaces(text: str) -> str:
    return text.replace("\ufeff", "").replace("\u200b", "").replace("\u00a0", " ")


def declared_separator(text: str) -> tuple[str | None, str]:
    """What a first line such as sep=; declares, and the text with that line emptied."""
    declared = re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE)
    return (declared[1], text[declared.end() - 1 :]) if declared else (None, text)


def split_rows(text: str, separator: str, least_cells: int | None = None) -> list[Row]:
    """A quotation mark that is left open is refused. `least_cells` is how few a row may have, where rows differ."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t")
    lines = text.split("\n") if '"' in text else []
    rows, line = [], 1
    try:
        for cells in reader:
            if lines:
                _check_quotes(line, lines[line - 1 : reader.line_num], separator, least_cells or len(cells))
            cells = [cell.strip() for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: {error}. Is a quotation mark left open?") from None
    return rows


def _check_quotes(line: int, lines: list[str], separator: str, least_cells: int) -> None:
    """Of the lines that make one row. csv would let an open quotation mark swallow whatever follows it."""
    if not _closed_row(separator).fullmatch("\n".join(lines)):
        raise InputError(f"line {line}: a quotation mark is left open. Close it at the end of its cell, or delete it.")
    if len(lines) == 1:
        return
    # In a row with no space after its own separators, one before a space is part of a sentence.
    mark = re.escape(separator)
    is_tight = not re.search(f"{mark} ", re.sub(r'"[^"]*"', '""', "\n".join(lines)))
    divider = f"{mark}(?! )" if is_tight else mark
    if sum(len(re.findall(divider, text)) >= max(least_cells - 1, 1) for text in lines) > 1:
        raise InputError(
            f"line {line}: a quotation mark is left open until line {line + len(lines) - 1}, so these lines may be "
            "one row or several. If one, put each cell on one line. If several, close the mark at the end of its cell."
        )


@cache
def _closed_row(separator: str) -> re.Pattern[str]:
    mark, indent = re.escape(separator), "" if separator == "\t" else " *+"
    quoted = rf'"(?:[^"]|"")*+"[^\S\n{mark}]*+'
    starts_with_quotation = rf'"[^"\n]*+"(?:[^"\n{mark}]|"[^"\n{mark}]*+")*+'  # as in: "Jaws" sequels
    bare = rf'(?!")[^\n{mark}]*+'
    return re.compile(rf"(?:{indent}(?:{quoted}|{starts_with_quotation}|{bare})(?:{mark}|\Z))++")


def _split(sample: str, separator: str) -> list[list[str]]:
    try:
        return [row for row in csv.reader(io.StringIO(sample), delimiter=separator) if any(row)]
    except csv.Error:
        return []


def _evenness(rows: list[list[str]], separator: str) -> float:
    """About the share of rows that have the commonest number of cells, if that is two or more."""
    widths = [len(row) for row in rows]
    split = Counter(width for width in widths if width > 1)
    share = max(split.values(), default=0) / max(len(widths), 1)
    # Commas also come as decimal marks and in sentences, so another separator that fits is the likelier.
    return share * (0.6 if separator == "," else 1)


def csv_line(cells: Iterable[object]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerow(_cell(cell) for cell in cells)
    return out.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    text = printable(value.replace("\n", " "))
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text  # never a formula
