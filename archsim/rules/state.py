"""A game's position as the rules see it."""

from typing import NamedTuple

# Where a piece is when it is in no compartment.
POOL, SPILLED, REMOVED = -1, -2, -3


class Outcome(NamedTuple):
    status: str  # "collapse", "draw", "setup_fall" or "error"
    loser: int | None
    reason: str


class Dice(NamedTuple):
    number: int | None  # None in the removal phase
    colour: str


class State(NamedTuple):
    """Immutable. `need` is "roll", "choose", "place", "name_colour", "empty" or "over"."""

    need: str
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

    @property
    def pool(self) -> list[int]:
        return self.pieces_in(POOL)

    @property
    def spills(self) -> int:
        return self.where.count(SPILLED)

    def pieces_in(self, compartment: int) -> list[int]:
        return [piece for piece, place in enumerate(self.where) if place == compartment]
