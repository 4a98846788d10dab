"""The guided game's card, its ring that means "click this", and its outline that means "put it like this"."""

import math

import numpy as np

from archsim.render.art import marks
from archsim.render.art.painter import Painter
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.play.captions import PADDING, draw_remark
from archsim.screen.scenes.play.layout import Layout
from archsim.screen.scenes.play.tray import Tray
from archsim.table.moment import GuideCard, Moment, Remark
from archsim.toy.position.poses import placed

HEADING = 22


def draw_guide_card(canvas: Canvas, layout: Layout, card: GuideCard, remark: Remark) -> None:
    box = draw_remark(canvas, layout.remark, remark, HEADING)
    bar = Box(box.x + PADDING, box.y + PADDING, box.width - 2 * PADDING, 8)
    for step, cell in enumerate(bar.grid(card.steps, 1, 4)):
        done = step < card.step or (step == card.step and card.done)
        canvas.panel(cell, theme.GOOD if done else theme.INK if step == card.step else theme.RAISED, 4)


def draw_guide_marks(
    canvas: Canvas, layout: Layout, painter: Painter, tray: Tray, moment: Moment, card: GuideCard, pulse_s: float
) -> None:
    if card.outline:
        shape = painter.geometry.shapes[card.wanted_piece]
        outline = painter.camera.outline_on_stage(placed(shape.outline, np.array(card.outline)))
        marks.dashed(canvas, np.append(outline, outline[0]), theme.WHITE, 3, 5)
    for box in _to_click(layout, painter, tray, moment, card):
        ring = box.grown(6 + round(2 * math.sin(5 * pulse_s)))
        radius = ring.width / 2 if box.width == box.height else 22
        canvas.panel(ring.grown(2), theme.DARK, radius + 2, 8)
        canvas.panel(ring, theme.ACCENT, radius, 4)


def _to_click(layout: Layout, painter: Painter, tray: Tray, moment: Moment, card: GuideCard) -> list[Box]:
    match moment.prompt.points_at:
        case "roll":
            return [layout.action]
        case "cups":
            return [Box.around(painter.cup_point(moment.poses, cup, 0.6), 44, 44) for cup in moment.cups]
        case "pool":
            return [tray.slot(layout.tray, card.wanted_piece)]
        case "piece" if moment.piece_at_cup is not None:
            side = 4 * round(painter.geometry.shapes[moment.picked].radius * painter.camera.zoom / 2)
            return [Box.around(painter.camera.on_stage(moment.piece_at_cup), side, side)]
    return []
