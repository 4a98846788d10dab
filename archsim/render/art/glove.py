"""The picture of a gloved hand in a pinch. Its fingertips are at 0 and its wrist is up; a unit is about a cm."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame

from archsim.render.paint.moulding import curve
from archsim.render.paint.relief import Field, Relief, bump
from archsim.render.paint.theme import Colour
from archsim.render.paint.turning import Sprite

Limb = tuple[tuple[complex, float], ...]  # points along its middle, each with a radius


def _digit(tip: complex, knuckle: complex, root: complex, radii: tuple[float, float, float]) -> Limb:
    return tuple(
        zip(
            curve(tip, knuckle, root)[[0, 2, 4, 6, 8, 11]].tolist(),
            np.interp(range(6), (0, 2, 5), radii).tolist(),
            strict=True,
        )
    )


_THUMB = _digit(-0.42 + 0.1j, -1.08 + 1.35j, -0.42 + 2.85j, (0.32, 0.33, 0.6))
_FOREFINGER = _digit(0.36 + 0.02j, 0.98 + 1.3j, 0.3 + 2.8j, (0.28, 0.29, 0.42))
_BACK: Limb = ((0.06 + 3.05j, 1.04), (0.02 + 3.55j, 0.94), (4.3j, 0.58))
_CURLED = (  # the furthest first
    _digit(1.5 + 2.3j, 1.62 + 3.2j, 0.6 + 3.6j, (0.25, 0.26, 0.34)),
    _digit(1.1 + 1.42j, 1.42 + 2.4j, 0.6 + 3.1j, (0.27, 0.28, 0.38)),
)
_CUFF: Limb = ((-0.62 + 4.56j, 0.33), (4.5j, 0.35), (0.62 + 4.56j, 0.33))
_STITCHES = ((-0.36 + 2.92j, -0.27 + 3.62j), (0.06 + 2.8j, 0.05 + 3.66j), (0.48 + 2.92j, 0.37 + 3.62j))
WRIST, PALM = 4.6j, 3.2j
# Where it is widest: how far up from the fingertips, and how far it reaches to either side.
GIRTHS = ((0.0, 0.74), (1.3, 1.3), (2.7, 1.62))
_CENTRE, _HALF_SIZE = 0.33 + 2.33j, 1.56 + 2.7j
_EDGE, _SHARP = 0.06, 128.0  # the dark line around each part; the pixels a unit from which smaller pictures are shrunk
CUFF_COLOUR: Colour = (232, 238, 255)


@lru_cache(maxsize=16)
def glove_sprite(colour: Colour) -> Sprite:
    def make(size: float) -> pygame.Surface:
        if size < _SHARP:
            return pygame.transform.smoothscale_by(sprite.master(_SHARP / 2 + 1)[0], size / _SHARP)
        hand, cuff = _reliefs(size)
        image = hand.surface(colour)
        image.blit(cuff.surface(CUFF_COLOUR), (0, 0))
        return image

    sprite = Sprite(make, abs(_HALF_SIZE), _CENTRE)
    return sprite


@lru_cache(maxsize=2)
def _reliefs(size: float) -> tuple[Relief, Relief]:
    hand, cuff = Relief(_HALF_SIZE, size, _CENTRE), Relief(_HALF_SIZE, size, _CENTRE)
    for finger in _CURLED:
        _mould(hand, _depth_in(hand, finger), 0.3, 0.96)
    depth = _blended(_blended(_depth_in(hand, _THUMB), _depth_in(hand, _BACK)), _depth_in(hand, _FOREFINGER))
    _mould(hand, depth, 0.42, 1.0)
    for start, end in _STITCHES:
        hand.lay(0.42, hand.cover(_depth_in(hand, ((start, 0.055), (end, 0.035)))))
    _mould(cuff, _depth_in(cuff, _CUFF), 0.33, 1.0)
    return hand, cuff


def _depth_in(relief: Relief, limb: Limb) -> Field:
    depths = []
    for (start, start_radius), (end, end_radius) in pairwise(limb):
        (ahead, left), length = relief.along(start, end), abs(end - start)
        along = ahead.clip(0, length)
        depths.append(start_radius + (end_radius - start_radius) / length * along - np.hypot(ahead - along, left))
    return np.asarray(np.max(depths, axis=0))


def _blended(one: Field, other: Field, fillet: float = 0.14) -> Field:
    """Both shapes, with the notch between them filled."""
    return np.asarray(np.maximum(one, other) + (fillet - abs(one - other)).clip(0) ** 2 / (4 * fillet))


def _mould(relief: Relief, depth: Field, bulge: float, tone: float) -> None:
    """A part that rounds off for `bulge` from its edge, with a streak of light on the lamp's side."""
    inwards = (depth / bulge).clip(0, 1)
    facing = relief.lit(bulge * (1 - (1 - inwards) ** 2) / 2)
    gloss = bump(inwards - 0.4, 0.13) * (3.2 * facing - 0.4).clip(0, 1)
    relief.lay(0.14, relief.cover(depth + _EDGE))
    relief.lay(tone + 0.34 * facing - 0.1 * (1 - inwards) ** 2 + 0.62 * gloss, relief.cover(depth))
