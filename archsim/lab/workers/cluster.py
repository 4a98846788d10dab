"""A pool of a Dask cluster's workers.

A user's files travel inside the tasks, and are never uploaded. The scheduler drops a client's tasks when it goes, so
they are withdrawn however a run ends.
"""

import pickle
import time
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from weakref import WeakSet

import cloudpickle

from archsim.base.errors import ArchsimError, InputError, brief
from archsim.lab.workers.cluster_worker import end_run, run_batch
from archsim.lab.workers.local import local_pool
from archsim.lab.workers.pool import Lost, OtherProcesses, Pool
from archsim.lab.workers.serving import user_code_requirements
from archsim.lab.workers.user_code import PackedCode
from archsim.lab.workers.versions import our_version

CONNECT_S, POLL_S = 4, 1
WORKER_WAIT_S = 10  # for the first worker
RETURN_WAIT_S = 20  # for one to come back when all are gone; Dask takes a few seconds to restart one


class ClusterPool(OtherProcesses):
    """Its workers can all be lost, and its scheduler too."""

    def __init__(self, client: Any, address: str, code: PackedCode | None) -> None:
        self.workers, self._client, self._address, self._code = 1, client, address, code
        self._run = uuid.uuid4().hex
        self._futures: WeakSet[Any] = WeakSet()  # those not yet collected

    def check_workers(self) -> None:
        """Refuse the run unless every worker has our code, and the user's."""

        def version() -> str:  # local, so that it travels by value and runs where archsim is missing too
            try:
                from archsim.lab.workers.versions import our_version as theirs
            except ImportError:
                return "no archsim, or an older one"
            return theirs()

        with self._reporting_loss():
            try:
                self._client.wait_for_workers(1, timeout=WORKER_WAIT_S)
            except TimeoutError:
                raise ArchsimError(f"The scheduler has no workers. {self._how_to_start_workers}.") from None
            versions = self._client.run(version)
            self.workers = max(self._threads(), 1)
        for worker, found in versions.items():
            if found != our_version():
                raise ArchsimError(f"Worker {worker} has {found}. It needs {our_version()}, as here.")
        if self._code:
            anything = cloudpickle.dumps(bool)  # any work makes a process load the code, or refuse it
            for future in [self._submit(anything, [0], worker) for worker in versions]:
                self._collect(anything, [0], future)

    def close(self) -> None:
        if self._client.status == "running":
            with suppress(CancelledError, OSError):
                self._client.cancel(list(self._futures))
                self._client.run(end_run, self._run, on_error="ignore", callback_timeout=CONNECT_S)

    def _submit(self, function: bytes, batch: Sequence[object], worker: str | None = None) -> Any:
        work = cloudpickle.dumps((function, batch, self._code))
        where = {"workers": [worker], "allow_other_workers": True} if worker else {}
        with self._reporting_loss():
            self._check_connected()
            future = self._client.submit(run_batch, self._run, our_version(), work, pure=False, **where)
        self._futures.add(future)
        return future

    def _collect(self, function: bytes, batch: Sequence[object], future: Any) -> list[Any]:
        from distributed import KilledWorker

        with self._reporting_loss():
            try:
                return self._result(future)
            except KilledWorker:
                return [self._alone(function, item) for item in batch]

    def _alone(self, function: bytes, item: object) -> Any:
        """Dask blames all that a dead worker had been given, so a suspect is tried with nothing else under way."""
        from distributed import KilledWorker

        for future in list(self._futures):
            with suppress(KilledWorker):
                self._result(future)
        try:
            return self._result(self._submit(function, [item]))[0]
        except KilledWorker:  # raised only after several deaths
            return Lost()

    def _result(self, future: Any) -> list[Any]:
        last_seen = time.monotonic()
        while True:
            with suppress(TimeoutError):
                return list(pickle.loads(future.result(timeout=POLL_S)))
            self._check_connected()
            if threads := self._threads():
                self.workers, last_seen = threads, time.monotonic()
            elif time.monotonic() - last_seen > RETURN_WAIT_S:
                raise ArchsimError(
                    f"All workers of the scheduler at {self._address} are gone. "
                    f"{self._how_to_start_workers}, and run it again."
                )

    @property
    def _how_to_start_workers(self) -> str:
        return f"Start some with `dask worker {self._address}`"

    def _threads(self) -> int:
        return int(sum(self._client.nthreads().values()))

    def _check_connected(self) -> None:
        if self._client.status != "running":
            raise ConnectionError

    @contextmanager
    def _reporting_loss(self) -> Iterator[None]:
        try:
            yield
        except (CancelledError, OSError) as error:
            lost = f"The scheduler at {self._address} was lost ({type(error).__name__})."
            raise ArchsimError(f"{lost} Run it again.") from None


@contextmanager
def cluster_pool(address: str, code: PackedCode | None) -> Iterator[Pool]:
    if not isinstance(address, str) or not address.strip():
        raise InputError("--scheduler needs an address, such as tcp://HOST:8786.")
    code = _for_other_machines(code) if code else None
    client = _connect(address)
    try:
        with closing(ClusterPool(client, address, code)) as pool:
            pool.check_workers()
            yield pool
    finally:
        client.close(timeout=CONNECT_S)


def _for_other_machines(code: PackedCode) -> PackedCode:
    """With its single files, and with the versions of all that it may import here."""
    with local_pool(1, code) as here:
        (requirements,) = here.map(user_code_requirements, [None])
    files = [Path(file) for file in code.modules.values() if file]
    return replace(code, sources={file.name: file.read_bytes() for file in files}, requirements=requirements)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs Dask. Install it from the clone with: pip install ".[cluster]"') from None
    try:
        return Client(address, timeout=CONNECT_S, set_as_default=False)
    except ValueError as error:
        raise InputError(f"{brief(address)} is not a scheduler's address, such as tcp://HOST:8786: {error}") from None
    except (OSError, RuntimeError, TypeError):
        raise ArchsimError(f"No Dask scheduler answers at {address}. Start one with `dask scheduler`.") from None
