"""What the guided game asks for at each moment, and what it points at."""

import cmath
import math
from enum import IntEnum

from archsim.game.game import Game
from archsim.table.hands.meter import meter_of
from archsim.table.live_game import LiveGame
from archsim.table.modes.guide_positions import CUBE, HIGH_CUP, HOOK, hanging_pose
from archsim.table.modes.mode import Cue
from archsim.table.plan import MovePlan
from archsim.toy.position.poses import seen_from

LINED_UP_CM = 0.25  # a hook that is this near its place, sideways, comes down with a leg on each side of the rim
CLEAR_CM = 0.55  # above its place, a hook's short leg clears the rim


class Stage(IntEnum):
    """The steps of the guided game, in order."""

    ROLL = 0
    CHOOSE = 1
    EASE = 2
    STRAIN = 3
    HOOK = 4


def cue_for(stage: Stage, live: LiveGame, plan: MovePlan) -> Cue:
    game = live.game
    if game.collapse:
        return Cue("It fell! In a real game, you would have lost", "")
    if not (live.awaits_person or live.steering):
        return Cue("Let it come to rest…", " ")
    if stage == Stage.ROLL:
        return Cue("Roll the dice", "Click Roll, or press Enter.", "roll")
    how = "Click it, or use ← → and Enter."
    if stage == Stage.CHOOSE:
        return Cue("Choose a purple compartment", how, "cups")
    if stage == Stage.STRAIN:
        what = "That joint glows with strain. Choose the orange compartment that eases it"
        return Cue(what, f"Point at each: the white outline shows how the arch would lean. {how}", "cups")
    if live.steering:
        return _holding(live, stage == Stage.HOOK and is_hook(game, live.steering.piece))
    return _before_taking(game, plan, wanted_piece(stage))


def wanted_piece(stage: Stage) -> int:
    return HOOK if stage == Stage.HOOK else CUBE


def is_hook(game: Game, piece: int) -> bool:
    return game.toy.all_pieces[piece].shape == "hook"


def _before_taking(game: Game, plan: MovePlan, wanted: int) -> Cue:
    toy = game.toy
    kind = toy.all_pieces[wanted]
    if toy.all_pieces[plan.piece] != kind:
        slot = toy.pieces.index(kind)
        how = f"Click it in the pool, or press {slot + 1}."
        return Cue(f"Pick the {kind.colour} {kind.shape}", how, "pool")
    if not plan.by_hand:
        where = "a little above its outline" if wanted == HOOK else "into the compartment"
        return Cue(f"Aim the {kind.shape} {where}", "Use the mouse or the arrows. Then click, or press Enter.")
    return Cue(f"Take the {kind.shape}", "Click it in the close-up, or press Enter.", "piece")


def _holding(live: LiveGame, hanging: bool) -> Cue:
    poses, geometry = live.poses, live.game.world.geometry
    meter = meter_of(live)
    assert poses.grip and meter
    if hanging:
        offset = seen_from(hanging_pose(geometry, poses, HIGH_CUP), complex(*poses.pieces[poses.grip.piece, :2]))
        turned = abs(cmath.phase(cmath.rect(1, math.radians(poses.grip.pose[2] - poses.blocks[HIGH_CUP, 2]))))
        if turned > math.radians(30):
            return Cue("Turn the hook to match its outline", "Use the wheel, or Q and E.")
        if abs(offset.real) > LINED_UP_CM and offset.imag < CLEAR_CM:
            return Cue("Lift the hook above the rim", "Move the mouse up, or hold ↑.")
        if abs(offset.real) > LINED_UP_CM:
            return Cue("Bring it over its outline", "Move the mouse, or tap ← →. Hold Shift for fine work.")
    if meter.state == "pressing":
        return Cue("You are pressing: ease up a little", "Move the mouse up, or tap ↑.")
    if meter.state == "unsteady":
        return Cue("It would not stay like that", "Move it the way that it wants to slide, or turn it.")
    if meter.state == "safe":
        return Cue("The arch has its weight. Let go!", "Click, or press Enter.")
    if poses.grip.touching:
        return Cue("Slowly on down, until the meter is green", "Move the mouse down, or hold ↓.")
    return Cue("Lower it onto the rim" if hanging else "Lower it until it touches", "Move the mouse down, or hold ↓.")
