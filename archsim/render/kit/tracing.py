"""Flat art as paths, which stay sharp at any size."""

from collections.abc import Callable

import pygame

from archsim.render.paint.canvas import Canvas
from archsim.render.paint.outlines import Outline
from archsim.render.paint.theme import Colour

# An SVG path with y down, its fill, and the colour and the width of its line. The width is in stage units.
Layer = tuple[str, str | None, str | None, float]


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def path(outline: Outline, decimals: int = 1, closed: bool = True) -> str:
    return "M" + " ".join(f"{z.real:g},{z.imag:g}" for z in outline.round(decimals).tolist()) + "Z" * closed


def traced(draw: Callable[..., object], *arguments: object) -> list[Layer]:
    """What `draw(canvas, *arguments)` draws, from the back. It may use shapes, strokes, emblems and discs."""
    tracing = _Tracing()
    draw(tracing, *arguments)
    return tracing.layers


class _Tracing(Canvas):
    def __init__(self) -> None:
        super().__init__(pygame.Surface((1, 1), depth=32), 1)
        self.layers: list[Layer] = []

    def shape(self, outline: Outline, colour: Colour, edge: Colour | None = None, line: float = 1.8) -> None:
        self.layers.append((path(outline), css(colour), css(edge) if edge else None, round(line, 1)))

    def stroke(self, line: Outline, colour: Colour, width: float, closed: bool = False) -> None:
        self.layers.append((path(line, closed=closed), None, css(colour), round(width, 1)))

    def emblem(self, outline: Outline, centre: complex, radius: float, colour: Colour) -> None:
        self.shape(centre + radius * outline.conj(), colour)

    def disc(self, centre: complex, radius: float, colour: Colour, line: float = 0) -> None:
        half = f"a{radius:g},{radius:g} 0 0 0"
        circle = f"M{centre.real - radius:g},{centre.imag:g}{half} {2 * radius:g},0{half} {-2 * radius:g},0Z"
        self.layers.append((circle, None, css(colour), line) if line else (circle, css(colour), None, 0))
