"""The arch as a report opens with it: to scale, with its dimensions."""

import math
import re
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from archsim.base.errors import printable
from archsim.lab.reports.page import INK, MUTED, ReportFigure
from archsim.lab.stress.diagram import on_tilted_base
from archsim.lab.stress.figures.sketch import BASE, STONE_EDGE, draw_toy, fill, label_beyond
from archsim.lab.stress.output.inputs import DIGITS, centreline_of, thickness_text
from archsim.lab.stress.results import DesignResult
from archsim.lab.stress.specimen import Specimen
from archsim.lab.stress.wording import amount, shortened
from archsim.toy.geometry import geometry_of
from archsim.toy.position.dead_loads import load_outlines
from archsim.toy.position.poses import placed
from archsim.toy.shape.plane import Points
from archsim.toy.spec.model import Toy

INCHES = 6.0
LONGEST_LINE = 27  # of a design's name, over its drawing
MOST_NUMBERED, MOST_IN_A_SHEET = 11, 6  # blocks of one arch, and arches
MOST_LOADS_NAMED, ARROW_WIDTH = 7, 0.03  # the second is a share of the arch's size
FLAT = 0.22  # rise over span, below which there is no room for numbers under the arch
STANDOFF = 0.07  # share of the arch's longer side, from it to a dimension's line


def portrait(designs: Sequence[DesignResult]) -> ReportFigure:
    if len(designs) > 1:
        return _sheet(designs)
    specimen = designs[0].specimen
    low, high = _bounds(_corners(specimen))
    figure = Figure(figsize=(INCHES, 1.15 + (INCHES - 1.3) * min((high - low).imag / (high - low).real, 0.8)))
    axes = figure.add_subplot()
    _draw(axes, specimen)
    _dimensions(axes, specimen, low, high)
    _name_dead_loads(axes, specimen)
    _number_blocks(axes, specimen)
    axes.margins(0.02, 0.02)
    caption = "To scale, with blocks numbered. Span and rise are to the middle of the ring."
    return ReportFigure.of(figure, caption, "arch")


def _sheet(designs: Sequence[DesignResult]) -> ReportFigure:
    """Each different shape once, and all to one scale."""
    shapes: dict[bytes, DesignResult] = {}
    for design in designs:
        shapes.setdefault(_corners(design.specimen).round(6).tobytes(), design)
    if len(shapes) == 1:
        return portrait(designs[:1])
    different = list(shapes.values())
    picks = np.linspace(0, len(different) - 1, min(len(different), MOST_IN_A_SHEET)).round().astype(int)
    drawn = [different[pick] for pick in picks]
    low, high = _bounds(np.concatenate([_corners(design.specimen) for design in drawn]))
    titles = [_title(design.label) for design in drawn]
    columns, room = 2 if len(drawn) in (2, 4) else 3, 0.04 * abs(high - low)
    rows, lines = math.ceil(len(drawn) / columns), 1 + max(title.count("\n") for title in titles)
    height = INCHES / columns * min((high - low).imag / (high - low).real + 0.1, 0.9)
    figure = Figure(figsize=(INCHES, rows * (0.45 + 0.14 * lines + height)))
    for index, (design, title) in enumerate(zip(drawn, titles, strict=True), 1):
        axes = figure.add_subplot(rows, columns, index)
        _draw(axes, design.specimen)
        _span(axes, design.specimen.toy, low.imag - 1.5 * room, size=8)
        axes.set(xlim=(low.real - room, high.real + room), ylim=(low.imag - 2.5 * room, high.imag + room))
        axes.set_title(title, loc="center", fontsize=8, fontweight="normal")
    some = f"{len(drawn)} of the {len(different)} shapes" if len(drawn) < len(different) else "The shapes"
    return ReportFigure.of(figure, f"{some}, all to one scale.", "arches")


def _title(label: str) -> str:
    """A line for each setting, so that no value is lost."""
    parts = re.split(r",? (?=\S+=)", printable(label))
    return "\n".join(shortened(part, LONGEST_LINE) for part in parts)


def _corners(specimen: Specimen) -> Points:
    geometry = geometry_of(specimen.toy)
    arrows = load_outlines(geometry, specimen.poses)
    return np.concatenate([geometry.joints.inner, geometry.joints.outer, geometry.base_outline, *arrows])


def _bounds(corners: Points) -> tuple[complex, complex]:
    return complex(corners.real.min(), corners.imag.min()), complex(corners.real.max(), corners.imag.max())


