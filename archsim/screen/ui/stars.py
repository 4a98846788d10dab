"""Stars: an earned one is solid gold, one that can still be earned is hollow, and a lost one is small and broken."""

from functools import lru_cache
from typing import Literal

import numpy as np
import pygame

from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.moulding import Moulding, oval, softened
from archsim.render.paint.outlines import STAR

_CORNERS = STAR * np.resize([1, 1.14], 10) - 0.06j  # from the top, anticlockwise
_PLUMP = softened(*_CORNERS, cut=0.13)
_CRACK = np.array([0.13 - 0.25j, -0.13 + 0.08j, 0.1 + 0.42j])  # upwards


def draw_star(canvas: Canvas, centre: complex, radius: float, state: Literal["earned", "open", "lost"]) -> None:
    canvas.stamp(star_sprite(canvas.size(radius), state), centre)


def draw_stars(
    canvas: Canvas, centre: complex, earned: int, radius: float, rest: Literal["open", "lost"] = "open"
) -> None:
    """A row of three, of which the first are earned."""
    for star in range(3):
        draw_star(canvas, centre + (star - 1) * 2.3 * radius, radius, "earned" if star < earned else rest)


@lru_cache(maxsize=128)
def star_sprite(radius: int, state: str) -> pygame.Surface:
    art = Moulding(1.2, radius)
    if state == "earned":
        art.lump(_PLUMP, theme.ACCENT, 0.13, 0.05)
        for tip, notch in zip(_CORNERS[::2], _CORNERS[1::2], strict=True):
            art.fill(np.array([-0.06j, 0.9 * tip, notch]), (236, 128, 16), 0.34)
        art.fill(oval(0, 0.17, 0.07) * np.exp(0.5j) - 0.3 + 0.2j, theme.WHITE, 0.85)
    elif state == "open":
        art.fill(_PLUMP, theme.DARK, 0.4)
        art.line(np.append(_PLUMP, _PLUMP[0]) * complex(0.92), theme.mix(theme.ACCENT, theme.WHITE, 0.55), 0.15)
    else:
        left, right = np.append(_CORNERS[:6], _CRACK), np.concatenate([_CORNERS[5:], _CORNERS[:1], _CRACK[::-1]])
        for side, half in ((-1, left), (1, right)):
            art.lump(
                0.8 * half * np.exp(-0.1j * side) + 0.1 * side - 0.06j, theme.mix(theme.FAINT, theme.MUTED, 0.3), 0.06
            )
    return art.surface()
