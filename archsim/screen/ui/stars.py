"""Stars that are earned, can still be earned, or are lost."""

from typing import Literal

from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.outlines import STAR


def draw_star(canvas: Canvas, centre: complex, radius: float, state: Literal["earned", "open", "lost"]) -> None:
    canvas.emblem(STAR, centre, radius, {"earned": theme.ACCENT, "open": theme.MUTED, "lost": theme.RAISED}[state])


def draw_stars(
    canvas: Canvas, centre: complex, earned: int, radius: float, rest: Literal["open", "lost"] = "open"
) -> None:
    """A row of three, of which the first are earned."""
    for star in range(3):
        draw_star(canvas, centre + (star - 1) * 2.3 * radius, radius, "earned" if star < earned else rest)
