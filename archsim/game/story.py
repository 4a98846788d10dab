"""Why the arch fell, worked out from the record."""

import math
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

import numpy as np

from archsim.base.errors import IllegalAction
from archsim.game import turn
from archsim.game.danger import press_of
from archsim.game.landing import landing_of
from archsim.game.record import Record, Step
from archsim.physics.accuracy import TICK_S
from archsim.physics.collapse import Collapse
from archsim.physics.world import World
from archsim.rules.actions import Bump, Empty, Hold, Place
from archsim.statics.faces import block_places, built_places, faces_of, has_slipped
from archsim.statics.forecast import Forecast
from archsim.toy.geometry import Geometry, geometry_of
from archsim.toy.position.contents import Contents
from archsim.toy.position.poses import Poses, frame_of, seen_from

# "missed": the piece did not stay in. "held": it was still in the hand. "pressed": the hand pushed with it.
LastMove = Literal["placed", "missed", "held", "pressed", "lifted", "emptied", "bumped"]

# A hand has pressed if its piece pushed with this many times its weight, for so many ticks of the hold's last seconds.
# One tick could be the mere knock of landing.
HEAVY, HEAVY_TICKS, LAST_S = 1.5, 3, 2.5
GIVING_WAY = 0.15  # of the thickness: a block that has moved this far in one move is falling
IN_HAND_S = 0.2  # a fall that is certain this soon after the hand opens began before it did
ROCKED_DEG = 0.5  # a base that turned less than this was not seen to move


@dataclass(frozen=True)
class EarlierSlip:
    """A joint that had slipped before the last move."""

    joint: int
    cm: float


@dataclass(frozen=True)
class FallStory:
    """The last move, and what it did to the arch."""

    move: LastMove
    seat: int  # who did it
    for_seat: int | None  # the mover, if a neighbour did it at their risk
    piece: int | None
    cup: int | None
    slip: EarlierSlip | None
    rocked: bool  # the base's roll took more of the margin than the change of load itself
    collapse: Collapse


@dataclass(frozen=True)
class _SameRecord:
    """A record, compared by identity. The cache keeps it alive, so its id is not used again."""

    identity: int
    record: Record = field(compare=False)


def story_of(record: Record) -> FallStory | None:
    """None unless a move felled the arch. A `Hold` is stepped again to learn how hard it pressed, but only once."""
    return _story(_SameRecord(id(record), record))


@lru_cache(maxsize=4)
def _story(known: _SameRecord) -> FallStory | None:
    record, last = known.record, known.record.steps[-1]
    if last.collapse is None or last.seat is None or len(record.steps) < 2:
        return None
    geometry, before = geometry_of(record.toy), record.steps[-2]
    move, piece, cup = _last_move(record, before, last)
    mover = before.state.mover
    return FallStory(
        move=move,
        seat=last.seat,
        for_seat=mover if last.seat != mover and move != "bumped" else None,
        piece=piece,
        cup=cup,
        slip=_slip(geometry, before, last.collapse),
        rocked=cup is not None and _rocked(geometry, before, piece, cup, last.collapse),
        collapse=last.collapse,
    )


def _last_move(record: Record, before: Step, last: Step) -> tuple[LastMove, int | None, int | None]:
    """What was done, with which piece, and at which cup."""
    match last.action:
        case Place(piece) as place:
            return (
                "missed" if _missed(geometry_of(record.toy), before, last, place) else "placed",
                piece,
                before.state.chosen_compartment,
            )
        case Hold(piece) as hold:
            if before.state.removal:
                return "lifted", piece, before.state.where[piece]
            pressed_cup, in_hand = _handling(record, before, hold)
            if pressed_cup is not None:
                return "pressed", piece, pressed_cup
            return (
                "held" if in_hand else "placed" if piece in last.owners else "missed",
                piece,
                before.state.chosen_compartment,
            )
        case Empty(cup):
            return "emptied", None, cup
    assert isinstance(last.action, Bump)
    return "bumped", None, None


def _missed(geometry: Geometry, before: Step, last: Step, place: Place) -> bool:
    """The fall itself may throw a piece out, so one that is outside must also leave a cup that stays still."""
    cup = before.state.chosen_compartment
    if place.piece not in last.owners:
        return True
    if geometry.blocks[cup].holds(seen_from(last.poses.blocks[cup], frame_of(last.poses.pieces[place.piece])[0])):
        return False
    try:
        return not landing_of(
            Contents.from_poses(geometry, before.poses, before.owners), before.poses, cup, place
        ).stays
    except IllegalAction:  # A position that is rebuilt from its poses can leave a hair too little room.
        return False


def _handling(record: Record, before: Step, hold: Hold) -> tuple[int | None, bool]:
    """The cup that the hand pressed on, if any, and whether the arch went while the piece was in the hand."""
    world = World.from_poses(record.toy, before.poses, before.owners, record.solver)
    try:
        turn.begin(world, before.state, hold, record.rules)
    except IllegalAction:  # A position that is rebuilt from its poses can leave a hair too little room.
        return None, False
    heavy_g = HEAVY * world.geometry.piece_masses[hold.piece]
    pressed: list[int | None] = []  # by tick
    while not world.advance(TICK_S) and (poses := world.poses()).grip:
        heavy = math.hypot(*poses.grip.press_g) > heavy_g and not _giving_way(world.geometry, before.poses, poses)
        press = press_of(world.geometry, poses, world.owners) if heavy else None
        pressed.append(press.block if press else None)
    cups = [cup for cup in pressed[-round(LAST_S / TICK_S) :] if cup is not None]
    return max(cups, key=cups.count) if len(cups) >= HEAVY_TICKS else None, bool(world.advance(IN_HAND_S))


def _giving_way(geometry: Geometry, before: Poses, now: Poses) -> bool:
    """Whether the arch has begun to fall. From then on it is the arch that presses on the hand."""
    earlier, later = (np.array(block_places(geometry, poses) or built_places(geometry)) for poses in (before, now))
    return bool(abs(later[:, 0] - earlier[:, 0]).max() > GIVING_WAY * geometry.thickness_cm)


def _slip(geometry: Geometry, before: Step, collapse: Collapse) -> EarlierSlip | None:
    """An earlier slip of the joint that failed first or, if that had not slipped, the longest slip of any joint."""
    slips = abs(faces_of(geometry, block_places(geometry, before.poses)).slip_cm).tolist()
    joints = (collapse.joint, slips.index(max(slips)))
    return next((EarlierSlip(joint, slips[joint]) for joint in joints if has_slipped(geometry, slips[joint])), None)


def _rocked(geometry: Geometry, before: Step, piece: int | None, cup: int, collapse: Collapse) -> bool:
    """Whether the arch would have borne the new load, had the base not rolled, and lost most to the roll."""
    if abs(collapse.tilt_deg - before.poses.tilt_deg) < ROCKED_DEG:
        return False
    start, end = math.radians(before.poses.tilt_deg), math.radians(collapse.tilt_deg)
    contents = Contents.from_poses(geometry, before.poses, before.owners)
    now = Forecast(contents, start, block_places(geometry, before.poses))
    if piece is None:
        after = now.emptying(cup)
    else:
        after = now.taking([piece]) if before.state.removal else now.placing(piece, cup)
    statics = now.statics
    old, new = statics.loads(contents), statics.loads(after.contents)
    at_first, loaded, rolled = statics.margin(old, start), statics.margin(new, start), statics.margin(new, end)
    return loaded > 0 and loaded - rolled > max(at_first - loaded, loaded / 2)
