"""The mode of a hosted match."""

from dataclasses import replace

from archsim.table.memory import Memory
from archsim.table.modes.match import Match, MatchTerms
from archsim.table.remembered import ModeProgress
from archsim.table.settings import TableSettings

# All that the memory keeps of a hosted game: it does not wait among the games for one screen. Its own save has more.
HOSTED_ELSEWHERE = ModeProgress(mode="match", conceded=True)


class HostedMatch(Match):
    """Guests already have the toy's art, so its colours stay as they are."""

    built_in_view = False

    def __init__(self, settings: TableSettings, memory: Memory, terms: MatchTerms, guests: frozenset[int]) -> None:
        # A seed that was chosen could be guessed, and so could the next after one that has been seen.
        super().__init__(replace(settings, seed=None, steady=settings.steady - guests), memory, terms)
        self.guests = guests

    def progress(self) -> ModeProgress:
        return HOSTED_ELSEWHERE

    def hosted_progress(self) -> ModeProgress:
        return super().progress()
