"""A game's whole story: its settings, every roll and action, and the poses after each."""

import platform
import sys
from dataclasses import asdict, dataclass, replace
from typing import Any

from archsim.base import arguments
from archsim.base.errors import InputError, brief, counted
from archsim.base.notebook import Pictured
from archsim.base.version import VERSION
from archsim.game.summary import GameSummary
from archsim.physics.accuracy import MODEL_VERSION, Solver
from archsim.physics.bodies.space import PYMUNK_VERSION
from archsim.physics.collapse import Collapse
from archsim.rules.actions import Action, Move
from archsim.rules.rulings import TODAY, Rules
from archsim.rules.state import Dice, State
from archsim.toy.position.poses import Poses
from archsim.toy.spec.model import Toy


@dataclass(frozen=True)
class Origin:
    """The software and machine that stepped a game. Another origin may give other motion."""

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
    next_seed: int | None = None  # the rolls after this step are those of another seed
    put_away: bool = False  # the held piece was carried off

    def copy(self) -> "Step":
        """A copy that shares no arrays with this step."""
        poses = Poses(self.poses.base.copy(), self.poses.blocks.copy(), self.poses.pieces.copy())
        return replace(self, poses=poses, owners=dict(self.owners))

    @property
    def moves(self) -> bool:
        return self.action is None or isinstance(self.action, Move)


@dataclass(frozen=True, repr=False)
class Record(Pictured):
    """A game so far. `Game.record` and `load_record` give one."""

    toy: Toy
    players: tuple[str, ...]
    seed: int
    first: int
    solver: Solver
    origin: Origin
    steps: tuple[Step, ...]
    rules: Rules = TODAY

    @property
    def state(self) -> State:
        return self.steps[-1].state

    @property
    def last_seed(self) -> int:
        """The seed of the rolls to come."""
        return next((step.next_seed for step in reversed(self.steps) if step.next_seed is not None), self.seed)

    def up_to(self, steps: int | None) -> "Record":
        """Its first steps, counted as a slice counts. The set-up is always among them."""
        if steps is not None and not (arguments.is_whole(steps, 1 - len(self.steps), sys.maxsize) and steps):
            raise InputError(f"A record cannot be cut to {brief(steps)} steps. Allowed: 1 to {len(self.steps)}.")
        return replace(self, steps=self.steps[: arguments.plain(steps)])

    def result(self) -> GameSummary:
        unsettled = sum(not step.settled and not step.collapse for step in self.steps)
        return GameSummary.of(self.last_seed, self.state, self.steps[-1].collapse, unsettled)

    def summary(self) -> dict[str, Any]:
        return asdict(self.result())

    def outline(self) -> str:
        result = self.result()
        return (
            f"{', '.join(self.players)}; seed {result.seed}, {counted(len(self.steps), 'step')}, "
            f"{counted(result.pieces_placed, 'piece')}, {result.status}"
        )

    def __repr__(self) -> str:
        return f"<Record: {self.outline()}>"
