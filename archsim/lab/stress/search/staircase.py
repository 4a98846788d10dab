"""The search for a limit that must be approached slowly, such as a tilt or a load.

The value rises in steps, with a wait for rest after each, and the steps grow while all goes well. A fall puts the limit
between the last value that held and the one that did not. The rig is then wound back to the value that
held, and the climb goes on in shorter steps, until the step that fells it is short enough.
"""

import math
from collections.abc import Callable
from dataclasses import replace

from archsim.lab.stress.results import Disturbance, Limit
from archsim.lab.stress.search.bisection import stepped
from archsim.lab.stress.specimen import Specimen
from archsim.physics.rig import Checkpoint, Rig

Apply = Callable[[Rig, float], None]

RESOLUTION, COARSE_RESOLUTION = 0.005, 0.02  # share of the limit that the last step may be
# On a rocker the danger may pass again as it rolls on, so a step that rolls it far could skip a fall.
MOST_ROLL_DEG, COARSE_MOST_ROLL_DEG = 0.3, 0.8
SHORTENING = 4  # after a fall, the step that caused it is taken again in this many parts


def staircase(specimen: Specimen, apply: Apply, step: float, ceiling: float, finest: float) -> Limit:
    """`apply` sets the value on a rig. `step` is the first step, and one of `finest` is always short enough."""
    rig = specimen.rig()
    if rig.collapse:
        return stepped(0.0, rig)
    climb = _Climb(specimen, apply, rig)
    resolution = COARSE_RESOLUTION if specimen.coarse else RESOLUTION

    fell_at = climb.until_it_falls(step, ceiling, growing=True)
    while fell_at is not None:
        step = fell_at - climb.held
        if step <= max(resolution * fell_at, finest):
            return replace(stepped(fell_at - step / 2, climb.rig, step / 2), disturbance=climb.disturbance)
        if climb.go_back():
            fell_at = climb.until_it_falls(step / SHORTENING, ceiling, growing=False)
        else:
            fell_at = climb.step_back()  # what held once did not hold twice, so the limit is lower
    return Limit(None, disturbance=climb.disturbance)


class _Climb:
    """A rig on its way up, and the values at which it has rested."""

    def __init__(self, specimen: Specimen, apply: Apply, rig: Rig) -> None:
        self._specimen, self._apply, self.rig = specimen, apply, rig
        self._pieces = len(rig.owners)
        self.disturbance = Disturbance()  # when it last stood at a new value
        rig.steady()
        self._rests: list[tuple[float, Checkpoint]] = [(0.0, rig.checkpoint())]

    @property
    def held(self) -> float:
        """The greatest value known to hold."""
        return self._rests[-1][0]

    def until_it_falls(self, step: float, ceiling: float, growing: bool) -> float | None:
        """The value that fells it, or None if it holds at the ceiling."""
        while self.held < ceiling:
            value, tilt_deg = min(self.held + step, ceiling), self.rig.tilt_deg
            if not self._holds(value):
                return value
            self._rests.append((value, self.rig.checkpoint()))
            self.disturbance = Disturbance(self.rig.slip_cm, self._pieces - len(self.rig.owners), self._grounded())
            if growing:
                step = self._next_step(step, rolled_deg=abs(self.rig.tilt_deg - tilt_deg))
        return None

    def go_back(self) -> bool:
        """Return to the value that held. False if it then falls after all, and there is a step to give up."""
        self.rig.rewind(self._rests[-1][1])
        return self._holds(self.held) or len(self._rests) == 1

    def step_back(self) -> float:
        """Stop counting the last value as held, and return it."""
        return self._rests.pop()[0]

    def _next_step(self, step: float, rolled_deg: float) -> float:
        """It grows to half the value reached, but at most doubles, and shrinks if it rolled the base too far."""
        most_roll_deg = COARSE_MOST_ROLL_DEG if self._specimen.coarse else MOST_ROLL_DEG
        growth = min(most_roll_deg / max(rolled_deg, 1e-9), 2)
        return min(max(step, self.held / 2), step * growth)

    def _holds(self, value: float) -> bool:
        """Apply a value and wait. It fails if the arch falls, or if the whole toy slides away along the table."""
        rig = self.rig
        self._apply(rig, value)
        start_cm = rig.poses().base[0]
        rest = rig.wait_for_rest()
        furthest_roll_cm = math.pi * rig.toy.base.rolling_radius_cm / 4  # an eighth of a turn
        slides_away = not rest.settled and abs(rig.poses().base[0] - start_cm) > furthest_roll_cm
        return not (rest.collapse or slides_away)

    def _grounded(self) -> bool:
        """Whether a rocker is within 1% of the tilt at which its end meets the table."""
        return 0 < 0.99 * math.degrees(self.rig.geometry.stop_angle) < abs(self.rig.tilt_deg)
