"""The fixed list of actions that a toy offers to a policy, which of them are open, and what each does."""

from itertools import pairwise, product
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from archsim.base import arguments
from archsim.base.errors import IllegalAction, brief
from archsim.game.bots.simple import way_in
from archsim.game.bots.view import View
from archsim.rules.actions import Action, Choose, Empty, NameColour, Place
from archsim.rules.state import POOL, State
from archsim.toy.spec.model import Toy

SIDES = (-1, 0, 1)  # across the room that a piece has in the cup's mouth
ANGLES_DEG = (0, 90, 180, 270)


class NumberedAction(NamedTuple):
    """What an action's number stands for."""

    need: Literal["choose", "name_colour", "empty", "place", "over"]
    subject: int | str | None = None  # a cup, a colour, or a kind of piece
    side: int = 0
    angle_deg: int = 0


def colours_of(toy: Toy) -> tuple[str, ...]:
    return tuple(dict.fromkeys(toy.arch.compartment_colours))


def pieces_by_kind(toy: Toy) -> list[range]:
    """Scatter lists every piece singly, with its own mass. They stay one kind, so that a policy still fits the toy."""
    kinds = [range(toy.pieces[0].count)]
    for before, entry in pairwise(toy.pieces):
        alike = before.count == 1 and vars(before) == vars(entry) | {"mass_g": before.mass_g}
        last = kinds.pop() if alike else kinds[-1]
        kinds.append(range(last.start if alike else last.stop, last.stop + entry.count))
    return kinds


class ActionTable:
    """A toy's numbered actions. They are the same for every seat, position and engine."""

    def __init__(self, toy: Toy) -> None:
        cups, self._kinds = range(toy.arch.blocks), pieces_by_kind(toy)
        self.options = (
            *(NumberedAction("choose", cup) for cup in cups),
            *(
                NumberedAction("name_colour", colour)
                for colour in colours_of(toy)
                if colour != toy.arch.keystone_colour
            ),
            *(NumberedAction("empty", cup) for cup in cups),
            *(NumberedAction("place", *way) for way in product(range(len(self._kinds)), SIDES, ANGLES_DEG)),
            NumberedAction("over"),  # so that a finished game's mask is not empty, which would break a softmax
        )
        self._numbers: dict[tuple[str, int | str | None], slice] = {}  # of the options with this need and subject
        for number, option in enumerate(self.options):
            key = option.need, option.subject
            self._numbers[key] = slice(self._numbers[key].start if key in self._numbers else number, number + 1)

    def mask(self, view: View, seat: int) -> NDArray[np.int8]:
        mask, state = np.zeros(len(self.options), np.int8), view.state
        if state.decider in (seat, None):
            for subject in self._subjects(view):
                mask[self._numbers[state.need, subject]] = 1
        return mask

    def action(self, view: View, number: object) -> Action:
        last, state = len(self.options) - 1, view.state
        if not arguments.is_whole(number, 0, last):
            raise IllegalAction(f"{brief(arguments.plain(number))} is no action: give a whole number from 0 to {last}.")
        number = arguments.plain(number)
        need, subject, side, angle_deg = self.options[number]
        if state.outcome:
            raise IllegalAction("The game is over.")
        if need != state.need or subject not in self._subjects(view):
            allowed = np.flatnonzero(self.mask(view, state.deciding_seat)).tolist()
            raise IllegalAction(
                f"Action {number} is masked out: seat {state.decider} needs a '{state.need}', one of {brief(allowed)}."
            )
        if need == "place":
            piece = self._next_piece(state, subject)
            # Only over the mouth is there always room for the steady hand.
            mouth = view.geometry.blocks[state.chosen_compartment].mouth_half_width
            return Place(piece, min(max(way_in(view, piece, side), -mouth), mouth), None, angle_deg)
        if need == "name_colour":
            return NameColour(subject)
        return Choose(subject) if need == "choose" else Empty(subject)

    def _subjects(self, view: View) -> list[int] | list[str] | list[None]:
        state = view.state
        match state.need:
            case "place":
                return [kind for kind, own in enumerate(self._kinds) if POOL in state.where[own.start : own.stop]]
            case "name_colour":
                return view.referee.nameable_colours()
            case "over":
                return [None]
        return view.referee.compartments(state)

    def _next_piece(self, state: State, kind: int) -> int:
        return state.where.index(POOL, self._kinds[kind].start)
