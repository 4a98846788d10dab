"""What a long run shows in a terminal: tables, a progress bar, and no more."""

import logging
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rich import box, progress, table
from rich.console import Console
from rich.text import Text

from archsim.errors import printable
from archsim.lab.page import TextTable
from archsim.lab.workers import Progress


def print_tables(title: str, tables: Iterable[TextTable]) -> None:
    console = Console(width=None if sys.stdout.isatty() else shutil.get_terminal_size((120, 0)).columns)
    console.print(_plain(title), style="bold")
    for data in tables:
        drawn = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for heading in data.headings:
            drawn.add_column(_plain(heading), overflow="fold")
        for row in data.rows:
            drawn.add_row(*map(_plain, row))
        console.print()
        for part in (_plain(data.title), drawn, *map(_plain, data.notes)):
            console.print(part)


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

        def show(done: int, total: int) -> None:
            # Work found already done is no part of the speed.
            if not tasks:
                tasks.append(bar.add_task(what, total=total, completed=done))
            bar.update(tasks[0], completed=done)

        yield show
