"""What a seat should be looking at: the whole toy, or the cup in play. A front end fits that region to its picture."""

import math
from typing import NamedTuple

import numpy as np

from archsim.table.moment import Moment
from archsim.toy.geometry import Geometry
from archsim.toy.position.poses import Poses, placed
from archsim.toy.shape.plane import Points, polygon

PIECES_ACROSS = 8.4  # A cup's region is as wide as this many of the smallest piece, unless the cup needs more.
ROOM = 1.7  # over a cup's mouth or its pile, in radii of the largest piece
# The whole toy's region grows in steps of this share of its size, so that a camera need not follow every sway.
STEP = 0.1


class Region(NamedTuple):
    """A rectangle of the table's frame, in cm."""

    left: float
    bottom: float
    right: float
    top: float
    cup: int | None = None  # that it is round; None for the whole toy


def region_in_focus(geometry: Geometry, moment: Moment, looking_in: bool = False) -> Region:
    """`looking_in` says that the seat has picked the cup from which it will lift pieces."""
    cup = cup_in_focus(moment, looking_in)
    if cup is None:
        return whole_region(geometry, moment.poses, moment.state.where)
    return cup_region(geometry, moment.poses, moment.state.where, cup)


def cup_in_focus(moment: Moment, looking_in: bool = False) -> int | None:
    """A seat looks closely only at its own work, and stands back to see what its last piece does."""
    state, cup = moment.state, moment.cup_in_play
    if moment.fallen or cup is None or moment.seat != state.decider:
        return None
    if moment.ready:
        lifting = state.removal and moment.ready.by_hand and (looking_in or len(moment.cups) == 1)
        return cup if lifting or state.need == "place" else None
    if moment.poses.grip:
        return cup
    if moment.strain.share <= 0:
        return None
    if state.removal:
        return cup if state.where.count(cup) > 1 and state.decider not in moment.steady else None
    put_back = np.count_nonzero(~np.isnan(moment.poses.pieces[:, 0])) == sum(place >= 0 for place in state.where)
    return cup if state.to_place > 1 or put_back else None


def whole_region(geometry: Geometry, poses: Poses, where: tuple[int, ...] = ()) -> Region:
    """It stands on the table, with the level toy in its middle. `where` is each piece's cup."""
    outer, radius = geometry.joints.outer, _largest_radius(geometry)
    half_width = max(float(geometry.base_hull.real.max()), float(abs(outer.real).max()))
    height = float(outer.imag.max()) + 1.5 * radius
    x, y, angle_deg = poses.blocks.T
    mouths = x + 1j * y + 1j * geometry.blocks[0].height * np.exp(1j * np.radians(angle_deg))
    tops = poses.pieces[[piece for piece, cup in enumerate(where) if cup >= 0], 1]
    reach = float(abs(mouths.real).max()) + radius
    highest = float(np.fmax.reduce(tops, initial=mouths.imag.max() - radius)) + radius
    half_width *= 1 + STEP * max(math.ceil((reach / half_width - 1) / STEP), 1)
    height *= 1 + STEP * max(math.ceil((highest / height - 1) / STEP), 0)
    return Region(-half_width, 0.0, half_width, height)


def cup_region(geometry: Geometry, poses: Poses, where: tuple[int, ...], cup: int) -> Region:
    """A square of one size for all of a toy's cups. Under a tall pile, the cup's floor gives way to the room."""
    radius, floor_to_mouth = _largest_radius(geometry), geometry.blocks[cup].height
    half = close_up_cm(geometry) / 2
    pose, pile = poses.blocks[cup], poses.pieces[[piece for piece, place in enumerate(where) if place == cup]]
    along = (pile[:, 0] - pose[0] + 1j * (pile[:, 1] - pose[1])) * np.exp(-1j * math.radians(pose[2]))
    top = float(np.fmax.reduce(along.imag + radius, initial=floor_to_mouth))
    room = placed(_room(top, radius), pose)
    points = np.concatenate([placed(geometry.blocks[cup].hull, pose), room])
    x, y = (
        min(max(float(every.min() + every.max()) / 2, float(kept.max()) - half), float(kept.min()) + half)
        for every, kept in ((points.real, room.real), (points.imag, room.imag))
    )
    return Region(x - half, y - half, x + half, y + half, cup)


def close_up_cm(geometry: Geometry) -> float:
    """The side of a cup's region."""
    return max(PIECES_ACROSS * min(kind.size_cm for kind in geometry.toy.pieces), _span(geometry))


def _largest_radius(geometry: Geometry) -> float:
    return max((shape.radius for shape in geometry.shapes), default=0.0)


def _room(top: float, radius: float) -> Points:
    up = 1j * (top + ROOM * radius)
    return polygon(up - radius, up + radius)


def _span(geometry: Geometry) -> float:
    """The most that the keystone and the room over it measure, whichever way they lean."""
    block = geometry.blocks[len(geometry.blocks) // 2]
    points = np.concatenate([block.hull, _room(block.height, _largest_radius(geometry))])
    return float(abs(points[:, None] - points).max())
