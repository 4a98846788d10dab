"""The game's name, in fat plastic letters that stand along an arch."""

import cmath
import math
from functools import lru_cache

import pygame
from PIL import Image, ImageChops, ImageDraw, ImageFont

from archsim.files.assets import asset
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.sprites import surface_of

NAME = "archsim"
PAINTS = ("red", "orange", "yellow", "green", "blue", "purple", "pink")
WIDTH, HEIGHT, BEND = 5.6, 1.5, 7.0  # of the picture, and the radius of its arch, in letter sizes
WOBBLES_DEG = (2, -3, 3, -2, 2, -7, 1)


def draw_logo(canvas: Canvas, box: Box) -> None:
    canvas.stamp(logo_sprite(canvas.size(min(box.width / WIDTH, box.height / HEIGHT))), box.centre)


def window_icon(shrunk: int = 4) -> pygame.Surface:
    """An arch of five cups, 256 pixels a side before it is shrunk."""
    picture = Image.new("RGBA", (256, 256), (*theme.DARK, 0))
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((0, 0, 255, 255), 56, theme.PANEL)
    for index, paint in enumerate(PAINTS[:5]):
        pen.arc((20, 44, 236, 260), 181 + 36 * index, 215 + 36 * index, theme.PAINTS[paint], 56)
    pen.polygon((20, 156, 236, 156, 236, 170, 128, 220, 20, 170), theme.WHITE)
    return surface_of(picture.reduce(shrunk))


@lru_cache(maxsize=2)
def logo_sprite(size: int) -> pygame.Surface:
    font = ImageFont.truetype(str(asset("fonts/Inter-ExtraBold.otf")), max(size, 4))
    picture = Image.new("RGBA", (round(WIDTH * size), round(HEIGHT * size)), (*theme.DARK, 0))
    widths = [font.getlength(letter) + 0.1 * size for letter in NAME]
    hub = complex(picture.width / 2, (0.58 + BEND) * size)
    for index, (letter, paint, wobble) in enumerate(zip(NAME, PAINTS, WOBBLES_DEG, strict=True)):
        angle = (sum(widths[:index]) + (widths[index] - sum(widths)) / 2) / (BEND * size)
        tile = _letter(letter, font, theme.PAINTS[paint]).rotate(wobble - math.degrees(angle), Image.Resampling.BICUBIC)
        corner = hub + cmath.rect(BEND * size, angle - math.pi / 2) - complex(*tile.size) / 2
        picture.alpha_composite(tile, (round(corner.real), round(corner.imag)))
    return surface_of(picture)


def _letter(letter: str, font: ImageFont.FreeTypeFont, colour: theme.Colour) -> Image.Image:
    size = font.size
    tile = Image.new("RGBA", (round(1.5 * size),) * 2, (*theme.DARK, 0))

    def shape(fatter: float, down: float = 0) -> Image.Image:
        mask, at = Image.new("L", tile.size), (tile.width / 2, tile.height / 2 + (0.28 + down) * size)
        ImageDraw.Draw(mask).text(at, letter, 255, font, "ms", stroke_width=round(fatter * size))
        return mask

    face = shape(0.025)
    shine = ImageChops.subtract(shape(0), shape(0.012, 0.045))
    fade = Image.linear_gradient("L").resize(tile.size).point(lambda down: min(max(300 - 2 * down, 0), 255))
    for paint, mask in (
        (theme.DARK, ImageChops.lighter(shape(0.075), shape(0.075, 0.08))),
        (theme.mix(colour, theme.DARK, 0.45), shape(0.025, 0.07)),
        (colour, face),
        (theme.mix(colour, theme.WHITE, 0.4), ImageChops.multiply(face, fade)),
        (theme.mix(colour, theme.WHITE, 0.8), shine),
    ):
        tile.paste((*paint, 255), mask=mask)
    return tile
