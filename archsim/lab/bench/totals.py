"""What a collapse benchmark found, as values, and adding rows up to them in constant memory."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from archsim.game.summary import GameSummary
from archsim.lab.bench.plan import BenchPlan, GameRow, is_unbuilt
from archsim.lab.bench.seating import Order
from archsim.lab.bench.statistics import (
    Mean,
    Median,
    RunningMean,
    Share,
    SurvivalPoint,
    median,
    share,
    share_a_seat,
    survival,
)
from archsim.lab.bench.withholding import REASON, Doubted

CAUSES = ("slide", "hinge", "tip")
MOST_LEFT_OUT = 0.05  # of the games that are compared. More could hide a real difference, or make one


@dataclass(frozen=True)
class Totals:
    """Of one design's games, or of all. An error is a loss if a bot was to blame, and counts in no other figure."""

    games: int
    collapsed: int
    errors: int
    unbuilt: int  # errors that are scattered toys which could not be put together
    setup_falls: int
    unsettled: int  # games with a wait that never came to rest
    pieces_placed: int
    median_pieces: Median
    mean_pieces: Mean
    mean_spills: Mean
    collapse_share: Share
    removal_share: Share
    forfeits: tuple[int, ...]  # each player's losses by crashing, timing out or playing illegally
    losses_by_seat: tuple[Share, ...]  # in the order in which the players are listed, wherever they sat
    losses_by_order: tuple[Share, ...]  # from the player who started the game
    losses_by_bot: Mapping[str, Share]  # each share is for one of its seats
    causes: Mapping[str, Share]
    first_joints: Mapping[int, Share]  # only joints that ever failed first
    survival: tuple[SurvivalPoint, ...]

    @property
    def censored(self) -> int:
        return self.games - self.errors - self.collapsed

    @property
    def standing_share(self) -> Share:
        """Of all toys, built or not, those that stood empty. Games with another error are left out."""
        played = self.games - self.errors
        return share(played - self.setup_falls, played + self.unbuilt)


@dataclass(frozen=True)
class PairedDifference:
    """A design less the first design, game by game on the same seeds."""

    pairs: int
    pieces: Mean
    collapse_share: Mean


@dataclass(frozen=True)
class DesignTotals:
    """One design's part of a run."""

    label: str
    totals: Totals
    difference: PairedDifference | None  # None for the first design
    withheld: tuple[Doubted, ...] = ()


@dataclass(frozen=True)
class RunTotals:
    """All that a run found."""

    pooled: Totals
    designs: tuple[DesignTotals, ...]
    first_error: GameRow | None


class GameTally:
    """Counts games as they come."""

    def __init__(self, players: tuple[str, ...], pieces: int) -> None:
        self._players, self._pieces_in_toy = players, pieces
        self._statuses: Counter[str] = Counter()
        self._causes: Counter[str | None] = Counter()
        self._losers: Counter[int] = Counter()  # by place in the list of players
        self._forfeits: Counter[int] = Counter()
        self._losers_by_order: Counter[int] = Counter()
        self._joints: Counter[int] = Counter()
        self._fell: Counter[int] = Counter()  # by pieces placed
        self._censored: Counter[int] = Counter()
        self._pieces, self._spills = RunningMean(), RunningMean()
        self._removals = self._unsettled = self._unbuilt = 0

    @property
    def longest(self) -> int:
        """The most pieces in a game: the toy's, unless spilt ones were seen to be placed again."""
        return max([self._pieces_in_toy, *self._fell, *self._censored])

    def add(self, game: GameSummary, first: int, seating: Order | None = None) -> None:
        """Without a seating, the players sat as they are listed."""
        self._statuses[game.status] += 1
        if game.loser is not None:
            loser = seating[game.loser] if seating else game.loser
            self._losers[loser] += 1
            self._forfeits[loser] += game.status == "error"
            self._losers_by_order[(game.loser - first) % len(self._players)] += 1
        if game.status == "error":
            self._unbuilt += is_unbuilt(game)
            return
        self._causes[game.cause] += 1
        if game.joint is not None:
            self._joints[game.joint] += 1
        (self._fell if game.collapsed else self._censored)[game.pieces_placed] += 1
        self._pieces.add(game.pieces_placed)
        self._spills.add(game.spills)
        if game.removal:
            self._removals += 1
        if game.unsettled:
            self._unsettled += 1

    def totals(self) -> Totals:
        games, collapsed = self._pieces.count, self._fell.total()
        by_seat = [self._losers[seat] for seat in range(len(self._players))]
        by_order = [self._losers_by_order[place] for place in range(len(self._players))]
        by_bot: Counter[str] = Counter()
        for player, lost in zip(self._players, by_seat, strict=True):
            by_bot[player] += lost
        with_cause = sum(self._causes[cause] for cause in CAUSES)  # fewer than fell, if some are withheld
        spills = self._spills.estimate(0)
        if not self._spills.total:  # an interval of no width would claim that no game ever spills
            spills = Mean(spills.mean, None, None)
        curve = survival(self._fell, self._censored)
        return Totals(
            games=self._statuses.total(),
            collapsed=collapsed,
            errors=self._statuses["error"],
            unbuilt=self._unbuilt,
            setup_falls=self._statuses["setup_fall"],
            unsettled=self._unsettled,
            pieces_placed=self._pieces.total,
            median_pieces=median(curve),
            mean_pieces=self._pieces.estimate(0, self.longest),
            mean_spills=spills,
            forfeits=tuple(self._forfeits[place] for place in range(len(self._players))),
            collapse_share=share(collapsed, games),
            removal_share=share(self._removals, games),
            losses_by_seat=tuple(share(lost, sum(by_seat)) for lost in by_seat),
            losses_by_order=tuple(share(lost, sum(by_order)) for lost in by_order),
            losses_by_bot={
                bot: share_a_seat(lost, sum(by_seat), self._players.count(bot)) for bot, lost in by_bot.items()
            },
            causes={cause: share(self._causes[cause], with_cause) for cause in CAUSES},
            first_joints={joint: share(count, self._joints.total()) for joint, count in sorted(self._joints.items())},
            survival=curve,
        )


