"""What stress tests found: as data, as tables, and why the two methods differ where they do."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from archsim.arguments import PathLike
from archsim.files.spreadsheet import csv_line
from archsim.files.text import write_atomically
from archsim.lab.page import Table, check_folder
from archsim.lab.stress.procedures import Case
from archsim.lab.stress.search import Limit, size_of
from archsim.lab.stress.specimen import Specimen
from archsim.physics.collapse import Collapse
from archsim.version import VERSION

FORMAT = "archsim-stress"
_KEY_UNITS = {"°": "deg", "g": "g", "": "ratio", "× g": "amplitude_g", "× trace": "scale", "cm/s": "cm_s", "cm": "cm"}
AGREEMENT, TILT_AGREEMENT_DEG = 0.03, 0.2


@dataclass(frozen=True)
class Design:
    label: str
    specimen: Specimen
    margin_g: float
    fall: Collapse | None  # when merely left to stand
    cases: list[Case] = field(default_factory=list)

    @classmethod
    def examine(cls, label: str, specimen: Specimen) -> "Design":
        statics, loads = specimen.statics()
        margin = statics.margin(loads, statics.eased_tilt(loads, specimen.tilt, 0.0))
        return cls(label, specimen, margin, specimen.rig().collapse)

    @property
    def standing(self) -> str:
        static = f"its static margin is {self.margin_g:.3g} g"
        if self.fall:
            why = "no thrust line fits its joints and friction" if self.margin_g < 0 else "too little to survive"
            return f"It cannot stand: {self.fall.describe()}; {static} ({why})."
        return f"It stands; {static}."

    def of(self, test: str) -> list[Case]:
        return [case for case in self.cases if case.test == test]

    def result(self, test: str) -> dict[str, Any]:
        """The weakest case by each method, then every case."""
        cases = self.of(test)
        result: dict[str, Any] = dict(cases[0].details) if len(cases) == 1 else {}
        if test != "soak":
            for method in ("static", "dynamic"):
                values = [limit.value for case in cases if (limit := getattr(case, method)) and limit.value is not None]
                result[f"{method}_{_KEY_UNITS[cases[0].unit]}"] = min(values, default=None)
        weakest = min(cases, key=lambda case: size_of(case.dynamic)).dynamic or Limit(None)
        result |= {"cause": weakest.cause, "joints": [failure.joint for failure in weakest.joints]}
        return result | {"cases": [_case_json(case, self.specimen) for case in cases]}


@dataclass(frozen=True)
class StressReport:
    tests: tuple[str, ...]
    designs: tuple[Design, ...]
    coarse: bool

    @property
    def title(self) -> str:
        position = self.designs[0].specimen.position
        what = "Stress tests, coarse pass" if self.coarse else f"Stress test: {self.tests[0]}"
        return what + (f", after turn {position.turn} with {len(position.owners)} pieces" if position else "")

    def summary(self) -> dict[str, Any]:
        """With one test, the first design's result is also at the top level."""
        position = self.designs[0].specimen.position
        variants: list[dict[str, Any]] = [
            {
                "variant": design.label,
                "stands": not design.fall,
                "reason": design.standing,
                "margin_g": design.margin_g,
                **(design.result(self.tests[0]) if len(self.tests) == 1 else {}),
                "tests": {test: design.result(test) for test in self.tests},
                "solver": asdict(design.specimen.solver),
                "toy": design.specimen.toy.model_dump(mode="json"),
            }
            for design in self.designs
        ]
        head = {"format": FORMAT, "version": 1, "archsim": VERSION, "coarse": self.coarse}
        first = {key: value for key, value in variants[0].items() if key not in ("solver", "toy")}
        safest = {test: self._safest(test) for test in self.tests} if len(variants) > 1 else None
        return head | {"turn": position and position.turn} | first | {"safest": safest, "variants": variants}

    def tables(self) -> Iterator[Table]:
        for design in self.designs:
            notes: dict[str, int] = {}
            rows = []
            for case in design.cases:
                note = explain(case, design.specimen)
                mark = f"{notes.setdefault(note, len(notes) + 1)}" if note else ""
                values = (shown(limit, case.unit) for limit in (case.static, case.dynamic))
                rows.append([f"{case.test}: {case.name}", *values, _failure(case.static), _failure(case.dynamic), mark])
            headings = ["Test", "Statics", "Stepping", "Statics fails by", "Stepping fails by", "Note"]
            yield Table(
                f"{design.label}. {design.standing}", headings, rows, [f"{n}. {note}" for note, n in notes.items()]
            )
        if len(self.designs) > 1:
            rows = [
                [
                    test,
                    *(_weakest_shown(design.of(test)) for design in self.designs),
                    self._safest(test) or "no clear one",
                ]
                for test in self.tests
            ]
            headings = ["Test", *(design.label for design in self.designs), "Safest"]
            yield Table("Side by side: the weakest case by stepping (and by statics)", headings, rows)

    def write(self, folder: PathLike) -> None:
        """Write stress.json, stress.csv and report.html."""
        from archsim.lab.stress.plots import stress_page

        check_stress_folder(folder)
        columns = [f"{method}{part}" for part in ("", "_cause", "_joints") for method in ("static", "dynamic")]
        lines = [csv_line(["variant", "test", "case", "unit", *columns, "coarse", "note"])]
        for design in self.designs:
            for case in design.cases:
                data = _case_json(case, design.specimen)
                cells = [" ".join(map(str, data[c])) if c.endswith("joints") else data[c] for c in columns]
                lines.append(
                    csv_line([design.label, case.test, case.name, case.unit, *cells, self.coarse, data["note"]])
                )
        write_atomically(Path(folder) / "stress.json", json.dumps(self.summary(), indent=1, allow_nan=False))
        write_atomically(Path(folder) / "stress.csv", "".join(lines))
        write_atomically(Path(folder) / "report.html", stress_page(self))

    def _safest(self, test: str) -> str | None:
        """By stepping. None where the two best are closer than the search can tell."""
        scores = []
        for design in self.designs:
            limit = min((case.dynamic for case in design.of(test)), key=size_of) or Limit(None)
            score, within = size_of(limit), limit.within
            if test == "thickness":  # what counts is how much thicker than its least the arch is
                arch = design.specimen.toy.arch
                score = arch.thickness_cm / arch.radius_cm / score
                within *= score / size_of(limit)
            elif test in ("soak", "shake") and "stood" in (details := design.of(test)[0].details) and not within:
                score = float(details["stood"])
            scores.append((score, within, design.label))
        best, second = sorted(scores, reverse=True)[:2]
        return best[2] if best[0] - best[1] > second[0] + second[1] else None


