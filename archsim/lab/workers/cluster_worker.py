"""What runs on a Dask worker. It hands each batch to a process of its own, just as the local pool does."""

import pickle
import threading

import cloudpickle

from archsim.base.errors import ArchsimError, InputError
from archsim.lab.workers.supervisor import Supervisor
from archsim.lab.workers.user_code import CannotLoad
from archsim.lab.workers.versions import our_version

ABANDONED_S = 30  # without a batch, after which a run's processes and files go. A run that was killed cannot say so

_supervisors: dict[str, Supervisor] = {}  # by run. One that is closed stays, to turn away a batch that comes late
_timers: dict[str, threading.Timer] = {}


def run_batch(run: str, version: str, work: bytes) -> bytes:
    """Work and results are bytes, so that Dask neither looks into them nor changes their types."""
    from distributed import get_worker

    worker = get_worker()
    if version != our_version():  # it has joined since the start
        raise ArchsimError(f"Worker {worker.address} has {our_version()}. It needs {version}, as here.")
    supervisor = _supervisors.setdefault(run, Supervisor(worker.local_directory))
    try:
        return bytes(cloudpickle.dumps(supervisor.run(*pickle.loads(work))))
    except CannotLoad as error:
        raise InputError(
            f"Worker {worker.address}: {str(error).rstrip('.')}. Only a single file is sent to a cluster. "
            "Install your packages, and all that they import, on every worker as they are here."
        ) from None
    finally:
        _stop_timer(run)
        timer = _timers[run] = threading.Timer(ABANDONED_S, supervisor.release_idle)
        timer.daemon = True
        timer.start()


def end_run(run: str) -> None:
    _supervisors.setdefault(run, Supervisor()).close()
    _stop_timer(run)


def _stop_timer(run: str) -> None:
    if timer := _timers.pop(run, None):
        timer.cancel()
