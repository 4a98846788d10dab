"""What a front end knows of the server that lets guests in, which lies above this layer."""

from collections.abc import Callable
from typing import Protocol

from archsim.table.events import TableEvent
from archsim.table.hosting.gathering import Gathering


class Doorway(Protocol):
    """It listens from the moment that it is made until it is closed."""

    gathering: Gathering
    url: str  # for everyone
    host_url: str  # private: it can also free seats
    listening: str  # a sentence that says who can reach it

    @property
    def trouble(self) -> str:
        """Why the match is not being saved, if it is not."""

    def tick(self, seconds: float) -> list[TableEvent]:
        """Take in what guests have sent, let time pass, and show them the result. Call it in place of `advance`."""

    def close(self) -> None:
        """Tell the guests, stop listening, and save."""


OpenDoorway = Callable[[Gathering], Doorway]  # raises `ArchsimError` if it cannot listen
