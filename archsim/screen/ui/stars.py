"""A row of three stars, of which some are earned."""

from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.outlines import STAR


def draw_stars(canvas: Canvas, centre: complex, earned: int, radius: float) -> None:
    for star in range(3):
        colour = theme.ACCENT if star < earned else theme.mix(theme.RAISED, theme.FAINT, 0.5)
        canvas.emblem(STAR, centre + (star - 1) * 2.3 * radius, radius, colour)
