"""Checking and cutting up outlines that users give. Only such toys load this, and shapely with it."""

from itertools import combinations

import numpy as np
import shapely

from archsim.toy.shape.plane import Points

ROUNDING = 1e-9  # share of an area
BURR = 0.02  # A bump that sticks out by less than this share of the perimeter does not count as a limb.


def _polygon(corners: Points) -> shapely.Polygon:
    return shapely.Polygon(np.column_stack([corners.real, corners.imag]))


def _corners(polygon: shapely.Geometry) -> Points:
    """The polygon's corners, anticlockwise."""
    x, y = shapely.get_coordinates(shapely.orient_polygons(polygon))[:-1].T
    return np.array(x + 1j * y)


def is_simple(corners: Points) -> bool:
    """Whether it encloses an area, and neither crosses nor touches itself."""
    return len(set(corners.tolist())) >= 3 and bool(_polygon(corners).is_valid)


def tidied(corners: Points) -> Points:
    """The same outline anticlockwise, with no corner that is repeated or on a straight edge."""
    polygon = _polygon(corners)
    return _corners(polygon.simplify(ROUNDING * polygon.length))


def first_overlap(outlines: list[Points]) -> tuple[int, int] | None:
    polygons = [_polygon(outline) for outline in outlines]
    for one, other in sorted(shapely.STRtree(polygons).query(polygons).T.tolist()):
        if one < other and polygons[one].intersection(polygons[other]).area > ROUNDING * polygons[one].area:
            return one, other
    return None


def thinnest_limb(corners: Points) -> float:
    """The greatest thickness that can be pared off all round, half from each side, and leave its shape in one piece."""
    polygon = _polygon(corners)
    low, high = 0.0, polygon.length
    for _ in range(30):
        middle = (low + high) / 2
        with np.errstate(all="ignore"):  # GEOS may divide by zero on its way to an empty outline
            core = polygon.buffer(-middle / 2, join_style="mitre")
            regrown = core.buffer(middle / 2, join_style="mitre", mitre_limit=20).buffer(BURR * polygon.length)
        survives = isinstance(core, shapely.Polygon) and regrown.covers(polygon)
        low, high = (middle, high) if survives else (low, middle)
    return low


def convex_parts(corners: Points, pared_cm: float = 0.0) -> list[Points]:
    """Few convex outlines that together make up this one, less a margin all round. The largest comes first."""
    with np.errstate(all="ignore"):
        whole = _polygon(corners).buffer(-pared_cm, join_style="mitre")
    parts = list(shapely.get_parts(shapely.constrained_delaunay_triangles(whole)))
    while merger := _merger(parts):
        one, other, both = merger
        parts = [part for part in parts if part is not one and part is not other] + [both]
    return [tidied(_corners(part)) for part in sorted(parts, key=lambda part: -part.area)]


def _merger(parts: list[shapely.Polygon]) -> tuple[shapely.Polygon, shapely.Polygon, shapely.Geometry] | None:
    for one, other in combinations(parts, 2):
        if one.intersects(other):
            both = shapely.MultiPolygon([one, other]).convex_hull
            if both.area < (one.area + other.area) * (1 + ROUNDING):
                return one, other, both
    return None


def halves(corners: Points, x: float) -> tuple[Points, Points]:
    """The largest convex part of an outline on each side of an upright line."""
    whole = _polygon(corners).buffer(0)
    left, bottom, right, top = whole.bounds
    sides = (whole.intersection(shapely.box(low, bottom, high, top)) for low, high in ((left, x), (x, right)))
    on_left, on_right = (max(shapely.get_parts(side), key=lambda part: part.area) for side in sides)
    return convex_parts(_corners(on_left))[0], convex_parts(_corners(on_right))[0]
