"""Spreading a plan's games over processes or a Dask cluster, and getting the rows back in order."""

import sys
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from joblib import Parallel, delayed, parallel_config

from archsim.errors import ArchsimError, InputError, brief
from archsim.game.bots.loading import own_bot_modules
from archsim.game.record import Origin
from archsim.lab.bench.plan import Plan, Row
from archsim.lab.workers import local_parallel

CONNECT_S, WORKER_WAIT_S = 4, 10
DEATHS_ALLOWED = 2  # a game that kills this many workers when played alone is marked as an error


@dataclass(frozen=True)
class Pool:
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


@contextmanager
def local_pool(workers: int) -> Iterator[Pool]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"\d+ tasks ")  # joblib's remark on work dropped by an interrupt
        yield Pool(workers, lambda: local_parallel(workers), BrokenExecutor)


@contextmanager
def cluster_pool(address: str, plan: Plan) -> Iterator[Pool]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError('--scheduler needs Dask. Install it from the clone with: pip install ".[cluster]"') from None
    if not address.strip():
        raise InputError("--scheduler needs an address, such as tcp://HOST:8786.")
    try:
        client = Client(address, timeout=CONNECT_S)
    except ValueError as error:
        raise InputError(f"{brief(address)} is not a scheduler's address, such as tcp://HOST:8786: {error}") from None
    except (OSError, RuntimeError, TypeError):
        raise ArchsimError(f"No Dask scheduler answers at {address}. Start one with `dask scheduler`.") from None
    try:
        _prepare_workers(client, address, plan)
        with parallel_config("dask", client=client), warnings.catch_warnings():
            warnings.filterwarnings("ignore", r"\d+ tasks ")
            threads = sum(client.nthreads().values())
            yield Pool(threads, lambda: Parallel(-1, return_as="generator", batch_size=1), KilledWorker)
    except (CancelledError, OSError) as error:
        raise ArchsimError(f"The scheduler at {address} was lost ({type(error).__name__}). Run it again.") from None
    finally:
        client.close(timeout=CONNECT_S)


def _prepare_workers(client: Any, address: str, plan: Plan) -> None:
    try:
        client.wait_for_workers(1, timeout=WORKER_WAIT_S)
    except TimeoutError:
        raise ArchsimError(f"The scheduler has no workers. Start some with `dask worker {address}`.") from None

    def origin() -> object:  # local, so that it travels by value and runs where archsim is missing too
        try:
            from archsim.game.record import Origin
        except ImportError:
            return None
        return Origin.here().archsim, Origin.here().pymunk

    here = Origin.here()
    for worker, found in client.run(origin).items():
        if tuple(found or ()) != (here.archsim, here.pymunk):
            raise ArchsimError(f"Worker {worker} needs archsim {here.archsim} and pymunk {here.pymunk}, as here.")
    for name in own_bot_modules(plan.players):
        module = sys.modules[name]
        if "." not in name and not hasattr(module, "__path__") and module.__file__:
            client.upload_file(module.__file__)
