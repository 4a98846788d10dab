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
        """`paint` is given a canvas of the box's size, with a plain wall and a table on it."""
        area = canvas.rectangle(box)
        if subject not in self._kept or self._kept[subject].get_size() != area.size:
            small = Canvas(pygame.Surface(area.size, depth=32), canvas.scale)
            paint_wall(small)
            small.panel(small.box.grown(4)._replace(y=0.8 * small.box.height), WOOD, 1)
            paint(small)
            still = sprites.rounded(*area.size, canvas.size(12), theme.WHITE, 0, 254).copy()
            still.blit(small.surface, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
            self._kept[subject] = still
        canvas.surface.blit(self._kept[subject], area)

    def forget(self, subject: Hashable) -> None:
        self._kept.pop(subject, None)


def paint_wall(canvas: Canvas) -> None:
    ends = pygame.Surface((1, 2), depth=32)
    ends.set_at((0, 0), WALL_TOP)
    ends.set_at((0, 1), WALL_FOOT)
    pygame.transform.smoothscale(ends, canvas.surface.get_size(), canvas.surface)
