"""Who has each seat of a hosted match, and whether they are there."""

import unicodedata
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from archsim.base.errors import IllegalAction, InputError
from archsim.base.names import checked_person, is_bot

GUEST = "guest"  # in a list of players: a seat for whoever comes
STAND_IN_AFTER_S = 60.0
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}  # these would turn round the words after

Secret = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22,64}$")]  # of a link, a host or a browser
ChairKind = Literal["guest", "screen", "bot"]
Presence = Literal["open", "here", "away", "stand_in"]


@dataclass
class Chair:
    """Only a guest's is ever open or away."""

    kind: ChairKind
    player: str  # as in a record; an open chair keeps the last name that it had
    holder: str | None = None  # a digest of the secret that a guest's browser keeps
    connected: bool = False
    missed_s: float = 0.0  # for which its guest has been gone, or has kept the game waiting

    @property
    def is_open(self) -> bool:
        return self.kind == "guest" and self.holder is None

    @property
    def is_away(self) -> bool:
        return self.kind == "guest" and not self.connected

    @property
    def is_given_up(self) -> bool:
        """Whether the others may let a bot stand in."""
        return self.is_open or self.missed_s >= STAND_IN_AFTER_S


def guest_name(typed: str) -> str:
    """Two guests may have one name. Raises `IllegalAction`."""
    name = " ".join("".join(c for c in typed if unicodedata.bidirectional(c) not in _REORDERING).split())
    if not any(unicodedata.category(c)[0] in "LNPS" for c in name):
        raise IllegalAction("Type a name first.")
    if is_bot(name.lower()):
        raise IllegalAction("A name cannot start with “bot:”.")
    try:
        return checked_person(name, 0)
    except InputError as error:
        raise IllegalAction(str(error)) from None
