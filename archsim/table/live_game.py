"""A game as it unfolds in real time. Frames only decide how many of its fixed steps are taken next."""

from collections.abc import Callable, Collection
from concurrent.futures import Future
from random import Random
from threading import Thread
from typing import TypeVar

from archsim.base.errors import IllegalAction
from archsim.base.names import is_bot
from archsim.game.bots.loading import BOTS
from archsim.game.bots.view import View
from archsim.game.game import Game
from archsim.game.turn import plain
from archsim.physics.simulator import Motion, finish
from archsim.physics.stepper import WATCHED_S
from archsim.rules.actions import Action, Empty, Hold, Place, Roll
from archsim.rules.state import State
from archsim.table.events import TableEvent
from archsim.table.hands.carry import CarriedPiece
from archsim.table.hands.steering import Steering
from archsim.table.impacts import Impacts
from archsim.table.tumble import TUMBLE_S, bounces
from archsim.toy.position.poses import Poses

T = TypeVar("T")
BOT_PAUSE_S = {"roll": 0.6, "place": 0.15}  # before each kind of decision, so that people can follow
BOT_CHOICE_S = 1.1
STAND_IN = "bot:careful"  # plays for a person who is away


def in_background(work: Callable[[], T]) -> Future[T]:
    """A daemon thread, so that a bot that never answers cannot keep the program alive."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


class LiveGame:
    """Paces a game's motions and its bots. `after_action` is called whenever the game has changed."""

    def __init__(
        self,
        game: Game,
        report: Callable[[TableEvent], object],
        after_action: Callable[[Game], None],
        pool_point: Callable[[int], complex],
    ) -> None:
        self._pool_point = pool_point  # where each piece is fetched from, in the table's frame
        self.game, self._report, self._after_action = game, report, after_action
        self._impacts = Impacts(report)
        game.world.watched = True
        self.poses: Poses = game.world.poses()
        self.trail: list[Poses] = []  # the poses that the last motion went through
        self.fallen_at = 0  # the place in the trail at which a collapse was certain
        self.carry: CarriedPiece | None = None
        self.piece_in_play: int | None = None  # while an action with a piece or a cup is under way
        self.cup_in_play: int | None = None
        self.stand_ins: Collection[int] = ()  # the people for whom a bot plays
        self.tumble_s = 0.0
        self.idle_s = 0.0
        self._motion: Motion[None] | None = None
        self._steering: Steering | None = None
        self._view: View | None = None
        self._playing_out = False
        self._owed_s = 0.0
        self._thought: Future[Action] | None = None

    @property
    def steering(self) -> Steering | None:
        """While a person holds a piece."""
        return self._steering if self._steering and self.poses.grip and not self._steering.path.closed else None

    @property
    def moving(self) -> bool:
        return self._motion is not None

    @property
    def busy(self) -> bool:
        return self.moving or self.tumble_s > 0

    @property
    def awaits_person(self) -> bool:
        seat = self.game.state.decider
        return not (self.busy or seat is None or seat in self.stand_ins or is_bot(self.game.player(seat)))

    def view(self) -> View:
        """Of the position at rest; the same one until the game goes on."""
        if self._view is None or self._view.state is not self.game.state:
            self._view = self.game.view()
        return self._view

    def act(self, action: Action, seat: int, held_at: complex | None = None) -> None:
        """Start an action, or raise `IllegalAction`. A placed piece comes from `held_at`, or else from the pool."""
        if self.busy:
            raise IllegalAction("Wait until everything is at rest.")
        world, before = self.game.world, self.poses
        contents = world.contents.copy()
        self._motion = self.game.acting(action, seat)
        self._thought, self._owed_s, self.idle_s = None, 0.0, 0.0
        self._impacts.start_again()
        self.poses = world.poses()
        self.trail = [self.poses if isinstance(action, Place | Hold) else before]
        self.piece_in_play, self.cup_in_play = _in_play(self.game.state, action)
        if isinstance(place := plain(action), Place):
            start = self._pool_point(place.piece) if held_at is None else held_at
            cup = self.game.state.chosen_compartment
            self.carry = CarriedPiece(contents, self.poses, place, cup, start, fetched=held_at is None)
            self.poses = self.carry.advance(0)
        elif not isinstance(action, Hold):
            if isinstance(action, Roll):
                self.tumble_s = TUMBLE_S
                self._report(TableEvent("dice"))
            self._advance(1e-9)

    def hold(self, steering: Steering, seat: int) -> None:
        """Start a `Hold` whose path grows as time passes, or raise `IllegalAction`."""
        self.act(Hold(steering.piece, steering.path), seat)
        self._steering = steering

    def update(self, seconds: float, bots_wait: bool = False) -> None:
        if self.carry:
            self.poses = self.carry.advance(seconds)
            if self.carry.done:
                self.carry, self.poses = None, self.game.world.poses()
                self._report(TableEvent("click", 0.25))
        elif self.moving:
            self._advance(seconds)
        elif self.tumble_s > 0:
            for bounce in bounces(self.tumble_s, self.tumble_s - seconds, self.game.steps[-2].state.removal):
                self._report(bounce)
            self.tumble_s -= seconds
        elif not bots_wait:
            self.idle_s += seconds
            if not self.game.outcome and not self.awaits_person:
                self._let_bot_act()

    def complete(self) -> None:
        """Finish the action under way at once: leaving takes no move back. A held piece is put back if it can be."""
        if self.steering and not self.steering.lifting:
            self.steering.withdraw()
        while self.steering and self.steering.withdrawing:
            self._advance(0.1)
        if self.steering:
            self.steering.let_go()
        if self._motion and not self._playing_out:
            finish(self._motion)
            self._motion = None
            self._after_action(self.game)

    def _advance(self, seconds: float) -> None:
        self._owed_s += seconds
        while self._motion and self._owed_s > 0:
            # Far enough ahead that the physics never waits for the path, so that the poses come evenly.
            while (steering := self.steering) and steering.path.duration_s < self._held_s() + 2 * WATCHED_S:
                steering.extend(self.game.world.contents, self.poses)
            stepped = next(self._motion, None)
            self.poses = self.game.world.poses()
            if stepped is None:
                self._end_motion()
            elif stepped:
                self._owed_s -= stepped
                self.trail.append(self.poses)
                self._impacts.hear(self.poses, stepped)

    def _held_s(self) -> float:
        return self.poses.grip.held_s if self.poses.grip else 0.0

    def _end_motion(self) -> None:
        self._motion = self._steering = self.piece_in_play = self.cup_in_play = None
        if self._playing_out:
            return
        self._after_action(self.game)
        if self.game.collapse:
            self._report(TableEvent("fall", 1.0))
            self.fallen_at = len(self.trail)
            self._motion, self._playing_out = self.game.world.falling(), True

    def _let_bot_act(self) -> None:
        game, seat = self.game, self.game.state.deciding_seat
        if self._thought is None:
            view, decide = self.view(), _stand_in_action if seat in self.stand_ins else game.bot_action
            self._thought = in_background(lambda: decide(view))
        if self._thought.done() and self.idle_s >= BOT_PAUSE_S.get(game.state.need, BOT_CHOICE_S):
            try:
                self.act(self._thought.result(), seat)
            except (Exception, SystemExit) as error:
                game.abandon(seat, error)
                self._after_action(game)


def _stand_in_action(view: View) -> Action:
    return Roll() if view.state.need == "roll" else BOTS[STAND_IN]().act(view.drawing_from(Random()))


def _in_play(state: State, action: Action) -> tuple[int | None, int | None]:
    """The piece and the compartment that an action is about."""
    if isinstance(action, Place | Hold):
        return action.piece, state.where[action.piece] if state.removal else state.compartment
    return None, action.compartment if isinstance(action, Empty) else None
