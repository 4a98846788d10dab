"""Draw the glossary's figure from the classic toy's own geometry: python docs/draw_glossary.py"""

import cmath
import math
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from archsim.toy.geometry import Geometry, geometry_of
from archsim.toy.shape.plane import Points, moved
from archsim.toy.spec.reading import load_toy

TILT_DEG = 5.0
CUP, PIECE, ACROSS_CM, UP_CM, ANGLE_DEG = 4, 0, 0.9, 2.1, 40.0  # the placement that is shown
INK, FAINT, STONE, WOOD = "#1f2430", "#8a90a0", "#b9c0d0", "#ece3d0"
BLUE, RED, GREEN, PALE_BLUE, LIME = "#1558c0", "#c0362c", "#0d7040", "#cfe0fb", "#d4f09a"


def xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag


def fill(axes: Axes, outline: Points, colour: str, edge: str = INK) -> None:
    axes.fill(outline.real, outline.imag, facecolor=colour, edgecolor=edge, linewidth=0.7)


def line(axes: Axes, points: Points | list[complex], colour: str = FAINT, style: str = "--") -> None:
    axes.plot(np.real(points), np.imag(points), style, color=colour, linewidth=0.9)


def write(axes: Axes, text: str, at: complex, colour: str = INK, align: str = "center", angle: float = 0.0) -> None:
    axes.text(*xy(at), text, color=colour, ha=align, va="center", rotation=math.degrees(angle), rotation_mode="anchor")


def arrow(axes: Axes, start: complex, end: complex, colour: str) -> None:
    style = {"arrowstyle": "-|>", "color": colour, "shrinkA": 0, "shrinkB": 0, "linewidth": 1.0}
    axes.annotate("", xy(end), xy(start), arrowprops=style)


def turn_arrow(axes: Axes, centre: complex, radius: float, start: float, end: float, colour: str) -> None:
    arc = centre + radius * np.exp(1j * np.linspace(start, end, 12))
    line(axes, arc[:-1], colour, "-")
    arrow(axes, arc[-2], arc[-1], colour)


def label(axes: Axes, text: str, at: complex, target: complex, colour: str = INK) -> None:
    style = {"arrowstyle": "-", "color": FAINT, "shrinkB": 0, "linewidth": 0.8}
    axes.annotate(text, xy(target), xy(at), color=colour, ha="center", va="center", arrowprops=style)


def on_table(geometry: Geometry, points: Points | complex) -> Points:
    """From the base's frame to the table's, once the base has rolled to the tilt."""
    radius, tilt = geometry.toy.base.rolling_radius_cm, math.radians(TILT_DEG)
    return moved(np.asarray(points) - 1j * radius, radius * (1j - tilt), tilt)


def draw_arch(axes: Axes, geometry: Geometry) -> None:
    for number, block in enumerate(geometry.blocks):
        outline, middle = (
            on_table(geometry, moved(points, block.position, block.angle))
            for points in (block.outline, np.array(0.58j * block.height))
        )
        if number == CUP:
            fill(axes, on_table(geometry, moved(block.hull, block.position, block.angle)), PALE_BLUE, "none")
        fill(axes, outline, STONE)
        write(axes, str(number), complex(middle), BLUE)
    joints = geometry.joints
    for number, at in enumerate(on_table(geometry, joints.inner - 1.3 * joints.outward)):
        write(axes, str(number), at, RED)
    keystone = geometry.blocks[len(geometry.blocks) // 2]
    label(axes, "keystone", 7 + 29j, complex(on_table(geometry, keystone.position + 1 + 3.2j)))
    write(axes, "block and cup\nnumbers", -18.5 + 24.5j, BLUE)
    write(axes, "joint numbers", -1.2 + 18.0j, RED)
    label(axes, "foot", 11 + 11.5j, complex(on_table(geometry, joints.inner[-1])))


def draw_base(axes: Axes, geometry: Geometry) -> None:
    for outline in (geometry.base_outline, *geometry.starters):
        fill(axes, on_table(geometry, outline), WOOD)
    label(axes, "starter block", 20.5 + 4j, complex(on_table(geometry, geometry.starters[1].mean())))
    write(axes, "base", complex(on_table(geometry, -9 + 4.5j)))
    line(axes, [-26, 26], INK, "-")
    write(axes, "table", -23 - 1.4j)
    arrow(axes, 0, 7, GREEN)
    arrow(axes, 0, 5j, GREEN)
    axes.plot(0, 0, "o", color=GREEN, markersize=4)
    write(axes, "x", 7 - 1.4j, GREEN)
    write(axes, "y", 1.2 + 4.4j, GREEN)
    write(axes, "origin", -1.4j, GREEN)
    turn_arrow(axes, -1 + 6j, 5.5, math.radians(50), math.radians(130), GREEN)
    write(axes, f"tilt_deg = +{TILT_DEG:g}", -1 + 13j, GREEN)
    axes.set(xlim=(-27, 27), ylim=(-3, 31), title="The classic toy, in the table's frame")


def draw_cup(axes: Axes, geometry: Geometry) -> None:
    block = geometry.blocks[CUP]
    lean = block.angle + math.radians(TILT_DEG)
    across, up = cmath.rect(1, lean), cmath.rect(1, lean + math.pi / 2)
    centre, angle = ACROSS_CM * across + UP_CM * up, lean + math.radians(ANGLE_DEG)
    fill(axes, moved(block.hull, 0, lean), PALE_BLUE, "none")
    fill(axes, moved(block.outline, 0, lean), STONE)
    fill(axes, moved(geometry.shapes[PIECE].edges[0], centre, angle), LIME)
    arrow(axes, 0, 3.3 * across, BLUE)
    arrow(axes, 0, 4.5 * up, BLUE)
    line(axes, [ACROSS_CM * across, centre, UP_CM * up], BLUE, ":")
    axes.plot(*zip(xy(0j), xy(centre), strict=True), "o", color=BLUE, markersize=4)
    write(axes, "across_cm", 2.4 * across - 0.35 * up, BLUE, angle=lean)
    write(axes, "up_cm", 4.8 * up, BLUE, angle=lean)
    write(axes, "origin", -0.38 * up, BLUE, angle=lean)
    line(axes, [centre, centre + 2.5 * across], RED)
    line(axes, [centre, centre + cmath.rect(2.5, angle)], RED)
    turn_arrow(axes, centre, 2.2, lean, angle, RED)
    write(axes, "angle_deg", centre + cmath.rect(2.45, (lean + angle) / 2), RED, "left")
    write(axes, f"across_cm={ACROSS_CM:g}, up_cm={UP_CM:g}, angle_deg={ANGLE_DEG:g}", -2.0j)
    axes.set(xlim=(-4.2, 4.2), ylim=(-2.5, 6.1), title=f"A piece in the frame of cup {CUP}")


def main() -> None:
    geometry = geometry_of(load_toy())
    with matplotlib.rc_context({"font.size": 11, "axes.titlesize": 12, "svg.hashsalt": "glossary"}):
        # An opaque white card reads the same on a light page and a dark one.
        figure = Figure((10, 4.3), facecolor="white", layout="constrained")
        toy, cup = figure.subplots(1, 2, width_ratios=(1.63, 1))
        draw_arch(toy, geometry)
        draw_base(toy, geometry)
        draw_cup(cup, geometry)
        for axes in (toy, cup):
            axes.set_aspect("equal")
            axes.set_axis_off()
        figure.savefig(Path(__file__).with_name("glossary.svg"), metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
