"""Drawing on a stage of 1280 by 720 units, which is scaled to fit any window."""

import cmath
import math
from typing import NamedTuple

import numpy as np
import pygame
from PIL import Image

from archsim.screen.ui import lettering, sprites
from archsim.screen.ui.outlines import Outline
from archsim.screen.ui.theme import INK, Colour

WIDTH, HEIGHT = 1280, 720
MIDDLE = WIDTH / 2


class Box(NamedTuple):
    """A rectangle on the stage, from its top left corner."""

    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> complex:
        return complex(self.x + self.width / 2, self.y + self.height / 2)

    def holds(self, point: complex) -> bool:
        return 0 <= point.real - self.x <= self.width and 0 <= point.imag - self.y <= self.height

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


class Canvas:
    """Stage points are complex numbers, with y down."""

    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface
        width, height = surface.get_size()
        self.scale = max(min(width / WIDTH, height / HEIGHT), 0.05)
        self.origin = (complex(width, height) - complex(WIDTH, HEIGHT) * self.scale) / 2

    def pixel(self, point: complex) -> tuple[int, int]:
        point = self.origin + point * self.scale
        return round(point.real), round(point.imag)

    def rectangle(self, box: Box) -> pygame.Rect:
        return pygame.Rect(self.pixel(complex(box.x, box.y)), (self.size(box.width), self.size(box.height)))

    def stage_point(self, pixel: tuple[int, int]) -> complex:
        return (complex(*pixel) - self.origin) / self.scale

    def size(self, length: float) -> int:
        return max(round(length * self.scale), 1)

    def image(self) -> Image.Image:
        """A copy of what has been drawn."""
        return Image.frombytes("RGB", self.surface.get_size(), pygame.image.tobytes(self.surface, "RGB"))

    def backdrop(self, table_y: float | None = None) -> None:
        table = None if table_y is None else self.pixel(1j * table_y)[1]
        self.surface.blit(sprites.room(*self.surface.get_size(), table), (0, 0))

    def shade(self) -> None:
        """Darken all that has been drawn, to set a dialogue off."""
        self.surface.blit(sprites.rounded(*self.surface.get_size(), 0, (8, 8, 20), 0, 170), (0, 0))

    def stamp(self, image: pygame.Surface, centre: complex, opacity: float = 1.0) -> None:
        image.set_alpha(round(255 * opacity))
        corner = self.origin + centre * self.scale - complex(*image.get_size()) / 2
        self.surface.blit(image, (round(corner.real), round(corner.imag)))

    def panel(self, box: Box, colour: Colour, radius: float = 12, line: float = 0) -> None:
        shape = (self.size(box.width), self.size(box.height), self.size(radius))
        image = sprites.rounded(*shape, colour, self.size(line) if line else 0)
        self.surface.blit(image, self.pixel(complex(box.x, box.y)))

    def disc(self, centre: complex, radius: float, colour: Colour, line: float = 0) -> None:
        self.panel(Box(centre.real - radius, centre.imag - radius, 2 * radius, 2 * radius), colour, radius, line)

    def emblem(self, outline: Outline, centre: complex, radius: float, colour: Colour) -> None:
        self.stamp(sprites.emblem(tuple(outline.round(2).tolist()), self.size(radius), colour), centre)

    def shape(self, outline: Outline, colour: Colour, edge: Colour | None = None, smooth: bool = True) -> None:
        """A large polygon, too costly to turn as a sprite; smooth lines hide its stepped edge."""
        pygame.draw.polygon(self.surface, colour, self._pixels(outline, 0.5 + 0.5j))
        if smooth:
            self.stroke(np.append(outline, outline[0]), edge or colour, 1.8)

    def stroke(self, line: Outline, colour: Colour, width: float) -> None:
        """pygame's smooth lines are one pixel wide, so the line is drawn at several offsets."""
        radius = max(width * self.scale - 1, 0.8) / 2
        if radius > 1:
            pygame.draw.lines(self.surface, colour, False, self._pixels(line, 0.5 + 0.5j), int(2 * radius))
        count = 2 if radius < 0.6 else int(4 * radius) + 1
        for index in range(count):
            offset = cmath.rect(radius, math.tau * (index / count + 1 / 6))
            pygame.draw.aalines(self.surface, colour, False, self._pixels(line, offset))

    def text(
        self,
        text: str,
        at: complex,
        size: float = 18,
        colour: Colour = INK,
        bold: bool = False,
        align: float = 0.5,
        width: float = WIDTH - 40,
    ) -> float:
        """One line, centred on `at` in height; `align` is 0 for left and 1 for right. Returns its width."""
        text, pixels = lettering.fitted(text, self.size(size), bold, self.size(width))
        image = lettering.rendered(text, pixels, colour, bold)
        drawn = image.get_width() / self.scale
        self.stamp(image, at + (0.5 - align) * drawn)
        return drawn

    def paragraph(
        self, text: str, box: Box, size: float = 18, colour: Colour = INK, bold: bool = False, align: float = 0.5
    ) -> None:
        """Wrapped text, made smaller until it fits. Centred text is centred in height too."""
        while True:
            lines = lettering.wrapped(text, self.size(size), bold, self.size(box.width))
            if len(lines) * size * 1.35 <= box.height or size <= 11:
                break
            size -= 1
        top = box.y + (box.height - len(lines) * size * 1.35) * align
        for row, line in enumerate(lines):
            at = complex(box.x + align * box.width, top + (row + 0.5) * size * 1.35)
            self.text(line, at, size, colour, bold, align, box.width + 4)

    def _pixels(self, points: Outline, offset: complex) -> list[list[float]]:
        pixels: list[list[float]] = (points * self.scale + (self.origin + offset))[:, None].view(float).tolist()
        return pixels
