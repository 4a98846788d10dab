"""What a table says in play: one short prompt, and now and then a remark on how, or on what just happened."""

from collections.abc import Collection, Sequence

from archsim.game.danger import Outlook
from archsim.game.hints import Hint
from archsim.game.record import Step
from archsim.rules.actions import Hold, NameColour, Place, Roll
from archsim.rules.referee import Referee
from archsim.rules.state import State
from archsim.table.prompts import capitalised, headline
from archsim.toy.spec.colours import ARCH_RIVAL
from archsim.toy.spec.model import Toy

NO_ROOM, WILL_MISS = "It does not fit there", "It would not stay in"
HINT_LINED_UP = "The hint is lined up"
ADVISED_TURNS = 2  # for each seat, at a game's start and again when pieces begin to come out
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def instruction(toy: Toy, names: Sequence[str], people: Collection[int], state: State, begun: bool) -> str:
    """A person with only bots for company needs no name. `begun` says that a piece of this turn is already in."""
    if state.decider is None:
        return headline(names, state)
    mover = "you" if set(people) == {state.mover} else names[state.mover]
    task = _task(toy, state, mover, begun)
    line = capitalised(task) if set(people) == {state.decider} else f"{names[state.decider]}: {task}"
    if mover == "you" and state.decider != state.mover and task.startswith("pick "):
        line = f"{names[state.decider]} picks {task.removeprefix('pick ')}"
    rival = state.colour == ARCH_RIVAL and state.need in ("choose", "name_colour") and not state.misses
    return f"ARCH RIVAL! {line}" if rival else line


def _task(toy: Toy, state: State, mover: str, begun: bool) -> str:
    count, for_another = _number(state.to_place), state.decider != state.mover
    colour = state.colour if state.compartment is None else toy.arch.compartment_colours[state.compartment]
    where = "the keystone" if colour == toy.arch.keystone_colour else colour
    match state.need:
        case "roll":
            return "roll the die" if state.removal else "roll the dice"
        case "name_colour":
            return f"pick a colour for {mover}"
        case "choose":
            return f"pick a cup for {mover}" if for_another else f"pick {_a_cup(str(colour))} for {count}"
        case "place":
            return f"{count}{' more' * begun} in {where}" + f", for {mover}" * for_another
    if state.compartment is not None:
        return f"finish emptying {where}"
    return f"empty {where if colour == toy.arch.keystone_colour else _a_cup(str(colour))}"


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _a_cup(colour: str) -> str:
    return f"{'an' if colour[0] in 'aeiou' else 'a'} {colour} cup"


def advice(state: State, by_hand: bool) -> str:
    """How a person gives the answer, whatever they play with."""
    if state.need == "place":
        return "Pick a piece, and take it" if by_hand else "Pick a piece, aim, and let go"
    if state.need == "empty":
        return "Lift its pieces out, one by one" if by_hand else "All its pieces come out"
    return "Whoever makes it fall loses" if state.need == "roll" and not state.removal else ""


def holding_advice(lifting: bool) -> str:
    return "Take its weight slowly, and lift it clear" if lifting else "Ease it down, and let go on green"


def warning(outlook: Outlook) -> str:
    if outlook.tips:
        return "Careful! The base may tip"
    how = "fall" if not outlook.at_risk else "slide apart" if outlook.at_risk[0].mode == "slide" else "fold"
    return f"Careful! The arch may {how}"


def hint(toy: Toy, found: Hint, own_risk: bool) -> str:
    action, what = found.action, "this cup"
    if found.no_way_in:
        return "Hint: nothing seems to stay in there"
    if isinstance(action, Place):
        what = f"this {toy.all_pieces[action.piece].shape}"
    elif isinstance(action, NameColour):
        what = action.colour
    if found.falls:
        return f"Hint: {what} is your only hope" if own_risk else f"Hint: {what} should bring it down"
    if not own_risk:
        return f"Hint: {what} is the nastiest"
    return f"Hint: {what}, but it is close" if found.outlook.warn else f"Hint: {what} should be safe"


def news(referee: Referee, names: Sequence[str], before: State, step: Step) -> str | None:
    """What just happened that a player might not have expected."""
    after = step.state
    if step.collapse:
        return None
    if isinstance(step.action, Hold) and step.action.path[-1][0] >= referee.rules.longest_hold_s:
        return "Held too long: the hand let go"
    if after.removal and not before.removal:
        return "It still stands! Now take pieces out"
    if is_miss(before, step):
        return _missed(referee, names, after)
    if after.spills > before.spills:
        spilled = after.spills - before.spills
        return "A piece fell off" if spilled == 1 else f"{capitalised(_number(spilled))} pieces fell off"
    if after.idle_holds > before.idle_holds and not referee.may_hold(after):
        return "Too many tries: the steady hand ends this turn"
    if isinstance(step.action, Roll | NameColour) and after.need == "roll":
        colour = step.dice.colour if step.dice else getattr(step.action, "colour", "")
        return f"Lucky {names[before.mover]}! Nothing in {colour}"
    return None


def is_miss(before: State, step: Step) -> bool:
    let_go = isinstance(step.action, Place | Hold) and not before.removal and not step.put_away
    return let_go and step.state.pieces_placed == before.pieces_placed


def _missed(referee: Referee, names: Sequence[str], after: State) -> str:
    if not after.misses:
        return "Missed again! The turn is over"
    if after.misses != referee.rules.misses_allowed:
        return "Missed! Try again"
    return f"Too many misses! {names[after.deciding_seat]} takes over"
