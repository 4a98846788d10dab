"""Alone against the arch: how many pieces can you place? With fresh dice, or with the dice of the day."""

from datetime import date
from itertools import pairwise

from archsim.game.game import Game
from archsim.table import prompts
from archsim.table.memory import Memory, ModeProgress
from archsim.table.modes.mode import Mode
from archsim.table.moment import Verdict
from archsim.table.settings import TableSettings
from archsim.table.toys import OWN, playable, solo_contest, toy_name

DAILY_TOY = "plastic"


def daily_contest(day: date) -> str:
    return f"daily/{day.isoformat()}"


def score(game: Game) -> int:
    """Pieces that the helper places after the player's misses do not count."""
    steps = pairwise(game.steps)
    return sum(after.state.pieces_placed - before.state.pieces_placed for before, after in steps if after.seat == 0)


class Solo(Mode):
    """No hints and no undo. On a `day`, everyone has the same toy and the same dice."""

    hints, may_bump = 0, False

    def __init__(self, settings: TableSettings, memory: Memory, person: str, day: date | None = None) -> None:
        super().__init__(settings, memory)
        settings.seat_alone(memory.now.steady_hand)
        self._day = day
        self._person, name = person, DAILY_TOY if day else toy_name(settings.toy)
        self._toy = settings.toy if name == OWN else playable(name)
        self._contest = daily_contest(day) if day else solo_contest(self._toy)
        self._to_beat = self.memory.now.bests.get(self._contest)

    def next_game(self) -> Game:
        settings, players = self.settings, (self._person,)
        self._to_beat = self.memory.now.bests.get(self._contest)
        if self._day:
            return Game(self._toy, players, seed=int(f"{self._day:%Y%m%d}"))
        return Game(self._toy, players, settings.take_seed(), accuracy=settings.accuracy)

    def progress(self) -> ModeProgress:
        return ModeProgress(mode="solo", day=self._day)

    def is_over(self, game: Game) -> bool:
        return game.outcome is not None or game.state.removal

    def note(self, game: Game) -> None:
        """Piece by piece, so that leaving keeps the score."""
        best = self.memory.now.bests.get(self._contest)
        if score(game) > (best.score if best else 0):
            self.memory.score(self._contest, game.players[0], score(game))

    def score_of(self, game: Game, seat: int) -> str:
        if seat:
            return "chooses on ARCH RIVAL"
        return f"{score(game)} placed" + (f", best {self._to_beat.score}" if self._to_beat else "")

    def verdict(self, game: Game) -> Verdict:
        placed, best = score(game), self._to_beat
        where = f"for {self._day.day} {self._day:%B}" if self._day else "on this toy"
        if placed > (best.score if best else 0):
            line = f"A new best {where}!"
        else:
            line = f"The best {where} is {best.score}, by {best.name}." if best else "Have another go."
        why = "" if game.outcome else "No more will go on, and it still stands."
        return Verdict(line, f"You placed {prompts.pieces(placed)}", why)
