"""The pictures of the load test."""

import math
from collections.abc import Sequence

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from archsim.lab.reports.page import BLUE, GREEN, INK, MUTED, VERMILION, ReportFigure
from archsim.lab.stress.diagram import on_tilted_base
from archsim.lab.stress.figures.plots import MOST_LABELS
from archsim.lab.stress.figures.sketch import STONE, add_key, draw_marks, draw_toy, label_beyond
from archsim.lab.stress.procedures.load import GRAMS, LoadDetails, across_the_span
from archsim.lab.stress.procedures.loading import MAX_LOAD, LoadedArch, StaticLoad
from archsim.lab.stress.procedures.moving_load import worst_of
from archsim.lab.stress.results import Case, size_of, weakest_case
from archsim.lab.stress.specimen import Specimen
from archsim.lab.stress.wording import BARE_RING, amount, fitted, place_text, safe_limit
from archsim.render.films.footage import Marks
from archsim.statics.sliding import flat_thrust
from archsim.toy.geometry import geometry_of
from archsim.toy.shape.plane import moved

MOST_TICKS = 13
SHOWN_TIMES_WORST = 6  # Towards the feet the collapse load soars, and would flatten the rest of its curve.
LoadCases = Sequence[Case[LoadDetails]]


def load_figures(specimen: Specimen, cases: LoadCases) -> list[ReportFigure]:
    loads = across_the_span(cases)
    worst = worst_of(loads)
    moving = [collapse_load_across(specimen, loads, worst)] if worst and worst.limit.value else []
    return [*moving, load_map(specimen, cases)] if len(cases) > 1 else []


def collapse_load_across(specimen: Specimen, loads: Sequence[StaticLoad], worst: StaticLoad) -> ReportFigure:
    """The curve, and under it the arch as the load at the worst place fells it."""
    toy, worst_g, worst_cm = specimen.toy, size_of(worst.limit), worst.bearing.x_cm or 0.0
    figure = Figure(figsize=(10, 4.1))
    chart = figure.add_subplot(1, 2, 1, title="The collapse load across the span")
    (shown, force), (per_cm, length) = fitted(worst_g, "g", toy), fitted(1.0, "cm", toy)
    places = per_cm * np.array([each.bearing.x_cm for each in loads])
    # A load that did not fell it is drawn far above the chart, so that the curve leaves by the top.
    times = np.minimum([size_of(each.limit) / worst_g for each in loads], 10 * SHOWN_TIMES_WORST)
    top = min(1.15 * times.max(), SHOWN_TIMES_WORST)
    chart.fill_between(places, shown * times, color=BLUE, alpha=0.1, linewidth=0)
    chart.plot(places, shown * times, color=INK, label="collapse load")
    chart.plot(per_cm * worst_cm, shown, "v", color=VERMILION, ms=8, label="worst place")
    label_beyond(chart, safe_limit(worst.limit, GRAMS, toy), complex(per_cm * worst_cm, shown), -1j, colour=VERMILION)
    chart.set(xlabel=f"Place of the load, in {length} right of the middle", ylabel=f"Load, in {force}")
    chart.set(xlim=(places.min(), places.max()), ylim=(0, shown * top))
    chart.grid(axis="y")
    _felled_arch(figure.add_subplot(1, 2, 2, title=f"The worst place: {place_text(worst_cm, toy, 3)}"), specimen, worst)
    add_key(figure)
    beyond = " Where the curve leaves the chart, it takes more." if times.max() > top else ""
    caption = f"One point load on the outer face, by statics. It does most harm on a joint, hence the dips.{beyond}"
    return ReportFigure.of(figure, f"{caption} {BARE_RING}", "collapse load")


def _felled_arch(axes: Axes, specimen: Specimen, load: StaticLoad) -> None:
    arch = LoadedArch(specimen)
    statics, (loaded, tilt) = arch.statics, arch.under(load.bearing, size_of(load.limit))
    draw_toy(axes, statics.geometry, on_tilted_base(specimen.poses, tilt))
    thrust, joints = flat_thrust(statics, loaded, tilt), statics.faces.joints
    line = moved(thrust.line[:, 0] + 1j * thrust.line[:, 1], 0, tilt)
    inner, outer = moved(joints.inner, 0, tilt), moved(joints.outer, 0, tilt)
    hinges = {each.joint: line[each.joint] for each in thrust.critical if each.mode == "hinge"}
    slides = [each.joint for each in thrust.critical if each.mode == "slide"]
    draw_marks(axes, Marks(line, hinges, slides, inner, outer), numbered=False)
    origin, turn = statics.places[load.bearing.block]
    [tip] = moved(np.array([origin + load.bearing.place * turn]), 0, tilt)
    tail = tip + 0.35j * statics.geometry.size_cm
    arrow = {"arrowstyle": "-|>", "color": VERMILION, "linewidth": 2, "shrinkA": 0, "shrinkB": 3}
    axes.annotate("", (tip.real, tip.imag), (tail.real, tail.imag), arrowprops=arrow)
    label_beyond(axes, safe_limit(load.limit, GRAMS, specimen.toy), tail, 1j, colour=VERMILION)
    axes.update_datalim([(tail.real, tail.imag)])
    axes.margins(0.05, 0.1)
    axes.set_adjustable("datalim")


