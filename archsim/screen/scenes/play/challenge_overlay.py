"""A challenge's goal, stars and buttons, over the table."""

from functools import partial

import pygame

from archsim.render.art.painter import Painter
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.outlines import STAR
from archsim.rules.actions import Choose
from archsim.screen.scenes.play import layout
from archsim.screen.scenes.play.shared_seat import SharedSeat
from archsim.screen.scenes.routes import Routes
from archsim.table.intents import Retry
from archsim.table.moment import ChallengeCard

# These lie over the seats and the dice, for which a challenge has no use.
BRIEF, STARS = layout.SEATS._replace(width=layout.SEATS.width - 104), layout.DICE
RETRY = Box(layout.SEATS.x + layout.SEATS.width - 98, layout.TOOLS.y, 98, layout.TOOLS.height)
OTHER_CUP = layout.CLOCK


def draw_challenge(canvas: Canvas, routes: Routes, seat: SharedSeat, painter: Painter, card: ChallengeCard) -> None:
    moment = seat.moment
    if not moment.fallen:
        _draw_brief(canvas, card)
        _draw_stars(canvas, card)
        for cup in card.later_cups:
            mouth, floor = (painter.cup_point(moment.poses, cup, share) for share in (1, 0))
            at = mouth + 28 * (mouth - floor) / abs(mouth - floor)
            canvas.panel(Box(at.real - 25, at.imag - 10, 50, 20), theme.RIVAL, 10)
            canvas.text(card.later_label, at, 13, theme.DARK, True)
    routes.app.button(RETRY, "Retry", partial(routes.go_on, Retry()), pygame.K_r, size=14)
    if moment.state.need == "place" and Choose in moment.may:
        again = partial(seat.send, Choose(moment.state.chosen_compartment))
        routes.app.button(OTHER_CUP, "Other cup", again, pygame.K_c, size=14)


def _draw_brief(canvas: Canvas, card: ChallengeCard) -> None:
    canvas.panel(BRIEF, theme.PANEL, 6)
    used = 26 + canvas.text(card.title, complex(BRIEF.x + 12, BRIEF.centre.imag), 17, theme.ACCENT, True, 0, 190)
    canvas.paragraph(card.tip, Box(BRIEF.x + used, BRIEF.y + 1, BRIEF.width - used - 8, 38), 14)


def _draw_stars(canvas: Canvas, card: ChallengeCard) -> None:
    canvas.panel(STARS, theme.PANEL)
    canvas.emblem(STAR, complex(STARS.x + 17, STARS.y + 18), 9, theme.ACCENT)
    canvas.text("Reach the goal", complex(STARS.x + 32, STARS.y + 18), 14, align=0)
    for row, star in enumerate(card.stars[1:]):
        at = complex(STARS.x + 32, STARS.y + 44 + 40 * row)
        canvas.emblem(STAR, at - 15, 9, theme.ACCENT if star.state != "lost" else theme.FAINT)
        canvas.text(star.criterion, at, 14, align=0, width=STARS.width - 38)
        canvas.text(f"now {star.figure}", at + 17j, 13, theme.MUTED if star.state != "lost" else theme.WARN, align=0)
