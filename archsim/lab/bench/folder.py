"""A benchmark's folder: run.json says what the run is, and games.csv only ever grows by whole rows."""

import csv
import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout
from pydantic import Field

from archsim.arguments import whole
from archsim.errors import ArchsimError, InputError, UnreadableFile
from archsim.files.spreadsheet import csv_line
from archsim.files.text import write_atomically
from archsim.files.versioned import Format, Stored
from archsim.game.players import parse_players
from archsim.game.record import Origin
from archsim.game.summary import Summary
from archsim.lab.bench.plan import Engine, Heading, Plan, Row
from archsim.lab.designs import MAX_VARIANTS, Variant
from archsim.lab.folders import check_ours
from archsim.physics.accuracy import Solver
from archsim.seeds import checked_seed

MAX_RUN_BYTES, MAX_LINE_BYTES = 8 * 1024 * 1024, 16 * 1024


class RunSettings(Stored):
    """What run.json holds: all that decides a run's rows."""

    origin: Origin
    engine: Engine
    solver: Solver | None
    players: tuple[str, ...]
    seed: int
    first: int
    variants: tuple[Variant, ...] = Field(min_length=1, max_length=MAX_VARIANTS)

    @classmethod
    def of(cls, plan: Plan, origin: Origin) -> Self:
        return cls(
            origin=origin,
            engine=plan.engine,
            solver=plan.solver,
            players=plan.players,
            seed=plan.seed,
            first=plan.first,
            variants=plan.variants,
        )

    def plan(self) -> Plan:
        players = parse_players(self.players)
        first = whole(self.first, "first", 0, len(players) - 1)
        plan = Plan(self.variants, players, checked_seed(self.seed), first, self.solver)
        if plan.engine != self.engine:
            raise InputError(f"its solver is not one of the {self.engine} engine.")
        return plan


RUN_FILE = Format("archsim-bench", "benchmark", RunSettings, MAX_RUN_BYTES)


def _optional(kind: Callable[[str], object]) -> Callable[[str], object]:
    return lambda cell: kind(cell) if cell else None


_FLAG = {"true": True, "false": False}.__getitem__
# The columns that follow a row's heading, and how each is read.
_RESULT_COLUMNS: dict[str, Callable[[str], Any]] = {
    "status": str,
    "collapsed": _FLAG,
    "loser": _optional(int),
    "turns": int,
    "pieces_placed": int,
    "spills": int,
    "cause": _optional(str),
    "joint": _optional(int),
    "tilt_deg": _optional(float),
    "removal": _FLAG,
    "unsettled": int,
    "reason": str,
}
COLUMNS = (*(field.name for field in fields(Heading)), *_RESULT_COLUMNS)


def read_run(folder: Path) -> tuple[Plan, Origin]:
    if not (folder / "run.json").is_file():
        raise InputError(f"{folder} holds no benchmark: it has no run.json.")
    return RUN_FILE.load(folder / "run.json", lambda settings: (settings.plan(), settings.origin))


def read_rows(folder: Path, plan: Plan) -> Iterator[tuple[Row, int]]:
    """Each whole row, and the byte at which it ends. A last line that was cut off is passed over."""
    path = folder / "games.csv"
    for number, (line, end) in enumerate(_whole_lines(path)):
        try:
            text = line.decode("utf-8-sig")
            if number:
                yield _parse_row(text, plan, number - 1), end
            elif not text.startswith(",".join(COLUMNS)):
                raise ValueError("other columns")
        except (ValueError, KeyError, csv.Error):
            raise InputError(
                f"{path}, line {number + 1}, is not as this run wrote it. "
                "Delete that line and all after it to play them again, or choose another folder."
            ) from None


def _whole_lines(path: Path) -> Iterator[tuple[bytes, int]]:
    try:
        with path.open("rb") as file:
            while (line := file.readline(MAX_LINE_BYTES)).endswith(b"\n") or len(line) == MAX_LINE_BYTES:
                yield line, file.tell()
    except FileNotFoundError:
        return  # no game has ended yet
    except OSError as error:
        raise UnreadableFile(f"Cannot read {path}: {error.strerror}.") from None


def _parse_row(text: str, plan: Plan, index: int) -> Row:
    heading = plan.heading(index)
    start = csv_line(vars(heading).values()).removesuffix("\n") + ","
    if not text.startswith(start):
        raise ValueError("another game")
    cells = zip(_RESULT_COLUMNS.items(), next(csv.reader([text.removeprefix(start)])), strict=True)
    result = Summary(seed=heading.seed, **{name: read(cell) for (name, read), cell in cells})
    if result.loser not in (None, *range(len(plan.players))):
        raise ValueError("no such seat")
    return Row(heading, result)


def check_same_run(folder: Path, plan: Plan) -> None:
    check_ours(folder, "run.json", ("games.csv", "summary.json", "report.html"))
    if not (folder / "run.json").exists():
        return
    theirs, origin = read_run(folder)
    ours = RunSettings.of(plan, Origin.here())
    stored = RunSettings.of(theirs, replace(origin, archsim=ours.origin.archsim))  # a new release alone changes no game
    if differing := [key for key, value in ours if value != getattr(stored, key)]:
        names = {"variants": "toys", "solver": "accuracy", "origin": "physics version or machine"}
        listed = ", ".join(names.get(key, key) for key in differing)
        raise InputError(f"{folder} holds another run's results (different {listed}). Choose another folder.")


@contextmanager
def claimed(folder: Path, plan: Plan) -> Iterator[None]:
    """Hold the folder for this run. The operating system lets go of it if the run is killed."""
    check_same_run(folder, plan)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / ".lock").acquire(timeout=0)
    except Timeout:
        raise InputError(f"{folder} is in use by another run. Wait for it, or choose another folder.") from None
    except OSError as error:
        raise ArchsimError(f"Cannot write in {folder}: {error.strerror}.") from None
    with lock:
        check_same_run(folder, plan)  # another run may have come and gone meanwhile
        if not (folder / "run.json").exists():
            write_atomically(
                folder / "run.json", json.dumps(RUN_FILE.dump(RunSettings.of(plan, Origin.here())), indent=1)
            )
        yield


def append_rows(folder: Path, end: int, rows: list[Row]) -> int:
    """Write rows at this byte, in place of anything cut off there, and return the new end."""
    path = folder / "games.csv"
    lines = [] if end else [csv_line(COLUMNS)]
    for row in rows:
        cells = vars(row.heading) | vars(row.result)
        lines.append(csv_line(cells[name] for name in COLUMNS))
    data = "".join(lines).encode()
    try:
        with path.open("ab") as file:
            if file.tell() != end:
                os.truncate(path, end)
            file.write(data)
    except OSError as error:
        raise ArchsimError(
            f"Cannot write {path}: {error.strerror}. The same command will carry on from here."
        ) from None
    return end + len(data)
