"""What a factory's errors cost: a scattered run's first games, played again with no error and with each alone."""

import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from archsim.files.versioned import Stored
from archsim.game.summary import GameSummary
from archsim.lab.bench.plan import BenchPlan, GameRow, is_unbuilt
from archsim.lab.bench.playing import play_rows
from archsim.lab.bench.statistics import Mean, RunningMean, Share, share
from archsim.lab.workers.pool import Pool
from archsim.toy.spec.scatter import Scatter

MOST_COMPARED = 500  # games a design. Each is played up to seven more times

Games = Sequence[GameSummary]  # of one design, by seed


class GameLengths(Stored):
    """How the pieces placed spread over some games. The percentiles are lengths that occurred."""

    mean: float
    sd: float
    p10: int
    p50: int
    p90: int
    games_by_pieces: tuple[int, ...]  # from 0 pieces up


class ScatterEffect(Stored):
    """One design's compared games under one scatter. A toy that cannot be built counts as 0 pieces."""

    standing_share: Share
    lengths: GameLengths | None  # None if every game failed
    pieces_lost: Mean  # against the same seeds without scatter


class DesignCosts(Stored):
    """One design without errors, with all, and with each alone."""

    games: int
    without: ScatterEffect
    together: ScatterEffect
    alone: dict[str, ScatterEffect]  # by key, the costliest first
    costliest: str | None  # None if no error shortens the game
    costliest_is_clear: bool  # its cost is above 0, and above each other error's, by the whole 95% interval


class ScatterCosts(Stored):
    """What scatter.json holds."""

    designs: tuple[DesignCosts, ...]


def further_games(plan: BenchPlan, games: int) -> int:
    """How many `costs_of` plays for a run of this many games a design."""
    return len(_others(plan.scatter)) * min(games, MOST_COMPARED) * len(plan.variants)


def costs_of(plan: BenchPlan, first_rows: Sequence[GameRow], pool: Pool, played: Callable[[int], None]) -> ScatterCosts:
    """`first_rows` are the run's. `played` is told how many further games have been played so far."""
    results, done = {plan.scatter: [row.result for row in first_rows]}, 0
    for scatter in _others(plan.scatter):
        results[scatter] = []
        for rows in play_rows(pool, replace(plan, scatter=scatter), range(len(first_rows))):
            results[scatter] += [row.result for row in rows]
            done += len(rows)
            played(done)

    def of_design(design: int) -> DesignCosts:
        own = {scatter: games[design :: len(plan.variants)] for scatter, games in results.items()}
        alone = {each.key: own[Scatter((each,))] for each in plan.scatter.tolerances}
        return compared(own[Scatter()], own[plan.scatter], alone)

    return ScatterCosts(designs=tuple(map(of_design, range(len(plan.variants)))))


def _others(scatter: Scatter) -> list[Scatter]:
    wanted = [Scatter(), *(Scatter((each,)) for each in scatter.tolerances)]
    return [other for other in wanted if other != scatter]


def compared(without: Games, together: Games, alone: Mapping[str, Games]) -> DesignCosts:
    effects = {key: _effect(games, without) for key, games in alone.items()}
    worst, *others = ranked = sorted(effects, key=lambda key: -(effects[key].pieces_lost.mean or 0))
    leads = [_pieces_lost(alone[worst], rival) for rival in (without, *(alone[key] for key in others))]
    return DesignCosts(
        games=len(without),
        without=_effect(without, without),
        together=_effect(together, without),
        alone={key: effects[key] for key in ranked},
        costliest=worst if (leads[0].mean or 0) > 0 else None,
        costliest_is_clear=all((lead.low or 0) > 0 for lead in leads),
    )


def _counts(game: GameSummary) -> bool:
    """A bot's crash or a timeout says nothing of the toy."""
    return game.status != "error" or is_unbuilt(game)


def _effect(games: Games, without: Games) -> ScatterEffect:
    lengths = [game.pieces_placed for game in games if _counts(game)]
    standing = sum(game.status not in ("error", "setup_fall") for game in games)
    return ScatterEffect(
        standing_share=share(standing, len(lengths)),
        lengths=_lengths(lengths) if lengths else None,
        pieces_lost=_pieces_lost(games, without),
    )


def _lengths(pieces: list[int]) -> GameLengths:
    p10, p50, p90 = np.percentile(pieces, [10, 50, 90], method="inverted_cdf").tolist()
    mean, sd = statistics.fmean(pieces), statistics.pstdev(pieces)
    return GameLengths(mean=mean, sd=sd, p10=p10, p50=p50, p90=p90, games_by_pieces=np.bincount(pieces).tolist())


def _pieces_lost(games: Games, baseline: Games) -> Mean:
    lost = RunningMean()
    for game, other in zip(games, baseline, strict=True):
        if _counts(game) and _counts(other):
            lost.add(other.pieces_placed - game.pieces_placed)
    return lost.estimate()
