"""Games between the seats of the line-up: one after another, or the best of so many."""

from archsim.base.names import is_bot
from archsim.game.game import Game
from archsim.screen.scenes.mode import Mode, NextStep, Verdict
from archsim.screen.scenes.sitting import Routes, TableSettings
from archsim.screen.ui.memory import ModeProgress
from archsim.table import prompts

ROOMY_SEATS = 4  # more leave no room for the wins


class Practice(Mode):
    """One seat, with hints and undo. Nothing counts."""

    may_undo = True

    def __init__(self, routes: Routes) -> None:
        super().__init__(NextStep("Menu", routes.menu))
        self._routes = routes

    def standing(self) -> ModeProgress:
        return ModeProgress(mode="practice")

    def verdict(self, game: Game) -> Verdict:
        routes = self._routes
        undo = NextStep("Undo", lambda: routes.undo(game)) if game.collapse and len(game.steps) > 1 else None
        return Verdict(f"It took {prompts.pieces(game.state.pieces_placed)}.", NextStep("Again", routes.rematch), undo)


class Match(Mode):
    """A fall is a loss for one seat and a win for the rest. Whoever first loses most of `best_of` loses the match."""

    def __init__(self, sitting: TableSettings, routes: Routes, best_of: int | None = None) -> None:
        super().__init__(NextStep("Menu", routes.menu))
        self._sitting, self._routes, self._memory = sitting, routes, routes.app.memory
        chosen = self._memory.now
        self.best_of, self.hints, self.clock_s = best_of or chosen.best_of, chosen.hints, chosen.clock_s
        self.losers: list[int] = []  # of each game that had one

    @property
    def loser(self) -> int | None:
        """Of the match, once it is decided. Single games go on for as long as people like."""
        decided = (seat for seat in self.losers if 2 * self.losers.count(seat) > self.best_of)
        return next(decided, None) if self.best_of > 1 else None

    def next_game(self) -> None:
        self._routes.rematch()

    def goes_on(self, game: Game) -> bool:
        return not game.outcome or (self.best_of > 1 and self.loser is None)

    def standing(self) -> ModeProgress:
        return ModeProgress(
            mode="match",
            best_of=self.best_of,
            clock_s=self.clock_s,
            hints=self.hints,
            hints_used=self.hints_used,
            losers=tuple(self.losers),
        )

    def take_up(self, standing: ModeProgress, seats: int) -> None:
        self.best_of, self.clock_s, self.hints = standing.best_of, standing.clock_s, standing.hints
        self.hints_used.update(standing.hints_used)
        self.losers = [seat for seat in standing.losers if seat < seats]

    def note(self, game: Game) -> None:
        if not game.outcome or game.outcome.loser is None:
            return
        self.losers.append(game.outcome.loser)
        told_apart = prompts.shown_names(game.players)
        for seat, name in enumerate(game.players):
            if not is_bot(name):
                lost = int(seat == game.outcome.loser)
                self._memory.count(told_apart[seat] if game.players.count(name) > 1 else name, won=1 - lost, lost=lost)

    def score_of(self, game: Game, seat: int) -> str:
        lost = self.losers.count(seat)
        if not self.losers:
            return ""
        return f"{len(self.losers) - lost} won, {lost} lost" if len(game.players) <= ROOMY_SEATS else f"{lost} lost"

    def verdict(self, game: Game) -> Verdict:
        names, loser = prompts.shown_names(game.players), game.outcome and game.outcome.loser
        took = f"It took {prompts.pieces(game.state.pieces_placed)}."
        if self.loser is not None:
            won, lost = len(self.losers) - self.losers.count(self.loser), self.losers.count(self.loser)
            two = len(names) == 2
            headline = f"{names[1 - self.loser]} wins the match" if two else f"{names[self.loser]} loses the match"
            line = f"{took} The match ends {lost} to {won}." if two else f"{took} That makes {lost} falls."
            return Verdict(line, NextStep("New match", self._start_again), headline=headline)
        if loser is not None:
            took += f" {names[1 - loser]} wins!" if len(names) == 2 else " Everyone else wins!"
        if self.best_of == 1:
            return Verdict(took, NextStep("Rematch", self.next_game))
        return Verdict(f"{took} {self.best_of // 2 + 1} falls lose the match.", NextStep("Next game", self.next_game))

    def _start_again(self) -> None:
        self.losers.clear()
        self.next_game()


def usual_mode(sitting: TableSettings, routes: Routes) -> Mode:
    return Practice(routes) if len(sitting.players) == 1 else Match(sitting, routes)
