"""Collapse benchmarks: many seeded games, streamed to a folder that a later run can carry on in."""

import time
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from itertools import islice

from archsim.arguments import PathLike
from archsim.errors import InputError, brief, suggestion
from archsim.game.match import referee_for
from archsim.game.players import bots_only, require_consent
from archsim.game.record import Origin, Record
from archsim.lab.bench import folder as results_folder
from archsim.lab.bench.plan import Plan, Row
from archsim.lab.bench.pool import cluster_pool, local_pool
from archsim.lab.bench.totals import BenchReport
from archsim.lab.designs import Toys, Vary, variants_of
from archsim.lab.workers import Progress, worker_count
from archsim.physics.accuracy import solver_for
from archsim.seeds import checked_seed

MAX_GAMES = 100_000_000
ENGINES = ("dynamic", "static")


def bench(
    games: int,
    toy: Toys = None,
    *,
    changes: Mapping[str, object] | None = None,
    vary: Vary | None = None,
    players: str | Iterable[str] | None = None,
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
    if not isinstance(games, int) or not 1 <= games <= MAX_GAMES:
        raise InputError(f"{brief(games)} games is not possible. Allowed: 1 to {MAX_GAMES:,}.")
    engine = engine.strip().lower()
    if engine not in ENGINES:
        raise InputError(f"{brief(engine)} is not an engine. {suggestion(engine, ENGINES)}")
    if engine == "static" and accuracy is not None:
        raise InputError("The static engine steps nothing, so it takes no accuracy.")
    solver = solver_for(accuracy or "fast") if engine == "dynamic" else None
    plan = Plan(tuple(variants_of(toy, changes, vary)), bots_only(players), checked_seed(seed), first, solver)
    checked_seed(plan.seed + games - 1)
    for variant in plan.variants:
        referee_for(variant.toy, len(plan.players)).start(first)
    total, workers = games * len(plan.variants), worker_count(jobs)
    if out is not None:
        results_folder.check_same_run(out, plan)

    report, end = BenchReport(plan, Origin.here()), 0
    with (
        local_pool(workers) if scheduler is None else cluster_pool(scheduler, plan) as pool,
        nullcontext() if out is None else results_folder.claimed(out, plan),
    ):
        for row, row_end in () if out is None else results_folder.read_rows(out, plan):
            report.add(row)
            end = row_end
        if report.rows > total:
            done = -(-report.rows // len(plan.variants))
            raise InputError(
                f"{out} already holds {done:,} games. Ask for at least that many, or choose another folder."
            )
        if progress:
            progress(report.rows, total)
        for rows in pool.rows(plan, report.rows, total):
            if out is not None:
                end = results_folder.append_rows(out, end, rows)
            for row in rows:
                report.add(row)
            report.played += len(rows)
            if progress:
                progress(report.rows, total)
        report.wall_s = time.perf_counter() - started
        if out is not None:
            report.write_summary(out)
    return report


def load_bench(folder: PathLike) -> BenchReport:
    """Add up a stored run, finished or not, without playing anything."""
    report = BenchReport(*results_folder.read_run(folder))
    for row, _ in results_folder.read_rows(folder, report.plan):
        report.add(row)
    return report


def row_record(folder: PathLike, game: int, variant: str | None, players: str | None) -> tuple[Record, Row]:
    """Play a stored row again. Returns its record, and the row to hold it against."""
    plan, _ = results_folder.read_run(folder)
    if not plan.solver:
        raise InputError(f"{folder} holds static estimates; nothing was stepped, so there is no game to watch.")
    names = {str(number): number for number in range(len(plan.variants))}
    names |= {design.label: number for number, design in enumerate(plan.variants)}
    if variant is not None and variant not in names:
        raise InputError(f"There is no variant {brief(variant)}. {suggestion(variant, names)}")
    index = game * len(plan.variants) + names[variant or "0"]
    stored = next(islice(results_folder.read_rows(folder, plan), min(max(index, 0), 2**62), None), None)
    if game < 0 or stored is None:
        raise InputError(f"{folder} has no game {game}.")
    require_consent(plan.players, players)
    return plan.game(index).record(), stored[0]
