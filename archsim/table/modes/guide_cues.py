"""What the guided game asks for at each moment, and what it points at.

A cup may lean, so a way to move is never named in words. It is worked out, and shown as arrows.
"""

import cmath
import math
from enum import IntEnum

from archsim.table.hands.meter import SHOVING, meter_of
from archsim.table.live_game import LiveGame
from archsim.table.modes import guide_positions as positions
from archsim.table.modes.mode import Cue
from archsim.table.plan import MovePlan
from archsim.toy.position.poses import seen_from
from archsim.toy.shape.plane import Floats

LINED_UP_CM = 0.25  # a hook that is this near its place, sideways, goes on with a leg on each side of the rim
CLEAR_CM = 0.8  # this far out from its place, a hook's short leg clears the rim
ARROW_SHARE = 0.38  # of a direction, along an arrow: with this, each of eight ways has an equal part of the circle
DRAGGING = SHOVING / 2  # a piece that pushes sideways this hard, in its own weight, is better given way to
CLICK, TURN = "Click, or press Enter.", "Use the wheel, or Q and E."


class Stage(IntEnum):
    """The steps of the guided game, in order."""

    ROLL = 0
    CHOOSE = 1
    EASE = 2
    TURN = 3
    STRAIN = 4
    HOOK = 5
    RIVAL = 6


def wanted_piece(stage: Stage) -> int:
    return {Stage.TURN: positions.BAR, Stage.HOOK: positions.HOOK}.get(stage, positions.CUBE)


def outline_for(stage: Stage, live: LiveGame) -> Floats | None:
    """The pose in which the wanted piece is to be left."""
    pose_of = {Stage.TURN: positions.standing_pose, Stage.HOOK: positions.hanging_pose}.get(stage)
    return pose_of(live.game.world.geometry, live.poses) if pose_of else None


def cue_for(stage: Stage, live: LiveGame, plan: MovePlan) -> Cue:
    how = "Click a cup, or use the arrows and Enter."
    if stage == Stage.RIVAL:
        return Cue("ARCH RIVAL! Pick a cup on the low side", how, warns=False) if live.awaits_person else Cue()
    if live.game.collapse:
        return Cue("It fell! In a real game, you would have lost")
    if not (live.awaits_person or live.steering):
        return Cue("Let it come to rest…")
    match stage:
        case Stage.ROLL:
            return Cue("Roll the dice", CLICK, "roll")
        case Stage.CHOOSE:
            return Cue("Pick a purple cup", how, "cups")
        case Stage.STRAIN:
            return Cue("Pick the orange cup on the high side", how)  # a ring would give the answer, or mislead
    return _holding(stage, live) if live.steering else _before_taking(stage, live, plan)


def _before_taking(stage: Stage, live: LiveGame, plan: MovePlan) -> Cue:
    toy, outline = live.game.toy, outline_for(stage, live)
    kind = toy.all_pieces[wanted_piece(stage)]
    if toy.all_pieces[plan.piece] != kind:
        return Cue(
            f"Pick the {kind.shape}", f"Click the {kind.shape} below, or press {toy.pieces.index(kind) + 1}.", "pool"
        )
    hand = plan.real if plan.by_hand else plan.steady
    if outline is not None and not positions.matches(kind.shape, hand.angle_deg, outline):
        return Cue(f"Turn the {kind.shape} to match the outline", TURN)
    if plan.by_hand:
        return Cue(f"Take the {kind.shape}", CLICK, "piece")
    where = "into the cup" if outline is None else "just above the outline"
    return Cue(f"Aim the {kind.shape} {where}, and let go", f"Use the mouse or the arrows. {CLICK}")


def _holding(stage: Stage, live: LiveGame) -> Cue:
    game, poses, meter, outline = live.game, live.poses, meter_of(live), outline_for(stage, live)
    assert poses.grip and meter
    piece, cup_pose = poses.grip.piece, poses.blocks[game.state.chosen_compartment]
    shape, at = game.toy.all_pieces[piece].shape, complex(*poses.pieces[piece, :2])
    outwards = cmath.rect(1, math.radians(cup_pose[2] + 90))
    if outline is not None and not positions.matches(shape, poses.grip.pose[2], outline):
        return Cue(f"Turn the {shape} to match the outline", TURN)
    if meter.state == "away":
        return Cue("Bring it to the cup", _move(complex(*cup_pose[:2]) - at))
    press = complex(*poses.grip.press_g) / game.world.geometry.piece_masses[piece]
    if meter.state == "pressing":
        return Cue("You are pressing: ease off", _move(-1j - press))
    if stage == Stage.HOOK and outline is not None and not positions.hangs(game.world.geometry, poses, piece):
        offset = seen_from(outline, at)
        if abs(offset.real) > LINED_UP_CM and offset.imag < CLEAR_CM:
            return Cue("Draw the hook back, clear of the rim", _move(outwards))
        if abs(offset.real) > LINED_UP_CM:
            return Cue("Line it up with the outline", _move(1j * outwards * offset.real))
        return Cue("Bring it onto the rim", _move(complex(*outline[:2]) - at))
    if meter.state == "safe":
        return Cue("Green! Let go", CLICK)
    if meter.state == "free":
        return Cue("Bring it in until it touches", _move(complex(*cup_pose[:2]) - outwards - at))
    if abs(press.real) > DRAGGING and meter.state == "unsteady":
        return Cue("It is pushing sideways: ease off", _move(-press.real))
    return Cue("Slowly, until the ring is green", _move(-1j))


def _move(way: complex) -> str:
    way = cmath.rect(1, cmath.phase(way))
    shares = {"←": -way.real, "→": way.real, "↑": way.imag, "↓": -way.imag}
    return f"Move {' '.join(arrow for arrow, share in shares.items() if share > ARROW_SHARE)} by mouse or arrows."
