"""The outlines that a playing piece can have."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from archsim.toy.plane import Points, edges, mass_properties, polygon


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
class Shape:
    """A piece's outline about its centre of mass, in cm."""

    outline: Points
    edges: Points
    parts: tuple[Points, ...]
    radius: float
    narrowest: float
    thinnest_limb: float  # the narrowest of its convex parts
    area: float
    gyration_squared: float


@lru_cache(maxsize=256)
def shape_of(name: str, size_cm: float) -> Shape:
    outline, parts = _UNIT_SHAPES[name]
    area, centroid, gyration_squared = mass_properties(outline * size_cm)
    centred = outline * size_cm - centroid
    convex = tuple(part * size_cm - centroid for part in parts or [outline])
    return Shape(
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
