"""The daily game: the same toy and dice for everyone, and only the day's first game scores.

The memory's `DailyResult` follows that game move by move. A window may move only while the result is as that window
last knew it. Any other game with the day's dice would show what is to come, so it ends the one that scores.
"""

import uuid
from datetime import date, timedelta

from archsim.base.errors import IllegalAction
from archsim.game.game import Game
from archsim.table import prompts
from archsim.table.intents import GoOn, Onward
from archsim.table.memory import Memory
from archsim.table.modes.mode import Mode
from archsim.table.modes.solo import Alone, score
from archsim.table.moment import Offer, Verdict
from archsim.table.remembered import DailyResult, ModeProgress
from archsim.table.settings import TableSettings
from archsim.table.toys import playable, toy_name

DAILY_TOY = "neon"
A_DAY = timedelta(days=1)
ELSEWHERE = "This game has gone on in another window."


def today() -> date:
    return date.today()


def seed_of(day: date) -> int:
    return int(f"{day:%Y%m%d}")


def day_name(day: date) -> str:
    return f"{day.day} {day:%B}"


def result_of(memory: Memory, day: date | None = None) -> DailyResult | None:
    """Today's, unless a day is given. None while that day's first game is still to be started."""
    return memory.now.dailies.get(day or today())


def streak(memory: Memory, day: date | None = None) -> int:
    """Days in a row on which a piece was placed, with either hand. It lasts until a whole day has been missed."""
    played = {each for each, result in memory.now.dailies.items() if result.score}
    last = day or today()
    last -= A_DAY * (last not in played)
    return next(days for days in range(len(played) + 1) if last - days * A_DAY not in played)


def share_text(memory: Memory, day: date | None = None) -> str:
    """Totals only, which say nothing of the dice. Empty until the day's game is over."""
    day = day or today()
    result = result_of(memory, day)
    if not result or result.waits:
        return ""
    days = streak(memory, day)
    facts = (
        prompts.pieces(result.score),
        f"{result.feathers} feather-light" if result.feathers else "",
        "steady hand" if result.steady else "real hand",
        f"{days} days in a row" if days > 1 else "",
    )
    return f"archsim daily, {day_name(day)} {day.year}\n{' · '.join(filter(None, facts))}"


def note_dice_seen(memory: Memory, game: Game) -> None:
    """For a game in another mode. Alone with a daily game's toy and dice, it is a rehearsal of that game."""
    if len(game.players) > 1:
        return
    memory.refresh()
    for day, result in memory.now.dailies.items():
        if game.seed == seed_of(day) and result.save:
            memory.close_daily(day)
    for day in (today(), today() + A_DAY):
        if game.seed == seed_of(day) and toy_name(game.toy) == DAILY_TOY:
            memory.close_daily(day)


class Daily(Alone):
    """Each new game is of the day on which it is dealt, and stays so past midnight."""

    def __init__(self, settings: TableSettings, memory: Memory, person: str) -> None:
        super().__init__(settings, memory, person)
        self.day, self._writer = today(), uuid.uuid4().hex
        self._result: DailyResult | None = None  # as this window last knew it; None in a game that does not score
        self._overtaken = False  # by another window

    def title(self, game: Game) -> str:
        return f"Daily, {day_name(self.day)}" + ("" if self._result else " · practice")

    def next_game(self) -> Game:
        self.day = today()
        first = DailyResult(name=self._person, steady=0 in self.steady, writer=self._writer)
        self._result = first if self.memory.swap_daily(self.day, None, first) else None
        for day, result in self.memory.now.dailies.items():
            if result.save or (day == self.day and not self._result):
                self.memory.close_daily(day)
        return Game(playable(DAILY_TOY), (self._person,), seed_of(self.day))

    def take_up(self, progress: ModeProgress, game: Game) -> None:
        super().take_up(progress, game)
        self.day = progress.day or self.day
        result = result_of(self.memory, self.day)
        if result and result.waits and not progress.conceded and result.steps in (None, len(game.steps)):
            self._result = result
        else:
            self.memory.close_daily(self.day)

    def progress(self) -> ModeProgress:
        return super().progress().model_copy(update={"day": self.day, "conceded": not self._result})

    def before_move(self) -> None:
        if not self._follow(moving=True):
            raise IllegalAction(ELSEWHERE)

    def keep(self, game: Game, save: str) -> None:
        if self._result:
            self._follow(
                name=self._person,
                score=max(score(game), self._result.score),
                feathers=self.feathers[0],
                save=None if self.is_over(game) else save,
                steps=len(game.steps),
                moving=False,
            )

    def is_over(self, game: Game) -> bool:
        return self._overtaken or super().is_over(game)

    def offers_after(self, game: Game) -> tuple[Offer, ...]:
        result = result_of(self.memory)
        label = "Today's game" if not result else "Give it up and practise" if result.save else "Practise"
        return (Offer(label, GoOn()),)

    def follow(self, intent: Onward) -> Mode:
        following = Daily(self.settings, self.memory, self._person)
        following.steady = self.steady
        return following

    def verdict(self, game: Game) -> Verdict:
        if self._overtaken:
            return Verdict("Only one game a day scores.", "Played elsewhere", ELSEWHERE)
        result, days = result_of(self.memory, self.day), streak(self.memory, self.day)
        if not (self._result and result):
            line = f"That was practice. The day's score stays {result.score if result else 0}."
        else:
            others = (each for day, each in self.memory.now.dailies.items() if day != self.day)
            earlier = [each.score for each in others if each.steady == result.steady]
            best = "Your best daily game! " if earlier and result.score > max(earlier) else ""
            line = best + (f"{days} days in a row." if days > 1 else "New dice tomorrow.")
        return self._verdict(game, line)._replace(share=share_text(self.memory, self.day))

    def _follow(self, **changes: object) -> bool:
        """Bring the day's result up to date. False if another window has changed it meanwhile."""
        if self._result and not self._overtaken:
            result = self._result.model_copy(update=changes | {"writer": self._writer})
            if self.memory.swap_daily(self.day, self._result, result):
                self._result = result
            else:
                self._overtaken, self.saved = True, False  # the save is the other window's now
        return not self._overtaken
