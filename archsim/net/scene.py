"""The scene's part of a view, which assets/page/stage/scene.js reads. Lengths are in cm, and angles in degrees."""

import math
from base64 import b64encode
from typing import Any

import numpy as np

from archsim.game.danger import ArchStrain
from archsim.render.art.hand import reach_of, sleeve_of
from archsim.render.art.marks import chevrons_for
from archsim.render.art.strain import FAINT
from archsim.render.kit.drawings import crack_number
from archsim.table.focus import Region, cup_in_focus, cup_region, whole_region
from archsim.table.moment import Moment, ReadyMove
from archsim.toy.geometry import Geometry
from archsim.toy.position.poses import Poses, as_built, placed
from archsim.toy.shape.plane import Floats

Keys = dict[str, Any]
MOST, ABSENT = 32767, -32768  # of a packed number; the second marks a piece that is not on the toy
STEPS_A_TURN = 65536
REACH = 4  # A packed length can be this many times the standing toy's width or height.
WRECK_WIDTHS = 2.2  # A fall is followed this many times as far to either side as the toy stood.
RIBS = [0, 2, 4, 6, 9, 13, 17]  # as many of the sleeve's points as its curve needs


def step_cm(geometry: Geometry) -> float:
    """The length that 1 stands for in a packed number."""
    region = whole_region(geometry, as_built(geometry))
    return REACH * max(region.right - region.left, region.top) / MOST


