"""What the screen says: who must do what, and why the arch fell."""

from collections.abc import Sequence

from archsim.errors import counted
from archsim.game.players import PRACTICE_HELPER
from archsim.game.record import Step
from archsim.names import is_bot
from archsim.physics.collapse import Collapse
from archsim.rules.actions import Action, Bump, Empty, NameColour, Place, Roll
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


def explanation(toy: Toy, last: Step) -> str:
    """One plain sentence on why it ended."""
    collapse = last.collapse
    if collapse is None:
        reason = last.state.outcome.reason if last.state.outcome else "it can be resumed"
        return f"{reason[0].upper()}{reason[1:]}."
    side, tilt = "left" if collapse.tilt_deg > 0 else "right", abs(collapse.tilt_deg)
    if collapse.cause == "tip":
        return f"The base rolled onto its {side} end, and the jolt broke the arch {_where(toy, collapse)}."
    if isinstance(last.action, Bump):
        why = "The bump shook the arch"
    elif tilt >= 3:
        why = f"The weight on the {side} tilted the arch by {tilt:.0f}°"
    else:
        why = (
            "Taking those pieces out unbalanced the arch" if isinstance(last.action, Empty) else "The load was too much"
        )
    return f"{why}, and it {'slid apart' if collapse.cause == 'slide' else 'hinged open'} {_where(toy, collapse)}."


def _where(toy: Toy, collapse: Collapse) -> str:
    joint, colours = collapse.joint, toy.arch.compartment_colours
    side = "left" if joint <= len(colours) // 2 else "right"
    if joint in (0, len(colours)):
        return f"at its {side} foot"
    return f"between {colours[joint - 1]} and {colours[joint]} on the {side}"
