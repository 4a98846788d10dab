"""All that a player can do. People and bots use the same actions."""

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
    """Let one piece go at the chosen compartment. The fields are those of `World.place`."""

    piece: int
    across_cm: float = 0.0
    up_cm: float | None = None
    angle_deg: float = 0.0
    lower: bool = True


@dataclass(frozen=True)
class NameColour:
    """As the left neighbour, after ARCH RIVAL in the removal phase."""

    colour: str


@dataclass(frozen=True)
class Empty:
    """Take every piece out of one compartment."""

    compartment: int


@dataclass(frozen=True)
class Bump:
    """Knock the table, from -1 (hardest, leftwards) to 1 (hardest, rightwards)."""

    seat: int
    strength: float


Action = Roll | Choose | Place | NameColour | Empty | Bump
Move = Place | Empty | Bump  # the actions that move something
ACTION_NAMES: dict[type[Action], str] = {
    Roll: "roll",
    Choose: "choose",
    Place: "place",
    NameColour: "name_colour",
    Empty: "empty",
    Bump: "bump",
}
