"""What `tournament` and `load_tournament` return, and the files made from it."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from archsim.base.arguments import PathLike
from archsim.files.versioned import Json
from archsim.lab.bench.games_file import KeptRows, kept_rows
from archsim.lab.reports.page import ReportFigure, Section, TextTable, page, plot_style
from archsim.lab.tournament.folder import TITLE, TOURNAMENT_FILE, TOURNAMENT_FOLDER, TournamentSettings
from archsim.lab.tournament.plan import TournamentPlan
from archsim.lab.tournament.standings import Standings
from archsim.lab.tournament.tables import answer_of, pairs_table, ranking_table


@dataclass(frozen=True, repr=False)
class TournamentReport:
    """How strong each bot is, and who is clearly better than whom."""

    plan: TournamentPlan
    settings: TournamentSettings
    standings: Standings
    played: int  # by this call; rows found on disk do not count
    wall_s: float
    kept: KeptRows
    title = TITLE

    def __repr__(self) -> str:
        names = [each.name for each in self.standings.ranking]
        return f"TournamentReport(games={self.standings.games}, ranking={names})"

    @property
    def games_a_pair(self) -> int:
        return self.standings.games // len(self.plan.pairs)

    @property
    def all_failed(self) -> bool:
        return bool(self.standings.first_left_out) and all(pair.score is None for pair in self.standings.pairs)

    @property
    def warning(self) -> str | None:
        """Why the ratings are not to be trusted, if they are not."""
        first = self.standings.first_left_out
        if not first or not any(pair.is_doubtful for pair in self.standings.pairs):
            return None
        left_out = sum(pair.left_out for pair in self.standings.pairs)
        which = "All games" if self.all_failed else f"{left_out:,} of {self.standings.games:,} games"
        return f"{which} are left out of the ratings. The first game that did not count: {first.result.reason}"

    @property
    def lead(self) -> str:
        plan = self.plan
        text = (
            f"{self.games_a_pair:,} games a pair from seed {plan.seed}, each seed from both seats, on the "
            f"{plan.variants[0].label} toy at {plan.accuracy} accuracy. Brackets hold 95% intervals."
        )
        return text + (f" {self.played:,} played in {self.wall_s:.1f} s." if self.played else "")

    def summary(self) -> Json:
        """What `--json` prints."""
        standings = self.standings
        return {
            "format": TOURNAMENT_FILE.name,
            "version": TOURNAMENT_FILE.version,
            "accuracy": self.plan.accuracy,
            "games": standings.games,
            "games_a_pair": self.games_a_pair,
            "errors": standings.errors,
            "ranking": [asdict(each) | {"better_than": list(each.better_than)} for each in standings.ranking],
            "pairs": [asdict(pair) for pair in standings.pairs],
            "warning": self.warning,
            "played": self.played,
            "wall_s": self.wall_s,
            "settings": self.settings.model_dump(mode="json"),
        }

    def rows(self) -> list[dict[str, Any]]:
        """A dict a game, with the columns of games.csv."""
        return kept_rows(self.kept, self.plan, self.standings.games)

    def tables(self) -> list[TextTable]:
        answer = answer_of(self.standings)
        opening = TextTable(answer.headline, notes=[answer.detail])
        return [opening, ranking_table(self.standings), pairs_table(self.standings)]

    def write_summary(self, folder: PathLike) -> None:
        """Write all that is made at a run's end: the summary, the page and its figures."""
        pictures = self._pictures()
        files = {
            "summary.json": json.dumps(self.summary(), indent=1, allow_nan=False),
            "report.html": self._page(pictures, whole=True),
        }
        TOURNAMENT_FOLDER.write(folder, files, pictures)

    def _repr_html_(self) -> str:
        return self._page(self._pictures(), whole=False)

    def _pictures(self) -> list[ReportFigure]:
        from archsim.lab.tournament.plots import pictures

        with plot_style():
            return pictures(self.standings)

    def _page(self, pictures: list[ReportFigure], whole: bool) -> str:
        lead = self.lead + (" To watch a row of games.csv: archsim replay FOLDER --game N." if whole else "")
        standings, ratings, grid = self.standings, pictures[:1], pictures[1:]
        sections: list[Section] = [
            answer_of(standings),
            ranking_table(standings),
            *ratings,
            pairs_table(standings),
            *grid,
        ]
        return page(self.title, lead, sections, self.warning, whole)
