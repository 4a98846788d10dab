"""Holding the static engine against stepping, on the same seeds, before a static run plays its own games.

Even where statics is good, one game in four ends on another turn. So only totals are compared, and a figure is
contradicted only if the whole 95% interval of a difference lies beyond what an estimate may be off by.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from archsim.files.versioned import Stored
from archsim.game.summary import GameSummary
from archsim.lab.bench.plan import BenchPlan
from archsim.lab.bench.playing import play_rows
from archsim.lab.bench.statistics import Mean, RunningMean, share
from archsim.lab.bench.totals import CAUSES
from archsim.lab.bench.withholding import Doubted
from archsim.lab.workers.pool import Pool
from archsim.physics.accuracy import solver_for

ACCURACY = "fast"
LOOKS = (16, 48, 96)  # games a design; the next look is taken only if this one leaves doubt
FEWEST = 5  # pairs from which anything is judged
ALLOWED = 0.10  # in a share of games or of falls, and as a share of the stepped games' mean length

Pair = tuple[GameSummary, GameSummary]  # static, stepped


class DesignCheck(Stored):
    """One design's games that both engines played without an error. Version 1 has no fields after `agrees`."""

    variant: str
    games: int
    static_collapsed: int
    stepped_collapsed: int
    static_pieces: int
    stepped_pieces: int
    agrees: bool | None  # None from too few games
    static_causes: dict[str, int] | None = None
    stepped_causes: dict[str, int] | None = None
    static_joints: dict[int, int] | None = None
    stepped_joints: dict[int, int] | None = None
    withheld: tuple[Doubted, ...] | None = None

    @property
    def contradicted(self) -> tuple[Doubted, ...]:
        return self.withheld or (("games",) if self.agrees is False else ())


class StaticCheck(Stored):
    """What check.json holds."""

    designs: tuple[DesignCheck, ...]

    @property
    def agrees(self) -> bool | None:
        verdicts = {design.agrees for design in self.designs}
        if False in verdicts:
            return False
        return None if None in verdicts else True


def held_to(plan: BenchPlan, check: StaticCheck | None) -> BenchPlan:
    """The plan whose rows lack what the check contradicts."""
    return replace(plan, withheld=tuple(design.contradicted for design in check.designs)) if check else plan


def check_by_stepping(plan: BenchPlan, pool: Pool) -> StaticCheck:
    """It does not depend on how many games the run has, so a run that is extended withholds the same."""
    stepped, designs = replace(plan, solver=solver_for(ACCURACY)), len(plan.variants)
    blocks = [variant.toy.arch.blocks for variant in plan.variants]
    pairs: list[list[Pair]] = [[] for _ in plan.variants]

    def played(engine: BenchPlan, indices: Sequence[int]) -> dict[int, GameSummary]:
        games = (row.result for batch in play_rows(pool, engine, indices) for row in batch)
        return {index: game for index, game in zip(indices, games, strict=True) if game.status != "error"}

    in_doubt, done = [True] * designs, 0
    for games in LOOKS:
        estimates = played(plan, [i for i in range(done * designs, games * designs) if in_doubt[i % designs]])
        for index, game in played(stepped, list(estimates)).items():
            pairs[index % designs].append((estimates[index], game))
        in_doubt, done = list(map(_leaves_doubt, pairs, blocks)), games
    return StaticCheck(designs=tuple(map(judged, (variant.label for variant in plan.variants), pairs, blocks)))


def judged(label: str, pairs: Sequence[Pair], blocks: int) -> DesignCheck:
    static, stepped = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    withheld = _beyond(pairs, blocks, _is_clear)
    return DesignCheck(
        variant=label,
        games=len(pairs),
        static_collapsed=sum(game.collapsed for game in static),
        stepped_collapsed=sum(game.collapsed for game in stepped),
        static_pieces=sum(game.pieces_placed for game in static),
        stepped_pieces=sum(game.pieces_placed for game in stepped),
        agrees=None if len(pairs) < FEWEST else not withheld,
        static_causes=Counter(game.cause for game in static if game.cause),
        stepped_causes=Counter(game.cause for game in stepped if game.cause),
        static_joints=Counter(game.joint for game in static if game.joint is not None),
        stepped_joints=Counter(game.joint for game in stepped if game.joint is not None),
        withheld=withheld,
    )


def _leaves_doubt(pairs: Sequence[Pair], blocks: int) -> bool:
    """Some figure seems too far off, but not yet clearly so."""
    seeming = _beyond(pairs, blocks, lambda gap: abs(gap.mean or 0) > ALLOWED)
    return seeming != _beyond(pairs, blocks, _is_clear)


def _is_clear(gap: Mean) -> bool:
    return (gap.low or 0) > ALLOWED or (gap.high or 0) < -ALLOWED


def _beyond(pairs: Sequence[Pair], blocks: int, is_too_far: Callable[[Mean], bool]) -> tuple[Doubted, ...]:
    found = dict.fromkeys(figure for figure, gap in _gaps(pairs, blocks) if is_too_far(gap))
    return ("games",) if "games" in found else tuple(found)


def _gaps(pairs: Sequence[Pair], blocks: int) -> Iterator[tuple[Doubted, Mean]]:
    """How far the estimate is above stepping, in each thing that is compared."""
    if len(pairs) < FEWEST:
        return
    games = list(zip(*pairs, strict=True))
    yield "games", _length_gap(pairs)
    yield "games", _share_gap([[game.collapsed for game in own] for own in games])
    yield "games", _share_gap([[game.status == "setup_fall" for game in own] for own in games])
    falls = [[game for game in own if game.collapsed] for own in games]
    for cause in CAUSES:
        yield "causes", _share_gap([[game.cause == cause for game in own] for own in falls])
    for joint in range(blocks + 1):
        # An error is mostly split between a joint and its mirror image, and shows sooner in both together.
        for joints in ({joint}, {joint, blocks - joint}):
            yield "joints", _share_gap([[game.joint in joints for game in own] for own in falls])


def _share_gap(static_and_stepped: Sequence[Sequence[bool]]) -> Mean:
    """With Newcombe's interval, which is made of each share's own and so holds for few games."""
    static, stepped = (share(sum(own), len(own)) for own in static_and_stepped)
    if static.share is None or stepped.share is None:
        return Mean(None, None, None)
    gap = static.share - stepped.share
    below = math.hypot(static.share - (static.low or 0), (stepped.high or 0) - stepped.share)
    above = math.hypot((static.high or 0) - static.share, stepped.share - (stepped.low or 0))
    return Mean(gap, gap - below, gap + above)


def _length_gap(pairs: Sequence[Pair]) -> Mean:
    gaps = RunningMean()
    for static, stepped in pairs:
        gaps.add(static.pieces_placed - stepped.pieces_placed)
    gap, length = gaps.estimate(), max(sum(stepped.pieces_placed for _, stepped in pairs) / len(pairs), 1)
    return Mean(*((value or 0) / length for value in (gap.mean, gap.low, gap.high)))
