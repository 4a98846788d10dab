"""Whether a held piece may be let go: it must lie still, be borne from below, and stay on an arch that stands."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from archsim.physics.accuracy import SOLVERS
from archsim.physics.bodies import lone_cup
from archsim.physics.stepper import WATCHED_S
from archsim.statics.faces import block_places
from archsim.statics.forecast import recent_statics
from archsim.statics.quick_loads import QuickLoads
from archsim.table.hands.burden import PRESSING, RESTING
from archsim.table.live_game import LiveGame
from archsim.table.moment import Bearing, Meter
from archsim.toy.geometry import Geometry
from archsim.toy.position.contents import Contents, Spot, spot_in
from archsim.toy.position.poses import Poses, frame_of, seen_from

RECENT = 12  # The last poses, a tenth of a second, are looked at together: a single step's force is noisy.
SHOVING = 0.7  # A piece that pushes sideways with more than this share of its weight is held against something.
SLIDING_CM, GIVING_CM = 0.1, 0.02  # how far a piece may lately have moved in its cup, and a cup on the base
# How far a piece may settle when it is let go, as from a corner onto a side, in its own radius: in its cup, and on top.
SETTLING_INSIDE, SETTLING_ON_TOP = 1.5, 0.5
ROCKING_DEG = 3  # It must stay with its cup turned this far either way.
# The arch must keep this share of its own weight in reserve, and this share of the piece's for each cm that it settles.
RESERVE, KNOCK = 0.001, 0.5
SWING_STEP = 0.003  # radians


def meter_of(live: LiveGame) -> Meter | None:
    """None unless a real hand holds a piece."""
    game, grip = live.game, live.poses.grip
    if not grip or live.carry:
        return None
    presses = [complex(*poses.grip.press_g) for poses in live.trail[-RECENT:] if poses.grip] or [0j]
    press = sum(presses) / len(presses) / game.world.geometry.piece_masses[grip.piece]
    left_s = game.referee.rules.longest_hold_s - grip.held_s
    return Meter(_bearing(live, press), min(max(-press.imag, 0.0), 1.0), abs(press), left_s)


def _bearing(live: LiveGame, press: complex) -> Bearing:
    """`press` is the piece's force on the toy, in its own weight."""
    game, poses, steering, cup = live.game, live.poses, live.steering, live.cup_in_play
    assert poses.grip
    lifting, piece = game.state.removal, poses.grip.piece
    if steering and not lifting and steering.is_out_of_reach(game.world.contents, poses):
        return "away"
    if abs(press) > PRESSING:
        return "pressing"
    if not poses.grip.touching and abs(press) < 0.05:
        return "free"
    if abs(press.real) > SHOVING:
        return "unsteady"
    if lifting or -press.imag < RESTING or not poses.grip.touching:
        return "touching"
    if game.collapse or cup is None or _arch_gives(live.trail[-RECENT:]):
        return "unsteady"
    if _has_moved(live.trail[-RECENT:], piece, cup):
        return "touching"
    carried = {other: its for other, its in game.world.contents.owners.items() if other != piece}
    contents = Contents.from_poses(game.world.geometry, poses, carried)
    spot = spot_in(frame_of(poses.blocks[cup]), *frame_of(poses.pieces[piece]))
    pile = tuple((each, _rounded(its)) for each, its in (*contents.spots[cup].items(), (piece, spot)))
    settles_cm = _settling_cm(contents.geometry, cup, round(poses.blocks[cup, 2]), pile)
    if settles_cm is None:
        return "unsteady"
    contents.put(piece, cup, spot)
    knock_g = KNOCK * settles_cm * contents.geometry.piece_masses[piece]
    return "safe" if _reserve_g(contents, live.trail[-2:][0], poses) > knock_g else "unsteady"


def _has_moved(recent: Sequence[Poses], piece: int, cup: int) -> bool:
    then, now = (seen_from(poses.blocks[cup], complex(*poses.pieces[piece, :2])) for poses in (recent[0], recent[-1]))
    return not abs(now - then) < SLIDING_CM


def _arch_gives(recent: Sequence[Poses]) -> bool:
    def on_base(poses: Poses) -> list[complex]:
        return [seen_from(poses.base, complex(x, y)) for x, y, _ in poses.blocks.tolist()]

    return bool(abs(np.subtract(on_base(recent[-1]), on_base(recent[0]))).max() > GIVING_CM)


def _reserve_g(contents: Contents, before: Poses, now: Poses) -> float:
    """What the arch has to spare by statics, through the rest of the base's swing. `before` is the previous pose."""
    geometry, tilt = contents.geometry, math.radians(now.tilt_deg)
    statics = recent_statics(geometry, block_places(geometry, now))
    loads = QuickLoads.of(statics, contents)
    speed = (tilt - math.radians(before.tilt_deg)) / WATCHED_S
    # A rolling base swings as if it had been let go further back.
    start = tilt
    while loads.rolling_speed(start, tilt) < abs(speed) - SWING_STEP and abs(start) < geometry.stop_angle:
        start -= math.copysign(SWING_STEP, speed)
    there = loads.swing(start)
    back = loads.swing(there.furthest)
    if there.tips or back.tips:
        return 0.0
    return loads.margin((tilt, there.furthest, back.furthest)) - RESERVE * statics.arch_g


def _rounded(spot: Spot) -> Spot:
    """So that a pile which only trembles is not tried again in every frame."""
    return Spot(complex(round(spot.position.real, 2), round(spot.position.imag, 2)), round(spot.angle, 2))


@lru_cache(maxsize=64)
def _settling_cm(geometry: Geometry, cup: int, cup_deg: int, pile: tuple[tuple[int, Spot], ...]) -> float | None:
    """Let the last piece of the pile go in a copy of its cup alone. How far does it settle? None if it falls."""
    (piece, spot), furthest_cm = pile[-1], 0.0
    share = SETTLING_INSIDE if geometry.blocks[cup].holds(spot.position) else SETTLING_ON_TOP
    for lean_deg in (-ROCKING_DEG, ROCKING_DEG):
        with lone_cup.filled(geometry, SOLVERS["fast"], cup, pile) as copy:
            copy.loosen(len(pile))
            rest = copy.last_at_rest(math.radians(cup_deg + lean_deg), share * geometry.shapes[piece].radius)
        if rest is None:
            return None
        furthest_cm = max(furthest_cm, abs(rest.position - spot.position))
    return furthest_cm
