"""The dialogue for bumping the table."""

from collections.abc import Callable
from functools import partial

import pygame

from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import MIDDLE, Canvas
from archsim.rules.actions import Bump
from archsim.screen.ui.app import App
from archsim.table.moment import Moment

STRENGTHS = {"Gentle": 0.3, "Firm": 0.6, "Hard": 1.0}


class BumpDialogue:
    """Asks who bumps, how hard and which way. `done` gets None if it is cancelled."""

    def __init__(self, app: App, moment: Moment, done: Callable[[Bump | None], None]) -> None:
        self._app, self._names, self._done = app, moment.names, done
        self._seats = moment.bumpers
        self.seat = moment.seat if moment.seat in self._seats else self._seats[0]
        self.strength = STRENGTHS["Firm"]

    def draw(self, canvas: Canvas) -> None:
        button = self._app.button
        self._app.dialogue(Box(370, 170, 540, 370))
        canvas.text("Bump the table", MIDDLE + 212j, 28, bold=True)
        canvas.text("If the arch falls, whoever bumped it loses.", MIDDLE + 250j, 18, theme.MUTED)
        button(Box(400, 280, 480, 46), f"Who: {self._names[self.seat]}", self._next_seat, pygame.K_w)
        for index, (label, strength) in enumerate(STRENGTHS.items()):
            choose = partial(setattr, self, "strength", strength)
            button(
                Box(400 + 164 * index, 338, 152, 46), label, choose, pygame.K_1 + index, on=strength == self.strength
            )
        for x, label, key, way in ((400, "Bump left", pygame.K_LEFT, -1), (646, "Bump right", pygame.K_RIGHT, 1)):
            button(Box(x, 400, 234, 56), label, partial(self._done, Bump(self.seat, way * self.strength)), key, size=20)
        button(Box(540, 474, 200, 42), "Cancel", lambda: self._done(None), pygame.K_ESCAPE)

    def _next_seat(self) -> None:
        self.seat = self._seats[(self._seats.index(self.seat) + 1) % len(self._seats)]
