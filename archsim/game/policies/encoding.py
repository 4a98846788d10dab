"""What a policy is shown, and what its answer means. The environment and a policy's bot share this."""

from functools import lru_cache
from typing import Any

from numpy.typing import NDArray

from archsim.base import arguments
from archsim.base.errors import InputError, brief
from archsim.game.bots.view import View
from archsim.game.policies.observations import Observer
from archsim.game.policies.options import ActionTable
from archsim.rules.actions import Action
from archsim.toy.spec.model import Toy
from archsim.toy.spec.reading import ToyLike, as_toy

Observation = dict[str, NDArray[Any]]


class Encoding:
    """A toy's game as arrays: `parts` names the slices of an observation, and `options` the numbered actions."""

    def __init__(self, toy: ToyLike = None) -> None:
        self.toy = as_toy(toy)
        if self.toy.arch.solid:
            raise InputError("arch.solid = true has no cups to play in; it is for stress tests only.")
        self._observer, self._table = Observer(self.toy), ActionTable(self.toy)
        self.parts, self.size, self.low = self._observer.parts, self._observer.size, self._observer.low
        self.options = self._table.options

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.toy,)

    def observe(self, view: View, seat: int | None = None) -> Observation:
        """The position as this seat sees it or, without one, as the seat that must decide does."""
        self._check(view)
        if seat is None:
            seat = view.state.mover if view.seat is None else view.seat
        else:
            seat = arguments.whole(seat, "seat", 0, view.referee.seats - 1)
        return {"observation": self._observer.observe(view, seat), "action_mask": self._table.mask(view, seat)}

    def action(self, view: View, number: object) -> Action:
        """The game's own action for this number. One that is masked out raises `IllegalAction`."""
        self._check(view)
        return self._table.action(view, number)

    def _check(self, view: View) -> None:
        if not isinstance(view, View):
            raise InputError(f"{brief(view)} is not a View; take one with Game.view().")
        if view.toy is not self.toy and view.toy != self.toy:
            raise InputError("That view is of another toy than this Encoding.")


@lru_cache(maxsize=16)
def encoding_of(toy: Toy) -> Encoding:
    return Encoding(toy)
