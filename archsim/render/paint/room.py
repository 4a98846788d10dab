"""The room behind every scene: a lamplit wall, out of focus, and a wooden table."""

import math
import random
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from archsim.render.paint.theme import Colour, mix

DRAFT = 360  # pixels along the wall's shorter side as it is drawn; it is blurred, so it can be enlarged at will
SPARE = 0.05  # The wall is this share of its size larger on every side, so that it can drift behind a moving camera.
BOOKS: tuple[Colour, ...] = ((196, 84, 84), (222, 170, 84), (70, 150, 160), (120, 104, 190), (96, 160, 110))
HALO = 32  # pixels of the draft that a fairy light's glow reaches
NIGHT: Colour = (16, 36, 62)
Pixels = NDArray[np.float32]


@lru_cache(maxsize=2)
def wall(width: int, height: int) -> pygame.Surface:
    """For a picture of this size. Its middle is kept plain, since the toy stands before it."""
    size = math.ceil(width * (1 + 2 * SPARE)) + 2, math.ceil(height * (1 + 2 * SPARE)) + 2
    across, down = (round(DRAFT * side / min(size)) for side in size)
    image = Image.fromarray(_paint(across, down).astype(np.uint8))
    pen, rng = ImageDraw.Draw(image, "RGBA"), random.Random(3)
    inset = 0.0 if across > down else -0.13 * DRAFT
    _window(pen, rng, across - inset - 0.43 * DRAFT, 0.42 * down - 0.19 * DRAFT)
    _shelves(pen, rng, inset, 0.42 * down)
    pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(0.0085 * DRAFT)), np.float32)
    y, x = _grid(across, down)
    pixels = (pixels + _fairy_lights(across, down)) * (1.06 - 0.3 * x**2 - 0.5 * (y - 0.55) ** 2)
    enlarged = Image.fromarray(pixels.clip(0, 250).astype(np.uint8)).resize(size, Image.Resampling.BILINEAR)
    # A little noise hides the bands of a slow gradient.
    return _surface(np.asarray(enlarged) + np.random.default_rng(0).integers(0, 2, (*size[::-1], 1), np.uint8))


@lru_cache(maxsize=2)
def table_top(width: int, height: int) -> pygame.Surface:
    """From its far edge towards the viewer. The grain grows coarser as it comes nearer."""
    rng, rows = np.random.default_rng(5), min(height, 900)
    y, x = _grid(DRAFT, rows)
    y *= height / min(width, height)
    nearness = np.log(y + 0.22)
    waves = sum(np.sin(turns * x + rng.uniform(0, 7) + 9 * nearness) / turns for turns in (1.7, 3.1, 6.3))
    line = nearness + 0.012 * waves
    grain = np.zeros_like(line)
    for lines, strength in ((14, 0.05), (70, 0.04), (230, 0.028)):
        grain += strength * np.interp(lines * (line + 2), np.arange(5 * lines), rng.normal(size=5 * lines))
    lamp = np.exp(-((x / 0.95) ** 2) - ((y - 0.09) / 0.42) ** 2)
    shade, lit = np.array([(74, 40, 28), (206, 136, 78)], np.float32)
    pixels = (shade + (lit - shade) * lamp) * (1 + grain) * (0.72 + 0.28 * np.minimum(y / 0.05, 1))
    pixels += 46 * np.exp(-y / 0.004)  # the far edge catches the light
    image = Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).resize((width, height), Image.Resampling.BILINEAR)
    return _surface(np.asarray(image))


def _grid(across: int, down: int) -> tuple[Pixels, Pixels]:
    """Down from 0 to 1, and across from -1 to 1, with an axis for the colours."""
    return np.linspace(0, 1, down, dtype=np.float32)[:, None, None], np.linspace(-1, 1, across, dtype=np.float32)[
        :, None
    ]


