"""How finely the world is stepped."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from archsim.base import arguments
from archsim.base.errors import InputError

# Rises whenever the same actions would give different motion. Records name it.
MODEL_VERSION = 3
# Steps are taken in ticks of this length, and the bodies are read once a tick. Longer ticks would let
# a loose piece fall past a neighbouring cup before that cup's walls are in the space.
TICK_S = 0.05


@dataclass(frozen=True)
class Solver:
    """The settings behind an accuracy. A record stores them."""

    accuracy: str
    steps_per_s: int  # a multiple of 20, so that a tick is whole steps
    iterations: int
    quiet_s: float  # how long all must be still before it counts as rest
    fold: bool  # resting pieces are carried as part of their cup
    shortcut: bool  # swings that statics shows to be safe are not stepped
    # pymunk's contact solver. Its vector solver, "auto", pays only when every piece is a free body.
    mode: Literal["auto", "baseline"] = "baseline"
    slop_cm: float = 0.01  # overlap that contacts may keep; pymunk's default of 0.1 fells the arch
    # Built joints overlap by twice this, so they start in contact. More lets a hinge stick open by a hair.
    skin_cm: float = 0.002

    def __post_init__(self) -> None:
        numbers = (self.steps_per_s, self.iterations, self.quiet_s, self.slop_cm, self.skin_cm)
        if not all(arguments.is_real(number, -math.inf, math.inf) for number in numbers):
            raise InputError("A solver's rate, iterations, time and lengths must be numbers.")
        if not (20 <= self.steps_per_s <= 40_000 and self.steps_per_s % 20 == 0 and 1 <= self.iterations <= 500):
            raise InputError("A solver takes 20 to 40,000 steps a second, in twenties, and 1 to 500 iterations.")
        if not (0 <= self.quiet_s <= 10 and 0 <= self.skin_cm < self.slop_cm <= 1):
            raise InputError("A solver's quiet_s is 0 to 10, and 0 ≤ skin_cm < slop_cm ≤ 1.")


SOLVERS = {
    "fast": Solver("fast", 480, 10, 0.1, fold=True, shortcut=True),
    # With half as many steps, joints creep by millimetres. With three iterations in the idle part of a swing, 73% of
    # games end on the same turn as at `fine`, against 80%.
    "standard": Solver("standard", 480, 10, 0.1, fold=True, shortcut=False),
    "fine": Solver("fine", 1000, 30, 0.2, fold=False, shortcut=False, mode="auto"),
}


def solver_for(accuracy: str | Solver) -> Solver:
    return accuracy if isinstance(accuracy, Solver) else SOLVERS[arguments.word(accuracy, "an accuracy", SOLVERS)]


class WarmUp(NamedTuple):
    """A few very thorough steps.

    pymunk starts each step from the last one's contact forces, and an iteration carries a change of force about one
    joint along the arch. Where those forces are missing or wrong, ordinary steps let the arch sag or slip before it
    bears its load, which can fell one that would stand. More steps or iterations only cost time.
    """

    steps: int
    iterations: int


ON_SUPPORTS = WarmUp(2, 100)  # as the blocks come to lie on both supports, and then on one
REBUILT = WarmUp(5, 500)  # from stored poses, with no contact forces at all and perhaps very little margin
AFTER_SHORTCUT = WarmUp(5, 100)  # the forces are those of the position before the swings that were not stepped
FIRST_LOAD = WarmUp(40, 300)  # a test rig's arch, which may be long and thin, takes its own weight all at once
NEW_LOAD = WarmUp(10, 300)  # a test rig's next tilt or weight


def off_supports(solver: Solver) -> WarmUp:
    """The warm-up for the moment when the arch first carries all its own weight."""
    return WarmUp(5, 10 * solver.iterations)
