"""Stress results as tables for people."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from archsim.lab.reports.page import TextTable
from archsim.lab.stress.explain import sentences, split_sentences
from archsim.lab.stress.output.ranking import safest
from archsim.lab.stress.output.verdict import finding_of, telling_tests
from archsim.lab.stress.procedures import PROCEDURES
from archsim.lab.stress.results import METHOD_NAMES, Case, DesignResult, Details, Limit, Unit, weakest_case
from archsim.lab.stress.wording import amount, failures_text, safe_limit
from archsim.toy.spec.model import Toy

SAFEST = "*"

Rows = Mapping[str, tuple[str, Case[Details]]]  # by each row's name, its test and its case


def input_tables(designs: Sequence[DesignResult]) -> list[TextTable]:
    """What was read, which is the same for every design."""
    overviews = (PROCEDURES[test].overview(cases) for test, cases in designs[0].cases.items())
    return [overview.inputs for overview in overviews if overview.inputs]


def tables_of_test(design: DesignResult, test: str, title: str = "", on_page: bool = False) -> list[TextTable]:
    """Its cases, and then what it makes of them together."""
    cases, procedure = design.cases[test], PROCEDURES[test]
    groups, overview = [group for group in (procedure.leading_cases(cases), cases) if group], procedure.overview(cases)
    first, *rest = (_table("", design, {case.name: (test, case) for case in group}) for group in groups)
    return [replace(first, title=title), *rest, *overview.tables, *(overview.page_tables if on_page else ())]


def weakest_of_each_test(design: DesignResult, title: str) -> TextTable:
    rows = {}
    for test in telling_tests(design):
        cases, procedure = design.cases[test], PROCEDURES[test]
        rows[test] = test, weakest_case([*procedure.leading_cases(cases), *procedure.headline(cases)])
    return _table(title, design, rows)


def side_by_side(designs: Sequence[DesignResult]) -> TextTable:
    """A row for each design, with the figure that its own report opens with."""
    winners = {test: safest(test, designs) for test in designs[0].cases}
    rows, bold = [], set()
    for row, design in enumerate(designs):
        telling, cells = telling_tests(design), [design.label]
        for column, (test, winner) in enumerate(winners.items(), 1):
            figure = finding_of(design, test).figure if test in telling else "falls"
            cells.append(f"{figure} {SAFEST}" if winner == design.label else figure)
            bold |= {(row, column)} if winner == design.label else set()
        rows.append([*cells, *more_columns(design).values()])
    meanings = [f"{test.capitalize()}: {PROCEDURES[test].figure_means}." for test in winners]
    notes = [" ".join(meanings), *([f"{SAFEST} The safest in that test."] if bold else [])]
    notes += dict.fromkeys(designs[0].left_out.values())
    names = {case.name for design in designs for cases in design.cases.values() for case in cases}
    title = f"Side by side: {names.pop()}" if len(names) == 1 else "Side by side"
    return TextTable(title, ["Design", *map(str.capitalize, winners), *more_columns(designs[0])], rows, notes, bold)


def more_columns(design: DesignResult) -> Mapping[str, str]:
    """By their headings. Only a lone test has room for them."""
    (test, cases), *others = design.cases.items()
    columns = PROCEDURES[test].columns
    return columns(design.specimen, cases) if columns and not others else {}


def shown(limit: Limit | None, unit: Unit, toy: Toy) -> str:
    """One method's limit, with all the digits that are worth showing."""
    if limit and limit.stood_to:
        return f"over {safe_limit(Limit(limit.stood_to), unit, toy)}"
    if limit is None or limit.value is None or unit.digits < 4:
        return safe_limit(limit, unit, toy)
    return amount(limit.value, unit.symbol, toy, unit.digits)


def _table(title: str, design: DesignResult, rows: Rows) -> TextTable:
    """A row a case, with its safe limit in bold. A column with nothing in it is left out."""
    toy, cases = design.specimen.toy, [case for _, case in rows.values()]
    methods = [method for method in METHOD_NAMES if any(method in case.limits for case in cases)]
    shaken, of_one_test = all(case.unit.steady_push for case in cases), all(name != rows[name][0] for name in rows)
    names = METHOD_NAMES | ({"static": "Steady push"} if shaken else {})
    columns = {"Case" if of_one_test else "Test": list(rows)}
    columns |= {names[method]: [shown(case.limits.get(method), case.unit, toy) for case in cases] for method in methods}
    by_method = {
        f"How, by {METHOD_NAMES[method].lower()}": [_failure(case.limits.get(method)) for case in cases]
        for method in methods
    }
    differ = of_one_test and not shaken and len(set(map(tuple, by_method.values()))) > 1
    columns |= by_method if differ else {"How it fails": [_failure(case.safe) for case in cases]}
    columns["Note"], notes = _numbered([PROCEDURES[test].note(case, design.specimen) for test, case in rows.values()])
    columns = {heading: cells for heading, cells in columns.items() if any(cells)}
    bold = {
        (row, column)
        for row, case in enumerate(cases)
        for column, method in enumerate(methods, 1)
        if len(methods) > 1 and case.safe and case.safe.value is not None and case.limits.get(method) is case.safe
    }
    return TextTable(title, list(columns), [list(row) for row in zip(*columns.values(), strict=True)], notes, bold)


def _numbered(notes: Sequence[str]) -> tuple[list[str], list[str]]:
    """Each row's mark, and each note once. A sentence that every row has comes last, and needs no number."""
    split = [split_sentences(note) for note in notes]
    shared = [sentence for sentence in split[0] if all(sentence in others for others in split)]
    own = [sentences(*(sentence for sentence in note if sentence not in shared)) for note in split]
    marks = {note: str(number) for number, note in enumerate(dict.fromkeys(filter(None, own)), 1)}
    lines = [*(f"{mark}. {note}" for note, mark in marks.items()), sentences(*shared)]
    return [marks.get(note, "") for note in own], [line for line in lines if line]


def _failure(limit: Limit | None) -> str:
    if not limit or not limit.cause:
        return ""
    cause = "base tips" if limit.cause == "tip" else limit.cause
    joints = failures_text(limit.joints)
    return f"{cause}; {joints}" if joints and limit.cause == "tip" else joints or cause
