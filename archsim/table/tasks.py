"""What a seat's controls are for at one moment, whichever front end they belong to."""

from typing import Literal

from archsim.rules.actions import Choose, Empty, Roll
from archsim.table.focus import cup_in_focus
from archsim.table.intents import Mark, Pick
from archsim.table.moment import Moment

# A real hand takes a waiting piece, or lifts one from a pile, and then holds it. A steady hand aims.
Task = Literal["wait", "roll", "cup", "colour", "take", "lift", "hold", "aim"]


def task_of(moment: Moment, looking_in: bool) -> Task:
    """`looking_in` says that the seat has picked the cup from which it will lift pieces."""
    if moment.holding:
        return "hold"
    if not moment.ready or not (Roll in moment.may or moment.cups or moment.colours or Pick in moment.may):
        return "wait"
    if moment.state.need == "place":
        return "take" if moment.ready.by_hand else "aim"
    if cup_in_focus(moment, looking_in) is not None:
        return "lift"
    return "roll" if moment.state.need == "roll" else "colour" if moment.colours else "cup"


def choosing(moment: Moment, cup: int) -> Choose | Empty | Mark:
    """What a press on a cup means. A `Mark` looks into it, so that its pieces can be lifted."""
    if moment.state.removal and moment.ready and moment.ready.by_hand and cup in moment.cups:
        return Mark(cup)
    return Empty(cup) if moment.state.removal else Choose(cup)
