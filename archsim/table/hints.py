"""Hints at a table: how many each seat has left, and the one that is being thought out."""

from collections import Counter
from concurrent.futures import Future

from archsim.game.hints import Hint, hint
from archsim.table.clock import move_in
from archsim.table.live_game import LiveGame, in_background


class HintBudget:
    """For one game. `each` is None for no limit, and `used` is by seat."""

    def __init__(self, live: LiveGame, each: int | None, used: Counter[int]) -> None:
        self._live, self._game, self._each, self._used = live, live.game, each, used
        self._paid_for: object = None  # the last move for which one was
        self._thought: tuple[int, Future[Hint]] | None = None  # with the number of steps when it was asked for

    def left(self, seat: int | None) -> int | None:
        return self._each if self._each is None or seat is None else max(self._each - self._used[seat], 0)

    @property
    def paid_for(self) -> bool:
        """Whether a hint has been asked for in the move that is awaited."""
        return self._paid_for == move_in(self._game.state)

    @property
    def may_ask(self) -> bool:
        """Of the seat that must decide."""
        state = self._game.state
        return state.need != "roll" and (self.left(state.decider) != 0 or self.paid_for)

    def ask(self) -> None:
        state, view = self._game.state, self._live.view()
        if not self.paid_for:
            self._paid_for = move_in(state)
            self._used[state.deciding_seat] += 1
        if not self._thought or self._thought[0] != len(self._game.steps):
            self._thought = len(self._game.steps), in_background(lambda: hint(view))

    def take_answer(self) -> Hint | None:
        """Once, when it is ready, unless the game has gone on meanwhile."""
        if not (self._thought and self._thought[1].done()):
            return None
        (asked_at, thought), self._thought = self._thought, None
        return thought.result() if asked_at == len(self._game.steps) and not self._live.busy else None
