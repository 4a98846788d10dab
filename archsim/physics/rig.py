"""The toy on a test bench, whose table can be tilted or shaken, its blocks loaded and its abutments parted."""

import math
from collections import deque
from collections.abc import Mapping
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from archsim.physics.accuracy import FIRST_LOAD, NEW_LOAD, TICK_S, Solver, WarmUp
from archsim.physics.collapse import Collapse
from archsim.physics.film import Film, FilmFrame, Weight
from archsim.physics.simulator import Rest, finish
from archsim.physics.stepper import WAIT_CAP_S, Stepper, StepperSnapshot
from archsim.statics.balance import Statics, down_at
from archsim.statics.sliding import flat_thrust
from archsim.toy.geometry import GRAVITY
from archsim.toy.position.poses import Poses
from archsim.toy.shape.plane import Floats
from archsim.toy.spec.model import Toy

STEADYING = math.exp(-6)  # share of its speed that a steadied body keeps after twenty ticks
PARTING = 0.0025  # share of the arch's size that its feet part in a tick
GENTLE = 0.25  # share of the push that could move the arch, under which stepping may begin without a jolt
MOST_FRAMES = 2400  # A film keeps this many of its last frames, which is two minutes for a toy.
FALL_TICKS, FRAMES_PER_TICK = 16, 4  # how long a fall is filmed after the verdict, and how closely


class Checkpoint(NamedTuple):
    stepper: StepperSnapshot
    frames: tuple[FilmFrame, ...]
    parted_cm: float


class Rig(Stepper):
    """The empty arch at rest, as if its supports had been eased out infinitely slowly; or a given position."""

    holds_piles = True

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

    def load(self, block: int, grams: float, place: complex) -> None:
        """Put this weight at a place in a block's frame.

        It acts as a force, since the solver cannot balance very unequal masses. All forces are scaled
        down together to keep their sum constant, which leaves every equilibrium as it is.
        """
        self.gravity = GRAVITY / (1 + grams / self.arch_g)
        self.push_table(0.0)
        self.pieces.ballast = (block, grams, place)
        self.space.pull = (self.structure.blocks[block], -grams * self.gravity, place)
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

    def shake(self, accelerations: Floats, moves_above: float = 0.0) -> Collapse | None:
        """Accelerate the table (cm/s², rightwards) by one value a step, then wait for rest.

        Less than `moves_above` cannot move the arch from rest, so time in which it rests under less is not stepped.
        """
        self.begin()
        tick_steps = self.space.tick_steps
        # A large arch's tick outlasts an earthquake's jolts, so it is filmed as often as a toy is.
        steps_per_frame = math.ceil(tick_steps / max(round(self.space.pace), 1))
        calm_until = _calm_until(accelerations, moves_above)
        start, at_rest = 0, True
        while start < len(accelerations) and not self.collapse:
            end = min(start + tick_steps, len(accelerations))
            if calm_until[start] > end and at_rest and self._bears(moves_above):
                end = int(calm_until[start])
                self._log_pushes(accelerations[start:end])
                self.space.steps += end - start
            else:
                for first in range(start, end, steps_per_frame):
                    if first > start:
                        self._take_frame()
                    pushes = accelerations[first : min(first + steps_per_frame, end)]
                    self._log_pushes(pushes)
                    self.space.step_pushed(self.gravity * down_at(self.slope), pushes.tolist())
            self.look()
            start, at_rest = end, bool(moves_above) and self.is_at_rest()
        if self.collapse:
            return self.collapse
        self.push_table(0.0)
        return self.wait_for_rest().collapse

    def knock(self, speed_cm_s: float) -> Collapse | None:
        """A game's bump, which lasts 0.1 s whatever the arch's size. Then wait for rest."""
        self.pieces.open_all()
        times_s = np.arange(math.ceil(2 * TICK_S / self.space.step_s) + 1) * self.space.step_s
        speeds = np.interp(times_s, (0, TICK_S, 2 * TICK_S), (0, speed_cm_s, 0))
        return self.shake(np.diff(speeds) / self.space.step_s)

    def checkpoint(self) -> Checkpoint:
        """Of a steadied rig at rest on a table that is not shaken."""
        return Checkpoint(self.snapshot(), tuple(self._frames), self._parted_cm)

    def rewind(self, checkpoint: Checkpoint) -> None:
        """Go back, film and all. The tilt or the load of that moment must then be set again."""
        self.clear()
        self.restore(checkpoint.stepper)
        self.renew()
        self.steady()
        self._frames, self._parted_cm = deque(checkpoint.frames, MOST_FRAMES), checkpoint.parted_cm

    def _bears(self, acceleration: float) -> bool:
        """Whether the arch bears this much either way as it now lies, for it may have slipped since it was built."""
        if (places := self.structure.block_places()) is None:
            return True
        statics, lean = Statics(self.geometry, places), math.atan(acceleration / GRAVITY)
        return all(flat_thrust(statics, statics.empty, way * lean).margin_g > 0 for way in (1, -1))

    def _log_pushes(self, pushes: Floats) -> None:
        """For the film, before the steps that they belong to are taken."""
        self._move_table()
        step_s, values = self.space.step_s, pushes.tolist()
        for step, push in enumerate(values):
            if push != self._push:
                self._push_changes.append((self._table_moved_at_s - self._start_s + step * step_s, push / GRAVITY))
            self._push = push
            self._table_cm += (self._table_cm_s + push * step_s / 2) * step_s
            self._table_cm_s += push * step_s
        self._table_moved_at_s = (self.space.steps + len(values)) * step_s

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
            FilmFrame(time_s, self.poses(), *table, Weight(*self.pieces.ballast), parted_cm, self._table_cm, changes)
        )


def _calm_until(accelerations: Floats, moves_above: float) -> NDArray[np.intp]:
    """For each step, where stepping must begin again: at the last gentle push before one that could move the arch."""
    steps, sizes = np.arange(len(accelerations)), abs(accelerations)
    last_gentle = np.maximum.accumulate(np.where(sizes <= GENTLE * moves_above, steps, 0))
    begins = np.where(sizes >= moves_above, last_gentle, len(steps))
    return np.minimum.accumulate(begins[::-1])[::-1]
