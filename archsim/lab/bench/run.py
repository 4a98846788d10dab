"""Collapse benchmarks: many seeded games, streamed to a folder that a later run can carry on in."""

import time
import warnings
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import get_args

from archsim.base.arguments import PathLike, is_whole, plain, real, word
from archsim.base.errors import InputError, brief, suggestion
from archsim.base.seeds import checked_seed
from archsim.files.writing import as_folder
from archsim.game.bare_game import referee_for
from archsim.game.bots.loading import copy_of
from archsim.game.players import Players, bots_only, require_consent
from archsim.game.record import Record
from archsim.lab.bench.check import CLOSER_LOOK, check_by_stepping
from archsim.lab.bench.factory import MOST_COMPARED, costs_of, further_games
from archsim.lab.bench.folder import (
    RunSettings,
    check_same_run,
    claimed,
    read_check,
    read_costs,
    read_run,
)
from archsim.lab.bench.games_file import GamesFile
from archsim.lab.bench.plan import GAME_TIMEOUT_S, BenchPlan, Engine, GameRow
from archsim.lab.bench.playing import play_rows, user_code_of
from archsim.lab.bench.report import BenchReport, DoubtfulResults
from archsim.lab.bench.rows import RowPacker
from archsim.lab.bench.totals import RunTally
from archsim.lab.variants import Toys, Vary, variants_of
from archsim.lab.workers.opening import open_pool, worker_count
from archsim.lab.workers.pool import Pool
from archsim.lab.workers.progress import Progress, checked_progress
from archsim.physics.accuracy import Solver, solver_for
from archsim.toy.spec.scatter import read_scatter

MAX_GAMES = 100_000_000
MAX_TIMEOUT_S = 1_000_000
REPLAYED = 4  # stepped games, before a run is carried on


def bench(
    games: int,
    toy: Toys = None,
    *,
    changes: Mapping[str, object] | None = None,
    vary: Vary | None = None,
    players: Players | None = None,
    seed: int = 0,
    first: int = 0,
    accuracy: str | None = None,
    engine: str = "dynamic",
    jobs: int | None = None,
    scheduler: str | None = None,
    out: PathLike | None = None,
    progress: Progress | None = None,
    game_timeout_s: float = GAME_TIMEOUT_S,
    keep_rows: bool = True,
    scatter: Mapping[str, object] | None = None,
) -> BenchReport:
    """Play this many games of each design. Game g has seed `seed + g`, and the starting seat rotates.

    With `scatter`, such as `{"friction": 0.02, "mass": "5%"}`, each game's toy has random errors of its own.
    """
    started = time.perf_counter()
    if not is_whole(games, 1, MAX_GAMES):
        raise InputError(f"{brief(plain(games))} games is not possible. Allowed: 1 to {MAX_GAMES:,}.")
    games, workers, progress = int(games), worker_count(jobs), checked_progress(progress)
    solver = _solver(engine, accuracy)
    timeout_s = real(game_timeout_s, "The game timeout, in seconds", 0.001, MAX_TIMEOUT_S)
    if not isinstance(plain(keep_rows), bool):
        raise InputError(f"keep_rows must be True or False, not {brief(keep_rows)}.")
    seats = copy_of(bots_only(players, load=False))
    variants = tuple(variants_of(toy, changes, vary))
    plan = BenchPlan(variants, seats, checked_seed(seed), plain(first), solver, timeout_s, read_scatter(scatter))
    checked_seed(plan.seed + games - 1)
    for variant in plan.variants:
        referee_for(variant.toy, len(plan.players)).start(plan.first)
    folder = None if out is None else as_folder(out)
    if folder:
        check_same_run(folder, plan)  # before any wait for a cluster

    with open_pool(workers, scheduler, user_code_of(plan)) as pool, claimed(folder, plan) if folder else nullcontext():
        file = GamesFile(folder, plan) if folder else None
        packer = RowPacker() if keep_rows and not folder else None
        tally = RunTally(plan, keep_games=MOST_COMPARED if plan.scatter else CLOSER_LOOK)
        for row in file.rows(to_carry_on=True) if file else ():
            tally.add(row)
        found, total = tally.rows, games * len(plan.variants)
        if found > total:
            done = plan.heading(found - 1).game + 1
            raise InputError(
                f"{folder} already holds {done:,} games. Ask for at least that many, or choose another folder."
            )
        costs = read_costs(folder, plan) if folder else None
        further = 0 if costs and costs.designs[0].games == min(games, MOST_COMPARED) else further_games(plan, games)
        progress(found, total + further)
        if folder and found < total:
            _check_same_games(folder, plan, tally.first_rows[: CLOSER_LOOK * len(variants)], pool)
        for rows in play_rows(pool, plan, range(found, total)):
            if file:
                file.append(rows)
            if packer:
                packer.add(rows)
            for row in rows:
                tally.add(row)
            progress(tally.rows, total + further)
        check = None if plan.solver else check_by_stepping(plan, tally.first_rows[: CLOSER_LOOK * len(variants)], pool)
        kept = packer.finish() if packer else folder and folder.absolute()
        wall_s = time.perf_counter() - started
        if further:
            costs = costs_of(plan, tally.first_rows, pool, lambda done: progress(total + done, total + further))
        report = BenchReport(plan, RunSettings.of(plan), tally.totals(), total - found, wall_s, check, kept, costs)
        if folder:
            report.write_summary(folder)
    if report.warning:
        warnings.warn(report.warning, DoubtfulResults, stacklevel=2)
    return report


