"""Stress results as tables for people."""

from collections.abc import Sequence

from archsim.base.quantities import mass_text, rounded_down
from archsim.lab.reports.page import TextTable
from archsim.lab.stress.explain import standing
from archsim.lab.stress.output.ranking import safest
from archsim.lab.stress.procedures import PROCEDURES
from archsim.lab.stress.results import METHOD_NAMES, Case, DesignResult, Details, Limit, Unit, least

MOST_JOINTS_NAMED = 4


def input_tables(designs: Sequence[DesignResult]) -> list[TextTable]:
    """What was read, which is the same for every design."""
    overviews = (PROCEDURES[test].overview(cases) for test, cases in designs[0].cases.items())
    return [overview.inputs for overview in overviews if overview.inputs]


def design_tables(design: DesignResult) -> list[TextTable]:
    """Its cases, and then what any test makes of them together."""
    overviews = (PROCEDURES[test].overview(cases) for test, cases in design.cases.items())
    return [design_table(design), *(overview.table for overview in overviews if overview.table)]


def design_table(design: DesignResult) -> TextTable:
    """A row a case. Cases with the same note share its number."""
    numbers: dict[str, int] = {}
    ran = {method for cases in design.cases.values() for case in cases for method in case.limits}
    methods = [method for method in METHOD_NAMES if method in ran or method != "rocking"]
    rows = []
    for test, cases in design.cases.items():
        for case in cases:
            note = PROCEDURES[test].note(case, design.specimen)
            mark = str(numbers.setdefault(note, len(numbers) + 1)) if note else ""
            limits = [case.limits.get(method) for method in methods]
            values = (shown(limit, case.unit) for limit in limits)
            rows.append([f"{test}: {case.name}", *values, *map(_failure, limits[:2]), mark])
    names = [METHOD_NAMES[method] for method in methods]
    headings = ["Test", *names, *(f"{name} fails by" for name in names[:2]), "Note"]
    notes = [f"{number}. {note}" for note, number in numbers.items()] + list(dict.fromkeys(design.left_out.values()))
    return TextTable(f"{design.label}. {standing(design)}", headings, rows, notes)


def side_by_side(designs: Sequence[DesignResult]) -> TextTable:
    rows = [
        [
            test,
            *(_weakest(PROCEDURES[test].headline(design.cases[test])) for design in designs),
            safest(test, designs) or "no clear one",
        ]
        for test in designs[0].cases
    ]
    headings = ["Test", *(design.label for design in designs), "Safest"]
    return TextTable("Side by side: the weakest case by stepping (and by statics)", headings, rows)


def shown(limit: Limit | None, unit: Unit) -> str:
    if limit is None:
        return "–"
    if limit.stood_to:
        return f"over {shown(Limit(limit.stood_to), unit)}"
    if limit.value is None:
        return "none stands" if limit.cause else "never falls"
    if unit.symbol == "g" and limit.value >= 100_000:
        return mass_text(limit.value, 4)
    number = f"{limit.value:,.0f}" if limit.value >= 1000 else f"{limit.value:.4g}"
    number = rounded_down(limit.value, unit.digits) if unit.digits < 4 else number
    number = "< 0.0001" if 0 < limit.value < 1e-4 else number
    return number + unit.symbol if unit.symbol in ("°", "") else f"{number} {unit.symbol}"


def _weakest(cases: Sequence[Case[Details]]) -> str:
    dynamic, static, unit = least(case.dynamic for case in cases), least(case.static for case in cases), cases[0].unit
    return shown(dynamic, unit) + (f" ({shown(static, unit)})" if static else "")


def _failure(limit: Limit | None) -> str:
    if not limit or not limit.cause:
        return ""
    joints = [str(failure.joint) for failure in limit.joints]
    named = ",".join(joints[:MOST_JOINTS_NAMED]) + ("…" if len(joints) > MOST_JOINTS_NAMED else "")
    return f"{limit.cause} at {named}" if joints else limit.cause
