"""The shake test, which is of sine waves unless it is given traces."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from archsim.base.errors import InputError
from archsim.lab.stress.procedures import fragility, sine, trace
from archsim.lab.stress.procedures.entry import (
    Finding,
    Overview,
    Procedure,
    ProcedureOption,
    ProcedurePlan,
    Safety,
    Task,
    weakest_limit,
)
from archsim.lab.stress.procedures.trace import TraceDetails
from archsim.lab.stress.results import Case, Details
from archsim.lab.stress.specimen import Specimen
from archsim.lab.traces import Trace

OPTIONS = (
    ProcedureOption("trace", "--trace"),
    ProcedureOption("dt_s", "--dt"),
    ProcedureOption("unit", "--unit"),
    ProcedureOption("column", "--column"),
    ProcedureOption("time_unit", "--time-unit"),
    ProcedureOption("seconds", "--seconds"),
    ProcedureOption("as_is", "--as-is"),
)


def _plan(**given: Any) -> ProcedurePlan:
    if "trace" not in given:
        if flags := [option.flag for option in OPTIONS if option.keyword in given]:
            raise InputError(f"{flags[0]} says how to read a trace: add --trace FILE.")
        return ProcedurePlan({})
    traces = trace.read_traces(given.pop("trace"), **given)
    return ProcedurePlan({"traces": traces}, [each.describe() for each in traces])


def _tasks(specimen: Specimen, traces: Sequence[Trace] = ()) -> Sequence[Task[Details]]:
    specimen = replace(specimen, impacts=True)
    return trace.tasks(specimen, traces) if traces else sine.tasks(specimen)


def _of_traces(cases: Sequence[Case[Any]]) -> bool:
    return isinstance(cases[0].details, TraceDetails)


def _safety(specimen: Specimen, cases: Sequence[Case[Any]]) -> Safety:
    """A trace of zeros has no multiples, so all that counts is whether the arch survived it."""
    unscaled = _of_traces(cases) and not cases[0].dynamic
    return Safety(float(cases[0].details.stood)) if unscaled else weakest_limit(specimen, cases)


def _finding(specimen: Specimen, cases: Sequence[Case[Any]]) -> Finding:
    return trace.finding(specimen, cases) if _of_traces(cases) else sine.finding(specimen, cases)


def _note(case: Case[Any], specimen: Specimen) -> str:
    return trace.note(case) if _of_traces([case]) else sine.note(case, specimen)


def _overview(cases: Sequence[Case[Any]]) -> Overview:
    if not _of_traces(cases):
        return Overview()
    shakings: list[TraceDetails] = [case.details for case in cases]
    traces = [shaking.trace for shaking in shakings]
    read, keys = trace.what_was_read(traces), {"traces": [each.as_json() for each in traces]}
    if len(cases) == 1:
        return Overview(keys, read)
    found = fragility.fragility_of(shakings)
    curve = fragility.as_json(found)
    verdict = {"stood": all(shaking.stood for shaking in shakings), "fragility": curve}
    return Overview(keys | verdict, read, tables=[fragility.table(found)], curve=curve["curve"])


SHAKE = Procedure(
    "shake",
    _tasks,
    options=OPTIONS,
    plan=_plan,
    safety=_safety,
    finding=_finding,
    figure_means="the least shaking that brings it down",
    note=_note,
    overview=_overview,
)
