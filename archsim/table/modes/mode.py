"""What a way to play may change about the table and the ending."""

from abc import ABC, abstractmethod
from collections import Counter
from typing import Literal, NamedTuple

from archsim.game.game import Game
from archsim.table.intents import GoOn, Onward
from archsim.table.live_game import LiveGame
from archsim.table.memory import Memory
from archsim.table.moment import ChallengeCard, GuideCard, Offer, Pointed, Verdict
from archsim.table.plan import MovePlan
from archsim.table.prompts import name_in_records
from archsim.table.remembered import ModeProgress
from archsim.table.settings import TableSettings


class Cue(NamedTuple):
    """A mode's own words for what to do and how. Where one is empty, the usual words are shown."""

    what: str = ""
    how: str = ""
    points_at: Pointed | None = None
    warns: bool = True  # a warning of a fall takes the place of `how`


class Mode(ABC):
    """A mode lasts for as long as its games follow each other."""

    saved = True  # its games are kept as records
    built_in_view = False  # a front end may show each game's arch being built, and let its colours be rearranged
    counts_feathers = False  # in its people's records
    at_stake = False  # a window that is killed while a person moves concedes, or the move could be tried again
    may_undo = False
    may_bump = True
    may_choose_again = False  # another compartment, in place of placing
    hints: int | None = None  # for each seat in a game; None is no limit
    clock_s: int | None = None  # for each of a person's moves
    first_piece = 0  # that is picked as a game begins
    guests: frozenset[int] = frozenset()  # the people on screens of their own, who are not in this window's records

    def __init__(self, settings: TableSettings, memory: Memory) -> None:
        self.settings, self.memory = settings, memory
        self.steady = frozenset({0} if memory.now.steady_hand else ())  # the seats with that hand, in all its games
        self.hints_used: Counter[int] = Counter()  # by seat, in this game
        self.feathers: Counter[int] = Counter()  # feather-light placements, likewise
        self.stand_ins: set[int] = set()  # the people for whom a bot plays while they are away
        self.clock_left_s: float | None = None  # of the move at which the game was left

    @property
    def paused(self) -> bool:
        """Whether the game waits until one of the offers is taken."""
        return False

    @abstractmethod
    def title(self, game: Game) -> str:
        """What is being played, in a few words."""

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

    def take_up(self, progress: ModeProgress, game: Game) -> None:
        """Carry this game on, on the terms that it was left with."""
        self.steady, self.clock_left_s = frozenset(progress.steady), progress.clock_left_s
        self.hints_used.update(progress.hints_used)
        self.feathers.update(progress.feathers)

    def before_move(self) -> None:  # noqa: B027
        """A person's move is about to begin. Raise `IllegalAction` to stop it."""

    def keep(self, game: Game, save: str) -> None:  # noqa: B027
        """The game is about to be saved under this name."""

    def note(self, game: Game) -> None:  # noqa: B027
        """An action has ended. Keep a result here, as a player may leave before the ending is shown."""

    def note_feather(self, game: Game, seat: int) -> None:
        """A person has just placed a piece feather-lightly."""
        if self.counts_feathers:
            self.feathers[seat] += 1
        if self.counts_feathers and seat not in self.guests:
            name = name_in_records(game.players, seat)
            self.memory.count(name, nth_feather=self.feathers[seat], steady=seat in self.steady)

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

    def _progress(self, mode: Literal["practice", "match", "ladder", "solo"]) -> ModeProgress:
        return ModeProgress(
            mode=mode,
            steady=tuple(sorted(self.steady)),
            clock_s=self.clock_s,
            clock_left_s=self.clock_left_s,
            hints=self.hints,
            hints_used=self.hints_used,
            feathers=self.feathers,
        )
