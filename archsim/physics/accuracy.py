"""How finely the world is stepped."""

from dataclasses import dataclass
from typing import Literal

from archsim.errors import InputError, brief, suggestion

# Rises whenever the same actions would give different motion. Records name it.
MODEL_VERSION = 1
# Steps are taken in blocks of this length, and the state is read once a block. Longer blocks would let
# a loose piece fall past a neighbouring cup before that cup's walls are in the space.
TICK_S = 0.05


@dataclass(frozen=True)
class Solver:
    accuracy: str
    steps_per_s: int  # a multiple of 20, so that a block is whole steps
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
        if not (20 <= self.steps_per_s <= 40_000 and self.steps_per_s % 20 == 0 and 1 <= self.iterations <= 500):
            raise InputError("A solver takes 20 to 40,000 steps a second, in twenties, and 1 to 500 iterations.")
        if not (0 <= self.quiet_s <= 10 and 0 <= self.skin_cm < self.slop_cm <= 1):
            raise InputError("A solver's quiet_s is 0 to 10, and 0 ≤ skin_cm < slop_cm ≤ 1.")


SOLVERS = {
    "fast": Solver("fast", 480, 10, 0.1, fold=True, shortcut=True),
    "standard": Solver("standard", 480, 10, 0.1, fold=True, shortcut=False),
    "fine": Solver("fine", 1000, 30, 0.2, fold=False, shortcut=False, mode="auto"),
}


def solver_for(accuracy: str | Solver) -> Solver:
    if isinstance(accuracy, Solver):
        return accuracy
    name = str(accuracy).strip().lower()
    if name not in SOLVERS:
        raise InputError(f"{brief(accuracy)} is not an accuracy. {suggestion(name, SOLVERS)}")
    return SOLVERS[name]
