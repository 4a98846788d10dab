"""A tournament's folder. It is a benchmark's, with a run.json and a summary of its own."""

from pathlib import Path
from typing import Self

from archsim.base.errors import InputError
from archsim.base.seeds import checked_seed
from archsim.files.kinds import NOTHING
from archsim.files.versioned import Format
from archsim.lab.bench.folder import MAX_RUN_BYTES, SharedSettings
from archsim.lab.reports.folders import ResultFolder, report_titled
from archsim.lab.tournament.plan import TournamentPlan, entrants
from archsim.lab.variants import Variant
from archsim.physics.accuracy import Solver

TITLE = "Tournament of bots"


class TournamentSettings(SharedSettings):
    """What a tournament's run.json holds: all that decides its rows."""

    solver: Solver
    variant: Variant

    @classmethod
    def of(cls, plan: TournamentPlan, stored: bool) -> Self:
        return cls(**cls.shared(plan, stored), variant=plan.variants[0])

    def plan(self) -> TournamentPlan:
        return TournamentPlan((self.variant,), entrants(self.players), checked_seed(self.seed), 0, self.solver)


TOURNAMENT_FILE = Format("archsim-tournament", "tournament", TournamentSettings, MAX_RUN_BYTES)
TOURNAMENT_FOLDER = ResultFolder(
    {
        "summary.json": TOURNAMENT_FILE.kind,
        "report.html": report_titled(TITLE, "an archsim tournament report"),
        ".lock": NOTHING,  # taking the lock empties it
    }
)


def holds_tournament(folder: Path) -> bool:
    return (folder / "run.json").is_file() and TOURNAMENT_FILE.kind.recognises(folder / "run.json")


def read_tournament(folder: Path) -> tuple[TournamentPlan, TournamentSettings]:
    if not (folder / "run.json").is_file():
        raise InputError(f"{folder} holds no tournament: it has no run.json.")
    return TOURNAMENT_FILE.load(folder / "run.json", lambda settings: (settings.plan(), settings))
