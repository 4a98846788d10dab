"""Telling which bot is to blame for a game that did not reach its end."""

import time
from collections.abc import Sequence

from archsim.base.errors import IllegalAction
from archsim.game.bare_game import BareGame
from archsim.game.bots.loading import BOTS
from archsim.game.bots.simple import Bot
from archsim.game.bots.view import View
from archsim.lab.workers.last_word import leave_word
from archsim.physics.simulator import Simulator
from archsim.rules.actions import Action
from archsim.rules.state import State


class WatchedGame(BareGame):
    """A game that keeps `culprit`: the seat of a bot that has failed, or of the one that a timeout would be due to.

    A timeout is due to a bot that has thought for over half of the time allowed, and otherwise to the bot that is
    deciding. So a quick bot does not pay for a slow one, and neither pays for slow physics.
    """

    def __init__(
        self, simulator: Simulator, seats: Sequence[str | Bot], seed: int, first: int, deadline: float, timeout_s: float
    ) -> None:
        self.culprit: int | None = None
        self._deadline, self._timeout_s = deadline, timeout_s
        self._thought_s: dict[int, float] = {}  # by seat
        self._thinking = False
        super().__init__(simulator, seats, seed, first, trust_built_in_bots=True)

    def play_one(self) -> bool:
        seat = self.state.decider
        try:
            return super().play_one()
        except BaseException as error:
            if seat is None or not (self._thinking or isinstance(error, IllegalAction)):
                raise
            # A user's bot runs in a worker, which never gets the user's Ctrl-C, so even that is the bot's own.
            if self.player(seat) in BOTS and not isinstance(error, Exception):
                raise
            self.abandon(seat, error)
            return True

    def abandon(self, seat: int, error: BaseException) -> None:
        self._blame(seat)
        super().abandon(seat, error)

    def _decision(self, seat: int, state: State, view: View | None = None) -> Action:
        started, before_s = time.monotonic(), self._thought_s.get(seat, 0.0)
        if state.need == "roll" or started > self._deadline:
            return super()._decision(seat, state, view)
        self._thinking = True
        self._blame(self._slowest(otherwise=seat))  # told beforehand, since a bot that hangs is killed
        action = super()._decision(seat, state, view)
        self._thinking, ended = False, time.monotonic()
        if ended <= self._deadline:
            self._thought_s[seat] = before_s + ended - started
            self._blame(self._slowest(otherwise=None))
        return action

    def _slowest(self, otherwise: int | None) -> int | None:
        return next((seat for seat, spent_s in self._thought_s.items() if spent_s > self._timeout_s / 2), otherwise)

    def _blame(self, seat: int | None) -> None:
        """The helper of a bot that plays alone has no seat, and cannot lose."""
        self.culprit = seat if seat is not None and seat < len(self.players) else None
        leave_word(self.culprit)
