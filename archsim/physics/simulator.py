"""What a game needs of its physics, and how motion is handed to whoever watches it."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from archsim.physics.collapse import Collapse
from archsim.toy.position.contents import Contents
from archsim.toy.position.placing import Frame
from archsim.toy.position.poses import Poses
from archsim.toy.spec.model import Toy

T = TypeVar("T")
Motion = Generator[float, None, T]  # yields the simulated seconds of each stretch of steps


@dataclass(frozen=True)
class Rest:
    """How a wait ended."""

    collapse: Collapse | None
    settled: bool  # false if the wait reached its cap, or the arch fell
    waited_s: float
    put_away: bool = False  # a held piece was out of its compartment's reach when the hand opened, and is gone


def finish(motion: Motion[T]) -> T:
    """Run a motion to its end at once."""
    try:
        while True:
            next(motion)
    except StopIteration as end:
        result: T = end.value
        return result


class Simulator(Protocol):
    """What a game needs of its physics: a `World`, or a `StaticWorld`."""

    toy: Toy
    set_up: Rest  # how taking the supports out ended

    @property
    def contents(self) -> Contents: ...
    @property
    def tilt_deg(self) -> float: ...
    def poses(self) -> Poses: ...
    def frames(self) -> list[Frame]: ...
    def place(
        self,
        piece: int,
        compartment: int,
        across_cm: float,
        up_cm: float | None,
        angle_deg: float,
        lower: bool,
    ) -> None: ...
    def hold(self, piece: int, compartment: int, path: Any, longest_s: float) -> None: ...
    def take_out(self, pieces: Iterable[int]) -> None: ...
    def bump(self, speed_cm_s: float) -> None: ...
    def coming_to_rest(self) -> Motion[Rest]: ...
