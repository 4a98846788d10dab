"""A game's whole story: its settings, every roll and action, and the poses after each."""

import platform
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from archsim.game.summary import Summary
from archsim.physics.accuracy import MODEL_VERSION, Solver
from archsim.physics.bodies.space import PYMUNK_VERSION
from archsim.physics.collapse import Collapse
from archsim.rules.actions import Action, Choose, NameColour, Roll
from archsim.rules.state import Dice, State
from archsim.toy.model import Toy
from archsim.toy.poses import Poses
from archsim.version import VERSION


@dataclass(frozen=True)
class Origin:
    """What did the stepping. Another origin may give other motion."""

    archsim: str
    model_version: int
    pymunk: str
    machine: str

    @classmethod
    def here(cls) -> "Origin":
        return cls(VERSION, MODEL_VERSION, PYMUNK_VERSION, f"{platform.system()} {platform.machine()}")


@dataclass(frozen=True)
class Step:
    """One action and the position that it left. The first step is the set-up, and has no action."""

    seat: int | None
    action: Action | None
    dice: Dice | None
    state: State
    poses: Poses  # at rest; after a collapse, at the moment it was certain
    owners: dict[int, int]
    settled: bool = True
    collapse: Collapse | None = None
    restart: Origin | None = None  # the world was rebuilt from the previous step's poses before this one
    # Kept once written, so that an autosave need not turn the whole game into text again.
    as_text: dict[str, str] = field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def moves(self) -> bool:
        return not isinstance(self.action, Roll | Choose | NameColour)


@dataclass(frozen=True)
class Record:
    toy: Toy
    players: tuple[str, ...]
    seed: int
    first: int
    solver: Solver
    origin: Origin
    steps: tuple[Step, ...]

    @property
    def state(self) -> State:
        return self.steps[-1].state

    def up_to(self, steps: int) -> "Record":
        return replace(self, steps=self.steps[:steps])

    def summary(self) -> dict[str, Any]:
        unsettled = sum(not step.settled and not step.collapse for step in self.steps)
        return asdict(Summary.of(self.seed, self.state, self.steps[-1].collapse, unsettled))
