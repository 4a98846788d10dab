"""Whether a held piece may be let go: it must lie still, be borne from below, and stay on an arch that stands."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from archsim.physics.accuracy import SOLVERS
from archsim.physics.bodies import lone_cup
from archsim.statics.faces import block_places
from archsim.statics.forecast import Forecast, recent_statics
from archsim.table.hands.burden import PRESSING, RESTING
from archsim.table.live_game import LiveGame
from archsim.table.moment import Bearing, Meter
from archsim.toy.geometry import Geometry
from archsim.toy.position.contents import Contents, Spot, spot_in
from archsim.toy.position.poses import Poses, frame_of, seen_from

RECENT = 12  # The last poses, a tenth of a second, are looked at together: a single step's force is noisy.
SWINGING = 60  # The base may still swing back to where it was this many poses ago.
SHOVING = 0.7  # A piece that pushes sideways with more than this share of its weight is held against something.
SLIDING_CM, GIVING_CM = 0.1, 0.02  # how far a piece may lately have moved in its cup, and a cup on the base
SETTLING = 0.6  # A piece that is let go may settle by this share of its radius, as from a corner onto a side.
ROCKING_DEG = 3  # It must stay with its cup turned this far either way.
# The arch must keep this share of its own weight in reserve, for the jolt of the last of the piece's weight.
RESERVE = 0.001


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
    if not _stays(contents.geometry, cup, round(poses.blocks[cup, 2]), pile):
        return "unsteady"
    contents.put(piece, cup, spot)
    return "safe" if _arch_stands(contents, live.trail[-SWINGING:]) else "unsteady"


def _has_moved(recent: Sequence[Poses], piece: int, cup: int) -> bool:
    then, now = (seen_from(poses.blocks[cup], complex(*poses.pieces[piece, :2])) for poses in (recent[0], recent[-1]))
    return not abs(now - then) < SLIDING_CM


def _arch_gives(recent: Sequence[Poses]) -> bool:
    def on_base(poses: Poses) -> list[complex]:
        return [seen_from(poses.base, complex(x, y)) for x, y, _ in poses.blocks.tolist()]

    return bool(abs(np.subtract(on_base(recent[-1]), on_base(recent[0]))).max() > GIVING_CM)


def _arch_stands(contents: Contents, swinging: Sequence[Poses]) -> bool:
    """By statics, through the rest of the base's swing."""
    geometry = contents.geometry
    places = block_places(geometry, swinging[-1])
    statics = recent_statics(geometry, places)
    tilts = [math.radians(poses.tilt_deg) for poses in swinging]
    now = Forecast(contents, tilts[-1], statics.places if places else None).unchanged()
    furthest = max(tilts, key=lambda tilt: abs(tilt - now.tilt))
    return replace(now, tilt=furthest).unchanged().margin_g > RESERVE * statics.arch_g


def _rounded(spot: Spot) -> Spot:
    """So that a pile which only trembles is not tried again in every frame."""
    return Spot(complex(round(spot.position.real, 2), round(spot.position.imag, 2)), round(spot.angle, 2))


@lru_cache(maxsize=64)
def _stays(geometry: Geometry, cup: int, cup_deg: int, pile: tuple[tuple[int, Spot], ...]) -> bool:
    """Let the last piece of the pile go, in a copy of its cup alone."""
    within_cm = SETTLING * geometry.shapes[pile[-1][0]].radius
    for lean_deg in (-ROCKING_DEG, ROCKING_DEG):
        with lone_cup.filled(geometry, SOLVERS["fast"], cup, pile) as copy:
            copy.loosen(len(pile))
            if not copy.keeps_last(math.radians(cup_deg + lean_deg), within_cm):
                return False
    return True
