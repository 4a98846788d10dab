"""The picture of a trace."""

from matplotlib.figure import Figure

from archsim.base.errors import printable
from archsim.lab.reports.page import BLUE, ORANGE, VERMILION, ReportFigure, plot_style
from archsim.lab.stress.wording import shortened
from archsim.lab.traces.trace import Trace
from archsim.toy.geometry import GRAVITY

_LONGEST_TITLE = 60


def trace_picture(trace: Trace, fell_at_s: float | None = None) -> ReportFigure:
    """Acceleration against time, with the peak and any fall marked."""
    with plot_style():
        return ReportFigure.of(trace_figure(trace, fell_at_s), trace.describe())


def trace_figure(trace: Trace, fell_at_s: float | None) -> Figure:
    figure = Figure(figsize=(10, 3.4))
    axes = figure.add_subplot(xlabel="Time (s)", ylabel="Acceleration to the right (g)")
    axes.set_title(shortened(printable(trace.name), _LONGEST_TITLE))
    in_g = trace.accelerations / GRAVITY
    axes.axhline(0, color="#77778a", linewidth=0.6)
    axes.plot(trace.times, in_g, color=BLUE, linewidth=0.8 if len(in_g) > 300 else 1.6)
    peak = f"peak, {trace.peak_g:.4g} g at {trace.peak_at_s:.4g} s"
    axes.plot(trace.peak_at_s, in_g[abs(in_g).argmax()], "o", color=ORANGE, mfc="none", mew=2, ms=9, label=peak)
    if fell_at_s is not None:
        axes.axvline(fell_at_s, color=VERMILION, linestyle="--", label=f"the arch is down, {fell_at_s:.4g} s")
    reach_g = 1.15 * trace.peak_g or 1
    axes.set_ylim(-reach_g, reach_g)
    axes.margins(x=0.01)
    axes.grid(axis="y")
    figure.legend(loc="outside lower center", ncols=2)
    return figure
