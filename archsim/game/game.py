"""A game in a stepped world, which keeps its record and can be copied."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Self

from archsim.base.errors import IllegalAction
from archsim.base.interrupts import uninterrupted
from archsim.base.notebook import Pictured
from archsim.base.seeds import checked_seed
from archsim.game.bare_game import BareGame
from archsim.game.bots.loading import copy_of
from archsim.game.players import DEFAULT_PLAYERS, Players
from archsim.game.record import Origin, Record, Step
from archsim.game.turn import as_recorded
from archsim.physics.accuracy import Solver
from archsim.physics.simulator import Motion, Rest
from archsim.physics.world import World
from archsim.rules.actions import Action, Move
from archsim.rules.rulings import TODAY, Rules
from archsim.rules.state import Dice
from archsim.toy.spec.reading import ToyLike


class Game(BareGame, Pictured):
    """A game of Arch Rival in a stepped world. It starts with the arch built and the supports out."""

    def __init__(
        self,
        toy: ToyLike = None,
        players: Players = DEFAULT_PLAYERS,
        seed: int | None = None,
        first: int = 0,
        accuracy: str | Solver = "standard",
        *,
        rules: Rules = TODAY,
    ) -> None:
        self.world = world = World(toy, accuracy)
        super().__init__(world, players, seed, first, rules)
        self.steps = [Step(None, None, None, self.state, world.poses(), {}, world.set_up.settled, world.collapse)]
        self._first_seed, self._origin = self.seed, Origin.here()
        self._restart: Origin | None = None  # for the next step to note

    @classmethod
    def at_start_of(cls, record: Record, players: Players | None = None) -> Self:
        """A new game with the record's settings."""
        seated = record.players if players is None else players
        return cls(record.toy, seated, record.seed, record.first, record.solver, rules=record.rules)

    @classmethod
    def at_end_of(cls, record: Record, players: Players | None = None, world: World | None = None) -> Self:
        """The game that a record tells. Without the world that it left, one is rebuilt from its last poses."""
        game, last = cls.at_start_of(record, players), record.steps[-1]
        game.steps, game.state, game.collapse = list(record.steps), last.state, last.collapse
        game.seed, game._origin, game._unsettled = record.last_seed, record.origin, record.result().unsettled
        if world is None:
            world = World.from_poses(record.toy, last.poses, last.owners, record.solver)
            world.collapse, game._restart = last.collapse, Origin.here()
        game._simulator = game.world = world
        return game

    def copy(self, seed: int | None = None) -> Self:
        """An independent game that goes on as this one would, bit for bit. A seed gives it other dice to come."""
        twin = copy.deepcopy(self)
        if seed is not None:
            twin.seed = checked_seed(seed)
            twin.steps[-1] = replace(twin.steps[-1], next_seed=twin.seed)
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = type(self).__new__(type(self))
        vars(twin).update(self.__getstate__())
        twin._simulator = twin.world = copy.deepcopy(self.world, memo)
        twin.steps = [step.copy() for step in self.steps]
        twin._bots = copy_of(self._bots, memo)
        return twin

    def __getstate__(self) -> dict[str, Any]:
        self._check_at_rest()
        return vars(self)

    def __repr__(self) -> str:
        return f"<Game: {self.record().outline()}>"

    def record(self) -> Record:
        last = self.steps[-1]
        steps = (*self.steps[:-1], last if last.state is self.state else replace(last, state=self.state))
        solver, rules = self.world.solver, self.referee.rules
        return Record(self.toy, self.players, self._first_seed, self.first, solver, self._origin, steps, rules)

    def setting_up(self) -> Motion[None]:
        """The set-up over again, for a caller who wants to watch the supports come out. It ends as it did."""
        if len(self.steps) > 1:
            raise IllegalAction("The game has begun, so the supports cannot go back in.")
        self._moving = True
        yield from self.world.setting_up()
        self._moving = False

    def _done(self, seat: int | None, action: Action, dice: Dice | None, rest: Rest | None) -> None:
        super()._done(seat, action, dice, rest)
        last, world = self.steps[-1], self.world
        position = (world.poses(), world.owners) if rest else (last.poses, last.owners)
        settled, collapse = (rest.settled, rest.collapse) if rest else (True, None)
        step = Step(seat, as_recorded(action), dice, self.state, *position, settled, collapse, self._restart)
        self.steps.append(replace(step, put_away=True) if rest and rest.put_away else step)
        self._restart = None

    @contextmanager
    def _all_or_nothing(self, action: Action) -> Iterator[None]:
        """An action that is interrupted, by Ctrl-C for one, is taken back whole."""
        before, steps = dict(vars(self)), len(self.steps)
        snapshot = self.world.snapshot() if isinstance(action, Move) else None
        try:
            yield
        except IllegalAction:
            raise  # which changed nothing
        except BaseException:
            with uninterrupted():
                vars(self).update(before)
                del self.steps[steps:]
                if snapshot:
                    self.world.restore(snapshot)
            raise
