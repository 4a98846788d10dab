"""What lasts from one game to the next."""

from dataclasses import dataclass, field

from archsim.base.names import is_bot
from archsim.base.seeds import next_seed
from archsim.files.autosaves import Autosaves
from archsim.game.game import Game
from archsim.physics.accuracy import SOLVERS, Solver
from archsim.toy.spec.model import Toy


@dataclass
class TableSettings:
    """The settings of the next game, and the saves."""

    toy: Toy
    players: tuple[str, ...]
    first: int = 0
    seed: int | None = None  # of the next game; None draws a fresh one
    accuracy: str | Solver = "standard"
    autosaves: Autosaves = field(default_factory=lambda: Autosaves("games"))
    steady: set[int] = field(default_factory=set)  # the seats that place with the steady hand
    own_toy: Toy | None = None  # one that is not bundled, kept while another is chosen

    @property
    def person(self) -> str:
        """Who plays alone: the first in the line-up."""
        return next((name for name in self.players if not is_bot(name)), "Player 1")

    def take_seed(self) -> int | None:
        seed, self.seed = self.seed, next_seed(self.seed)
        return seed

    def new_game(self) -> Game:
        return Game(self.toy, self.players, self.take_seed(), self.first, self.accuracy)

    def take_settings(self, game: Game) -> None:
        """Make the next game one like this."""
        self.toy, self.players, self.first, self.accuracy = game.toy, game.players, game.first, as_asked(game)

    def go_back_to(self, earlier: "TableSettings") -> None:
        """Undo `take_settings`."""
        self.toy, self.accuracy = earlier.toy, earlier.accuracy
        self.players, self.first = earlier.players, earlier.first


def as_asked(game: Game) -> str | Solver:
    """A named accuracy is fitted to each toy afresh, so only its name may pass to a game with another."""
    solver = game.world.solver
    return solver.accuracy if solver.accuracy in SOLVERS else solver
