"""Drawing on a stage of 1280 by 720 units, which is scaled to fit any window."""

import cmath
import math
from collections.abc import Callable
from typing import NamedTuple

import pygame
from PIL import Image

from archsim.render.paint import lettering, sprites
from archsim.render.paint.outlines import Outline
from archsim.render.paint.theme import INK, Colour

WIDTH, HEIGHT = 1280, 720
MIDDLE = WIDTH / 2
FADES = 40  # steps of opacity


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


class CachedLayer:
    """A part of the picture that seldom changes, and lies on nothing that does."""

    def __init__(self, box: Box) -> None:
        self._box = box
        self._kept: tuple[object, pygame.Surface] | None = None

    def draw(self, canvas: "Canvas", subject: object, draw: Callable[[], object]) -> None:
        """Call `draw` only if the subject, which is all that the picture depends on, has changed."""
        area = canvas.rectangle(self._box).clip(canvas.surface.get_rect())
        key = subject, area, canvas.surface.get_size()
        if self._kept and self._kept[0] == key:
            canvas.surface.blit(self._kept[1], area)
        else:
            draw()
            self._kept = key, canvas.surface.subsurface(area).copy()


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
        if opacity < 1:
            image = sprites.faded(image, round(max(opacity, 0) * FADES) / FADES)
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

    def shape(self, outline: Outline, colour: Colour, edge: Colour | None = None, line: float = 1.8) -> None:
        """A large polygon, too costly to turn as a sprite. A smooth line of this width hides its stepped edge."""
        pygame.draw.polygon(self.surface, colour, self._pixels(outline, 0.5 + 0.5j))
        if line:
            self.stroke(outline, edge or colour, line, closed=True)

    def stroke(self, line: Outline, colour: Colour, width: float, closed: bool = False) -> None:
        """pygame's smooth lines are one pixel wide, so the line is drawn at several offsets."""
        if width <= 1:
            pygame.draw.aalines(self.surface, colour, closed, self._pixels(line, 0))
            return
        radius = max(width * self.scale - 1, 0.8) / 2
        if radius > 1:
            pygame.draw.lines(self.surface, colour, closed, self._pixels(line, 0.5 + 0.5j), int(2 * radius))
        count = 2 if radius < 0.6 else int(4 * radius) + 1
        for index in range(count):
            offset = cmath.rect(radius, math.tau * (index / count + 1 / 6))
            pygame.draw.aalines(self.surface, colour, closed, self._pixels(line, offset))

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
