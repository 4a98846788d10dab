"""What a way to play may change about the table and the ending."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from archsim.game.game import Game
from archsim.render.paint.canvas import Canvas
from archsim.screen.ui.memory import ModeProgress

if TYPE_CHECKING:
    from archsim.screen.scenes.play.scene import PlayScene


class NextStep(NamedTuple):
    """A button that leads on."""

    label: str
    go: Callable[[], None]


@dataclass(frozen=True)
class Verdict:
    """What the ending says and offers. Where a text is None, the game's own is shown."""

    line: str
    onward: NextStep  # the main button
    other: NextStep | None = None
    headline: str | None = None
    why: str | None = None
    stars: int | None = None  # out of three


class Mode:
    """A mode lasts for as long as its games follow each other."""

    saved = True  # its games are kept as records
    may_undo = False
    may_bump = True
    hints: int | None = None  # for each seat in a game; None is no limit
    clock_s: int | None = None  # for each of a person's moves

    def __init__(self, leave: NextStep) -> None:
        self.leave = leave
        self.hints_used: Counter[int] = Counter()  # by seat

    def begin(self, game: Game) -> None:
        """A new game is about to be shown."""
        self.hints_used.clear()

    def standing(self) -> ModeProgress | None:
        """What it takes to carry the game on in this mode another day."""
        return None

    def note(self, game: Game) -> None:
        """An action has ended. Keep a result here, as a player may leave before the ending is shown."""

    def is_over(self, game: Game) -> bool:
        return game.outcome is not None

    def goes_on(self, game: Game) -> bool:
        """Whether anything is left to carry on."""
        return not self.is_over(game)

    def verdict(self, game: Game) -> Verdict:
        raise NotImplementedError

    def ending_key(self, key: int) -> bool:
        """Handle a key in the ending, its slow motion included; say whether it was used."""
        return False

    def score_of(self, game: Game, seat: int) -> str:
        """A few words under a seat's name."""
        return ""

    def instruction(self, play: "PlayScene") -> str | None:
        """In place of the top line."""
        return None

    def advice(self, play: "PlayScene") -> str | None:
        """In place of the second line, unless that has a notice or a warning."""
        return None

    def update(self, play: "PlayScene", seconds: float) -> None:
        """Called every frame."""

    def draw(self, play: "PlayScene", canvas: Canvas) -> None:
        """Over the table, last of all."""
