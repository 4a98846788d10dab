"""A benchmark's rows as lines of CSV, and back from the cells that we or a spreadsheet wrote."""

import csv
import math
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any, get_args

from archsim.base.errors import InputError, brief
from archsim.files.numbers import read_number
from archsim.files.spreadsheet import csv_line
from archsim.game.summary import GameSummary
from archsim.lab.bench.plan import BenchPlan, GameRow, PlannedGame
from archsim.lab.bench.totals import CAUSES
from archsim.rules.rulings import TODAY
from archsim.rules.state import Status
from archsim.toy.spec.model import Toy

HEADING_COLUMNS = ("game", "variant", "first", "accuracy", "seed")
# All that is read back, and all that a folder of version 1 or 2 has.
NEEDED_COLUMNS = tuple(dict.fromkeys([*HEADING_COLUMNS, *(field.name for field in fields(GameSummary))]))
# The reason stays last, since it is the one cell that may be cut short without harm.
COLUMNS = (*NEEDED_COLUMNS[:-1], "players", "seating", "loser_name", "reason")
STATUSES = get_args(Status)
MOST_IN_A_GAME = 50_000  # turns, pieces, spills or waits: far beyond any game, and still quick to add up
# As spreadsheets write them in English, German, French, Spanish, Italian, Portuguese and Dutch.
TRUE_WORDS = ("true", "1", "wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar")
FALSE_WORDS = ("false", "0", "falsch", "faux", "falso", "onwaar")


def columns_of(plan: BenchPlan) -> tuple[str, ...]:
    return COLUMNS if plan.fair else NEEDED_COLUMNS


def values_of(row: GameRow, columns: Sequence[str] = COLUMNS) -> dict[str, Any]:
    values = vars(row.heading) | vars(row.result)
    values["players"] = ",".join(row.heading.players)  # as --players takes them
    values["seating"] = " ".join(map(str, row.heading.seating))
    values["loser_name"] = row.loser_name
    return {column: values[column] for column in columns}


def lines_of(rows: Iterable[GameRow], columns: Sequence[str] = COLUMNS) -> str:
    return "".join(csv_line(values_of(row, columns).values()) for row in rows)


def parse_row(cells: Mapping[str, str], plan: BenchPlan, index: int) -> GameRow:
    heading = plan.heading(index)
    _check_heading(cells, heading)
    blocks = plan.toy(index).arch.blocks
    result = GameSummary(
        seed=heading.seed,
        status=_word(cells, "status", STATUSES),
        collapsed=_flag(cells, "collapsed"),
        loser=_count(cells, "loser", len(heading.players) - 1) if cells["loser"] else None,
        turns=_count(cells, "turns"),
        pieces_placed=_count(cells, "pieces_placed"),
        spills=_count(cells, "spills"),
        cause=_word(cells, "cause", CAUSES) if cells["cause"] else None,
        joint=_count(cells, "joint", blocks) if cells["joint"] else None,
        tilt_deg=_number(cells, "tilt_deg", -360, 360) if cells["tilt_deg"] else None,
        removal=_flag(cells, "removal"),
        unsettled=_count(cells, "unsettled"),
        reason=cells["reason"],
    )
    _check_counts(result, plan.toy(index))
    if result.status != "error":
        _check_ending(result, may_lack_cause=not plan.solver)
    return GameRow(heading, result)


def _check_counts(result: GameSummary, toy: Toy) -> None:
    in_a_turn = max(toy.dice.numbers) + TODAY.penalty_pieces
    most = min(result.turns * in_a_turn, sum(kind.count for kind in toy.pieces))
    if result.pieces_placed > most:
        raise InputError(f"pieces_placed is {result.pieces_placed}, but this toy and these turns allow at most {most}")
    if result.spills > result.pieces_placed:
        raise InputError(f"spills is {result.spills}, but only {result.pieces_placed} pieces were placed")


def _check_ending(result: GameSummary, may_lack_cause: bool) -> None:
    fell = result.status in ("collapse", "setup_fall")
    if not fell == result.collapsed == (result.cause is not None or (fell and may_lack_cause)):
        raise InputError("its status, collapsed and cause contradict each other")
    if (result.status == "collapse") != (result.loser is not None):
        raise InputError("its status and loser contradict each other: a collapse has a loser, and nothing else has")
    if not fell and result.joint is not None:
        raise InputError("its status and joint contradict each other")


def _check_heading(cells: Mapping[str, str], heading: PlannedGame) -> None:
    for column in HEADING_COLUMNS:
        value = getattr(heading, column)
        if cells[column] != str(value) and not _stands_for(cells[column], value):
            hint = ". If rows were sorted or taken out, put them back in order" if column in ("game", "variant") else ""
            raise InputError(f"{column} is {brief(cells[column])} where this run has {brief(value)}{hint}")


def _stands_for(cell: str, value: int | str) -> bool:
    if isinstance(value, str):
        as_written = next(csv.reader([csv_line([value])]))[0]
        if cell.lstrip("'").lower().split() == as_written.lstrip("'").lower().split():
            return True
    found, ours = read_number(cell, decimal_commas=True), read_number(str(value), decimal_commas=True)
    if found is None or ours is None:
        return False
    # A spreadsheet keeps as few as three digits of a long seed, as in 1.23E+14.
    return math.isclose(float(found), float(ours), rel_tol=0.005 if "e" in found.lower() else 1e-14)


def _word(cells: Mapping[str, str], column: str, choices: Collection[str]) -> str:
    word = cells[column].lower()
    if word not in choices:
        raise InputError(f"{column} is {brief(cells[column])}. Allowed: {', '.join(choices)}")
    return word


def _flag(cells: Mapping[str, str], column: str) -> bool:
    return _word(cells, column, TRUE_WORDS + FALSE_WORDS) in TRUE_WORDS


def _number(cells: Mapping[str, str], column: str, low: float, high: float) -> float:
    cell = cells[column]
    number = cell if cell.isascii() and cell.isdigit() else read_number(cell)
    if number is None or not low <= float(number) <= high:
        raise InputError(f"{column} is {brief(cell)}. Allowed: {low:,} to {high:,}")
    return float(number)


def _count(cells: Mapping[str, str], column: str, most: int = MOST_IN_A_GAME) -> int:
    number = _number(cells, column, 0, most)
    if not number.is_integer():
        raise InputError(f"{column} is {brief(cells[column])}, not a whole number")
    return int(number)


class RowPacker:
    """Keeps the rows of a run that has no folder, in a few bytes each."""

    def __init__(self) -> None:
        self._compressor, self._packed = zlib.compressobj(), bytearray()

    def add(self, rows: Iterable[GameRow]) -> None:
        self._packed += self._compressor.compress(lines_of(rows).encode())

    def finish(self) -> bytes:
        return bytes(self._packed + self._compressor.flush())


def unpacked_rows(packed: bytes, plan: BenchPlan) -> Iterator[GameRow]:
    lines = zlib.decompress(packed).decode().split("\n")[:-1]
    for index, cells in enumerate(csv.DictReader(lines, COLUMNS)):
        yield parse_row(cells, plan, index)
