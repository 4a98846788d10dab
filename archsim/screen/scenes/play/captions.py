"""The words over the table: the prompt, a remark, praise, and the cry of ARCH RIVAL."""

import cmath
import math

from archsim.render.art import marks
from archsim.render.art.camera import eased
from archsim.render.paint import lettering, theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.outlines import STAR
from archsim.screen.scenes.play.layout import Layout
from archsim.table.moment import Moment, Remark

RIVAL_S, SWEEP_S, PRAISE_RISE_S = 1.3, 0.18, 0.45
ALARM: theme.Colour = (196, 30, 54)
PADDING = 11


def draw_prompt(canvas: Canvas, box: Box, moment: Moment) -> None:
    prompt, title, room = moment.prompt, moment.title, box.width - 32
    sizes = (28, 24, 21, 19) if box.height > 64 else (24, 21, 19)
    size = next((size for size in sizes if marks.text_width(canvas, prompt.line, size) <= room), 16)
    lines = lettering.wrapped(prompt.line, canvas.size(size), True, canvas.size(room))
    if len(lines) > 2:
        lines = lines[0], " ".join(lines[1:])
    widths = [marks.text_width(canvas, line, size) for line in lines] + [marks.text_width(canvas, title, 14, False)]
    height = 1.15 * size * len(lines) + (18 if title else 0)
    plate = box.at_most(8 * math.ceil(max(widths) / 8) + 32, round(height) + 14)
    canvas.card(plate, theme.RIVAL, 18) if prompt.by_rival else marks.plate(canvas, plate, 18)
    top = box.centre - 0.5j * height
    for row, line in enumerate(lines):
        at = top + 1.15j * size * (row + 0.5)
        canvas.text(line, at, size, theme.DARK if prompt.by_rival else theme.INK, True, width=room + 8)
    canvas.text(title, top + 1j * (height - 8), 14, theme.DARK if prompt.by_rival else theme.MUTED, width=room)


def draw_remark(canvas: Canvas, room: Box, remark: Remark, heading: float = 0) -> Box:
    """On a card no higher than it needs, with a strip left for a `heading`. Returns the card."""
    text, tone = remark
    indent = 36 if tone == "bad" else 0
    width = room.width - 2 * PADDING - indent
    for size in (17, 15, 14):
        lines = lettering.wrapped(text, canvas.size(size), False, canvas.size(width))
        height = round(1.3 * size * len(lines) + 2 * PADDING - 4 + heading)
        if height <= room.height and (width > 200 or size < 17):
            break
    card = room._replace(height=max(height, 46))
    canvas.card(card, ALARM if tone == "bad" else theme.PANEL, 14)
    if tone == "bad":
        marks.danger(canvas, complex(card.x + 25, card.centre.imag + heading / 2), 13)
    elif tone != "plain":
        canvas.panel(card, theme.TONES[tone], 14, 2)
    top = complex(card.x + PADDING + indent, card.centre.imag + (heading - 1.3 * size * len(lines)) / 2)
    for row, line in enumerate(lines):
        canvas.text(line, top + 1.3j * size * (row + 0.5), size, theme.INK, align=0, width=width + 4)
    return card


def draw_praise(canvas: Canvas, layout: Layout, words: str, at: complex, age_s: float) -> None:
    """It rises from the cup, and stars fly out of it."""
    share, box = eased(age_s / PRAISE_RISE_S), layout.clear
    half = marks.text_width(canvas, words, 34) / 2
    x = min(max(at.real, box.x + half + 30), box.right - half - 30)
    centre = complex(x, min(max(at.imag - 40, box.y + 64), box.bottom - 30) - 26 * share)
    for index, turn in enumerate((0.03, 0.13, 0.38, 0.48, 0.58, 0.93)):
        way = cmath.rect(0.4 + 0.6 * share, -math.tau * turn)
        star = centre + complex(way.real * (half + 26), way.imag * 44)
        marks.edged(canvas, STAR, star, 7 + 4 * (index % 2), theme.ACCENT)
    canvas.text(words, centre, 34, theme.GOOD, True, outlined=True)


def draw_rival(canvas: Canvas, layout: Layout, age_s: float, still: bool) -> None:
    """A band that sweeps through the arch's opening, where it hides no cup that must be chosen for long."""
    if age_s > RIVAL_S:
        return
    stage, words = layout.stage, "ARCH RIVAL!"
    size = min(round(stage.width / 11), 68)
    shift = 0.0 if still else eased(age_s / SWEEP_S) - 1 + eased((age_s - RIVAL_S) / SWEEP_S + 1)
    middle = complex(stage.centre.real + shift * stage.width, layout.whole.bottom - size)
    band = Box.around(middle, marks.text_width(canvas, words, size) + 3.2 * size, 1.6 * size)
    canvas.card(band, theme.RIVAL, 0.8 * size, 7)
    canvas.text(words, middle - 3j, size, theme.WHITE, True, outlined=True)
    for side in (-1, 1):
        marks.edged(canvas, STAR, middle - 2j + side * (band.width / 2 - 0.85 * size), 0.36 * size, theme.ACCENT)
