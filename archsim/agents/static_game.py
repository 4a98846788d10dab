"""A game in the static engine that can be copied and pickled, as a `Game` can."""

from typing import Any

from archsim.game.bare_game import BareGame
from archsim.game.players import Players
from archsim.physics.simulator import Rest
from archsim.physics.static_world import StaticWorld
from archsim.rules.actions import Action
from archsim.rules.rulings import Rules
from archsim.rules.state import Dice
from archsim.toy.spec.model import Toy


class StaticGame(BareGame):
    """A copy plays the same actions again, since a static world shares its solver and cannot be pickled."""

    def __init__(self, toy: Toy, players: Players, seed: int, first: int, rules: Rules) -> None:
        self.world = StaticWorld(toy)
        self._actions: list[Action] = []
        super().__init__(self.world, players, seed, first, rules)

    def __reduce__(self) -> tuple[Any, ...]:
        settings = self.toy, self.players, self.seed, self.first, self.referee.rules
        return _replayed, (settings, self._actions), {"_bots": self._bots, "state": self.state}

    def _done(self, seat: int | None, action: Action, dice: Dice | None, rest: Rest | None) -> None:
        super()._done(seat, action, dice, rest)
        self._actions.append(action)


def _replayed(settings: tuple[Toy, Players, int, int, Rules], actions: list[Action]) -> StaticGame:
    game = StaticGame(*settings)
    for action in actions:
        game.act(action)
    return game
