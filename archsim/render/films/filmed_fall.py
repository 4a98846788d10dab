"""A fall of a stress test, with the words that are shown beside it."""

from collections.abc import Callable
from dataclasses import dataclass

from archsim.render.films.footage import Footage


@dataclass(frozen=True)
class FilmedFall:
    """A run that felled an arch, to be shown."""

    design: str
    test: str
    title: str  # the case, and the value reached
    story: str  # whose fall it is, why it was chosen, and how the arch gave way
    footage: Footage
    readouts: Callable[[float], list[tuple[str, str]]]  # at an instant, the name and value of what the rig is doing
