"""Where the dead loads are, as outlines to draw. A load is a point, so its outline touches nothing."""

import cmath

from archsim.toy.geometry import Geometry
from archsim.toy.position.poses import Poses, placed
from archsim.toy.shape.plane import Points, polygon

# An arrow of unit length with its tip at the origin. It points down while its block lies as it was built.
ARROW = polygon(0, 0.3 + 0.45j, 0.11 + 0.45j, 0.11 + 1j, -0.11 + 1j, -0.11 + 0.45j, -0.3 + 0.45j)
LONGEST, SHORTEST = 0.17, 0.07  # shares of the arch's size, for the heaviest load and for one of no weight


def load_outlines(geometry: Geometry, poses: Poses) -> list[Points]:
    heaviest_g = max((grams for block in geometry.blocks for grams, _ in block.dead_loads), default=0.0)
    outlines = []
    for block, pose in zip(geometry.blocks, poses.blocks, strict=True):
        for grams, place in block.dead_loads:
            length_cm = geometry.size_cm * (SHORTEST + (LONGEST - SHORTEST) * grams / heaviest_g)
            outlines.append(placed(place + ARROW * cmath.rect(length_cm, -block.angle), pose))
    return outlines
