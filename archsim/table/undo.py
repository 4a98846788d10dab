"""Taking moves back in practice."""

from archsim.base.errors import IllegalAction
from archsim.game.game import Game
from archsim.game.replay import resume, without_last_move

MOST_KEPT = 40  # positions; going further back replays the record


class UndoHistory:
    """Keeps a copy of a one-seat game at each of its player's recent decisions."""

    def __init__(self) -> None:
        self._copies: dict[int, Game] = {}  # by their number of steps

    def note(self, game: Game) -> None:
        """Call it after every action."""
        now = len(game.steps)
        earlier = [(steps, twin) for steps, twin in self._copies.items() if steps < now]
        self._copies = dict(earlier[1 - MOST_KEPT :])
        if len(game.players) == 1 and game.state.decider == 0:
            self._copies[now] = game.copy()

    def before_last_move(self, game: Game) -> Game:
        shorter = without_last_move(game.record())
        if shorter is None:
            raise IllegalAction("There is no move to take back.")
        kept = self._copies.get(len(shorter.steps))
        return kept.copy() if kept else resume(shorter, game.players)
