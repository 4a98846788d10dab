"""Games between the seats of the line-up: one after another, or the best of so many."""

from typing import NamedTuple

from archsim.base.errors import counted
from archsim.base.names import is_bot
from archsim.game.game import Game
from archsim.game.replay import without_last_move
from archsim.table import prompts
from archsim.table.intents import GoOn, Onward, Undo
from archsim.table.memory import Memory
from archsim.table.modes.mode import Mode
from archsim.table.moment import Offer, Verdict
from archsim.table.remembered import ModeProgress
from archsim.table.settings import TableSettings


class LineUpMode(Mode):
    """Games among the seats of the line-up, which take turns to start."""

    built_in_view = True

    def __init__(self, settings: TableSettings, memory: Memory) -> None:
        super().__init__(settings, memory)
        self.steady = frozenset(settings.steady)

    def next_game(self) -> Game:
        return self.settings.new_game()

    def follow(self, intent: Onward) -> Mode:
        self.settings.first = (self.settings.first + 1) % len(self.settings.players)
        return self


class Practice(LineUpMode):
    """One seat, with hints and undo. Nothing counts."""

    may_undo = True

    def title(self, game: Game) -> str:
        return "Practice"

    def progress(self) -> ModeProgress:
        return self._progress("practice")

    def verdict(self, game: Game) -> Verdict:
        return Verdict(f"It took {prompts.pieces(game.state.pieces_placed)}.")

    def offers_after(self, game: Game) -> tuple[Offer, ...]:
        again = super().offers_after(game)
        return (*again, Offer("Undo", Undo())) if game.collapse and without_last_move(game.record()) else again


class MatchTerms(NamedTuple):
    """What a match is played on."""

    best_of: int = 1
    hints: int | None = 3  # for each person in a game; None is no limit
    clock_s: int | None = None  # for each of a person's moves

    @property
    def in_words(self) -> str:
        best_of, hints, clock_s = self
        length = f"Best of {best_of}" if best_of > 1 else "Single games"
        help_given = "any number of hints" if hints is None else counted(hints, "hint") if hints else "no hints"
        return " · ".join([length, f"{clock_s} s a move" if clock_s else "no clock", help_given])


class Match(LineUpMode):
    """A fall is a loss for one seat and a win for the rest. Whoever first loses most of `best_of` loses the match."""

    counts_feathers = True

    def __init__(self, settings: TableSettings, memory: Memory, terms: MatchTerms) -> None:
        super().__init__(settings, memory)
        self.best_of, self.hints, self.clock_s = terms
        self.losers: list[int] = []  # of each game that had one

    @property
    def loser(self) -> int | None:
        """Of the match, once it is decided. Single games go on for as long as people like."""
        decided = (seat for seat in self.losers if 2 * self.losers.count(seat) > self.best_of)
        return next(decided, None) if self.best_of > 1 else None

    def title(self, game: Game) -> str:
        return f"Match · {self._game_number(game)}" if self.best_of > 1 else self._game_number(game).capitalize()

    def _game_number(self, game: Game) -> str:
        """Among three or more, a match can take more games than `best_of`."""
        number = len(self.losers) + (not game.outcome or game.outcome.loser is None)
        return f"game {number} of {self.best_of}" if self.best_of > 1 and len(game.players) == 2 else f"game {number}"

    def follow(self, intent: Onward) -> Mode:
        if self.loser is not None:
            self.losers.clear()
        return super().follow(intent)

    def goes_on(self, game: Game) -> bool:
        return not game.outcome or (self.best_of > 1 and self.loser is None)

    def progress(self) -> ModeProgress:
        return self._progress("match").model_copy(update={"best_of": self.best_of, "losers": tuple(self.losers)})

    def take_up(self, progress: ModeProgress, game: Game) -> None:
        super().take_up(progress, game)
        self.best_of, self.clock_s, self.hints = progress.best_of, progress.clock_s, progress.hints
        self.losers = [seat for seat in progress.losers if seat < len(game.players)]

    def note(self, game: Game) -> None:
        if not game.outcome or game.outcome.loser is None:
            return
        self.losers.append(game.outcome.loser)
        for seat, player in enumerate(game.players):
            if not is_bot(player) and seat not in self.guests:
                name, lost = prompts.name_in_records(game.players, seat), int(seat == game.outcome.loser)
                self.memory.count(name, won=1 - lost, lost=lost, steady=seat in self.steady)

    def score_of(self, game: Game, seat: int) -> str:
        """Two count their wins. More count their falls, since those decide the match."""
        lost = self.losers.count(seat)
        if not self.losers:
            return ""
        return counted(len(self.losers) - lost, "win") if len(game.players) == 2 else counted(lost, "fall")

    def verdict(self, game: Game) -> Verdict:
        """The score is shown beside it, so the words leave that out."""
        names, headline = prompts.shown_names(game.players), ""
        if self.loser is not None:
            two = len(names) == 2
            headline = f"{names[1 - self.loser]} wins the match" if two else f"{names[self.loser]} loses the match"
        return Verdict(f"It took {prompts.pieces(game.state.pieces_placed)}.", headline)

    def offers_after(self, game: Game) -> tuple[Offer, ...]:
        label = "New match" if self.loser is not None else "Rematch" if self.best_of == 1 else "Next game"
        return (Offer(label, GoOn()),)


def usual_mode(settings: TableSettings, memory: Memory) -> Mode:
    """Practice for one seat; for more, a match on the terms that were last chosen."""
    if len(settings.players) == 1:
        return Practice(settings, memory)
    return Match(settings, memory, chosen_terms(memory))


def chosen_terms(memory: Memory) -> MatchTerms:
    return MatchTerms(memory.now.best_of, memory.now.hints, memory.now.clock_s)


def plain_mode(settings: TableSettings, memory: Memory) -> Mode:
    """For a game that did not come through the menu: single games with no clock, whatever was last chosen there."""
    return Practice(settings, memory) if len(settings.players) == 1 else Match(settings, memory, MatchTerms())
