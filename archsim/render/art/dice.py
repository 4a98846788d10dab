"""The dice."""

import cmath
import math
import random

import numpy as np

from archsim.render.art.gauges import symbol
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.rules.state import Dice
from archsim.toy.shape.plane import moved
from archsim.toy.spec.colours import ARCH_RIVAL
from archsim.toy.spec.model import Toy

_PIPS = {
    1: [0j],
    2: [-1 - 1j, 1 + 1j],
    3: [-1 - 1j, 0j, 1 + 1j],
    4: [-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j],
    5: [-1 - 1j, 1 - 1j, 0j, -1 + 1j, 1 + 1j],
    6: [-1 - 1j, -1, -1 + 1j, 1 - 1j, 1, 1 + 1j],
}
_CUBE = np.array([(0.7 + 0.7j + cmath.rect(0.3, a * math.pi / 6)) * 1j**k for k in range(4) for a in range(4)])
_HEXAGON = 1j * np.exp(1j * np.pi / 3 * np.arange(6))


def draw_dice(canvas: Canvas, toy: Toy, box: Box, dice: Dice | None, removal: bool, tumble_s: float) -> None:
    """While they tumble, the faces shown are for show only."""
    canvas.panel(box, theme.PANEL)
    spin, hop = 14 * max(tumble_s, 0) ** 2, -22j * abs(math.sin(tumble_s * 11)) * max(tumble_s, 0)
    if tumble_s > 0.1:
        rng = random.Random(int(tumble_s * 12))
        dice = Dice(rng.choice(toy.dice.numbers), rng.choice(toy.dice.colours))
    centre = box.centre - 11j + hop
    if not removal:
        canvas.shape(moved(_CUBE * 28, centre - 41, spin), theme.INK if dice else theme.RAISED)
        if dice and dice.number in _PIPS:
            for pip in _PIPS[dice.number]:
                canvas.disc(centre - 41 + pip * cmath.rect(14, spin), 5, theme.DARK)
        else:
            canvas.text(str(dice.number) if dice else "?", centre - 41, 28, theme.DARK if dice else theme.MUTED, True)
        centre += 39
    colour = theme.PAINTS.get(dice.colour, theme.RIVAL) if dice else theme.RAISED
    canvas.shape(moved(_HEXAGON * 37, centre, -spin), theme.mix(colour, theme.DARK, 0.25))
    canvas.shape(moved(_HEXAGON * 30, centre, -spin), colour)
    if not dice:
        canvas.text("?", centre, 28, theme.MUTED, True)
    elif dice.colour == ARCH_RIVAL:
        canvas.text("ARCH", centre - 8j, 15, theme.DARK, True)
        canvas.text("RIVAL", centre + 8j, 15, theme.DARK, True)
    else:
        canvas.emblem(symbol(toy, dice.colour), centre, 16, theme.DARK)
    if dice and tumble_s <= 0:
        name = dice.colour.upper() if dice.colour == ARCH_RIVAL else dice.colour
        caption = f"{dice.number} · {name}" if dice.number else name
        canvas.text(caption, complex(box.centre.real, box.y + box.height - 17), 16, theme.INK, True)
