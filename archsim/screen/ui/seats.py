"""The list of players at the side of the screen."""

from collections.abc import Mapping, Sequence

from archsim.screen.ui import theme
from archsim.screen.ui.canvas import Box, Canvas

LEFT, TOP, WIDTH, PITCH = 16, 88, 184, 52
LONGEST_NAME = 22  # in a sentence, so that the rest of it still fits the line


def shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1].rstrip() + "…"


def seat_box(seat: int) -> Box:
    return Box(LEFT, TOP + seat * PITCH, WIDTH, PITCH - 6)


def draw_seats(canvas: Canvas, names: Sequence[str], notes: Sequence[str], marks: Mapping[int, theme.Colour]) -> None:
    """Each name with a short note under it. Marked seats are outlined in their colour."""
    for seat, (name, note) in enumerate(zip(names, notes, strict=True)):
        box = seat_box(seat)
        canvas.panel(box, theme.RAISED if seat in marks else theme.PANEL, 10)
        canvas.panel(box, marks.get(seat, theme.RAISED), 10, 2 if seat in marks else 1)
        canvas.text(name, complex(LEFT + 12, box.y + (15 if note else 23)), 17, theme.INK, seat in marks, 0, WIDTH - 22)
        canvas.text(note, complex(LEFT + 12, box.y + 34), 13, marks.get(seat, theme.MUTED), False, 0, WIDTH - 22)
