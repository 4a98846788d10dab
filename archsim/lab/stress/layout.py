"""The order of a stress report's page: the answer, the arch, each test's finding, and only then the detail."""

from collections.abc import Sequence
from dataclasses import replace

from archsim.lab.reports.page import Chapter, Section, Subject, Terms, TextTable, plot_style
from archsim.lab.stress.figures.by_test import figures_of_test, thrust_figure
from archsim.lab.stress.figures.fall_plots import fall_sections
from archsim.lab.stress.figures.joint_plots import joints_chart
from archsim.lab.stress.figures.portrait import portrait
from archsim.lab.stress.output.falls import falls_of
from archsim.lab.stress.output.inputs import shared_facts
from archsim.lab.stress.output.tables import input_tables, side_by_side, tables_of_test
from archsim.lab.stress.output.verdict import findings_of, telling_tests, verdict_of, verdict_on_all
from archsim.lab.stress.results import METHOD_NAMES, DesignResult
from archsim.render.films.filmed_fall import FilmedFall

MOST_DRAWN = 8  # designs; the tables hold all
MOST_ROWS_SHOWN, MOST_FIGURES_SHOWN = 13, 2  # of one test; more are folded away
TERMS = {
    "Statics": "A calculation of whether the forces between the blocks can balance. Nothing moves in it.",
    "Stepping": "An experiment in the simulator, which moves the blocks in small steps of time.",
    "Four-link": "The standard model of an arch that rocks to and fro on four hinges.",
    "In bold": "The safe answer, where the methods differ. It is the one that the report opens with.",
    "× g": "An acceleration, as a multiple of gravity's.",
    "Steady push": "The sideways acceleration at which the arch starts to give way. It may survive a brief one.",
    "Joint": "Where two blocks meet. Both count from 0 on the left, so joint 3 is on the left of block 3.",
    "Hinge, slide": "A joint fails by opening about one corner, like a door, or by slipping.",
    "Thrust line": "The path of the force from block to block. An arch stands only while one fits inside it.",
}


def sections_of(designs: Sequence[DesignResult], coarse: bool) -> list[Section]:
    falls = falls_of(designs)
    with plot_style():
        opening: list[Section] = [verdict_on_all(designs), Subject(portrait(designs), [*shared_facts(designs).items()])]
        details = [_details(design, falls, coarse, number < MOST_DRAWN) for number, design in enumerate(designs)]
    inputs = map(_folded_if_long, input_tables(designs))
    if len(designs) == 1:
        return [*opening, *_what_it_can_take(designs[0]), *inputs, *details[0], _terms(designs)]
    each = [
        Chapter(design.label, [verdict_of(design), *_what_it_can_take(design), *detail], folded=True)
        for design, detail in zip(designs, details, strict=True)
    ]
    return [*opening, side_by_side(designs), *inputs, Chapter("Each design in detail", each), _terms(designs)]


def _what_it_can_take(design: DesignResult) -> list[Section]:
    findings = findings_of(design)
    return [Chapter("What the tests found", [findings])] if findings.results else []


def _details(design: DesignResult, falls: Sequence[FilmedFall], coarse: bool, drawn: bool) -> list[Section]:
    def of_fall(fall: FilmedFall) -> list[Section]:
        sections = fall_sections(fall, animated=fall is falls[0])
        return sections if coarse else [*sections, Chapter("Its joints against time", [joints_chart(fall)], True)]

    own = {fall.test: of_fall(fall) for fall in falls if fall.design == design.label}
    chapters: list[Section] = []
    if design.fall:
        chapters += [Chapter("How it falls", sections) for sections in own.values()]
        own = {}
    for test in telling_tests(design):
        figures: list[Section] = [*figures_of_test(design, test)] if drawn else []
        if len(more := figures[MOST_FIGURES_SHOWN:]) > 1:
            figures[MOST_FIGURES_SHOWN:] = [Chapter(f"{len(more)} more figures", more, folded=True)]
        tables = map(_folded_if_long, tables_of_test(design, test, on_page=True))
        chapters.append(Chapter(test.capitalize(), [*figures, *tables, *own.get(test, ())]))
    return [*chapters, Chapter("Where the forces run", [thrust_figure(design)])] if drawn else chapters


def _folded_if_long(table: TextTable) -> Section:
    if len(table.rows) <= MOST_ROWS_SHOWN:
        return table
    return Chapter(table.title or f"All {len(table.rows)} cases", [replace(table, title="")], folded=True)


def _terms(designs: Sequence[DesignResult]) -> Chapter:
    """Those that this report uses."""
    cases = [case for design in designs for test in telling_tests(design) for case in design.cases[test]]
    methods = {method for case in cases for method in case.limits}
    unused = {name for method, name in METHOD_NAMES.items() if method not in {*methods, "static"}}
    unused |= set() if any(case.unit.steady_push for case in cases) else {"Steady push", "× g"}
    unused |= set() if len(methods) > 1 else {"In bold"}
    return Chapter("The words of this report", [Terms([each for each in TERMS.items() if each[0] not in unused])])
