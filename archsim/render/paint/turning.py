"""Sprites at any angle and size. Turning one smoothly is slow, so each turn is kept, and a frame makes only a few."""

import math
from collections import OrderedDict
from collections.abc import Callable

import pygame

SHARPNESS = 1.15  # A sprite is drawn at least this much larger than it is shown.
LARGEST_RADIUS = 700  # pixels; past this a sprite is enlarged
ZOOM_NOTCHES = 256  # sizes for each doubling
EDGE_PIXELS = 1.1  # One notch of a turn moves a sprite's corners this far.
STALE_NOTCHES = 2  # While a frame has no time to spare, a turn that is this many notches out will do.
# In a picture of 1280 by 720; they grow with a larger one.
PIXELS_A_FRAME, PIXELS_KEPT = 130_000, 20_000_000

Finish = Callable[[pygame.Surface, float], pygame.Surface]


class Sprite:
    """Art that can be made at any size. `make` takes the pixels a unit, and draws it about `centre`.

    `finish` adds to the turned picture what does not turn with it, such as a shadow.
    """

    def __init__(
        self, make: Callable[[float], pygame.Surface], radius: float, centre: complex = 0, finish: Finish | None = None
    ) -> None:
        self.radius, self.centre, self.finish = radius, centre, finish
        self._make = make
        self._made: dict[float, pygame.Surface] = {}

    def master(self, pixels_a_unit: float) -> tuple[pygame.Surface, float]:
        """A picture from which to shrink it to this size, and that picture's own pixels a unit."""
        size = min(2.0 ** math.ceil(math.log2(SHARPNESS * pixels_a_unit)), LARGEST_RADIUS / self.radius)
        if size not in self._made:
            self._made[size] = self._make(size)
        return self._made[size], size


class Turner:
    """Turns sprites for one picture after another.

    One that is `hurried` draws roughly whatever it has no time for, as in a quick zoom, and catches up when things
    slow down. Its time is counted in pixels, so that a picture never depends on the clock.
    """

    def __init__(self, *, hurried: bool) -> None:
        self._hurried, self._enlargement = hurried, 1.0
        self._kept: OrderedDict[tuple[Sprite, int, int], pygame.Surface] = OrderedDict()
        self._kept_pixels, self._spare_pixels = 0, math.inf

    def start_frame(self, surface: pygame.Surface) -> None:
        """The first frame is never hurried."""
        self._enlargement = max(surface.get_width() * surface.get_height() / (1280 * 720), 1)
        self._spare_pixels = PIXELS_A_FRAME * self._enlargement if self._hurried and self._kept else math.inf

    def turned(self, sprite: Sprite, pixels_a_unit: float, angle_deg: float) -> pygame.Surface:
        zoom = round(math.log2(pixels_a_unit) * ZOOM_NOTCHES)
        size = 2 ** (zoom / ZOOM_NOTCHES)
        notches = 4 * math.ceil(math.tau * sprite.radius * size / EDGE_PIXELS / 4)
        notch = round(angle_deg / 360 * notches) % notches
        if (key := (sprite, zoom, notch)) in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key]
        master, made_at = sprite.master(size)
        if self._spare_pixels <= 0:
            for off in sorted(range(-STALE_NOTCHES, STALE_NOTCHES + 1), key=abs):
                if stale := self._kept.get((sprite, zoom, (notch + off) % notches)):
                    return stale
            return pygame.transform.rotate(pygame.transform.scale_by(master, size / made_at), angle_deg)
        # Never exactly upright, which pygame would draw by another method, half a pixel away.
        image = pygame.transform.rotozoom(master, 360 * notch / notches or 0.01, size / made_at)
        return self._keep(key, sprite.finish(image, size) if sprite.finish else image)

    def _keep(self, key: tuple[Sprite, int, int], image: pygame.Surface) -> pygame.Surface:
        self._kept[key] = image
        self._kept_pixels += _pixels(image)
        self._spare_pixels -= _pixels(image)
        while self._kept_pixels > PIXELS_KEPT * min(self._enlargement, 3):
            self._kept_pixels -= _pixels(self._kept.popitem(last=False)[1])
        return image


def _pixels(image: pygame.Surface) -> int:
    return image.get_width() * image.get_height()
