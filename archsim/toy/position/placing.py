"""Where a piece is let go: lowering it, and checking that the place is free and near."""

import cmath
import math
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from archsim.base import arguments
from archsim.base.errors import IllegalAction, brief
from archsim.toy.position.contents import Contents, Spot, spot_in
from archsim.toy.shape.plane import Points, distance_to, edges, free_travel, free_travels, moved, overlap

CLEARANCE = 0.005  # cm left under a lowered piece, so that it starts free of contact
FURTHEST = 1e6
Frame = tuple[complex, float]


class Frames(Protocol):
    """The base's pose, then each block's."""

    def __getitem__(self, index: int, /) -> Frame: ...


def checked_release(across: Any, up: Any, angle_deg: Any, lower: Any) -> tuple[float, float | None, float, bool]:
    """A caller's values as Python's own numbers, which a record stores and reads back exactly."""
    for value in (across, 0.0 if up is None else up, angle_deg):
        if not arguments.is_real(value, -FURTHEST, FURTHEST):
            raise IllegalAction(
                f"A piece's position and angle must be finite numbers, below a million, not {brief(value)}."
            )
    if arguments.plain(lower) not in (False, True, None):
        raise IllegalAction(f"lower must be True or False, not {brief(lower)}.")
    return float(across), None if up is None else float(up), float(angle_deg), bool(lower)


def release_spot(
    contents: Contents,
    frames: Frames,
    piece: int,
    cup: int,
    across: float,
    up: float | None,
    angle_deg: float,
    lower: bool,
) -> Spot:
    """Where the hand opens.

    With `up` None the piece starts just clear of the pile. Lowering moves it along the cup's axis
    until it touches, and then straight down until it touches.
    """
    geometry = contents.geometry
    block, shape, reach = geometry.blocks[cup], geometry.shapes[piece], geometry.toy.play.reach_cm
    angle = math.radians(angle_deg)
    outline = shape.edges * cmath.rect(1.0, angle)
    over_mouth = up is None and abs(across) <= block.mouth_half_width
    obstacles = _in_the_way(contents, frames, cup, abs(across) + shape.radius if over_mouth else None)
    own, fixed = outline.tolist(), obstacles.tolist()
    position = complex(
        across, max([corner.imag for corner in fixed[0]]) + shape.radius + CLEARANCE if up is None else up
    )

    if up is not None:
        _check_near(contents, cup, position, reach)
        if overlap(outline + position, obstacles):
            raise IllegalAction("There is no room for the piece there: it would overlap something.")
        if moved(outline[0] + position, *frames[cup + 1]).imag.min() < 0:
            raise IllegalAction("There is no room for the piece there: it would be in the table.")
    if lower or up is None:
        room = min(free_travel(own, position, fixed, -1j), position.imag - block.floor)
        if not lower:
            room = min(room, position.imag - float(contents.edges(cup)[0].imag.max()) - shape.radius)
        position -= 1j * max(room - CLEARANCE, 0.0)
        if up is None and not over_mouth:
            _check_near(contents, cup, position, reach)
    if lower:
        down = cmath.rect(1.0, -frames[cup + 1][1]) * -1j
        room = free_travel(own, position, fixed, down)
        if room < block.height:
            position += down * max(room - CLEARANCE, 0.0)
    return Spot(position, angle)


def lowered_positions(
    contents: Contents, frames: Frames, piece: int, cup: int, across: ArrayLike, angles_deg: ArrayLike
) -> Points:
    """Where `release_spot` lets a lowered piece go, for each of many ways in through the cup's mouth.

    It agrees with that to a millionth of a cm, and two dozen ways cost about as much as four calls of it.
    """
    block, shape = contents.geometry.blocks[cup], contents.geometry.shapes[piece]
    across = np.asarray(across, dtype=np.float64)
    obstacles = _in_the_way(contents, frames, cup, max(map(abs, across.tolist())) + shape.radius)
    outlines = shape.edges[:, :, None] * np.exp(np.multiply(angles_deg, 1j * math.pi / 180))
    start = obstacles[0].imag.max() + shape.radius + CLEARANCE
    positions: Points = across + 1j * start
    room = np.minimum(free_travels(outlines + positions, obstacles, -1j), start - block.floor)
    positions -= 1j * np.maximum(room - CLEARANCE, 0.0)
    down = cmath.rect(1.0, -frames[cup + 1][1]) * -1j
    room = free_travels(outlines + positions, obstacles, down)
    room[room >= block.height] = 0.0
    positions += down * np.maximum(room - CLEARANCE, 0.0)
    return positions


def check_free(contents: Contents, frames: Frames, piece: int, position: complex, angle: float) -> None:
    """Refuse a pose in the table's frame at which a piece would overlap anything."""
    outline = moved(contents.geometry.shapes[piece].edges, position, angle)
    others = list(range(1, len(contents.spots)))
    if overlap(outline, moved(_obstacles(contents, frames, 0, others, with_base=True), *frames[1])):
        raise IllegalAction("There is no room for the piece there: it would overlap something.")
    if outline[0].imag.min() < 0:
        raise IllegalAction("There is no room for the piece there: it would be in the table.")


def way_down(
    contents: Contents, frames: Frames, piece: int, cup: int, across: float, angle_deg: float
) -> list[complex]:
    """The steady hand's way, in the table's frame: its start, where it turns downwards, and where it lets go."""
    start, end = (
        release_spot(contents, frames, piece, cup, across, None, angle_deg, lower).position for lower in (False, True)
    )
    origin, angle = frames[cup + 1]
    down = cmath.rect(1.0, -angle) * -1j
    corner = end - down * ((end.real - across) / down.real if abs(down.real) > 1e-6 else 0.0)
    return [origin + point * cmath.rect(1.0, angle) for point in (start, corner, end)]


def is_near(contents: Contents, cup: int, position: complex) -> bool:
    geometry = contents.geometry
    reach = geometry.toy.play.reach_cm
    return geometry.blocks[cup].holds(position) or distance_to(contents.edges(cup), position) <= reach


def _check_near(contents: Contents, cup: int, position: complex, reach: float) -> None:
    if not is_near(contents, cup, position):
        raise IllegalAction(f"Too far away: let go within {reach:g} cm of the compartment or its pile.")


def _in_the_way(contents: Contents, frames: Frames, cup: int, within_cm: float | None) -> Points:
    """The edges that a piece could meet if it goes in this near the cup's axis or, with None, from anywhere."""
    cups = len(contents.spots)
    if within_cm is None:
        return _obstacles(contents, frames, cup, [other for other in range(cups) if other != cup], with_base=True)
    others = [other for other in (cup - 1, cup + 1) if 0 <= other < cups]
    if within_cm <= contents.geometry.blocks[cup].hull.item(2).real:
        others = [other for other in others if cup in contents.overhung(other)]
    return _obstacles(contents, frames, cup, others, with_base=False)


def _obstacles(contents: Contents, frames: Frames, cup: int, others: list[int], with_base: bool) -> Points:
    if not others and not with_base:
        return contents.edges(cup)
    geometry, own = contents.geometry, frames[cup + 1]
    parts = [contents.edges(cup)]
    parts += [moved(contents.edges(other), *spot_in(own, *frames[other + 1])) for other in others]
    if with_base:
        base = spot_in(own, *frames[0])
        parts += [moved(edges(outline), *base) for outline in (*geometry.starters, geometry.base_outline)]
    return np.concatenate(parts, axis=1)
