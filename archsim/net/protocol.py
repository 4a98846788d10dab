"""What a page may say to the host, and the limits on it. Each message is one JSON object with a `type`.

The host sends `view` (what has changed, and events), `beat` (which the page answers), `refused` and `bye`.
No message names the seat that acts: that is known from the connection.
"""

import json
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from archsim.base.errors import InputError, printable
from archsim.files.versioned import first_problem
from archsim.table.hosting.chairs import Secret

MOST_BYTES = 1024  # in one message
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 150, 600  # A hand needs 60 a second, and they arrive together after a stall.
REFUSALS_A_SECOND, REFUSALS_AT_ONCE = 5, 100
MOST_WATCHERS = 40  # pages without a seat
MOST_SOCKETS = 64

Farewell = Literal["reload", "taken_over", "full", "too_fast", "nonsense", "closed"]
FAREWELLS: dict[Farewell, str] = {
    "reload": "This page is of another version than the host. Reload it.",
    "taken_over": "You are now playing in another tab.",
    "full": f"This table already has its limit of {MOST_WATCHERS} watchers.",
    "too_fast": f"This page sent more than the limit of {MESSAGES_A_SECOND} messages a second.",
    "nonsense": f"This page had more than the limit of {REFUSALS_AT_ONCE} messages refused in a short time.",
    "closed": "The host has closed the table.",
}

_Index = Annotated[int, Field(ge=0, le=1_000_000)]
_Length = Annotated[float, Field(ge=-1000, le=1000)]  # cm
_Angle = Annotated[float, Field(ge=-360, le=360)]  # degrees, anticlockwise


class _Said(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, allow_inf_nan=False)


class Hello(_Said):
    """The first message. A page that comes back `again` by itself does not take the seat from another tab."""

    type: Literal["hello"]
    version: str
    secret: Secret  # the browser's own, which keeps its seat
    tab: Secret
    again: bool = False
    host_key: Secret | None = None


class Bare(_Said):
    """`back` sends a stand-in away, `step_back` stops looking into a cup, and `place` is for the steady hand."""

    type: Literal["beat", "leave", "back", "start", "roll", "hint", "go_on", "step_back", "place"]


class Sit(_Said):
    type: Literal["sit"]
    name: str


class React(_Said):
    type: Literal["react"]
    reaction: str


class OfSeat(_Said):
    type: Literal["stand_in", "free"]
    seat: _Index


class OfCup(_Said):
    type: Literal["mark", "choose"]
    cup: _Index


class OfColour(_Said):
    type: Literal["mark_colour", "name_colour"]
    colour: str


class OfPiece(_Said):
    type: Literal["pick"]
    piece: _Index


class Aiming(_Said):
    """A point of the table's frame, for a piece that is not yet held."""

    type: Literal["aim"]
    x: _Length
    y: _Length


class Turning(_Said):
    """Of a piece that is not yet held."""

    type: Literal["turn"]
    degrees: _Angle


class Bumping(_Said):
    type: Literal["bump"]
    strength: Annotated[float, Field(ge=-1, le=1)]


class OfGrip(_Said):
    """`grip` is the view's."""

    type: Literal["take", "let_go", "put_back"]
    grip: _Index


class Moving(_Said):
    """How the hand moved in the last `ms`. A page sends these all through a hold, even of a hand that is still."""

    type: Literal["hand"]
    grip: _Index
    ms: Annotated[float, Field(ge=1, le=250)]
    right: _Length = 0
    up: _Length = 0
    turn: _Angle = 0


Message = (
    Hello | Bare | Sit | React | OfSeat | OfCup | OfColour | OfPiece | Aiming | Turning | Bumping | OfGrip | Moving
)
_MESSAGES: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def read_message(text: str | bytes) -> Message:
    """Raises `InputError`."""
    try:
        return _MESSAGES.validate_json(text)
    except ValidationError as error:
        problem = printable(first_problem(error).removeprefix(": "))
        raise InputError(f"That message cannot be read: {problem[:100]}") from None


def version_in(hello: str | bytes) -> object:
    """Read by itself, since another version's greeting may be in another form."""
    try:
        said = json.loads(hello)
    except (ValueError, RecursionError):
        return None
    return said.get("version") if isinstance(said, dict) else None


def encoded(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


def farewell(reason: Farewell) -> str:
    return encoded({"type": "bye", "reason": reason, "text": FAREWELLS[reason]})
