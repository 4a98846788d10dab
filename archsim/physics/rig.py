"""The toy on a test bench, whose table can be tilted or shaken, its blocks loaded and its abutments parted."""

import math
from collections.abc import Mapping
from typing import Self

from archsim.physics.accuracy import FIRST_LOAD, NEW_LOAD, TICK_S, Solver, WarmUp
from archsim.physics.collapse import Collapse
from archsim.physics.simulator import Rest, finish
from archsim.physics.stepper import WAIT_CAP_S, Stepper
from archsim.toy.geometry import GRAVITY
from archsim.toy.model import Toy
from archsim.toy.plane import Floats
from archsim.toy.poses import Poses

STEADYING = math.exp(-6)  # share of its speed that a steadied body keeps after a second


class Rig(Stepper):
    """The empty arch at rest, as if its supports had been eased out infinitely slowly; or a given position."""

    def __init__(self, toy: Toy, solver: Solver, position: tuple[Poses, Mapping[int, int]] | None = None) -> None:
        super().__init__(toy, solver)
        self._parted_cm = 0.0
        if position:
            self.take_position(*position)
        else:
            self._take_up(FIRST_LOAD)
            finish(self.coming_to_rest())

    @classmethod
    def from_poses(cls, toy: Toy, poses: Poses, owners: Mapping[int, int], solver: Solver) -> Self:
        return cls(toy, solver, (poses, owners))

    def wait_for_rest(self) -> Rest:
        self.begin()
        return finish(self.coming_to_rest(WAIT_CAP_S))

    def advance(self, seconds: float) -> Collapse | None:
        self.begin()
        self.run_for(seconds)
        return self.collapse

    def steady(self) -> None:
        """Damp all motion, as a slow hand would. This changes how a balance is reached, not whether one exists."""
        self.space.damp(STEADYING)

    def tilt_table(self, degrees: float) -> None:
        """Positive lowers the left side."""
        self.slope = math.radians(degrees)
        self.push_table(0.0)
        self._take_up(NEW_LOAD)

    def load(self, block: int, grams: float) -> None:
        """Hang this weight at a block's centroid.

        It acts as a force, since the solver cannot balance very unequal masses. All forces are scaled
        down together to keep their sum constant, which leaves every equilibrium as it is.
        """
        self.gravity = GRAVITY / (1 + grams / self.arch_g)
        self.push_table(0.0)
        self.pieces.ballast = (block, grams)
        self.space.pull = (self.structure.blocks[block], -grams * self.gravity)
        self._take_up(NEW_LOAD)

    def part_abutments(self, distance_cm: float) -> None:
        """Draw the right starter block of a fixed base out to this distance, slowly."""
        arch = self.toy.arch
        self.structure.clear_below()
        # A spreading arch sags far while it still stands, so only a fall past its feet counts.
        rise = self.geometry.centre.imag + arch.radius_cm - self.toy.base.springing_cm
        self.detector.fallen_cm = self.detector.slumped_cm = rise + 2 * arch.thickness_cm + distance_cm
        way = distance_cm - self._parted_cm
        ticks = math.ceil(abs(way) / (0.05 * arch.radius_cm * TICK_S)) or 1
        self.structure.right_abutment.velocity = (way / (ticks * TICK_S), 0)
        self.advance(ticks * TICK_S)
        self.structure.right_abutment.velocity = (0, 0)
        self._parted_cm = distance_cm

    def shake(self, accelerations: Floats) -> Collapse | None:
        """Accelerate the table (cm/s², rightwards) by one value a step, then wait for rest."""
        self.begin()
        for start in range(0, len(accelerations), self.space.tick_steps):
            if self.collapse:
                return self.collapse
            for push in accelerations[start : start + self.space.tick_steps].tolist():
                self.push_table(push)
                self.space.step(1)
            self.look()
        self.push_table(0.0)
        return self.wait_for_rest().collapse

    def _take_up(self, warm_up: WarmUp) -> None:
        self.begin()
        self.space.warm_up(warm_up)
