"""The guided game's counter, remark and buttons, and its rings round what to use next."""

import math
from functools import partial

import numpy as np
import pygame

from archsim.render.art.close_up import CloseUp
from archsim.render.art.painter import Painter
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.play import layout
from archsim.screen.scenes.play.tray import Tray
from archsim.screen.scenes.routes import Routes
from archsim.table.moment import GuideCard, Moment
from archsim.toy.position.poses import placed

COUNTER, SKIP, REMARK = Box(204, 84, 420, 40), Box(632, 84, 148, 40), Box(198, 130, 400, 54)


class GuideOverlay:
    """Drawn over the table."""

    def __init__(self, routes: Routes, painter: Painter, close_up: CloseUp, tray: Tray) -> None:
        self._routes, self._app = routes, routes.app
        self._painter, self._close_up, self._tray = painter, close_up, tray

    def draw(self, canvas: Canvas, moment: Moment, card: GuideCard) -> None:
        app, (text, tone) = self._app, card.remark
        _draw_counter(canvas, card)
        canvas.panel(REMARK, theme.PANEL)
        canvas.panel(REMARK, theme.FAINT if tone == "plain" else theme.TONES[tone], line=2)
        canvas.paragraph(text, REMARK.grown(-4), 17, theme.INK if tone == "plain" else theme.TONES[tone])
        main, *others = ((offer.label, partial(self._routes.go_on, offer.intent)) for offer in moment.offers)
        if card.done:
            app.button(layout.CONTROLS, *main, primary=True, size=30)
            for other in others:
                app.button(SKIP, *other, pygame.K_t, size=15)
            return
        app.button(SKIP, *main, pygame.K_k, size=15)
        if card.outline:
            shape = self._painter.geometry.shapes[card.wanted_piece]
            outline = self._close_up.camera.outline_on_stage(placed(shape.outline, np.array(card.outline)))
            if all(map(layout.CLOSE_UP.holds, outline.tolist())):
                canvas.stroke(outline, theme.ACCENT, 3, closed=True)
        swell = 0 if app.memory.now.reduced_motion else round(2 * math.sin(5 * app.clock_s))
        for box in self._ringed(moment, card):
            ring = box.grown(5 + swell)
            canvas.panel(ring, theme.INK, ring.width / 2 if box.width == box.height else 14, 3)

    def _ringed(self, moment: Moment, card: GuideCard) -> list[Box]:
        painter = self._painter
        match moment.prompt.points_at:
            case "roll":
                return [layout.CONTROLS]
            case "cups":
                return [_around(painter.cup_point(moment.poses, cup, 0.6), 34) for cup in moment.cups]
            case "pool":
                return [self._tray.slot(self._tray.kind_of(card.wanted_piece))]
            case "piece" if moment.piece_at_cup is not None:
                return [_around(self._close_up.camera.on_stage(moment.piece_at_cup), 62)]
        return []


def _draw_counter(canvas: Canvas, card: GuideCard) -> None:
    canvas.panel(COUNTER, theme.PANEL, 10)
    left = complex(COUNTER.x + 14, COUNTER.centre.imag)
    canvas.text(f"Step {card.step + 1} of {card.steps}", left, 17, bold=True, align=0)
    for step in range(card.steps):
        done = step < card.step or (step == card.step and card.done)
        colour = theme.GOOD if done else theme.ACCENT if step == card.step else theme.RAISED
        canvas.panel(Box(left.real + 112 + 57 * step, left.imag - 5, 52, 10), colour, 5)


def _around(point: complex, radius: float) -> Box:
    return Box(point.real, point.imag, 0, 0).grown(radius)
