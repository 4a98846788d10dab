"""What `design` returns, and the files that it writes."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count

from archsim.base.arguments import PathLike
from archsim.base.version import VERSION
from archsim.files.kinds import FileKind, json_of_format
from archsim.files.versioned import Json
from archsim.lab.design import tables, words
from archsim.lab.design.advice import Conflict, Influence
from archsim.lab.design.candidates import Candidate, SteppedGames
from archsim.lab.design.measures import Estimate, Estimates
from archsim.lab.design.order import Order
from archsim.lab.design.room import KeyEdge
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
    toys_tried: int
    toys_stepped: int
    fresh: SteppedGames | None = None  # games that took no part in choosing the toy
    met: bool = False  # by those games, and by its readings
    interrupted: bool = False
    influences: tuple[Influence, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    rooms: Mapping[str, tuple[KeyEdge, KeyEdge]] = field(default_factory=dict)
    spans: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # of a fit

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
        """By fresh games. If the search was interrupted before those, by the static estimate."""
        readings = {name: Estimate(value, value, value) for name, value in self.best.readings.items()}
        return (self.fresh.measures if self.fresh else self.best.estimated) | readings

    @property
    def title(self) -> str:
        if self.met:
            return MET
        return INTERRUPTED if self.interrupted else NOT_MET

    @property
    def lead(self) -> str:
        return words.method(self.order, self.best, self.fresh, self.toys_tried, self.toys_stepped)

    @property
    def warning(self) -> str | None:
        if self.met:
            return words.unsettled(self.order, self.spans)
        if self.interrupted and not self.fresh:
            return "The search was interrupted before any toy was shown to meet the wishes."
        return words.why_not(self.order, self.best, self.fresh, self.measures, self.conflicts)

    def tables(self) -> list[TextTable]:
        return [
            tables.measures_table(self.order, self.measures, judged=self.fresh is not None),
            tables.keys_table(self.order, self.best, self.influences, self.spans),
            *([tables.rooms_table(self.order, self.best, self.rooms)] if self.rooms else []),
        ]

    def summary(self) -> Json:
        """What `--json` prints."""
        order, fresh = self.order, self.fresh
        found = {wish: self.measures.get(wish.measure, Estimate(None)) for wish in order.wishes}
        return {
            "format": FORMAT,
            "version": 2,
            "archsim": VERSION,
            "met": self.met,
            "interrupted": self.interrupted,
            "reason": None if self.met else self.warning,
            "seed": order.seed,
            "changes": self.changes,
            "wishes": {
                wish.measure: {"want": [wish.low, wish.high], **estimate._asdict(), "met": wish.holds(estimate.value)}
                for wish, estimate in found.items()
            },
            "measures": {name: estimate._asdict() for name, estimate in self.measures.items()},
            "stepped": {"games": fresh.games if fresh else 0, "seed": fresh and fresh.seed, "accuracy": ACCURACY},
            "keys": self._keys(),
            "conflicts": [[wish.measure for wish in conflict.wishes] for conflict in self.conflicts],
            "scatter": order.scatter.as_json() if order.scatter else None,
            "toys_tried": self.toys_tried,
            "toys_stepped": self.toys_stepped,
            "toy": self.toy.model_dump(mode="json"),
        }

    def _keys(self) -> list[Json]:
        effects = {influence.key: influence.notches for influence in self.influences}
        return [
            {
                "key": key,
                "effect": effects.get(key),
                "holds": [edge.value for edge in self.rooms[key]] if self.rooms else None,
                "then_fails": [edge.beyond for edge in self.rooms[key]] if self.rooms else None,
                "fits": list(self.spans[key]) if self.spans else None,
            }
            for key in effects or self.best.values
        ]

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

        measures, keys, *rooms = self.tables()
        with plot_style():
            sections: list[Section] = [plots.toy_picture(self.toy), measures]
            if self.measures:
                sections.append(plots.wishes_picture(self.order.wishes, self.measures))
            sections += [keys, plots.keys_picture(self.influences)] if len(self.influences) > 1 else [keys]
        return [
            *sections,
            *rooms,
            TextTable("What follows from its numbers", ["", ""], overall_rows(datasheet(self.toy))),
        ]
