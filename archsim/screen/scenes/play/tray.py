"""The tray at the table's edge. It holds the pieces, or the colours to be named, or how to steer a held piece."""

from functools import partial

import numpy as np
import pygame

from archsim.render.art import marks
from archsim.render.art.camera import Camera
from archsim.render.art.dice import symbol
from archsim.render.art.painter import Painter
from archsim.render.art.pieces import heft
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import CachedLayer, Canvas
from archsim.rules.actions import NameColour, Place
from archsim.screen.scenes.play.controls import Controls
from archsim.screen.scenes.play.shared_seat import SharedSeat
from archsim.screen.ui.app import App
from archsim.screen.ui.buttons import draw_key_cap
from archsim.table.intents import Consider, Pick
from archsim.table.moment import Moment
from archsim.toy.spec.model import Toy

NARROWEST_SLOT, WIDEST_SLOT, RIM = 52, 84, 5
ICON_ZOOM = 22.0  # stage units a cm, before the pieces are scaled to their slots
WELL, HOVERED_WELL = theme.mix(theme.PANEL, theme.DARK, 0.6), theme.mix(theme.PANEL, theme.RAISED, 0.4)
# A scale's weight: a tapered body under a round knob.
_KNOB = 0.62j + 0.36 * np.exp(1j * np.linspace(-0.9, np.pi + 0.9, 10))
WEIGHT = np.array([-0.88 - 0.9j, 0.88 - 0.9j, 0.6 + 0.3j, *_KNOB, -0.6 + 0.3j])
PLACING = ("Move", "Mouse, arrows"), ("Turn", "Wheel, Q, E"), ("Let go", "Click, Enter"), ("Put back", "Right click")
AIMING = ("Aim", "Arrows"), ("Turn", "Q, E"), ("Place it", "Enter"), ("Other piece", "Esc")
LIFTING = (*PLACING[:3], ("Lift out", "Right click"))
PAD_PLACING = ("Move", "Left stick"), ("Turn", "Triggers"), ("Let go", "A"), ("Put back", "B")
PAD_AIMING = ("Aim", "Left stick"), ("Turn", "Triggers"), ("Place it", "A"), ("Other piece", "B")
PAD_LIFTING = (*PAD_PLACING[:3], ("Lift out", "X"))


