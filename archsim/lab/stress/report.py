"""What `stress` returns, and the files that it writes."""

import json
from dataclasses import dataclass

from archsim.base.arguments import PathLike
from archsim.files.kinds import beginning_with, json_of_format
from archsim.files.versioned import Json
from archsim.files.writing import export_file
from archsim.lab.reports.folders import ResultFolder, report_titled
from archsim.lab.reports.page import Section, TextTable, figures_in, page
from archsim.lab.stress.explain import sentences
from archsim.lab.stress.output.data import FORMAT, as_csv, as_json, curve_as_csv
from archsim.lab.stress.output.falls import some_falls
from archsim.lab.stress.output.inputs import measurements, subject_of
from archsim.lab.stress.output.tables import (
    input_tables,
    more_columns,
    side_by_side,
    tables_of_test,
    weakest_of_each_test,
)
from archsim.lab.stress.output.verdict import findings_of, telling_tests, verdict_on_all
from archsim.lab.stress.results import DesignResult

COARSE = "This is a quick, coarse pass; a test that is run alone is more exact."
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
        """The report in brief, for a terminal."""
        designs, verdict = self.designs, verdict_on_all(self.designs)
        facts = "; ".join(f"{label.lower()} {value}" for label, value in measurements(designs).items())
        findings = [(topic, sentence) for topic, _, sentence in findings_of(designs[0]).results]
        return [
            TextTable(f"{subject_of(designs)}.", notes=[f"{facts[0].upper()}{facts[1:]}."]),
            TextTable(verdict.headline, notes=[verdict.detail] if verdict.detail else []),
            side_by_side(designs) if len(designs) > 1 else TextTable("", rows=findings),
            *input_tables(designs),
            *(table for design in designs for table in self._detail(design)),
            TextTable("", notes=[f"{COARSE} --out DIR writes a report of every case."] if self.coarse else []),
        ]

    def write(self, folder: PathLike) -> None:
        """Write stress.json, stress.csv and report.html, and the report's figures as SVG files."""
        sections = self._sections()
        files = {
            "stress.json": json.dumps(self.summary(), indent=1, allow_nan=False),
            "stress.csv": as_csv(self.designs, self.coarse),
            "stress-curve.csv": curve_as_csv(self.designs) or None,
            "report.html": self._page(sections, whole=True),
        }
        # Every report has the thrust lines, so they come first, under a name that a script can rely on.
        STRESS_FOLDER.write(folder, files, sorted(figures_in(sections), key=lambda each: each.name != "thrust lines"))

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

    def _sections(self) -> list[Section]:
        from archsim.lab.stress.layout import sections_of  # it loads matplotlib

        return sections_of(self.designs, self.coarse)

    def _page(self, sections: list[Section], whole: bool) -> str:
        return page(self.title, sentences(f"{subject_of(self.designs)}.", COARSE * self.coarse), sections, whole=whole)

    def _detail(self, design: DesignResult) -> list[TextTable]:
        """Every case of a lone test, or the weakest of each test of a lone design. More would bury the verdict."""
        whose, tests = design.label if len(self.designs) > 1 else "", telling_tests(design)
        if len(self.tests) > 1:
            lone = tests and len(self.designs) == 1
            return [weakest_of_each_test(design, "The weakest case of each test, by each method")] if lone else []
        if whose and more_columns(design):
            return []
        return [table for test in tests for table in tables_of_test(design, test, whose or "In detail")]
