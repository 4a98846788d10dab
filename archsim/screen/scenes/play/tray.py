"""The strip along the table's edge: the pool of pieces, and the controls of the moment."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pygame

from archsim.game.game import Game
from archsim.screen.draw.gauges import symbol
from archsim.screen.draw.painter import Painter
from archsim.screen.scenes.play.hand import Hand
from archsim.screen.ui import theme
from archsim.screen.ui.app import App
from archsim.screen.ui.canvas import Box, Canvas

TOP, HEIGHT = 620, 90
POOL = Box(16, TOP, 770, HEIGHT)
CONTROLS = Box(802, TOP, 462, HEIGHT)
SLOTS = 8
# An arrow that curls anticlockwise.
_ARC = np.exp(1j * np.linspace(-2.4, 1.9, 20))
_CURL = np.concatenate([0.9 * _ARC, _ARC[-1] * np.array([1.2, 0.75 + 0.65j, 0.3]), 0.62 * _ARC[::-1]])


class Tray:
    """Draws the pool with a slot for each kind of piece, and the buttons beside it."""

    def __init__(self, app: App, painter: Painter) -> None:
        self._app, self._painter = app, painter
        ends = np.cumsum([kind.count for kind in painter.toy.pieces]).tolist()
        self._kinds = [range(end - kind.count, end) for kind, end in zip(painter.toy.pieces, ends, strict=True)]

    def kind_of(self, piece: int) -> int:
        return next(index for index, numbers in enumerate(self._kinds) if piece in numbers)

    def slot(self, kind: int) -> Box:
        paged = len(self._kinds) > SLOTS
        width = POOL.width / (SLOTS + 1 if paged else max(len(self._kinds), 6))
        return Box(POOL.x + kind % SLOTS * width, TOP, width - 8, HEIGHT)

    def draw_pool(self, canvas: Canvas, pool: list[int], hand: Hand, picking: bool) -> None:
        chosen = self.kind_of(hand.piece)
        first = chosen // SLOTS * SLOTS
        for index, numbers in enumerate(self._kinds[first : first + SLOTS], first):
            box, kind = self.slot(index), self._painter.toy.pieces[index]
            left = [piece for piece in pool if piece in numbers]
            if picking and left:
                pick = partial(setattr, hand, "piece", left[0])
                self._app.button(box, "", pick, pygame.K_1 + index % SLOTS, on=index == chosen)
                canvas.text(str(index % SLOTS + 1), complex(box.x + 12, TOP + 14), 13, theme.MUTED)
            else:
                canvas.panel(box, theme.PANEL, 10)
            size = 42 / (max(other.size_cm for other in self._painter.toy.pieces) * self._painter.camera.zoom)
            self._painter.piece(canvas, numbers[0], box.centre - 11j, 0, 1 if left else 0.2, size)
            caption = f"{len(left)} × {kind.mass_g:g} g"
            canvas.text(caption, box.centre + 31j, 15, theme.INK if left else theme.FAINT, width=box.width - 8)
        if picking and len(self._kinds) > SLOTS:
            later = next((piece for piece in pool if self.kind_of(piece) >= first + SLOTS), pool[0])
            box = self.slot(0)._replace(x=POOL.x + POOL.width * SLOTS / (SLOTS + 1))
            self._app.button(box, "More (9)", partial(setattr, hand, "piece", later), pygame.K_9)

    def draw_hand_controls(self, canvas: Canvas, hand: Hand) -> None:
        for index, (key, curl) in enumerate(((pygame.K_q, _CURL), (pygame.K_e, -_CURL.conj()))):
            box = Box(CONTROLS.x + 98 * index, TOP, 90, HEIGHT)
            self._app.button(box, "", partial(hand.turn, 1 - 2 * index), key)
            canvas.emblem(curl, box.centre - 11j, 19, theme.INK)
            canvas.text(f"Turn  {chr(key).upper()}", box.centre + 31j, 15)
        ways = (("Lower it gently", pygame.K_g, True), ("Let go exactly here", pygame.K_x, False))
        for index, (label, key, gentle) in enumerate(ways):
            box = Box(CONTROLS.x + 196, TOP + 48 * index, 266, 42)
            self._app.button(box, label, partial(setattr, hand, "gentle", gentle), key, on=hand.gentle == gentle)

    def draw_colours(self, canvas: Canvas, game: Game, name: Callable[[str], None]) -> None:
        colours = game.referee.nameable_colours()
        width = 1256 / len(colours)
        for index, colour in enumerate(colours):
            box = Box(16 + index * width, TOP, width - 8, HEIGHT)
            held = sum(place >= 0 and game.referee.colours[place] == colour for place in game.state.where)
            self._app.button(box, "", partial(name, colour), pygame.K_1 + index)
            canvas.text(str(index + 1), complex(box.x + 12, TOP + 14), 13, theme.MUTED)
            canvas.emblem(symbol(game.toy, colour), box.centre - 13j, 19, theme.PAINTS[colour])
            canvas.text(f"{colour} holds {held}", box.centre + 29j, 16, width=box.width - 8)
