"""What a collapse benchmark found, as values, and adding rows up to them in constant memory."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from archsim.game.summary import Summary
from archsim.lab.bench.plan import Plan, Row
from archsim.lab.bench.statistics import Mean, Median, RunningMean, Share, SurvivalPoint, median, share, survival

CAUSES = ("slide", "hinge", "tip")


@dataclass(frozen=True)
class Totals:
    """Of one design's games, or of all games."""

    games: int
    collapsed: int
    errors: int
    setup_falls: int
    unsettled: int  # games with a wait that never came to rest
    pieces_placed: int
    median_pieces: Median
    mean_pieces: Mean
    collapse_share: Share
    removal_share: Share
    losses_by_seat: tuple[Share, ...]
    losses_by_bot: Mapping[str, Share]
    causes: Mapping[str, Share]
    first_joints: Mapping[int, Share]  # only joints that ever failed first
    survival: tuple[SurvivalPoint, ...]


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


@dataclass(frozen=True)
class RunTotals:
    """All that a run found."""

    pooled: Totals
    designs: tuple[DesignTotals, ...]
    first_error: Row | None


class Tally:
    """Counts games as they come."""

    def __init__(self, players: tuple[str, ...]) -> None:
        self._players = players
        self._statuses: Counter[str] = Counter()
        self._causes: Counter[str | None] = Counter()
        self._losers: Counter[int | None] = Counter()
        self._joints: Counter[int] = Counter()
        self._fell: Counter[int] = Counter()  # by pieces placed
        self._censored: Counter[int] = Counter()
        self._pieces = RunningMean()
        self._removals = self._unsettled = 0

    def add(self, game: Summary) -> None:
        self._statuses[game.status] += 1
        self._causes[game.cause] += 1
        self._losers[game.loser] += 1
        if game.joint is not None:
            self._joints[game.joint] += 1
        (self._fell if game.collapsed else self._censored)[game.pieces_placed] += 1
        self._pieces.add(game.pieces_placed)
        if game.removal:
            self._removals += 1
        if game.unsettled:
            self._unsettled += 1

    def totals(self) -> Totals:
        games, collapsed = self._pieces.count, self._fell.total()
        by_seat = [self._losers[seat] for seat in range(len(self._players))]
        by_bot: Counter[str] = Counter()
        for player, lost in zip(self._players, by_seat, strict=True):
            by_bot[player] += lost
        curve = survival(self._fell, self._censored)
        return Totals(
            games=games,
            collapsed=collapsed,
            errors=self._statuses["error"],
            setup_falls=self._statuses["setup_fall"],
            unsettled=self._unsettled,
            pieces_placed=self._pieces.total,
            median_pieces=median(curve),
            mean_pieces=self._pieces.estimate(),
            collapse_share=share(collapsed, games),
            removal_share=share(self._removals, games),
            losses_by_seat=tuple(share(lost, sum(by_seat)) for lost in by_seat),
            losses_by_bot={bot: share(lost, sum(by_seat)) for bot, lost in by_bot.items()},
            causes={cause: share(self._causes[cause], collapsed) for cause in CAUSES},
            first_joints={joint: share(count, collapsed) for joint, count in sorted(self._joints.items())},
            survival=curve,
        )


class PairTally:
    """Counts how a design's games differ from the first design's. A pair with an error is left out."""

    def __init__(self) -> None:
        self._pieces, self._collapses = RunningMean(), RunningMean()

    def add(self, game: Summary, baseline: Summary) -> None:
        if "error" not in (game.status, baseline.status):
            self._pieces.add(game.pieces_placed - baseline.pieces_placed)
            self._collapses.add(int(game.collapsed) - int(baseline.collapsed))

    def difference(self) -> PairedDifference:
        return PairedDifference(self._pieces.count, self._pieces.estimate(), self._collapses.estimate())


class RunTally:
    """Counts a plan's rows, which must come in their order."""

    def __init__(self, plan: Plan) -> None:
        self.rows = 0
        self._labels = [variant.label for variant in plan.variants]
        self._pooled = Tally(plan.players)
        self._each = [Tally(plan.players) for _ in plan.variants]
        self._pairs = [PairTally() for _ in plan.variants[1:]]
        self._baseline: Summary | None = None  # the first design's latest game
        self._first_error: Row | None = None

    def add(self, row: Row) -> None:
        design, game = self.rows % len(self._each), row.result
        self.rows += 1
        self._pooled.add(game)
        self._each[design].add(game)
        if game.status == "error":
            self._first_error = self._first_error or row
        if design == 0:
            self._baseline = game
        elif self._baseline:
            self._pairs[design - 1].add(game, self._baseline)

    def totals(self) -> RunTotals:
        differences = [None, *(pair.difference() for pair in self._pairs)]
        designs = tuple(
            DesignTotals(label, tally.totals(), difference)
            for label, tally, difference in zip(self._labels, self._each, differences, strict=True)
        )
        return RunTotals(self._pooled.totals(), designs, self._first_error)
