"""All that a player can do. People and bots use the same actions."""

import reprlib
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Roll:
    """Roll both dice; in the removal phase, the colour die alone."""


@dataclass(frozen=True)
class Choose:
    """Name the compartment for this turn's pieces."""

    compartment: int


@dataclass(frozen=True)
class Place:
    """With the steady hand, let one piece go at the chosen compartment. The fields are those of `World.place`."""

    piece: int
    across_cm: float = 0.0
    up_cm: float | None = None
    angle_deg: float = 0.0
    lower: bool = True


@dataclass(frozen=True)
class Hold:
    """Move one piece by hand: from the pool to the chosen compartment or, in removal, out of its own.

    The path is of (t_s, x_cm, y_cm, angle_deg) in the table's frame, as for `World.hold`.
    """

    piece: int
    path: Sequence[tuple[float, float, float, float]]

    def __repr__(self) -> str:
        return f"Hold(piece={self.piece!r}, path={reprlib.repr(self.path)})"


@dataclass(frozen=True)
class NameColour:
    """As the left neighbour, after ARCH RIVAL in the removal phase."""

    colour: str


@dataclass(frozen=True)
class Empty:
    """With the steady hand, take every piece out of one compartment."""

    compartment: int


@dataclass(frozen=True)
class Bump:
    """Knock the table, from -1 (hardest, leftwards) to 1 (hardest, rightwards)."""

    seat: int
    strength: float


Action = Roll | Choose | Place | Hold | NameColour | Empty | Bump
Move = Place | Hold | Empty | Bump  # the actions that move something
ACTION_NAMES: dict[type[Action], str] = {
    Roll: "roll",
    Choose: "choose",
    Place: "place",
    Hold: "hold",
    NameColour: "name_colour",
    Empty: "empty",
    Bump: "bump",
}
