"""Glossy plastic, shaded pixel by pixel. One relief serves every colour."""

from functools import lru_cache
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image

from archsim.render.paint.outlines import Outline
from archsim.render.paint.sprites import surface_of
from archsim.render.paint.theme import DARK, Colour

Field = NDArray[np.floating[Any]]  # a number for each pixel
LIGHT = complex(-0.55, 0.83)  # the way to the lamp


class Relief:
    """A picture about a centre, in units with y up. A tone is 0 for deep shade, 1 for the colour and 2 for white."""

    def __init__(self, half_size: complex, pixels_a_unit: float, centre: complex = 0) -> None:
        across, up = (int(half * pixels_a_unit) + 2 for half in (half_size.real, half_size.imag))
        self.pixel = 1 / pixels_a_unit
        self.x: Field = ((np.arange(-across, across) + 0.5) * self.pixel + centre.real).astype(np.float32)[None]
        self.y: Field = (centre.imag - (np.arange(-up, up) + 0.5) * self.pixel).astype(np.float32)[:, None]
        self._tone, self._alpha = np.zeros((2, 2 * up, 2 * across), np.float32)  # the tone is weighted by the alpha

    def along(self, start: complex, end: complex) -> tuple[Field, Field]:
        """How far each pixel lies along this line from its start, and to the left of it."""
        way, x, y = (
            complex(end - start) / float(abs(end - start)),
            self.x - float(start.real),
            self.y - float(start.imag),
        )
        return x * way.real + y * way.imag, y * way.real - x * way.imag

    def depth_in(self, outline: Outline) -> Field:
        """Each pixel's distance from the outline, which is negative outside it."""
        nearest, inside = np.full_like(self._alpha, np.inf), np.zeros(self._alpha.shape, bool)
        for start, end in zip(outline.tolist(), np.roll(outline, -1).tolist(), strict=True):
            if start != end:
                ahead, left = self.along(start, end)
                np.minimum(nearest, (ahead - ahead.clip(0, abs(end - start))) ** 2 + left**2, out=nearest)
                inside ^= ((self.y < start.imag) != (self.y < end.imag)) & ((left > 0) == (end.imag > start.imag))
        return np.where(inside, np.sqrt(nearest), -np.sqrt(nearest))

    def cover(self, depth: Field) -> Field:
        """The share of each pixel that is inside."""
        return (depth / self.pixel + 0.5).clip(0, 1)

    def lit(self, height: Field) -> Field:
        """How much a surface of these heights faces the lamp: about 1 on a steep slope towards it, and -1 away."""
        down, right = np.gradient(height, self.pixel)
        return np.asarray(down * LIGHT.imag - right * LIGHT.real)

    def lay(self, tone: Field | float, alpha: Field) -> "Relief":
        self._tone += (tone - self._tone) * alpha
        self._alpha += (1 - self._alpha) * alpha
        return self

    def surface(self, colour: Colour) -> pygame.Surface:
        # Clear pixels take the plain colour, or turning the sprite would darken its edges.
        tone = (self._tone + 1e-4) / (self._alpha + 1e-4)
        pixels = _ramp(colour)[(127.5 * tone).clip(0, 255).astype(np.uint8)]
        pixels[..., 3] = 255 * self._alpha + 0.5
        return surface_of(Image.fromarray(pixels))


def bump(offset: Field, width: float) -> Field:
    """1 where the offset is nothing, fading away over about this width."""
    return np.exp(-np.minimum((offset / width) ** 2, 30))


@lru_cache(maxsize=32)
def _ramp(colour: Colour) -> NDArray[np.uint8]:
    """Plastic grows richer in the shade, not greyer."""
    paint = np.array(colour)
    stops = np.array([DARK, 0.62 * paint.max() * (paint / paint.max()) ** 1.8, paint, (255, 255, 255)])
    channels = [np.interp(np.linspace(0, 2, 256), (0, 0.5, 1, 2), channel) for channel in stops.T]
    return np.column_stack([*channels, np.zeros(256)]).round().astype(np.uint8)
