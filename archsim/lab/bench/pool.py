"""Spreading a plan's games over workers, and getting the rows back in order."""

from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from typing import Any

from joblib import delayed

from archsim.lab.bench.plan import Plan, Row
from archsim.lab.workers import local_parallel

DEATHS_ALLOWED = 2  # a game that kills this many workers when played alone is marked as an error


@dataclass(frozen=True)
class Pool:
    """Workers that play games, and survive each other's deaths."""

    workers: int
    parallel: Callable[[], Any]  # makes a joblib.Parallel that yields results in order
    death: type[BaseException]  # what it raises when a worker dies

    def rows(self, plan: Plan, start: int, stop: int) -> Iterator[list[Row]]:
        # Large enough that dispatch costs little, small enough that all workers finish together.
        largest = {"estimate": 50, "fast": 5}.get(plan.accuracy, 1)
        size = max(min((stop - start) // (8 * self.workers), largest), 1)
        while start < stop:
            chunks = (range(at, min(at + size, stop)) for at in range(start, stop, size))
            try:
                for rows in self.parallel()(delayed(plan.play)(chunk) for chunk in chunks):
                    start += len(rows)
                    yield rows
            except self.death:
                # Any game under way may have been the cause, so those are played one at a time.
                for index in range(start, min(start + 2 * size * self.workers, stop)):
                    start += 1
                    yield self._alone(plan, index)

    def _alone(self, plan: Plan, index: int) -> list[Row]:
        for _ in range(DEATHS_ALLOWED):
            try:
                return [row for rows in self.parallel()([delayed(plan.play)([index])]) for row in rows]
            except self.death:
                continue
        return [plan.failed(index, "its worker died each time that it was played")]


def local_pool(workers: int) -> Pool:
    return Pool(workers, lambda: local_parallel(workers), BrokenExecutor)
