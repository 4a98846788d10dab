"""What a way to play may change about the table and the ending."""

from abc import ABC, abstractmethod
from collections import Counter
from typing import NamedTuple

from archsim.game.game import Game
from archsim.table.intents import GoOn, Onward
from archsim.table.live_game import LiveGame
from archsim.table.memory import Memory, ModeProgress
from archsim.table.moment import ChallengeCard, GuideCard, Offer, Pointed, Verdict
from archsim.table.plan import MovePlan
from archsim.table.settings import TableSettings


class Cue(NamedTuple):
    """A mode's own words for what to do and how. Where one is empty, the usual words are shown."""

    what: str = ""
    how: str = ""
    points_at: Pointed | None = None


class Mode(ABC):
    """A mode lasts for as long as its games follow each other."""

    saved = True  # its games are kept as records
    built_in_view = False  # a front end may show each game's arch being built, and let its colours be rearranged
    may_undo = False
    may_bump = True
    may_choose_again = False  # another compartment, in place of placing
    hints: int | None = None  # for each seat in a game; None is no limit
    clock_s: int | None = None  # for each of a person's moves
    first_piece = 0  # that is picked as a game begins

    def __init__(self, settings: TableSettings, memory: Memory) -> None:
        self.settings, self.memory = settings, memory
        self.hints_used: Counter[int] = Counter()  # by seat

    @property
    def paused(self) -> bool:
        """Whether the game waits until one of the offers is taken."""
        return False

    @abstractmethod
    def next_game(self) -> Game: ...

    @abstractmethod
    def verdict(self, game: Game) -> Verdict: ...

    def offers(self, live: LiveGame) -> tuple[Offer, ...]:
        """The ways on that are open now, the main one first."""
        return self.offers_after(live.game) if self.is_over(live.game) and not live.busy else self.offers_in_play()

    def offers_in_play(self) -> tuple[Offer, ...]:
        return ()

    def offers_after(self, game: Game) -> tuple[Offer, ...]:
        return (Offer("Again", GoOn()),)

    def follow(self, intent: Onward) -> "Mode | None":
        """Take up an offer. Returns the mode that deals the next game, or None if this game stays."""
        return self

    def progress(self) -> ModeProgress | None:
        """What it takes to carry the game on in this mode another day."""
        return None

    def note(self, game: Game) -> None:  # noqa: B027
        """An action has ended. Keep a result here, as a player may leave before the ending is shown."""

    def news(self, game: Game) -> str:
        """Good news of the action that has just ended, in place of the usual news."""
        return ""

    def starts_again(self, live: LiveGame) -> bool:
        """Asked whenever all is at rest: whether the game gives way to the next at once."""
        return False

    def is_over(self, game: Game) -> bool:
        return game.outcome is not None

    def goes_on(self, game: Game) -> bool:
        """Whether anything is left to carry on."""
        return not self.is_over(game)

    def score_of(self, game: Game, seat: int) -> str:
        """A few words under a seat's name."""
        return ""

    def cue(self, live: LiveGame, plan: MovePlan) -> Cue:
        return Cue()

    def card(self, live: LiveGame) -> GuideCard | ChallengeCard | None:
        return None
