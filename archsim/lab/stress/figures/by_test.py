"""Which figures a design's results get. A test's own are chosen by the kind of details that its cases have."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from archsim.lab.reports.page import ReportFigure
from archsim.lab.stress.diagram import Diagram, as_it_stands
from archsim.lab.stress.figures.assess_plot import thrust_range
from archsim.lab.stress.figures.load_plots import load_figures
from archsim.lab.stress.figures.plots import thrust_lines
from archsim.lab.stress.figures.shaking_plots import failure_domain, fragility_curve, shake_map, trace_runs
from archsim.lab.stress.figures.trace_plot import trace_picture
from archsim.lab.stress.procedures import PROCEDURES
from archsim.lab.stress.procedures.assess import AssessDetails
from archsim.lab.stress.procedures.fragility import fragility_of
from archsim.lab.stress.procedures.load import LoadDetails
from archsim.lab.stress.procedures.pulse import PulseDetails
from archsim.lab.stress.procedures.sine import SineDetails
from archsim.lab.stress.procedures.trace import TraceDetails
from archsim.lab.stress.results import Case, DesignResult, Details
from archsim.lab.stress.specimen import Specimen

MOST_TRACES_PLOTTED = 24


def thrust_figure(design: DesignResult) -> ReportFigure:
    return thrust_lines(list(_diagrams(design)))


def figures_of_test(design: DesignResult, test: str) -> list[ReportFigure]:
    cases = design.cases[test]
    figures = FIGURES.get(type(cases[0].details))
    return figures(design.specimen, cases) if figures else []


def _diagrams(design: DesignResult) -> Iterator[Diagram]:
    """The arch as it stands, and at the least static limit of each test that has a thrust line."""
    yield as_it_stands(design.specimen)
    for test, cases in design.cases.items():
        diagram = PROCEDURES[test].diagram
        limits = [(case.static.value, case) for case in cases if case.static and case.static.value]
        if diagram and limits:
            value, case = min(limits, key=lambda pair: round(pair[0], 4))  # of two mirror images, always the first
            yield diagram(design.specimen, case, value)


def _of_traces(specimen: Specimen, cases: Sequence[Case[TraceDetails]]) -> list[ReportFigure]:
    shakings = [case.details for case in cases]
    figures = [fragility_curve(fragility_of(shakings))] if len(cases) > 1 else []
    if all(shaking.runs for shaking in shakings):
        figures.append(trace_runs(cases))
    return figures + [trace_picture(shaking.trace, shaking.fell_at_s) for shaking in shakings[:MOST_TRACES_PLOTTED]]


FIGURES: dict[type[Details], Callable[[Specimen, Sequence[Case[Any]]], list[ReportFigure]]] = {
    AssessDetails: thrust_range,
    LoadDetails: load_figures,
    SineDetails: lambda specimen, cases: [shake_map(cases)],
    TraceDetails: _of_traces,
    PulseDetails: lambda specimen, cases: [failure_domain(cases)],
}
