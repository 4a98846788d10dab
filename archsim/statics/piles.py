"""A guess at where a piece will come to rest in a cup, without stepping."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from archsim.toy.position.contents import Contents
from archsim.toy.shape.blocks import Block

# Loose pieces take up this many times their own area. Fitted to stepped games; with more, cups seem full too soon.
LOOSENESS = 1.55
# The rest are plain ratios, and estimates. An error misplaces a piece within its cup, and so shifts a forecast's tilt.
LOST_LEANING = 0.3  # A cup that lies on its side loses this share of its room.
HALF_WIDTH = 0.6  # A piece's half width is this times the square root of its area. A square's would be 0.5.
LEVELLING = 1.2  # a pile 1 / LEVELLING full has covered the lower wall, so a piece no longer rolls towards it


class _Hollow(NamedTuple):
    room_cm2: float  # the area of the pieces that fill it
    lean: float


@lru_cache(maxsize=1024)
def _hollow(block: Block) -> _Hollow:
    lean = math.sin(block.angle)
    area = (block.floor_half_width + block.mouth_half_width) * (block.height - block.floor)
    return _Hollow(float(area) * (1 - LOST_LEANING * lean**2), lean)


def fullness(contents: Contents, cup: int, added: Iterable[int] = ()) -> float:
    """The share of a cup that its pile and any added pieces fill. A leaning cup spills sooner, so is fuller."""
    shapes, filled = contents.geometry.shapes, 0.0
    for piece in (*contents.spots[cup], *added):
        filled += shapes[piece].area
    return LOOSENESS * filled / _hollow(contents.geometry.blocks[cup]).room_cm2


def resting_place(contents: Contents, cup: int, piece: int, across: float, full: float) -> complex:
    """The piece's place in the cup's frame: on a pile this full, and towards the lower wall of a leaning cup."""
    geometry = contents.geometry
    block, half = geometry.blocks[cup], math.sqrt(geometry.shapes[piece].area) * HALF_WIDTH
    room, up = block.floor_half_width - half, block.floor + half + full * (block.height - block.floor)
    if room <= 0:
        return complex(0.0, up)
    lean, rolling = _hollow(block).lean, 1 - LEVELLING * full
    sideways = (across if abs(across) < room else math.copysign(room, across)) * (1 - abs(lean))
    return complex(sideways - lean * room * rolling if rolling > 0 else sideways, up)
