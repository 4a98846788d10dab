"""What happens at a table in an instant, for a front end to sound or to feel."""

from typing import Literal, NamedTuple

# Pieces click, cups knock or crash, and a held piece touches. The clock ticks through its last seconds.
EventKind = Literal["click", "knock", "crash", "touch", "dice", "tick", "time_up", "fall", "praise"]


class TableEvent(NamedTuple):
    """One thing that has just happened."""

    kind: EventKind
    loudness: float = 0.6  # from 0 to 1
