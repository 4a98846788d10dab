"""The games of a collapse benchmark: what they are, and playing them."""

import time
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from archsim.game.bare_game import BareGame
from archsim.game.bots.loading import BOTS, copy_of
from archsim.game.bots.simple import Bot
from archsim.game.game import Game
from archsim.game.players import parse_players
from archsim.game.record import Record
from archsim.game.summary import GameSummary
from archsim.lab.bench.forfeits import WatchedGame
from archsim.lab.bench.seating import Order, balanced_order
from archsim.lab.bench.top_heavy import TopHeavyDesign, why_it_topples
from archsim.lab.bench.withholding import Doubted, without
from archsim.lab.variants import Variant
from archsim.physics.accuracy import Solver
from archsim.physics.simulator import Simulator
from archsim.physics.spare_worlds import spare_world
from archsim.physics.static_world import StaticWorld
from archsim.physics.world import World
from archsim.rules.state import Outcome, State
from archsim.toy.spec.model import Toy
from archsim.toy.spec.scatter import BLOCK_SHAPE_KEYS, UNBUILT, CannotBeBuilt, Scatter, scattered

Engine = Literal["dynamic", "static"]
GAME_TIMEOUT_S = 600.0


@dataclass(frozen=True)
class PlannedGame:
    """What is known of a row before it is played."""

    game: int
    variant: str
    first: int
    accuracy: str
    seed: int
    players: tuple[str, ...]  # by seat
    seating: Order


@dataclass(frozen=True)
class GameRow:
    """One game of one design."""

    heading: PlannedGame
    result: GameSummary

    @property
    def loser_name(self) -> str | None:
        return None if self.result.loser is None else self.heading.players[self.result.loser]

    def ends_as(self, game: "Record | GameRow") -> bool:
        """Another machine or version of the physics may play the same game to another end."""
        theirs = vars(game.result) if isinstance(game, GameRow) else game.summary()
        keys = ["status", "turns", "pieces_placed"]
        if self.result.status != "error":  # a record blames nobody for an error
            keys.append("loser")
        return all(getattr(self.result, key) == theirs[key] for key in keys)


def is_unbuilt(game: GameSummary) -> bool:
    """Whether its scattered toy could not be put together."""
    return game.status == "error" and (game.reason or "").startswith(UNBUILT)


