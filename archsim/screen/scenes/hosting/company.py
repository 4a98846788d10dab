"""What the table, the lobby and the ending all show of guests."""

from collections.abc import Callable

import numpy as np

from archsim.render.art import marks
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.ui.app import App
from archsim.screen.ui.icons import draw_icon
from archsim.screen.ui.page import draw_question
from archsim.table.hosting.gathering import Gathering
from archsim.table.live_game import STAND_IN

BUBBLE_HEIGHT, TAIL = 36, 9
_TAIL = np.array([-1, 0.6 + 1j, 0.6 - 1j])


def faces_of(gathering: Gathering) -> tuple[str, ...]:
    chairs = enumerate(gathering.chairs)
    return tuple(STAND_IN if gathering.presence(seat) == "stand_in" else chair.player for seat, chair in chairs)


def draw_absence(canvas: Canvas, gathering: Gathering, seat: int, face: complex, radius: float) -> None:
    """In place of the initial on the face of a guest who is not there."""
    presence = gathering.presence(seat)
    if presence in ("open", "away"):
        canvas.disc(badge := face + radius * (0.62 + 0.6j), 0.62 * radius, theme.DARK)
        draw_icon(canvas, "phone" if presence == "open" else "clock", badge, 0.46 * radius, theme.WARN)


def draw_bubble(canvas: Canvas, words: str, tip: complex, way: complex, colour: theme.Colour = theme.WHITE) -> None:
    """It lies in the direction `way` from the tip of its tail: 1 is to the right, and 1j is under it."""
    if not words:
        return
    width = marks.text_width(canvas, words, 20) + 28
    centre = tip + way * (TAIL + (width if way.real else BUBBLE_HEIGHT) / 2)
    x = min(max(centre.real, width / 2 + 4), canvas.box.right - width / 2 - 4)
    box = Box.around(complex(x, centre.imag), width, BUBBLE_HEIGHT)
    canvas.card(box, colour, 14)
    canvas.emblem(_TAIL * way.conjugate(), tip + way * (TAIL - 2), TAIL - 1, colour)
    canvas.text(words, box.centre, 20, theme.DARK, True)


def draw_watchers_bubble(canvas: Canvas, gathering: Gathering, tip: complex, way: complex) -> None:
    if words := gathering.reactions.shown(None):
        draw_bubble(canvas, f"Watcher: {words}", tip, way, theme.MUTED)


def ask_to_close(app: App, close: Callable[[], object], stay: Callable[[], object]) -> None:
    words = "It ends for your guests too. A match that is not over can be hosted again from the menu."
    draw_question(app, "Close the table?", words, "Close it", close, "Stay", stay)
