"""Alone against the arch: how many pieces can you place?"""

from itertools import pairwise

from archsim.game.game import Game
from archsim.table import prompts
from archsim.table.memory import Memory
from archsim.table.modes.mode import Mode
from archsim.table.moment import Verdict
from archsim.table.remembered import BestScore, ModeProgress
from archsim.table.settings import TableSettings
from archsim.table.toys import OWN, playable, solo_contest, toy_name


def score(game: Game) -> int:
    """Pieces that the helper places after the player's misses do not count."""
    steps = pairwise(game.steps)
    return sum(after.state.pieces_placed - before.state.pieces_placed for before, after in steps if after.seat == 0)


class Alone(Mode):
    """One seat plays for a score, with no hints and no undo."""

    hints, may_bump, counts_feathers = 0, False, True

    def __init__(self, settings: TableSettings, memory: Memory, person: str) -> None:
        super().__init__(settings, memory)
        self._person = person

    def progress(self) -> ModeProgress:
        return self._progress("solo")

    def is_over(self, game: Game) -> bool:
        return game.outcome is not None or game.state.removal

    def score_of(self, game: Game, seat: int) -> str:
        return "" if seat else f"{score(game)} placed"

    def _verdict(self, game: Game, line: str) -> Verdict:
        why = "" if game.outcome else "No more will go on, and it still stands."
        return Verdict(line, f"You placed {prompts.pieces(score(game))}", why)


class Solo(Alone):
    """With fresh dice, against the best score on this toy with this hand."""

    at_stake = True

    def __init__(self, settings: TableSettings, memory: Memory, person: str) -> None:
        super().__init__(settings, memory, person)
        name = toy_name(settings.toy)
        self._toy = settings.toy if name == OWN else playable(name)
        self._contest = solo_contest(self._toy)
        self._to_beat = self._best()

    def title(self, game: Game) -> str:
        return "Solo"

    def next_game(self) -> Game:
        self._to_beat = self._best()
        return Game(self._toy, (self._person,), self.settings.take_seed(), accuracy=self.settings.accuracy)

    def take_up(self, progress: ModeProgress, game: Game) -> None:
        super().take_up(progress, game)
        self._to_beat = self._best()

    def note(self, game: Game) -> None:
        """Piece by piece, so that leaving keeps the score."""
        best = self._best()
        if score(game) > (best.score if best else 0):
            self.memory.score(self._contest, game.players[0], score(game), steady=0 in self.steady)

    def score_of(self, game: Game, seat: int) -> str:
        return super().score_of(game, seat) + (f" · best {self._to_beat.score}" if self._to_beat and not seat else "")

    def verdict(self, game: Game) -> Verdict:
        best = self._to_beat
        if score(game) > (best.score if best else 0):
            return self._verdict(game, "A new best on this toy!")
        return self._verdict(game, f"The best is {best.score}, by {best.name}." if best else "Have another go.")

    def _best(self) -> BestScore | None:
        return self.memory.now.records(0 in self.steady).bests.get(self._contest)
