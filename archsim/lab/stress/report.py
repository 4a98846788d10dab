"""What `stress` returns, and the files that it writes."""

import json
from dataclasses import dataclass

from archsim.base.arguments import PathLike
from archsim.files.kinds import beginning_with, json_of_format
from archsim.files.versioned import Json
from archsim.files.writing import export_file
from archsim.lab.reports.folders import ResultFolder, report_titled
from archsim.lab.reports.page import ReportFigure, Section, TextTable, page, plot_style
from archsim.lab.stress.output.data import FORMAT, as_csv, as_json, curve_as_csv
from archsim.lab.stress.output.falls import falls_of, some_falls
from archsim.lab.stress.output.tables import design_tables, input_tables, side_by_side
from archsim.lab.stress.results import DesignResult

MOST_DRAWN = 8  # designs; the tables hold all
STRESS_FOLDER = ResultFolder(
    {
        "stress.json": json_of_format(FORMAT, "an archsim stress result"),
        "stress.csv": beginning_with(
            rb"variant,test,case,unit,static,dynamic,(\w+,){5}note(,stepped,rocking)?\r?\n",
            "a table as archsim wrote it",
        ),
        "stress-curve.csv": beginning_with(rb"variant,(peak_g,share|shape,pulse_s),", "a curve as archsim wrote it"),
        "report.html": report_titled("Stress test", "an archsim stress report"),
    }
)


@dataclass(frozen=True, repr=False)
class StressReport:
    """What stress tests found of each design."""

    tests: tuple[str, ...]
    designs: tuple[DesignResult, ...]
    coarse: bool

    def __repr__(self) -> str:
        return f"StressReport(tests={','.join(self.tests)!r}, designs={len(self.designs)}, coarse={self.coarse})"

    @property
    def title(self) -> str:
        position = self.designs[0].specimen.position
        what = "Stress tests, coarse pass" if self.coarse else f"Stress test: {self.tests[0]}"
        return what + (f", after turn {position.turn} with {len(position.owners)} pieces" if position else "")

    def summary(self) -> Json:
        """What `--json` prints. With one test, the first design's result is also at the top level."""
        return as_json(self.designs, self.coarse)

    def tables(self) -> list[TextTable]:
        results = (table for design in self.designs for table in design_tables(design))
        return [*input_tables(self.designs), *results, *self._comparison()]

    def write(self, folder: PathLike) -> None:
        """Write stress.json, stress.csv and report.html, and the report's figures as SVG files."""
        sections = self._sections()
        files = {
            "stress.json": json.dumps(self.summary(), indent=1, allow_nan=False),
            "stress.csv": as_csv(self.designs, self.coarse),
            "stress-curve.csv": curve_as_csv(self.designs) or None,
            "report.html": self._page(sections, whole=True),
        }
        STRESS_FOLDER.write(folder, files, [section for section in sections if isinstance(section, ReportFigure)])

    def watch(self) -> None:
        """Show the runs that felled the arch in a window, until that is closed."""
        from archsim.screen.launch import watch_falls  # the window lies above the lab; the import check lists this

        watch_falls(some_falls(self.designs))

    def export(self, path: PathLike) -> None:
        """Write the runs that felled the arch as a GIF, or their telling instants as a PNG. It needs no display."""
        from archsim.render.films.export import export_falls

        file = export_file(path)
        export_falls(some_falls(self.designs), file)

    def _repr_html_(self) -> str:
        return self._page(self._sections(), whole=False)

    def _comparison(self) -> list[TextTable]:
        return [side_by_side(self.designs)] if len(self.designs) > 1 else []

    def _sections(self) -> list[Section]:
        from archsim.lab.stress.figures.by_test import figures_of
        from archsim.lab.stress.figures.fall_plots import fall_sections

        sections: list[Section] = [*input_tables(self.designs), *self._comparison()]
        falls = falls_of(self.designs)
        with plot_style():
            for number, design in enumerate(self.designs):
                sections += design_tables(design)
                if number < MOST_DRAWN:
                    sections += figures_of(design)
                for fall in falls:
                    if fall.design == design.label:
                        sections += fall_sections(fall, animated=fall is falls[0])
        return sections

    def _page(self, sections: list[Section], whole: bool) -> str:
        lead = (
            "Each limit is found by stepping the physics and, where it applies, by exact statics. "
            "Blocks and joints count from 0 on the left; joint j is on the left of block j."
        )
        if self.coarse:
            lead += " This is a coarse pass; a single test is more exact."
        return page(self.title, lead, sections, whole=whole)
