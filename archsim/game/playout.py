"""Playing a game between bots to its end as quickly as can be, for its summary alone."""

import math
import time

from archsim.game import turn
from archsim.game.bare_game import BareGame, stream_for
from archsim.game.bots.loading import BOTS
from archsim.game.bots.view import View
from archsim.game.dice import dice_for
from archsim.physics.simulator import finish
from archsim.rules.actions import Choose, NameColour, Roll

ROLL = Roll()


class Playout(BareGame):
    """A match that trusts the built-in bots to act legally. Checking them costs as much as a static estimate does."""

    def play_out(self, deadline: float = math.inf) -> None:
        """It ends as `play` would, or unfinished once `time.monotonic()` has passed the deadline."""
        if len(self.players) < 2 or not all(player in BOTS for player in self.players):
            while self.play_one() and time.monotonic() <= deadline:
                pass
            return
        bots = [self._bots.get((seat, player)) or BOTS[player]() for seat, player in enumerate(self.players)]
        referee, simulator, state, seed = self.referee, self._simulator, self.state, self.seed
        while (seat := state.decider) is not None and time.monotonic() <= deadline:
            if state.need == "roll":
                state = referee.apply(state, ROLL, dice_for(self.toy, seed, state.turns, state.removal))
                continue
            view = View(referee, state, simulator)
            view.rng = stream_for(seed, state)
            action = bots[seat].act(view)
            if isinstance(action, (Choose, NameColour, Roll)):
                state = referee.apply(state, action)
                continue
            turn.begin(simulator, state, action, referee.rules)
            rest = finish(turn.conclude(simulator, state, action))
            self._done(seat, action, None, rest)
            state = referee.apply(state, action, turn.result_of(simulator, rest))
        self.state = state
