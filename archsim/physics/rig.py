"""The toy on a test bench, whose table can be tilted or shaken, its blocks loaded and its abutments parted."""

import math
from collections import deque
from collections.abc import Mapping
from typing import Self

import numpy as np

from archsim.physics.accuracy import FIRST_LOAD, NEW_LOAD, TICK_S, Solver, WarmUp
from archsim.physics.collapse import Collapse
from archsim.physics.film import Film, FilmFrame
from archsim.physics.simulator import Rest, finish
from archsim.physics.stepper import WAIT_CAP_S, Stepper
from archsim.toy.geometry import GRAVITY
from archsim.toy.position.poses import Poses
from archsim.toy.shape.plane import Floats
from archsim.toy.spec.model import Toy

STEADYING = math.exp(-6)  # share of its speed that a steadied body keeps after twenty ticks
PARTING = 0.0025  # share of the arch's size that its feet part in a tick
MOST_FRAMES = 2400  # A film keeps this many of its last frames, which is two minutes for a toy.
FALL_TICKS, FRAMES_PER_TICK = 16, 4  # how long a fall is filmed after the verdict, and how closely


class Rig(Stepper):
    """The empty arch at rest, as if its supports had been eased out infinitely slowly; or a given position."""

    def __init__(
        self, toy: Toy, solver: Solver, position: tuple[Poses, Mapping[int, int]] | None = None, scale: float = 1.0
    ) -> None:
        super().__init__(toy, solver, scale)
        self._parted_cm, self._push, self._start_s = 0.0, 0.0, 0.0
        self._table_cm, self._table_cm_s, self._table_moved_at_s = 0.0, 0.0, 0.0
        self._frames: deque[FilmFrame] = deque(maxlen=MOST_FRAMES)
        self._push_changes: list[tuple[float, float]] = []  # since the last frame
        self._first_owners = dict(position[1]) if position else {}
        if position:
            self.take_position(*position)
        else:
            self._take_frame()  # The arch may be down within a tick.
            self._take_up(FIRST_LOAD)
            finish(self.coming_to_rest())
        self.start_filming()

    @classmethod
    def from_poses(cls, toy: Toy, poses: Poses, owners: Mapping[int, int], solver: Solver, scale: float = 1.0) -> Self:
        return cls(toy, solver, (poses, owners), scale)

    def start_filming(self) -> None:
        """The test begins here, unless the arch is already down."""
        if not self.collapse:
            self._start_s = self.time_s
            self._frames.clear()
            self._take_frame()

    def look(self) -> None:
        super().look()
        self._take_frame()

    def film(self) -> Film | None:
        """The film of the fall, or None if the arch stands. It steps the fall to its end, which uses the rig up."""
        if not self.collapse:
            return None
        fell_at_s = self.time_s - self._start_s
        # The weight and the steadying hand have done their work, and would only slow the fall.
        self.gravity, self.space.pull, self.structure.right_abutment.velocity = GRAVITY, None, (0, 0)
        self.space.damp(1.0)
        self.push_table(0.0)
        self.pieces.open_all()
        for _ in range(FALL_TICKS * FRAMES_PER_TICK):
            self.space.step(math.ceil(self.space.tick_steps / FRAMES_PER_TICK))
            self._take_frame()
        return Film(self.toy, tuple(self._frames), self._first_owners, fell_at_s, self.collapse)

    def wait_for_rest(self) -> Rest:
        self.begin()
        return finish(self.coming_to_rest(WAIT_CAP_S * self.space.pace))

    def advance(self, seconds: float) -> Collapse | None:
        self.begin()
        self.run_for(seconds)
        return self.collapse

    def steady(self) -> None:
        """Damp all motion, as a slow hand would. This changes how a balance is reached, not whether one exists."""
        self.space.damp(STEADYING ** (1 / self.space.pace))

    def push_table(self, acceleration: float) -> None:
        self._move_table()
        if acceleration != self._push:
            self._push_changes.append((self.time_s - self._start_s, acceleration / GRAVITY))
        self._push = acceleration
        super().push_table(acceleration)

    def tilt_table(self, degrees: float) -> None:
        """Slope the table. A positive angle lowers its left side."""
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
        self.structure.clear_below()
        # A spreading arch sags far while it still stands, so only a fall past its feet counts.
        joints, tick_s = self.geometry.joints, TICK_S * self.space.pace
        height = float(np.ptp(np.concatenate([joints.inner, joints.outer]).imag))
        self.detector.fallen_cm = self.detector.slumped_cm = height + 1.5 * self.geometry.thickness_cm + distance_cm
        way = distance_cm - self._parted_cm
        ticks = math.ceil(abs(way) / (PARTING * self.geometry.size_cm)) or 1
        self.structure.right_abutment.velocity = (way / (ticks * tick_s), 0)
        self.advance(ticks * tick_s)
        self.structure.right_abutment.velocity = (0, 0)
        self._parted_cm = distance_cm

    def shake(self, accelerations: Floats) -> Collapse | None:
        """Accelerate the table (cm/s², rightwards) by one value a step, then wait for rest."""
        self.begin()
        # A large arch's tick outlasts an earthquake's jolts, so it is filmed as often as a toy is.
        steps_per_frame = math.ceil(self.space.tick_steps / max(round(self.space.pace), 1))
        for start in range(0, len(accelerations), self.space.tick_steps):
            if self.collapse:
                return self.collapse
            for step, push in enumerate(accelerations[start : start + self.space.tick_steps].tolist()):
                if step and not step % steps_per_frame:
                    self._take_frame()
                self.push_table(push)
                self.space.step(1)
            self.look()
        self.push_table(0.0)
        return self.wait_for_rest().collapse

    def knock(self, speed_cm_s: float) -> Collapse | None:
        """A game's bump, which lasts 0.1 s whatever the arch's size. Then wait for rest."""
        self.pieces.open_all()
        times_s = np.arange(math.ceil(2 * TICK_S / self.space.step_s) + 1) * self.space.step_s
        speeds = np.interp(times_s, (0, TICK_S, 2 * TICK_S), (0, speed_cm_s, 0))
        return self.shake(np.diff(speeds) / self.space.step_s)

    def _take_up(self, warm_up: WarmUp) -> None:
        self.begin()
        self.space.warm_up(warm_up)

    def _move_table(self) -> None:
        """Track the table's position for the film. The toy itself is stepped in the table's frame."""
        now_s = self.time_s
        seconds, self._table_moved_at_s = now_s - self._table_moved_at_s, now_s
        self._table_cm += (self._table_cm_s + self._push * seconds / 2) * seconds
        self._table_cm_s += self._push * seconds

    def _take_frame(self) -> None:
        self._move_table()
        parted_cm = self.structure.right_abutment.position.x if self.toy.base.fixed else 0.0
        table = math.degrees(self.slope), self._push / GRAVITY
        time_s = self.time_s - self._start_s
        changes, self._push_changes = np.array(self._push_changes).reshape(-1, 2), []
        self._frames.append(
            FilmFrame(time_s, self.poses(), *table, self.pieces.ballast, parted_cm, self._table_cm, changes)
        )
