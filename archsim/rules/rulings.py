"""Our answers to what the publisher's rules leave open. A record keeps those that it was played under."""

from dataclasses import dataclass

from archsim import arguments


@dataclass(frozen=True)
class Rules:
    """The defaults are today's. A new field needs an upgrade that gives older files the value they were played by."""

    misses_allowed: int = 3  # by the mover, and then as many by the neighbour
    idle_rounds: int = 2  # whole rounds without a new piece, after which removal begins

    def __post_init__(self) -> None:
        for name in ("misses_allowed", "idle_rounds"):
            object.__setattr__(self, name, arguments.whole(getattr(self, name), name, 1, 100))


TODAY = Rules()
FIRST_RELEASE = Rules(misses_allowed=3, idle_rounds=2)
