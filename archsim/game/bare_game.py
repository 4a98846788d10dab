"""The rules joined to a simulator, with seeded dice and computer players."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

from archsim.base.errors import IllegalAction, InputError, brief, printable
from archsim.base.seeds import checked_seed
from archsim.game import turn
from archsim.game.bots.loading import BOTS, bot_class
from archsim.game.bots.simple import Bot
from archsim.game.bots.view import View
from archsim.game.dice import dice_for, stream_for
from archsim.game.players import PRACTICE_HELPER, Players, is_bot, seating
from archsim.game.quick_turns import play_ordinary_turns
from archsim.game.summary import GameSummary
from archsim.physics.simulator import Motion, Rest, Simulator, finish
from archsim.physics.static_world import StaticWorld
from archsim.rules.actions import Action, Bump, Move, Roll
from archsim.rules.referee import Referee, ended
from archsim.rules.rulings import TODAY, Rules
from archsim.rules.state import Dice, Outcome, State
from archsim.toy.spec.model import Toy

_ROLL = Roll()


def referee_for(toy: Toy, seats: int, rules: Rules = TODAY) -> Referee:
    if toy.arch.solid:
        raise InputError("arch.solid = true has no cups to play in; it is for stress tests only.")
    if not isinstance(rules, Rules):
        raise InputError(f"rules must be a Rules, not {brief(rules)}.")
    return Referee(seats, toy.arch.compartment_colours, sum(kind.count for kind in toy.pieces), rules)


class BareGame:
    """A game in any simulator, which keeps no record. Benchmarks play these.

    With `trust_built_in_bots`, a game among them alone is played without checking that each action is legal.
    A check costs as much as a move in the static engine. There, `play_one` may then play many turns of random bots.
    """

    def __init__(
        self,
        simulator: Simulator,
        players: Players,
        seed: int | None,
        first: int,
        rules: Rules = TODAY,
        *,
        trust_built_in_bots: bool = False,
    ) -> None:
        self.toy, self._simulator = simulator.toy, simulator
        self.players, given = seating(players)
        self._bots: dict[tuple[int, str], Bot] = {(seat, self.players[seat]): bot for seat, bot in given.items()}
        self._unchecked = trust_built_in_bots and all(name in BOTS for name in self.players)
        self._all_random = len(self.players) > 1 and all(name == "bot:random" for name in self.players)
        self.seed = checked_seed(seed)
        self.referee = referee_for(self.toy, len(self.players), rules)
        start, set_up = self.referee.start(first), simulator.set_up
        self.first = start.mover
        self.state = self.referee.apply(start, None, turn.result_of(simulator, set_up))
        self.collapse = set_up.collapse
        self._unsettled = int(not set_up.settled and not set_up.collapse)
        self._moving = False

    @property
    def outcome(self) -> Outcome | None:
        return self.state.outcome

    def player(self, seat: int) -> str:
        return self.players[seat] if seat < len(self.players) else PRACTICE_HELPER

    def legal_actions(self) -> list[Action]:
        return self.referee.legal_actions(self.state)

    def view(self) -> View:
        """What the seat that must decide may know. It stays as it is when the game goes on."""
        return View(self.referee, self.state, self._simulator).detached()

    def act(self, action: Action, seat: int | None = None) -> None:
        """Do one thing and wait for rest. If it is illegal, raise `IllegalAction` and change nothing."""
        with self._all_or_nothing(action):
            finish(self.acting(action, seat))

    def bot_action(self, view: View | None = None) -> Action:
        """What the bot that must decide now would do. A view that was taken earlier lets it think on another thread."""
        if view is not None and not isinstance(view, View):
            raise InputError(f"{brief(view)} is not a View; leave it out, or take one with view().")
        state = view.state if view else self.state
        seat = state.decider
        if seat is None:
            raise IllegalAction("The game is over.")
        name = self.player(seat)
        if not is_bot(name):
            raise IllegalAction(f"{name} in seat {seat} is a person, and must decide now.")
        return self._decision(seat, state, view)

    def _decision(self, seat: int, state: State, view: View | None = None) -> Action:
        if state.need == "roll":
            return _ROLL
        name = self.player(seat)
        if (bot := self._bots.get((seat, name))) is None:
            bot = self._bots[seat, name] = bot_class(name)()
        if name not in BOTS:
            return bot.act(view or self.view())
        rng = stream_for(self.seed, state.turns, state.need, state.to_place, state.misses)
        return bot.act(view.drawing_from(rng) if view else View(self.referee, state, self._simulator, rng))

    def play(self) -> Outcome | None:
        """Let the bots play until the game ends or a person must decide."""
        while self.play_one():
            pass
        return self.outcome

    def play_one(self) -> bool:
        """Let a bot take one action, if it is a bot's to take. A bot that fails ends the game in error."""
        self._check_at_rest()
        seat = self.state.decider
        if self._unchecked and seat is not None:
            self._play_unchecked(seat)
            return True
        if seat is None or not is_bot(self.player(seat)):
            return False
        try:
            action = self.bot_action()
        except (Exception, SystemExit) as error:
            self.abandon(seat, error)
            return True
        try:
            self.act(action, seat)
        except IllegalAction as error:
            self.abandon(seat, error)
        return True

    def abandon(self, seat: int, error: BaseException) -> None:
        what = "played illegally" if isinstance(error, IllegalAction) else f"raised {type(error).__name__}"
        reason = f"{self.player(seat)} in seat {seat} {what}: {printable(str(error)[:300])}"
        self.state = ended(self.state, Outcome("error", None, reason))

    def result(self) -> GameSummary:
        return GameSummary.of(self.seed, self.state, self.collapse, self._unsettled)

    def summary(self) -> dict[str, Any]:
        return dict(vars(self.result()))

    def acting(self, action: Action, seat: int | None = None) -> Motion[None]:
        """Start an action, and return its motion for a caller who wants to watch."""
        self._check_at_rest()
        self.referee.check(self.state, action, seat)
        action = turn.plain(action)
        if isinstance(action, Move):
            turn.begin(self._simulator, self.state, action, self.referee.rules)
        self._moving = True
        return self._carrying_out(action)

    def _carrying_out(self, action: Action) -> Motion[None]:
        rest = (yield from turn.conclude(self._simulator, self.state, action)) if isinstance(action, Move) else None
        self._apply(action, rest)

    def _play_unchecked(self, seat: int) -> None:
        state, world = self.state, self._simulator
        if self._all_random and state.need == "roll" and not state.removal and isinstance(world, StaticWorld):
            self.state, place, rest = play_ordinary_turns(world, self.referee, self.seed, state)
            self._apply(place, rest)
        elif isinstance(action := self._decision(seat, state), Move):
            self._apply(action, turn.carry_out(world, state, action, self.referee.rules))
        else:
            self._apply(action, None)

    def _apply(self, action: Action, rest: Rest | None) -> None:
        """Go on to the next state, once any motion has ended."""
        state = self.state
        dice = dice_for(self.toy, self.seed, state.turns, state.removal) if isinstance(action, Roll) else None
        self.state = self.referee.apply(state, action, turn.result_of(self._simulator, rest) if rest else dice)
        self._done(action.seat if isinstance(action, Bump) else state.decider, action, dice, rest)

    def _done(self, seat: int | None, action: Action, dice: Dice | None, rest: Rest | None) -> None:
        self._moving = False
        if rest:
            self.collapse = rest.collapse
            self._unsettled += not rest.settled and not rest.collapse

    def _all_or_nothing(self, action: Action) -> AbstractContextManager[None]:
        """A benchmark throws an interrupted game away, so it does not pay for a way back."""
        return nullcontext()

    def _check_at_rest(self) -> None:
        if self._moving:
            raise IllegalAction("Wait until everything is at rest.")
