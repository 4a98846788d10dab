"""The pictures of the load test."""

import math
from collections.abc import Iterable, Mapping
from types import MappingProxyType

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from archsim.base.quantities import mass_text
from archsim.lab.reports.page import BLUE, GREEN, VERMILION, ReportFigure
from archsim.lab.stress.diagram import on_tilted_base
from archsim.lab.stress.figures.sketch import STONE, draw_toy, label_beyond
from archsim.lab.stress.results import Case, Details, Limit
from archsim.lab.stress.specimen import Specimen
from archsim.toy.geometry import geometry_of
from archsim.toy.shape.plane import Floats

MOST_LABELS = 16  # around an arch, or along an axis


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


def load_map(
    specimen: Specimen, by_block: Mapping[int, Case[Details]], leans: Mapping[int, float] = MappingProxyType({})
) -> ReportFigure:
    """`leans` has, by block, the grams under which the base comes to lean on the table."""
    figure = Figure(figsize=(10, 3.8))
    arch, chart = figure.add_subplot(1, 2, 1, title="Load map, by stepping"), figure.add_subplot(1, 2, 2)
    blocks = list(by_block)
    static = _values(case.static for case in by_block.values())
    dynamic = _values(case.dynamic for case in by_block.values())
    _shaded_arch(arch, specimen, dict(zip(blocks, dynamic.tolist(), strict=True)))
    chart.plot(blocks, static, "-", marker="_", ms=12, color=BLUE, label="fells it, by statics")
    chart.plot(blocks, dynamic, "o", color=VERMILION, ms=5, label="fells it, by stepping")
    if leans:
        chart.plot(list(leans), list(leans.values()), "^", color=GREEN, mfc="none", label="the base leans on the table")
    chart.set(xlabel="Block", ylabel="Added mass", xticks=blocks[:: math.ceil(len(blocks) / MOST_LABELS)])
    if (dynamic > 0).any() or leans:
        _plain_log(chart)
    chart.yaxis.set_major_formatter(FuncFormatter(lambda grams, _: mass_text(grams)))
    figure.legend(loc="outside lower right", ncols=3)
    caption = "Darker blocks take less. ∞ and gaps: a hundred times the arch's own mass did not fell it."
    return ReportFigure.of(figure, caption, "load map")


def _shaded_arch(axes: Axes, specimen: Specimen, grams_by_block: Mapping[int, float]) -> None:
    geometry = geometry_of(specimen.toy)
    felling = {block: grams for block, grams in grams_by_block.items() if grams > 0}
    colours = [STONE if block in grams_by_block else "#ffffff" for block in range(len(geometry.blocks))]
    for block, grams in felling.items():
        share = float(LogNorm(min(felling.values()), 1.01 * max(felling.values()))(grams))
        colours[block] = matplotlib.colors.to_hex(matplotlib.colormaps["YlOrRd"](0.7 - 0.7 * share))
    draw_toy(axes, geometry, on_tilted_base(specimen.poses, 0.0), colours)
    joints = specimen.statics()[0].faces.joints
    for block, grams in list(grams_by_block.items())[:: math.ceil(len(grams_by_block) / MOST_LABELS)]:
        sides = slice(block, block + 2)
        text = "∞" if math.isnan(grams) else mass_text(grams)
        label_beyond(axes, text, joints.outer[sides].mean(), joints.outward[sides].mean(), size=8)
    axes.margins(0.16, 0.16)
    axes.set_adjustable("datalim")
