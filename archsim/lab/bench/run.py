"""Collapse benchmarks: many seeded games, streamed to a folder that a later run can carry on in."""

import time
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from itertools import islice
from pathlib import Path
from typing import get_args

from archsim.arguments import PathLike, is_whole, plain, word
from archsim.errors import InputError, brief, suggestion
from archsim.game.bots.loading import copy_of
from archsim.game.match import referee_for
from archsim.game.players import Players, bots_only, require_consent
from archsim.game.record import Origin, Record
from archsim.lab.bench.cluster import cluster_pool
from archsim.lab.bench.folder import append_rows, check_same_run, claimed, read_rows, read_run
from archsim.lab.bench.plan import Engine, Plan, Row
from archsim.lab.bench.pool import Pool, local_pool
from archsim.lab.bench.report import BenchReport
from archsim.lab.bench.totals import RunTally
from archsim.lab.designs import Toys, Vary, variants_of
from archsim.lab.folders import as_folder
from archsim.lab.workers import Progress, checked_progress, worker_count
from archsim.physics.accuracy import Solver, solver_for
from archsim.seeds import checked_seed

MAX_GAMES = 100_000_000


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
) -> BenchReport:
    """Play this many games of each design. Game g has seed `seed + g`, and the starting seat rotates."""
    started = time.perf_counter()
    if not is_whole(games, 1, MAX_GAMES):
        raise InputError(f"{brief(plain(games))} games is not possible. Allowed: 1 to {MAX_GAMES:,}.")
    games, workers, progress = int(games), worker_count(jobs), checked_progress(progress)
    solver = _solver(engine, accuracy)
    seats = copy_of(bots_only(players))
    plan = Plan(tuple(variants_of(toy, changes, vary)), seats, checked_seed(seed), plain(first), solver)
    checked_seed(plan.seed + games - 1)
    for variant in plan.variants:
        referee_for(variant.toy, len(plan.players)).start(plan.first)
    folder = None if out is None else as_folder(out)
    if folder:
        check_same_run(folder, plan)  # before any wait for a cluster

    with _pool(plan, workers, scheduler) as pool, claimed(folder, plan) if folder else nullcontext():
        tally, end = _stored(folder, plan) if folder else (RunTally(plan), 0)
        found, total = tally.rows, games * len(plan.variants)
        if found > total:
            done = plan.heading(found - 1).game + 1
            raise InputError(
                f"{folder} already holds {done:,} games. Ask for at least that many, or choose another folder."
            )
        progress(found, total)
        for rows in pool.rows(plan, found, total):
            if folder:
                end = append_rows(folder, end, rows)
            for row in rows:
                tally.add(row)
            progress(tally.rows, total)
        report = BenchReport(plan, Origin.here(), tally.totals(), tally.rows - found, time.perf_counter() - started)
        if folder:
            report.write_summary(folder)
    return report


def _solver(engine: str, accuracy: str | None) -> Solver | None:
    if word(engine, "an engine", get_args(Engine)) == "dynamic":
        return solver_for("fast" if accuracy is None else accuracy)
    if accuracy is not None:
        raise InputError("The static engine steps nothing, so it takes no accuracy.")
    return None


@contextmanager
def _pool(plan: Plan, workers: int, scheduler: str | None) -> Iterator[Pool]:
    opening = nullcontext(local_pool(workers)) if scheduler is None else cluster_pool(scheduler, plan)
    with opening as pool, warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"\d+ tasks ")  # joblib's remark on work dropped by an interrupt
        yield pool


def _stored(folder: Path, plan: Plan) -> tuple[RunTally, int]:
    """The rows already there, added up, and the byte at which the last one ends."""
    tally, end = RunTally(plan), 0
    for row, row_end in read_rows(folder, plan):
        tally.add(row)
        end = row_end
    return tally, end


def load_bench(folder: PathLike) -> BenchReport:
    """Add up a stored run, finished or not, without playing anything."""
    path = as_folder(folder)
    plan, origin = read_run(path)
    tally, _ = _stored(path, plan)
    return BenchReport(plan, origin, tally.totals(), played=0, wall_s=0.0)


def row_record(folder: PathLike, game: int, variant: str | None, players: str | None) -> tuple[Record, Row]:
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
    stored = next(islice(read_rows(path, plan), min(max(index, 0), 2**62), None), None)
    if game < 0 or stored is None:
        raise InputError(f"{folder} has no game {game}.")
    require_consent(plan.players, players)
    return plan.game(index).record(), stored[0]
