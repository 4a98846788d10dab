"""A game told in plain sentences."""

from collections.abc import Iterator, Sequence

from archsim.base.errors import counted
from archsim.game.players import PRACTICE_HELPER
from archsim.game.record import Record, Step
from archsim.rules.actions import Bump, Choose, Empty, Hold, NameColour, Place, Roll
from archsim.rules.state import State
from archsim.toy.spec.colours import ARCH_RIVAL
from archsim.toy.spec.model import Toy


def seat_name(players: Sequence[str], seat: int | None) -> str:
    """Players who share a name are told apart by seat."""
    if seat is None or seat >= len(players):
        return PRACTICE_HELPER
    return f"{players[seat]} (seat {seat})" if players.count(players[seat]) > 1 else players[seat]


def narrate(record: Record) -> Iterator[str]:
    for before, step in zip(record.steps, record.steps[1:], strict=False):
        yield tell(record.toy, record.players, before.state, step)


def tell(toy: Toy, players: Sequence[str], before: State, step: Step, outcome: bool = True) -> str:
    """Without `outcome`, how the action turns out is not given away."""
    who, after = seat_name(players, step.seat), step.state
    match step.action:
        case Roll() if step.dice:
            colour = step.dice.colour.upper() if step.dice.colour == ARCH_RIVAL else step.dice.colour
            shown = f"{step.dice.number} and {colour}" if step.dice.number else colour
            return f"Turn {after.turns}: {who} rolls {shown}" + (": a lucky pass." if after.need == "roll" else ".")
        case Choose(cup):
            text = f"{who} chooses {_cup(toy, cup)}"
        case NameColour(colour):
            text = f"{who} names {colour}" + (": a lucky pass" if after.need == "roll" else "")
        case Hold(piece) if before.removal:
            verb = "fails to lift" if outcome and after.where[piece] >= 0 and not step.collapse else "lifts"
            text = f"{who} {verb} {a_piece(toy, piece)} out of {_cup(toy, before.where[piece])}"
        case Hold(piece) if step.put_away and outcome:
            text = f"{who} tries {a_piece(toy, piece)} and puts it back"
        case Place(piece) | Hold(piece):
            missed = outcome and after.pieces_placed == before.pieces_placed and not step.collapse
            verb = "misses" if missed else "loads"
            text = f"{who} {verb} {_cup(toy, before.chosen_compartment)} with {a_piece(toy, piece)}"
        case Empty(cup):
            text = f"{who} empties {_cup(toy, cup)}"
        case Bump():
            text = f"{who} bumps the table"
        case _:
            text = "The supports are out"
    if outcome and step.moves:
        text += "; the arch falls" if step.collapse else f"; tilt {step.poses.tilt_deg:+z.1f}°"
    if outcome and after.spills > before.spills:
        text += f"; {after.spills - before.spills} spilled"
    return f"  {text}."


def a_piece(toy: Toy, piece: int) -> str:
    shape = toy.all_pieces[piece].shape
    return f"{'an' if shape[0] in 'aeiou' else 'a'} {shape}"


def _cup(toy: Toy, cup: int) -> str:
    return "the keystone" if cup == toy.arch.keystone else f"{toy.arch.compartment_colours[cup]} compartment {cup}"


def verdict(players: Sequence[str], state: State) -> str:
    outcome = state.outcome
    score = f"after {counted(state.pieces_placed, 'piece')} in {counted(state.turns, 'turn')}"
    if outcome is None:
        return f"Unfinished {score}."
    if outcome.loser is not None:
        return f"{seat_name(players, outcome.loser)} loses {score}: {outcome.reason}."
    return f"A draw {score}: {outcome.reason}." if outcome.status == "draw" else f"No result: {outcome.reason}."
