"""How many processes a run uses, and how they report back."""

import os
import threading
import time
from collections.abc import Callable

from joblib import cpu_count

from archsim.errors import InputError

MAX_JOBS = 1024
Progress = Callable[[int, int], None]  # done, of how many


def worker_count(jobs: int | None) -> int:
    if jobs is None or jobs == -1:
        return int(cpu_count())
    if not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"{jobs} workers is not possible. Allowed: 1 to {MAX_JOBS}, or -1 for every core.")
    return jobs


def die_with(parent: int) -> None:
    """Start a worker so that it does not outlive a parent that is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.getppid() == parent:
        threading.Thread(target=watch, daemon=True).start()
