"""The positions that the guided game starts from, and how a move in them is judged. All are really played."""

from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import Literal

from archsim.game.danger import read_joints
from archsim.game.game import Game
from archsim.rules.actions import Action, Choose, Place, Roll
from archsim.table.hands.burden import PRESSING, burden
from archsim.toy.geometry import Geometry
from archsim.toy.position.poses import Poses, placed, seen_from
from archsim.toy.shape.plane import Floats

CUBE, HOOK = 21, 43  # the first of each in the plastic toy
LOW_CUP, HIGH_CUP = 4, 8  # the orange ones, on the strained arch
OPENING_SEED = 26  # rolls 1 purple
STRAINED_SEED = 91069  # rolls 4 orange, 2 green, 1 orange
LOADS = {LOW_CUP: (36, 23, 22, 24), 2: (1, 0)}  # the pieces of those first two turns, by compartment
CROOK = 0.11 + 0.18j  # the point of a hook that rests on a rim, in cm from its centre of mass
HUNG_CM = 0.45  # a rim that is this near the crook is between the hook's legs
FELT_POSES = 8  # a force is averaged over this many, so that the knock of a first touch is not taken for pressing
EASED = 0.5  # of its weight: the least that the arch must have of a piece before it is let go

LetGoStyle = Literal["eased", "dropped", "early", "pressed"]


def opening(*actions: Action) -> Game:
    """The empty arch, or what these actions make of it."""
    return _after(Game("plastic", ("You",), OPENING_SEED), actions)


def strained(*actions: Action) -> Game:
    """It leans left with a joint aglow, and 1 orange has just been rolled."""
    return _after(_loaded().copy(), actions)


@cache
def _loaded() -> Game:
    game = Game("plastic", ("You",), STRAINED_SEED)
    for cup, pieces in LOADS.items():
        _after(game, [Roll(), Choose(cup), *map(Place, pieces)])
    return _after(game, [Roll()])


@cache
def glowing_joint() -> int:
    """Of the strained arch."""
    world = _loaded().world
    return read_joints(world.geometry, world.poses(), world.owners).weakest.joint


def _after(game: Game, actions: Sequence[Action]) -> Game:
    for action in actions:
        game.act(action)
    return game


def landing_of(geometry: Geometry, trail: Sequence[Poses]) -> LetGoStyle:
    """How a real hand put its piece down, by what the meter showed."""
    shares = [burden(geometry, poses.grip) for poses in trail if poses.grip] or [0.0]
    felt = [fmean(shares[max(end - FELT_POSES, 0) : end]) for end in range(1, len(shares) + 1)]
    if felt[-1] > 1.25 * PRESSING:
        return "pressed"
    return "eased" if felt[-1] >= EASED else "early" if felt[-1] > 0 else "dropped"


def hanging_pose(geometry: Geometry, poses: Poses, cup: int) -> Floats:
    """Of a hook on this cup's right rim, with its long leg inside."""
    pose: Floats = poses.blocks[cup].copy()
    at = complex(placed(geometry.blocks[cup].hull[2:3] - CROOK, pose)[0])
    pose[:2] = at.real, at.imag
    return pose


def hangs(geometry: Geometry, poses: Poses, hook: int, cup: int) -> bool:
    """Whether either of the cup's rims is in the hook's crook."""
    rims = placed(geometry.blocks[cup].hull[2:], poses.blocks[cup]).tolist()
    return any(abs(seen_from(poses.pieces[hook], rim) - CROOK) < HUNG_CM for rim in rims)
