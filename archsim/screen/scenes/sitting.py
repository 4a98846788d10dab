"""What lasts from one game to the next while the window is open."""

from dataclasses import dataclass, field
from typing import Protocol

from archsim.game.game import Game
from archsim.game.record import Record
from archsim.physics.accuracy import Solver
from archsim.screen.ui.autosaves import Autosaves, SaveFile
from archsim.seeds import next_seed
from archsim.toy.model import Toy


class Routes(Protocol):
    """The ways from one scene to another."""

    def menu(self) -> None: ...
    def build(self) -> None: ...
    def play(self, game: Game) -> None: ...
    def carry_on(self, game: Game, file: SaveFile) -> None: ...
    def undo(self, game: Game) -> None: ...
    def rematch(self) -> None: ...
    def watch(self, record: Record) -> None: ...


@dataclass
class Sitting:
    """The settings of the next game, the scores so far, and the saves."""

    toy: Toy
    players: tuple[str, ...]
    first: int = 0
    seed: int | None = None  # of the next game; None draws a fresh one
    accuracy: str | Solver = "standard"
    overlay: bool = False
    best: int = 0  # most pieces placed in practice
    losers: dict[tuple[str, ...], list[int]] = field(default_factory=dict)  # of each game, by line-up
    autosaves: Autosaves = field(default_factory=lambda: Autosaves("games"))
    steady: set[int] = field(default_factory=set)  # the seats that place with the steady hand

    def new_game(self) -> Game:
        game = Game(self.toy, self.players, self.seed, self.first, self.accuracy)
        self.seed = next_seed(self.seed)
        return game

    def take_settings(self, game: Game) -> None:
        """Make the next game one like this."""
        self.toy, self.players, self.first, self.accuracy = game.toy, game.players, game.first, game.world.solver

    def count(self, game: Game) -> None:
        if len(game.players) == 1:
            self.best = max(self.best, game.state.pieces_placed)
        elif game.outcome and game.outcome.loser is not None:
            self.losers.setdefault(game.players, []).append(game.outcome.loser)

    def score_of(self, game: Game, seat: int) -> str:
        losers = self.losers.get(game.players, [])
        return f"{len(losers) - losers.count(seat)} won, {losers.count(seat)} lost" if losers else ""
