"""What a long run shows in a terminal: tables, a progress bar, and no more."""

import logging
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Protocol

from rich import box, progress, table
from rich.console import Console
from rich.text import Text

from archsim.base.errors import printable
from archsim.cli.output import print_json, show
from archsim.files.versioned import Json
from archsim.lab.reports.page import TextTable
from archsim.lab.workers.progress import Progress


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
            console.print()
            for part in (_plain(data.title), _drawn(data), *map(_plain, data.notes)):
                console.print(part)
    show(captured.get())


def _drawn(data: TextTable) -> table.Table:
    drawn = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in data.headings:
        drawn.add_column(_plain(heading), overflow="fold")
    for row in data.rows:
        drawn.add_row(*map(_plain, row))
    return drawn


def _plain(text: str) -> Text:
    """Never markup, whatever a user has named things."""
    return Text(printable(text))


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
