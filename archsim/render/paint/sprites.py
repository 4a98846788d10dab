"""Smooth-edged images. pygame cannot fill a shape smoothly, so Pillow draws it large and shrinks it."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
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
        return surface_of(self._image)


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
    surface = surface_of(image)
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


@lru_cache(maxsize=128)
def slab(width: int, height: int, radius: int, lip: int, colour: Colour, unit: int) -> pygame.Surface:
    """A rounded block, lit from above, in the middle of its shadow. `unit` is the pixels of a thin line."""
    margin, face = 9 * unit, max(height - lip, 2)
    radius = max(min(radius, width // 2, face // 2), 1)
    # Only its ends are worked out, and one column between them is repeated.
    end = min(radius + margin, width // 2)
    narrow = min(2 * end + 1, width)
    y, x = np.mgrid[-margin : height + margin, -margin : narrow + margin].astype(np.float32) + 0.5

    def inside(top: float, tall: float) -> NDArray[np.float32]:
        across, down = abs(x - narrow / 2) - narrow / 2 + radius, abs(y - top - tall / 2) - tall / 2 + radius
        depth: NDArray[np.float32] = (
            radius - np.hypot(across.clip(0), down.clip(0)) - np.maximum(across, down).clip(None, 0)
        )
        return depth[..., None]

    paint, down = np.array(colour, np.float32), (y / face).clip(0, 1)[..., None]
    top = paint * (1.06 - 0.2 * down) + (255 - paint) * 0.09 * (1 - down) ** 2
    top += (255 - top) * (1.6 - inside(0, face) / unit).clip(0, 1) * (0.06 + 0.3 * (1 - down) ** 3)
    on_top, solid = (inside(0, face) + 0.5).clip(0, 1), (inside(0, height) + 0.5).clip(0, 1)
    shadow = 0.42 * (0.6 + inside(3 * unit, height) / (9 * unit)).clip(0, 1) ** 2
    alpha = solid + (1 - solid) * shadow
    pixels = np.dstack([(top * on_top + 0.56 * paint * (1 - on_top)) * solid / alpha.clip(1e-3), 255 * alpha])
    repeats = np.ones(pixels.shape[1], int)
    repeats[len(repeats) // 2] += width - narrow
    surface = surface_of(Image.fromarray(np.repeat(pixels.clip(0, 255).astype(np.uint8), repeats, axis=1)))
    surface.set_alpha(255, pygame.RLEACCEL)
    return surface


@lru_cache(maxsize=32)
def shadow(width: int, height: int, darkness: float) -> pygame.Surface:
    """A soft oval. It is enlarged roughly, which its softness hides, so that a zoom can afford it in every frame."""
    return pygame.transform.scale(_shadow(darkness), (width, height))


@lru_cache(maxsize=8)
def _shadow(darkness: float) -> pygame.Surface:
    y, x = np.mgrid[-1:1:128j, -1:1:384j]
    image = Image.new("RGBA", x.shape[::-1], (30, 12, 14))
    image.putalpha(Image.fromarray((255 * darkness * (1 - x**2 - y**2).clip(0) ** 2).astype(np.uint8)))
    return surface_of(image)


def surface_of(image: Image.Image) -> pygame.Surface:
    # In the screen's own byte order, which SDL blends several times faster.
    return pygame.image.frombuffer(image.tobytes("raw", "BGRA"), image.size, "BGRA").copy()
