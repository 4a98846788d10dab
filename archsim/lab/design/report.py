"""What `design` returns, and the files that it writes."""

import json
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from archsim.arguments import PathLike
from archsim.files.writing import write_atomically
from archsim.files.versioned import Json
from archsim.lab.datasheet_text import overall_rows
from archsim.lab.design import words
from archsim.lab.design.advice import Conflict, Influence
from archsim.lab.design.candidates import Candidate
from archsim.lab.design.measures import Estimate, Estimates
from archsim.lab.design.order import Order
from archsim.lab.design.trials import ACCURACY
from archsim.lab.figure_files import write_figures
from archsim.lab.folders import as_folder, check_ours, check_writable
from archsim.lab.page import Picture, Section, TextTable, page, plot_style
from archsim.statics.datasheet import datasheet
from archsim.toy.model import Toy
from archsim.toy.writing import toy_as_toml
from archsim.version import VERSION

FORMAT = "archsim-design"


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
            return "A toy that meets the wishes"
        return "Interrupted: the best toy so far" if self.interrupted else "The wishes were not met: the nearest toy"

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
        path = design_folder(folder)
        write_atomically(path / "design.json", json.dumps(self.summary(), indent=1, allow_nan=False))
        text, earlier = f"# {self.title}. See report.html.\n{toy_as_toml(self.toy)}", path / "toy.toml"
        if earlier.is_file() and earlier.read_bytes() != text.encode():
            names = (path / f"toy.{number}.toml" for number in count(1))
            earlier.rename(next(name for name in names if not name.exists()))
        write_atomically(path / "toy.toml", text)
        sections = self._sections()
        write_atomically(path / "report.html", page(self.title, self.lead, sections, self.warning))
        write_figures(path, [section for section in sections if isinstance(section, Picture)])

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


def design_folder(folder: PathLike) -> Path:
    """Its path, if a design may be written there."""
    path = as_folder(folder)
    check_ours(path, "design.json", ("toy.toml", "report.html"))
    check_writable(path)
    return path
