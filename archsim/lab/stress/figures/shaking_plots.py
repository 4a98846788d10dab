"""The pictures of pulses, of sines, of scaled traces and of fragility."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator, PercentFormatter

from archsim.base.errors import printable
from archsim.lab.reports.page import BLUE, GREEN, INK, PURPLE, VERMILION, ReportFigure
from archsim.lab.stress.explain import sentences
from archsim.lab.stress.procedures.fragility import Fragility, curve, describe_fit, note
from archsim.lab.stress.procedures.lognormal import CONFIDENCE
from archsim.lab.stress.procedures.pulse import SHAPES, PulseDetails, pulse_wave
from archsim.lab.stress.procedures.shaking import MOST_G
from archsim.lab.stress.procedures.sine import SineDetails
from archsim.lab.stress.procedures.trace import TraceDetails
from archsim.lab.stress.results import Case, Details, Runs, size_of
from archsim.lab.stress.search.scan import stood_above
from archsim.lab.stress.wording import shortened
from archsim.toy.shape.plane import Floats

MARKS: dict[str, dict[str, Any]] = {
    "stood": {"marker": ".", "color": GREEN, "ms": 3.5},
    "fell": {"marker": "x", "color": VERMILION, "ms": 4},
    "stood, though less fells it": {"marker": "o", "color": GREEN, "mfc": "white", "mew": 1.5, "ms": 6},
}
BESIDE = {"left": 1 / 1.02, "right": 1.02}  # a direction's marks stand this far to one side of their length
LEAST = "least that fells it"
SHADED = "Shading begins at the least amplitude that fells the arch, by whichever model falls first."
MOST_ROWS = 30
CHARACTER = 0.009  # share of a figure's width that one character of a tick's label takes


def failure_domain(cases: Sequence[Case[PulseDetails]]) -> ReportFigure:
    shapes = list(dict.fromkeys(case.details.shape for case in cases))
    figure = Figure(figsize=(10, 4.8))
    panels = figure.subplots(1, len(shapes), sharey=True, squeeze=False)[0]
    for axes, shape in zip(panels, shapes, strict=True):
        _domain(axes, shape, [case for case in cases if case.details.shape == shape])
    panels[0].set_ylabel("Amplitude (g)")
    _plain_ticks(panels[0].yaxis)
    top = panels[0].get_ylim()[1]
    for axes in panels:
        _shade_above_edge(axes, top)
    _legend(figure)
    caption = "The failure domain. Each mark is one stepped run, left or right of its length as the jolt sets off."
    return ReportFigure.of(figure, sentences(caption, SHADED))


def shake_map(cases: Sequence[Case[SineDetails]]) -> ReportFigure:
    figure = Figure(figsize=(10, 4.4))
    axes = figure.add_subplot(title="Shake map", xlabel="Frequency (Hz)", ylabel="Peak acceleration (g)")
    _limits_against(axes, {case.details.frequency_hz: [case] for case in cases})
    for case in cases:
        _mark_runs(axes, case.details.frequency_hz, case.details.runs)
    _plain_ticks(axes.yaxis)
    _shade_above_edge(axes, axes.get_ylim()[1])
    _legend(figure)
    caption = "Each mark is one stepped run of sideways sine shaking, at least four cycles long."
    return ReportFigure.of(figure, sentences(caption, SHADED))


def _domain(axes: Axes, shape: str, cases: Sequence[Case[PulseDetails]]) -> None:
    axes.set(title=f"Failure domain: {SHAPES[shape].title} pulse", xlabel="Pulse length (s)")
    lengths = sorted({case.details.pulse_s for case in cases})
    _limits_against(axes, {length: [case for case in cases if case.details.pulse_s == length] for length in lengths})
    for case in cases:
        _mark_runs(axes, case.details.pulse_s * BESIDE[case.details.direction], case.details.runs)
    _sketch(axes.inset_axes((0.74, 0.78, 0.24, 0.2)), shape)


def _limits_against(axes: Axes, cases_at: Mapping[float, Sequence[Case[Details]]]) -> None:
    """Each method's limit against the pulse's length or the frequency. The first line is the edge of what fells it."""

    def lowest(method: str) -> Floats:
        limits = np.array([min(size_of(getattr(case, method)) for case in cases) for cases in cases_at.values()])
        return np.where(np.isfinite(limits), limits, np.nan)

    places = list(cases_at)
    axes.set(xscale="log", yscale="log", xlim=(places[0] / 1.2, places[-1] * 1.2))
    axes.plot(places, lowest("dynamic"), color=INK, marker="_", ms=14, linewidth=1.5, label=LEAST, zorder=3)
    if cases_at[places[0]][0].rocking:
        axes.plot(places, lowest("rocking"), "D", color=PURPLE, ms=5, label="limit by the four-link", zorder=4)
        axes.plot(places, lowest("stepped"), ":", color=VERMILION, marker="_", ms=10, label="limit by stepping")
    if 0 < (steady_g := float(np.nan_to_num(lowest("static"), nan=np.inf, posinf=np.inf).min())) < np.inf:
        axes.axhline(steady_g, color=BLUE, linestyle="--", linewidth=1.2, label="steady push, by statics")
    named = _with_room(places, CHARACTER / axes.get_position().width)
    axes.set_xticks(named, [f"{place:g}" for place in named])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.grid(axis="y")


def _with_room(places: Sequence[float], character: float) -> list[float]:
    """Those of the rising places on a logarithmic axis whose labels fit. `character` is a share of the axis."""
    width, named = math.log(places[-1] / places[0] * 1.2**2), [places[0]]
    for place in places[1:]:
        if math.log(place / named[-1]) / width > character * (len(f"{named[-1]:g}{place:g}") / 2 + 1):
            named.append(place)
    return named


def _mark_runs(axes: Axes, place: float, runs: Runs) -> None:
    for label, amplitudes in _by_mark(runs).items():
        axes.plot(np.full(len(amplitudes), place), amplitudes, linestyle="", label=label, **MARKS[label])


def _shade_above_edge(axes: Axes, top: float) -> None:
    places, limits = axes.lines[0].get_data()
    axes.set_ylim(top=top)
    axes.fill_between(places, np.nan_to_num(limits, nan=top), top, color=VERMILION, alpha=0.08, linewidth=0)


def _sketch(axes: Axes, shape: str) -> None:
    """The pulse's form, and what its length measures."""
    steps = 100
    wave = np.pad(pulse_wave(SHAPES[shape], 1, steps), 1)
    axes.plot(wave / wave.max(), color=INK, linewidth=1.2)
    axes.axhline(0, color="#77778a", linewidth=0.6)
    axes.annotate(
        "", (0, 1.3), (steps, 1.3), arrowprops={"arrowstyle": "|-|,widthA=0.2,widthB=0.2", "shrinkA": 0, "shrinkB": 0}
    )
    axes.text(steps / 2, 1.5, "length", ha="center", va="bottom", fontsize=8)
    axes.set(xticks=[], yticks=[], ylim=(-1.2, 2.2))
    axes.margins(x=0.12)
    axes.spines[:].set_visible(False)
    axes.patch.set_visible(False)  # or it could hide runs


