"""Spreading a plan's games over workers, and getting the rows back in order."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from typing import Any

from archsim.lab.bench.guard import Guards
from archsim.lab.bench.plan import BenchPlan, GameRow

# Games in a batch: about a fifth of a second's worth, so that dispatch costs little and an interrupt loses little.
LARGEST_BATCH = {"estimate": 100, "fast": 10}
BATCHES_A_WORKER = 8  # under way at once, which bounds memory; and at least so many in all, to finish together


class Pool(ABC):
    """Workers that play games."""

    workers: int

    def rows(self, plan: BenchPlan, indices: Sequence[int]) -> Iterator[list[GameRow]]:
        largest = LARGEST_BATCH.get(plan.accuracy, 1)
        size = max(min(len(indices) // (BATCHES_A_WORKER * self.workers), largest), 1)
        under_way: deque[tuple[Sequence[int], Any]] = deque()
        for start in range(0, len(indices), size):
            batch = indices[start : start + size]
            under_way.append((batch, self._submit(plan, batch)))
            if len(under_way) >= BATCHES_A_WORKER * self.workers:
                yield self._collect(plan, *under_way.popleft())
        while under_way:
            yield self._collect(plan, *under_way.popleft())

    @abstractmethod
    def _submit(self, plan: BenchPlan, batch: Sequence[int]) -> Any:
        """Start a batch, and return its future."""

    @abstractmethod
    def _collect(self, plan: BenchPlan, batch: Sequence[int], future: Any) -> list[GameRow]:
        """Wait for a batch."""


class ThisProcess(Pool):
    """For one worker and built-in bots, which need no guarding."""

    workers = 1

    def _submit(self, plan: BenchPlan, batch: Sequence[int]) -> None:
        return None

    def _collect(self, plan: BenchPlan, batch: Sequence[int], future: None) -> list[GameRow]:
        return plan.play(batch)


class LocalPool(Pool):
    """Each thread only waits on its own process, so one's death does not touch another's games."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._threads, self._guards = ThreadPoolExecutor(workers), Guards()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._guards.close()

    def _submit(self, plan: BenchPlan, batch: Sequence[int]) -> Any:
        return self._threads.submit(self._guards.play, plan, batch)

    def _collect(self, plan: BenchPlan, batch: Sequence[int], future: Any) -> list[GameRow]:
        while True:
            try:
                rows: list[GameRow] = future.result(timeout=0.5)  # on Windows, Ctrl-C does not end a wait
                return rows
            except TimeoutError:
                if future.done():
                    return list(future.result())


@contextmanager
def local_pool(workers: int, plan: BenchPlan) -> Iterator[Pool]:
    if workers == 1 and plan.built_in:
        yield ThisProcess()
    else:
        with closing(LocalPool(workers)) as pool:
            yield pool
