"""The list of players at the side of the screen."""

from collections.abc import Mapping, Sequence

from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas

LEFT, TOP, WIDTH, PITCH = 16, 88, 184, 52


def seat_box(seat: int) -> Box:
    return Box(LEFT, TOP + seat * PITCH, WIDTH, PITCH - 6)


def draw_seats(canvas: Canvas, names: Sequence[str], notes: Sequence[str], marks: Mapping[int, theme.Colour]) -> None:
    """Each name with a short note under it. Marked seats are outlined in their colour."""
    for seat, (name, note) in enumerate(zip(names, notes, strict=True)):
        draw_seat(canvas, seat_box(seat), name, note, marks.get(seat))


def draw_seat(canvas: Canvas, box: Box, name: str, note: str, mark: theme.Colour | None) -> None:
    canvas.panel(box, theme.RAISED if mark else theme.PANEL, 10)
    canvas.panel(box, mark or theme.RAISED, 10, 2 if mark else 1)
    left, middle, width = box.x + 10, box.centre.imag, box.width - 18
    canvas.text(name, complex(left, middle - 8 if note else middle), 17, theme.INK, bool(mark), 0, width)
    canvas.text(note, complex(left, middle + 10), 13, mark or theme.MUTED, False, 0, width)
