"""The pictures of a stress report."""

import math
from collections.abc import Iterable, Mapping, Sequence

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from archsim.lab.page import BLUE, GREEN, VERMILION, Picture
from archsim.lab.stress.diagram import Diagram
from archsim.lab.stress.results import Case, Details, Limit
from archsim.lab.stress.specimen import Specimen
from archsim.toy.geometry import geometry_of
from archsim.toy.plane import Floats, Points, moved


def thrust_lines(diagrams: Sequence[Diagram]) -> Picture:
    rows = (len(diagrams) + 1) // 2
    figure = Figure(figsize=(10, 3.4 * rows + (0.4 if len(diagrams) > 1 else 2.2)))
    legend: dict[str, Artist] = {}
    for index, diagram in enumerate(diagrams, 1):
        axes = figure.add_subplot(rows, min(len(diagrams), 2), index, title=diagram.title)
        _thrust(axes, diagram)
        legend |= {str(handle.get_label()): handle for handle in axes.get_legend_handles_labels()[0]}
    figure.legend(list(legend.values()), list(legend), loc="outside lower center", ncols=4)
    caption = "The thrust line with the most in reserve, by statics. The arch fails where the line touches an edge"
    return Picture.of(figure, f"{caption} (a hinge), or crosses a joint too obliquely for friction (a slide).")


def _outlines(axes: Axes, specimen: Specimen, tilt: float, colours: list[str] | None = None) -> Points:
    """Draw the toy, and return its blocks' centres."""
    geometry = geometry_of(specimen.toy)
    axes.set_aspect("equal")
    axes.set_axis_off()

    def fill(outline: Points, colour: str, edge: str = "none") -> None:
        points = moved(outline, 0, tilt)
        axes.fill(points.real, points.imag, facecolor=colour, edgecolor=edge, linewidth=0.7)

    for outline in (*geometry.starters, *([] if specimen.toy.base.fixed else [geometry.base_outline])):
        fill(outline, "#50505e")
    contents = specimen.contents()
    for index, block in enumerate(geometry.blocks):
        fill(moved(block.hull, block.position, block.angle), colours[index] if colours else "#ececf2", "#77778a")
        for piece, spot in contents.spots[index].items():
            fill(moved(moved(geometry.shapes[piece].outline, *spot), block.position, block.angle), "#a5a5b8")
    return moved(np.array([b.position + 0.5j * b.height * np.exp(1j * b.angle) for b in geometry.blocks]), 0, tilt)


def _thrust(axes: Axes, diagram: Diagram) -> None:
    statics, tilt = diagram.statics, diagram.tilt
    _outlines(axes, diagram.specimen, tilt)
    thrust, chain = statics.thrust(diagram.loads, tilt), statics.chain
    line = moved(thrust.line[:, 0] + 1j * thrust.line[:, 1], 0, tilt)
    axes.plot(line.real, line.imag, color=BLUE, linewidth=2, label="thrust line")
    labels = moved(chain.inner + (chain.inner - statics.geometry.centre) * -0.09, 0, tilt)
    failing = thrust.critical if diagram.at_limit or thrust.margin_g < 0 else ()
    for failure in failing:
        point, ends = line[failure.joint], moved(np.array([chain.inner, chain.outer])[:, failure.joint], 0, tilt)
        if failure.mode == "hinge":
            axes.plot(point.real, point.imag, "o", color=VERMILION, mfc="white", mew=2.5, ms=9, label="hinge")
        else:
            axes.plot(ends.real, ends.imag, color=GREEN, linewidth=5, solid_capstyle="butt", label="sliding joint")
    for joint in [failure.joint for failure in failing] or range(0, len(line), math.ceil(len(line) / 16)):
        axes.text(labels[joint].real, labels[joint].imag, str(joint), ha="center", va="center", fontsize=9)


