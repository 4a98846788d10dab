"""The positions that the guided game starts from, and how a move in them is judged. All are really played."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Literal

import numpy as np

from archsim.game.bots.ladder import LADDER
from archsim.game.game import Game
from archsim.rules.actions import Action, Choose, Place, Roll
from archsim.table.hands.burden import PRESSING, RESTING
from archsim.table.hands.meter import RECENT
from archsim.table.toys import playable
from archsim.toy.geometry import Geometry
from archsim.toy.position.poses import Poses, placed, seen_from
from archsim.toy.shape.plane import Floats

TOY, PLAYERS = "neon", ("You", LADDER[0].player)
BAR, CUBE, HOOK = 0, 21, 43  # the first piece of each shape
FIRST_CUP, KEYSTONE = 4, 6  # the first is the purple one on the left
LOW_CUP, HIGH_CUP = 3, 9  # the orange ones, on the strained arch
OPENING_SEED = 3334  # rolls 1 purple, 1 blue
STRAINED_SEED = 531  # rolls 4 purple, 1 orange
RIVAL_SEED = 67357  # rolls 4 purple, 2 green, 3 ARCH RIVAL
# The pieces of the turns before, by cup.
STRAINING = {4: (21, 22, 0, 36)}
NEARLY_FELLING = {4: (21, 22, 0, 36), 2: (23, 29)}
CROOK = 0.15 + 0.25j  # the point of a hook that rests on a rim, in cm from its centre of mass
HUNG_CM = 0.6  # a rim that is this near the crook is between the hook's legs
MATCHED_DEG = 20  # a piece that is turned this near to its outline matches it
LEEWAY = 0.15  # of its weight: a piece that is let go this little before the ring is green still counts as eased

LetGoStyle = Literal["eased", "dropped", "early", "pressed"]


def opening(*actions: Action, first: int = 0) -> Game:
    """The empty arch, or what these actions make of it."""
    return _after(Game(playable(TOY), PLAYERS, OPENING_SEED, first), actions)


def strained(*actions: Action) -> Game:
    """It leans left with a cracked joint, and 1 orange has just been rolled."""
    return _after(_strained().copy(), actions)


def at_the_brink() -> Game:
    """It leans far left, and the weakest bot is about to roll ARCH RIVAL."""
    return _at_the_brink().copy()


@cache
def _strained() -> Game:
    return _after(Game(playable(TOY), PLAYERS, STRAINED_SEED, first=1), [*_turns(STRAINING), Roll()])


@cache
def _at_the_brink() -> Game:
    return _after(Game(playable(TOY), PLAYERS, RIVAL_SEED, first=1), _turns(NEARLY_FELLING))


def _turns(loads: Mapping[int, tuple[int, ...]]) -> list[Action]:
    actions: list[Action] = []
    for cup, pieces in loads.items():
        actions += [Roll(), Choose(cup), *map(Place, pieces)]
    return actions


def _after(game: Game, actions: Sequence[Action]) -> Game:
    for action in actions:
        game.act(action)
    return game


def landing_of(geometry: Geometry, trail: Sequence[Poses]) -> LetGoStyle:
    """How a real hand put its piece down, by what the ring showed as it let go."""
    grips = [poses.grip for poses in trail if poses.grip][-RECENT:]
    presses = [complex(*grip.press_g) / geometry.piece_masses[grip.piece] for grip in grips] or [0j]
    press = sum(presses) / len(presses)
    if abs(press) > PRESSING + LEEWAY:
        return "pressed"
    return "eased" if -press.imag >= RESTING - LEEWAY else "early" if press else "dropped"


def standing_pose(geometry: Geometry, poses: Poses) -> Floats:
    """Of the bar on its end, in the keystone."""
    middle_cm = geometry.toy.arch.floor_cm + geometry.toy.all_pieces[BAR].size_cm / 2
    return _in_cup(poses, KEYSTONE, 1j * middle_cm, 90)


def hanging_pose(geometry: Geometry, poses: Poses) -> Floats:
    """Of the hook on the high cup's right rim, with its long leg inside."""
    return _in_cup(poses, HIGH_CUP, geometry.blocks[HIGH_CUP].hull[2] - CROOK, 0)


def _in_cup(poses: Poses, cup: int, place: complex, angle_deg: float) -> Floats:
    at = complex(placed(np.array([place]), poses.blocks[cup])[0])
    return np.array([at.real, at.imag, poses.blocks[cup, 2] + angle_deg])


def matches(shape: str, angle_deg: float, outline: Floats) -> bool:
    """Whether a piece is turned as its outline is. A bar looks the same on either end."""
    period = 180 if shape == "bar" else 360
    return bool(abs((angle_deg - outline[2] + period / 2) % period - period / 2) <= MATCHED_DEG)


def hangs(geometry: Geometry, poses: Poses, hook: int) -> bool:
    """Whether either of the high cup's rims is in the hook's crook."""
    rims = placed(geometry.blocks[HIGH_CUP].hull[2:], poses.blocks[HIGH_CUP]).tolist()
    return any(abs(seen_from(poses.pieces[hook], rim) - CROOK) < HUNG_CM for rim in rims)
