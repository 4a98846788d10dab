"""Small pictures with rounded corners, which are painted once."""

from collections.abc import Callable, Hashable

import pygame

from archsim.render.paint import sprites, theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas

WALL_TOP: theme.Colour = (14, 30, 58)
WALL_FOOT: theme.Colour = (34, 84, 112)
WOOD: theme.Colour = (168, 108, 60)


class Stills:
    """Keeps each picture until it is asked for in another size."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, pygame.Surface] = {}

    def draw(self, canvas: Canvas, box: Box, subject: Hashable, paint: Callable[[Canvas], object]) -> None:
        """`paint` is given a canvas of the box's size, with a plain wall on it."""
        area = canvas.rectangle(box)
        if subject not in self._kept or self._kept[subject].get_size() != area.size:
            wall = pygame.Surface((1, 2), depth=32)
            wall.set_at((0, 0), WALL_TOP)
            wall.set_at((0, 1), WALL_FOOT)
            small = Canvas(pygame.transform.smoothscale(wall, area.size), canvas.scale)
            paint(small)
            still = sprites.rounded(*area.size, canvas.size(12), theme.WHITE, 0, 254).copy()
            still.blit(small.surface, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
            self._kept[subject] = still
        canvas.surface.blit(self._kept[subject], area)


def draw_table(canvas: Canvas, foot_y: float) -> None:
    """In a still, for things that stand at this height."""
    top = foot_y - 0.1 * canvas.box.height
    canvas.panel(Box(-4, top, canvas.box.width + 8, canvas.box.height), WOOD, 1)
    canvas.panel(Box(-4, top, canvas.box.width + 8, 2), theme.mix(WOOD, theme.DARK, 0.35), 1)
