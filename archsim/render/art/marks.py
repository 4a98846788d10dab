"""Small signs over the scene. Each has one shape and one meaning."""

import cmath
import math

import numpy as np

from archsim.render.paint import lettering, theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.outlines import Outline

ARROW = np.array([-1, 0.05 + 0.95j, 0.05 + 0.4j, 0.9 + 0.4j, 0.9 - 0.4j, 0.05 - 0.4j, 0.05 - 0.95j])  # points left
CHEVRON = np.array([-0.62j, 1 + 0j, 1 + 0.62j, 0j, -1 + 0.62j, -1 + 0j])  # points down
TRIANGLE = np.array([1j, -1.08 - 0.85j, 1.08 - 0.85j])
CROSS = np.array([z * 1j**k for k in range(4) for z in (1 - 0.24j, 1 + 0.24j, 0.24 + 0.24j)]) * cmath.rect(1, np.pi / 4)
TAG_SIZE, TAG_HEIGHT = 16, 30
LEANS_DEG = 0.3, 1.5, 4.0  # the changes of tilt that earn each chevron
NOTCH = math.radians(5)  # an arrow is turned in steps of this, so that few sprites are made


def plate(canvas: Canvas, box: Box, radius: float = 16) -> None:
    """Smoked glass, on which words can be read over anything."""
    canvas.panel(box, theme.DARK, radius, opacity=0.78)


def text_width(canvas: Canvas, text: str, size: float, bold: bool = True) -> float:
    return lettering.width_of(text, canvas.size(size), bold) / canvas.scale


def edged(canvas: Canvas, outline: Outline, centre: complex, radius: float, colour: theme.Colour) -> None:
    canvas.emblem(outline, centre + 1.5j, radius + 3, theme.DARK)
    canvas.emblem(outline, centre, radius, colour)


def cursor(canvas: Canvas, at: complex, outwards: complex, colour: theme.Colour, radius: float = 17) -> None:
    """The arrow that means "Enter takes this". Its tip is at `at`."""
    turn = cmath.rect(1, -NOTCH * round(cmath.phase(outwards) / NOTCH))
    edged(canvas, ARROW * turn, at + outwards * radius, radius, colour)


def choice(canvas: Canvas, at: complex) -> None:
    """The dot that means "this may be chosen"."""
    canvas.disc(at + 1j, 10, theme.DARK)
    canvas.disc(at, 8, theme.WHITE)


def danger(canvas: Canvas, at: complex, radius: float) -> None:
    edged(canvas, TRIANGLE, at, radius, theme.ACCENT)
    canvas.text("!", at + 0.2j * radius, 1.25 * radius, theme.DARK, True)


def chevrons_for(change_deg: float) -> int:
    return sum(abs(change_deg) > least for least in LEANS_DEG)


def lean(canvas: Canvas, at: complex, chevrons: int, warn: bool) -> None:
    """The stack that means "this end would go down". `at` is the lowest one's middle."""
    for row in range(chevrons):
        edged(canvas, CHEVRON, at - 15j * row, 16, theme.BAD if warn else theme.WHITE)


def no_room(canvas: Canvas, at: complex) -> None:
    edged(canvas, CROSS, at, 16, theme.BAD)


def tag(canvas: Canvas, text: str, at: complex, way: complex, within: Box, colour: theme.Colour = theme.WHITE) -> None:
    """A few words beside a point, on the side that `way` gives."""
    width = round(text_width(canvas, text, TAG_SIZE)) + 24
    centre = at + complex(way.real * width, way.imag * TAG_HEIGHT) / 2 / max(abs(way.real), abs(way.imag))
    x = min(max(centre.real, within.x + width / 2), within.right - width / 2)
    y = min(max(centre.imag, within.y + TAG_HEIGHT / 2), within.bottom - TAG_HEIGHT / 2)
    canvas.card(Box.around(complex(x, y), width, TAG_HEIGHT), colour, TAG_HEIGHT / 2)
    canvas.text(text, complex(x, y), TAG_SIZE, theme.DARK, True)


def dashed(canvas: Canvas, line: Outline, colour: theme.Colour, width: float, dash: float = 9) -> None:
    """The line that means "put it like this"."""
    along = np.concatenate([[0], np.cumsum(abs(np.diff(line)))])
    ends = np.interp(np.linspace(0, along[-1], 2 * max(round(along[-1] / dash / 2), 1) + 1), along, line)
    for pair in ends[:-1].reshape(-1, 2):
        canvas.stroke(pair, colour, width)
