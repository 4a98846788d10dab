"""Playing one challenge: its goal and stars, and Retry and Next after it."""

from collections.abc import Sequence
from pathlib import Path

from archsim.files import data_folder
from archsim.game.challenges import catalogue, words
from archsim.game.challenges.catalogue import ChallengeFile
from archsim.game.challenges.prospects import StarState, star_states
from archsim.game.challenges.referee import BOT
from archsim.game.game import Game
from archsim.table.intents import GoOn, Onward, Retry
from archsim.table.live_game import LiveGame
from archsim.table.memory import Memory
from archsim.table.modes.mode import Cue, Mode
from archsim.table.moment import ChallengeCard, Offer, StarLine, Verdict
from archsim.table.plan import MovePlan
from archsim.table.settings import TableSettings

RETRY, NEXT = Offer("Retry", Retry()), Offer("Next", GoOn())


def star_count(memory: Memory) -> tuple[int, int]:
    """Earned and possible, in the bundled challenges."""
    listed = catalogue.bundled()
    return sum(memory.now.stars.get(entry.key, 0) for entry in listed), 3 * len(listed)


def own_folder() -> Path:
    return data_folder.root() / "challenges"


class ChallengeMode(Mode):
    """Plays the first of `entries`, and leads on to the rest. Raises `InputError` if its file is faulty."""

    saved = may_bump = False
    hints = 0

    def __init__(self, settings: TableSettings, memory: Memory, entries: Sequence[ChallengeFile]) -> None:
        super().__init__(settings, memory)
        self.entry, *self._later = entries
        self._attempt = self._start = self.entry.attempt()
        self.may_choose_again = len(set(self._start.challenge.cups)) > 1
        self._states: tuple[object, tuple[StarState, ...]] = None, ()

    def title(self, game: Game) -> str:
        return self._start.challenge.title

    def next_game(self) -> Game:
        self._attempt = self._start.copy()
        return self._attempt

    def note(self, game: Game) -> None:
        if self._attempt.solved:
            self.memory.award(self.entry.key, self._attempt.stars, steady=0 in self.steady)

    def news(self, game: Game) -> str:
        began = game.state.removal and not game.steps[-2].state.removal
        return "All are on. Now take pieces out." if began else ""

    def offers_in_play(self) -> tuple[Offer, ...]:
        return (RETRY,)

    def offers_after(self, game: Game) -> tuple[Offer, ...]:
        if not self._later:
            return (RETRY,)
        return (NEXT, RETRY) if self._attempt.solved else (RETRY, NEXT)

    def follow(self, intent: Onward) -> Mode:
        return self if isinstance(intent, Retry) else ChallengeMode(self.settings, self.memory, self._later)

    def verdict(self, game: Game) -> Verdict:
        attempt, challenge = self._attempt, self._attempt.challenge
        if not attempt.solved:
            line = f"{words.goal(challenge)}: {words.progress(attempt)}"
            if challenge.goal.kind == "trap":  # its count of pieces may be full, and yet not say what went wrong
                line = "It must stand for you, and fall for the bot."
            return Verdict(line, "The arch fell" if game.collapse else "Not this time", stars=0)
        line = ("Solved. Two more stars to earn.", "One more star to earn.", "All three stars!")[attempt.stars - 1]
        return Verdict(line, f"{challenge.title}: solved", words.goal(challenge), attempt.stars)

    def cue(self, live: LiveGame, plan: MovePlan) -> Cue:
        attempt = self._attempt
        if attempt.state.mover == BOT:
            return Cue("Now the bot must move")
        if attempt.outcome or self._stars()[0].state != "lost":
            return Cue(words.goal(attempt.challenge))
        return Cue("The goal is out of reach. Retry?")

    def card(self, live: LiveGame) -> ChallengeCard:
        challenge = self._attempt.challenge
        label, cups = ("bot", challenge.goal.bot_cups) if challenge.goal.bot_cups else ("clear", challenge.empty)
        later = () if self._attempt.state.removal else tuple(cups)
        return ChallengeCard(challenge.title, challenge.tip, self._stars(), later, label)

    def _stars(self) -> tuple[StarLine, ...]:
        attempt, steady = self._attempt, 0 in self.steady
        stars = attempt.challenge.stars
        key = attempt, len(attempt.steps), *map(attempt.meets, stars)  # they are asked for in every frame
        if key != self._states[0]:
            self._states = key, star_states(attempt, steady=steady)
        goal, *others = self._states[1]
        lines = [StarLine(words.goal(attempt.challenge), words.progress(attempt), goal)]
        for star, state in zip(stars, others, strict=True):
            figure = "real hand only" if steady and star.takes_real_hand else words.figure(attempt, star)
            lines.append(StarLine(words.criterion(star), figure, state))
        return tuple(lines)
