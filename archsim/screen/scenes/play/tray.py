"""The strip along the table's edge: the pool of pieces, and the controls of the moment."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pygame

from archsim.render.art.gauges import symbol
from archsim.render.art.painter import Painter
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import CachedLayer, Canvas
from archsim.rules.actions import NameColour, Place, Roll
from archsim.screen.scenes.play.controls import Controls
from archsim.screen.scenes.play.layout import CONTROLS, POOL
from archsim.screen.scenes.play.shared_seat import SharedSeat
from archsim.screen.ui.app import App
from archsim.table import prompts
from archsim.table.intents import Consider, Pick, SetLowering
from archsim.table.moment import Moment, ReadyMove

TOP, HEIGHT = POOL.y, POOL.height
SLOTS = 8
# An arrow that curls anticlockwise.
_ARC = np.exp(1j * np.linspace(-2.4, 1.9, 20))
_CURL = np.concatenate([0.9 * _ARC, _ARC[-1] * np.array([1.2, 0.75 + 0.65j, 0.3]), 0.62 * _ARC[::-1]])


class Tray:
    """Draws the pool with a slot for each kind of piece, and the buttons beside it."""

    def __init__(self, app: App, painter: Painter, seat: SharedSeat, controls: Controls) -> None:
        self._app, self._painter, self._seat, self._controls = app, painter, seat, controls
        self._still_pool = CachedLayer(POOL)
        ends = np.cumsum([kind.count for kind in painter.toy.pieces]).tolist()
        self._kinds = [range(end - kind.count, end) for kind, end in zip(painter.toy.pieces, ends, strict=True)]

    def kind_of(self, piece: int) -> int:
        return next(index for index, numbers in enumerate(self._kinds) if piece in numbers)

    def point_of(self, piece: int) -> complex:
        """Where it lies in the pool, in the table's frame."""
        return self._painter.camera.in_world(self.slot(self.kind_of(piece)).centre - 11j)

    def slot(self, kind: int) -> Box:
        paged = len(self._kinds) > SLOTS
        width = POOL.width / (SLOTS + 1 if paged else max(len(self._kinds), 6))
        return Box(POOL.x + kind % SLOTS * width, TOP, width - 8, HEIGHT)

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        ready, state = moment.ready, moment.state
        if ready and state.need == "name_colour":
            colour = self._draw_colours(canvas, moment)
            self._seat.stream(Consider(None if colour is None else NameColour(colour)))
            return
        if ready and state.need == "place":
            piece = self._draw_pool(canvas, moment.pool, moment.picked, lambda piece: self._seat.send(Pick(piece)))
            self._seat.stream(Consider(None if piece in (None, moment.picked) else Place(piece)))
        else:
            shown = moment.pool, moment.picked
            self._still_pool.draw(canvas, shown, lambda: self._draw_pool(canvas, *shown, None))
        if Roll in moment.may:
            self._app.button(CONTROLS, "Roll", partial(self._seat.send, Roll()), primary=True, size=30)
        elif moment.holding:
            self._draw_holding_legend(canvas, state.removal)
        elif ready and state.need in ("place", "empty"):
            self._draw_hand_controls(canvas, moment, ready)
        else:
            on_arch = sum(place >= 0 for place in state.where)
            canvas.panel(CONTROLS, theme.PANEL, 10)
            canvas.text(f"{prompts.pieces(on_arch)} on the arch", CONTROLS.centre, 22, theme.MUTED)

    def _draw_pool(
        self, canvas: Canvas, pool: tuple[int, ...], piece: int, pick: Callable[[int], None] | None
    ) -> int | None:
        """With `pick` the slots are buttons. Returns a piece of the one that the pointer is over."""
        chosen, hovered = self.kind_of(piece), None
        first = chosen // SLOTS * SLOTS
        for index, numbers in enumerate(self._kinds[first : first + SLOTS], first):
            box, kind = self.slot(index), self._painter.toy.pieces[index]
            left = [piece for piece in pool if piece in numbers]
            if pick and left:
                hovered = left[0] if box.holds(self._app.mouse) else hovered
                self._app.button(box, "", partial(pick, left[0]), pygame.K_1 + index % SLOTS, on=index == chosen)
                canvas.text(str(index % SLOTS + 1), complex(box.x + 12, TOP + 14), 13, theme.MUTED)
            else:
                canvas.panel(box, theme.PANEL, 10)
            size = 42 / (max(other.size_cm for other in self._painter.toy.pieces) * self._painter.camera.zoom)
            self._painter.piece(canvas, numbers[0], box.centre - 11j, 0, 1 if left else 0.2, size)
            caption = f"{len(left)} × {kind.mass_g:g} g"
            canvas.text(caption, box.centre + 31j, 15, theme.INK if left else theme.FAINT, width=box.width - 8)
        if pick and len(self._kinds) > SLOTS:
            later = next((piece for piece in pool if self.kind_of(piece) >= first + SLOTS), pool[0])
            box = self.slot(0)._replace(x=POOL.x + POOL.width * SLOTS / (SLOTS + 1))
            self._app.button(box, "More (9)", partial(pick, later), pygame.K_9)
        return hovered

    def _draw_hand_controls(self, canvas: Canvas, moment: Moment, ready: ReadyMove) -> None:
        """Before a piece is taken or let go."""
        button, state, controls, send = self._app.button, moment.state, self._controls, self._seat.send
        left, width = CONTROLS.x, CONTROLS.width
        if not state.removal:
            for index, (name, curl, way) in enumerate((("Q", _CURL, 1), ("E", -_CURL.conj(), -1))):
                box = Box(CONTROLS.x + 72 * index, TOP, 66, HEIGHT)
                button(box, "", partial(controls.turn, way * (2 if ready.by_hand else 1)))
                canvas.emblem(curl, box.centre - 11j, 19, theme.INK)
                canvas.text(f"Turn {name}", box.centre + 31j, 15)
            left, width = left + 144, width - 144
        above = Box(left, TOP, width, 42)
        if state.removal and ready.cursor is not None and not ready.by_hand:
            button(above, "Take them all out at once", partial(controls.choose, ready.cursor), pygame.K_a)
        elif ready.by_hand:
            button(above, "Take the piece", controls.take_or_let_go, primary=True)
        elif ready.aim:
            for index, (label, key, lower) in enumerate(
                (("Lower it", pygame.K_g, True), ("Drop it", pygame.K_x, False))
            ):
                box = above._replace(x=left + index * (width + 6) / 2, width=(width - 6) / 2)
                button(box, label, partial(send, SetLowering(lower)), key, on=ready.aim.lower == lower)

    def _draw_holding_legend(self, canvas: Canvas, lifting: bool) -> None:
        """Not buttons: a pointer on its way to them would take the piece along."""
        rows = ("Let go", "Click, or Enter"), ("Lift it out" if lifting else "Put it back", "Right click, or Backspace")
        for row, (what, how) in enumerate(rows):
            at = CONTROLS.centre + 34j * (row - 0.5) - 60
            canvas.text(what, at - 10, 20, theme.INK, True, 1)
            canvas.text(how, at + 10, 20, theme.INK, align=0)

    def _draw_colours(self, canvas: Canvas, moment: Moment) -> str | None:
        """Returns the colour that the pointer is over."""
        toy, colours, hovered = self._painter.toy, moment.colours, None
        width = 1256 / len(colours)
        for index, colour in enumerate(colours):
            box = Box(16 + index * width, TOP, width - 8, HEIGHT)
            hovered = colour if box.holds(self._app.mouse) else hovered
            held = sum(place >= 0 and toy.arch.compartment_colours[place] == colour for place in moment.state.where)
            self._app.button(box, "", partial(self._seat.send, NameColour(colour)), pygame.K_1 + index)
            canvas.text(str(index + 1), complex(box.x + 12, TOP + 14), 13, theme.MUTED)
            canvas.emblem(symbol(toy, colour), box.centre - 13j, 19, theme.PAINTS[colour])
            canvas.text(f"{colour} holds {held}", box.centre + 29j, 16, width=box.width - 8)
        return hovered
