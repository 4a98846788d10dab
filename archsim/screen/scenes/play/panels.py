"""Whose turn it is, and how often they have missed."""

from collections.abc import Sequence

from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.rules.referee import Referee
from archsim.rules.state import State
from archsim.screen.scenes.play.layout import MISSES, SEATS
from archsim.screen.ui.seats import draw_seat

WIDEST_SEAT = 184


def draw_seats(canvas: Canvas, names: Sequence[str], scores: Sequence[str], state: State) -> None:
    pitch = min((SEATS.width + 4) / len(names), WIDEST_SEAT)
    for seat, (name, score) in enumerate(zip(names, scores, strict=True)):
        note, mark = score, None
        if seat == state.mover:
            note, mark = (score or "to play") if state.decider in (None, seat) else "at risk", theme.ACCENT
        elif seat == state.decider:
            note, mark = "decides", theme.RIVAL
        if pitch < WIDEST_SEAT:  # names that are cut short may look alike
            note = f"Seat {seat + 1}" + (f" · {note}" if note else "")
        draw_seat(canvas, SEATS._replace(x=SEATS.x + seat * pitch, width=pitch - 4), name, note, mark)


def draw_misses(canvas: Canvas, referee: Referee, state: State) -> None:
    """For the whole turn, once there is one. A neighbour who has taken over has a count of their own."""
    if not state.misses:
        return
    allowed = referee.rules.misses_allowed
    canvas.panel(MISSES, theme.PANEL, 15)
    canvas.panel(MISSES, theme.WARN, 15, 2)
    count = state.misses - allowed if state.misses > allowed else state.misses
    box = MISSES.grown(-8)
    canvas.text(f"Missed {count} of {allowed}", box.centre, 16, theme.WARN, True, width=box.width)
