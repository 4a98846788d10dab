"""A game's position as the rules see it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

# Where a piece is when it is in no compartment.
POOL, SPILLED, REMOVED = -1, -2, -3


Need = Literal["roll", "choose", "place", "name_colour", "empty", "over"]
Status = Literal["collapse", "draw", "setup_fall", "error"]


class Outcome(NamedTuple):
    """How a game ended."""

    status: Status
    loser: int | None
    reason: str


class Dice(NamedTuple):
    """What a roll showed."""

    number: int | None  # None in the removal phase
    colour: str


class Stood(NamedTuple):
    """The arch came to rest."""

    owners: Mapping[int, int]  # the compartment of each piece that it carries
    put_away: bool = False  # a held piece was carried off


class Fell(NamedTuple):
    """The arch fell."""

    how: str


Result = Dice | Stood | Fell | None  # what chance or physics made of an action


class State(NamedTuple):
    """A position as the rules see it."""

    need: Need  # the kind of action that must come next
    mover: int  # whose turn it is, and who loses if the arch falls
    decider: int | None  # who must act now
    where: tuple[int, ...]  # each piece's compartment; -1 in the pool, -2 spilled, -3 removed
    turns: int = 0  # rolls so far
    removal: bool = False
    dice: Dice | None = None
    colour: str | None = None  # rolled, or named by the neighbour
    compartment: int | None = None
    to_place: int = 0
    misses: int = 0  # in this turn
    idle_turns: int = 0  # since a piece was last added, this one included
    bumped: frozenset[int] = frozenset()
    pieces_placed: int = 0
    outcome: Outcome | None = None
    idle_holds: int = 0  # in this turn: those that ended with the piece back where it came from

    @property
    def pool(self) -> list[int]:
        return self.pieces_in(POOL)

    @property
    def spills(self) -> int:
        return self.where.count(SPILLED)

    def pieces_in(self, compartment: int) -> list[int]:
        return [piece for piece, place in enumerate(self.where) if place == compartment]

    @property
    def chosen_compartment(self) -> int:
        """For a caller who knows that one has been chosen, as it has whenever a piece is to be placed."""
        assert self.compartment is not None
        return self.compartment

    @property
    def deciding_seat(self) -> int:
        """For a caller who knows that the game is not over."""
        assert self.decider is not None
        return self.decider
