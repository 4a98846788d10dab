"""What `design` returns, and the files that it writes."""

import json
import os
from dataclasses import dataclass
from itertools import count

from archsim.base.arguments import PathLike
from archsim.base.version import VERSION
from archsim.files.kinds import FileKind, json_of_format
from archsim.files.versioned import Json
from archsim.lab.design import words
from archsim.lab.design.advice import Conflict, Influence
from archsim.lab.design.candidates import Candidate
from archsim.lab.design.measures import Estimate, Estimates
from archsim.lab.design.order import Order
from archsim.lab.design.trials import ACCURACY
from archsim.lab.reports.datasheet_text import overall_rows
from archsim.lab.reports.folders import ResultFolder, report_titled
from archsim.lab.reports.page import ReportFigure, Section, TextTable, page, plot_style
from archsim.statics.datasheet import datasheet
from archsim.toy.spec.model import Toy
from archsim.toy.spec.writing import toy_as_toml

FORMAT = "archsim-design"
MET, NOT_MET = "A toy that meets the wishes", "The wishes were not met: the nearest toy"
INTERRUPTED = "Interrupted: the best toy so far"
_RESULT = json_of_format(FORMAT, "an archsim design result")
DESIGN_FOLDER = ResultFolder(
    {
        "design.json": _RESULT,
        # A toy is there to be edited, so it is known by the result beside it, and is kept under another name.
        "toy.toml": FileKind(
            "a toy that archsim designed here",
            lambda path: path.with_name("design.json").is_file() and _RESULT.recognises(path.with_name("design.json")),
        ),
        "report.html": report_titled(f"{MET}|{NOT_MET}|{INTERRUPTED}", "an archsim design report"),
    }
)


@dataclass(frozen=True, repr=False)
class DesignReport:
    """The toy that was found, and whether it meets the wishes."""

    order: Order
    best: Candidate
    met: bool  # by stepped games that took no part in the search
    interrupted: bool
    influences: tuple[Influence, ...]
    conflicts: tuple[Conflict, ...]
    toys_tried: int
    toys_stepped: int

    def __repr__(self) -> str:
        return f"DesignReport(met={self.met}, changes={self.changes})"

    @property
    def toy(self) -> Toy:
        assert self.best.built.toy
        return self.best.built.toy

    @property
    def changes(self) -> dict[str, float]:
        return dict(self.best.values)

    @property
    def measures(self) -> Estimates:
        """By stepping; or by the static estimate, if the search was interrupted before any toy was stepped."""
        return self.best.stepped or self.best.estimated

    @property
    def title(self) -> str:
        if self.met:
            return MET
        return INTERRUPTED if self.interrupted else NOT_MET

    @property
    def lead(self) -> str:
        return words.method(self.order, self.best, self.toys_tried, self.toys_stepped)

    @property
    def warning(self) -> str | None:
        return None if self.met else words.why_not(self.order, self.best, self.conflicts, self.interrupted)

    def tables(self) -> list[TextTable]:
        return [words.measures_table(self.order, self.best), words.keys_table(self.order, self.best, self.influences)]

    def summary(self) -> Json:
        """What `--json` prints."""
        order, best = self.order, self.best
        found = {wish: self.measures.get(wish.measure, Estimate(None)) for wish in order.wishes}
        return {
            "format": FORMAT,
            "version": 1,
            "archsim": VERSION,
            "met": self.met,
            "interrupted": self.interrupted,
            "reason": self.warning,
            "seed": order.seed,
            "changes": self.changes,
            "wishes": {
                wish.measure: {"want": [wish.low, wish.high], **estimate._asdict(), "met": wish.holds(estimate.value)}
                for wish, estimate in found.items()
            },
            "measures": {name: estimate._asdict() for name, estimate in self.measures.items()},
            "stepped": {"games": best.stepped_games, "seed": best.stepped_seed, "accuracy": ACCURACY},
            "keys": [{"key": influence.key, "effect": influence.notches} for influence in self.influences],
            "conflicts": [[wish.measure for wish in conflict.wishes] for conflict in self.conflicts],
            "scatter": order.scatter.as_json() if order.scatter else None,
            "toys_tried": self.toys_tried,
            "toys_stepped": self.toys_stepped,
            "toy": self.toy.model_dump(mode="json"),
        }

    def write(self, folder: PathLike) -> None:
        """Write toy.toml, design.json and report.html, with its figures as SVG. An earlier toy.toml is kept."""
        path, sections = DESIGN_FOLDER.checked(folder), self._sections()
        text, earlier = f"# {self.title}. See report.html.\n{toy_as_toml(self.toy)}", path / "toy.toml"
        kept = {}
        if earlier.is_file() and earlier.read_bytes() not in (b"", text.encode()):
            names = (f"toy.{number}.toml" for number in count(1))
            kept["toy.toml"] = next(name for name in names if not os.path.lexists(path / name))
        files = {
            "design.json": json.dumps(self.summary(), indent=1, allow_nan=False),
            "toy.toml": text,
            "report.html": page(self.title, self.lead, sections, self.warning),
        }
        DESIGN_FOLDER.write(path, files, [section for section in sections if isinstance(section, ReportFigure)], kept)

    def _repr_html_(self) -> str:
        return page(self.title, self.lead, self._sections(), self.warning, whole=False)

    def _sections(self) -> list[Section]:
        from archsim.lab.design import plots

        measures, keys = self.tables()
        with plot_style():
            sections: list[Section] = [plots.toy_picture(self.toy), measures]
            if self.measures:
                sections.append(plots.wishes_picture(self.order.wishes, self.measures))
            sections += [keys, plots.keys_picture(self.influences)] if self.influences else [keys]
        return [*sections, TextTable("What follows from its numbers", ["", ""], overall_rows(datasheet(self.toy)))]
