"""The players' words for seats, pieces and compartments, and for why the arch fell."""

from collections.abc import Sequence

from archsim.base.errors import counted
from archsim.base.names import is_bot, shortened
from archsim.game.narration import a_piece
from archsim.game.players import PRACTICE_HELPER
from archsim.game.record import Record
from archsim.game.story import FallStory, story_of
from archsim.rules.state import State
from archsim.toy.spec.model import Toy


def shown_name(player: str) -> str:
    return shortened(f"{player.rpartition(':')[2].capitalize()} bot" if is_bot(player) else player)


def shown_names(players: Sequence[str]) -> list[str]:
    """A name for each seat, and for the helper of someone who practises alone."""
    seated = [*players, PRACTICE_HELPER] if len(players) == 1 else players
    names = [shown_name(player) for player in seated]
    return [f"{name} {seat + 1}" if names.count(name) > 1 else name for seat, name in enumerate(names)]


def name_in_records(players: Sequence[str], seat: int) -> str:
    """Two seats of one name are told apart."""
    return shown_names(players)[seat] if players.count(players[seat]) > 1 else players[seat]


def pieces(count: int) -> str:
    return counted(count, "piece")


def millimetres(length_cm: float) -> str:
    return f"{max(abs(length_cm) * 10, 1):.0f} mm"


def compartment_name(toy: Toy, cup: int) -> str:
    return "the keystone" if cup == toy.arch.keystone else f"the {toy.arch.compartment_colours[cup]} compartment"


def headline(names: Sequence[str], state: State) -> str:
    outcome = state.outcome
    if outcome is None:
        return "The game is not over yet"
    if outcome.loser is not None:
        return f"{names[outcome.loser]} made the arch fall"
    return {"draw": "A draw: the arch outlasted everyone", "setup_fall": "The arch could not stand"}.get(
        outcome.status, "The game was stopped"
    )


def explanation(record: Record) -> str:
    """Why it ended, in two plain sentences at most."""
    story, outcome = story_of(record), record.state.outcome
    if story is None:
        reason = outcome.reason if outcome else "it can be resumed"
        return f"{reason[0].upper()}{reason[1:]}."
    return f"{_last_move(record.toy, shown_names(record.players), story)}. {_failure(record.toy, story)}."


def _last_move(toy: Toy, names: Sequence[str], story: FallStory) -> str:
    piece = "" if story.piece is None else a_piece(toy, story.piece)
    cup = "" if story.cup is None else _cup(toy, story.cup)
    did = {
        "placed": f"put {piece} in {cup}",
        "missed": f"missed {cup} with {piece}",
        "held": f"was holding {piece} at {cup}",
        "pressed": f"pressed {piece} on {cup}",
        "lifted": f"lifted {piece} out of {cup}",
        "emptied": f"emptied {cup}",
        "bumped": "bumped the table",
    }[story.move]
    risk = "" if story.for_seat is None else f", at {names[story.for_seat]}'s risk"
    return f"{names[story.seat]} {did}{risk}"


def _failure(toy: Toy, story: FallStory) -> str:
    collapse, slip = story.collapse, story.slip
    joint = _joint(toy, collapse.joint)
    way = "slid" if collapse.joints[0].mode == "slide" else "hinged open"
    side = "left" if collapse.tilt_deg > 0 else "right"
    if slip and slip.joint == collapse.joint:
        text = f"{joint}, which had slipped {millimetres(slip.cm)}, {'slid apart' if way == 'slid' else way}"
    else:
        text = f"{joint} {way}"
    if collapse.cause == "tip":
        text = f"the base struck its {side} end and {text}"
    elif story.rocked:
        text = f"the base rocked to {abs(collapse.tilt_deg):.0f}° and {text}"
    if slip and slip.joint != collapse.joint:
        text = f"{_joint(toy, slip.joint)} had slipped {millimetres(slip.cm)}; now {text}"
    return f"{text[0].upper()}{text[1:]}"


def _cup(toy: Toy, cup: int) -> str:
    side = "left" if cup < toy.arch.blocks // 2 else "right"
    colour = toy.arch.compartment_colours[cup]
    return "the keystone" if cup == toy.arch.keystone else f"the {side} {colour} compartment"


def _joint(toy: Toy, joint: int) -> str:
    colours, keystone = toy.arch.compartment_colours, toy.arch.blocks // 2
    side = "left" if joint <= keystone else "right"
    if joint in (0, len(colours)):
        return f"the {side} foot"
    if joint in (keystone, keystone + 1):
        return f"the keystone's {side} joint"
    return f"the {side} {colours[joint - 1]}-{colours[joint]} joint"
