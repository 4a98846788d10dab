"""What all the games of an environment share, checked once."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from archsim.agents.static_game import StaticGame
from archsim.base import arguments
from archsim.base.errors import InputError, brief
from archsim.game.bots.simple import Bot
from archsim.game.game import Game
from archsim.game.players import bots_only
from archsim.physics.accuracy import Solver, solver_for
from archsim.rules.referee import MAX_SEATS
from archsim.rules.rulings import Rules
from archsim.toy.spec.model import Toy


@dataclass(frozen=True)
class EnvironmentSettings:
    """Who plays, with what, and by which physics."""

    toy: Toy
    players: tuple[str | Bot, ...]
    agent_seats: Mapping[str, int]
    first: int | None  # None leaves it to the seed
    solver: Solver | None  # None is the static engine
    rules: Rules

    def game(self, seed: int) -> Game | StaticGame:
        first = seed % len(self.players) if self.first is None else self.first
        if self.solver is None:
            return StaticGame(self.toy, self.players, seed, first, self.rules)
        return Game(self.toy, self.players, seed, first, self.solver, rules=self.rules)


def seated(seats: int, bots: Mapping[int, Any] | None) -> tuple[tuple[str | Bot, ...], dict[str, int]]:
    """Each seat's player, and each agent's seat."""
    seats = arguments.whole(seats, "seats", 1, MAX_SEATS)
    if bots is not None and not isinstance(bots, Mapping):
        raise InputError(f"bots must give a bot for each seat that has one, as {{1: 'bot:random'}}, not {brief(bots)}.")
    taken = {
        arguments.whole(seat, "A seat in bots", 0, seats - 1): bots_only([bot])[0] for seat, bot in (bots or {}).items()
    }
    if len(taken) == seats:
        raise InputError("Bots fill every seat. Leave one to an agent, or let them play in bench().")
    names = [f"player_{seat}" for seat in range(seats)]
    agent_seats = {name: seat for seat, name in enumerate(names) if seat not in taken}
    return tuple(taken.get(seat, name) for seat, name in enumerate(names)), agent_seats


def solver_of(engine: str, accuracy: str | Solver | None) -> Solver | None:
    if arguments.word(engine, "an engine", ("dynamic", "static")) == "dynamic":
        return solver_for("fast" if accuracy is None else accuracy)
    if accuracy is not None:
        raise InputError("The static engine steps nothing, so it takes no accuracy.")
    return None
