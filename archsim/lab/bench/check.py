"""Holding the static engine's first games against the same games, stepped.

Even where statics is good, one game in four ends on another turn. So only totals are compared, and a design
disagrees only if the whole 95% interval of a difference lies beyond what an estimate may be off by.
"""

from collections.abc import Sequence
from dataclasses import replace

from archsim.files.versioned import Stored
from archsim.game.summary import GameSummary
from archsim.lab.bench.plan import BenchPlan, GameRow
from archsim.lab.bench.playing import play_rows
from archsim.lab.bench.statistics import RunningMean, share
from archsim.lab.workers.pool import Pool
from archsim.physics.accuracy import solver_for

ACCURACY = "fast"
FIRST_LOOK, CLOSER_LOOK = 8, 32  # games a design; the second only if the first leaves doubt
FEWEST = 5  # pairs from which anything is judged
SHARE_ALLOWED = 0.15  # of games, in the share that collapse
LENGTH_ALLOWED = 0.10  # of the stepped games' mean length

Pair = tuple[GameSummary, GameSummary]  # static, stepped


class DesignCheck(Stored):
    """One design's games that both engines played without an error."""

    variant: str
    games: int
    static_collapsed: int
    stepped_collapsed: int
    static_pieces: int
    stepped_pieces: int
    agrees: bool | None  # None from too few games


class StaticCheck(Stored):
    """What check.json holds."""

    designs: tuple[DesignCheck, ...]

    @property
    def agrees(self) -> bool | None:
        verdicts = {design.agrees for design in self.designs}
        if False in verdicts:
            return False
        return None if None in verdicts else True


def check_by_stepping(plan: BenchPlan, first_rows: Sequence[GameRow], pool: Pool) -> StaticCheck:
    """`first_rows` are the run's, up to `CLOSER_LOOK` games of each design."""
    stepped, designs = replace(plan, solver=solver_for(ACCURACY)), len(plan.variants)
    pairs: list[list[Pair]] = [[] for _ in plan.variants]

    def step(wanted: Sequence[int]) -> None:
        indices = [index for index in wanted if first_rows[index].result.status != "error"]
        rows = (row for batch in play_rows(pool, stepped, indices) for row in batch)
        for index, row in zip(indices, rows, strict=True):
            if row.result.status != "error":
                pairs[index % designs].append((first_rows[index].result, row.result))

    every = range(len(first_rows))
    step(every[: FIRST_LOOK * designs])
    in_doubt = [_leaves_doubt(found) for found in pairs]
    step([index for index in every[FIRST_LOOK * designs :] if in_doubt[index % designs]])
    return StaticCheck(designs=tuple(map(judged, (variant.label for variant in plan.variants), pairs)))


def _leaves_doubt(pairs: Sequence[Pair]) -> bool:
    found = judged("", pairs)
    return (
        found.games < FEWEST
        or found.static_collapsed != found.stepped_collapsed
        or abs(found.static_pieces - found.stepped_pieces) > LENGTH_ALLOWED * found.stepped_pieces
    )


def judged(label: str, pairs: Sequence[Pair]) -> DesignCheck:
    return DesignCheck(
        variant=label,
        games=len(pairs),
        static_collapsed=sum(static.collapsed for static, _ in pairs),
        stepped_collapsed=sum(stepped.collapsed for _, stepped in pairs),
        static_pieces=sum(static.pieces_placed for static, _ in pairs),
        stepped_pieces=sum(stepped.pieces_placed for _, stepped in pairs),
        agrees=None if len(pairs) < FEWEST else not (_shares_differ(pairs) or _lengths_differ(pairs)),
    )


def _shares_differ(pairs: Sequence[Pair]) -> bool:
    excess = abs(sum(static.collapsed - stepped.collapsed for static, stepped in pairs))
    return (share(excess, len(pairs)).low or 0) > SHARE_ALLOWED


def _lengths_differ(pairs: Sequence[Pair]) -> bool:
    gaps = RunningMean()
    for static, stepped in pairs:
        gaps.add(static.pieces_placed - stepped.pieces_placed)
    gap = gaps.estimate()
    allowed = LENGTH_ALLOWED * sum(stepped.pieces_placed for _, stepped in pairs) / len(pairs)
    return (gap.low or 0) > allowed or (gap.high or 0) < -allowed
