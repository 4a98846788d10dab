"""A pool of a Dask cluster's workers."""

import multiprocessing
import time
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any
from weakref import WeakSet

from archsim.base.errors import ArchsimError, InputError, brief
from archsim.game.bots.loading import BOT_VERSIONS, own_bot_modules, single_file_of
from archsim.game.record import Origin
from archsim.lab.bench.guard import DIED, Guards
from archsim.lab.bench.plan import BenchPlan, GameRow
from archsim.lab.bench.pool import Pool

CONNECT_S, POLL_S = 4, 1
WORKER_WAIT_S = 10  # for the first worker
RETURN_WAIT_S = 20  # for one to come back when all are gone; Dask takes a few seconds to restart one

_guards: dict[str, Guards] = {}  # in a Dask worker, by run


class ClusterPool(Pool):
    """Its workers can all be lost, and its scheduler too."""

    def __init__(self, client: Any, address: str, workers: int) -> None:
        self.workers, self._client, self._address = workers, client, address
        self._run = uuid.uuid4().hex
        self._futures: WeakSet[Any] = WeakSet()  # those not yet collected
        self._packed: tuple[BenchPlan, bytes] | None = None

    def rows(self, plan: BenchPlan, indices: Sequence[int]) -> Iterator[list[GameRow]]:
        # What the caller raises between two rows, such as a failure to write them, does not pass through here.
        with _reporting_loss(self._address):
            yield from super().rows(plan, indices)

    def close_guards(self) -> None:
        if self._client.status == "running":
            with suppress(CancelledError, OSError):
                self._client.run(_close_guards, self._run, on_error="ignore", callback_timeout=CONNECT_S)

    def _submit(self, plan: BenchPlan, batch: Sequence[int]) -> Any:
        from distributed.protocol.pickle import dumps

        self._check_connected()
        if not self._packed or self._packed[0] is not plan:
            self._packed = plan, dumps(plan)
        future = self._client.submit(_play, self._run, _versions(), self._packed[1], batch, pure=False)
        self._futures.add(future)
        return future

    def _collect(self, plan: BenchPlan, batch: Sequence[int], future: Any) -> list[GameRow]:
        from distributed import KilledWorker

        try:
            return self._result(future)
        except KilledWorker:
            return [self._alone(plan, index) for index in batch]

    def _alone(self, plan: BenchPlan, index: int) -> GameRow:
        """Dask blames all that a dead worker had been given, so a suspect is tried with nothing else under way."""
        from distributed import KilledWorker

        for future in list(self._futures):
            with suppress(KilledWorker):
                self._result(future)
        try:
            return self._result(self._submit(plan, [index]))[0]
        except KilledWorker:  # raised only after several deaths
            return plan.failed(index, DIED)

    def _result(self, future: Any) -> list[GameRow]:
        last_seen = time.monotonic()
        while True:
            with suppress(TimeoutError):
                return list(future.result(timeout=POLL_S))
            self._check_connected()
            if threads := sum(self._client.nthreads().values()):
                self.workers, last_seen = threads, time.monotonic()
            elif time.monotonic() - last_seen > RETURN_WAIT_S:
                raise ArchsimError(
                    f"All workers of the scheduler at {self._address} are gone. "
                    f"Start some with `dask worker {self._address}`, and run it again."
                )

    def _check_connected(self) -> None:
        if self._client.status != "running":
            raise ConnectionError


@contextmanager
def cluster_pool(address: str, plan: BenchPlan) -> Iterator[Pool]:
    if not isinstance(address, str) or not address.strip():
        raise InputError("--scheduler needs an address, such as tcp://HOST:8786.")
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs Dask. Install it from the clone with: pip install ".[cluster]"') from None
    try:
        client = Client(address, timeout=CONNECT_S, set_as_default=False)
    except ValueError as error:
        raise InputError(f"{brief(address)} is not a scheduler's address, such as tcp://HOST:8786: {error}") from None
    except (OSError, RuntimeError, TypeError):
        raise ArchsimError(f"No Dask scheduler answers at {address}. Start one with `dask scheduler`.") from None
    try:
        with _reporting_loss(address):
            _prepare_workers(client, address, plan)
            pool = ClusterPool(client, address, max(sum(client.nthreads().values()), 1))
        try:
            yield pool
        finally:
            if not plan.built_in:
                pool.close_guards()
    finally:
        client.close(timeout=CONNECT_S)


@contextmanager
def _reporting_loss(address: str) -> Iterator[None]:
    try:
        yield
    except (CancelledError, OSError) as error:
        raise ArchsimError(f"The scheduler at {address} was lost ({type(error).__name__}). Run it again.") from None


def _versions() -> str:
    here = Origin.here()
    bots = ", ".join(f"{bot} {version}" for bot, version in BOT_VERSIONS.items())
    return f"archsim {here.archsim} (model {here.model_version}, {bots}) and pymunk {here.pymunk}"


def _prepare_workers(client: Any, address: str, plan: BenchPlan) -> None:
    try:
        client.wait_for_workers(1, timeout=WORKER_WAIT_S)
    except TimeoutError:
        raise ArchsimError(f"The scheduler has no workers. Start some with `dask worker {address}`.") from None

    def versions() -> str | None:  # local, so that it travels by value and runs where archsim is missing too
        try:
            from archsim.lab.bench.cluster import _versions as theirs
        except ImportError:
            return None
        return theirs()

    for worker, found in client.run(versions).items():
        if found != _versions():
            raise ArchsimError(f"Worker {worker} needs {_versions()}, as here.")
    of_objects = {type(seat).__module__ for seat in plan.seats}
    for module in own_bot_modules(plan.players):
        # What a script or a notebook defines travels with the bot itself.
        if file := single_file_of(module):
            client.upload_file(file, load=module in of_objects)  # a named bot is for the guarded process alone


def _play(run: str, versions: str, packed_plan: bytes, batch: Sequence[int]) -> list[GameRow]:
    """Runs on a Dask worker, which may have joined since the start."""
    if versions != _versions():
        raise ArchsimError(f"A worker that joined has {_versions()}. It needs {versions}, as here.")
    plan = _unpacked(run, packed_plan)
    if plan.built_in:
        return plan.play(batch)
    # A daemon may have no children, lest they outlive it. Ours die with their parent.
    multiprocessing.current_process().daemon = False
    return _guards.setdefault(run, Guards()).play(plan, batch)


@lru_cache(maxsize=4)
def _unpacked(run: str, packed_plan: bytes) -> BenchPlan:
    from distributed.protocol.pickle import loads

    plan: BenchPlan = loads(packed_plan)
    return plan


def _close_guards(run: str) -> None:
    _guards.setdefault(run, Guards()).close()  # it stays, to turn away a batch that comes late
