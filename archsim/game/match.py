"""The rules joined to a simulator, with seeded dice and computer players."""

import random
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from archsim.errors import IllegalAction, InputError
from archsim.game.bots.loading import bot_class
from archsim.game.bots.simple import Bot
from archsim.game.bots.view import View
from archsim.game.dice import dice_for
from archsim.game.players import PRACTICE_HELPER, is_bot, parse_players
from archsim.game.summary import Summary
from archsim.game.turn import begin, conclude
from archsim.physics.collapse import Collapse
from archsim.physics.simulator import Motion, Rest, Simulator, finish
from archsim.rules.actions import Action, Bump, Choose, NameColour, Place, Roll
from archsim.rules.referee import Referee, ended
from archsim.rules.state import Dice, Outcome
from archsim.seeds import checked_seed
from archsim.toy.model import Toy


def referee_for(toy: Toy, seats: int) -> Referee:
    if toy.arch.solid:
        raise InputError("arch.solid = true has no cups to play in; it is for stress tests only.")
    return Referee(seats, toy.arch.compartment_colours, len(toy.all_pieces))


class Match:
    """A game on any table, which keeps no record. Benchmarks play these."""

    def __init__(self, simulator: Simulator, players: str | Iterable[str], seed: int | None, first: int) -> None:
        self.toy, self._simulator = simulator.toy, simulator
        self.players = parse_players(players)
        self.seed, self.first = checked_seed(seed), first
        self.referee = referee_for(self.toy, len(self.players))
        self.state = self.referee.start(first)
        self.collapse: Collapse | None = None
        self._unsettled = 0
        self._moving = True  # until the set-up is done
        self._bots: dict[int, Bot] = {}

    @property
    def outcome(self) -> Outcome | None:
        return self.state.outcome

    def player(self, seat: int) -> str:
        return self.players[seat] if seat < len(self.players) else PRACTICE_HELPER

    def legal_actions(self) -> list[Action]:
        return self.referee.legal_actions(self.state)

    def view(self) -> View:
        state = self.state
        key = f"{self.seed}/bot/{state.turns}/{state.need}/{state.to_place}/{state.misses}"
        return View(self.referee, state, self._simulator, random.Random(key))

    def act(self, action: Action, seat: int | None = None) -> None:
        """Do one thing and wait for rest. If it is illegal, raise `IllegalAction` and change nothing."""
        finish(self.acting(action, seat))

    def bot_action(self, view: View | None = None) -> Action:
        """What the bot that must decide now would do."""
        state = view.state if view else self.state
        seat = state.decider
        if seat is None:
            raise IllegalAction("The game is over.")
        if not is_bot(self.player(seat)):
            raise IllegalAction(f"{self.player(seat)} in seat {seat} is a person, and must decide now.")
        if state.need == "roll":
            return Roll()
        if seat not in self._bots:
            self._bots[seat] = bot_class(self.player(seat))()
        return self._bots[seat].act(view or self.view())

    def play(self) -> Outcome | None:
        """Let the bots play until the game ends or a person must decide."""
        while self.play_one():
            pass
        return self.outcome

    def play_one(self) -> bool:
        """Let a bot take one action, if it is a bot's to take. A bot that fails ends the game in error."""
        seat = self.state.decider
        if seat is None or not is_bot(self.player(seat)):
            return False
        try:
            motion = self.acting(self.bot_action(), seat)
        except (Exception, SystemExit) as error:
            self.abandon(seat, error)
        else:
            finish(motion)
        return True

    def abandon(self, seat: int, error: BaseException) -> None:
        what = "played illegally" if isinstance(error, IllegalAction) else f"raised {type(error).__name__}"
        reason = f"{self.player(seat)} in seat {seat} {what}: {str(error)[:300]}"
        self.state = ended(self.state, Outcome("error", None, reason))

    def result(self) -> Summary:
        return Summary.of(self.seed, self.state, self.collapse, self._unsettled)

    def summary(self) -> dict[str, Any]:
        return asdict(self.result())

    def setting_up(self) -> Motion[None]:
        rest = yield from self._simulator.setting_up()
        if rest.collapse:
            self.state = self.referee.fell(self.state, None, rest.collapse.describe())
        self._done(None, None, None, rest)

    def acting(self, action: Action, seat: int | None = None) -> Motion[None]:
        """Start an action, and return its motion for a caller who wants to watch."""
        if self._moving:
            raise IllegalAction("Wait until everything is at rest.")
        self.referee.check(self.state, action, seat)
        action = _plain(action)
        begin(self._simulator, self.state, action)
        self._moving = True
        return self._carrying_out(action)

    def _carrying_out(self, action: Action) -> Motion[None]:
        state, referee = self.state, self.referee
        dice, rest = None, None
        match action:
            case Roll():
                dice = dice_for(self.toy, self.seed, state.turns, state.removal)
                self.state = referee.rolled(state, dice)
            case Choose(cup):
                self.state = referee.chosen(state, cup)
            case NameColour(colour):
                self.state = referee.named(state, colour)
            case _:
                self.state, rest = yield from conclude(self._simulator, referee, state, action)
        self._done(action.seat if isinstance(action, Bump) else state.decider, action, dice, rest)

    def _done(self, seat: int | None, action: Action | None, dice: Dice | None, rest: Rest | None) -> None:
        self._moving = False
        if rest:
            self.collapse = rest.collapse
            self._unsettled += not rest.settled and not rest.collapse


def _plain(action: Action) -> Action:
    """Turn numpy's numbers and the like into those that a record stores and reads back exactly."""
    try:
        match action:
            case Place(piece, across, up, angle, lower):
                return Place(int(piece), float(across), None if up is None else float(up), float(angle), bool(lower))
            case Bump(seat, strength):
                return Bump(int(seat), float(strength))
            case Roll() | NameColour():
                return action
        return type(action)(int(action.compartment))
    except (TypeError, ValueError, OverflowError):
        raise IllegalAction("A piece's position and angle must be numbers.") from None
