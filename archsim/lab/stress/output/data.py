"""Stress results as JSON and CSV. Their keys and columns are a public promise."""

from collections.abc import Sequence
from dataclasses import asdict, fields

from archsim.base.version import VERSION
from archsim.files.spreadsheet import csv_line
from archsim.files.versioned import Json
from archsim.lab.stress.explain import sentences
from archsim.lab.stress.output.inputs import assumptions
from archsim.lab.stress.output.ranking import safest
from archsim.lab.stress.output.verdict import standing
from archsim.lab.stress.procedures import PROCEDURES
from archsim.lab.stress.procedures.shaking import ShakingDetails
from archsim.lab.stress.results import UNLISTED, Case, DesignResult, Details, Limit, least

FORMAT = "archsim-stress"
COLUMNS = (
    *("variant", "test", "case", "unit", "static", "dynamic"),
    *("static_cause", "dynamic_cause", "static_joints", "dynamic_joints", "coarse", "note"),
    *("stepped", "rocking"),
)


def as_json(designs: Sequence[DesignResult], coarse: bool) -> Json:
    """The first design's results are also at the top level."""
    first, position = designs[0], designs[0].specimen.position
    return {
        "format": FORMAT,
        "version": 1,
        "archsim": VERSION,
        "coarse": coarse,
        "turn": position.turn if position else None,
        **_design(first),
        "safest": {test: safest(test, designs) for test in first.cases} if len(designs) > 1 else None,
        "variants": [_design(design) | _settings(design) for design in designs],
    }


def as_csv(designs: Sequence[DesignResult], coarse: bool) -> str:
    lines = [csv_line(COLUMNS)]
    for design in designs:
        for test, cases in design.cases.items():
            for case in cases:
                row = {"stepped": case.stepped and case.stepped.value, "rocking": None} | _case(design, test, case)
                row |= {"variant": design.label, "test": test, "coarse": coarse}
                cells = (row[column] for column in COLUMNS)
                lines.append(csv_line(" ".join(map(str, cell)) if isinstance(cell, list) else cell for cell in cells))
    return "".join(lines)


def curve_as_csv(designs: Sequence[DesignResult]) -> str:
    """A failure domain or a fragility curve; empty if no test has one."""
    points = [
        {"variant": design.label} | point
        for design in designs
        for test, cases in design.cases.items()
        for point in PROCEDURES[test].overview(cases).curve
    ]
    return "".join(map(csv_line, [points[0], *(point.values() for point in points)])) if points else ""


def _design(design: DesignResult) -> Json:
    """A lone test's result is also beside the design's own keys."""
    tests = {test: _test(design, test) for test in design.cases}
    lone = next(iter(tests.values())) if len(tests) == 1 else {}
    verdict = standing(design)
    reason = sentences(verdict.headline, verdict.detail, assumptions([design]))
    margin_g = design.margin_g if design.specimen.toy.arch.has_mass else None
    head = {"variant": design.label, "stands": design.stands, "reason": reason, "margin_g": margin_g}
    return head | lone | {"tests": tests, "left_out": dict(design.left_out)}


def _settings(design: DesignResult) -> Json:
    toy = design.specimen.toy
    of_the_game = {"dice", "play", "pieces"} if toy.arch.is_building else None
    return {"solver": asdict(design.specimen.solver), "toy": toy.model_dump(mode="json", exclude=of_the_game)}


def _test(design: DesignResult, test: str) -> Json:
    """The test's overview, a lone case's details, the weakest case by each method, then every case."""
    cases = design.cases[test]
    headline = PROCEDURES[test].headline(cases)
    weakest = {name: least(_limits(case)[name] for case in headline) or Limit(None) for name in _limits(cases[0])}
    data = PROCEDURES[test].overview(cases).keys | (_details(cases[0].details) if len(cases) == 1 else {})
    if key := cases[0].unit.key:
        data |= {f"{name}_{key}": limit.value for name, limit in weakest.items()}
    data |= {"cause": weakest["dynamic"].cause, "joints": _joints(weakest["dynamic"])}
    return data | {"cases": [_case(design, test, case) for case in cases]}


def _case(design: DesignResult, test: str, case: Case[Details]) -> Json:
    data: Json = {"case": case.name, "unit": case.unit.symbol, **_details(case.details)}
    for name, found in _limits(case).items():
        limit = found or Limit(None)
        data |= {name: limit.value, f"{name}_cause": limit.cause, f"{name}_joints": _joints(limit)}
    if case.stepped and case.stepped.stood_to:
        data["stepped_stood_to"] = case.stepped.stood_to
    within = case.dynamic.within if case.dynamic else None
    return data | {"dynamic_within": within, "note": PROCEDURES[test].note(case, design.specimen)}


def _limits(case: Case[Details]) -> dict[str, Limit | None]:
    """By their names in the JSON. Where two models follow the motion, each is given beside the lower."""
    limits = {"static": case.static, "dynamic": case.dynamic}
    is_shaken = isinstance(case.details, ShakingDetails)
    return limits | {"stepped": case.stepped, "rocking": case.rocking} if is_shaken else limits


def _details(details: Details) -> Json:
    values = {field.name: getattr(details, field.name) for field in fields(details) if field.metadata != UNLISTED}
    return {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}


def _joints(limit: Limit) -> list[int]:
    return sorted(failure.joint for failure in limit.joints)
