"""All that a person can ask of a table. Lengths are in the table's frame: x rightwards, and y up from its top.

The rules' own actions are intents too, but for `Hold`: the table makes a hand's path, and so limits its speed.
"""

from dataclasses import dataclass

from archsim.rules.actions import Bump, Choose, Empty, NameColour, Place, Roll


@dataclass(frozen=True)
class Pick:
    """Get this piece ready: one from the pool or, in removal, one in the marked compartment."""

    piece: int


@dataclass(frozen=True)
class Mark:
    """Put the cursor on a compartment, without choosing it yet."""

    compartment: int


@dataclass(frozen=True)
class Consider:
    """Ask what another move than the one that is ready would do. None stops asking."""

    action: Place | Empty | NameColour | None


@dataclass(frozen=True)
class AimAt:
    """Aim the steady hand here, or line the real hand's waiting piece up with this point. A hint's aim stays."""

    x_cm: float
    y_cm: float


@dataclass(frozen=True)
class MoveHand:
    """Move the steady hand's aim, or the real hand that holds a piece, which follows no faster than it can."""

    right_cm: float
    up_cm: float


@dataclass(frozen=True)
class TurnPiece:
    """Anticlockwise."""

    degrees: float


@dataclass(frozen=True)
class SetLowering:
    """Say whether the steady hand lowers its piece, or drops it."""

    lower: bool


@dataclass(frozen=True)
class Take:
    """Take the picked piece in the real hand. From then on, time runs."""


@dataclass(frozen=True)
class LetGo:
    """Open the real hand, or let the steady one place its piece as it is aimed."""


@dataclass(frozen=True)
class PutBack:
    """Carry the held piece out of its compartment and away. In removal, that takes it off the arch."""


@dataclass(frozen=True)
class AskHint:
    """Asking again before the move costs nothing."""


@dataclass(frozen=True)
class Undo:
    """Take the last move back, in practice."""


@dataclass(frozen=True)
class GoOn:
    """Go on to what follows: the next game, a rematch, the next challenge, or the guide's next step."""


@dataclass(frozen=True)
class Retry:
    """Start a challenge, or a step of the guide, again."""


@dataclass(frozen=True)
class SkipStep:
    """Leave out a step of the guide."""


Readying = Pick | Mark | Consider | AimAt | MoveHand | TurnPiece | SetLowering  # these change nothing in the game
Onward = Undo | GoOn | Retry | SkipStep  # these put another game on the table
RulesIntent = Roll | Choose | Place | NameColour | Empty | Bump
Intent = RulesIntent | Readying | Take | LetGo | PutBack | AskHint | Onward
