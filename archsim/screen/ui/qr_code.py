"""A link as a QR code."""

from functools import lru_cache

import numpy as np
import pygame

from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas

QUIET_MODULES = 4  # of white on each side, as the standard asks


def draw_qr_code(canvas: Canvas, box: Box, text: str) -> None:
    """On a white card that fills a square box."""
    canvas.panel(box, theme.WHITE, 0.04 * box.width)
    canvas.stamp(_sprite(text, canvas.size(box.width)), box.centre)


@lru_cache(maxsize=2)
def _sprite(text: str, card_pixels: int) -> pygame.Surface:
    """Every module is the same whole number of pixels, so that no edge is blurred."""
    import segno  # only now, so that a window in which nobody hosts starts no later

    dark = np.array(segno.make_qr(text).matrix, bool).T
    pixels = max(card_pixels // (len(dark) + 2 * QUIET_MODULES), 1)
    modules = np.where(dark[..., None], theme.DARK, theme.WHITE).astype(np.uint8)
    return pygame.surfarray.make_surface(modules.repeat(pixels, 0).repeat(pixels, 1))