def _plain_log(axes: Axes) -> None:
    axes.set_yscale("log")
    low, high = axes.get_ylim()
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high / low > 6 else np.arange(1, 10, 1).tolist()))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.grid(axis="y")


def _values(limits: Iterable[Limit | None]) -> Floats:
    """With NaN where there is none, which leaves a gap in a line."""
    return np.array([limit.value if limit else None for limit in limits], dtype=float)


def load_map(specimen: Specimen, by_block: Mapping[int, Case[Details]]) -> Picture:
    figure = Figure(figsize=(10, 3.8))
    arch, chart = figure.add_subplot(1, 2, 1, title="Load map, by stepping (g)"), figure.add_subplot(1, 2, 2)
    blocks = list(by_block)
    static = _values(case.static for case in by_block.values())
    dynamic = _values(case.dynamic for case in by_block.values())
    felled = dynamic[dynamic > 0]
    norm = LogNorm(felled.min(), felled.max() * 1.01) if felled.size else None
    colours = ["#ffffff"] * specimen.toy.arch.blocks
    for block, grams in zip(blocks, dynamic.tolist(), strict=True):
        shade = matplotlib.colormaps["YlOrRd"](0.7 - 0.7 * float(norm(grams))) if norm and grams > 0 else "#ececf2"
        colours[block] = matplotlib.colors.to_hex(shade)
    centres, middle = _outlines(arch, specimen, 0.0, colours), geometry_of(specimen.toy).centre
    outside = 1.1 + specimen.thickness_ratio / 2
    for block, grams in list(zip(blocks, dynamic.tolist(), strict=True))[:: math.ceil(len(blocks) / 16)]:
        at, text = middle + (centres[block] - middle) * outside, "∞" if math.isnan(grams) else f"{grams:.0f}"
        arch.text(at.real, at.imag, text, ha="center", va="center", fontsize=9)
    arch.margins(0.1, 0.2)
    chart.plot(blocks, static, "-", marker="_", ms=12, color=BLUE, label="statics")
    chart.plot(blocks, dynamic, "o", color=VERMILION, ms=5, label="stepping")
    chart.set(xlabel="Block", ylabel="Added mass that fells it (g)", xticks=blocks[:: math.ceil(len(blocks) / 16)])
    if felled.size:
        _plain_log(chart)
    chart.legend()
    return Picture.of(
        figure, "Darker blocks take less. ∞ and gaps: a hundred times the arch's own mass did not fell it."
    )


def shake_map(by_hertz: Mapping[float, Case[Details]], runs: Sequence[tuple[float, float, bool]]) -> Picture:
    """Each run is its frequency, its amplitude in g, and whether the arch fell."""
    figure = Figure(figsize=(10, 4.2))
    axes = figure.add_subplot(title="Shake map", xlabel="Frequency (Hz)", ylabel="Peak acceleration (g)", xscale="log")
    for falling, marker, colour, label in ((False, ".", GREEN, "stood"), (True, "x", VERMILION, "fell")):
        marks = [(frequency, amplitude) for frequency, amplitude, fell in runs if fell == falling]
        axes.plot(*np.reshape(marks, (-1, 2)).T, marker, color=colour, ms=5, label=label)
    hertz, limits = list(by_hertz), _values(case.dynamic for case in by_hertz.values())
    axes.plot(hertz, limits, color="#1c1c2b", linewidth=1.5, label="least that fells it")
    steady = by_hertz[hertz[0]].static
    if steady and steady.value:
        axes.axhline(steady.value, color=BLUE, linestyle="--", label="steady push, by statics")
    _plain_log(axes)
    axes.fill_between(hertz, limits, axes.get_ylim()[1], color=VERMILION, alpha=0.08, linewidth=0)
    axes.set_xticks(hertz, [f"{value:g}" for value in hertz])
    axes.xaxis.minorticks_off()
    figure.legend(loc="outside lower center", ncols=4)
    return Picture.of(figure, "Each mark is one stepped run of sideways sine shaking, at least four cycles long.")