def _check_same_games(folder: Path, plan: BenchPlan, first_rows: Sequence[GameRow], pool: Pool) -> None:
    """Catches a change that no version number tells of. A user's bot need not play the same way twice."""
    ended = [index for index, row in enumerate(first_rows) if row.result.status != "error"]
    indices = ended[: REPLAYED if plan.solver else None] if plan.built_in else []
    for index, row in zip(indices, chain.from_iterable(play_rows(pool, plan, indices)), strict=True):
        if row.result.status != "error" and not row.ends_as(first_rows[index]):
            raise InputError(
                f"Game {row.heading.game} in {folder} now ends differently: its row was edited, or another version "
                "of the model or of a bot played it. Choose another folder."
            )


def _solver(engine: str, accuracy: str | None) -> Solver | None:
    if word(engine, "an engine", get_args(Engine)) == "dynamic":
        return solver_for("fast" if accuracy is None else accuracy)
    if accuracy is not None:
        raise InputError("The static engine steps nothing, so it takes no accuracy.")
    return None


def load_bench(folder: PathLike) -> BenchReport:
    """Add up a stored run, finished or not, without playing anything."""
    path = as_folder(folder)
    plan, settings = read_run(path)
    tally = RunTally(plan)
    for row in GamesFile(path, plan).rows():
        tally.add(row)
    check = None if plan.solver else read_check(path)
    return BenchReport(
        plan,
        settings,
        tally.totals(),
        played=0,
        wall_s=0.0,
        check=check,
        kept=path.absolute(),
        costs=read_costs(path, plan),
    )


def row_record(folder: PathLike, game: int, variant: str | None, players: str | None) -> tuple[Record, GameRow]:
    """Play a stored row again. Returns its record, and the row to hold it against."""
    path = as_folder(folder)
    plan, _ = read_run(path)
    if not plan.solver:
        raise InputError(f"{folder} holds static estimates; nothing was stepped, so there is no game to watch.")
    names = {str(number): number for number in range(len(plan.variants))}
    names |= {design.label: number for number, design in enumerate(plan.variants)}
    if variant is not None and variant not in names:
        raise InputError(f"There is no variant {brief(variant)}. {suggestion(variant, names)}")
    index = game * len(plan.variants) + names[variant or "0"]
    stored = next(islice(GamesFile(path, plan).rows(), min(max(index, 0), 2**62), None), None)
    if game < 0 or stored is None:
        raise InputError(f"{folder} has no game {game}.")
    require_consent(plan.players, players)
    return plan.game(index).record(), stored
