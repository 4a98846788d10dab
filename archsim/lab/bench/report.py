"""What `bench` and `load_bench` return, and the files made from it."""

import json
from dataclasses import dataclass

from archsim.arguments import PathLike
from archsim.files.text import write_atomically
from archsim.files.versioned import Json
from archsim.game.record import Origin
from archsim.lab.bench.data import design_json, totals_json
from archsim.lab.bench.folder import RUN_FILE, RunSettings
from archsim.lab.bench.plan import Plan
from archsim.lab.bench.tables import totals_tables
from archsim.lab.bench.totals import RunTotals
from archsim.lab.folders import as_folder
from archsim.lab.page import TextTable, page, plot_style


@dataclass(frozen=True, repr=False)
class BenchReport:
    """When, where and why the arch fell in a benchmark's games."""

    plan: Plan
    origin: Origin
    totals: RunTotals
    played: int  # by this call; rows found on disk do not count
    wall_s: float

    def __repr__(self) -> str:
        pooled = self.totals.pooled
        counts = f"games={pooled.games}, collapsed={pooled.collapsed}, designs={len(self.plan.variants)}"
        return f"BenchReport({counts}, accuracy={self.plan.accuracy!r})"

    @property
    def games_per_s(self) -> float:
        return self.played / self.wall_s if self.played else 0.0

    @property
    def title(self) -> str:
        return "Collapse benchmark" + ("" if self.plan.solver else ": an ESTIMATE by statics, with nothing stepped")

    @property
    def lead(self) -> str:
        plan, designs = self.plan, len(self.plan.variants)
        games = f"{self.totals.pooled.games // designs:,} games" + (" a design" if designs > 1 else "")
        how = f"{plan.accuracy} accuracy" if plan.solver else "static estimate"
        text = f"{games} from seed {plan.seed}, {how}: {', '.join(plan.players)}. Brackets hold 95% intervals."
        if self.played:
            text += f" {self.played:,} played in {self.wall_s:.1f} s, {self.games_per_s:.1f} a second."
        return text

    def summary(self) -> Json:
        """What `--json` prints. The top level pools all designs, and `variants` has each."""
        return {
            "format": RUN_FILE.name,
            "version": RUN_FILE.version,
            "engine": self.plan.engine,
            "estimate": not self.plan.solver,
            "accuracy": self.plan.accuracy,
            **totals_json(self.totals.pooled),
            "played": self.played,
            "wall_s": self.wall_s,
            "games_per_s": self.games_per_s,
            "variants": [design_json(design) for design in self.totals.designs],
            "settings": RunSettings.of(self.plan, self.origin).model_dump(mode="json"),
        }

    def tables(self) -> list[TextTable]:
        return list(totals_tables(self.totals, estimate=not self.plan.solver))

    def write_summary(self, folder: PathLike) -> None:
        """Write summary.json and report.html."""
        path = as_folder(folder)
        write_atomically(path / "summary.json", json.dumps(self.summary(), indent=1, allow_nan=False))
        write_atomically(path / "report.html", self._page())

    def _page(self) -> str:
        from archsim.lab.bench.plots import pictures

        with plot_style():
            sections = [*pictures(self.plan, self.totals.designs)]
        lead = self.lead
        if self.plan.solver:
            lead += " To watch a row of games.csv: archsim replay FOLDER --game N."
        return page(self.title, lead, [*self.tables(), *sections])
