"""The toy and its thrust line, drawn by matplotlib."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import Collection, PolyCollection
from matplotlib.figure import Figure

from archsim.lab.reports.labels import OBSTACLE, MovableLabel
from archsim.lab.reports.page import BLUE, GREEN, INK, VERMILION
from archsim.lab.stress.wording import numbers_text, runs_of
from archsim.render.films.footage import Marks
from archsim.toy.geometry import Geometry
from archsim.toy.position.dead_loads import load_outlines
from archsim.toy.position.poses import Poses, placed
from archsim.toy.shape.plane import Points

STONE, STONE_EDGE, BASE, PIECE = "#ececf2", "#77778a", "#b9b9c6", "#8a8aa0"
MOST_NUMBERS = 8  # around one arch. More would hide it, and a caption or a table names them all
DEAD_LOAD = "#4a4a5e"
HINGE: dict[str, Any] = {
    "marker": "o",
    "color": VERMILION,
    "mfc": "white",
    "mew": 2,
    "ms": 7,
    "linestyle": "none",
    "label": "hinge",
}
SLIDE: dict[str, Any] = {"color": GREEN, "linewidth": 4, "solid_capstyle": "butt", "label": "sliding joint"}
LINE: dict[str, Any] = {"color": BLUE, "linewidth": 1.8, "label": "thrust line"}


def draw_toy(
    axes: Axes, geometry: Geometry, poses: Poses, colours: Sequence[str] = (STONE,), parted_cm: float | None = None
) -> None:
    """Blocks and pieces as they lie. With `parted_cm`, the starter blocks stand alone, the right one drawn out."""
    axes.set_aspect("equal")
    axes.set_axis_off()
    left, right = geometry.starters
    base = [left, right, geometry.base_outline] if parted_cm is None else [left, right + parted_cm]
    blocks = [placed(block.hull, pose) for block, pose in zip(geometry.blocks, poses.blocks, strict=True)]
    pieces = zip(geometry.shapes, poses.pieces, strict=True)
    fill(axes, [placed(outline, poses.base) for outline in base], [BASE], STONE_EDGE)
    fill(axes, blocks, colours, STONE_EDGE)
    fill(axes, [placed(shape.outline, pose) for shape, pose in pieces if not math.isnan(pose[0])], [PIECE])
    fill(axes, load_outlines(geometry, poses), [DEAD_LOAD]).set_label(OBSTACLE)
    axes.autoscale_view()


def fill(axes: Axes, outlines: Sequence[Points], colours: Sequence[str], edge: str = "none") -> Collection:
    corners = [np.column_stack([outline.real, outline.imag]) for outline in outlines]
    return axes.add_collection(PolyCollection(corners, facecolors=colours, edgecolors=edge, linewidths=0.7))


def draw_marks(axes: Axes, marks: Marks, numbered: bool = True) -> None:
    for joint in marks.slides:
        ends = np.array([marks.inner[joint], marks.outer[joint]])
        axes.plot(ends.real, ends.imag, **SLIDE)
    if marks.line is not None:
        axes.plot(marks.line.real, marks.line.imag, **LINE)
    if marks.hinges:
        points = np.array(list(marks.hinges.values()))
        axes.plot(points.real, points.imag, **HINGE)
    runs = runs_of([*marks.hinges, *marks.slides])
    groups = [joints for run in runs for joints in ([run] if len(run) > 2 else [[joint] for joint in run])]
    for joints in groups if numbered and len(groups) <= MOST_NUMBERS else ():
        middle = joints[len(joints) // 2]
        label_beyond(axes, numbers_text(joints), marks.outer[middle], marks.outer[middle] - marks.inner[middle])


def add_key(figure: Figure) -> None:
    """Under the figure, of the marks that it has."""
    marks = {str(line.get_label()): line for axes in figure.axes for line in axes.lines}
    if marks:
        figure.legend(list(marks.values()), list(marks), loc="outside lower center", ncols=len(marks))


def label_beyond(axes: Axes, text: str, point: complex, way: complex, size: float = 9, colour: str = INK) -> None:
    """Clear of a point in this direction, and of all other words."""
    axes.add_artist(MovableLabel(text, point, way, size, colour))
