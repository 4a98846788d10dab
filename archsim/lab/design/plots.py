"""The pictures of a design report."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from archsim.lab.design.advice import Influence
from archsim.lab.design.measures import Estimate, Estimates, measure_named
from archsim.lab.design.order import Wish
from archsim.lab.reports.page import BLUE, GREEN, VERMILION, ReportFigure
from archsim.toy.geometry import geometry_of
from archsim.toy.shape.plane import Points, moved
from archsim.toy.spec.model import Toy

INK, BASE = "#1c1c2b", "#50505e"
MOST_KINDS = 12


def toy_picture(toy: Toy) -> ReportFigure:
    geometry = geometry_of(toy)
    figure = Figure(figsize=(10, 5))
    axes = figure.add_subplot(title="The toy", aspect="equal", xlabel="cm", ylabel="cm")

    def fill(outline: Points, colour: str, alpha: float = 1.0) -> None:
        axes.fill(outline.real, outline.imag, facecolor=colour, edgecolor=INK, linewidth=0.5, alpha=alpha)

    for outline in (geometry.base_outline, *geometry.starters):
        fill(outline, BASE)
    for block, colour in zip(geometry.blocks, toy.arch.compartment_colours, strict=True):
        fill(moved(block.hull, block.position, block.angle), f"xkcd:{colour}", 0.25)
        fill(moved(block.outline, block.position, block.angle), f"xkcd:{colour}")
    kinds, largest = toy.pieces[:MOST_KINDS], max(kind.size_cm for kind in toy.pieces)
    left = float(max(geometry.base_outline.real.max(), geometry.joints.outer.real.max())) + 2 * largest
    top = max(float(geometry.joints.outer.imag.max()), 1.3 * largest * len(kinds))
    for kind, height in zip(kinds, np.linspace(top, 0, 2 * len(kinds) + 1)[1::2].tolist(), strict=True):
        fill(kind.form.outline + complex(left, height), f"xkcd:{kind.colour}")
        axes.text(left + largest, height, f"{kind.count} × {kind.mass_g:g} g", va="center", fontsize=9)
    axes.set_ylim(bottom=0)
    caption = "The cups, the base and each kind of piece, to one scale."
    return ReportFigure.of(figure, f"{caption} To make it, with any ballast, use archsim toy --drawing.")


def wishes_picture(wishes: Sequence[Wish], found: Estimates) -> ReportFigure:
    figure = Figure(figsize=(10, 0.85 * len(wishes) + 0.1))
    for index, wish in enumerate(wishes, 1):
        measure, estimate = measure_named(wish.measure), found.get(wish.measure, Estimate(None))
        axes = figure.add_subplot(len(wishes), 1, index, yticks=[], ylim=(-1, 1))
        axes.set_title(f"{measure.meaning} ({wish.measure})", fontsize=10, fontweight="normal")
        axes.spines["left"].set_visible(False)
        axes.axvspan(wish.low, wish.high, color=GREEN, alpha=0.18, linewidth=0)
        known = [value for value in estimate if value is not None]
        if estimate.value is not None:
            colour = BLUE if wish.holds(estimate.value) else VERMILION
            axes.plot([min(known), max(known)], [0, 0], color=colour, linewidth=2, clip_on=False)
            axes.plot(estimate.value, 0, "o", color=colour, ms=8, clip_on=False)
        if measure.most == 1:
            axes.set_xlim(0, 1)
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        else:
            ends = [*known, wish.low, *([wish.high] if wish.high < measure.most else [])]
            axes.set_xlim(max(min(ends) - 3 * measure.notch, 0), max(ends) + 3 * measure.notch)
    return ReportFigure.of(
        figure, "Green is what was wished for. Each dot is what was found, with its interval.", "wishes"
    )


def keys_picture(influences: Sequence[Influence]) -> ReportFigure:
    figure = Figure(figsize=(10, 0.32 * len(influences) + 1.1))
    axes = figure.add_subplot(title="Keys that matter", xlabel="Change in the wished measures, in noticeable steps")
    colours = [VERMILION if influence.fault else BLUE for influence in influences]
    axes.barh([influence.key for influence in influences], [each.notches for each in influences], color=colours)
    axes.invert_yaxis()
    caption = "Each key alone is moved a tenth of its range each way, by the static estimate."
    return ReportFigure.of(figure, f"{caption} Red: that leaves no toy to play." if VERMILION in colours else caption)