def _paint(across: int, down: int) -> Pixels:
    y, x = _grid(across, down)
    pool = np.exp(-((x / 0.75) ** 2) - ((y - 0.55) / 0.5) ** 2)
    lamp = np.exp(-(((x + 0.95) / 0.5) ** 2) - ((y - 0.3) / 0.45) ** 2)
    pixels: Pixels = np.array(NIGHT, np.float32) + pool * (22, 62, 62) + lamp * (70, 44, 8)
    return pixels


def _window(pen: ImageDraw.ImageDraw, rng: random.Random, left: float, top: float) -> None:
    width, height = 0.34 * DRAFT, 0.42 * DRAFT
    pen.rounded_rectangle((left - 6, top - 6, left + width + 6, top + height + 8), 4, (52, 84, 110))
    for row in range(round(height)):
        pen.line((left, top + row, left + width, top + row), mix((22, 28, 84), (128, 74, 128), (row / height) ** 2))
    pen.ellipse((left + 22, top + 20, left + 42, top + 40), (240, 232, 200))
    for house in range(7):
        x, roof = left + house * width / 7, top + height * rng.uniform(0.62, 0.86)
        pen.rectangle((x, roof, x + width / 7, top + height), (18, 22, 52))
        for _ in range(2):
            lit = complex(x + rng.uniform(2, 11), rng.uniform(roof + 3, top + height - 6))
            pen.rectangle((lit.real, lit.imag, lit.real + 3, lit.imag + 4), (255, 208, 120))
    pen.line((left + width / 2, top, left + width / 2, top + height), (52, 84, 110), 4)
    pen.line((left, top + height * 0.45, left + width, top + height * 0.45), (52, 84, 110), 4)


def _shelves(pen: ImageDraw.ImageDraw, rng: random.Random, left: float, top: float) -> None:
    length, lower = 0.36 * DRAFT, top + 0.2 * DRAFT
    for board, books in ((top, 0.5), (lower, 0.93)):
        pen.rectangle((left, board + 4, left + length, board + 13), (0, 0, 0, 50))
        pen.rectangle((left, board, left + length, board + 5), (150, 100, 64))
        x = left
        while x < left + books * length - 8:
            thick = rng.uniform(6, 11)
            pen.rectangle((x, board - rng.uniform(30, 48), x + thick - 1.5, board), mix(rng.choice(BOOKS), NIGHT, 0.35))
            x += thick
    pot = complex(left + 0.76 * length, top)
    for leaf in range(7):
        tip = pot - 16j + rng.uniform(24, 38) * np.exp(-1j * (0.5 + 0.36 * leaf))
        pen.line((pot.real, pot.imag - 14, tip.real, tip.imag), (56, 132, 96), 7)
    pen.polygon([(pot.real + x, pot.imag + y) for x, y in ((-9, 0), (9, 0), (12, -19), (-12, -19))], (190, 110, 78))


def _fairy_lights(across: int, down: int) -> Pixels:
    """Two swags of them, at the sides, where no words are."""
    light = np.zeros((down + 2 * HALO, across + 2 * HALO + 1, 3), np.float32)
    away = np.hypot(*np.mgrid[-HALO:HALO, -HALO:HALO])[..., None]
    bulb = 0.62 * np.clip((5.5 - away) / 2, 0, 1) + 0.22 * np.exp(-((away / 14) ** 2))
    tints = np.array([(150, 112, 50), (140, 70, 80), (150, 120, 70), (50, 120, 110)], np.float32)
    for number, share in enumerate(np.linspace(0, 1, 8).tolist() * 2):
        reach = share * 0.3 * across
        x, y = round(reach if number < 8 else across - reach), round(DRAFT * (0.2 - 0.42 * (share - 0.32) ** 2))
        light[y : y + 2 * HALO, x : x + 2 * HALO] += tints[number % 4] * bulb
    return light[HALO : HALO + down, HALO : HALO + across]


def _surface(pixels: NDArray[np.uint8]) -> pygame.Surface:
    size = pixels.shape[1], pixels.shape[0]
    surface = pygame.Surface(size, depth=32)
    surface.blit(pygame.image.frombytes(pixels.tobytes(), size, "RGB"), (0, 0))
    return surface
