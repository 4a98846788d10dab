"""A neon piece: cut acrylic that glows. Its sprite is in the piece's own frame."""

from functools import lru_cache, partial

import numpy as np
import pygame

from archsim.render.paint.relief import LIGHT, Relief, bump
from archsim.render.paint.theme import Colour
from archsim.render.paint.turning import Sprite
from archsim.toy.shape.pieces import PieceShape

GLOW = 0.42  # how far it reaches, as a share of the piece's radius
THICKNESS = complex(0.07, 0.1)  # where its far side is seen on the screen, in the same unit
GLOW_ALPHA = 130
SIDE = (128, 116, 150, 255)  # what the shade leaves of its colour


@lru_cache(maxsize=128)
def piece_sprite(shape: PieceShape, colour: Colour) -> Sprite:
    margin = GLOW * shape.radius
    half_size = complex(abs(shape.outline.real).max() + margin, abs(shape.outline.imag).max() + margin)
    finish = partial(_with_its_side, shape.radius)
    return Sprite(lambda size: _shaded(shape, half_size, size).surface(colour), shape.radius, finish=finish)


def _shaded(shape: PieceShape, half_size: complex, size: float) -> Relief:
    relief = Relief(half_size, size)
    depth, bevel = relief.depth_in(shape.outline), min(0.2 * shape.radius, 0.26 * shape.thinnest_limb)
    relief.lay(1.15, GLOW_ALPHA / 255 * (1 + depth / (GLOW * shape.radius)).clip(0, 1) ** 2)
    # A dark edge sets it off from a cup of its own colour.
    edge = max(0.028 * shape.radius, 1.1 * relief.pixel)
    relief.lay(0.14, relief.cover(depth + edge / 2))
    towards_lamp = (relief.x * LIGHT.real + relief.y * LIGHT.imag) / shape.radius
    facets = relief.lit(depth.clip(None, bevel))
    tone = 1.06 + 0.16 * towards_lamp + np.where(facets > 0, 0.62, 0.3) * facets
    tone += 0.3 * bump(depth - bevel, 0.012 * shape.radius + relief.pixel / 2)
    tone += 0.26 * relief.cover(np.minimum(0.1 * shape.radius - abs(towards_lamp - 0.2) * shape.radius, depth - bevel))
    return relief.lay(tone, relief.cover(depth - edge / 2))


def _with_its_side(radius: float, face: pygame.Surface, size: float) -> pygame.Surface:
    side, offset = face.copy(), THICKNESS * radius * size
    side.fill(SIDE, special_flags=pygame.BLEND_RGBA_MULT)
    side.fill((0, 0, 0, GLOW_ALPHA), special_flags=pygame.BLEND_RGBA_SUB)  # the glow has no side
    whole = pygame.Surface(face.get_size(), pygame.SRCALPHA)
    for share in (1, 0.5):
        whole.blit(side, (round(share * offset.real), round(share * offset.imag)))
    whole.blit(face, (0, 0))
    return whole