def _draw(axes: Axes, specimen: Specimen) -> None:
    geometry = geometry_of(specimen.toy)
    poses = on_tilted_base(specimen.poses, 0.0)
    draw_toy(axes, geometry, poses)
    if not specimen.toy.arch.solid:
        cups = zip(geometry.blocks, poses.blocks, strict=True)
        fill(axes, [placed(block.outline, pose) for block, pose in cups], [BASE], STONE_EDGE)
    reach = 1.04 * geometry.base_outline.real.max()
    axes.plot([-reach, reach], [0, 0], color=STONE_EDGE, linewidth=1.2)


def _dimensions(axes: Axes, specimen: Specimen, low: complex, high: complex) -> None:
    toy, line = specimen.toy, centreline_of(specimen.toy)
    standoff = STANDOFF * max((high - low).real, (high - low).imag)
    below, beside = low.imag - standoff, high.real + standoff
    foot = min(line.right, line.left, key=lambda point: round(point.imag, 6))
    joints = geometry_of(toy).joints
    middles = (joints.inner + joints.outer) / 2
    crown = complex(middles.real[np.isclose(middles.imag, middles.imag.max())].mean(), foot.imag + line.rise_cm)
    span_ends = complex(line.left.real, below), complex(line.right.real, below)
    rise_ends = complex(beside, foot.imag), complex(beside, crown.imag)
    for start, end in zip((line.left, line.right, foot, crown), (*span_ends, *rise_ends), strict=True):
        past = end + (end - start) / abs(end - start) * standoff / 4
        axes.plot([start.real, past.real], [start.imag, past.imag], linestyle=(0, (4, 2)), color=MUTED, linewidth=0.6)
    _span(axes, toy, below)
    _dimension(axes, *rise_ends, f"rise\n{amount(line.rise_cm, 'cm', toy, DIGITS)}", 1)
    if toy.arch.profile == "pointed" and toy.arch.keystone is not None:  # its keystone cuts the point off
        point = np.insert(middles[toy.arch.keystone : toy.arch.keystone + 2], 1, crown)
        axes.plot(point.real, point.imag, ":", color=MUTED, linewidth=0.8)
    corner = complex(low.real, high.imag + standoff / 2)
    middle = middles[abs(middles - corner - standoff).argmin()]
    leader = {"arrowstyle": "-", "color": MUTED, "linewidth": 0.6, "shrinkB": 0, "relpos": (0.5, 0)}
    words = f"{thickness_text(toy)} thick"
    axes.annotate(words, (middle.real, middle.imag), (corner.real, corner.imag), arrowprops=leader, color=INK)
    axes.plot(middle.real, middle.imag, ".", color=MUTED, ms=4)
    axes.update_datalim([(corner.real, corner.imag + standoff)])


def _span(axes: Axes, toy: Toy, level: float, size: float = 10) -> None:
    line = centreline_of(toy)
    words = f"span {amount(line.span_cm, 'cm', toy, DIGITS)}"
    _dimension(axes, complex(line.left.real, level), complex(line.right.real, level), words, -1j, size)


def _dimension(axes: Axes, start: complex, end: complex, words: str, side: complex, size: float = 10) -> None:
    """A line with a slash at each end, as builders draw it, and its words to one side."""
    axes.plot([start.real, end.real], [start.imag, end.imag], color=INK, linewidth=0.8, marker=(2, 0, -45), ms=8)
    middle, below = (start + end) / 2, side.imag < 0
    across, upright = ("center", "top") if below else ("left", "center")
    offset = 5 * side.real, 5 * side.imag
    axes.annotate(
        words, (middle.real, middle.imag), offset, textcoords="offset points", ha=across, va=upright, size=size
    )


def _number_blocks(axes: Axes, specimen: Specimen) -> None:
    joints, blocks = geometry_of(specimen.toy).joints, specimen.toy.arch.blocks
    every = next(step for step in (1, 2, 5, 10) if blocks <= step * (MOST_NUMBERED + 2))
    line = centreline_of(specimen.toy)
    face, way = (joints.inner, -1) if line.rise_cm > FLAT * line.span_cm else (joints.outer, 1)
    for block in range(0, blocks, every):
        sides = slice(block, block + 2)
        label_beyond(axes, str(block), face[sides].mean(), way * joints.outward[sides].mean(), 8, MUTED)


def _name_dead_loads(axes: Axes, specimen: Specimen) -> None:
    """Over their arrows, unless they are too many to read."""
    toy, geometry = specimen.toy, geometry_of(specimen.toy)
    corners = np.concatenate([geometry.joints.outer, *load_outlines(geometry, specimen.poses)])
    for load in toy.loads if len(toy.loads) <= MOST_LOADS_NAMED else ():
        near = corners[abs(corners.real - load.x_cm) < ARROW_WIDTH * geometry.size_cm]
        label_beyond(axes, amount(load.grams, "g", toy), complex(load.x_cm, near.imag.max()), 1j)
