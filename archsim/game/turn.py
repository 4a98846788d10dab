"""Carrying out a move in a simulator, and putting what came of it in the rules' terms."""

from archsim.physics.simulator import Motion, Rest, Simulator
from archsim.rules.actions import Action, Bump, Choose, Empty, Move, NameColour, Place
from archsim.rules.state import Fell, State, Stood
from archsim.toy.placing import checked_release


def plain(action: Action) -> Action:
    """A legal action with numpy's numbers and the like as those that a record stores and reads back exactly."""
    match action:
        case Place(piece, across, up, angle, lower):
            return Place(int(piece), *checked_release(across, up, angle, lower))
        case Bump(seat, strength):
            return Bump(int(seat), float(strength))
        case Choose(cup) | Empty(cup):
            return type(action)(int(cup))
        case NameColour(colour):
            return NameColour(str(colour))
    return action


def begin(simulator: Simulator, state: State, move: Move) -> None:
    """Start a legal move, or raise `IllegalAction` if there is no room for it."""
    match move:
        case Place(piece, across, up, angle, lower) if state.compartment is not None:
            simulator.place(piece, state.compartment, across, up, angle, lower)
        case Empty(cup):
            simulator.take_out(state.pieces_in(cup))
        case Bump(_, strength):
            simulator.bump(strength * simulator.toy.play.bump_cm_s)


def conclude(simulator: Simulator, state: State, move: Move) -> Motion[Rest]:
    rest = yield from simulator.coming_to_rest()
    owners = simulator.contents.owners
    if isinstance(move, Place) and not rest.collapse and owners.get(move.piece) not in (None, state.compartment):
        # A miss goes back to the pool, and fetching it is still at the mover's risk.
        simulator.take_out([move.piece])
        after = yield from simulator.coming_to_rest()
        rest = Rest(after.collapse, rest.settled and after.settled, rest.waited_s + after.waited_s)
    return rest


def result_of(simulator: Simulator, rest: Rest) -> Stood | Fell:
    return Fell(rest.collapse.describe()) if rest.collapse else Stood(simulator.contents.owners)
