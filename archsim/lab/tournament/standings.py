"""What a tournament found, as values, and adding its rows up to them."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from archsim.lab.bench.plan import GameRow
from archsim.lab.bench.totals import MOST_LEFT_OUT
from archsim.lab.tournament.plan import TournamentPlan
from archsim.lab.tournament.ratings import SeedScores, rate, score_interval


@dataclass(frozen=True)
class Standing:
    """One player's place. The fields are the keys of its JSON."""

    name: str
    rating: float | None  # None if none of its games counted
    low: float | None
    high: float | None
    wins: int
    draws: int
    losses: int
    forfeits: int  # the losses in which it crashed, timed out or played illegally
    better_than: tuple[str, ...]  # clearly


@dataclass(frozen=True)
class HeadToHead:
    """One pair's games, as the higher rated of the two saw them. The fields are the keys of its JSON."""

    player: str
    opponent: str
    wins: int
    draws: int
    losses: int
    left_out: int
    score: float | None  # the share of the games that it won, with a draw as a half. None if none counted
    low: float
    high: float

    @property
    def is_doubtful(self) -> bool:
        """A bot that kills its worker whenever it would lose wins every game that counts."""
        return self.left_out > MOST_LEFT_OUT * (self.wins + self.draws + self.losses + self.left_out)


@dataclass(frozen=True)
class Standings:
    """All that a tournament found."""

    ranking: tuple[Standing, ...]  # the best first
    pairs: tuple[HeadToHead, ...]
    games: int
    errors: int
    first_error: GameRow | None
    first_left_out: GameRow | None  # the first game that nobody lost or drew


class StandingsTally:
    """Counts a plan's rows, which must come in their order. A seed's two games count together or not at all."""

    def __init__(self, plan: TournamentPlan) -> None:
        self._plan = plan
        self._seeds: Counter[SeedScores] = Counter()
        self._scores: list[float | None] = []  # of the seed under way
        self._wins: Counter[tuple[int, int]] = Counter()  # by winner and loser
        self._draws: Counter[frozenset[int]] = Counter()
        self._played: Counter[frozenset[int]] = Counter()
        self._forfeits: Counter[int] = Counter()
        self._errors = 0
        self._first_leg: GameRow | None = None
        self._first_error: GameRow | None = None
        self._first_left_out: GameRow | None = None

    def add(self, row: GameRow) -> None:
        self._played[frozenset(row.heading.seating)] += 1
        if row.result.status == "error":
            self._errors += 1
            self._first_error = self._first_error or row
        if not _counts(row):
            self._first_left_out = self._first_left_out or row
        if not self._first_leg:
            self._first_leg = row
            return
        legs, self._first_leg = (self._first_leg, row), None
        self._scores.append(sum(map(self._count, legs)) / 2 if all(map(_counts, legs)) else None)
        if len(self._scores) == len(self._plan.pairs):
            self._seeds[tuple(self._scores)] += 1
            self._scores = []

    def _count(self, row: GameRow) -> float:
        """Returns the score of the player who is listed earlier."""
        seating, seat = row.heading.seating, row.result.loser
        if seat is None:
            self._draws[frozenset(seating)] += 1
            return 0.5
        winner, loser = seating[1 - seat], seating[seat]
        self._wins[winner, loser] += 1
        self._forfeits[loser] += row.result.status == "error"
        return float(winner < loser)

    def standings(self) -> Standings:
        names, seeds = self._plan.names, self._seeds.copy()
        if self._scores:  # a run that was stopped has played its last seed only in part
            seeds[(*self._scores, *[None] * (len(self._plan.pairs) - len(self._scores)))] += 1
        figures, clear = self._ratings(seeds)
        ranked = sorted(figures, key=lambda player: -round(figures[player][0], 6))
        ranked += [player for player in range(len(names)) if player not in figures]
        pairs = {pair: self._head_to_head(*pair, seeds) for pair in combinations(ranked, 2)}
        clear = {pair for pair in clear if not pairs[pair].is_doubtful}
        shown: dict[int, tuple[float | None, float | None, float | None]] = dict.fromkeys(ranked, (None, None, None))
        shown.update(figures)
        ranking = tuple(
            Standing(
                names[player],
                *shown[player],
                wins=sum(self._wins[player, other] for other in ranked),
                draws=sum(self._draws[frozenset((player, other))] for other in ranked),
                losses=sum(self._wins[other, player] for other in ranked),
                forfeits=self._forfeits[player],
                better_than=tuple(names[other] for other in ranked if (player, other) in clear),
            )
            for player in ranked
        )
        games = self._played.total()
        return Standings(ranking, tuple(pairs.values()), games, self._errors, self._first_error, self._first_left_out)

    def _ratings(
        self, seeds: Counter[SeedScores]
    ) -> tuple[dict[int, tuple[float, float, float]], set[tuple[int, int]]]:
        """The rating and its interval for each player with a game that counted, and the clear leads among them."""
        pairs = self._plan.pairs
        met = [pair for at, pair in enumerate(pairs) if any(seed[at] is not None for seed in seeds)]
        rated = sorted({player for pair in met for player in pair})
        if not rated:
            return {}, set()
        kept = [pairs.index(pair) for pair in combinations(rated, 2)]
        among_rated: Counter[SeedScores] = Counter()
        for seed, count in seeds.items():
            among_rated[tuple(seed[at] for at in kept)] += count
        ratings = rate(len(rated), among_rated)
        figures = {player: (float(ratings.points[at]), *ratings.interval(at)) for at, player in enumerate(rated)}
        return figures, {(rated[better], rated[worse]) for better, worse in ratings.clear_leads()}

    def _head_to_head(self, player: int, other: int, seeds: Counter[SeedScores]) -> HeadToHead:
        at, both = self._plan.pairs.index((min(player, other), max(player, other))), frozenset((player, other))
        scores: Counter[float] = Counter()
        for seed, count in seeds.items():
            if (found := seed[at]) is not None:
                scores[found if player < other else 1 - found] += count
        wins, draws, losses = self._wins[player, other], self._draws[both], self._wins[other, player]
        counted = wins + draws + losses
        low, high = score_interval(scores)
        score = (wins + draws / 2) / counted if counted else None
        if score is not None:  # the interval leans towards one half, so it may fall short of a clean sweep
            low, high = min(low, score), max(high, score)
        names, left_out = self._plan.names, self._played[both] - counted
        return HeadToHead(names[player], names[other], wins, draws, losses, left_out, score, low, high)


def _counts(row: GameRow) -> bool:
    """Not if the arch fell before the first turn, or in an error for which no bot was to blame."""
    return row.result.loser is not None or row.result.status == "draw"
