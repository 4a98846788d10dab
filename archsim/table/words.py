"""What a table says in play: who must do what, how, and what just happened."""

from collections.abc import Sequence

from archsim.game.danger import Outlook
from archsim.game.hints import Hint
from archsim.game.record import Step
from archsim.rules.actions import Hold, NameColour, Place, Roll
from archsim.rules.referee import Referee
from archsim.rules.state import State
from archsim.table.prompts import compartment_name, headline, pieces
from archsim.toy.spec.colours import ARCH_RIVAL
from archsim.toy.spec.model import Toy

WILL_MISS = "Let go like this, the piece will not stay in the compartment."
HINT_LINED_UP = "The hint is lined up: click or press Enter. Pick or turn a piece to aim for yourself."


def instruction(toy: Toy, names: Sequence[str], state: State) -> str:
    if state.decider is None:
        return headline(names, state)
    who, mover = names[state.decider], names[state.mover]
    if state.need == "roll":
        return f"{who}: roll the colour die" if state.removal else f"{who}: roll the dice"
    if state.need == "name_colour":
        return f"ARCH RIVAL! {who}: name the colour that {mover} must empty"
    if state.need == "choose" and state.misses:
        return f"{who} takes over: choose where {pieces(state.to_place)} go, at {mover}'s risk"
    if state.colour == ARCH_RIVAL and state.need == "choose":
        return f"ARCH RIVAL! {who}: choose where {mover} must put {pieces(state.to_place)}"
    if state.need == "place":
        target = compartment_name(toy, state.chosen_compartment)
        if state.decider != state.mover:
            return f"{who}: place {pieces(state.to_place)} at {mover}'s risk"
        return f"{who}: put {pieces(state.to_place)} in {target}"
    if state.compartment is not None:
        return f"{who}: finish emptying {compartment_name(toy, state.compartment)}"
    if state.colour == toy.arch.keystone_colour:
        return f"{who}: empty the keystone"
    kind = f"{'an' if str(state.colour)[0] in 'aeiou' else 'a'} {state.colour} compartment"
    return f"{who}: empty {kind}" if state.removal else f"{who}: choose {kind} for {pieces(state.to_place)}"


def advice(state: State, by_hand: bool) -> str:
    """How a person gives the answer."""
    if by_hand and state.removal:
        return "Click a glowing compartment, then a piece in the close-up. Or use ← →, ↑ ↓ and Enter."
    if by_hand:
        return (
            "Pick a piece below and turn it with the wheel. Then click in the close-up, or press an arrow, to take it."
        )
    return {
        "roll": "Click Roll or press Enter. Whoever makes the arch fall loses.",
        "choose": "Click a glowing compartment, or use ← → and Enter. The outline shows how far the arch would tilt.",
        "empty": "Click a glowing compartment, or use ← → and Enter. All its pieces come out.",
        "name_colour": "Pick a colour below. It may not be the keystone's.",
        "place": "Pick a piece below. Aim with the mouse or arrows, turn it with the wheel, then click or press Enter.",
    }.get(state.need, "")


def holding_advice(lifting: bool) -> str:
    what = (
        "Take its weight slowly, and carry it well clear." if lifting else "Ease it down until the arch has its weight."
    )
    return f"{what} Mouse or arrows move it; the wheel or Q and E turn it; Shift is for fine work."


def warning(state: State, outlook: Outlook, by_hand: bool) -> str:
    how = "fall"
    if outlook.tips:
        how = "roll onto the end of its base"
    elif outlook.at_risk:
        how = "slide apart" if outlook.at_risk[0].mode == "slide" else "hinge open"
    if state.need == "place":
        remedy = " Try another, or ease it on very slowly." if by_hand else ""
        return f"Danger! With this piece the arch may {how}.{remedy}"
    return f"Danger! With this choice the arch may {how}."


def hint(toy: Toy, found: Hint, own_risk: bool) -> str:
    action, what = found.action, "the marked compartment"
    if found.no_way_in:
        return "Hint: no way was found to make any piece stay in there."
    if isinstance(action, Place):
        what = f"the {toy.all_pieces[action.piece].shape}, as it is lined up,"
    elif isinstance(action, NameColour):
        what = action.colour
    if found.falls and own_risk:
        return f"Hint: every way in that was tried fells the arch. Eased on by hand, {what} is the best hope."
    outlook = (
        "the arch would fall" if found.falls else "it is a close thing" if found.outlook.warn else "it should stand"
    )
    return f"Hint: {what} is the {'safest' if own_risk else 'nastiest'}; {outlook}."


def news(referee: Referee, names: Sequence[str], before: State, step: Step) -> str | None:
    """What just happened that a player might not have expected."""
    after = step.state
    if step.collapse:
        return None
    if isinstance(step.action, Hold) and step.action.path[-1][0] >= referee.rules.longest_hold_s:
        return f"The hand opened by itself after {referee.rules.longest_hold_s} s."
    if after.removal and not before.removal:
        return "The arch still stands! From now on, roll the colour die and take pieces out."
    if is_miss(before, step):
        return _missed(referee, names, before, after)
    if after.spills > before.spills:
        return f"{pieces(after.spills - before.spills)} fell off, and left the game."
    if after.idle_holds > before.idle_holds and not referee.may_hold(after):
        return "That was many tries: only the steady hand is left for this turn."
    if isinstance(step.action, Roll | NameColour) and after.need == "roll":
        colour = step.dice.colour if step.dice else getattr(step.action, "colour", "")
        return f"Lucky {names[before.mover]}: nothing {colour} holds a piece, so the turn passes."
    return None


def is_miss(before: State, step: Step) -> bool:
    let_go = isinstance(step.action, Place | Hold) and not before.removal and not step.put_away
    return let_go and step.state.pieces_placed == before.pieces_placed


def _missed(referee: Referee, names: Sequence[str], before: State, after: State) -> str:
    if not after.misses:
        return "Too many misses again: the turn ends."
    if after.misses != referee.rules.misses_allowed:
        return "A miss: the piece goes back to the pool."
    more = after.to_place - before.to_place
    penalty = f", with {more} more to place" if more else ""
    return f"Too many misses: {names[after.deciding_seat]} takes over at {names[before.mover]}'s risk{penalty}."
