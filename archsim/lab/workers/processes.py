"""How many processes a run uses, and how they report back."""

import inspect
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil
from joblib import Parallel, cpu_count, delayed
from joblib.externals.loky import ProcessPoolExecutor

from archsim.base.arguments import is_whole, plain
from archsim.base.errors import InputError, brief

MAX_JOBS = 1024
# The matrices are tiny, and every core has a worker already.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
KILL_GROUP_WHEN_INPUT_ENDS = "trap '' HUP TTIN TTOU; read line; kill -s KILL 0"
Progress = Callable[[int, int], None]  # done, of how many


def worker_count(jobs: int | None) -> int:
    if jobs is None or is_whole(jobs, -1, -1):
        return int(cpu_count())
    if not is_whole(jobs, 1, MAX_JOBS):
        raise InputError(
            f"{brief(plain(jobs))} workers is not possible. Allowed: 1 to {MAX_JOBS}, or -1 for every core."
        )
    return int(jobs)


def checked_progress(progress: Progress | None) -> Progress:
    if progress is None:
        return lambda done, total: None
    if isinstance(progress, type) or not _takes_two(progress):
        raise InputError(f"progress must be a function of (done, total), not {brief(progress)}.")
    return progress


def _takes_two(function: Progress) -> bool:
    try:
        inspect.signature(function).bind(0, 0)
    except TypeError:
        return False
    except ValueError:
        pass  # a built-in function that does not tell what it takes
    return True


def local_parallel(workers: int) -> Any:
    """A joblib.Parallel that yields results in order. Idle workers are reused unless the import path has changed."""
    setup = {"initializer": _start_worker, "initargs": (os.getpid(), list(sys.path))}
    return Parallel(workers, return_as="generator", batch_size=1, **setup)


def start_workers(workers: int) -> None:
    """Start those of `local_parallel` deaf to Ctrl-C, or one that comes as they load would print their tracebacks."""
    if workers == 1 or threading.current_thread() is not threading.main_thread():
        return
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)  # which they inherit
    try:
        ready = local_parallel(workers)(delayed(int)() for _ in range(workers))
    finally:
        signal.signal(signal.SIGINT, usual)
    list(ready)


class OwnedWorker:
    """One process, which only its owner interrupts. On POSIX neither it nor what it starts outlives the owner."""

    def __init__(self) -> None:
        # A process, since a thread cannot run while a bot holds the interpreter lock. The worker joins its group.
        self._watcher: subprocess.Popen[bytes] | None = None
        if os.name == "posix":
            self._watcher = subprocess.Popen(
                KILL_GROUP_WHEN_INPUT_ENDS, shell=True, stdin=subprocess.PIPE, process_group=0
            )
        env = {name: os.environ.get(name, value) for name, value in ONE_THREAD.items()}
        setup = (os.getpid(), list(sys.path), self._watcher.pid if self._watcher else None)
        self._executor = ProcessPoolExecutor(1, initializer=_start_owned_worker, initargs=setup, env=env)
        self._lock = threading.Lock()
        self._latest: Any = None

    def submit(self, function: Callable[..., Any], *arguments: object) -> Any:
        with self._lock:
            self._latest = self._executor.submit(function, *arguments)
            return self._latest

    def kill(self) -> None:
        with self._lock:
            # loky's own thread fails with a traceback if it is shut down before it has passed a call on.
            deadline, call = time.monotonic() + 1, self._latest
            while call and not (call.running() or call.done()) and time.monotonic() < deadline:
                time.sleep(0.001)
            self._executor.shutdown(kill_workers=True)
        if self._watcher:
            self._watcher.communicate(b"\n")


def _start_owned_worker(parent: int, path: list[str], group: int | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32" and group:
        with suppress(PermissionError):  # the group is gone, so the parent is too
            os.setpgid(0, group)
    _start_worker(parent, path)


def _start_worker(parent: int, path: list[str]) -> None:
    sys.path[:] = path
    with suppress(OSError):  # a program without a console has neither
        os.dup2(2, 1)  # standard output is for the parent's results
    sys.stdout = sys.stderr
    threading.Thread(target=_die_with, args=(parent,), daemon=True).start()


def _die_with(parent: int) -> None:
    """Asks after the process itself, because on Windows `getppid` goes on naming a dead parent."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    with suppress(psutil.Error):
        for child in psutil.Process().children(recursive=True):
            child.kill()
    os._exit(1)
