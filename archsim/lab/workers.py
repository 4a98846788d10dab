"""How many processes a run uses, and how they report back."""

import inspect
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from joblib import Parallel, cpu_count

from archsim.arguments import is_whole, plain
from archsim.errors import InputError, brief

MAX_JOBS = 1024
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


def _start_worker(parent: int, path: list[str]) -> None:
    sys.path[:] = path

    def die_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.getppid() == parent:
        threading.Thread(target=die_with_parent, daemon=True).start()
