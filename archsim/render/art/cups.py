"""A cup: an open tub of clear, glossy plastic, seen a little from above. Each sprite is in the block's own frame."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from archsim.render.paint.relief import Field, Relief, bump
from archsim.render.paint.theme import WHITE, Colour
from archsim.render.paint.turning import Sprite
from archsim.toy.shape.blocks import Block
from archsim.toy.shape.plane import Points

SQUARENESS = 3.0  # of the mouth and the floor; 2 would make them ellipses
OPENNESS, MOST_OPEN = 0.27, 0.15  # how deep the mouth looks, as a share of its half width and of the cup's height
RIM = 0.3  # The rim's width, as a share of how deep the mouth looks.


class CupForm(NamedTuple):
    """As much of a block as its picture depends on, so that like blocks share one."""

    hull: tuple[complex, ...]
    outline: tuple[complex, ...]
    floor: float

    @classmethod
    def of(cls, block: Block) -> "CupForm":
        hull, outline = (tuple(corners.round(3).tolist()) for corners in (block.hull, block.outline))
        return cls(hull, outline, round(block.floor, 3))

    @property
    def height(self) -> float:
        return (self.hull[2] + self.hull[3]).imag / 2

    def openness(self, left: complex, right: complex) -> float:
        return min(OPENNESS * abs(right - left) / 2, MOST_OPEN * self.height)


@lru_cache(maxsize=256)
def cup_sprite(form: CupForm, colour: Colour) -> Sprite:
    half_size, centre = _bounds(np.array(form.hull), 0.01 * form.height + 1j * form.openness(*form.hull[2:]))
    shade = _solid if form.outline == form.hull else _tub
    return Sprite(lambda size: shade(form, half_size, size, centre).surface(colour), abs(half_size), centre)


@lru_cache(maxsize=256)
def front_rim_sprite(form: CupForm, colour: Colour) -> Sprite:
    """A piece passes behind this on its way in."""
    half_size, centre = _bounds(np.array(form.hull[2:]), 1j * form.openness(*form.hull[2:]))

    def shade(size: float) -> Relief:
        relief = Relief(half_size, size, centre)
        tone, alpha = _rim(relief, form)
        return relief.lay(tone, alpha * (relief.along(form.hull[3], form.hull[2])[1] < 0))

    return Sprite(lambda size: shade(size).surface(colour), abs(half_size), centre)


@lru_cache(maxsize=64)
def lit_rim_sprite(form: CupForm) -> Sprite:
    """A ring of light round the mouth."""
    deep = form.openness(*form.hull[2:])
    half_size, centre = _bounds(np.array(form.hull[2:]), deep * (1.1 + 2.1j))

    def shade(size: float) -> Relief:
        relief = Relief(half_size, size, centre)
        off = _oval(relief, form.hull[3], form.hull[2], deep) - RIM * deep / 2
        return relief.lay(2, 0.6 * bump(off, 0.55 * deep)).lay(2, relief.cover(0.6 * RIM * deep - abs(off)))

    return Sprite(lambda size: shade(size).surface(WHITE), abs(half_size), centre)


def silhouette(form: CupForm, corners_a_curve: int = 11) -> Points:
    """The outline of the cup as it is drawn."""
    if form.outline == form.hull:
        return np.array(form.hull)
    across = np.cos(np.linspace(0, np.pi, corners_a_curve))
    bulge = -across + 0j, -1j * (1 - abs(across) ** SQUARENESS) ** (1 / SQUARENESS)
    return np.concatenate(
        [
            (start + end) / 2 + (end - start) * (bulge[0] / 2 + bulge[1] * form.openness(start, end) / abs(end - start))
            for start, end in (form.hull[:2], form.hull[2:])
        ]
    )


def _bounds(corners: Points, margin: complex) -> tuple[complex, complex]:
    low, high = complex(corners.real.min(), corners.imag.min()), complex(corners.real.max(), corners.imag.max())
    return (high - low) / 2 + margin, (low + high) / 2


def _oval(relief: Relief, left: complex, right: complex, deep: float) -> Field:
    """About how far inside a squarish oval each pixel is."""
    half = abs(right - left) / 2
    ahead, up = relief.along(left, right)
    across, up = abs(ahead / half - 1) + 1e-4, abs(up / deep) + 1e-4
    size = (across**SQUARENESS + up**SQUARENESS) ** (1 / SQUARENESS)
    steepness = np.hypot((across / size) ** (SQUARENESS - 1) / half, (up / size) ** (SQUARENESS - 1) / deep)
    depth: Field = (1 - size) / steepness
    return depth


def _rim(relief: Relief, form: CupForm) -> tuple[Field, Field]:
    left, right = form.hull[3], form.hull[2]
    deep = form.openness(left, right)
    within = RIM * deep / 2 - abs(_oval(relief, left, right, deep) - RIM * deep / 2)
    ahead, up = relief.along(left, right)
    glint = bump(ahead / abs(right - left) - 0.24, 0.13) * (up < 0)
    return 1.05 + (0.42 + 0.6 * glint) * (2.6 * within / (RIM * deep)).clip(0, 1), relief.cover(within)


@lru_cache(maxsize=6)
def _tub(form: CupForm, half_size: complex, size: float, centre: complex) -> Relief:
    relief, (foot_left, foot_right, top_right, top_left) = Relief(half_size, size, centre), form.hull
    deep, low = form.openness(top_left, top_right), form.openness(foot_left, foot_right)
    from_left, from_right = relief.along(top_left, foot_left)[1], relief.along(foot_right, top_right)[1]
    over_foot, under_top = relief.along(foot_left, foot_right)[1], relief.along(top_right, top_left)[1]
    from_side = np.minimum(from_left, from_right)
    across = ((from_left - from_right) / (abs(from_left) + abs(from_right))).clip(-1, 1)
    up = (over_foot / form.height).clip(0, 1)

    foot = _oval(relief, foot_left, foot_right, low)
    relief.lay(0.62 + 0.55 * bump(across + 0.4, 0.45), relief.cover(foot))
    floor = _oval(relief, foot_left + 1j * form.floor, foot_right + 1j * form.floor, 0.8 * low)
    # The middle is darker than the sides, as in thick glass, and so the pieces stand out.
    wall = 0.5 + 0.3 * up**1.3 + 0.36 * abs(across) ** 4 - 0.09 * across * (1 - abs(across))
    relief.lay(wall, relief.cover(np.minimum(from_side, np.minimum(over_foot, under_top))))
    relief.lay(0.86 + 0.3 * bump(floor, 0.16 * low), relief.cover(np.minimum(floor, from_side)))

    ends = relief.cover(np.minimum(over_foot - form.floor - 1.3 * low, under_top - 1.45 * deep))
    streaks = ((0.085 - abs(across + 0.64)) * 40).clip(0, 1) + 0.7 * ((0.022 - abs(across + 0.44)) * 50).clip(0, 1)
    relief.lay(1.9, ends * (streaks * (0.08 + 0.6 * up**1.6) + 0.13 * up * bump(across - 0.7, 0.1)))
    walls = relief.depth_in(np.array(form.outline))
    relief.lay(1.14, relief.cover(walls) * (over_foot > form.floor))
    # A dark seam parts two neighbours of like colours.
    relief.lay(
        0.3,
        0.8 * relief.cover(from_side) * bump(from_side, 0.045 * deep + relief.pixel / 2) * (up > 0) * (under_top > 0),
    )

    mouth = _oval(relief, top_left, top_right, deep)
    inside = 0.2 + 0.34 * (0.5 - under_top / (2 * deep)).clip(0, 1) ** 1.5 + 0.2 * abs(across) ** 3
    return relief.lay(inside, relief.cover(mouth)).lay(*_rim(relief, form))


@lru_cache(maxsize=6)
def _solid(form: CupForm, half_size: complex, size: float, centre: complex) -> Relief:
    relief = Relief(half_size, size, centre)
    depth = relief.depth_in(np.array(form.hull))
    bevel = 0.16 * float(depth.max())
    face = 0.84 + 0.16 * relief.y / form.height + 0.4 * relief.lit(depth.clip(None, bevel))
    return relief.lay(face - 0.45 * bump(depth, relief.pixel), relief.cover(depth))