def trace_runs(cases: Sequence[Case[TraceDetails]]) -> ReportFigure:
    """A strip for each record and model, green where it stood and red where it fell."""
    shown = sorted((case.details for case in cases), key=lambda shaking: shaking.dynamic_peak_g or np.inf)[:MOST_ROWS]
    strips = [
        (shaking, model, runs)
        for shaking in shown
        for model, runs in (("four-link", shaking.rocking_runs), ("stepping", shaking.runs))
        if runs
    ]
    figure = Figure(figsize=(10, 1.7 + 0.42 * len(strips)))
    axes = figure.add_subplot(title="Every run", xlabel="Peak acceleration (g)", xscale="log")
    # A faint record's own size would crowd all else into a corner.
    scaled_g = [times * shaking.peak_g for shaking, _, runs in strips for times, _ in runs if times != 1]
    left_g = min(scaled_g, default=shown[0].peak_g) / 1.3
    for row, (shaking, model, runs) in enumerate(strips):
        for falling, colour, label in ((False, GREEN, "stood"), (True, VERMILION, "fell")):
            peaks_g = [times * shaking.peak_g for times, fell in runs if fell == falling]
            # A fall is drawn taller, so that it reads without its colour.
            half, width = 0.32 if falling else 0.16, 1.1 if model == "four-link" else 3
            axes.vlines(peaks_g, row - half, row + half, colour, linewidth=width, label=label if peaks_g else "")
        if least_g := min((times * shaking.peak_g for times, fell in runs if fell), default=None):
            axes.plot(least_g, row - 0.42, "v", color=INK, ms=6, label=LEAST)
        if model == "four-link" and shaking.rocking_median_peak_g:
            axes.plot(shaking.rocking_median_peak_g, row, "D", color=INK, mfc="white", ms=6, label="median")
        if shaking.peak_g > left_g:
            axes.plot(shaking.peak_g, row, "s", color=BLUE, mfc="none", mew=1.5, ms=10, label="its own size")
    names = [f"{shortened(printable(shaking.trace.name))}, {model}" for shaking, model, _ in strips]
    axes.set_yticks(range(len(strips)), names if len(shown) > 1 else [model for _, model, _ in strips])
    axes.set_ylim(len(strips) - 0.4, -0.7)
    axes.set_xlim(left=left_g)
    _plain_ticks(axes.xaxis)
    axes.grid(axis="x")
    _legend(figure)
    caption = "Each stroke is one run of a whole trace, scaled to that peak. Stepping stops once the limit is known."
    some = f"These are the {MOST_ROWS} records that fell it soonest." if len(cases) > MOST_ROWS else ""
    return ReportFigure.of(figure, sentences(caption, some))


