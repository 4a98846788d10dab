"""One game: the rules joined to a world, with seeded dice and computer players."""

import random
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from archsim.errors import ArchsimError, IllegalAction, InputError
from archsim.game.bots.simple import Bot
from archsim.game.bots.view import View
from archsim.game.players import DEFAULT_PLAYERS, PRACTICE_HELPER, bot_class, is_bot, parse_players
from archsim.game.record import Origin, Record, Step, summarise
from archsim.game.turn import Table, begin, conclude
from archsim.physics.accuracy import Solver, solver_for
from archsim.physics.collapse import Collapse
from archsim.physics.world import Motion, Rest, World, finish
from archsim.rules.actions import Action, Bump, Choose, NameColour, Place, Roll
from archsim.rules.referee import Referee, ended
from archsim.rules.state import Dice, Outcome
from archsim.seeds import checked_seed
from archsim.toy.model import Toy
from archsim.toy.reading import load_toy


def referee_for(toy: Toy, seats: int) -> Referee:
    if toy.arch.solid:
        raise InputError("arch.solid = true has no cups to play in; it is for stress tests only.")
    return Referee(seats, toy.arch.compartment_colours, len(toy.all_pieces))


def dice_for(toy: Toy, seed: int, turn: int, removal: bool) -> Dice:
    """Keyed by seed and turn alone, so nothing that players do changes the rolls."""
    rng, dice = random.Random(f"{seed}/dice/{turn}"), toy.dice
    colour = dice.colours[int(rng.random() * len(dice.colours))]
    return Dice(None if removal else dice.numbers[int(rng.random() * len(dice.numbers))], colour)


class Match:
    """A game on any table, which keeps no record. Benchmarks play these."""

    def __init__(self, table: Table, players: str | Iterable[str], seed: int | None, first: int) -> None:
        self.toy, self._table = table.toy, table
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
        return View(self.referee, state, self._table, random.Random(key))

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

    def summary(self) -> dict[str, Any]:
        return summarise(self.seed, self.state, self.collapse, self._unsettled)

    def setting_up(self) -> Motion[None]:
        rest = yield from self._table.setting_up()
        if rest.collapse:
            self.state = self.referee.fell(self.state, None, rest.collapse.describe())
        self._done(None, None, None, rest)

    def acting(self, action: Action, seat: int | None = None) -> Motion[None]:
        """Start an action, and return its motion for a caller who wants to watch."""
        if self._moving:
            raise IllegalAction("Wait until everything is at rest.")
        self.referee.check(self.state, action, seat)
        action = _plain(action)
        begin(self._table, self.state, action)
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
                self.state, rest = yield from conclude(self._table, referee, state, action)
        self._done(action.seat if isinstance(action, Bump) else state.decider, action, dice, rest)

    def _done(self, seat: int | None, action: Action | None, dice: Dice | None, rest: Rest | None) -> None:
        self._moving = False
        if rest:
            self.collapse = rest.collapse
            self._unsettled += not rest.settled and not rest.collapse


class Game(Match):
    """A game of Arch Rival in a stepped world. It starts with the arch built and the supports out."""

    def __init__(
        self,
        toy: Toy | None = None,
        players: str | Iterable[str] = DEFAULT_PLAYERS,
        seed: int | None = None,
        first: int = 0,
        accuracy: str | Solver = "standard",
        *,
        set_up: bool = True,
    ) -> None:
        self.world = World(toy or load_toy(), solver_for(accuracy), set_up=False)
        super().__init__(self.world, players, seed, first)
        self.steps: list[Step] = []
        self._origin = Origin.here()
        self._restart: Origin | None = None
        if set_up:
            finish(self.setting_up())

    def record(self) -> Record:
        if not self.steps:
            raise ArchsimError("The game has not been set up yet.")
        steps = (*self.steps[:-1], replace(self.steps[-1], state=self.state))
        return Record(self.toy, self.players, self.seed, self.first, self.world.solver, self._origin, steps)

    def adopt(self, record: Record, rebuild: bool) -> None:
        """Take a record's steps as this game's past; with `rebuild`, take its last poses too."""
        last = record.steps[-1]
        self.steps, self.state, self.collapse = list(record.steps), last.state, last.collapse
        self._moving = False
        self._origin, self._unsettled = record.origin, record.summary()["unsettled"]
        if rebuild:
            self._table = self.world = World.from_poses(self.toy, last.poses, last.owners, record.solver)
            self.world.collapse = last.collapse
            self._restart = Origin.here()

    def _done(self, seat: int | None, action: Action | None, dice: Dice | None, rest: Rest | None) -> None:
        super()._done(seat, action, dice, rest)
        if rest:
            step = Step(
                seat,
                action,
                dice,
                self.state,
                self.world.poses(),
                self.world.owners,
                rest.settled,
                rest.collapse,
            )
        else:
            step = Step(seat, action, dice, self.state, self.steps[-1].poses, self.steps[-1].owners)
        self.steps.append(replace(step, restart=self._restart))
        self._restart = None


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
