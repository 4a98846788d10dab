"""Carrying out an action on the table and telling the rules what came of it."""

from collections.abc import Iterable
from typing import Protocol

from archsim.physics.world import Motion, Rest
from archsim.rules.actions import Action, Bump, Empty, Place
from archsim.rules.referee import Referee
from archsim.rules.state import State
from archsim.toy.contents import Contents
from archsim.toy.model import Toy
from archsim.toy.poses import Poses


class Table(Protocol):
    """What a game needs of its physics: a `World`, or the static engine's estimate of one."""

    toy: Toy
    contents: Contents

    @property
    def tilt_deg(self) -> float: ...
    def poses(self) -> Poses: ...
    def place(
        self,
        piece: int,
        compartment: int,
        across_cm: float,
        up_cm: float | None,
        angle_deg: float,
        lower: bool,
    ) -> None: ...
    def take_out(self, pieces: Iterable[int]) -> None: ...
    def bump(self, speed_cm_s: float) -> None: ...
    def setting_up(self) -> Motion[Rest]: ...
    def coming_to_rest(self) -> Motion[Rest]: ...


def begin(table: Table, state: State, action: Action) -> None:
    """Start a legal action, or raise `IllegalAction` if there is no room for it."""
    match action:
        case Place(piece, across, up, angle, lower) if state.compartment is not None:
            table.place(piece, state.compartment, across, up, angle, lower)
        case Empty(cup):
            table.take_out(state.pieces_in(cup))
        case Bump(_, strength):
            table.bump(strength * table.toy.play.bump_cm_s)


def conclude(table: Table, referee: Referee, state: State, action: Action) -> Motion[tuple[State, Rest]]:
    rest = yield from table.coming_to_rest()
    owners = table.contents.owners
    if isinstance(action, Place) and not rest.collapse and owners.get(action.piece) not in (None, state.compartment):
        # A miss goes back to the pool, and fetching it is still at the mover's risk.
        table.take_out([action.piece])
        after = yield from table.coming_to_rest()
        rest = Rest(after.collapse, rest.settled and after.settled, rest.waited_s + after.waited_s)
    if rest.collapse:
        return referee.fell(state, action, rest.collapse.describe()), rest
    return referee.rested(state, action, owners), rest
