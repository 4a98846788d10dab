"""What happens at a table in an instant, for a front end to sound or to feel."""

from typing import Literal, NamedTuple

# Pieces click, cups knock or crash, and a held piece touches. The clock ticks through its last seconds.
Noise = Literal["click", "knock", "crash", "touch", "creak", "dice", "bounce", "tick"]
News = Literal["turn", "rival", "praise", "miss", "time_up", "fall", "win", "lose", "star"]
EventKind = Noise | News


class TableEvent(NamedTuple):
    """One thing that has just happened."""

    kind: EventKind
    loudness: float = 0.6  # from 0 to 1
    pitch: float = 1.0  # the speed at which to play its waveform
    seat: int | None = None  # whom it is for, if not for everyone
