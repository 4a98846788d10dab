"""A benchmark's folder: run.json says what the run is, and games.csv only ever grows by whole rows."""

import csv
import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout
from pydantic import Field, ValidationError

from archsim.arguments import PathLike
from archsim.errors import ArchsimError, InputError
from archsim.files.spreadsheet import csv_line
from archsim.files.text import read_text, write_atomically
from archsim.game.players import parse_players
from archsim.game.record import Origin
from archsim.lab.bench.plan import Plan, Row
from archsim.lab.designs import MAX_VARIANTS, Variant
from archsim.lab.page import check_folder
from archsim.physics.accuracy import Solver
from archsim.toy.model import Part

FORMAT, VERSION = "archsim-bench", 1
MAX_RUN_BYTES, MAX_LINE_BYTES = 8 * 1024 * 1024, 16 * 1024


def _optional(kind: Callable[[str], object]) -> Callable[[str], object]:
    return lambda cell: kind(cell) if cell else None


_FLAG = {"true": True, "false": False}.__getitem__
COLUMNS: dict[str, Callable[[str], object]] = {
    "game": int,
    "variant": str,
    "first": int,
    "accuracy": str,
    "seed": int,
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


class _Run(Part):
    format: Literal["archsim-bench"]
    version: Literal[1]
    origin: Origin
    engine: Literal["dynamic", "static"]
    solver: Solver | None
    players: list[str]
    seed: int
    first: int
    variants: list[Variant] = Field(min_length=1, max_length=MAX_VARIANTS)


def settings_of(plan: Plan, origin: Origin) -> dict[str, Any]:
    return {
        "origin": asdict(origin),
        "engine": "dynamic" if plan.solver else "static",
        "solver": plan.solver and asdict(plan.solver),
        "players": list(plan.players),
        "seed": plan.seed,
        "first": plan.first,
        "variants": [{"label": v.label, "toy": v.toy.model_dump(mode="json")} for v in plan.variants],
    }


def read_run(folder: PathLike) -> tuple[Plan, Origin]:
    path = Path(folder) / "run.json"
    if not path.is_file():
        raise InputError(f"{folder} holds no benchmark: it has no run.json.")
    text = read_text(path, MAX_RUN_BYTES)
    try:
        run = _Run.model_validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        if problem["loc"] == ("version",):
            raise InputError(f"{path} is of a newer version than {VERSION}. Upgrade archsim.") from None
        raise InputError(f"{path} is not a benchmark's, or is damaged: {problem['msg']} {problem['loc']}.") from None
    return Plan(tuple(run.variants), parse_players(run.players), run.seed, run.first, run.solver), run.origin


def read_rows(folder: PathLike, plan: Plan) -> Iterator[tuple[Row, int]]:
    """Each whole row, and the byte at which it ends. A last line that was cut off is passed over."""
    path = Path(folder) / "games.csv"
    if not path.exists():
        return
    with path.open("rb") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES), b"")):
            if not line.endswith(b"\n") and len(line) < MAX_LINE_BYTES:
                return
            try:
                text = line.decode("utf-8-sig")
                start = csv_line(plan.heading(number - 1).values())[:-1] + "," if number else ",".join(COLUMNS)
                if not text.startswith(start):
                    raise ValueError
                if number:
                    cells = zip(COLUMNS.items(), next(csv.reader([text])), strict=True)
                    row = {name: kind(cell) for (name, kind), cell in cells} | plan.heading(number - 1)
                    if row["loser"] not in (None, *range(len(plan.players))):
                        raise ValueError
                    yield row, file.tell()
            except (ValueError, KeyError, csv.Error):
                raise InputError(
                    f"{path}, line {number + 1}, is not as this run wrote it. "
                    "Delete that line and all after it to play them again, or choose another folder."
                ) from None


def check_same_run(folder: PathLike, plan: Plan) -> None:
    check_folder(folder, "run.json", ("games.csv", "summary.json", "report.html"))
    if not (Path(folder) / "run.json").exists():
        return
    theirs, origin = read_run(folder)
    stored, ours = settings_of(theirs, origin), settings_of(plan, Origin.here())
    stored["origin"]["archsim"] = ours["origin"]["archsim"]  # a new release alone changes no game
    if differing := [key for key in ours if ours[key] != stored[key]]:
        names = {"variants": "toys", "solver": "accuracy", "origin": "physics version or machine"}
        listed = ", ".join(names.get(key, key) for key in differing)
        raise InputError(f"{folder} holds another run's results (different {listed}). Choose another folder.")


@contextmanager
def claimed(folder: PathLike, plan: Plan) -> Iterator[None]:
    """Hold the folder for this run. The operating system lets go of it if the run is killed."""
    path = Path(folder)
    check_same_run(path, plan)
    path.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(path / ".lock").acquire(timeout=0)
    except Timeout:
        raise InputError(f"{folder} is in use by another run. Wait for it, or choose another folder.") from None
    with lock:
        check_same_run(path, plan)
        if not (path / "run.json").exists():
            run = {"format": FORMAT, "version": VERSION} | settings_of(plan, Origin.here())
            write_atomically(path / "run.json", json.dumps(run, indent=1))
        yield


def append_rows(folder: PathLike, end: int, rows: list[Row]) -> int:
    """Write rows at this byte, in place of anything cut off there, and return the new end."""
    path = Path(folder) / "games.csv"
    lines = [csv_line(COLUMNS)] * (end == 0) + [csv_line(row[name] for name in COLUMNS) for row in rows]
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
