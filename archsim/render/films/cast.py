"""The players, as films and endings show them."""

from typing import NamedTuple

from archsim.render.art.faces import draw_face
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas


class Actor(NamedTuple):
    """Whoever has a seat."""

    seat: int
    player: str  # as the game knows them
    name: str  # as the table shows it
    mood: str = "calm"


def draw_actor(
    canvas: Canvas, cell: Box, actor: Actor, watching: complex, clock_s: float = 0.0, marked: bool = False
) -> None:
    """A face that looks at a point of the stage, over its name. A cell that is too narrow has the face alone."""
    size = min(max(0.17 * cell.height, 14), 22)
    words, rest = cell.cut_bottom(1.5 * size)
    radius = round(min(rest.width / 2.4, rest.height / 2.45))
    centre = rest.at(0.5, 1) - 1.08j * radius
    look = (watching - centre) / max(abs(watching - centre), 1)
    if marked:
        canvas.disc(centre, radius + 5, theme.WHITE, 3)
    draw_face(canvas, centre, radius, actor.player, actor.seat, actor.mood, look, clock_s)
    if cell.width >= 64:
        canvas.text(actor.name, words.centre + 2j, size, bold=True, width=cell.width - 4, outlined=True)
