"""Whose turn it is, how often they have missed, and how long they have."""

import math
from collections.abc import Sequence

from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.rules.state import State
from archsim.screen.scenes.play.layout import CLOCK, MISSES, SEATS
from archsim.screen.ui.seats import draw_seat
from archsim.table.moment import TimeLeft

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


def draw_misses(canvas: Canvas, misses: int, allowed: int) -> None:
    """For the whole turn, once there is one. A neighbour who has taken over has a count of their own."""
    if not misses:
        return
    canvas.panel(MISSES, theme.PANEL, 15)
    canvas.panel(MISSES, theme.WARN, 15, 2)
    count = misses - allowed if misses > allowed else misses
    box = MISSES.grown(-8)
    canvas.text(f"Missed {count} of {allowed}", box.centre, 16, theme.WARN, True, width=box.width)


def draw_clock(canvas: Canvas, clock: TimeLeft) -> None:
    colour = theme.BAD if clock.hurry else theme.ACCENT
    canvas.panel(CLOCK, theme.PANEL, 15)
    if (width := round(CLOCK.width * clock.left_s / clock.full_s / 4) * 4) > CLOCK.height:
        canvas.panel(CLOCK._replace(width=width), theme.mix(theme.PANEL, colour, 0.3), 15)
    canvas.panel(CLOCK, colour, 15, 2)
    canvas.text(f"{math.ceil(clock.left_s)} s", CLOCK.centre, 18, colour, True)
