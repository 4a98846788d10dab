"""What follows the verdict: the parts bounce, tumble and scatter. It decides nothing, and no record holds it."""

import math

import numpy as np

from archsim.physics.bodies.space import ANGLE, X, Y
from archsim.physics.bodies.wreck import make_lively
from archsim.physics.simulator import Motion
from archsim.physics.stepper import ROUNDING, WATCHED_S, Stepper

LONGEST_FALL_S = 4.0
# Parts meet at up to 3 m/s, and collisions are not swept. Fewer steps let pieces through walls; more miss frames.
STEPS_PER_S, ITERATIONS = 1440, 8
# A fall is over once nothing has moved or turned this far in this long. A rocker lingers at each end of its swing.
STOPPED_CM, STOPPED_RAD, STOPPED_S = 0.1, 0.01, 0.3


def falling(stepper: Stepper, longest_s: float) -> Motion[None]:
    """Step until everything has about stopped. The steps are the same whether it is watched or not."""
    space = stepper.space
    stepper.structure.catch_up()
    stepper.pieces.open_all()
    stepper.push_table(0.0)  # the verdict may have come in the middle of a bump
    stepper.renew()
    make_lively(stepper.structure)
    space.refine(math.ceil(STEPS_PER_S * space.step_s - ROUNDING), ITERATIONS)
    steps = round(WATCHED_S / space.step_s)
    stretch_s = steps * space.step_s
    limits = np.zeros(3)
    limits[[ANGLE, X, Y]] = STOPPED_RAD, STOPPED_CM, STOPPED_CM
    anchor, stopped_s = np.array(space.read()), 0.0
    for _ in range(round(longest_s / stretch_s)):
        space.step(steps)
        yield stretch_s
        reading, stopped_s = np.array(space.read()), stopped_s + stretch_s
        if (abs(reading - anchor) > limits).any():
            anchor, stopped_s = reading, 0.0
        elif stopped_s >= STOPPED_S:
            return
