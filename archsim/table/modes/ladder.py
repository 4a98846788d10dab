"""Short matches against ever better bots, with ever fewer hints."""

from archsim.game.bots.ladder import LADDER
from archsim.game.game import Game
from archsim.table.intents import GoOn, Onward
from archsim.table.memory import Memory
from archsim.table.modes.match import Match, MatchTerms
from archsim.table.modes.mode import Mode
from archsim.table.moment import Offer
from archsim.table.remembered import ModeProgress
from archsim.table.settings import TableSettings

BEST_OF = 3


def climbed(memory: Memory, person: str) -> int:
    """With the hand that is set."""
    return min(memory.results_of(person).rungs, len(LADDER))


def next_rung(memory: Memory, person: str) -> int:
    return min(climbed(memory, person), len(LADDER) - 1)


def hints_on(rung: int) -> int:
    """None against the best."""
    return min(len(LADDER) - 1 - rung, 3)


class LadderMatch(Match):
    """The person has seat 0, and starts every other game."""

    built_in_view, at_stake = False, True

    def __init__(self, settings: TableSettings, memory: Memory, rung: int, person: str) -> None:
        super().__init__(settings, memory, MatchTerms(BEST_OF, hints_on(rung)))
        self._rung, self._person = rung, person
        self.steady = frozenset({0} if memory.now.steady_hand else ())

    def title(self, game: Game) -> str:
        return f"Ladder · {self._game_number(game)}"

    @property
    def _leads_up(self) -> bool:
        return self.loser == 1 and self._rung + 1 < len(LADDER)

    def next_game(self) -> Game:
        settings = self.settings
        players, first = (self._person, LADDER[self._rung].player), len(self.losers) % 2
        return Game(settings.toy, players, settings.take_seed(), first, settings.accuracy)

    def progress(self) -> ModeProgress:
        return super().progress().model_copy(update={"mode": "ladder"})

    def note(self, game: Game) -> None:
        super().note(game)
        if self.loser == 1:
            self.memory.count(game.players[0], rungs=self._rung + 1, steady=0 in self.steady)

    def offers_after(self, game: Game) -> tuple[Offer, ...]:
        if self._leads_up:
            return (Offer(f"On to {LADDER[self._rung + 1].title}", GoOn()),)
        return super().offers_after(game)

    def follow(self, intent: Onward) -> Mode:
        if self.loser is None:
            return self
        following = LadderMatch(self.settings, self.memory, self._rung + self._leads_up, self._person)
        following.steady = self.steady
        return following
