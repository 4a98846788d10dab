"""The move that a person is getting ready: the piece, the compartment, the hand's aim, and what would come of it."""

from contextlib import suppress

from archsim.base import arguments
from archsim.base.errors import IllegalAction, brief
from archsim.game.danger import Outlook, foresee
from archsim.rules.actions import Action, Choose, Empty, NameColour, Place
from archsim.table.hands.real import RealHand
from archsim.table.hands.steady import SteadyHand
from archsim.table.intents import AimAt, Consider, Mark, MoveHand, Pick, Readying, SetLowering, TurnPiece
from archsim.table.live_game import LiveGame
from archsim.table.moment import ReadyMove

LARGEST = 10_000.0  # cm or degrees in one intent, which is far beyond any table


class MovePlan:
    """There is always a sensible `piece` and `cursor`, so that agreeing with them is enough to play."""

    def __init__(self, live: LiveGame, steady_seats: frozenset[int], piece: int) -> None:
        self._live, self._game, self._steady_seats = live, live.game, steady_seats
        self.real, self.steady = RealHand(live), SteadyHand(live)
        self.piece = piece
        self.cursor: int | None = None
        self.hinted = False
        self._considered: Action | None = None
        self._outlook: tuple[object, Outlook | None] = None, None
        self._prepared_for = -1

    @property
    def by_hand(self) -> bool:
        """Whether the person who must act has a real hand, and may use it now."""
        state = self._game.state
        return state.decider not in self._steady_seats and self._game.referee.may_hold(state)

    def prepare(self) -> None:
        """Make a first suggestion, if a person's move has just come."""
        game, state = self._game, self._game.state
        if not self._live.awaits_person or self._prepared_for == len(game.steps):
            return
        self._prepared_for, self.hinted = len(game.steps), False
        cups, kinds = game.referee.compartments(state), game.toy.all_pieces
        missed = game.steps[-2].state.compartment if state.misses else None  # a neighbour who takes over starts there
        self._mark(missed if missed in cups else next(iter(cups), None))
        if state.need == "place":
            self._pick(next((piece for piece in state.pool if kinds[piece] is kinds[self.piece]), state.pool[0]))
            self.real.line_up(Place(self.piece))
            self.steady.hover()

    def change(self, intent: Readying) -> None:
        """Raises `IllegalAction`, and then changes nothing."""
        state, referee, steering = self._game.state, self._game.referee, self._live.steering
        match intent:
            case Pick(piece):
                self._pick(_among(piece, self._pile() if state.removal else state.pool, "piece"))
            case Mark(cup):
                self._mark(_among(cup, referee.compartments(state), "compartment"))
            case Consider(action):
                if not isinstance(action, Place | Empty | NameColour | None):
                    raise IllegalAction(f"{brief(action)} cannot be foreseen.")
                if action:
                    referee.check(state, action)
                self._considered = action
            case AimAt(x_cm, y_cm):
                point = complex(_number(x_cm), _number(y_cm))
                if not self.hinted:
                    self.real.line_up_with(point) if self.by_hand else self.steady.point(point)
            case MoveHand(right_cm, up_cm):
                (steering or self.steady).move(complex(_number(right_cm), _number(up_cm)))
                self.hinted = False
            case TurnPiece(degrees):
                (steering or (self.real if self.by_hand else self.steady)).turn(_number(degrees))
                self.hinted = False
            case SetLowering(lower):
                self.steady.lower = bool(lower)

    def line_up(self, hinted: Action) -> None:
        if isinstance(hinted, Place):
            self._pick(hinted.piece)
            self.real.line_up(hinted)
            self.steady.line_up(hinted)
            self.hinted = True
        elif isinstance(hinted, Choose | Empty):
            self._mark(hinted.compartment)
        self._considered = None

    def ready(self, previewed: bool) -> ReadyMove:
        """Only while a person must decide. If `previewed`, the steady hand's aim is stepped to see what comes of it."""
        outlook, aiming = self._foreseen(), self._game.state.need == "place" and not self.by_hand
        aim = self.steady.shown(outlook, previewed) if aiming else None
        return ReadyMove(self.by_hand, self.cursor, tuple(self._pile()), self.hinted, outlook, aim)

    def _foreseen(self) -> Outlook | None:
        state, action = self._game.state, self._considered
        if action is None and state.need == "place":
            action = self.real.waiting_place(self.piece) if self.by_hand else self.steady.aim().place
        elif action is None and self.cursor is not None:
            action = Empty(self.cursor) if state.removal else Choose(self.cursor)
        key = action, len(self._game.steps)
        if self._outlook[0] != key:
            self._outlook = key, None
            with suppress(IllegalAction):
                self._outlook = key, foresee(self._live.view(), action) if action else None
        return self._outlook[1]

    def _pick(self, piece: int) -> None:
        self.piece = self.steady.piece = piece
        self.hinted, self._considered = False, None

    def _mark(self, cup: int | None) -> None:
        self.cursor, self._considered = cup, None
        if cup is not None and self._game.state.removal:
            self.piece = self._pile()[0]

    def _pile(self) -> list[int]:
        """The pieces in the marked compartment, from the top."""
        spots = {} if self.cursor is None else self._game.world.contents.spots[self.cursor]
        return sorted(spots, key=lambda piece: -spots[piece].position.imag)


def _among(number: int, possible: list[int], what: str) -> int:
    if not (arguments.is_whole(number, 0, max(possible, default=0)) and number in possible):
        raise IllegalAction(f"That {what}, {brief(number)}, cannot be used now. Try one of {brief(possible)}.")
    return int(number)


def _number(value: float) -> float:
    if not arguments.is_real(value, -LARGEST, LARGEST):
        raise IllegalAction(f"A hand moves or turns by a number within ±{LARGEST:,.0f}, not {brief(value)}.")
    return float(value)
