"""A game as it unfolds in real time. Frames only decide how many of its fixed steps are taken next."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from threading import Thread
from typing import TypeVar

from archsim.errors import IllegalAction
from archsim.game.game import Game
from archsim.names import is_bot
from archsim.physics.simulator import Motion, finish
from archsim.rules.actions import Action, Place, Roll
from archsim.screen.playback.impacts import Impacts
from archsim.screen.ui.sound import Sounds
from archsim.toy.poses import Poses

T = TypeVar("T")
TUMBLE_S = 0.8
BOT_PAUSE_S = {"roll": 0.6, "place": 0.15}  # before each kind of decision, so that people can follow
BOT_CHOICE_S = 1.1
CARRY_S, LOWER_S = 0.7, 0.25  # a bot's hand comes from the pool; a person's is already there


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


@dataclass
class Carry:
    """A piece on its way to where it is let go. It is only a picture; the world waits."""

    piece: int
    start: complex | None  # a stage point; None is the piece's place in the pool
    seconds: float
    share: float = 0.0


class LiveGame:
    """Paces a game's motions and its bots. `after_action` is called whenever the game has changed."""

    def __init__(self, game: Game, sounds: Sounds, after_action: Callable[[Game], None]) -> None:
        self.game, self._sounds, self._after_action = game, sounds, after_action
        self._impacts = Impacts(sounds)
        game.world.watched = True
        self.poses: Poses = game.world.poses()
        self.trail: list[Poses] = []  # the poses that the last motion went through
        self.fallen_at = 0  # the place in the trail at which a collapse was certain
        self.carry: Carry | None = None
        self.tumble_s = 0.0
        self.idle_s = 0.0
        self._motion: Motion[None] | None = None
        self._playing_out = False
        self._owed_s = 0.0
        self._thought: Future[Action] | None = None

    @property
    def moving(self) -> bool:
        return self._motion is not None

    @property
    def busy(self) -> bool:
        return self.moving or self.tumble_s > 0

    @property
    def awaits_person(self) -> bool:
        seat = self.game.state.decider
        return not self.busy and seat is not None and not is_bot(self.game.player(seat))

    def act(self, action: Action, seat: int | None = None, held_at: complex | None = None) -> None:
        """Start an action, or raise `IllegalAction`."""
        if self.busy:
            raise IllegalAction("Wait until everything is at rest.")
        before = self.poses
        self._motion = self.game.acting(action, seat)
        self._thought, self._owed_s, self.idle_s = None, 0.0, 0.0
        self._impacts.start_again()
        self.poses = self.game.world.poses()
        self.trail = [self.poses if isinstance(action, Place) else before]
        if isinstance(action, Place):
            self.carry = Carry(action.piece, held_at, CARRY_S if held_at is None else LOWER_S)
            return
        if isinstance(action, Roll):
            self.tumble_s = TUMBLE_S
            self._sounds.play("dice")
        self._advance(1e-9)

    def update(self, seconds: float, bots_wait: bool = False) -> None:
        if self.carry:
            self.carry.share += seconds / self.carry.seconds
            if self.carry.share >= 1:
                self.carry = None
                self._sounds.play("click", 0.25)
        elif self.moving:
            self._advance(seconds)
        elif self.tumble_s > 0:
            self.tumble_s -= seconds
        elif not bots_wait:
            self.idle_s += seconds
            if not self.game.outcome and not self.awaits_person:
                self._let_bot_act()

    def complete(self) -> None:
        """Finish the action under way at once: leaving cannot take a move back."""
        if self._motion and not self._playing_out:
            finish(self._motion)
            self._motion = None
            self._after_action(self.game)

    def _advance(self, seconds: float) -> None:
        self._owed_s += seconds
        while self._motion and self._owed_s > 0:
            stepped = next(self._motion, None)
            self.poses = self.game.world.poses()
            if stepped is None:
                self._end_motion()
            else:
                self._owed_s -= stepped
                self.trail.append(self.poses)
                self._impacts.hear(self.poses, stepped)

    def _end_motion(self) -> None:
        self._motion = None
        if self._playing_out:
            return
        self._after_action(self.game)
        if self.game.collapse:
            self.fallen_at = len(self.trail)
            self._motion, self._playing_out = self.game.world.falling(), True

    def _let_bot_act(self) -> None:
        game, seat = self.game, self.game.state.decider or 0
        if self._thought is None:
            view = game.view().detached()
            self._thought = in_background(lambda: game.bot_action(view))
        if self._thought.done() and self.idle_s >= BOT_PAUSE_S.get(game.state.need, BOT_CHOICE_S):
            try:
                self.act(self._thought.result(), seat)
            except (Exception, SystemExit) as error:
                game.abandon(seat, error)
                self._after_action(game)
