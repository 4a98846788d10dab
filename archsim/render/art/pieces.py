"""A neon piece: cut acrylic that glows. Its sprite is in the piece's own frame."""

import math
from functools import lru_cache

import numpy as np

from archsim.render.paint.relief import LIGHT, Relief, bump
from archsim.render.paint.theme import Colour
from archsim.render.paint.turning import Sprite
from archsim.toy.shape.pieces import PieceShape
from archsim.toy.spec.model import Toy

GLOW = 0.42  # how far it reaches, as a share of the piece's radius
MOST_WEIGHTS = 3


def heft(toy: Toy, kind: int) -> int:
    """How many weights are drawn under a piece: one for the toy's lightest, up to three for its heaviest."""
    masses = [each.mass_g for each in toy.pieces]
    spread = math.log(max(masses) / min(masses))
    return 1 + round((MOST_WEIGHTS - 1) * math.log(masses[kind] / min(masses)) / spread) if spread else 1


@lru_cache(maxsize=128)
def piece_sprite(shape: PieceShape, colour: Colour) -> Sprite:
    margin = GLOW * shape.radius
    half_size = complex(abs(shape.outline.real).max() + margin, abs(shape.outline.imag).max() + margin)
    return Sprite(lambda size: _shaded(shape, half_size, size).surface(colour), shape.radius)


def _shaded(shape: PieceShape, half_size: complex, size: float) -> Relief:
    relief = Relief(half_size, size)
    depth, bevel = relief.depth_in(shape.outline), min(0.2 * shape.radius, 0.26 * shape.thinnest_limb)
    relief.lay(1.15, 0.5 * (1 + depth / (GLOW * shape.radius)).clip(0, 1) ** 2)
    # A dark edge sets it off from a cup of its own colour.
    edge = max(0.04 * shape.radius, 1.1 * relief.pixel)
    relief.lay(0.14, relief.cover(depth + edge / 2))
    towards_lamp = (relief.x * LIGHT.real + relief.y * LIGHT.imag) / shape.radius
    facets = relief.lit(depth.clip(None, bevel))
    tone = 1.06 + 0.16 * towards_lamp + np.where(facets > 0, 0.62, 0.3) * facets
    tone += 0.3 * bump(depth - bevel, 0.012 * shape.radius + relief.pixel / 2)
    tone += 0.26 * relief.cover(np.minimum(0.1 * shape.radius - abs(towards_lamp - 0.2) * shape.radius, depth - bevel))
    return relief.lay(tone, relief.cover(depth - edge / 2))
