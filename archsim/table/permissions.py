"""What each seat may ask of a table now, and why not."""

from archsim.base.errors import brief
from archsim.base.names import is_bot
from archsim.game.game import Game
from archsim.game.replay import without_last_move
from archsim.rules.actions import Bump, Choose, Empty, NameColour, Place, Roll
from archsim.table import intents
from archsim.table.intents import Intent
from archsim.table.live_game import LiveGame
from archsim.table.modes.mode import Mode
from archsim.table.prompts import shown_names

Kinds = set[type[Intent]]
_ASKED: dict[str, Kinds] = {
    "roll": {Roll},
    "choose": {Choose, intents.Mark},
    "place": {intents.Pick, intents.Consider, intents.AimAt, intents.TurnPiece},
    "name_colour": {NameColour, intents.Consider},
    "empty": {intents.Mark, intents.Consider},
}
_REAL_HAND: Kinds = {intents.Pick, intents.Take}
_STEADY_HAND: Kinds = {Place, intents.MoveHand, intents.SetLowering, intents.LetGo}
_HOLDING: Kinds = {intents.MoveHand, intents.TurnPiece, intents.LetGo, intents.PutBack}


def people(game: Game) -> list[int]:
    return [seat for seat, player in enumerate(game.players) if not is_bot(player)]


def at_screen(game: Game, mode: Mode) -> list[int]:
    """The people who share the window."""
    return [seat for seat in people(game) if seat not in mode.guests]


def bumpers(live: LiveGame, mode: Mode) -> list[int]:
    """A shared screen cannot tell whose hand is on the mouse, so there it is taken to be the decider's.

    Guests have screens of their own, and so has the only person at their host's.
    """
    game = live.game
    if not mode.may_bump or mode.is_over(game) or live.steering:
        return []
    alone = bool(mode.guests) and len(at_screen(game, mode)) == 1
    known = [seat for seat in people(game) if alone or seat in mode.guests or seat == game.state.decider]
    return [seat for seat in known if seat not in game.state.bumped]


def ways_on(live: LiveGame, mode: Mode) -> Kinds:
    """These are open to every person, and to whoever runs the table."""
    kinds: Kinds = {type(offer.intent) for offer in mode.offers(live)}
    if mode.may_undo and not live.busy and without_last_move(live.game.record()):
        kinds.add(intents.Undo)
    return kinds


def allowed(live: LiveGame, mode: Mode, seat: int | None, *, by_hand: bool, has_hint: bool) -> Kinds:
    """`by_hand` and `has_hint` are of the seat that must decide."""
    game, state = live.game, live.game.state
    if seat not in people(game):
        return set()
    kinds = ways_on(live, mode)
    if live.steering and seat == state.decider:
        return kinds | _HOLDING
    if live.busy or mode.is_over(game) or mode.paused:
        return kinds
    if seat in bumpers(live, mode):
        kinds.add(Bump)
    if seat != state.decider:
        return kinds
    kinds |= _ASKED[state.need] | (_REAL_HAND if by_hand else _STEADY_HAND if state.need == "place" else set())
    if state.need == "empty" and not by_hand:
        kinds.add(Empty)
    if has_hint:
        kinds.add(intents.AskHint)
    if state.need == "place" and mode.may_choose_again:
        kinds.add(Choose)
    return kinds


def why_not(live: LiveGame, mode: Mode, seat: int, intent: Intent) -> str:
    """For an intent that is not allowed."""
    game, decider = live.game, live.game.state.decider
    if seat not in people(game):
        return f"No person sits in seat {brief(seat)}."
    if live.busy:
        return "Wait until everything is at rest."
    if decider is None or mode.is_over(game):
        return "The game is over."
    if isinstance(intent, Bump) and not mode.may_bump:
        return "This game has no bumping."
    if isinstance(intent, Bump) and seat in game.state.bumped:
        return "You have bumped the table in this turn."
    if seat != decider:
        return f"Wait until {shown_names(game.players)[decider]} has moved."
    if isinstance(intent, intents.AskHint) and game.state.need != "roll":
        return "You have no hints left."
    if isinstance(intent, Empty) and game.state.need == "empty":
        return "Lift the pieces out one by one."
    return "That cannot be done now."