class SceneCoder:
    """Each key changes at a pace of its own, since only those that change are sent."""

    def __init__(self, geometry: Geometry) -> None:
        self._geometry, self._step_cm = geometry, step_cm(geometry)
        self._built = self._toy(as_built(geometry), ())

    def at_rest(self) -> Keys:
        """The toy as it was built."""
        return dict(self._built)

    def shared(self, moment: Moment) -> Keys:
        """What everyone sees. It has every key."""
        keys = self._toy(moment.poses, moment.state.where)
        if moment.fallen:
            return keys | {"scenePhase": "fallen", "sceneWhole": self._wreck(moment.poses, keys["sceneWhole"])}
        choosing = moment.state.need in ("choose", "empty") and not moment.busy
        waiting = moment.waiting
        return keys | {
            "scenePhase": "busy" if moment.busy else "rest",
            "sceneHand": self._hand(moment),
            "sceneCracks": _cracks(moment.strain),
            "sceneLit": list(moment.cups) if choosing else [],
            "sceneChosen": None if choosing else moment.cup_in_play,
            "scenePiece": waiting and {"role": "waits", "piece": waiting.piece, "pose": _rounded(*waiting.pose)},
        }

    def own(self, moment: Moment, task: str, looking_in: bool, colour: str | None) -> Keys:
        """What the seat that must decide sees instead, from its own moment."""
        if moment.fallen:
            return {}
        keys: Keys = {"sceneCracks": _cracks(moment.strain)}
        if (cup := cup_in_focus(moment, looking_in)) is not None:
            keys["sceneFocus"] = _coarse(cup_region(self._geometry, moment.poses, moment.state.where, cup))
        if moment.holding:
            keys["scenePhase"] = "held"
        if not (ready := moment.ready):
            return keys
        if task in ("cup", "colour"):
            keys |= self._choices(moment, ready, colour if task == "colour" else None)
        elif task == "lift":
            picked = {"role": "picked", "piece": moment.picked}
            keys |= {"sceneLit": [], "sceneChosen": moment.cup_in_play, "scenePiece": picked}
        elif (aim := ready.aim) and not moment.waiting:
            pose, landing = (
                None if at is None else _rounded(at.real, at.imag, aim.angle_deg) for at in (aim.position, aim.landing)
            )
            aimed = {"role": "aimed", "piece": moment.picked, "pose": pose, "landing": landing, "tone": aim.tone}
            keys["scenePiece"] = aimed
        return keys

    def _toy(self, poses: Poses, where: tuple[int, ...]) -> Keys:
        bodies = np.vstack([poses.base, poses.blocks, poses.pieces])
        turns = (np.round(bodies[:, 2] / 360 * STEPS_A_TURN) - ABSENT) % STEPS_A_TURN + ABSENT
        return {
            "scenePoses": _packed(np.column_stack([self._steps(bodies[:, :2]), turns])),
            "scenePhase": "rest",
            "sceneWhole": _rounded(*whole_region(self._geometry, poses, where)[:4]),
            "sceneFocus": None,
            "sceneHand": None,
            "sceneCracks": [],
            "sceneLit": [],
            "sceneChosen": None,
            "sceneChoice": None,
            "scenePiece": None,
        }

    def _steps(self, lengths_cm: Floats) -> Floats:
        return np.asarray(np.round(lengths_cm / self._step_cm).clip(-MOST, MOST))

    def _wreck(self, poses: Poses, standing: list[float]) -> list[float]:
        """A region round the cups and the base. What flies far is let go, or a phone would show only specks."""
        blocks = self._geometry.blocks
        x, y, angle_deg = poses.blocks.T[:, :, None]
        corners = x + 1j * y + np.array([block.hull for block in blocks]) * np.exp(1j * np.radians(angle_deg))
        across = np.append(corners.real, placed(self._geometry.base_hull, poses.base).real)
        step = blocks[0].height / 2
        left, right = step * math.floor(across.min() / step - 0.5), step * math.ceil(across.max() / step + 0.5)
        return _rounded(max(left, WRECK_WIDTHS * standing[0]), 0, min(right, WRECK_WIDTHS * standing[2]), standing[3])

    def _hand(self, moment: Moment) -> list[Any] | None:
        """A list, since it is sent in every frame of a move."""
        grip, meter, reach = moment.poses.grip, moment.meter, reach_of(self._geometry, moment.poses)
        if not grip or not reach:
            return None
        spine, across = sleeve_of(reach, self._geometry.size_cm)
        points = np.array([complex(*grip.pose[:2]), reach.tips, reach.up, reach.pull_cm, *spine[RIBS], *across[RIBS]])
        state, borne = (meter.state, round(meter.borne, 2)) if meter else (None, 0)
        packed = _packed(self._steps(points.view(float)))
        return [
            grip.piece,
            moment.state.decider or 0,
            reach.cup,
            bool(grip.touching),
            reach.pulls,
            state,
            borne,
            packed,
        ]

    def _choices(self, moment: Moment, ready: ReadyMove, colour: str | None) -> Keys:
        """Of a cup, or of all the cups that have the marked `colour`."""
        if colour:
            lit = marked = [cup for cup, its in enumerate(self._geometry.toy.arch.compartment_colours) if its == colour]
        else:
            lit, marked = list(moment.cups), [cup for cup in moment.cups if cup == ready.cursor]
        change_deg = float(ready.outlook.rest_deg) - moment.poses.tilt_deg if ready.outlook else 0.0
        lean = chevrons_for(change_deg) * (-1 if change_deg > 0 else 1)  # negative if the left end would go down
        return {
            "sceneLit": lit,
            "sceneChosen": None if colour else ready.cursor,
            "sceneChoice": {"marked": marked, "warn": bool(ready.outlook and ready.outlook.warn), "lean": lean},
        }


def _cracks(strain: ArchStrain) -> list[list[int]]:
    """Each is a joint and its crack's number, from the weakest."""
    weakest, strained = strain.weakest, [joint for joint in strain.joints if joint.strain > FAINT]
    strained.sort(key=lambda joint: (joint is not weakest, -crack_number(joint)))
    return [[int(joint.joint), crack_number(joint)] for joint in strained]


def _coarse(square: Region) -> list[float]:
    """It keeps its size and moves in steps, so that it is not sent again for every sway."""
    side = round(square.right - square.left, 2)
    left, bottom = (round(100 * edge / side) * side / 100 for edge in (square.left, square.bottom))
    return _rounded(left, bottom, left + side, bottom + side)


def _rounded(*values: float) -> list[float]:
    return [round(float(value), 2) for value in values]


def _packed(numbers: Floats) -> str:
    return b64encode(np.nan_to_num(numbers, nan=ABSENT).astype("<i2").tobytes()).decode()
