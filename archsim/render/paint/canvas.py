"""Drawing on a stage whose units are scaled to the picture, and whose shape is the picture's own."""

import cmath
import math
from collections.abc import Callable

import pygame
from PIL import Image

from archsim.render.paint import lettering, room, sprites
from archsim.render.paint.boxes import Box
from archsim.render.paint.outlines import Outline
from archsim.render.paint.theme import DARK, INK, PANEL, Colour

WIDTH, HEIGHT = 1280, 720  # the stage of a film
LEAST_SHORT_SIDE, LEAST_LONG_SIDE = 450, 800  # A window's stage is never smaller, so every layout must fit this.
FADES = 40  # steps of opacity
TABLE_DEPTH = 70.0  # how far the table is seen to reach behind the toy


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

    def __init__(self, surface: pygame.Surface, scale: float | None = None) -> None:
        """`scale` is in pixels a unit. Without it, the stage is at least a film's."""
        self.surface = surface
        width, height = surface.get_size()
        self.scale = max(scale or min(width / WIDTH, height / HEIGHT), 0.01)
        self.box = Box(0, 0, width / self.scale, height / self.scale)

    @classmethod
    def of_window(cls, surface: pygame.Surface, text_size: float = 1.0) -> "Canvas":
        """A small window has a smaller stage, and so has one with large text, so that words stay large enough."""
        short, long = sorted(surface.get_size())
        units = max(min(max(360 + short / 2, 540), HEIGHT) / text_size, LEAST_SHORT_SIDE)
        return cls(surface, min(short / units, long / max(LEAST_LONG_SIDE, 4 / 3 * units)))

    @property
    def portrait(self) -> bool:
        return self.box.height > self.box.width

    def pixel(self, point: complex) -> tuple[int, int]:
        return round(point.real * self.scale), round(point.imag * self.scale)

    def rectangle(self, box: Box) -> pygame.Rect:
        return pygame.Rect(self.pixel(complex(box.x, box.y)), (self.size(box.width), self.size(box.height)))

    def stage_point(self, pixel: tuple[int, int]) -> complex:
        return complex(*pixel) / self.scale

    def size(self, length: float) -> int:
        return max(round(length * self.scale), 1)

    def image(self) -> Image.Image:
        """A copy of what has been drawn."""
        return Image.frombytes("RGB", self.surface.get_size(), pygame.image.tobytes(self.surface, "RGB"))

    def backdrop(self, table_y: float | None = None, depth: float = TABLE_DEPTH, drift: complex = 0) -> None:
        """The room, with a table on which things stand at `table_y`. `drift` moves the wall, by -1 to 1 each way."""
        width, height = self.surface.get_size()
        edge = height if table_y is None else min(max(self.pixel(1j * (table_y - depth))[1], 0), height)
        left, top = (round(side * room.SPARE * (1 - way)) for side, way in ((width, drift.real), (height, drift.imag)))
        self.surface.blit(room.wall(width, height), (0, 0), (left, top, width, edge))
        if edge < height:
            self.surface.blit(room.table_top(width, height), (0, edge))

    def shade(self, opacity: float = 0.66) -> None:
        """Darken all that has been drawn, to set words off."""
        self.surface.blit(sprites.rounded(*self.surface.get_size(), 0, DARK, 0, round(255 * opacity)), (0, 0))

    def stamp(self, image: pygame.Surface, centre: complex, opacity: float = 1.0) -> None:
        if opacity < 1:
            image = sprites.faded(image, round(max(opacity, 0) * FADES) / FADES)
        corner = centre * self.scale - complex(*image.get_size()) / 2
        self.surface.blit(image, (round(corner.real), round(corner.imag)))

    def panel(self, box: Box, colour: Colour, radius: float = 12, line: float = 0, opacity: float = 1.0) -> None:
        shape = (self.size(box.width), self.size(box.height), self.size(radius))
        image = sprites.rounded(*shape, colour, self.size(line) if line else 0, round(255 * opacity))
        self.surface.blit(image, self.pixel(complex(box.x, box.y)))

    def card(self, box: Box, colour: Colour = PANEL, radius: float = 18, lip: float = 0) -> None:
        """A slab of glossy plastic that casts a shadow. The lowest `lip` of the box is its darker side."""
        shape = self.size(box.width), self.size(box.height), self.size(radius), self.size(lip) if lip else 0
        self.stamp(sprites.slab(*shape, colour, self.size(1)), box.centre)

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
        count = 2 if radius < 0.6 else max(int(2.4 * radius) + 1, 3)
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
        width: float | None = None,
        outlined: bool = False,
    ) -> float:
        """One line, centred on `at` in height; `align` is 0 for left and 1 for right. Returns its width.

        Text that is `outlined` can be read on anything.
        """
        text, pixels = lettering.fitted(text, self.size(size), bold, self.size(width or self.box.width - 40))
        image = (lettering.outlined if outlined else lettering.rendered)(text, pixels, colour, bold)
        drawn = lettering.width_of(text, pixels, bold) / self.scale
        self.stamp(image, at + (0.5 - align) * drawn)
        return drawn

    def paragraph(
        self,
        text: str,
        box: Box,
        size: float = 18,
        colour: Colour = INK,
        bold: bool = False,
        align: float = 0.5,
        outlined: bool = False,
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
            self.text(line, at, size, colour, bold, align, box.width + 4, outlined)

    def _pixels(self, points: Outline, offset: complex) -> list[list[float]]:
        pixels: list[list[float]] = (points * self.scale + offset)[:, None].view(float).tolist()
        return pixels