class PairTally:
    """Counts how a design's games differ from the first design's. A pair with an error is left out."""

    def __init__(self) -> None:
        self._pieces, self._collapses = RunningMean(), RunningMean()

    def add(self, game: GameSummary, baseline: GameSummary) -> None:
        if "error" not in (game.status, baseline.status):
            self._pieces.add(game.pieces_placed - baseline.pieces_placed)
            self._collapses.add(int(game.collapsed) - int(baseline.collapsed))

    def difference(self, longest: int, longest_baseline: int) -> PairedDifference:
        pieces = self._pieces.estimate(-longest_baseline, longest)
        return PairedDifference(self._pieces.count, pieces, self._collapses.estimate(-1, 1))


class RunTally:
    """Counts a plan's rows, which must come in their order."""

    def __init__(self, plan: BenchPlan, keep_games: int = 0) -> None:
        self.rows, self._plan = 0, plan
        self.first_rows: list[GameRow] = []  # those of the first `keep_games` games
        self._rows_to_keep = keep_games * len(plan.variants)
        self._labels = [variant.label for variant in plan.variants]
        pieces = [len(variant.toy.all_pieces) for variant in plan.variants]
        self._pooled = GameTally(plan.players, max(pieces))
        self._each = [GameTally(plan.players, count) for count in pieces]
        self._pairs = [PairTally() for _ in plan.variants[1:]]
        self._baseline: GameSummary | None = None  # the first design's latest game
        self._first_error: GameRow | None = None

    def add(self, row: GameRow) -> None:
        row = self._plan.shown(self.rows, row)  # an earlier release stored what its check contradicted
        design, game = self.rows % len(self._each), row.result
        if self.rows < self._rows_to_keep:
            self.first_rows.append(row)
        self.rows += 1
        self._pooled.add(game, row.heading.first, row.heading.seating)
        self._each[design].add(game, row.heading.first, row.heading.seating)
        if game.status == "error" and game.reason != REASON:
            self._first_error = self._first_error or row
        if design == 0:
            self._baseline = game
        elif self._baseline:
            self._pairs[design - 1].add(game, self._baseline)

    def totals(self) -> RunTotals:
        baseline, *others = (tally.longest for tally in self._each)
        paired = (pair.difference(longest, baseline) for pair, longest in zip(self._pairs, others, strict=True))
        differences = [None, *paired]
        designs = tuple(
            DesignTotals(label, tally.totals(), differences[index], self._plan.withheld_in(index))
            for index, (label, tally) in enumerate(zip(self._labels, self._each, strict=True))
        )
        return RunTotals(self._pooled.totals(), designs, self._first_error)
