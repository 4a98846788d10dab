"""The players' words for seats, pieces and cups, and for why the arch fell."""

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


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves names as they are."""
    return text[:1].upper() + text[1:]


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
    """Why it ended, in two plain sentences at most, of things that a player could see."""
    story, outcome = story_of(record), record.state.outcome
    if story is None:
        reason = outcome.reason if outcome else "it can be resumed"
        return f"{capitalised(reason)}."
    return f"{_last_move(record.toy, shown_names(record.players), story)}. {_failure(record.toy, story)}."


def _last_move(toy: Toy, names: Sequence[str], story: FallStory) -> str:
    piece = "" if story.piece is None else a_piece(toy, story.piece)
    cup = "" if story.cup is None else _cup(toy, story.cup)
    did = {
        "placed": f"put {piece} in {cup}",
        "missed": f"missed {cup} with {piece}",
        "held": f"was still holding {piece} at {cup}",
        "pressed": f"pressed {piece} on {cup}",
        "lifted": f"lifted {piece} out of {cup}",
        "emptied": f"emptied {cup}",
        "bumped": "bumped the table",
    }[story.move]
    risk = "" if story.for_seat is None else f", at {names[story.for_seat]}'s risk"
    return f"{names[story.seat]} {did}{risk}"


def _failure(toy: Toy, story: FallStory) -> str:
    collapse, joint = story.collapse, story.collapse.joint
    cup = _cup(toy, joint if joint <= toy.arch.blocks // 2 else joint - 1)  # the upper one, which the joint held
    if collapse.joints[0].mode == "slide":
        slipped = story.slip and story.slip.joint == joint
        text = f"{cup}, already loose, slid out" if slipped else f"{cup} slid out"
    else:
        text = f"{cup} tipped off its foot" if joint in (0, toy.arch.blocks) else f"the arch folded at {cup}"
    side = "left" if collapse.tilt_deg > 0 else "right"
    if collapse.cause == "tip":
        text = f"the base hit the table, and {text}"
    elif story.rocked:
        text = f"the base rocked to the {side}, and {text}"
    return capitalised(text)


def _cup(toy: Toy, cup: int) -> str:
    arch, colours, half = toy.arch, toy.arch.compartment_colours, toy.arch.blocks // 2
    if cup == arch.keystone:
        return "the keystone"
    side, upwards = ("left", range(half)) if cup < half else ("right", range(arch.blocks - 1, half - 1, -1))
    alike = [other for other in upwards if colours[other] == colours[cup] and other != arch.keystone]
    height = "" if len(alike) == 1 else {alike[0]: "lower ", alike[-1]: "upper "}.get(cup, "middle ")
    return f"the {height}{side} {colours[cup]} cup"
