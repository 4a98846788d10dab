"""Sprites at any angle and size. Turning one smoothly is slow, so each turn is kept, and a frame makes only a few."""

import math
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

import pygame

SHARPNESS = 1.15  # A sprite is drawn at least this much larger than it is shown.
LARGEST_RADIUS = 700  # pixels; past this a sprite is enlarged
ZOOM_NOTCHES = 256  # sizes for each doubling
# In a zoom, an earlier turn is scaled roughly by up to the first factor, or by the second if no time is left.
NEARLY, AT_WORST = 1.45, 2.6
EDGE_PIXELS = 1.1  # One notch of a turn moves a sprite's corners this far.
# A turn that is so many notches out will do after a frame that ran out of time, and in one that has.
NEAR_NOTCHES, FAR_NOTCHES = 2, 5
# In a picture of 1280 by 720; they grow with a larger one.
PIXELS_A_FRAME, PIXELS_KEPT = 120_000, 6_000_000


class Sprite:
    """Art that can be made at any size. `make` takes the pixels a unit, and draws it about `centre`."""

    def __init__(self, make: Callable[[float], pygame.Surface], radius: float, centre: complex = 0) -> None:
        self.radius, self.centre, self.make = radius, centre, make
        self._made: dict[float, pygame.Surface] = {}

    def master(self, pixels_a_unit: float) -> tuple[pygame.Surface, float]:
        """A picture from which to shrink it to this size, and that picture's own pixels a unit."""
        size = min(2.0 ** math.ceil(math.log2(SHARPNESS * pixels_a_unit)), LARGEST_RADIUS / self.radius)
        if size not in self._made:
            self._made[size] = self.make(size)
        return self._made[size], size


class _Turn(NamedTuple):
    """A sprite at one notch of size and of angle."""

    sprite: Sprite
    zoom: int
    notch: int
    notches: int  # in a whole turn

    @classmethod
    def nearest(cls, sprite: Sprite, zoom: int, angle_deg: float) -> "_Turn":
        notches = 4 * math.ceil(math.tau * sprite.radius * _size(zoom) / EDGE_PIXELS / 4)
        return cls(sprite, zoom, round(angle_deg / 360 * notches) % notches, notches)


class Turner:
    """Turns sprites for one picture after another.

    One that is `hurried` makes do with near misses during a zoom or a swing, and catches up when things slow down.
    Its time is counted in pixels, so that a picture never depends on the clock.
    """

    def __init__(self, *, hurried: bool) -> None:
        self._hurried, self._enlargement = hurried, 1.0
        self._kept: OrderedDict[_Turn, pygame.Surface] = OrderedDict()
        self._latest: dict[tuple[Sprite, int], _Turn] = {}  # at each whole degree
        self._kept_pixels, self._spare_pixels = 0, math.inf
        self._zoom: float | None = None
        self._zooming = self._behind = False
        self.sharp = True  # nothing in this frame has been a near miss

    def start_frame(self, surface: pygame.Surface, zoom: float) -> None:
        self._enlargement, self.sharp = max(_pixels(surface) / (1280 * 720), 1), True
        if self._hurried:
            self._behind = self._spare_pixels <= 0
            self._zooming, self._zoom = self._zoom not in (None, zoom), zoom
            # A zoom also has to scale every sprite, and nobody sees it sharply.
            self._spare_pixels = PIXELS_A_FRAME * self._enlargement / (3 if self._zooming else 1)

    def turned(self, sprite: Sprite, pixels_a_unit: float, angle_deg: float) -> pygame.Surface:
        turn = _Turn.nearest(sprite, round(math.log2(pixels_a_unit) * ZOOM_NOTCHES), angle_deg)
        pose, has_time = (sprite, round(angle_deg) % 360), self._spare_pixels > 0
        if image := self._kept.get(turn):
            self._kept.move_to_end(turn)
            self._latest[pose] = turn
            return image
        if (self._behind or not has_time) and (image := self._nearby(turn, NEAR_NOTCHES if has_time else FAR_NOTCHES)):
            self.sharp = False
            return image
        latest = self._latest.get(pose)
        if (self._zooming or not has_time) and latest and latest in self._kept and latest.zoom != turn.zoom:
            factor = _size(turn.zoom - latest.zoom)
            if max(factor, 1 / factor) < (NEARLY if has_time else AT_WORST):
                self.sharp = False
                return pygame.transform.scale_by(self._kept[latest], factor)
        self._latest[pose] = turn
        return self._make(turn)

    def _nearby(self, turn: _Turn, most: int) -> pygame.Surface | None:
        sprite, zoom, notch, notches = turn
        for off in sorted(range(-most, most + 1), key=abs):
            if image := self._kept.get(_Turn(sprite, zoom, (notch + off) % notches, notches)):
                return image
        return None

    def _make(self, turn: _Turn) -> pygame.Surface:
        master, made_at = turn.sprite.master(_size(turn.zoom))
        # Never exactly upright, which pygame would draw by another method, half a pixel away.
        image = pygame.transform.rotozoom(master, 360 * turn.notch / turn.notches or 0.01, _size(turn.zoom) / made_at)
        self._kept[turn] = image
        self._kept_pixels += _pixels(image)
        self._spare_pixels -= _pixels(image)
        while self._kept_pixels > PIXELS_KEPT * min(self._enlargement, 3):
            self._kept_pixels -= _pixels(self._kept.popitem(last=False)[1])
        return image


def _size(zoom: int) -> float:
    return math.pow(2, zoom / ZOOM_NOTCHES)


def _pixels(image: pygame.Surface) -> int:
    return image.get_width() * image.get_height()
