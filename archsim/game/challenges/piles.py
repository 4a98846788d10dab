"""What goals ask about pieces as they lie."""

import cmath
from collections.abc import Collection, Mapping

from archsim.toy.geometry import Geometry
from archsim.toy.position.poses import Poses, frame_of, placed
from archsim.toy.shape.plane import Points


def hangs(geometry: Geometry, poses: Poses, piece: int, cup: int) -> bool:
    return geometry.blocks[cup].is_straddled(_seen_from_cup(geometry, poses, piece, cup))


def height_over_rim(geometry: Geometry, poses: Poses, owners: Mapping[int, int], cups: Collection[int]) -> float:
    """How far the tallest pile in these cups stands over its rim, in cm; 0 if none does."""
    heights = [
        float(_seen_from_cup(geometry, poses, piece, cup).imag.max()) - geometry.blocks[cup].high_rim
        for piece, cup in owners.items()
        if cup in cups
    ]
    return max([0.0, *heights])


def _seen_from_cup(geometry: Geometry, poses: Poses, piece: int, cup: int) -> Points:
    origin, angle = frame_of(poses.blocks[cup])
    return (placed(geometry.shapes[piece].outline, poses.pieces[piece]) - origin) * cmath.rect(1, -angle)
