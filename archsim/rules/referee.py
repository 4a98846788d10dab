"""The rules of Arch Rival, as pure functions from one state to the next."""

from collections.abc import Mapping
from dataclasses import dataclass

from archsim.base import arguments
from archsim.base.errors import IllegalAction, InputError, brief
from archsim.rules.actions import ACTION_NAMES, Action, Bump, Choose, Empty, Hold, Move, NameColour, Place, Roll
from archsim.rules.rulings import TODAY, Rules
from archsim.rules.state import POOL, REMOVED, SPILLED, Dice, Fell, Outcome, Result, State, Stood
from archsim.toy.spec.colours import ARCH_RIVAL

MAX_SEATS = 8
_NEEDS = {kind: (name,) for kind, name in ACTION_NAMES.items()} | {Hold: ("place", "empty")}
_DUTIES = {
    "roll": "roll the dice",
    "choose": "choose a compartment",
    "place": "place a piece",
    "name_colour": "name a colour",
    "empty": "empty a compartment",
}


@dataclass(frozen=True)
class Referee:
    """`check` says whether an action may be taken, and `apply` gives the state that follows it."""

    seats: int
    colours: tuple[str, ...]  # of each compartment; the keystone is the middle one
    pieces: int
    rules: Rules = TODAY

    @property
    def keystone(self) -> int:
        return len(self.colours) // 2

    def start(self, first: int = 0) -> State:
        if not 1 <= self.seats <= MAX_SEATS:
            raise InputError(f"A game has 1 to {MAX_SEATS} players, not {self.seats}.")
        if not _is_index(first, self.seats):
            raise InputError(f"Seat {brief(first)} cannot start: the seats are 0 to {self.seats - 1}.")
        return State("roll", int(first), int(first), (POOL,) * self.pieces)

    def neighbour(self, seat: int) -> int:
        """The seat on the left. Someone practising alone has a helper in seat 1, who takes no turns."""
        return (seat + 1) % max(self.seats, 2)

    def compartments(self, state: State) -> list[int]:
        """The compartments that may be chosen or emptied now."""
        if state.need not in ("choose", "empty"):
            return []
        keystone = self.keystone
        if self.taken_over(state):
            return [cup for cup in range(len(self.colours)) if cup != keystone or cup == state.compartment]
        if state.removal and state.compartment is not None:  # A cup that was begun by hand must be finished.
            return [state.compartment] if state.compartment in state.where else []
        if state.colour == ARCH_RIVAL:
            return [cup for cup in range(len(self.colours)) if cup != keystone]
        matching = [cup for cup, colour in enumerate(self.colours) if colour == state.colour]
        return [cup for cup in matching if cup in state.where] if state.removal else matching

    def taken_over(self, state: State) -> bool:
        """Whether the mover has missed so often that the neighbour plays out the turn."""
        return state.misses >= self.rules.misses_allowed

    def may_hold(self, state: State) -> bool:
        """Whether the decider may use a real hand now, and not only the steady one."""
        in_time = state.idle_holds < self.rules.idle_holds_allowed
        return state.need in ("place", "empty") and in_time and not self.taken_over(state)

    def nameable_colours(self) -> list[str]:
        return [colour for colour in dict.fromkeys(self.colours) if colour != self.colours[self.keystone]]

    def legal_actions(self, state: State) -> list[Action]:
        """The decider's options, bumps aside. A `Place` or `Empty` stands for every way to do it, by hand too."""
        match state.need:
            case "roll":
                return [Roll()]
            case "choose":
                return [Choose(cup) for cup in self.compartments(state)]
            case "place":
                return [Place(piece) for piece in state.pool]
            case "name_colour":
                return [NameColour(colour) for colour in self.nameable_colours()]
            case "empty":
                return [Empty(cup) for cup in self.compartments(state)]
        return []

    def check(self, state: State, action: Action, seat: int | None = None) -> None:
        """Raise `IllegalAction`, with the reason, unless this may be done now."""
        if type(action) not in ACTION_NAMES:
            raise IllegalAction(f"{brief(action)} is not an action.")
        if seat is not None and not arguments.is_whole(seat, 0, MAX_SEATS):
            raise IllegalAction(f"There is no seat {brief(seat)}.")
        if state.need == "over":
            raise IllegalAction("The game is over.")
        if isinstance(action, Bump):
            self._check_bump(state, action, seat)
        elif state.need not in _NEEDS[type(action)] or seat not in (None, state.decider):
            raise IllegalAction(f"Not now: seat {state.decider} must {_DUTIES[state.need]}.")
        elif isinstance(action, Choose | Empty):
            self._check_compartment(state, action.compartment)
        elif isinstance(action, Hold) and not self.may_hold(state):
            why = "A neighbour who places for the mover" if self.taken_over(state) else "A turn with so many idle holds"
            raise IllegalAction(f"{why} has the steady hand only.")
        elif isinstance(action, Hold) and state.removal:
            if not _is_index(action.piece, self.pieces) or state.where[action.piece] < 0:
                raise IllegalAction(f"Piece {brief(action.piece)} is not on the arch.")
            self._check_compartment(state, state.where[action.piece])
        elif isinstance(action, Place | Hold):
            if not _is_index(action.piece, self.pieces) or state.where[action.piece] != POOL:
                raise IllegalAction(f"Piece {brief(action.piece)} is not in the pool.")
        elif isinstance(action, NameColour) and arguments.plain(action.colour) not in self.nameable_colours():
            raise IllegalAction(f"Name one of {', '.join(self.nameable_colours())}: any colour but the keystone's.")

    def apply(self, state: State, action: Action | None, result: Result = None) -> State:
        """The state after a legal action and what came of it. The set-up is the action None."""
        if isinstance(result, Stood) and (action is None or isinstance(action, Move)):
            return state if action is None else self._rested(state, action, result)
        if isinstance(result, Dice) and isinstance(action, Roll):
            return self._rolled(state, result)
        if result is None and isinstance(action, Choose):
            return self._chosen(state, action.compartment)
        if result is None and isinstance(action, NameColour):
            return self._named(state, action.colour)
        if isinstance(result, Fell) and (action is None or isinstance(action, Move)):
            return self._fell(state, action, result.how)
        raise InputError(f"{brief(action)} cannot come to {brief(result)}.")

    def _rolled(self, state: State, dice: Dice) -> State:
        rival, removal = dice.colour == ARCH_RIVAL, state.removal
        state = state._replace(
            need=("name_colour" if rival else "empty") if removal else "choose",
            decider=self.neighbour(state.mover) if rival else state.mover,
            turns=state.turns + 1,
            dice=dice,
            colour=dice.colour,
            to_place=0 if removal or dice.number is None else min(dice.number, state.where.count(POOL)),
            idle_turns=state.idle_turns + 1,
        )
        if removal:
            return self._or_lucky_pass(state)
        return self._chosen(state, self.keystone) if dice.colour == self.colours[self.keystone] else state

    def _chosen(self, state: State, compartment: int) -> State:
        placer = self.neighbour(state.mover) if self.taken_over(state) else state.mover
        return state._replace(need="place", decider=placer, compartment=compartment)

    def _named(self, state: State, colour: str) -> State:
        return self._or_lucky_pass(state._replace(need="empty", decider=state.mover, colour=colour))

    def _rested(self, state: State, move: Move, stood: Stood) -> State:
        if isinstance(move, Bump):
            state = _carrying(state, stood.owners)._replace(bumped=state.bumped | {move.seat})
            return self._or_draw(self._or_lucky_pass(state))
        if isinstance(move, Empty):
            return self._pass_dice(
                _carrying(state, {**stood.owners, **dict.fromkeys(state.pieces_in(move.compartment), REMOVED)})
            )
        if state.removal:
            return self._lifted(state, state.where[move.piece], stood.owners)
        return self._placed(state, move.piece, stood)

    def _placed(self, state: State, piece: int, stood: Stood) -> State:
        where, cup = _carried(state.where, stood.owners), state.compartment
        if stood.put_away:
            return state._replace(where=tuple(where), idle_holds=state.idle_holds + 1)
        if cup is None or stood.owners.get(piece) != cup:
            return self._missed(state._replace(where=tuple(where), misses=state.misses + 1))
        where[piece] = cup
        state = state._replace(
            where=tuple(where), to_place=state.to_place - 1, pieces_placed=state.pieces_placed + 1, idle_turns=0
        )
        return state if state.to_place else self._pass_dice(state)

    def _missed(self, state: State) -> State:
        rules = self.rules
        if state.misses == 2 * rules.misses_allowed:
            return self._pass_dice(state)
        if state.misses != rules.misses_allowed:
            return state
        return state._replace(
            need="choose" if rules.neighbour_chooses else "place",
            decider=self.neighbour(state.mover),
            to_place=min(state.to_place + rules.penalty_pieces, state.where.count(POOL)),
        )

    def _lifted(self, state: State, cup: int, owners: Mapping[int, int]) -> State:
        """After one piece was lifted by hand. Whatever of that compartment's is off the arch counts as removed."""
        before = state.pieces_in(cup)
        state = _carrying(state, {**dict.fromkeys(before, REMOVED), **owners})._replace(compartment=cup)
        left = len(state.pieces_in(cup))
        return state._replace(idle_holds=state.idle_holds + (left >= len(before))) if left else self._pass_dice(state)

    def _fell(self, state: State, action: Action | None, how: str) -> State:
        """The arch fell after this action, or during set-up if there was none."""
        if action is None:
            return ended(state, Outcome("setup_fall", None, f"the arch fell during set-up: {how}"))
        if isinstance(action, Bump):
            return ended(state, Outcome("collapse", action.seat, f"bumped the table: {how}"))
        return ended(state, Outcome("collapse", state.mover, how))

    def _pass_dice(self, state: State) -> State:
        mover = (state.mover + 1) % self.seats
        removal = state.removal or POOL not in state.where or state.idle_turns >= self.rules.idle_rounds * self.seats
        return self._or_draw(
            State(
                "roll",
                mover,
                mover,
                state.where,
                state.turns,
                removal,
                idle_turns=state.idle_turns,
                pieces_placed=state.pieces_placed,
            )
        )

    def _or_lucky_pass(self, state: State) -> State:
        return self._pass_dice(state) if state.need == "empty" and not self.compartments(state) else state

    def _or_draw(self, state: State) -> State:
        if state.removal and max(state.where) < 0:
            return ended(state, Outcome("draw", None, "the arch was emptied and still stands"))
        return state

    def _check_compartment(self, state: State, cup: int) -> None:
        if not _is_index(cup, len(self.colours)):
            raise IllegalAction(f"There is no compartment {brief(cup)}: they run from 0 to {len(self.colours) - 1}.")
        if cup in self.compartments(state):
            return
        if state.removal and state.compartment is not None:
            raise IllegalAction("Finish emptying the compartment that you began with.")
        if state.colour == ARCH_RIVAL or self.taken_over(state):
            raise IllegalAction("The Arch Rival may not choose the keystone.")
        if self.colours[cup] != state.colour:
            raise IllegalAction(f"That compartment is {self.colours[cup]}; it must be {state.colour}.")
        raise IllegalAction(f"That compartment is empty; take a {state.colour} one that holds pieces.")

    def _check_bump(self, state: State, bump: Bump, seat: int | None) -> None:
        if not _is_index(bump.seat, self.seats):
            raise IllegalAction(f"There is no seat {brief(bump.seat)}: they run from 0 to {self.seats - 1}.")
        if seat not in (None, bump.seat):
            raise IllegalAction(f"Seat {seat} cannot bump the table for seat {bump.seat}.")
        strength = bump.strength
        if not arguments.is_real(strength, -1, 1):
            raise IllegalAction(f"A bump's strength is from -1 to 1, not {brief(strength)}.")
        if int(bump.seat) in state.bumped:
            raise IllegalAction("Each player may bump the table only once a turn.")


def _carried(where: tuple[int, ...], places: Mapping[int, int]) -> list[int]:
    """`where`, with the arch's pieces moved to these places. A piece that `places` leaves out has spilled."""
    return [place if place < 0 else places.get(piece, SPILLED) for piece, place in enumerate(where)]


def _carrying(state: State, places: Mapping[int, int]) -> State:
    return state._replace(where=tuple(_carried(state.where, places)))


def ended(state: State, outcome: Outcome) -> State:
    return state._replace(need="over", decider=None, outcome=outcome)


def _is_index(value: object, count: int) -> bool:
    return arguments.is_whole(value, 0, count - 1)