class Tray:
    """It has a slot for each kind of piece, and pages if they do not all fit."""

    def __init__(self, app: App, toy: Toy, seat: SharedSeat, controls: Controls) -> None:
        self._app, self._toy, self._seat, self._controls = app, toy, seat, controls
        self._icons = Painter(toy, Camera(0j, ICON_ZOOM), moving=False)
        self._hefts = [heft(toy, kind) for kind in range(len(toy.pieces))]
        self._layer: tuple[Box, CachedLayer] | None = None
        self._hovered: int | None = None

    def slot(self, room: Box, piece: int) -> Box:
        _, slots, page = self._arranged(room)
        return slots[self._controls.kinds[piece] % page]

    def draw(self, canvas: Canvas, room: Box, moment: Moment) -> None:
        task, by_pad = self._controls.task, self._app.pad.in_use
        if task == "colour":
            self._draw_colours(canvas, room, moment)
        elif task == "aim" and self._controls.entered:
            self._draw_legend(canvas, room, PAD_AIMING if by_pad else AIMING)
        elif task == "hold" and by_pad:
            self._draw_legend(canvas, room, PAD_LIFTING if moment.state.removal else PAD_PLACING)
        elif task == "hold" and not self._controls.hand.has_pointer:
            self._draw_legend(canvas, room, (("Click to take hold again", "The arrows still move the piece"),))
        elif task == "hold":
            self._draw_legend(canvas, room, LIFTING if moment.state.removal else PLACING)
        elif not moment.state.removal:
            self._draw_pool(canvas, room, moment, task in ("take", "aim"))

    def _arranged(self, room: Box) -> tuple[Box, list[Box], int]:
        """The tray, its slots, and how many kinds are on a page. A slot that is left over turns the page."""
        kinds = len(self._toy.pieces)
        count = min(kinds, int((room.width - 2 * RIM) // NARROWEST_SLOT), 9)
        tray = room.at_most(count * WIDEST_SLOT + 2 * RIM)
        return tray, tray.grown(-RIM).grid(count, 1, 4), count - (count < kinds)

    def _draw_pool(self, canvas: Canvas, room: Box, moment: Moment, picking: bool) -> None:
        (tray, slots, page), kinds = self._arranged(room), self._controls.kinds
        first, every = kinds[moment.picked] // page * page, range(len(self._toy.pieces))
        left = {kind: [piece for piece in moment.pool if kinds[piece] == kind] for kind in every[first : first + page]}
        chosen, hovered = kinds[moment.picked] if picking else None, None
        for (kind, pieces), box in zip(left.items(), slots, strict=False):
            hovered = kind if picking and pieces and box.holds(self._app.mouse) else hovered
        canvas.card(tray, theme.PANEL, 16)

        def draw_slots() -> None:
            for (kind, pieces), box in zip(left.items(), slots, strict=False):
                self._draw_slot(canvas, box, kind, len(pieces), kind == chosen, kind == hovered)

        if self._layer is None or self._layer[0] != tray:
            self._layer = tray, CachedLayer(tray.grown(-RIM))
        self._layer[1].draw(canvas, (left, chosen, hovered), draw_slots)
        if not picking:
            return
        if self._app.pad.in_use:
            draw_key_cap(canvas, "LB", tray._replace(width=26))
            draw_key_cap(canvas, "RB", tray)
        for index, (kind, pieces) in enumerate(left.items()):
            if pieces:
                pick = partial(self._seat.send, Pick(pieces[0]))
                self._app.hotspot(slots[index], self._toy.pieces[kind].shape, pick, pygame.K_1 + index)
        if page < len(slots):
            later = next((piece for piece in moment.pool if kinds[piece] >= first + page), moment.pool[0])
            self._app.button(slots[-1], "More", partial(self._seat.send, Pick(later)), pygame.K_9, size=14, named=False)
        if hovered != self._hovered:
            self._hovered = hovered
            self._seat.stream(Consider(None if hovered in (None, chosen) else Place(left[hovered][0])))

    def _draw_slot(self, canvas: Canvas, box: Box, kind: int, count: int, chosen: bool, hovered: bool) -> None:
        canvas.panel(box, theme.RAISED if chosen else HOVERED_WELL if hovered else WELL, 12)
        if chosen:
            canvas.panel(box, theme.WHITE, 12, 2.5)
        largest = max(shape.radius for shape in self._icons.geometry.shapes)
        size = min(box.height - 14, box.width - 14) / (2 * largest * ICON_ZOOM)
        piece, weights = self._controls.kinds.index(kind), self._hefts[kind] if count else 0
        self._icons.piece(canvas, piece, box.centre - 4 - 6j, 0, 1 if count else 0.2, size)
        for weight in range(weights):
            canvas.emblem(WEIGHT, box.at(0.5, 1) - 11j + 12 * (weight - (weights - 1) / 2), 6, theme.MUTED)
        canvas.text(str(count), box.at(1, 0) - 6 + 13j, 15, theme.INK if count else theme.FAINT, True, 1)

    def _draw_colours(self, canvas: Canvas, room: Box, moment: Moment) -> None:
        toy, colours = self._toy, moment.colours
        tray = room.at_most(len(colours) * 110)
        for index, (colour, box) in enumerate(zip(colours, tray.grid(len(colours), 1, 6), strict=True)):
            name = partial(self._seat.send, NameColour(colour))
            held = sum(place >= 0 and toy.arch.compartment_colours[place] == colour for place in moment.state.where)
            canvas.card(box, theme.PAINTS[colour], 16, 5)
            if self._app.hotspot(box, colour, name, pygame.K_1 + index) and index != self._hovered:
                self._hovered = index
                self._controls.mark_colour(colour)
            if colour == self._controls.colour:
                canvas.panel(box.grown(2), theme.WHITE, 18, 3.5)
            canvas.emblem(symbol(toy, colour), box.at(0.5, 0.34), 14, theme.DARK)
            canvas.text(f"holds {held}", box.at(0.5, 0.72), 14, theme.DARK, True, width=box.width - 6)

    def _draw_legend(self, canvas: Canvas, room: Box, rows: tuple[tuple[str, str], ...]) -> None:
        """Not buttons, since the pointer or the arrows are steering the piece."""
        tray = room.cut_bottom(50)[0].at_most(560)
        marks.plate(canvas, tray)
        for (what, how), box in zip(rows, tray.grown(-6).grid(len(rows)), strict=True):
            canvas.text(what, box.centre - 9j, 16, theme.INK, True, width=box.width)
            canvas.text(how, box.centre + 10j, 14, theme.MUTED, width=box.width)
