"""games.csv, which only ever grows by whole rows, and is still read after a spreadsheet has saved it."""

import csv
import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path
from typing import Any

from archsim.base.errors import ArchsimError, DamagedFile, InputError, UnreadableFile
from archsim.files import spreadsheet
from archsim.files.writing import write_atomically
from archsim.lab.bench.plan import BenchPlan, GameRow
from archsim.lab.bench.rows import NEEDED_COLUMNS, columns_of, lines_of, parse_row, unpacked_rows, values_of

MAX_LINE_BYTES = 16 * 1024
MAX_SAVED_BYTES = 256 * 1024 * 1024  # twice a spreadsheet's million rows. A file as we wrote it has no limit.

KeptRows = Path | bytes | None  # where a run's rows are: in a folder, packed, or nowhere


class GamesFile:
    """As it was found when this was made."""

    def __init__(self, folder: Path, plan: BenchPlan) -> None:
        self._path, self._plan = folder / "games.csv", plan
        self._columns = columns_of(plan)
        self._header = spreadsheet.csv_line(self._columns)
        with self._reading():
            self._end = self._end_of_our_lines()

    def rows(self, to_carry_on: bool = False) -> Iterator[GameRow]:
        """A last line without its end may have lost part of its reason, so a run plays that game again."""
        lines = self._saved_lines() if self._end is None else self._our_lines(self._end, to_carry_on)
        with self._reading():
            for index, (number, cells) in enumerate(lines):
                try:
                    yield parse_row(cells, self._plan, index)
                except InputError as error:
                    raise self._damaged(number, str(error).rstrip(".")) from None

    def append(self, rows: Iterable[GameRow]) -> None:
        """After the last whole line, in place of anything cut off there."""
        end = self._write_as_ours() if self._end is None else self._end
        data = (("" if end else self._header) + lines_of(rows, self._columns)).encode()
        try:
            with self._path.open("a+b") as file:
                if file.tell() != end:
                    file.seek(end)
                    if not data.startswith(file.read()):
                        self._keep("ended in a row that differs from its game as played again")
                    os.truncate(self._path, end)
                file.write(data)
        except OSError as error:
            raise ArchsimError(
                f"Cannot write {self._path}: {error.strerror}. The same command will carry on from here."
            ) from None
        self._end = end + len(data)

    def _end_of_our_lines(self) -> int | None:
        """The byte at which the last whole line ends. None unless the file is laid out as we write it."""
        if not self._path.exists():
            return 0  # no game has ended yet
        with self._path.open("rb") as file:
            header = file.readline(MAX_LINE_BYTES)
            if header != self._header.encode():
                return 0 if self._header.encode().startswith(header) else None
            end = len(header)
            while (line := file.readline(MAX_LINE_BYTES)).endswith(b"\n"):
                if b"\r" in line or not line[:1].isdigit() or line.decode(errors="replace").encode() != line:
                    return None
                end += len(line)
            return None if b"\r" in line or file.read(1) else end

    def _our_lines(self, end: int, whole_only: bool) -> Iterator[tuple[int, dict[str, str]]]:
        if not end:
            return
        with self._path.open("rb") as file:
            for number, line in enumerate(islice(file, 1, None), 2):
                whole = line.endswith(b"\n")
                cells = next(csv.reader([line.decode(errors="replace")]))
                if whole or (len(cells) == len(self._columns) and not whole_only):
                    yield number, self._named(number, self._columns, [cell.strip() for cell in cells])

    def _saved_lines(self) -> Iterator[tuple[int, dict[str, str]]]:
        lines = iter(spreadsheet.read_rows(self._path, MAX_SAVED_BYTES, is_header=_is_header))
        header = next((_names(cells) for _, cells in lines if _is_header(cells)), None)
        if header is None:
            raise DamagedFile(f"{self._path} has no line that names each column once: {', '.join(NEEDED_COLUMNS)}.")
        for number, cells in lines:
            yield number, self._named(number, header, cells)

    def _named(self, number: int, header: tuple[str, ...], cells: list[str]) -> dict[str, str]:
        if any(cells[len(header) :]):
            raise self._damaged(number, "it has more cells than there are columns")
        return dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))

    def _write_as_ours(self) -> int:
        """Returns the new end."""
        data = (self._header + lines_of(self.rows(), self._columns)).encode()
        self._keep("had been saved by another program")
        write_atomically(self._path, data)
        return len(data)

    def _keep(self, why: str) -> None:
        """The user's own file is kept beside ours, with whatever they have added."""
        names = (self._path.with_name(f"games-saved-{number}.csv") for number in count(1))
        kept = next(name for name in names if not os.path.lexists(name))
        write_atomically(kept, self._path.read_bytes())
        warnings.warn(f"{self._path} {why}. That version is now {kept}.", stacklevel=2)

    def _damaged(self, number: int, fault: str) -> DamagedFile:
        return DamagedFile(f"{self._path}, line {number}: {fault}. The file was left as it is.")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UnreadableFile(f"Cannot read {self._path}: {error.strerror}.") from None
        except csv.Error as error:
            raise DamagedFile(f"{self._path} is damaged: {error}.") from None


def kept_rows(kept: KeptRows, plan: BenchPlan, count: int) -> list[dict[str, Any]]:
    if kept is None:
        raise ArchsimError("This run kept no rows. Give it `out`, or leave `keep_rows` on.")
    found = unpacked_rows(kept, plan) if isinstance(kept, bytes) else GamesFile(kept, plan).rows()
    rows = [values_of(row, columns_of(plan)) for row in islice(found, count)]
    if len(rows) < count:
        raise ArchsimError(f"{kept!s} no longer holds this run's {count:,} rows.")
    return rows


def _names(cells: list[str]) -> tuple[str, ...]:
    return tuple(cell.strip().lower().replace(" ", "_") for cell in cells)


def _is_header(cells: list[str]) -> bool:
    names = _names(cells)
    return all(names.count(column) == 1 for column in NEEDED_COLUMNS)
