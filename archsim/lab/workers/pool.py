"""What every pool does: it calls a function on many items, and gives the results in the items' order."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NoReturn, TypeVar

import cloudpickle

from archsim.base.errors import ArchsimError
from archsim.lab.workers.last_word import Word

T = TypeVar("T")
R = TypeVar("R")
BATCHES_A_WORKER = 8  # under way at once, which bounds memory; and at least so many in all, to finish together


@dataclass(frozen=True)
class Lost:
    """An item has no result: it timed out, or else its worker died each time that it was tried."""

    timed_out: bool = False
    last_word: Word = None  # of one that timed out


class Pool(ABC):
    """Workers. Functions, items and results must pickle, and what a function raises is raised in the caller."""

    workers: int

    def map(self, function: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
        """All items are handed out at once, so a slow one holds up no worker. One that is lost ends the run."""
        singly = ([item] for item in items)
        return chain.from_iterable(self._in_order(function, singly, len(items), _give_up))

    def stream(
        self, function: Callable[[T], R], items: Sequence[T], largest_batch: int, if_lost: Callable[[T, Lost], R]
    ) -> Iterator[list[R]]:
        """For any number of items, in flat memory. `if_lost` makes what stands in for a missing result."""
        at_once = BATCHES_A_WORKER * self.workers
        size = max(min(len(items) // at_once, largest_batch), 1)
        batches = (items[start : start + size] for start in range(0, len(items), size))
        return self._in_order(function, batches, at_once, if_lost)

    @abstractmethod
    def _in_order(
        self,
        function: Callable[[T], R],
        batches: Iterable[Sequence[T]],
        at_once: int,
        if_lost: Callable[[T, Lost], R],
    ) -> Iterator[list[R]]:
        """The results of each batch, with no more than `at_once` batches under way."""


class ThisProcess(Pool):
    """For one worker and our own code, which needs no guarding."""

    workers = 1

    def _in_order(
        self,
        function: Callable[[T], R],
        batches: Iterable[Sequence[T]],
        at_once: int,
        if_lost: Callable[[T, Lost], R],
    ) -> Iterator[list[R]]:
        for batch in batches:
            yield [function(item) for item in batch]


class OtherProcesses(Pool):
    """A pool that sends its batches away, and waits for them."""

    def _in_order(
        self,
        function: Callable[[T], R],
        batches: Iterable[Sequence[T]],
        at_once: int,
        if_lost: Callable[[T, Lost], R],
    ) -> Iterator[list[R]]:
        packed = cloudpickle.dumps(function)
        under_way: deque[tuple[Sequence[T], Any]] = deque()

        def oldest() -> list[R]:
            batch, future = under_way.popleft()
            results = zip(batch, self._collect(packed, batch, future), strict=True)
            return [if_lost(item, result) if isinstance(result, Lost) else result for item, result in results]

        for batch in batches:
            under_way.append((batch, self._submit(packed, batch)))
            if len(under_way) >= at_once:
                yield oldest()
        while under_way:
            yield oldest()

    @abstractmethod
    def _submit(self, function: bytes, batch: Sequence[object]) -> Any:
        """Start a batch, and return its future."""

    @abstractmethod
    def _collect(self, function: bytes, batch: Sequence[object], future: Any) -> list[Any]:
        """Wait for a batch. Each item has its result, or the reason that it was lost."""


def _give_up(item: object, why: Lost) -> NoReturn:
    cause = "it timed out" if why.timed_out else "its worker died each time that it was tried"
    raise ArchsimError(f"A part of the work could not be done: {cause}. If memory is short, use fewer workers.")
