"""The outlines that a playing piece can have."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from archsim.toy.shape.plane import Points, edges, inset, mass_properties, polygon

MAX_CORNERS = 40
THINNEST_LIMB_CM = 0.12  # that of the smallest hook
Corners = tuple[tuple[float, ...], ...]


def _box(left: float, bottom: float, right: float, top: float) -> Points:
    return polygon(complex(left, bottom), complex(right, bottom), complex(right, top), complex(left, top))


# Outline, then convex parts where it is concave. The longest side of the bounding box is 1.
# Parts overlap, so that no seam between them can catch a corner.
_UNIT_SHAPES: dict[str, tuple[Points, list[Points]]] = {
    "cube": (_box(0, 0, 1, 1), []),
    "bar": (_box(0, 0, 1, 0.36), []),
    "wedge": (polygon(0, 1, 0.5 + 0.8j), []),
    "gem": (polygon(0.5, 1 + 0.35j, 0.5 + 0.7j, 0.35j), []),
    "ell": (
        polygon(0, 1, 1 + 0.38j, 0.38 + 0.38j, 0.38 + 1j, 1j),
        [_box(0, 0, 1, 0.38), _box(0, 0, 0.38, 1)],
    ),
    "cross": (
        polygon(*(0.5 + 0.5j + z * 1j**k for k in range(4) for z in (0.5 - 0.18j, 0.5 + 0.18j, 0.18 + 0.18j))),
        [_box(0, 0.32, 1, 0.68), _box(0.32, 0, 0.68, 1)],
    ),
    "hook": (
        polygon(0, 0.24, 0.24 + 0.76j, 0.68 + 0.76j, 0.68 + 0.42j, 0.92 + 0.42j, 0.92 + 1j, 1j),
        [_box(0, 0, 0.24, 1), _box(0, 0.76, 0.92, 1), _box(0.68, 0.42, 0.92, 1)],
    ),
}
SHAPE_NAMES = tuple(_UNIT_SHAPES)


@dataclass(frozen=True, eq=False)
class PieceShape:
    """A piece's outline about its centre of mass, in cm."""

    outline: Points
    edges: Points
    parts: tuple[Points, ...]
    radius: float
    narrowest: float
    thinnest_limb: float  # the narrowest of its convex parts
    area: float
    gyration_squared: float
    parts_overlap: bool = True  # or else they only adjoin

    def cores(self, rounding_cm: float) -> list[Points]:
        """Convex outlines that make up the shape once each is grown by this much, with no notch at their seams."""
        if self.parts_overlap:
            return [inset(part, rounding_cm) for part in self.parts]
        from archsim.toy.shape.outlines import convex_parts

        return convex_parts(self.outline, rounding_cm)


@lru_cache(maxsize=256)
def shape_of(name: str, size_cm: float) -> PieceShape:
    return _shape(*_UNIT_SHAPES[name], size_cm)


@lru_cache(maxsize=256)
def own_shape(corners: Corners, size_cm: float) -> PieceShape:
    from archsim.toy.shape.outlines import convex_parts, thinnest_limb, tidied

    outline = tidied(_points(corners)) / np.ptp(corners, axis=0).max()
    shape = _shape(outline, convex_parts(outline), size_cm)
    return replace(shape, thinnest_limb=thinnest_limb(shape.outline), parts_overlap=False)


def check_outline(corners: Corners) -> None:
    from archsim.toy.shape.outlines import is_simple

    if not 3 <= len(corners) <= MAX_CORNERS:
        raise ValueError(f"it has {len(corners)} corners. Allowed: 3 to {MAX_CORNERS}.")
    if not is_simple(_points(corners)):
        raise ValueError("its edges cross or touch, or enclose nothing. Give the corners in order, once round.")


def _points(corners: Corners) -> Points:
    return polygon(*(complex(*corner) for corner in corners))


def _shape(outline: Points, parts: list[Points], size_cm: float) -> PieceShape:
    area, centroid, gyration_squared = mass_properties(outline * size_cm)
    centred = outline * size_cm - centroid
    convex = tuple(part * size_cm - centroid for part in parts or [outline])
    return PieceShape(
        outline=centred,
        edges=edges(centred),
        parts=convex,
        radius=float(abs(centred).max()),
        narrowest=_narrowest(centred),
        thinnest_limb=min(map(_narrowest, convex)),
        area=area,
        gyration_squared=gyration_squared,
    )


def _narrowest(corners: Points) -> float:
    across = (corners[:, None] * np.exp(1j * np.radians(np.arange(180)))).real
    return float(np.ptp(across, axis=0).min())
