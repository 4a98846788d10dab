"""What the two games' rules share: a game is its seed and its list of moves."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TypeVar

from archsim.base.errors import IllegalAction, InputError, brief

T = TypeVar("T")
PartyMove = tuple[str | int | bool | None, ...]  # a name, then its arguments


class PartyGame(ABC):
    """A move named x is carried out by the method `_x`. `phase` is "over" at the end."""

    SEATS: range
    phase: str  # each game's constructor opens its first

    def __init__(self, players: Sequence[str], seed: int, first: int) -> None:
        if len(players) not in self.SEATS:
            raise InputError(f"This game needs {self.SEATS[0]} to {self.SEATS[-1]} seats, not {len(players)}.")
        if not 0 <= first < len(players):
            raise InputError(f"Seat {first} cannot start: the seats are 0 to {len(players) - 1}.")
        self.players, self.seed, self.first = tuple(players), seed, first
        self.moves: list[PartyMove] = []
        self.news = ""  # what the last move brought about
        self.winners: list[int] = []
        self._rng = random.Random(seed)

    @abstractmethod
    def legal_moves(self) -> list[PartyMove]: ...

    @property
    @abstractmethod
    def actors(self) -> list[int]:
        """The seats that the game is waiting for; none once it is over."""

    def allows(self, move: PartyMove) -> bool:
        return any(move == legal and list(map(type, move)) == list(map(type, legal)) for legal in self.legal_moves())

    def act(self, move: PartyMove) -> None:
        if not self.allows(move):
            raise IllegalAction(f"The move {brief(move)} is not allowed now.")
        self.moves.append(move)
        getattr(self, f"_{move[0]}")(*move[1:])

    def seats_after(self, seat: int) -> list[int]:
        """Every seat, going left from this one, which comes last."""
        return [(seat + step) % len(self.players) for step in range(1, len(self.players) + 1)]

    def _shuffled(self, cards: Sequence[T]) -> list[T]:
        # Only random() is promised to stay the same in every Python, and saves depend on it.
        return sorted(cards, key=lambda _: self._rng.random())
