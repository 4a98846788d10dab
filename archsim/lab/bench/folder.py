"""A benchmark's folder: run.json says what the run is, so that no other is mixed into it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from archsim.base.arguments import whole
from archsim.base.errors import ArchsimError, InputError
from archsim.base.seeds import checked_seed
from archsim.files.kinds import NOTHING
from archsim.files.versioned import Format, Json, Stored
from archsim.files.writing import write_atomically
from archsim.game.bots.loading import BOT_VERSIONS
from archsim.game.players import parse_players
from archsim.game.record import Origin
from archsim.lab.bench.check import StaticCheck
from archsim.lab.bench.factory import ScatterCosts
from archsim.lab.bench.plan import BenchPlan, Engine
from archsim.lab.reports.folders import ResultFolder, report_titled
from archsim.lab.variants import MAX_VARIANTS, Variant
from archsim.physics.accuracy import Solver
from archsim.toy.spec.scatter import read_scatter

MAX_RUN_BYTES = 8 * 1024 * 1024


class RunSettings(Stored):
    """What run.json holds: all that decides a run's rows."""

    origin: Origin
    engine: Engine
    solver: Solver | None
    players: tuple[str, ...]
    bot_versions: dict[str, int] | None  # of the built-in players; None if the run did not note them
    seed: int
    first: int
    variants: tuple[Variant, ...] = Field(min_length=1, max_length=MAX_VARIANTS)
    scatter: dict[str, float | str] = Field(default_factory=dict)

    @model_serializer(mode="wrap")
    def _without_empty_scatter(self, serialize: SerializerFunctionWrapHandler) -> Json:
        return {key: value for key, value in serialize(self).items() if key != "scatter" or value}

    @classmethod
    def of(cls, plan: BenchPlan) -> Self:
        return cls(
            origin=Origin.here(),
            engine=plan.engine,
            solver=plan.solver,
            players=plan.players,
            bot_versions={bot: version for bot, version in BOT_VERSIONS.items() if bot in plan.players},
            seed=plan.seed,
            first=plan.first,
            variants=plan.variants,
            scatter=plan.scatter.as_json(),
        )

    def plan(self) -> BenchPlan:
        players = parse_players(self.players)
        first = whole(self.first, "first", 0, len(players) - 1)
        plan = BenchPlan(
            self.variants, players, checked_seed(self.seed), first, self.solver, scatter=read_scatter(self.scatter)
        )
        if plan.engine != self.engine:
            raise InputError(f"its solver is not one of the {self.engine} engine.")
        return plan


def _without_bot_versions(run: Json) -> Json:
    return run | {"bot_versions": None}


RUN_FILE = Format("archsim-bench", "benchmark", RunSettings, MAX_RUN_BYTES, (_without_bot_versions,))
CHECK_FILE = Format("archsim-bench-check", "benchmark's check", StaticCheck, MAX_RUN_BYTES)
COSTS_FILE = Format("archsim-bench-scatter", "benchmark's comparison of errors", ScatterCosts, MAX_RUN_BYTES)
BENCH_FOLDER = ResultFolder(
    {
        "summary.json": RUN_FILE.kind,
        "check.json": CHECK_FILE.kind,
        "scatter.json": COSTS_FILE.kind,
        "report.html": report_titled("Collapse benchmark", "an archsim benchmark report"),
        ".lock": NOTHING,  # taking the lock empties it
    }
)


def read_run(folder: Path) -> tuple[BenchPlan, RunSettings]:
    if not (folder / "run.json").is_file():
        raise InputError(f"{folder} holds no benchmark: it has no run.json.")
    return RUN_FILE.load(folder / "run.json", lambda settings: (settings.plan(), settings))


def read_check(folder: Path) -> StaticCheck | None:
    path = folder / "check.json"
    return CHECK_FILE.load(path, lambda check: check) if path.exists() else None


def read_costs(folder: Path, plan: BenchPlan) -> ScatterCosts | None:
    def of_this_run(costs: ScatterCosts) -> ScatterCosts:
        keys = set(plan.scatter.as_json())
        fitting = (set(design.alone) == keys and design.costliest in {None, *keys} for design in costs.designs)
        if len(costs.designs) != len(plan.variants) or not all(fitting):
            raise InputError("its designs or errors are not this run's. Delete it, and run the benchmark again.")
        return costs

    path = folder / "scatter.json"
    return COSTS_FILE.load(path, of_this_run) if plan.scatter and path.exists() else None


def _has_run(folder: Path) -> bool:
    return (folder / "run.json").exists() and (folder / "run.json").stat().st_size > 0


def check_same_run(folder: Path, plan: BenchPlan) -> None:
    BENCH_FOLDER.checked(folder)
    if not _has_run(folder):
        NOTHING.check_replaceable(folder / "games.csv", "Choose another folder.")
        return
    ours, (_, stored) = RunSettings.of(plan), read_run(folder)
    origin = replace(stored.origin, archsim=ours.origin.archsim)  # a new release alone changes no game
    theirs = dict(stored) | {"origin": origin, "players": parse_players(stored.players)}
    if differing := [key for key, value in ours if value != theirs[key]]:
        if "players" in differing and "bot_versions" in differing:
            differing.remove("bot_versions")
        names = {
            "variants": "toys",
            "solver": "accuracy",
            "origin": "physics version or machine",
            "bot_versions": "versions of the built-in bots",
        }
        listed = ", ".join(names.get(key, key) for key in differing)
        raise InputError(f"{folder} holds another run's results (different {listed}). Choose another folder.")


@contextmanager
def claimed(folder: Path, plan: BenchPlan) -> Iterator[None]:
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
        if not _has_run(folder):
            write_atomically(folder / "run.json", json.dumps(RUN_FILE.dump(RunSettings.of(plan)), indent=1))
        yield
