"""A match in a stepped world, which keeps its record."""

from collections.abc import Iterable
from dataclasses import replace

from archsim.errors import ArchsimError
from archsim.game.match import Match
from archsim.game.players import DEFAULT_PLAYERS
from archsim.game.record import Origin, Record, Step
from archsim.physics.accuracy import Solver, solver_for
from archsim.physics.simulator import Rest, finish
from archsim.physics.world import World
from archsim.rules.actions import Action
from archsim.rules.state import Dice
from archsim.toy.model import Toy
from archsim.toy.reading import load_toy


class Game(Match):
    """A game of Arch Rival in a stepped world. It starts with the arch built and the supports out."""

    def __init__(
        self,
        toy: Toy | None = None,
        players: str | Iterable[str] = DEFAULT_PLAYERS,
        seed: int | None = None,
        first: int = 0,
        accuracy: str | Solver = "standard",
        *,
        set_up: bool = True,
    ) -> None:
        self.world = World(toy or load_toy(), solver_for(accuracy), set_up=False)
        super().__init__(self.world, players, seed, first)
        self.steps: list[Step] = []
        self._origin = Origin.here()
        self._restart: Origin | None = None
        if set_up:
            finish(self.setting_up())

    def record(self) -> Record:
        if not self.steps:
            raise ArchsimError("The game has not been set up yet.")
        steps = (*self.steps[:-1], replace(self.steps[-1], state=self.state))
        return Record(self.toy, self.players, self.seed, self.first, self.world.solver, self._origin, steps)

    def adopt(self, record: Record, rebuild: bool) -> None:
        """Take a record's steps as this game's past; with `rebuild`, take its last poses too."""
        last = record.steps[-1]
        self.steps, self.state, self.collapse = list(record.steps), last.state, last.collapse
        self._moving = False
        self._origin, self._unsettled = record.origin, record.summary()["unsettled"]
        if rebuild:
            self._simulator = self.world = World.from_poses(self.toy, last.poses, last.owners, record.solver)
            self.world.collapse = last.collapse
            self._restart = Origin.here()

    def _done(self, seat: int | None, action: Action | None, dice: Dice | None, rest: Rest | None) -> None:
        super()._done(seat, action, dice, rest)
        if rest:
            step = Step(
                seat,
                action,
                dice,
                self.state,
                self.world.poses(),
                self.world.owners,
                rest.settled,
                rest.collapse,
            )
        else:
            step = Step(seat, action, dice, self.state, self.steps[-1].poses, self.steps[-1].owners)
        self.steps.append(replace(step, restart=self._restart))
        self._restart = None
