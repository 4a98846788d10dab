"""A pool of a Dask cluster's workers."""

import sys
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from joblib import Parallel, parallel_config

from archsim.errors import ArchsimError, InputError, brief
from archsim.game.bots.loading import own_bot_modules
from archsim.game.record import Origin
from archsim.lab.bench.plan import Plan, Row
from archsim.lab.bench.pool import Pool

CONNECT_S, WORKER_WAIT_S = 4, 10


@dataclass(frozen=True)
class ClusterPool(Pool):
    """Its scheduler can be lost too."""

    address: str

    def rows(self, plan: Plan, start: int, stop: int) -> Iterator[list[Row]]:
        # What the caller raises between two rows, such as a failure to write them, does not pass through here.
        with _reporting_loss(self.address):
            yield from super().rows(plan, start, stop)


@contextmanager
def cluster_pool(address: str, plan: Plan) -> Iterator[Pool]:
    if not isinstance(address, str) or not address.strip():
        raise InputError("--scheduler needs an address, such as tcp://HOST:8786.")
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError('--scheduler needs Dask. Install it from the clone with: pip install ".[cluster]"') from None
    try:
        client = Client(address, timeout=CONNECT_S)
    except ValueError as error:
        raise InputError(f"{brief(address)} is not a scheduler's address, such as tcp://HOST:8786: {error}") from None
    except (OSError, RuntimeError, TypeError):
        raise ArchsimError(f"No Dask scheduler answers at {address}. Start one with `dask scheduler`.") from None
    try:
        with _reporting_loss(address):
            _prepare_workers(client, address, plan)
            threads = sum(client.nthreads().values())
        with parallel_config("dask", client=client):
            yield ClusterPool(threads, lambda: Parallel(-1, return_as="generator", batch_size=1), KilledWorker, address)
    finally:
        client.close(timeout=CONNECT_S)


@contextmanager
def _reporting_loss(address: str) -> Iterator[None]:
    try:
        yield
    except (CancelledError, OSError) as error:
        raise ArchsimError(f"The scheduler at {address} was lost ({type(error).__name__}). Run it again.") from None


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
        return Origin.here().archsim, Origin.here().model_version, Origin.here().pymunk

    here = Origin.here()
    for worker, found in client.run(origin).items():
        if tuple(found or ()) != (here.archsim, here.model_version, here.pymunk):
            raise ArchsimError(f"Worker {worker} needs archsim {here.archsim} and pymunk {here.pymunk}, as here.")
    for name in own_bot_modules(plan.players):
        module = sys.modules.get(name)
        file = getattr(module, "__file__", None)
        # What a script or a notebook defines travels with the bot itself.
        if file and name != "__main__" and "." not in name and not hasattr(module, "__path__"):
            client.upload_file(file)