def load_map(specimen: Specimen, cases: LoadCases) -> ReportFigure:
    figure = Figure(figsize=(10, 3.8))
    grid = figure.add_gridspec(1, 2, width_ratios=(3, 2))
    _shaded_arch(figure.add_subplot(grid[0], title="The load that fells it, block by block"), specimen, cases)
    _by_block(figure.add_subplot(grid[1]), specimen, cases)
    figure.legend(loc="outside lower right", ncols=4)
    caption = ["The load is at each block's centroid. Darker blocks take less, by the lower of the methods that ran."]
    if specimen.toy.loads:
        caption.append("The dead loads stay on, and are not drawn.")
    if not all(case.details.was_stepped for case in cases):
        caption.append("Statics covers every block; this coarse pass steps some, and always the weakest.")
    if any(size_of(case.safe) == math.inf for case in cases):
        caption.append(f"Grey blocks carry {MAX_LOAD} times the arch's own weight.")
    return ReportFigure.of(figure, " ".join(caption), "load map")


def _by_block(axes: Axes, specimen: Specimen, cases: LoadCases) -> None:
    """A load of 0 has no place on the scale, and is drawn at its foot."""
    arch, blocks = LoadedArch(specimen), np.array([case.details.block for case in cases])
    static = np.maximum([size_of(case.static) for case in cases], arch.block_g / 500)
    stepped = np.maximum([size_of(case.stepped) if case.stepped else math.nan for case in cases], arch.block_g / 500)
    axes.plot(blocks, static, "-", marker="_", ms=10, color=BLUE, label="fells it, by statics")
    axes.plot(blocks, stepped, "o", color=VERMILION, ms=5, label="fells it, by stepping")
    if leans := {case.details.block: case.details.leans_g for case in cases if case.details.leans_g}:
        axes.plot(list(leans), list(leans.values()), "^", color=GREEN, mfc="none", label="the base leans on the table")
    if (carried := blocks[np.isinf(static) | np.isinf(stepped)]).size:
        label = "still stands, at the most tried"
        axes.plot(carried, np.full(carried.size, arch.ceiling_g), "2", color=MUTED, ms=9, label=label)
    axes.set(xlabel="Block", ylabel="Added load", xticks=blocks[:: math.ceil(len(blocks) / MOST_TICKS)], yscale="log")
    _round_ticks(axes, specimen)


def _round_ticks(axes: Axes, specimen: Specimen) -> None:
    """They are round in the unit that is shown, which for a building is not a power of ten grams."""
    low_g, high_g = axes.get_ylim()
    per_gram = fitted(low_g, "g", specimen.toy)[0] / low_g
    steps = (1,) if high_g / low_g > 1000 else (1, 2, 5) if high_g / low_g > 6 else np.arange(1, 10).tolist()
    ticks_g = np.array(LogLocator(subs=steps, numticks=99).tick_values(low_g * per_gram, high_g * per_gram)) / per_gram
    axes.set_yticks(ticks_g[(low_g <= ticks_g) & (ticks_g <= high_g)])
    axes.yaxis.set_major_formatter(FuncFormatter(lambda grams, _: amount(grams, "g", specimen.toy)))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.tick_params(which="minor", left=False)
    axes.grid(axis="y")


def _shaded_arch(axes: Axes, specimen: Specimen, cases: LoadCases) -> None:
    geometry = geometry_of(specimen.toy.model_copy(update={"loads": ()}))  # their arrows would cover the labels
    felling = {case.details.block: size_of(case.safe) for case in cases if size_of(case.safe) < math.inf}
    known = [grams for grams in felling.values() if grams] or [1.0]
    scale, colours = LogNorm(min(known), 1.01 * max(known)), [STONE] * len(geometry.blocks)
    for block, grams in felling.items():
        share = float(scale(max(grams, min(known))))
        colours[block] = matplotlib.colors.to_hex(matplotlib.colormaps["YlOrRd"](0.75 - 0.67 * share))
    draw_toy(axes, geometry, on_tilted_base(specimen.poses, 0.0), colours)
    joints, weakest = specimen.statics()[0].faces.joints, weakest_case(cases).details.block
    stride = math.ceil(len(cases) / MOST_LABELS)
    for case in (case for case in cases if (case.details.block - weakest) % stride == 0):
        if case.details.block in felling:
            sides, text = slice(case.details.block, case.details.block + 2), safe_limit(case.safe, GRAMS, specimen.toy)
            label_beyond(axes, text, joints.outer[sides].mean(), joints.outward[sides].mean(), size=8)
    axes.margins(0.13, 0.18)
    axes.set_adjustable("datalim")
