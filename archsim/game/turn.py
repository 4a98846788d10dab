"""Carrying out a move in a simulator, and putting what came of it in the rules' terms."""

from archsim.physics.simulator import Motion, Rest, Simulator, finish
from archsim.rules.actions import Action, Bump, Choose, Empty, Hold, Move, NameColour, Place
from archsim.rules.rulings import Rules
from archsim.rules.state import Fell, State, Stood
from archsim.toy.position.paths import HandPath
from archsim.toy.position.placing import checked_release


def plain(action: Action) -> Action:
    """A legal action with numpy's numbers and the like as those that a record stores and reads back exactly."""
    match action:
        case Place(piece, across, up, angle, lower):
            return Place(int(piece), *checked_release(across, up, angle, lower))
        case Hold(piece, path):
            return Hold(int(piece), HandPath.of(path))
        case Bump(seat, strength):
            return Bump(int(seat), float(strength))
        case Choose(cup) | Empty(cup):
            return type(action)(int(cup))
        case NameColour(colour):
            return NameColour(str(colour))
    return action


def as_recorded(action: Action) -> Action:
    """A finished action as a record stores it. A path that was steered live is complete only at the end."""
    return Hold(action.piece, HandPath.of(action.path).shortened()) if isinstance(action, Hold) else action


def begin(simulator: Simulator, state: State, move: Move, rules: Rules) -> None:
    """Start a legal move, or raise `IllegalAction` if there is no room for it."""
    match move:
        case Place():
            simulator.place(
                move.piece, state.chosen_compartment, move.across_cm, move.up_cm, move.angle_deg, move.lower
            )
        case Hold(piece, path):
            simulator.hold(piece, _own_cup(state, piece), path, rules.longest_hold_s)
        case Empty(cup):
            simulator.take_out(state.pieces_in(cup))
        case Bump(_, strength):
            simulator.bump(strength * simulator.toy.play.bump_cm_s)


def conclude(simulator: Simulator, state: State, move: Move) -> Motion[Rest]:
    rest = yield from simulator.coming_to_rest()
    if rest.collapse or not isinstance(move, (Place, Hold)):
        return rest
    own_cup = _own_cup(state, move.piece)
    if simulator.contents.owners.get(move.piece, own_cup) != own_cup:
        # A piece that has strayed into another compartment is fetched out, which is still at the mover's risk.
        simulator.take_out([move.piece])
        after = yield from simulator.coming_to_rest()
        rest = Rest(after.collapse, rest.settled and after.settled, rest.waited_s + after.waited_s)
    return rest


def carry_out(simulator: Simulator, state: State, move: Move, rules: Rules) -> Rest:
    """`begin` and `conclude` at once, for a caller who does not watch."""
    begin(simulator, state, move, rules)
    return finish(conclude(simulator, state, move))


def _own_cup(state: State, piece: int) -> int:
    """The cup that a piece is being lifted out of, or put into."""
    return state.where[piece] if state.removal else state.chosen_compartment


def result_of(simulator: Simulator, rest: Rest) -> Stood | Fell:
    return Fell(rest.collapse.describe()) if rest.collapse else Stood(simulator.contents.owners, rest.put_away)