def fragility_curve(fragility: Fragility) -> ReportFigure:
    figure = Figure(figsize=(10, 4.4))
    axes = figure.add_subplot(title=f"Fragility, from {fragility.records} records", xlabel="Peak acceleration (g)")
    points, fit = curve(fragility), fragility.fit
    peaks_g = [point["peak_g"] for point in points]
    steps_g = [peak_g for peak_g, _ in fragility.felled]
    end_g = MOST_G if fragility.censored else 1.15 * max(steps_g)
    if fit:
        fitted, low, high = ([point[key] for point in points] for key in ("fitted", "low", "high"))
        end_g = max(end_g, min(peaks_g[-1], 1.5 * end_g))
        axes.plot(peaks_g, fitted, color=BLUE, linewidth=2, label="lognormal fit")
        axes.fill_between(peaks_g, low, high, color=BLUE, alpha=0.15, linewidth=0, label=f"{CONFIDENCE:.0%} interval")
        axes.plot(fit.median, 0.5, "o", color=BLUE, label=f"median, {fit.median:.3g} g")
    corners = [0, *steps_g, end_g]
    shares = [fragility.share_felled(peak_g) for peak_g in corners]
    axes.step(corners, shares, where="post", color=VERMILION, linewidth=1.5, label="records")
    start_g = 0.95 * peaks_g[0] if peaks_g else 0
    axes.set(ylabel="Share of records that fell it", xlim=(start_g, end_g), ylim=(-0.02, 1.02))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid()
    _legend(figure)
    meaning = "A record counts from the least peak at which it fells the arch."
    return ReportFigure.of(figure, sentences(meaning, describe_fit(fit) if fit else "", note(fragility)))


def _by_mark(runs: Runs) -> dict[str, list[float]]:
    again = stood_above(runs)
    stood = [value for value, fell in runs if not fell and value not in again]
    groups = zip(MARKS, (stood, [value for value, fell in runs if fell], list(again)), strict=True)
    return {label: values for label, values in groups if values}


def _plain_ticks(axis: Axis) -> None:
    """For a logarithmic axis."""
    low, high = axis.get_view_interval()
    if high / low > 4:
        axis.set_major_locator(LogLocator(subs=(1, 2, 3, 5) if high / low < 300 else (1,)))
    else:
        axis.set_major_locator(MaxNLocator(7, steps=(1, 2, 5, 10)))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axis.set_minor_locator(NullLocator())


def _legend(figure: Figure) -> None:
    """Each label once."""
    handles = {str(each.get_label()): each for axes in figure.axes for each in axes.get_legend_handles_labels()[0]}
    figure.legend(
        list(handles.values()), list(handles), loc="outside lower center", ncols=5 if len(handles) <= 5 else 4
    )
