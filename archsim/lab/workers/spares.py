"""Idle workers, kept for the next run. Starting one takes longer than a small stress test."""

import atexit
import os
import sys
import threading
from contextlib import suppress

from archsim.lab.workers.process import WorkerProcess

KEPT_S = 300

_spares: dict[WorkerProcess, threading.Timer] = {}  # whoever pops one has it, so threads need no lock


def keep_spare(process: WorkerProcess) -> None:
    """Only for one that has run no user's code."""
    timer = _spares[process] = threading.Timer(KEPT_S, _dismiss, [process])
    timer.daemon = True
    timer.start()


def take_spare() -> WorkerProcess | None:
    with suppress(KeyError):
        while True:
            process, timer = _spares.popitem()
            timer.cancel()
            if process.is_alive() and process.import_path == sys.path:
                return process
            process.kill()
    return None


def _dismiss(process: WorkerProcess) -> None:
    if _spares.pop(process, None):
        process.kill()


@atexit.register
def _dismiss_all() -> None:
    for process in list(_spares):
        _dismiss(process)


def _disown_all() -> None:
    while _spares:
        _spares.popitem()[0].disown()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown_all)
