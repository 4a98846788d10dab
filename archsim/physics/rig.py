"""A world on a test bench, whose table can be tilted or shaken, its blocks loaded and its abutments parted."""

import math

from archsim.physics.accuracy import TICK_S
from archsim.physics.collapse import Collapse
from archsim.physics.simulator import Motion, Rest, finish
from archsim.physics.world import World
from archsim.toy.geometry import GRAVITY
from archsim.toy.plane import Floats

STEADYING = math.exp(-6)  # share of its speed that a steadied body keeps after a second


class Rig(World):
    _parted_cm = 0.0

    @property
    def slip_cm(self) -> float:
        """How far the most displaced block is from where it was built."""
        return self._slip_cm

    def setting_up(self) -> Motion[Rest]:
        """Without supports, as if they were eased out infinitely slowly."""
        self._history.append(self._engine.read())
        self._take_up(40)
        return (yield from self.coming_to_rest())

    def steady(self) -> None:
        """Damp all motion, as a slow hand would. This changes how a balance is reached, not whether one exists."""
        self._engine.space.damping = STEADYING

    def tilt_table(self, degrees: float) -> None:
        """Positive lowers the left side."""
        self._slope = math.radians(degrees)
        self._set_gravity(0.0)
        self._take_up()

    def load(self, block: int, grams: float) -> None:
        """Hang this weight at a block's centroid.

        It acts as a force, since the solver cannot balance very unequal masses. All forces are scaled
        down together to keep their sum constant, which leaves every equilibrium as it is.
        """
        self._gravity = GRAVITY / (1 + grams / self._weight)
        self._set_gravity(0.0)
        self._pieces.ballast = (block, grams)
        self._engine.pull = (self._frame.blocks[block], -grams * self._gravity)
        self._take_up()

    def part_abutments(self, distance_cm: float) -> None:
        """Draw the right starter block of a fixed base out to this distance, slowly."""
        arch = self.toy.arch
        self._frame.clear_below()
        # A spreading arch sags far while it still stands, so only a fall past its feet counts.
        rise = self.geometry.centre.imag + arch.radius_cm - self.toy.base.springing_cm
        self._detector.fallen_cm = rise + 2 * arch.thickness_cm + distance_cm
        way = distance_cm - self._parted_cm
        blocks = math.ceil(abs(way) / (0.05 * arch.radius_cm * TICK_S)) or 1
        self._frame.right_abutment.velocity = (way / (blocks * TICK_S), 0)
        self.advance(blocks * TICK_S)
        self._frame.right_abutment.velocity = (0, 0)
        self._parted_cm = distance_cm

    def shake(self, accelerations: Floats) -> Collapse | None:
        """Accelerate the table (cm/s², rightwards) by one value a step, then wait for rest."""
        if self.collapse:
            return self.collapse
        engine = self._engine
        self._begin()
        for start in range(0, len(accelerations), engine.tick_steps):
            for push in accelerations[start : start + engine.tick_steps].tolist():
                self._set_gravity(push)
                engine.step(1)
            self._look()
            if self.collapse:
                return self.collapse
        self._set_gravity(0.0)
        return finish(self.coming_to_rest()).collapse

    def _take_up(self, steps: int = 10) -> None:
        """A few very thorough steps after a change of load, or a long, thin chain would sag before it carried it."""
        self._begin()
        self._engine.warm_up(steps, 300)
