"""The turn clock, which runs while a person must move."""

import math
import random
from collections.abc import Callable

from archsim.game.bots.simple import RandomBot
from archsim.rules.state import State
from archsim.table.events import TableEvent
from archsim.table.live_game import LiveGame
from archsim.table.moment import TimeLeft

HURRY_S = 5  # the last seconds, which tick


def move_in(state: State) -> object:
    """Equal for as long as one move is awaited: putting a piece back, or bumping the table, starts no new one."""
    return state.turns, state.need, state.decider, state.to_place, state.misses, state.where


class MoveClock:
    """When it runs out, a held piece is let go, and any other move is made at random."""

    def __init__(
        self, live: LiveGame, report: Callable[[TableEvent], object], seconds: int, left_s: float | None
    ) -> None:
        self._live, self._report, self._seconds = live, report, seconds
        self._left_s, self._move = float(seconds if left_s is None else min(left_s, seconds)), move_in(live.game.state)

    @property
    def left_s(self) -> float:
        return self._left_s if move_in(self._live.game.state) == self._move else float(self._seconds)

    @property
    def running(self) -> bool:
        return self._live.awaits_person or self._live.steering is not None

    def update(self, seconds: float) -> bool:
        """Say whether it has just run out."""
        live = self._live
        self._left_s, self._move = self.left_s, move_in(live.game.state)
        if not self.running:
            return False
        before, self._left_s = self.left_s, max(self.left_s - seconds, 0)
        if math.ceil(self.left_s) < math.ceil(before) <= HURRY_S + 1:
            self._report(TableEvent("tick", 0.5))
        if self.left_s:
            return False
        if live.steering:
            live.steering.let_go()
        else:
            live.act(RandomBot().act(live.view().drawing_from(random.Random())), live.game.state.deciding_seat)
        self._report(TableEvent("time_up"))
        return True

    def shown(self) -> TimeLeft | None:
        return TimeLeft(self.left_s, self._seconds, self.left_s <= HURRY_S) if self.running else None
