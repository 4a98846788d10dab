"""Carrying out an action on the table and telling the rules what came of it."""

from archsim.physics.simulator import Motion, Rest, Simulator
from archsim.rules.actions import Action, Bump, Empty, Place
from archsim.rules.referee import Referee
from archsim.rules.state import State


def begin(simulator: Simulator, state: State, action: Action) -> None:
    """Start a legal action, or raise `IllegalAction` if there is no room for it."""
    match action:
        case Place(piece, across, up, angle, lower) if state.compartment is not None:
            simulator.place(piece, state.compartment, across, up, angle, lower)
        case Empty(cup):
            simulator.take_out(state.pieces_in(cup))
        case Bump(_, strength):
            simulator.bump(strength * simulator.toy.play.bump_cm_s)


def conclude(simulator: Simulator, referee: Referee, state: State, action: Action) -> Motion[tuple[State, Rest]]:
    rest = yield from simulator.coming_to_rest()
    owners = simulator.contents.owners
    if isinstance(action, Place) and not rest.collapse and owners.get(action.piece) not in (None, state.compartment):
        # A miss goes back to the pool, and fetching it is still at the mover's risk.
        simulator.take_out([action.piece])
        after = yield from simulator.coming_to_rest()
        rest = Rest(after.collapse, rest.settled and after.settled, rest.waited_s + after.waited_s)
    if rest.collapse:
        return referee.fell(state, action, rest.collapse.describe()), rest
    return referee.rested(state, action, owners), rest
