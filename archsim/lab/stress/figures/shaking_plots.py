"""The pictures of pulses, of scaled traces and of fragility."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator, PercentFormatter

from archsim.base.errors import printable
from archsim.lab.reports.page import BLUE, GREEN, VERMILION, ReportFigure
from archsim.lab.stress.explain import sentences
from archsim.lab.stress.procedures.fragility import Fragility, curve, describe_fit, note
from archsim.lab.stress.procedures.lognormal import CONFIDENCE
from archsim.lab.stress.procedures.pulse import SHAPES, PulseDetails, pulse_wave
from archsim.lab.stress.procedures.shaking import MOST_G
from archsim.lab.stress.procedures.trace import TraceDetails
from archsim.lab.stress.results import Case, size_of
from archsim.lab.stress.scan import Runs, stood_above

INK = "#1c1c2b"
MARKS: dict[str, dict[str, Any]] = {
    "stood": {"marker": ".", "color": GREEN, "ms": 3.5},
    "fell": {"marker": "x", "color": VERMILION, "ms": 4},
    "stood, though less fells it": {"marker": "o", "color": GREEN, "mfc": "white", "mew": 1.5, "ms": 6},
}
BESIDE = {"left": 1 / 1.02, "right": 1.02}  # a direction's marks stand this far to one side of their length
OFF_ROW = {True: -0.17, False: 0.17}  # by whether it fell, so that neither mark hides the other
LONGEST_NAME, MOST_ROWS = 32, 60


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
        lengths, limits = axes.lines[0].get_data()
        axes.set_ylim(top=top)
        axes.fill_between(lengths, np.nan_to_num(limits, nan=top), top, color=VERMILION, alpha=0.08, linewidth=0)
    _legend(figure)
    caption = (
        "The failure domain. Each mark is one stepped run, left or right of its length as the table sets off. "
        "Blocks do not bounce here; a model with rebound falls sooner under a short pulse."
    )
    return ReportFigure.of(figure, caption)


def _domain(axes: Axes, shape: str, cases: Sequence[Case[PulseDetails]]) -> None:
    """Its first line is the domain's edge."""
    axes.set(title=f"Failure domain: {SHAPES[shape].title} pulse", xlabel="Pulse length (s)")
    axes.set(xscale="log", yscale="log")
    lengths = sorted({case.details.pulse_s for case in cases})
    limits = np.array([min(size_of(c.dynamic) for c in cases if c.details.pulse_s == length) for length in lengths])
    edge = np.where(np.isfinite(limits), limits, np.nan)
    axes.plot(lengths, edge, color=INK, marker="_", ms=14, linewidth=1.5, label="least that fells it", zorder=3)
    for case in cases:
        beside = case.details.pulse_s * BESIDE[case.details.direction]
        for label, amplitudes in _by_mark(case.details.runs).items():
            axes.plot(np.full(len(amplitudes), beside), amplitudes, linestyle="", label=label, **MARKS[label])
    if 0 < (steady_g := min(size_of(case.static) for case in cases)) < np.inf:
        axes.axhline(steady_g, color=BLUE, linestyle="--", linewidth=1.2, label="steady push, by statics")
    axes.set_xlim(lengths[0] / 1.2, lengths[-1] * 1.2)
    named = lengths[:: -(-len(lengths) // 8)]
    axes.set_xticks(named, [f"{length:g}" for length in named])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.grid(axis="y")
    _sketch(axes.inset_axes((0.74, 0.78, 0.24, 0.2)), shape)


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


def trace_runs(cases: Sequence[Case[TraceDetails]]) -> ReportFigure:
    shown = sorted(cases, key=lambda case: case.details.dynamic_peak_g or np.inf)[:MOST_ROWS]
    figure = Figure(figsize=(10, 1.7 + 0.42 * len(shown)))
    axes = figure.add_subplot(title="Every multiple that was tried", xlabel="Peak acceleration (g)", xscale="log")
    for row, case in enumerate(shown):
        shaking = case.details
        for label, multiples in _by_mark(shaking.runs).items():
            peaks_g = np.array(multiples) * shaking.peak_g
            axes.plot(
                peaks_g,
                np.full(len(peaks_g), row + OFF_ROW[label == "fell"]),
                linestyle="",
                label=label,
                **MARKS[label],
            )
        if shaking.dynamic_peak_g:
            axes.plot(shaking.dynamic_peak_g, row, "|", color=INK, ms=22, mew=1.5, label="least that fells it")
        axes.plot(
            shaking.peak_g, row + OFF_ROW[not shaking.stood], "s", color=BLUE, mfc="none", ms=9, label="its own size"
        )
    axes.set_yticks(range(len(shown)), [printable(case.details.trace.name)[-LONGEST_NAME:] for case in shown])
    axes.set_ylim(len(shown) - 0.4, -0.6)
    # A faint record's own size would crowd all else into a corner.
    scaled_g = [times * case.details.peak_g for case in shown for times, _ in case.details.runs if times != 1]
    axes.set_xlim(left=min(scaled_g) / 1.3)
    _plain_ticks(axes.xaxis)
    axes.grid(axis="x")
    _legend(figure)
    some = f"These are the {MOST_ROWS} records that fell it soonest." if len(cases) > MOST_ROWS else ""
    return ReportFigure.of(
        figure, sentences("Each mark is one stepped run of a whole trace, scaled to that peak.", some)
    )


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
    figure.legend(list(handles.values()), list(handles), loc="outside lower center", ncols=5)
