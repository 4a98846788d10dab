"""Who sits at the table, whose turn it is, how often they have missed, and how long they have."""

import math
from collections.abc import Sequence

from archsim.render.art import marks
from archsim.render.art.faces import draw_face
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.hosting.company import draw_absence, draw_bubble, draw_watchers_bubble
from archsim.screen.scenes.play.layout import Layout
from archsim.table.hosting.gathering import Gathering
from archsim.table.moment import GuideCard, Moment

TALLEST_SEAT, BUBBLE_ROOM = 66, 110


def draw_seats(
    canvas: Canvas, layout: Layout, moment: Moment, players: Sequence[str], watched: complex, clock_s: float
) -> list[Box]:
    """The seat that must act is lit in its own colour. Faces look at the `watched` point. Returns each seat's box."""
    count, state = len(players), moment.turn_shown
    paused = isinstance(moment.card, GuideCard) and moment.card.done
    if layout.portrait:
        boxes = layout.seats.grid(min(count, 3), -(-count // 3), 4)
    else:
        boxes = layout.seats._replace(height=min(layout.seats.height, count * TALLEST_SEAT)).grid(1, count, 4)
    for seat, box in enumerate(boxes[:count]):
        acting, radius = seat == state.decider and not paused, box.height / 2
        at_risk = seat == state.mover and state.decider not in (None, seat)
        name, score = moment.names[seat], "at risk" if at_risk else moment.scores[seat]
        size = 19 if box.height > 50 and box.width > 200 else 15
        wanted = max(marks.text_width(canvas, name, size), marks.text_width(canvas, score, 14, False))
        box = boxes[seat] = box._replace(width=min(box.width, round(wanted + box.height + 8 + 0.5 * radius)))
        if acting:
            canvas.card(box, theme.seat_colour(seat), radius)
            canvas.panel(box, theme.WHITE, radius, 2.5)
        else:
            marks.plate(canvas, box, radius)
        face = complex(box.x + radius, box.centre.imag)
        if acting:
            canvas.disc(face, radius, theme.WHITE)
        look = (watched - face) / max(abs(watched - face), 1)
        draw_face(canvas, face, radius - (3 if acting else 5), players[seat], seat, moment.moods[seat], look, clock_s)
        at, room = face + radius + 5, box.width - box.height - 5 - 0.3 * radius
        ink, faint = (theme.DARK, theme.DARK) if acting else (theme.INK, theme.RIVAL if at_risk else theme.MUTED)
        if score:
            canvas.text(score, at + 0.6j * size, 14, faint, at_risk, 0, room)
            at -= 0.5j * size
        canvas.text(name, at, size, ink, True, 0, room)
    return boxes[:count]


def draw_guests(canvas: Canvas, layout: Layout, gathering: Gathering, seats: Sequence[Box]) -> None:
    """Who is not there, and what anyone has just said."""
    for seat, box in enumerate(seats):
        draw_absence(canvas, gathering, seat, box.at(0, 0.5) + box.height / 2, box.height / 2 - 4)
    for seat, box in enumerate(seats):
        # Over the name, if there is no room beside it: a bubble must hide no cup and no other seat.
        beside = not layout.portrait and box.right + BUBBLE_ROOM < layout.clear.x
        tip = box.at(1, 0.5) + 4 if beside else box.at(0, 0.5) + box.height
        draw_bubble(canvas, gathering.reactions.shown(seat), tip, 1)
    draw_watchers_bubble(canvas, gathering, layout.remark.at(1, 1) - 14j, -1)


def draw_status(canvas: Canvas, layout: Layout, moment: Moment) -> None:
    """The clock while it runs, and the misses for the rest of a turn that has had one."""
    rest = layout.status
    if clock := moment.clock:
        box, rest = rest.cut_left(64, 6) if layout.portrait else rest.cut_right(rest.height + 10, 6)
        colour = theme.BAD if clock.hurry else theme.INK
        canvas.card(box, theme.BAD, 14) if clock.hurry else marks.plate(canvas, box, 14)
        ink = theme.DARK if clock.hurry else colour
        canvas.text(f"{math.ceil(clock.left_s)}", box.centre - 4j, 22, ink, True, width=box.width - 6)
        length = round((box.width - 16) * clock.left_s / clock.full_s)
        canvas.panel(Box(box.x + 8, box.bottom - 10, max(length, 4), 4), ink, 2)
    misses, allowed = moment.state.misses, moment.misses_allowed
    if misses:
        count = misses - allowed if misses > allowed else misses  # a neighbour who takes over starts afresh
        box = (rest.cut_left if layout.portrait else rest.cut_right)(min(rest.width, 92))[0]
        marks.plate(canvas, box, 14)
        canvas.text("Misses", box.at(0.5, 0.28), 14, theme.MUTED, width=box.width - 4)
        for index, cell in enumerate(box.grown(-6).grid(allowed)):
            at, radius = complex(cell.centre.real, box.bottom - 13), min(8, cell.width / 2)
            canvas.emblem(marks.CROSS, at, radius, theme.BAD) if index < count else canvas.disc(at, 3, theme.FAINT)
