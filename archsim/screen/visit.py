"""What lasts from one game to the next while the window is open."""

from dataclasses import dataclass, field

from archsim.game.game import Game, checked_seed
from archsim.physics.solver import Solver
from archsim.toy.model import Toy


@dataclass
class Visit:
    toy: Toy
    players: tuple[str, ...]
    first: int = 0
    seed: int | None = None  # of the next game; None draws a fresh one
    accuracy: str | Solver = "standard"
    overlay: bool = False
    losses: dict[tuple[str, ...], list[int]] = field(default_factory=dict)  # by line-up, then seat

    def new_game(self) -> Game:
        """Not yet set up. A seed that was given runs on by one, so that rematches can be repeated too."""
        game = Game(self.toy, self.players, checked_seed(self.seed), self.first, self.accuracy, set_up=False)
        self.seed = None if self.seed is None else (self.seed + 1) % 2**53
        return game

    def score(self, game: Game) -> list[int]:
        return self.losses.setdefault(game.players, [0] * len(game.players))
