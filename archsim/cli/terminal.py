"""What a long run shows in a terminal: tables, a progress bar, and no more."""

import logging
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Protocol

from rich import box, progress, table
from rich.cells import cell_len
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from archsim.base.errors import printable
from archsim.cli.output import print_json, show
from archsim.files.versioned import Json
from archsim.lab.reports.page import TextTable
from archsim.lab.workers.progress import Progress

GAP = 2  # between columns
LONGEST_VALUE, LONGEST_NAME = 16, 26  # that are kept on one line; a name is a cell of the first column
NARROWEST_WRAP = 10


class Report(Protocol):
    def summary(self) -> Json: ...
    def tables(self) -> list[TextTable]: ...


def print_report(report: Report, title: str, as_json: bool) -> None:
    if as_json:
        print_json(report.summary())
    else:
        print_tables(title, report.tables())


def print_tables(title: str, tables: Iterable[TextTable]) -> None:
    console = Console(width=None if sys.stdout.isatty() else shutil.get_terminal_size((120, 0)).columns)
    with console.capture() as captured:
        console.print(_plain(title), style="bold")
        for data in tables:
            if data.title or data.rows or data.notes:
                console.print()
            if data.title:
                console.print(_plain(data.title), style="bold")
            for number, widths in enumerate(_parts(data, console.width)):
                console.print(Padding(_drawn(data, widths), (1 if number else 0, 0, 0, 0), expand=False))
            for note in data.notes:
                console.print(_plain(note))
    show("".join(f"{line.rstrip()}\n" for line in captured.get().splitlines()))


def _parts(data: TextTable, width: int) -> list[dict[int, int]]:
    """Each column's width, in as many tables as it takes to keep values whole. Each begins with the first column."""
    columns = list(zip(*filter(None, [data.headings, *data.rows]), strict=True)) if data.rows else []
    least = [
        max(_least_width(cell, LONGEST_VALUE if at else LONGEST_NAME) for cell in cells)
        for at, cells in enumerate(columns)
    ]
    parts: list[dict[int, int]] = []
    for column in range(1, len(columns)):
        if not parts or _spare(parts[-1], width) < GAP + least[column]:
            parts.append({0: least[0]})
        parts[-1][column] = least[column]
    for part in parts:
        wanted = {column: max(map(cell_len, columns[column])) for column in part}
        while _spare(part, width) > 0 and (cramped := [column for column in part if part[column] < wanted[column]]):
            part[min(cramped, key=part.__getitem__)] += 1
    return parts


def _spare(widths: dict[int, int], width: int) -> int:
    return width - sum(widths.values()) - GAP * (len(widths) - 1)


def _least_width(cell: str, longest_whole: int) -> int:
    """A short cell is kept on one line, and a longer one is wrapped between its words."""
    if cell_len(cell) <= longest_whole:
        return cell_len(cell)
    return min(max(NARROWEST_WRAP, *map(cell_len, cell.split(" "))), LONGEST_NAME)


def _drawn(data: TextTable, widths: dict[int, int]) -> table.Table:
    drawn = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    drawn.show_header = bool(data.headings)
    for column, width in widths.items():
        drawn.add_column(_plain(data.headings[column] if data.headings else ""), overflow="fold", width=width)
    for number, row in enumerate(data.rows):
        drawn.add_row(*(_plain(row[column], "bold" if (number, column) in data.bold else "") for column in widths))
    return drawn


def _plain(text: str, style: str = "") -> Text:
    """Never markup, whatever a user has named things."""
    return Text(printable(text), style)


def hide_logs() -> None:
    """Dask logs tracebacks for faults that are then reported in one line."""
    logging.disable()


@contextmanager
def progress_bar(what: str) -> Iterator[Progress]:
    """On standard error, and only in a terminal."""
    console = Console(stderr=True)
    columns = (what, progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn(), "left")
    with progress.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        tasks: list[progress.TaskID] = []

        def update(done: int, total: int) -> None:
            # Work found already done is no part of the speed.
            if not tasks:
                tasks.append(bar.add_task(what, total=total, completed=done))
            bar.update(tasks[0], completed=done)

        yield update
