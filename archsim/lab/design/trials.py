"""Playing games with the toys that a search proposes, on all workers, and counting the work."""

import operator
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from archsim.base.errors import InputError
from archsim.lab.bench.plan import BenchPlan, GameRow
from archsim.lab.design.measures import SEATS
from archsim.lab.design.order import Order
from archsim.lab.variants import Variant
from archsim.lab.workers.pool import Pool
from archsim.physics.accuracy import SOLVERS
from archsim.physics.fitting import check_masses
from archsim.statics.forecast import shared_statics
from archsim.toy.geometry import geometry_of
from archsim.toy.spec.model import Toy
from archsim.toy.spec.reading import load_toy
from archsim.toy.spec.scatter import Scatter

ACCURACY = "fast"
LEAST_MARGIN = 0.002  # of the empty arch's weight. With less, whether it stands is up to the solver


class PlayMethod(NamedTuple):
    """A way to play a game, and what it costs."""

    bot: str
    stepped: bool
    work_a_piece: float  # about the milliseconds that one of the slower toys takes. Work stands in for the clock
    games_a_task: int


ESTIMATE = PlayMethod("bot:random", False, 0.2, 50)
CAREFUL_ESTIMATE = PlayMethod("bot:careful", False, 4, 4)
STEPPING = PlayMethod("bot:random", True, 4, 5)
CAREFUL_STEPPING = PlayMethod("bot:careful", True, 8, 2)
WORK_A_TOY = 15  # to build one, as each scattered game must


@dataclass(frozen=True)
class BuiltToy:
    """A toy at one point of the search, and whether it is worth a game."""

    toy: Toy | None
    fault: str | None = None
    shortfall: float = 0.0  # how far it is from being rid of its fault, in no unit
    reserve: float = 0.0  # the empty margin, as a share of the arch's weight


def build(order: Order, values: Mapping[str, float]) -> BuiltToy:
    try:
        toy = load_toy(order.toy, values)
        check_masses(toy)
    except InputError as error:
        return BuiltToy(None, str(error).partition("\n")[0], 2.0)
    statics = shared_statics(geometry_of(toy))
    reserve = statics.margin(statics.empty, 0) / statics.arch_g
    too_high = 0.0 if toy.base.fixed else statics.offset(statics.empty).imag / toy.base.rolling_radius_cm
    shortfall = min(10 * max(LEAST_MARGIN - reserve, 0) + max(too_high, 0), 1.9)
    if reserve < LEAST_MARGIN:
        return BuiltToy(toy, "The empty arch does not stand.", shortfall, reserve)
    return BuiltToy(toy, "The toy is top-heavy." if too_high > 0 else None, shortfall, reserve)


def first_seed(order: Order, purpose: str) -> int:
    """Each purpose has games of its own, so none that confirms a toy was seen in choosing it."""
    return random.Random(f"design/{order.seed}/{purpose}").randrange(10**9)


class TrialGames:
    """Results come in the order asked for, so they are the same for any number of workers."""

    def __init__(self, scatter: Scatter, pool: Pool, on_work: Callable[[float], None]) -> None:
        self.work = 0.0
        self._scatter, self._pool, self._on_work = scatter, pool, on_work

    def play(self, toys: Sequence[Toy], how: PlayMethod, seed: int, games: range) -> list[list[GameRow]]:
        solver = SOLVERS[ACCURACY] if how.stepped else None
        plans = [
            BenchPlan((Variant("", toy),), (how.bot,) * SEATS, seed, 0, solver, scatter=self._scatter) for toy in toys
        ]
        tasks = [
            (index, games[start : start + how.games_a_task])
            for index in range(len(plans))
            for start in range(0, len(games), how.games_a_task)
        ]
        played: list[list[GameRow]] = [[] for _ in toys]
        results = self._pool.map(operator.call, [partial(plans[index].play, batch) for index, batch in tasks])
        for (index, _), rows in zip(tasks, results, strict=True):
            played[index] += rows
            self.work += how.work_a_piece * sum(row.result.pieces_placed + 1 for row in rows)
            self.work += WORK_A_TOY * (len(rows) if self._scatter else 1)
            self._on_work(self.work)
        return played
