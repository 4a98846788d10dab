"""A benchmark's folder: run.json says what the run is, so that no other is mixed into it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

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
from archsim.lab.bench.fingerprints import fingerprints
from archsim.lab.bench.plan import BenchPlan, Engine
from archsim.lab.bench.top_heavy import TopHeavyDesign
from archsim.lab.reports.folders import ResultFolder, report_titled
from archsim.lab.variants import MAX_VARIANTS, Variant
from archsim.physics.accuracy import Solver
from archsim.toy.spec.scatter import read_scatter

MAX_RUN_BYTES = 8 * 1024 * 1024
SETTING_NAMES = {
    "variants": "toys",
    "variant": "toy",
    "top_heavy": "toys",
    "solver": "accuracy",
    "origin": "physics version or machine",
    "bot_versions": "versions of the built-in bots",
    "own_bots": "code of your own bots",
}
S = TypeVar("S", bound="SharedSettings")


class SharedSettings(Stored):
    """What decides the rows of a benchmark and of a tournament alike."""

    origin: Origin
    solver: Solver | None
    players: tuple[str, ...]
    bot_versions: dict[str, int] | None  # of the built-in players; None if the run did not note them
    own_bots: dict[str, str] | None  # fingerprints of the user's code; None if the run did not note them
    seed: int

    @staticmethod
    def shared(plan: BenchPlan, stored: bool) -> dict[str, Any]:
        """A bot may hold much data, so its fingerprint is taken only for a run that is stored."""
        return {
            "origin": Origin.here(),
            "solver": plan.solver,
            "players": plan.players,
            "bot_versions": {bot: version for bot, version in BOT_VERSIONS.items() if bot in plan.players},
            "own_bots": fingerprints(plan.players, plan.seats) if stored and plan.fair else None,
            "seed": plan.seed,
        }


class RunSettings(SharedSettings):
    """What a benchmark's run.json holds: all that decides its rows."""

    engine: Engine
    first: int
    variants: tuple[Variant, ...] = Field(min_length=1, max_length=MAX_VARIANTS)
    top_heavy: tuple[TopHeavyDesign, ...] = Field(default=(), max_length=MAX_VARIANTS)
    scatter: dict[str, float | str] = Field(default_factory=dict)
    fair: bool

    @model_serializer(mode="wrap")
    def _without_empty_parts(self, serialize: SerializerFunctionWrapHandler) -> Json:
        return {key: value for key, value in serialize(self).items() if key not in ("scatter", "top_heavy") or value}

    @classmethod
    def of(cls, plan: BenchPlan, stored: bool) -> Self:
        return cls(
            **cls.shared(plan, stored),
            engine=plan.engine,
            first=plan.first,
            variants=plan.variants,
            top_heavy=plan.top_heavy,
            scatter=plan.scatter.as_json(),
            fair=plan.fair,
        )

    def as_stored(self) -> Json:
        """Without what an earlier version did not note."""
        later = set() if self.fair else {"fair", "own_bots"}
        return self.model_dump(mode="json", exclude=later | ({"bot_versions"} if self.bot_versions is None else set()))

    def plan(self) -> BenchPlan:
        players = parse_players(self.players)
        first = whole(self.first, "first", 0, len(players) - 1)
        for design in self.top_heavy:
            whole(design.place, "a top-heavy design's place", 0, MAX_VARIANTS - 1)
        plan = BenchPlan(self.variants, players, checked_seed(self.seed), first, self.solver)
        if plan.engine != self.engine:
            raise InputError(f"its solver is not one of the {self.engine} engine.")
        return replace(plan, scatter=read_scatter(self.scatter), top_heavy=self.top_heavy, fair=self.fair)


def _without_bot_versions(run: Json) -> Json:
    return run | {"bot_versions": None}


def _with_fixed_seats(run: Json) -> Json:
    return run | {"fair": False, "own_bots": None}


RUN_FILE = Format("archsim-bench", "benchmark", RunSettings, MAX_RUN_BYTES, (_without_bot_versions, _with_fixed_seats))
# Version 2 of the check only adds keys.
CHECK_FILE = Format("archsim-bench-check", "benchmark's check", StaticCheck, MAX_RUN_BYTES, (dict,))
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


def read_check(folder: Path, plan: BenchPlan) -> StaticCheck | None:
    def of_this_run(check: StaticCheck) -> StaticCheck:
        if [design.variant for design in check.designs] != [variant.label for variant in plan.variants]:
            raise InputError("its designs are not this run's. Delete it, and run the benchmark again.")
        return check

    path = folder / "check.json"
    return CHECK_FILE.load(path, of_this_run) if path.exists() else None


def write_check(folder: Path, check: StaticCheck) -> None:
    write_atomically(folder / "check.json", json.dumps(CHECK_FILE.dump(check), indent=1))


def read_costs(folder: Path, plan: BenchPlan) -> ScatterCosts | None:
    def of_this_run(costs: ScatterCosts) -> ScatterCosts:
        keys = set(plan.scatter.as_json())
        fitting = (set(design.alone) == keys and design.costliest in {None, *keys} for design in costs.designs)
        if len(costs.designs) != len(plan.variants) or not all(fitting):
            raise InputError("its designs or errors are not this run's. Delete it, and run the benchmark again.")
        return costs

    path = folder / "scatter.json"
    return COSTS_FILE.load(path, of_this_run) if plan.scatter and path.exists() else None


def has_run(folder: Path) -> bool:
    return (folder / "run.json").exists() and (folder / "run.json").stat().st_size > 0


@dataclass(frozen=True)
class RunFolder(Generic[S]):
    """The folder of one benchmark or tournament."""

    path: Path
    results: ResultFolder
    run_file: Format[S]
    settings: S

    def check_same_run(self) -> None:
        self.results.checked(self.path)
        if not has_run(self.path):
            NOTHING.check_replaceable(self.path / "games.csv", "Choose another folder.")
            return
        ours, stored = self.settings, self.run_file.load(self.path / "run.json", lambda settings: settings)
        origin = replace(stored.origin, archsim=ours.origin.archsim)  # a new release alone changes no game
        theirs = dict(stored) | {"origin": origin}
        differing = [key for key, value in ours if value != theirs[key]]
        if differing == ["own_bots"]:
            before, now = stored.own_bots or {}, ours.own_bots or {}
            changed = ", ".join(name for name in before | now if before.get(name) != now.get(name))
            raise InputError(
                f"Your own bot has changed since the games in {self.path} were played (see {changed}). "
                "Undo the change, or choose another folder."
            )
        if differing:
            implied = {"bot_versions", "own_bots"} if "players" in differing else set()
            listed = ", ".join(dict.fromkeys(SETTING_NAMES.get(key, key) for key in differing if key not in implied))
            raise InputError(f"{self.path} holds another run's results (different {listed}). Choose another folder.")

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Hold the folder for this run. The operating system lets go of it if the run is killed."""
        self.check_same_run()
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            lock = FileLock(self.path / ".lock").acquire(timeout=0)
        except Timeout:
            raise InputError(f"{self.path} is in use by another run. Wait for it, or choose another folder.") from None
        except OSError as error:
            raise ArchsimError(f"Cannot write in {self.path}: {error.strerror}.") from None
        with lock:
            self.check_same_run()  # another run may have come and gone meanwhile
            if not has_run(self.path):
                write_atomically(self.path / "run.json", json.dumps(self.run_file.dump(self.settings), indent=1))
            yield
