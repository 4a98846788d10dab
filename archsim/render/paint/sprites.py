"""Smooth-edged images. pygame cannot fill a shape smoothly, so Pillow draws it large and shrinks it."""

from functools import lru_cache

import numpy as np
import pygame
from PIL import Image, ImageDraw, ImageFilter

from archsim.render.paint.outlines import Outline
from archsim.render.paint.theme import Colour

OVERSAMPLE = 3


class Sketch:
    """A picture in layers, about a centre, in units with y up."""

    def __init__(self, half_size: complex, pixels_per_unit: float, colour: Colour, centre: complex = 0) -> None:
        self._scale, self._centre = pixels_per_unit, centre
        self._size = (2 * int(half_size.real * pixels_per_unit) + 4, 2 * int(half_size.imag * pixels_per_unit) + 4)
        # Clear pixels carry the main colour, or turning the sprite would darken its edges.
        self._image = Image.new("RGBA", self._size, (*colour, 0))

    def fill(self, outline: Outline, colour: Colour, opacity: float = 1.0, blur: float = 0.0) -> "Sketch":
        width, height = self._size
        points = ((outline - self._centre).conj() * self._scale + complex(width, height) / 2) * OVERSAMPLE
        mask = Image.new("L", (width * OVERSAMPLE, height * OVERSAMPLE))
        ImageDraw.Draw(mask).polygon([(p.real, p.imag) for p in points.tolist()], fill=round(255 * opacity))
        mask = mask.reduce(OVERSAMPLE)
        layer = Image.new("RGBA", self._size, colour)
        layer.putalpha(mask.filter(ImageFilter.GaussianBlur(blur * self._scale)) if blur else mask)
        self._image.alpha_composite(layer)
        return self

    def surface(self) -> pygame.Surface:
        return _surface(self._image)


@lru_cache(maxsize=256)
def rounded(width: int, height: int, radius: int, colour: Colour, line: int, opacity: int = 255) -> pygame.Surface:
    """A rounded rectangle: filled, or its outline if `line` is a width. Only a corner is oversampled."""
    radius = max(min(radius, width // 2, height // 2), line, 1)
    side = 2 * radius + 1
    mask = Image.new("L", (side * OVERSAMPLE,) * 2)
    box = (0, 0, side * OVERSAMPLE - 1, side * OVERSAMPLE - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, radius * OVERSAMPLE, 0 if line else opacity, opacity, line * OVERSAMPLE)
    alpha = np.asarray(mask.reduce(OVERSAMPLE))
    for axis, length in enumerate((height, width)):
        alpha = np.repeat(alpha, [1] * radius + [max(length - 2 * radius, 0)] + [1] * radius, axis=axis)
    image = Image.new("RGBA", alpha.shape[::-1], colour)
    image.putalpha(Image.fromarray(alpha))
    surface = _surface(image)
    if opacity == 255:  # nearly all its pixels are solid or clear, and in runs they are copied many times faster
        surface.set_alpha(255, pygame.RLEACCEL)
    return surface


@lru_cache(maxsize=128)
def faded(image: pygame.Surface, opacity: float) -> pygame.Surface:
    """SDL could fade it while it blends, but takes five times as long then."""
    twin = image.copy()
    alpha = pygame.surfarray.pixels_alpha(twin)
    np.multiply(alpha, np.float32(opacity), out=alpha, casting="unsafe")
    return twin


@lru_cache(maxsize=256)
def emblem(outline: tuple[complex, ...], radius: int, colour: Colour) -> pygame.Surface:
    """An outline of about unit radius, at this many pixels."""
    return Sketch(1.15 + 1.15j, radius, colour).fill(np.array(outline), colour).surface()


@lru_cache(maxsize=2)
def room(width: int, height: int, table_y: int | None) -> pygame.Surface:
    """A wall lit in the middle, so that dark things stand out against it, and the table."""
    y, x = np.mgrid[0 : 1 : height * 1j, -1 : 1 : width * 1j].astype(np.float32)
    light = np.exp(-((x / 0.8) ** 2) - ((y - 0.72) / 0.6) ** 2)[..., None]
    dark, lamp, wood, shadow = np.array([(15, 15, 34), (52, 52, 88), (150, 104, 76), (104, 72, 44)], np.float32)
    pixels = dark + light * lamp
    if table_y is not None:
        depth = np.clip((y[table_y:] - table_y / height) * 14, 0, 1)[..., None]
        pixels[table_y:] = (wood - depth * shadow) * (0.45 + 0.55 * light[table_y:])
        pixels[table_y : table_y + max(height // 360, 1)] *= 1.35
    pixels += np.random.default_rng(0).random((height, width, 1), np.float32)  # dithering hides the bands
    surface = pygame.Surface((width, height), depth=32)
    surface.blit(pygame.image.frombytes(pixels.astype(np.uint8).tobytes(), (width, height), "RGB"), (0, 0))
    return surface


def _surface(image: Image.Image) -> pygame.Surface:
    # In the screen's own byte order, which SDL blends several times faster.
    return pygame.image.frombuffer(image.tobytes("raw", "BGRA"), image.size, "BGRA").copy()