def check_stress_folder(folder: PathLike) -> None:
    check_folder(folder, "stress.json", ("stress.csv", "report.html"))


def explain(case: Case, specimen: Specimen) -> str:
    """The case's own note, and the reason for any gap beyond the methods' usual agreement."""
    return f"{case.note} {_gap(case, specimen)}".strip()


def _gap(case: Case, specimen: Specimen) -> str:
    if not case.static or not case.dynamic:
        return ""
    static, dynamic = size_of(case.static), size_of(case.dynamic)
    allowed = max(AGREEMENT * min(static, dynamic), TILT_AGREEMENT_DEG if case.test == "tilt" else 0)
    if static == dynamic or abs(static - dynamic) <= allowed:
        return ""
    weaker = dynamic > static if case.test == "thickness" else dynamic < static
    if case.test == "shake":
        why = "Shaking builds up a swing" if weaker else "A push that reverses quickly is over before the arch can fall"
        return f"{why}; statics gives the steady push."
    if case.dynamic.spills:
        return "Pieces fell off before the arch did; statics keeps them on."
    if not weaker and case.dynamic.slip_cm > 0.1:
        return "The arch slipped into a new shape and caught again; statics keeps it as built."
    if specimen.position and specimen.position.owners:
        return "Pieces shift in their cups, and blocks may have slipped in the game; statics follows neither."
    if case.dynamic.grounded:
        return "The rocker reaches the table with its end, and statics leaves out that knock."
    if case.dynamic.cause == "tip" or (not specimen.toy.base.fixed and case.test in ("tilt", "load")):
        return "The rocker moves in small lurches, and magnifies any give in the arch; statics has neither."
    if weaker and any(joint.mode == "slide" for joint in (*case.static.joints, *case.dynamic.joints)):
        return "A joint slides, and there statics is only an upper bound."
    if specimen.coarse:
        return "The coarse pass steps and searches coarsely; run this test alone for a closer figure."
    return "Stepped joints give very slightly, which counts most in a thin arch or under a great load."


def shown(limit: Limit | None, unit: str) -> str:
    if limit is None:
        return "–"
    if limit.value is None:
        return "none stands" if limit.cause else "never falls"
    number = f"{limit.value:,.0f}" if limit.value >= 1000 else f"{limit.value:.4g}"
    number = "< 0.0001" if 0 < limit.value < 1e-4 else number
    return number + (unit if unit == "°" else f" {unit}").rstrip()


def _weakest_shown(cases: list[Case]) -> str:
    dynamic, static = (min((getattr(case, method) for case in cases), key=size_of) for method in ("dynamic", "static"))
    return shown(dynamic, cases[0].unit) + (f" ({shown(static, cases[0].unit)})" if static else "")


def _failure(limit: Limit | None) -> str:
    if not limit or not limit.cause:
        return ""
    joints = [str(failure.joint) for failure in limit.joints]
    listed = ",".join(joints[:4]) + ("…" if len(joints) > 4 else "")
    return f"{limit.cause} at {listed}" if joints else limit.cause


def _case_json(case: Case, specimen: Specimen) -> dict[str, Any]:
    data: dict[str, Any] = {"case": case.name, "unit": case.unit, **case.details}
    for method, limit in (("static", case.static or Limit(None)), ("dynamic", case.dynamic or Limit(None))):
        joints = [failure.joint for failure in limit.joints]
        data |= {method: limit.value, f"{method}_cause": limit.cause, f"{method}_joints": joints}
    return data | {"dynamic_within": case.dynamic and case.dynamic.within, "note": explain(case, specimen)}
