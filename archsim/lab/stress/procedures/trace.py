"""What a user's trace does to the arch at its own size, and the least multiple of it that fells the arch."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from archsim.base.arguments import PathLike
from archsim.base.errors import InputError
from archsim.base.quantities import rounded_down
from archsim.files.listing import files_named
from archsim.lab.reports.page import TextTable
from archsim.lab.stress.explain import how_it_fell, sentences
from archsim.lab.stress.procedures.entry import Finding, Task
from archsim.lab.stress.procedures.shaking import (
    MOST_G,
    ShakenArch,
    ShakingDetails,
    about_the_models,
    fall_at_rest,
    limits_of,
)
from archsim.lab.stress.results import UNLISTED, Case, Limit, Runs, Unit, least, size_of, weakest_case
from archsim.lab.stress.search.rocking import RockedArch, RockingSearch
from archsim.lab.stress.search.scan import CLIMBING_STEP, Scan, climb, stood_above
from archsim.lab.stress.specimen import Specimen
from archsim.lab.stress.wording import safe_limit
from archsim.lab.traces import Trace, load_trace

# Rocking under a record is chaotic, so a third digit would mean nothing.
TIMES_TRACE = Unit("× trace", "scale", digits=2, steady_push=True)
PAST_THE_FOUR_LINK = 1.2  # times its least fall, at which stepping stops, since the lower limit is then known
FAINTEST_G = 1e-9  # a trace with a lesser peak is not scaled


@dataclass(frozen=True)
class TraceDetails(ShakingDetails):
    """What the trace did at its own size, and the multiples of it that were tried. Peaks are those of a multiple."""

    stood: bool  # neither model fell at its own size or at any smaller one
    fell_at_s: float | None  # at its own size
    peak_g: float
    duration_s: float
    dynamic_peak_g: float | None  # the least that felled it, by either model
    stepped_peak_g: float | None
    rocking_peak_g: float | None
    rocking_median_peak_g: float | None
    rocking_greatest_stood_peak_g: float | None
    scan_step: float
    runs: Runs  # the multiples that were stepped
    stood_above: tuple[float, ...]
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
    arch, wave, peak_g = ShakenArch(specimen), trace.per_step(specimen.steps_per_s), trace.peak_g
    unshaken = fall_at_rest(specimen)
    own = unshaken or arch.fall_under(wave, 1.0)
    film = own.film if own else None

    limits, found, rocking = {}, Scan(own or Limit(None), ()), None
    if peak_g >= FAINTEST_G:
        ceiling = max(MOST_G / peak_g, 1.0)
        if arch.model:
            rocked = RockedArch(specimen, arch.model, trace.per_step)
            rocking = rocked.search(peak_g, ceiling, also=(1.0,))
            film = film or (rocked.film(1.0) if (1.0, True) in rocking.runs else None)
        if not unshaken:
            enough = PAST_THE_FOUR_LINK * size_of(rocking.limit if rocking else None)
            start = max(arch.onset_g, arch.start_g(arch.steady)) / peak_g
            found = climb(partial(arch.fall_under, wave), start, ceiling, enough, known={1.0: own})
        limits = limits_of(arch.steady.scaled(1 / peak_g), found.limit, rocking)

    lowest = least([found.limit, rocking.limit if rocking else None])
    details = TraceDetails(
        stood=not own and size_of(lowest) > 1,
        fell_at_s=(0.0 if unshaken else round(film.fell_at_s, 2)) if film else None,
        peak_g=peak_g,
        duration_s=trace.duration_s,
        dynamic_peak_g=lowest.scaled(peak_g).value if lowest and limits else None,
        stepped_peak_g=found.limit.scaled(peak_g).value if limits else None,
        **_rocking_peaks(rocking, peak_g),
        scan_step=CLIMBING_STEP,
        runs=found.runs,
        stood_above=stood_above(found.runs),
        trace=trace,
        **arch.rocking_details(rocking),
    )
    return Case(name, TIMES_TRACE, limits, details, film)


def _rocking_peaks(search: RockingSearch | None, peak_g: float) -> dict[str, Any]:
    stood = max((times for times, fell in search.runs if not fell), default=None) if search else None
    multiples = {
        "rocking_peak_g": search and search.limit.value,
        "rocking_median_peak_g": search and search.median,
        "rocking_greatest_stood_peak_g": stood,
    }
    return {key: times and times * peak_g for key, times in multiples.items()}


def tasks(specimen: Specimen, traces: Sequence[Trace]) -> list[Task[TraceDetails]]:
    return [partial(measure, specimen, trace, trace.name if len(traces) > 1 else "trace") for trace in traces]


def peak_text(peak_g: float) -> str:
    return f"{rounded_down(peak_g, TIMES_TRACE.digits)} g"


def verdict(shaking: TraceDetails) -> str:
    """Whether it survives the trace."""
    size = f"its own size (a peak of {shaking.peak_g:.3g} g)"
    if shaking.stood:
        return f"It survives the trace at {size}."
    if shaking.fell_at_s == 0:
        return "It is down as the trace begins."
    if shaking.fell_at_s is None:
        return f"It does not survive the trace. It happens to stand at {size}, but a weaker copy fells it."
    return f"At {size} the trace fells it. It is down {shaking.fell_at_s} s into the trace."


def finding(specimen: Specimen, cases: Sequence[Case[TraceDetails]]) -> Finding:
    case, felled = weakest_case(cases), sum(not each.details.stood for each in cases)
    shaking, figure = case.details, safe_limit(case.safe, TIMES_TRACE, specimen.toy)
    survives = "It does not survive" if felled else "It survives"
    if len(cases) == 1:
        outcome = f"{survives} the recorded shaking"
        first, which = f"{outcome} in {shaking.trace.name}, whose peak is {shaking.peak_g:.3g} times gravity.", "that"
    else:
        outcome = f"{survives} {f'{felled} of the' if felled else 'all'} {len(cases)} records"
        first, which = f"{outcome}.", shaking.trace.name
    if not case.safe:
        figure, limit = "survives" if shaking.stood else "falls", ""
    elif case.safe.value is None or shaking.dynamic_peak_g is None:
        limit = f"It still stands when the shaking is scaled up to a peak of {MOST_G:g} times gravity."
    else:
        times, peak = (rounded_down(value, TIMES_TRACE.digits) for value in (case.safe.value, shaking.dynamic_peak_g))
        limit = f"Shaking {times} times as strong as {which}, with a peak of {peak} times gravity, brings it down."
    return Finding(figure, sentences(first, limit), alarm=f"{outcome}." if felled else "")


def note(case: Case[TraceDetails]) -> str:
    """It names joints only for the run that the table shows; the trace at its own size is another run."""
    shaking = case.details
    if not case.dynamic:
        unscaled = "A trace of zeros cannot be scaled, so no method gives a limit."
        return sentences(verdict(shaking), unscaled, shaking.trace.assumption)
    if shaking.fell_at_s == 0:
        return sentences(verdict(shaking), shaking.trace.assumption)
    least_peak = spread = ""
    if shaking.dynamic_peak_g:
        how = f": there {how_it_fell(film.collapse, film.toy)}" if (film := case.dynamic.film) else ""
        least_peak = f"The least peak that fells it is {peak_text(shaking.dynamic_peak_g)}{how}."
    if shaking.rocking_median_peak_g and shaking.rocking_greatest_stood_peak_g:
        spread = (
            f"The four-link's median is {peak_text(shaking.rocking_median_peak_g)}, "
            f"and the greatest peak that it stood is {peak_text(shaking.rocking_greatest_stood_peak_g)}."
        )
    return sentences(verdict(shaking), least_peak, spread, about_the_models(case), shaking.trace.assumption)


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
