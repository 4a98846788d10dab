"""What `bench` and `load_bench` return, and the files made from it."""

import json
from dataclasses import dataclass
from typing import Any

from archsim.base.arguments import PathLike
from archsim.files.versioned import Json
from archsim.game.record import Origin
from archsim.lab.bench.check import StaticCheck
from archsim.lab.bench.data import check_json, design_json, scatter_json, top_heavy_json, totals_json
from archsim.lab.bench.factory import ScatterCosts
from archsim.lab.bench.folder import BENCH_FOLDER, CHECK_FILE, COSTS_FILE, RUN_FILE, RunSettings
from archsim.lab.bench.games_file import KeptRows, kept_rows
from archsim.lab.bench.plan import BenchPlan
from archsim.lab.bench.tables import (
    DESIGNS_A_TABLE,
    check_table,
    factory_tables,
    overview_table,
    top_heavy_table,
    totals_tables,
)
from archsim.lab.bench.totals import MOST_LEFT_OUT, RunTotals
from archsim.lab.bench.withholding import listed
from archsim.lab.reports.page import ReportFigure, TextTable, page, plot_style


class DoubtfulResults(UserWarning):
    """A benchmark ran to its end, but its figures are not to be trusted."""


@dataclass(frozen=True, repr=False)
class BenchReport:
    """When, where and why the arch fell in a benchmark's games."""

    plan: BenchPlan
    settings: RunSettings
    totals: RunTotals
    played: int  # by this call; rows found on disk do not count
    wall_s: float
    check: StaticCheck | None  # of a static run
    kept: KeptRows
    costs: ScatterCosts | None = None  # of a scattered run that came to its end

    def __repr__(self) -> str:
        pooled = self.totals.pooled
        counts = f"games={pooled.games}, collapsed={pooled.collapsed}, designs={len(self.plan.variants)}"
        return f"BenchReport({counts}, accuracy={self.plan.accuracy!r})"

    @property
    def origin(self) -> Origin:
        return self.settings.origin

    @property
    def all_failed(self) -> bool:
        return 0 < self.totals.pooled.errors == self.totals.pooled.games

    @property
    def warning(self) -> str | None:
        """Why the figures are not to be trusted, if they are not."""
        if self.check and (wrong := [design for design in self.check.designs if design.contradicted]):
            which = wrong[0].variant if len(wrong) == 1 else f"{len(wrong)} designs"
            kinds = {design.contradicted for design in wrong}
            what = listed(kinds.pop()) if len(kinds) == 1 else "some of their figures"
            return (
                f"The static estimate DISAGREES with stepped games on {which}, so {what} are withheld. "
                "Use --engine dynamic."
            )
        if self.all_failed and self.totals.first_error:
            return f"Every game ended in an error. The first: {self.totals.first_error.result.reason}"
        if self.plan.filled_gaps:
            return "An earlier release filled the gaps between these blocks, which flatters the toy. Run it again."
        pooled = self.totals.pooled
        left_out = pooled.errors - pooled.unbuilt - sum(pooled.forfeits)
        if self.plan.fair and left_out > MOST_LEFT_OUT * pooled.games:
            return (
                f"{left_out:,} of {pooled.games:,} games broke off and were lost by nobody. They are left out, which "
                "may flatter a bot or a design."
            )
        return None

    @property
    def games_per_s(self) -> float:
        return self.played / self.wall_s if self.played else 0.0

    @property
    def title(self) -> str:
        return "Collapse benchmark" + (
            "" if self.plan.solver else ": an ESTIMATE by statics, with nothing stepped in its figures"
        )

    @property
    def lead(self) -> str:
        plan, designs = self.plan, len(self.plan.variants)
        games = f"{self.totals.pooled.games // designs:,} games" + (" a design" if designs > 1 else "")
        how = f"{plan.accuracy} accuracy" if plan.solver else "static estimate"
        text = f"{games} from seed {plan.seed}, {how}: {', '.join(plan.players)}. Brackets hold 95% intervals."
        if plan.scatter:
            text += f" Each game's toy has its own errors, with these standard deviations: {plan.scatter.describe()}."
        if self.played:
            text += f" {self.played:,} played in {self.wall_s:.1f} s, {self.games_per_s:.1f} a second."
        return text

    def summary(self) -> Json:
        """What `--json` prints. The top level pools all designs, and `variants` has each."""
        scatter = self.plan.scatter
        variants = [design_json(design) for design in self.totals.designs]
        for design in self.plan.top_heavy:
            variants.insert(design.place, top_heavy_json(design, self.plan.players))
        return {
            "format": RUN_FILE.name,
            "version": RUN_FILE.version,
            "engine": self.plan.engine,
            "estimate": not self.plan.solver,
            "accuracy": self.plan.accuracy,
            **totals_json(self.totals.pooled),
            **({"scatter": scatter_json(scatter, self.totals, self.costs)} if scatter else {}),
            "static_check": check_json(self.check) if self.check else None,
            "warning": self.warning,
            "played": self.played,
            "wall_s": self.wall_s,
            "games_per_s": self.games_per_s,
            "variants": variants,
            "settings": self.settings.as_stored(),
        }

    def rows(self) -> list[dict[str, Any]]:
        """A dict a game and design, with the columns of games.csv: `pandas.DataFrame(report.rows())`."""
        return kept_rows(self.kept, self.plan, self.totals.pooled.games)

    def tables(self) -> list[TextTable]:
        estimate = not self.plan.solver
        tables = list(totals_tables(self.totals, self.plan))
        if len(self.totals.designs) > DESIGNS_A_TABLE:
            tables.insert(0, overview_table(self.totals, self.plan))
        if self.plan.top_heavy:
            tables.insert(0, top_heavy_table(self.plan.top_heavy))
        if self.plan.scatter:
            tables += factory_tables(self.plan.scatter, self.totals, self.costs, estimate)
        if self.check:
            tables.insert(0 if self.check.agrees is False else len(tables), check_table(self.check))
        return tables

    def write_summary(self, folder: PathLike) -> None:
        """Write all that is made at a run's end: the summary, the check, the errors' costs, the page, its figures."""
        pictures = self._pictures()
        files = {
            "summary.json": json.dumps(self.summary(), indent=1, allow_nan=False),
            "check.json": json.dumps(CHECK_FILE.dump(self.check), indent=1) if self.check else None,
            "scatter.json": json.dumps(COSTS_FILE.dump(self.costs)) if self.costs else None,
            "report.html": self._page(pictures, whole=True),
        }
        BENCH_FOLDER.write(folder, files, pictures)

    def _repr_html_(self) -> str:
        return self._page(self._pictures(), whole=False)

    def _pictures(self) -> list[ReportFigure]:
        from archsim.lab.bench.plots import pictures

        with plot_style():
            return list(pictures(self.plan, self.totals.designs, self.costs))

    def _page(self, pictures: list[ReportFigure], whole: bool) -> str:
        lead = self.lead
        if self.plan.solver and whole:
            lead += " To watch a row of games.csv: archsim replay FOLDER --game N."
        return page(self.title, lead, [*self.tables(), *pictures], self.warning, whole)
