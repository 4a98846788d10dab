"""How much a search may try. Work is counted in the units of `PlayMethod`, and never by the clock."""

from typing import NamedTuple


class GameCounts(NamedTuple):
    """How many games one toy gets with each kind of bot."""

    random: int
    careful: int


class SearchBudget(NamedTuple):
    """The defaults are those of `design`."""

    work: float = 260_000  # after which no round begins
    work_a_round: float = 60_000  # for one run of the optimiser
    rounds: int = 6
    generations: int = 24  # in a round
    patience: int = 6  # generations that find nothing better, after which a round ends
    drawn_a_key: int = 150  # random toys that are built, for each free key
    screened_a_key: int = 20  # of those, how many get games, if so many can be played
    screening: GameCounts = GameCounts(8, 0)
    searching: GameCounts = GameCounts(36, 8)
    shortlisting: GameCounts = GameCounts(200, 24)
    nudging: GameCounts = GameCounts(100, 10)  # to tell how much each key matters, and how far it may be off
    first_look: int = 40  # stepped games, after which a toy that plainly misses gets no more
    confirming: GameCounts = GameCounts(200, 40)  # stepped: to choose a toy, and as many again to judge it
