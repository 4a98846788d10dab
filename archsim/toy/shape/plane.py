"""Plane geometry. A point is a complex number, so that moving an outline is one multiply and add."""

import cmath
import math

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]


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
    # Outlines are anticlockwise, so the edges in front run upwards, and those that face them downwards.
    for start, end in zip(*moving, strict=True):
        along = (end - start) * turn
        if along.imag > 0:
            at = (start + position) * turn
            front.append((at.imag, at.imag + along.imag, at.real, along.real / along.imag))
    least = math.inf
    for start, end in zip(*fixed, strict=True):
        along = (start - end) * turn
        if along.imag > 0:
            at = end * turn
            low, high, x, slope = at.imag, at.imag + along.imag, at.real, along.real / along.imag
            for own_low, own_high, own_x, own_slope in front:
                if own_low < high and low < own_high:
                    for y in (low if low > own_low else own_low, high if high < own_high else own_high):
                        gap = x + (y - low) * slope - own_x - (y - own_low) * own_slope
                        if -1e-9 < gap < least:
                            least = gap
    return least
