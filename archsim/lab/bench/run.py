"""Collapse benchmarks: many seeded games, streamed to a folder that a later run can carry on in."""

import time
import warnings
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import get_args

from archsim.base.arguments import PathLike, plain, word
from archsim.base.errors import InputError, brief, suggestion
from archsim.base.seeds import checked_seed
from archsim.files.writing import as_folder
from archsim.game.bare_game import referee_for
from archsim.game.bots.loading import copy_of
from archsim.game.players import Players, bots_only, checked_name, require_consent
from archsim.game.record import Record
from archsim.lab.bench.check import StaticCheck, check_by_stepping, held_to
from archsim.lab.bench.factory import MOST_COMPARED, costs_of, further_games
from archsim.lab.bench.filling import RowFiller, checked_games, checked_keep_rows, checked_timeout
from archsim.lab.bench.folder import (
    BENCH_FOLDER,
    RUN_FILE,
    RunFolder,
    RunSettings,
    has_run,
    read_check,
    read_costs,
    read_run,
    write_check,
)
from archsim.lab.bench.games_file import GamesFile
from archsim.lab.bench.plan import GAME_TIMEOUT_S, BenchPlan, Engine, GameRow
from archsim.lab.bench.playing import user_code_of
from archsim.lab.bench.report import BenchReport, DoubtfulResults
from archsim.lab.bench.top_heavy import set_aside_top_heavy
from archsim.lab.bench.totals import RunTally
from archsim.lab.variants import Toys, Vary, variants_of
from archsim.lab.workers.opening import open_pool, worker_count
from archsim.lab.workers.pool import Pool
from archsim.lab.workers.progress import Progress, checked_progress
from archsim.physics.accuracy import Solver, solver_for
from archsim.toy.spec.scatter import read_scatter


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
    """Play this many games of each design. Game g has seed `seed + g`, and the starting seat rotates. Three or
    more players also change seats.

    With `scatter`, such as `{"friction": 0.02, "mass": "5%"}`, each game's toy has random errors of its own.
    """
    started = time.perf_counter()
    games, workers, progress = checked_games(games), worker_count(jobs), checked_progress(progress)
    solver, timeout_s, keep_rows = (
        _solver(engine, accuracy),
        checked_timeout(game_timeout_s),
        checked_keep_rows(keep_rows),
    )
    seats = copy_of(bots_only(players, load=False))
    variants = tuple(variants_of(toy, changes, vary))
    plan = BenchPlan(variants, seats, checked_seed(seed), plain(first), solver, timeout_s, read_scatter(scatter))
    checked_seed(plan.seed + games - 1)
    for variant in plan.variants:
        referee_for(variant.toy, len(plan.players)).start(plan.first)
    folder = None if out is None else as_folder(out)
    playable, top_heavy = set_aside_top_heavy(variants)
    if folder and has_run(BENCH_FOLDER.checked(folder)) and not read_run(folder)[0].fair:
        plan = replace(plan, fair=False)  # it is carried on as it was begun
        _refuse_filled_gaps(read_run(folder)[0], f"{folder} cannot be carried on")
    else:
        plan = replace(plan, variants=playable, top_heavy=top_heavy)
    settings = RunSettings.of(plan, stored=bool(folder))
    store = RunFolder(folder, BENCH_FOLDER, RUN_FILE, settings) if folder else None
    if store:
        store.check_same_run()  # before any wait for a cluster

    with open_pool(workers, scheduler, user_code_of(plan)) as pool, store.claimed() if store else nullcontext():
        check = None if plan.solver else _checked(plan, folder, pool)
        plan = held_to(plan, check)
        tally = RunTally(plan, keep_games=MOST_COMPARED if plan.scatter else 0)
        filler = RowFiller(plan, folder, games, len(plan.variants), tally.add)
        found, total = filler.found, filler.total
        costs = read_costs(folder, plan) if folder else None
        further = 0 if costs and costs.designs[0].games == min(games, MOST_COMPARED) else further_games(plan, games)
        kept = filler.play_the_rest(pool, keep_rows, lambda done: progress(done, total + further))
        wall_s = time.perf_counter() - started
        if further:
            costs = costs_of(plan, tally.first_rows, pool, lambda done: progress(total + done, total + further))
        report = BenchReport(plan, settings, tally.totals(), total - found, wall_s, check, kept, costs)
        if folder:
            report.write_summary(folder)
    if report.warning:
        warnings.warn(report.warning, DoubtfulResults, stacklevel=2)
    return report


def _checked(plan: BenchPlan, folder: Path | None, pool: Pool) -> StaticCheck | None:
    """The check is stored before any row, and rows that are added later are held to the same one."""
    if folder and (folder / "games.csv").exists() and (stored := read_check(folder, plan)):
        return stored
    check = check_by_stepping(plan, pool)
    if folder and check:
        write_check(folder, check)
    return check


def _refuse_filled_gaps(plan: BenchPlan, what: str) -> None:
    if plan.filled_gaps:
        raise InputError(
            f"{what}: an earlier release made its toys, and filled the gaps between their blocks. "
            "Run the benchmark again in another folder."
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
    check = None if plan.solver else read_check(path, plan)
    plan = held_to(plan, check)
    tally = RunTally(plan)
    for row in GamesFile(path, plan).rows():
        tally.add(row)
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


def row_record(
    folder: PathLike, game: int, variant: str | None, players: str | None, plan: BenchPlan | None = None
) -> tuple[Record, GameRow]:
    """Play a stored row again. Returns its record, and the row to hold it against. A tournament gives its `plan`."""
    path = as_folder(folder)
    plan = plan or read_run(path)[0]
    if not plan.solver:
        raise InputError(f"{folder} holds static estimates; nothing was stepped, so there is no game to watch.")
    _refuse_filled_gaps(plan, f"No game of {folder} can be played again")
    index = game * len(plan.variants) + _played_design(plan, variant)
    stored = next(islice(GamesFile(path, plan).rows(), min(max(index, 0), 2**62), None), None)
    if game < 0 or stored is None:
        raise InputError(f"{folder} has no game {game}.")
    if players is None or tuple(checked_name(name.strip(), 0) for name in players.split(",")) != plan.players:
        require_consent(stored.heading.players, players)  # the row's players do as well as the run's
    return plan.game(index).record(), stored


def _played_design(plan: BenchPlan, variant: str | None) -> int:
    """A number counts the designs as they were given, the top-heavy ones among them."""
    played = [design.label for design in plan.variants]
    given = played.copy()
    for design in plan.top_heavy:
        given.insert(design.place, design.variant.label)
    labels = {str(number): label for number, label in enumerate(given)} | dict(zip(given, given, strict=True))
    if variant is None:
        return 0
    if variant not in labels:
        raise InputError(f"There is no variant {brief(variant)}. {suggestion(variant, labels)}")
    if labels[variant] not in played:
        raise InputError(f"{brief(labels[variant])} is top-heavy, so it has no games.")
    return played.index(labels[variant])
