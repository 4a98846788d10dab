"""Our answers to what the publisher's rules leave open. A record keeps those that it was played under."""

from dataclasses import dataclass

from archsim.base import arguments
from archsim.base.errors import InputError, brief

_LEAST = {"misses_allowed": 1, "idle_rounds": 1, "penalty_pieces": 0, "longest_hold_s": 1, "idle_holds_allowed": 0}


@dataclass(frozen=True)
class Rules:
    """The defaults are today's. A new field needs an upgrade that gives older files the value they were played by."""

    misses_allowed: int = 3  # by the mover, and then as many by the neighbour
    idle_rounds: int = 2  # whole rounds without a new piece, after which removal begins
    # A neighbour who takes over after the mover's misses first chooses the compartment anew, and places this many more.
    neighbour_chooses: bool = True
    penalty_pieces: int = 2
    longest_hold_s: int = 90  # After this long the hand opens by itself.
    idle_holds_allowed: int = 20  # in a turn; after that only the steady hand is left, so that every turn ends

    def __post_init__(self) -> None:
        for name, least in _LEAST.items():
            object.__setattr__(self, name, arguments.whole(getattr(self, name), name, least, 100))
        if not isinstance(self.neighbour_chooses, bool):
            raise InputError(f"neighbour_chooses must be True or False, not {brief(self.neighbour_chooses)}.")


TODAY = Rules()
FIRST_RELEASE = Rules(misses_allowed=3, idle_rounds=2, neighbour_chooses=False, penalty_pieces=0)
