"""The players' faces, and the trophy for beating a bot."""

from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas


def draw_face(
    canvas: Canvas,
    centre: complex,
    radius: float,
    player: str,
    seat: int,
    mood: str = "calm",
    look: complex = 0j,
    clock_s: float = 0.0,
) -> None:
    """`player` is a name or such as "bot:careful", and `look` is a direction on the stage.

    Hats and ears reach up to 1.25 radii from the centre.
    """
    canvas.disc(centre, radius, theme.seat_colour(seat))
    canvas.text(player.removeprefix("bot:")[:1].upper(), centre, radius, theme.DARK, True)


def draw_trophy(canvas: Canvas, centre: complex, radius: float) -> None:
    canvas.disc(centre, radius, theme.ACCENT)
