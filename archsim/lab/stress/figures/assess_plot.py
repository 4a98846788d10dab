"""The picture of an assessment: the lines of least and greatest thrust, and where they touch the arch's edges."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from archsim.lab.reports.page import BLUE, MUTED, VERMILION, ReportFigure
from archsim.lab.stress.diagram import on_tilted_base
from archsim.lab.stress.figures.plots import MOST_LABELS
from archsim.lab.stress.figures.sketch import SLIDE, draw_toy, label_beyond
from archsim.lab.stress.procedures.assess import AssessDetails
from archsim.lab.stress.procedures.assess_output import NO_GREATEST, TITLES, lines_of
from archsim.lab.stress.results import Case
from archsim.lab.stress.specimen import Specimen
from archsim.lab.stress.wording import amount
from archsim.statics.assessment import ThrustLine
from archsim.toy.shape.plane import Points, moved

LOOKS = {"least": (BLUE, "-", 2.0), "central": (MUTED, ":", 1.4), "greatest": (VERMILION, "--", 2.0)}
ABOUT_TO_SLIDE: dict[str, Any] = SLIDE | {"label": "about to slide", "zorder": 1.5}
WIDTH_INCHES, LEAST_HEIGHT_INCHES, MOST_HEIGHT_INCHES = 10, 2.6, 6


def thrust_range(specimen: Specimen, cases: Sequence[Case[AssessDetails]]) -> list[ReportFigure]:
    """There is none for an arch that cannot stand."""
    found, tilt = cases[0].details.assessment, math.radians(cases[0].details.tilt_deg)
    if not found.least:
        return []
    statics, _ = specimen.statics()
    inner, outer = (moved(corners, 0, tilt) for corners in (statics.faces.joints.inner, statics.faces.joints.outer))
    height = WIDTH_INCHES * outer.imag.max() / np.ptp(outer.real) + 0.6
    figure = Figure(figsize=(WIDTH_INCHES, float(np.clip(height, LEAST_HEIGHT_INCHES, MOST_HEIGHT_INCHES))))
    axes = figure.add_subplot(title="The least and the greatest thrust")
    draw_toy(axes, statics.geometry, on_tilted_base(specimen.poses, tilt))
    for name, line in lines_of(found).items():
        label = f"{TITLES[name].lower()}, {amount(line.thrust_g, 'g', specimen.toy)}"
        _draw_line(axes, line, moved(line.points, 0, tilt), name, label)
        for joint in line.about_to_slide:
            ends = np.array([inner[joint], outer[joint]])
            axes.plot(ends.real, ends.imag, **ABOUT_TO_SLIDE)
    for joint in range(0, len(outer), math.ceil(len(outer) / (2 * MOST_LABELS))):
        label_beyond(axes, str(joint), inner[joint], inner[joint] - outer[joint], size=8)
    axes.margins(0.04, 0.06)
    axes.set_adjustable("datalim")
    marks = {str(line.get_label()): line for line in axes.lines}
    figure.legend(list(marks.values()), list(marks), loc="outside lower center", ncols=len(marks))
    caption = (
        "An arch whose feet spread takes the line of least thrust, and one whose feet are pushed together takes the "
        "greatest. Circles mark where a line touches an edge. The joints are numbered."
    )
    return [ReportFigure.of(figure, caption if found.greatest else f"{caption} {NO_GREATEST}", "thrust range")]


def _draw_line(axes: Axes, line: ThrustLine, points: Points, name: str, label: str) -> None:
    colour, dashes, width = LOOKS[name]
    axes.plot(
        points.real,
        points.imag,
        color=colour,
        linestyle=dashes,
        linewidth=width,
        label=label,
        marker="" if name == "central" else "o",
        markevery=line.at_an_edge,
        mfc="white",
        mew=1.8,
    )
