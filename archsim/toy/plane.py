"""Plane geometry. A point is a complex number, so that moving an outline is one multiply and add."""

import cmath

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


def free_travel(moving: Points, fixed: Points, direction: complex) -> float:
    """How far an outline can go in a unit direction before it meets the fixed edges."""
    turn = direction.conjugate()
    moving, fixed = moving * turn, fixed * turn
    return min(_first_hit(moving[0], fixed), _first_hit(-fixed[0], -moving))


def _first_hit(points: Points, walls: Points) -> float:
    """The shortest way along +x from any of the points to any of the walls."""
    start, end = walls
    height = points.imag[:, None]
    point, wall = np.nonzero((start.imag <= height) != (end.imag <= height))
    offset = start[wall] - points[point]
    along = (end - start)[wall]
    gaps = offset.real - offset.imag * along.real / along.imag
    return float(gaps.min(initial=np.inf, where=gaps > -1e-9))