@dataclass(frozen=True)
class BenchPlan:
    """Rows run through the variants of game 0, then those of game 1, so a longer run only appends."""

    variants: tuple[Variant, ...]
    seats: tuple[str | Bot, ...]  # a bot that is an object is copied for each game
    seed: int
    first: int
    solver: Solver | None  # None is the static engine
    game_timeout_s: float = GAME_TIMEOUT_S
    scatter: Scatter = field(default_factory=Scatter)
    top_heavy: tuple[TopHeavyDesign, ...] = ()  # which are not among `variants`
    fair: bool = True  # False for a folder of version 1 or 2, whose seats are fixed and whose errors blame nobody
    withheld: tuple[tuple[Doubted, ...], ...] = ()  # for each variant of a static run, once it has been checked

    @cached_property
    def players(self) -> tuple[str, ...]:
        return parse_players(self.seats)

    @cached_property
    def built_in(self) -> bool:
        """Whether no game runs a user's code."""
        return all(player in BOTS for player in self.players)

    @property
    def accuracy(self) -> str:
        return self.solver.accuracy if self.solver else "estimate"

    @property
    def engine(self) -> Engine:
        return "dynamic" if self.solver else "static"

    @property
    def reseats(self) -> bool:
        return self.fair and len(self.players) > 2

    @property
    def filled_gaps(self) -> bool:
        """Whether this is an earlier release's run, which filled the gaps between blocks that do not fit."""
        return not self.fair and any(each.sd and each.key in BLOCK_SHAPE_KEYS for each in self.scatter.tolerances)

    def heading(self, index: int) -> PlannedGame:
        game, variant = divmod(index, len(self.variants))
        seats = len(self.players)
        first, order = (self.first + game) % seats, balanced_order(seats, game // seats if self.reseats else 0)
        label, seed = self.variants[variant].label, self.seed + game
        return PlannedGame(game, label, first, self.accuracy, seed, self._seated(order), order)

    def _seated(self, order: Order) -> tuple[str, ...]:
        return tuple(self.players[place] for place in order)

    def _fresh_bots(self, heading: PlannedGame) -> list[str | Bot]:
        return copy_of([self.seats[place] for place in heading.seating])

    def toy(self, index: int) -> Toy:
        """As designed."""
        return self.variants[index % len(self.variants)].toy

    def made_toy(self, index: int) -> Toy:
        """With the errors of this row's game."""
        if not self.scatter:
            return self.toy(index)
        toy = scattered(self.toy(index), self.scatter, self.heading(index).seed)
        if why_it_topples(toy):  # lying on its end, it would seem to outlast a sound one
            raise CannotBeBuilt(f"{UNBUILT}: it is top-heavy.")
        return toy

    def play(self, indices: Iterable[int]) -> list[GameRow]:
        return [self.row(index) for index in indices]

    def timed_out(self, index: int, culprit: int | None = None) -> GameRow:
        who = "it" if culprit is None else f"{self.heading(index).players[culprit]} in seat {culprit}"
        return self.failed(index, f"{who} timed out: the game timeout is {self.game_timeout_s:g} s", culprit)

    def failed(self, index: int, reason: str, culprit: int | None = None) -> GameRow:
        heading = self.heading(index)
        state = State("over", 0, None, (), outcome=Outcome("error", culprit if self.fair else None, reason))
        return GameRow(heading, GameSummary.of(heading.seed, state, None, 0))

    def game(self, index: int) -> Game:
        """A row's game, played again with a record."""
        heading, toy = self.heading(index), self.made_toy(index)
        game = Game(toy, self._fresh_bots(heading), heading.seed, heading.first, self.solver or "standard")
        game.play()
        return game

    def _simulator(self, toy: Toy) -> AbstractContextManager[Simulator]:
        if not self.solver:
            return nullcontext(StaticWorld(toy))
        return nullcontext(World(toy, self.solver)) if self.scatter else spare_world(toy, self.solver)

    def withheld_in(self, index: int) -> tuple[Doubted, ...]:
        return self.withheld[index % len(self.variants)] if self.withheld else ()

    def shown(self, index: int, row: GameRow) -> GameRow:
        withheld = self.withheld_in(index)
        return GameRow(row.heading, without(row.result, withheld)) if withheld else row

    def row(self, index: int) -> GameRow:
        return self.shown(index, self.failed(index, "") if "games" in self.withheld_in(index) else self._played(index))

    def _played(self, index: int) -> GameRow:
        # Watching would slow the static engine much, so its own bots are watched only in a game that went wrong.
        if self.built_in and not self.solver and (row := self._row(index, watched=False)).result.status != "error":
            return row
        return self._row(index, watched=True)

    def _row(self, index: int, watched: bool) -> GameRow:
        heading = self.heading(index)
        deadline = time.monotonic() + self.game_timeout_s
        try:
            with self._simulator(self.made_toy(index)) as simulator:
                table = simulator, self._fresh_bots(heading), heading.seed, heading.first
                if watched:
                    game: BareGame = WatchedGame(*table, deadline, self.game_timeout_s)
                else:
                    game = BareGame(*table, trust_built_in_bots=True)
                while game.play_one() and time.monotonic() <= deadline:
                    pass
        except CannotBeBuilt as error:
            return self.failed(index, str(error))
        except Exception as error:
            return self.failed(index, f"{type(error).__name__}: {error}")
        result, culprit = game.result(), game.culprit if isinstance(game, WatchedGame) else None
        if time.monotonic() > deadline:
            return self.timed_out(index, culprit)
        return GameRow(heading, replace(result, loser=culprit) if result.status == "error" and self.fair else result)
