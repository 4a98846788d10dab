"""Joints that slide flat.

The thrust programme has a sliding joint ride up, as if on saw teeth as steep as its friction, so where one slides its
margin is an upper bound. Real faces stay together. Here each joint's grip is held at what its last pressure gave it, so
that no more can be won by pressing harder, and the programme is solved again until the pressures stay the same.
Engineers call this non-associative friction.
"""

from dataclasses import replace
from functools import lru_cache

from archsim.statics.balance import Loads, Statics, down_at
from archsim.statics.thrust import Chain, Thrust

RELAXATION = 0.5  # share of each change of pressure that is taken up. With all of it, the rounds can swing for ever
SETTLED = 1e-8  # The rounds end when no pressure changes by this share of the arch's weight.
MOST_ROUNDS = 200


def flat_thrust(statics: Statics, loads: Loads, tilt: float) -> Thrust:
    """The thrust line with joints that slide flat. It is `Statics.thrust` if none slides or the rounds never settle."""
    bound = statics.thrust(loads, tilt)
    if bound.margin_g < 0 or all(failure.mode == "hinge" for failure in bound.critical):
        return bound
    chain, friction, pressures = _frictionless(statics), statics.faces.joints.friction, bound.pressures_g
    for _ in range(MOST_ROUNDS):
        found = chain.thrust(loads.masses, loads.moments, down_at(tilt), grips_g=friction * pressures)
        change = found.pressures_g - pressures
        if abs(change).max() < SETTLED * loads.masses.sum():
            return found
        pressures = pressures + RELAXATION * change
    return bound


@lru_cache(maxsize=8)
def _frictionless(statics: Statics) -> Chain:
    joints = statics.faces.joints
    return Chain(replace(joints, friction=0 * joints.friction), statics.faces.parted)
