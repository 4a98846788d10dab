"""What a user's trace does to the arch at its own size, and the least multiple of it that fells the arch."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from archsim.base.arguments import PathLike
from archsim.base.errors import InputError
from archsim.files.listing import files_named
from archsim.lab.reports.page import TextTable
from archsim.lab.stress.explain import how_it_fell, sentences
from archsim.lab.stress.procedures.entry import Task
from archsim.lab.stress.procedures.shaking import (
    MOST_G,
    fall_at_rest,
    fall_under,
    least_steady_push,
    stands_again,
    start_g,
    why_they_differ,
)
from archsim.lab.stress.results import UNLISTED, Case, Details, Limit, Method, Unit
from archsim.lab.stress.scan import FINE_STEP, Runs, scan, stood_above
from archsim.lab.stress.specimen import Specimen
from archsim.lab.traces import Trace, load_trace
from archsim.physics.collapse import Collapse

TIMES_TRACE = Unit("× trace", "scale")
# The scan's step doubles for a run of more solver steps than each of these: two and five minutes, for a toy.
LONG_RUNS = (240_000, 600_000)
FAINTEST_G = 1e-9  # a trace with a lesser peak is not scaled


@dataclass(frozen=True)
class TraceDetails(Details):
    """What the trace did at its own size, and the multiples of it that were tried."""

    stood: bool
    fell_at_s: float | None
    peak_g: float
    duration_s: float
    dynamic_peak_g: float | None  # of the least multiple that fells it
    scan_step: float
    runs: Runs
    stood_above: tuple[float, ...]
    collapse: Collapse | None = field(metadata=UNLISTED)
    trace: Trace = field(metadata=UNLISTED)


def read_traces(paths: PathLike | Iterable[PathLike], **options: Any) -> list[Trace]:
    """All are read before any is run. Files of the same name are called by their paths."""
    files = files_named(paths, "--trace")
    names, traces = Counter(file.name for file in files), []
    for file in files:
        trace = load_trace(file, **options)
        if len(files) > 1 and trace.peak_g < FAINTEST_G:
            raise InputError(f"{file}: its samples are all zero, so it cannot be scaled for a fragility curve.")
        traces.append(replace(trace, name=str(file)) if names[file.name] > 1 else trace)
    return traces


def measure(specimen: Specimen, trace: Trace, name: str) -> Case[TraceDetails]:
    wave, peak_g = trace.per_step(specimen.steps_per_s), trace.peak_g
    step = _scan_step(specimen, len(wave))
    unshaken = fall_at_rest(specimen)
    own = unshaken or fall_under(specimen, wave, 1.0)

    limits: dict[Method, Limit] = {}
    runs: Runs = ()
    if peak_g >= FAINTEST_G:
        steady = least_steady_push(specimen)
        limits["static"] = steady.scaled(1 / peak_g)
        if unshaken:
            limits["stepped"] = unshaken
        else:
            start, ceiling = start_g(specimen, steady) / peak_g, MOST_G / peak_g
            limits["stepped"], runs = scan(partial(fall_under, specimen, wave), start, ceiling, step, known={1.0: own})

    film = own.film if own else None
    details = TraceDetails(
        stood=not own,
        fell_at_s=(0.0 if unshaken else round(film.fell_at_s, 2)) if film else None,
        peak_g=peak_g,
        duration_s=trace.duration_s,
        dynamic_peak_g=limits["stepped"].scaled(peak_g).value if limits else None,
        scan_step=step,
        runs=runs,
        stood_above=stood_above(runs),
        collapse=film.collapse if film else None,
        trace=trace,
    )
    return Case(name, TIMES_TRACE, limits, details, film)


def _scan_step(specimen: Specimen, solver_steps: int) -> float:
    step = 2 * FINE_STEP if specimen.coarse else FINE_STEP
    for long_run in LONG_RUNS:
        if solver_steps > long_run:
            step *= 2
    return step


def tasks(specimen: Specimen, traces: Sequence[Trace]) -> list[Task[TraceDetails]]:
    return [partial(measure, specimen, trace, trace.name if len(traces) > 1 else "trace") for trace in traces]


def note(case: Case[TraceDetails]) -> str:
    """It names joints only for the run that the table shows; the trace at its own size is another run."""
    shaking = case.details
    size = f"At its own size (a peak of {shaking.peak_g:.3g} g)"
    ending = f"It survives the trace at its own size (a peak of {shaking.peak_g:.3g} g)."
    if shaking.fell_at_s == 0:
        ending = "It is down as the trace begins."
    elif not shaking.stood:
        ending = f"{size} the trace fells it. It is down {shaking.fell_at_s} s into the trace."
    if not case.dynamic:
        unscaled = "A trace of zeros cannot be scaled, so neither method gives a limit."
        return sentences(ending, unscaled, shaking.trace.assumption)
    least = ""
    if case.dynamic.value and (film := case.dynamic.film):
        least = (
            f"The table is of the least multiple that fells it, {case.dynamic.value:.4g} × "
            f"(a peak of {shaking.dynamic_peak_g:.3g} g): there {how_it_fell(film.collapse, film.toy)}."
        )
    wide = f"Multiples were tried {shaking.scan_step:.0%} apart, to save time." if shaking.scan_step > FINE_STEP else ""
    again = stands_again(shaking.runs, TIMES_TRACE)
    return sentences(ending, least, again, wide, why_they_differ(case), shaking.trace.assumption)


def what_was_read(traces: Sequence[Trace]) -> TextTable:
    rows = [
        [
            trace.name,
            trace.format,
            trace.column or "–",
            trace.unit,
            f"{len(trace.times):,}",
            f"{trace.step_s:.4g} s" if trace.even_steps else f"about {trace.step_s:.2g} s",
            f"{trace.duration_s:.4g} s" + (f", from {trace.seconds[0]:g} s" if trace.seconds else ""),
            f"{trace.peak_g:.4g} g at {trace.peak_at_s:.4g} s",
        ]
        for trace in traces
    ]
    doubts = [(trace.name, sentences(trace.assumption, *trace.warnings)) for trace in traces]
    headings = ["File", "Format", "Column", "Unit", "Samples", "Step", "Length", "Peak"]
    return TextTable("What was read", headings, rows, [f"{name}: {doubt}" for name, doubt in doubts if doubt])
