"""What is tested: a toy, empty or in a position from a game."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from archsim.base.arguments import is_whole, plain
from archsim.base.errors import InputError, brief
from archsim.game.record import Record
from archsim.physics.accuracy import Solver
from archsim.physics.collapse import STRUCK, Collapse
from archsim.physics.fitting import slenderness
from archsim.physics.rig import Rig
from archsim.statics.balance import Loads, Statics
from archsim.statics.faces import block_places
from archsim.statics.sliding import flat_thrust
from archsim.toy.geometry import geometry_of
from archsim.toy.position.contents import Contents
from archsim.toy.position.poses import Poses, as_built
from archsim.toy.spec.arch import USUAL_SIZE_CM
from archsim.toy.spec.model import Toy

SIDES = {"left": 1, "right": -1}  # the sign of a tilt that lowers this side
NUDGE = 0.01  # of its own weight: what stands for a piece on an arch that has none


class RockerStability(NamedTuple):
    """Whether the rocker rights itself."""

    height_cm: float | None  # of the centre of mass over the centre of the rocker's curve; None if it cannot roll
    topples: bool  # the lightest piece, in either end cup, rolls it onto its end


@dataclass(frozen=True)
class GamePosition:
    """Where everything lay after a turn of a game."""

    poses: Poses
    owners: dict[int, int]
    turn: int


def position_in(record: Record, turn: int | None) -> GamePosition:
    """Where the arch last stood in this turn; turn 0 is the empty arch, and None the last turn."""
    if turn is not None and not is_whole(turn, 0, record.state.turns):
        raise InputError(
            f"The record has no turn {brief(plain(turn))}. Allowed: 0 (the empty arch) to {record.state.turns}."
        )
    standing = [step for step in record.steps if not step.collapse and (turn is None or step.state.turns <= turn)]
    if not standing:
        raise InputError("The arch in that record fell during set-up, so it holds no position to test.")
    return GamePosition(standing[-1].poses, standing[-1].owners, standing[-1].state.turns)


def check_same_shapes(recorded: Toy, other: Toy) -> None:
    def outlines(toy: Toy) -> list[complex]:
        geometry = geometry_of(toy)
        parts = [geometry.base_outline, *(b.outline + b.position for b in geometry.blocks)]
        return list(np.concatenate([*parts, *(shape.outline for shape in geometry.shapes)]).tolist())

    if outlines(recorded) != outlines(other):
        raise InputError("A position from a record fits its own toy's shapes only. Masses and friction may change.")


@dataclass(frozen=True)
class Specimen:
    """A toy to test, and how finely to step it."""

    toy: Toy
    position: GamePosition | None = None
    coarse: bool = False
    fineness: float = 1  # times the usual step rate
    impacts: bool = False  # joints will slam shut, which takes more iterations to resolve evenly
    piles_held: bool = False  # each pile is part of its cup until the table is bumped

    @property
    def poses(self) -> Poses:
        return self.position.poses if self.position else as_built(geometry_of(self.toy))

    @property
    def tilt(self) -> float:
        return math.radians(self.poses.tilt_deg)

    @property
    def thickness_ratio(self) -> float:
        """Over the radius of a ring; for any other arch, the mean thickness over half the span."""
        geometry = geometry_of(self.toy)
        feet = (geometry.joints.inner + geometry.joints.outer)[[0, -1]].real / 2
        return geometry.thickness_cm / (geometry.size_cm if self.toy.arch.is_ring else float(feet[1] - feet[0]) / 2)

    @property
    def scale(self) -> float:
        """How many times the usual size it is stepped as. Pieces need the steps of a toy, whatever they lie in."""
        return 1.0 if self.position and self.position.owners else geometry_of(self.toy).size_cm / USUAL_SIZE_CM

    @property
    def steps_per_s(self) -> float:
        """In real time. The solver's own rate is that for an arch of the usual size."""
        return self.solver.steps_per_s / math.sqrt(self.scale)

    @property
    def solver(self) -> Solver:
        need = slenderness(geometry_of(self.toy), self.scale)
        rate = min(max(need, 1) * 720, 2000) if self.coarse else min(max(need, 1) * 2000, 12_000) * self.fineness
        # Without pieces there is nothing to fold, and cups that are shut cost less.
        fold = self.piles_held or not (self.position and self.position.owners)
        solver = Solver("lab", round(rate / 20) * 20, 30 if self.impacts else 10, 0.1, fold, False, slop_cm=0.005)
        return solver if self.impacts or self.position or self.coarse else replace(solver, skin_cm=0.0001)

    def clamped(self, thinned: float = 1.0) -> "Specimen":
        """The empty arch on a fixed base, perhaps this many times as thick."""
        parts = {
            "base": self.toy.base.model_copy(update={"fixed": True}),
            "arch": self.toy.arch if thinned == 1 else self.toy.arch.thinned(thinned),
        }
        return replace(self, toy=self.toy.model_copy(update=parts), position=None)

    def as_it_stood(self) -> "Specimen":
        """With its piles held still, if it stands only so. Games before model 3 held them, however tall."""
        held = replace(self, piles_held=True)
        needs_holding = self.position and self.position.owners and self.rig().collapse and not held.rig().collapse
        return held if needs_holding else self

    def rig(self) -> Rig:
        """A fresh world at rest, or fallen if it cannot stand."""
        if not self.position:
            return Rig(self.toy, self.solver, scale=self.scale)
        rig = Rig.from_poses(self.toy, self.position.poses, self.position.owners, self.solver, self.scale)
        rig.wait_for_rest()
        rig.start_filming()
        return rig

    def contents(self) -> Contents:
        return Contents.from_poses(geometry_of(self.toy), self.poses, self.position.owners if self.position else {})

    def statics(self) -> tuple[Statics, Loads]:
        geometry = geometry_of(self.toy)
        statics = Statics(geometry, block_places(geometry, self.poses))
        return statics, statics.loads(self.contents())

    def balance(self) -> RockerStability:
        """A rocker that is nearly top-heavy stands while it is untouched, and no longer."""
        statics, loads = self.statics()
        geometry, height = statics.geometry, statics.offset(loads).imag
        if self.toy.base.fixed or abs(self.tilt) >= STRUCK * geometry.stop_angle:
            return RockerStability(None, False)
        lightest = min(geometry.piece_masses, default=NUDGE * statics.arch_g)
        ends = (statics.adding(loads, [(cup, lightest, geometry.blocks[cup].centroid)]) for cup in (0, -1))
        return RockerStability(height, all(statics.swing(loaded, self.tilt).tips for loaded in ends))

    def fall_by_statics(self) -> Collapse | None:
        """How it gives way where it comes to rest, if no thrust line fits it there."""
        statics, loads = self.statics()
        tilt = statics.eased_tilt(loads, self.tilt, 0.0)
        thrust = flat_thrust(statics, loads, tilt)
        if thrust.margin_g > 0 or not thrust.critical:
            return None
        return Collapse(thrust.critical[0].mode, thrust.critical[0].joint, math.degrees(tilt), thrust.critical)

    def margin_g(self) -> float:
        """By statics, at the tilt where it comes to rest."""
        statics, loads = self.statics()
        return statics.margin(loads, statics.eased_tilt(loads, self.tilt, 0.0))
