"""The pictures of a stress report."""

import math
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from archsim.lab.reports.page import ReportFigure
from archsim.lab.stress.diagram import Diagram, on_tilted_base
from archsim.lab.stress.figures.sketch import add_key, draw_marks, draw_toy, label_beyond
from archsim.render.films.footage import Marks
from archsim.statics.sliding import flat_thrust
from archsim.toy.shape.plane import moved

MOST_LABELS = 16  # around an arch, or along an axis


def thrust_lines(diagrams: Sequence[Diagram]) -> ReportFigure:
    rows = (len(diagrams) + 1) // 2
    figure = Figure(figsize=(10 if len(diagrams) > 1 else 6.5, 3.4 * rows + 0.4))
    for index, diagram in enumerate(diagrams, 1):
        axes = figure.add_subplot(
            rows,
            min(len(diagrams), 2),
            index,
        )
        axes.set_title(diagram.title, pad=12)
        _thrust(axes, diagram)
    add_key(figure)
    caption = "The thrust line with the most in reserve, by statics. The arch fails where the line touches an edge"
    return ReportFigure.of(
        figure,
        f"{caption} (a hinge), or crosses a joint too obliquely for friction (a slide). The numbers are joints.",
        "thrust lines",
    )


def _thrust(axes: Axes, diagram: Diagram) -> None:
    statics, tilt, specimen = diagram.statics, diagram.tilt, diagram.specimen
    draw_toy(axes, statics.geometry, on_tilted_base(specimen.poses, tilt))
    thrust = flat_thrust(statics, diagram.loads, tilt) if diagram.at_limit else statics.thrust(diagram.loads, tilt)
    joints = statics.faces.joints
    line = moved(thrust.line[:, 0] + 1j * thrust.line[:, 1], 0, tilt)
    inner, outer = moved(joints.inner, 0, tilt), moved(joints.outer, 0, tilt)
    failing = thrust.critical if diagram.at_limit or thrust.margin_g < 0 else ()
    hinges = {failure.joint: line[failure.joint] for failure in failing if failure.mode == "hinge"}
    slides = [failure.joint for failure in failing if failure.mode == "slide"]
    draw_marks(axes, Marks(line if thrust.margin_g >= 0 or diagram.at_limit else None, hinges, slides, inner, outer))
    if not failing:
        for joint in range(0, len(line), math.ceil(len(line) / MOST_LABELS)):
            label_beyond(axes, str(joint), outer[joint], outer[joint] - inner[joint])
    axes.margins(0.07, 0.1)
    axes.set_adjustable("datalim")  # so that the titles line up
