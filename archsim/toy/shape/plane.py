"""Plane geometry. A point is a complex number, so that moving an outline is one multiply and add."""

import cmath
import math

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]

_EDGE_ON = 1e-7  # An edge that shows less of itself to a movement is left out, since its slope would swamp the rest.


def polygon(*corners: complex) -> Points:
    return np.array(corners, dtype=np.complex128)


def mirrored(corners: Points) -> Points:
    """The reflection in the y axis, still anticlockwise."""
    return -corners.conj()[::-1]


def moved(points: Points, position: complex, angle: float) -> Points:
    return points * cmath.rect(1.0, angle) + position


def edges(corners: Points) -> Points:
    """A closed outline as two rows: where each edge starts, and where it ends."""
    return np.array([corners, np.roll(corners, -1)])


def mass_properties(corners: Points) -> tuple[float, complex, float]:
    """Area, centroid and squared radius of gyration of an anticlockwise outline."""
    start, end = edges(corners)
    cross = (start.conj() * end).imag
    area = cross.sum() / 2
    centroid = ((start + end) * cross).sum() / (6 * area)
    second = (cross * (abs(start) ** 2 + abs(end) ** 2 + (start.conj() * end).real)).sum() / 12
    return float(area), complex(centroid), float(second / area - abs(centroid) ** 2)


def inset(corners: Points, distance: float | Floats) -> Points:
    """Move each edge of an anticlockwise outline inwards, by one distance or by one an edge."""
    along = np.roll(corners, -1) - corners
    along /= abs(along)
    shift = np.broadcast_to(distance, corners.shape)
    before = np.roll(along, 1)
    result: Points = corners + (np.roll(shift, 1) * along - shift * before) / (before.conj() * along).imag
    return result


def contains(outline: Points, point: complex) -> bool:
    """Whether a point lies inside the closed outlines given as edges."""
    start, end = outline - point
    return bool(abs(np.angle(end * start.conj()).sum()) > np.pi)


def distance_to(outline: Points, point: complex) -> float:
    start, end = outline
    along = end - start
    share = np.clip(((point - start) * along.conj()).real / abs(along) ** 2, 0, 1)
    return float(abs(start + share * along - point).min())


def overlap(first: Points, second: Points) -> bool:
    """Whether one outline crosses, holds or lies inside any of some others. Both are given as edges."""
    a, b = first[0][:, None], first[1][:, None]
    c, d = second
    ab, cd = (b - a).conj(), (d - c).conj()
    crossing = ((ab * (c - a)).imag * (ab * (d - a)).imag < 0) & ((cd * (a - c)).imag * (cd * (b - c)).imag < 0)
    if crossing.any() or contains(second, first[0, 0]):
        return True
    return bool((abs(np.angle((b - c) * (a - c).conj()).sum(axis=0)) > np.pi).any())


def free_travel(
    moving: list[list[complex]], position: complex, fixed: list[list[complex]], direction: complex
) -> float:
    """How far edges, from a position, can go in a unit direction before they meet the fixed ones.

    They are given as lists, since for a few dozen edges plain Python is faster than numpy.
    """
    turn, front = direction.conjugate(), []  # so that it goes along +x
    lowest, highest, least = math.inf, -math.inf, math.inf
    # Outlines are anticlockwise, so the edges in front run upwards, and those that face them downwards.
    for start, end in zip(*moving, strict=True):
        along = (end - start) * turn
        if (rise := along.imag) > 0:
            at = (start + position) * turn
            low = at.imag
            high = low + rise
            front.append((low, high, at.real, along.real / rise))
            lowest, highest = low if low < lowest else lowest, high if high > highest else highest
    for start, end in zip(*fixed, strict=True):
        along = (start - end) * turn
        if (rise := along.imag) <= 0:
            continue
        at = end * turn
        low = at.imag
        high = low + rise
        if low >= highest or high <= lowest:
            continue
        x, slope = at.real, along.real / rise
        for own_low, own_high, own_x, own_slope in front:
            if own_low < high and low < own_high:
                for y in (low if low > own_low else own_low, high if high < own_high else own_high):
                    gap = x + (y - low) * slope - own_x - (y - own_low) * own_slope
                    if -1e-9 < gap < least:
                        least = gap
    return least


def free_travels(moving: Points, fixed: Points, direction: complex) -> Floats:
    """As `free_travel`, for many outlines at once. The axes of `moving` are (start or end, edge, outline)."""
    turn = direction.conjugate()
    own_low, own_high, own_x, own_slope = _rising_lines(moving * turn)
    facing = fixed[::-1] * turn
    facing = facing.compress(facing[1].imag > facing[0].imag, axis=1)
    low, high, x, slope = _rising_lines(facing[:, :, None, None])
    # Two edges are nearest at one end of the stretch of y that they share.
    low, high, slope = np.maximum(low, own_low), np.minimum(high, own_high), slope - own_slope
    gaps = x - own_x + np.minimum(low * slope, high * slope)
    gaps[(high - low < _EDGE_ON) | (gaps < -_EDGE_ON)] = math.inf
    least: Floats = gaps.min(axis=(0, 1), initial=math.inf)
    return least


def _rising_lines(outline: Points) -> tuple[Floats, Floats, Floats, Floats]:
    """Each edge's first and last y, and its line as x at y = 0 and a slope. It is right only for edges that rise."""
    start, end = outline[0], outline[1]
    along, low = end - start, start.imag.copy()
    slope = along.real / np.maximum(along.imag, _EDGE_ON)
    return low, end.imag.copy(), start.real - low * slope, slope
