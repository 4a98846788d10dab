"""What the screen says: who must do what, and why the arch fell."""

from collections.abc import Sequence

from archsim.errors import counted
from archsim.game.hints import Hint
from archsim.game.narration import a_piece
from archsim.game.players import PRACTICE_HELPER
from archsim.game.record import Record, Step
from archsim.game.story import Story, story_of
from archsim.names import is_bot
from archsim.rules.actions import Action, NameColour, Place, Roll
from archsim.rules.rulings import Rules
from archsim.rules.state import State
from archsim.screen.ui.seats import shortened
from archsim.toy.model import Toy
from archsim.toy.names import ARCH_RIVAL


def shown_name(player: str) -> str:
    return shortened(f"{player.rpartition(':')[2].capitalize()} bot" if is_bot(player) else player)


def shown_names(players: Sequence[str]) -> list[str]:
    """A name for each seat, and for the helper of someone who practises alone."""
    seated = [*players, PRACTICE_HELPER] if len(players) == 1 else players
    names = [shown_name(player) for player in seated]
    return [f"{name} {seat + 1}" if names.count(name) > 1 else name for seat, name in enumerate(names)]


def pieces(count: int) -> str:
    return counted(count, "piece")


def millimetres(length_cm: float) -> str:
    return f"{max(abs(length_cm) * 10, 1):.0f} mm"


def instruction(toy: Toy, names: Sequence[str], state: State) -> str:
    if state.decider is None:
        return headline(names, state)
    who, mover = names[state.decider], names[state.mover]
    if state.need == "roll":
        return f"{who}: roll the colour die" if state.removal else f"{who}: roll the dice"
    if state.need == "name_colour":
        return f"ARCH RIVAL! {who}: name the colour that {mover} must empty"
    if state.colour == ARCH_RIVAL and state.need == "choose":
        return f"ARCH RIVAL! {who}: choose where {mover} must put {pieces(state.to_place)}"
    if state.need == "place":
        target = compartment_name(toy, state.compartment or 0)
        if state.decider != state.mover:
            return f"{who}: place {pieces(state.to_place)} at {mover}'s risk"
        return f"{who}: put {pieces(state.to_place)} in {target}"
    if state.colour == toy.arch.keystone_colour:
        return f"{who}: empty the keystone"
    kind = f"{'an' if str(state.colour)[0] in 'aeiou' else 'a'} {state.colour} compartment"
    return f"{who}: empty {kind}" if state.removal else f"{who}: choose {kind} for {pieces(state.to_place)}"


def compartment_name(toy: Toy, cup: int) -> str:
    return "the keystone" if cup == toy.arch.keystone else f"the {toy.arch.compartment_colours[cup]} compartment"


def advice(state: State) -> str:
    """How a person gives the answer."""
    return {
        "roll": "Click Roll or press Enter. Whoever makes the arch fall loses.",
        "choose": "Click a glowing compartment, or use ← → and Enter.",
        "empty": "Click a glowing compartment, or use ← → and Enter. All its pieces come out.",
        "name_colour": "Pick a colour below. It may not be the keystone's.",
        "place": "Pick a piece below. Aim with the mouse or arrows, turn it with the wheel, then click or press Enter.",
    }.get(state.need, "")


def hint(toy: Toy, action: Action, own_risk: bool, margin_g: float) -> str:
    what = "the marked compartment"
    if isinstance(action, Place):
        what = f"the {toy.all_pieces[action.piece].shape} that you now hold"
    elif isinstance(action, NameColour):
        what = action.colour
    outlook = f"about {margin_g:.1f} g of margin would be left" if margin_g > 0 else "the arch would probably fall"
    return f"Hint: {what} is the {'safest' if own_risk else 'nastiest'}; {outlook}."


def hint_words(toy: Toy, given: Hint, own_risk: bool) -> str:
    if given.no_way_in:
        return "Hint: no way in was found. Every piece that was tried falls out of this compartment."
    shape = toy.all_pieces[given.action.piece].shape if isinstance(given.action, Place) else None
    if given.falls:
        if own_risk:
            return (
                f"Hint: every way in that was tried fells the arch. This {shape}, eased in by hand, is the best hope."
            )
        return f"Hint: the {shape} that you now hold fells the arch."
    if shape and given.outlook.warn:
        return f"Hint: the {shape} that you now hold stays in, and the arch only just stands."
    return hint(toy, given.action, own_risk, given.outlook.margin_g)


def news(rules: Rules, names: Sequence[str], before: State, step: Step) -> str | None:
    """What just happened that a player might not have expected."""
    after = step.state
    if step.collapse:
        return None
    if after.removal and not before.removal:
        return "The arch still stands! From now on, roll the colour die and take pieces out."
    if isinstance(step.action, Place) and after.pieces_placed == before.pieces_placed:
        if before.misses + 1 == rules.misses_allowed:
            return f"Too many misses: {names[after.decider or 0]} takes over, at {names[before.mover]}'s risk."
        if after.need != "place":
            return "Too many misses again: the turn ends."
        count = f"{before.misses % rules.misses_allowed + 1} of {rules.misses_allowed}"
        return f"A miss ({count}): the piece goes back to the pool."
    if after.spills > before.spills:
        return f"{pieces(after.spills - before.spills)} fell off, and left the game."
    if isinstance(step.action, Roll | NameColour) and after.need == "roll":
        colour = step.dice.colour if step.dice else getattr(step.action, "colour", "")
        return f"Lucky {names[before.mover]}: nothing {colour} holds a piece, so the turn passes."
    return None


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
    return f"{_deed(record.toy, shown_names(record.players), story)}. {_failure(record.toy, story)}."


def _deed(toy: Toy, names: Sequence[str], story: Story) -> str:
    piece = "" if story.piece is None else a_piece(toy, story.piece)
    cup = "" if story.cup is None else _cup(toy, story.cup)
    deed = {
        "placed": f"put {piece} in {cup}",
        "missed": f"missed {cup} with {piece}",
        "held": f"was holding {piece} at {cup}",
        "pressed": f"pressed {piece} on {cup}",
        "lifted": f"lifted {piece} out of {cup}",
        "emptied": f"emptied {cup}",
        "bumped": "bumped the table",
    }[story.deed]
    risk = "" if story.for_seat is None else f", at {names[story.for_seat]}'s risk"
    return f"{names[story.seat]} {deed}{risk}"


def _failure(toy: Toy, story: Story) -> str:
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
