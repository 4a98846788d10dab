"""What the guided game asks for at each moment, and what it points at."""

import cmath
import math
from enum import IntEnum
from typing import NamedTuple

from archsim.render.art import gauges
from archsim.render.art.hand import PRESSING, RESTING, burden
from archsim.render.paint.canvas import Box
from archsim.screen.scenes.modes.lesson_positions import CUBE, HIGH_CUP, HOOK, glowing_joint, hanging_pose
from archsim.screen.scenes.play import layout
from archsim.screen.scenes.play.scene import PlayScene
from archsim.screen.scenes.play.tray import Tray
from archsim.screen.scenes.play.views import METER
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


class Prompt(NamedTuple):
    """One thing to do, how to do it, and the things to ring."""

    what: str
    how: str
    rings: tuple[Box, ...] = ()


def prompt_for(stage: Stage, play: PlayScene) -> Prompt:
    game, live, painter = play.game, play.live, play.painter
    if game.collapse:
        return Prompt("It fell! In a real game, you would have lost", "")
    if not (live.awaits_person or live.steering):
        return Prompt("Let it come to rest…", " ")
    if stage == Stage.ROLL:
        return Prompt("Roll the dice", "Click Roll, or press Enter.", (layout.CONTROLS,))
    how = "Click it, or use ← → and Enter."
    if stage == Stage.CHOOSE:
        cups = game.referee.compartments(game.state)
        rings = tuple(_around(painter.cup_point(live.poses, cup, 0.6), 34) for cup in cups)
        return Prompt("Choose a purple compartment", how, rings)
    if stage == Stage.STRAIN:
        joint = glowing_joint()
        ring = _around(complex(gauges.joint_ends(painter, live.poses, joint).mean()), 66)
        what = "That joint glows with strain. Choose the orange compartment that eases it"
        return Prompt(what, f"Point at each: the white outline shows how the arch would lean. {how}", (ring,))
    if live.steering:
        return _holding(play, stage == Stage.HOOK and is_hook(play, live.steering.piece))
    return _before_taking(play, HOOK if stage == Stage.HOOK else CUBE)


def is_hook(play: PlayScene, piece: int) -> bool:
    return play.game.toy.all_pieces[piece].shape == "hook"


def _before_taking(play: PlayScene, wanted: int) -> Prompt:
    toy, controls = play.game.toy, play.controls
    kind = toy.all_pieces[wanted]
    if toy.all_pieces[controls.piece] != kind:
        slot = toy.pieces.index(kind)
        how = f"Click it in the pool, or press {slot + 1}."
        return Prompt(f"Pick the {kind.colour} {kind.shape}", how, (Tray(play.app, play.painter).slot(slot),))
    if not controls.by_hand:
        where = "a little above its outline" if wanted == HOOK else "into the compartment"
        return Prompt(f"Aim the {kind.shape} {where}", "Use the mouse or the arrows. Then click, or press Enter.")
    at = play.close_up.camera.on_stage(complex(*controls.real.waiting_pose(controls.piece)[:2]))
    return Prompt(f"Take the {kind.shape}", "Click it in the close-up, or press Enter.", (_around(at, 62),))


def _holding(play: PlayScene, hanging: bool) -> Prompt:
    poses, geometry = play.live.poses, play.painter.geometry
    assert poses.grip
    share, meter = burden(geometry, poses.grip), (METER,)
    if hanging:
        offset = seen_from(hanging_pose(geometry, poses, HIGH_CUP), complex(*poses.pieces[poses.grip.piece, :2]))
        turned = abs(cmath.phase(cmath.rect(1, math.radians(poses.grip.pose[2] - poses.blocks[HIGH_CUP, 2]))))
        if turned > math.radians(30):
            return Prompt("Turn the hook to match its outline", "Use the wheel, or Q and E.")
        if abs(offset.real) > LINED_UP_CM and offset.imag < CLEAR_CM:
            return Prompt("Lift the hook above the rim", "Move the mouse up, or hold ↑.")
        if abs(offset.real) > LINED_UP_CM:
            return Prompt("Bring it over its outline", "Move the mouse, or tap ← →. Hold Shift for fine work.")
    if share > PRESSING:
        return Prompt("You are pressing: ease up a little", "Move the mouse up, or tap ↑.", meter)
    if share > RESTING:
        return Prompt("The arch has its weight. Let go!", "Click, or press Enter.", meter)
    if poses.grip.touching:
        return Prompt("Slowly on down, until the meter is green", "Move the mouse down, or hold ↓.", meter)
    return Prompt(
        "Lower it onto the rim" if hanging else "Lower it until it touches", "Move the mouse down, or hold ↓."
    )


def _around(point: complex, radius: float) -> Box:
    return Box(point.real, point.imag, 0, 0).grown(radius)
