"""A run's processes on one machine: starting them, and replacing those that die or overstay."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

from archsim.base.errors import ArchsimError
from archsim.lab.workers import serving
from archsim.lab.workers.pool import Lost
from archsim.lab.workers.process import WorkerDied, WorkerOverdue, WorkerProcess
from archsim.lab.workers.spares import keep_spare, take_spare
from archsim.lab.workers.user_code import PackedCode
from archsim.lab.workers.versions import package_of, users_sources

DEATHS_ALLOWED = 2  # an item that kills this many workers when it is tried alone is lost


class Supervisor:
    """Each thread that calls `run` has a process to itself, so one's death does not touch another's work."""

    def __init__(self, scratch: str | None = None) -> None:
        self._scratch = scratch
        self._lock = threading.Lock()
        self._idle: list[WorkerProcess] = []
        self._busy: set[WorkerProcess] = set()
        self._closed = self._ran_user_code = False
        self._sources: dict[str, str] | None = None  # as the first process found them

    def run(self, function: bytes, items: Sequence[object], code: PackedCode | None) -> list[Any]:
        """Each item's result, or the reason that it was lost. All calls must give the same `code`."""
        if not code and len(items) > 1:  # nothing is timed, so they can go together
            with suppress(WorkerDied), self._holding(function, code) as process:
                return list(process.call(serving.call_each, items))
        return [self._alone(function, item, code) for item in items]

    def release_idle(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, []
        for process in idle:
            if self._ran_user_code:
                process.kill()
            else:
                keep_spare(process)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            busy = list(self._busy)
        for process in busy:
            process.kill()
        self.release_idle()

    def _alone(self, function: bytes, item: object, code: PackedCode | None) -> Any:
        timeout_s = code.timeout_s if code else None
        for _ in range(DEATHS_ALLOWED):
            try:
                with suppress(WorkerDied), self._holding(function, code) as process:
                    return process.call(serving.call_one, item, timeout_s, timeout_s=timeout_s)
            except WorkerOverdue as overdue:
                return Lost(timed_out=True, last_word=overdue.last_word)
        return Lost()

    @contextmanager
    def _holding(self, function: bytes, code: PackedCode | None) -> Iterator[WorkerProcess]:
        """A process that is ready for items. The time that it takes to start is no item's."""
        process = self._prepared(function, code)
        try:
            yield process
        except BaseException:
            self._discard(process)
            raise
        with self._lock:
            self._busy.remove(process)
            if not self._closed:
                self._idle.append(process)

    def _prepared(self, function: bytes, code: PackedCode | None) -> WorkerProcess:
        for _ in range(DEATHS_ALLOWED):
            process = self._take(code)
            death = ArchsimError("A worker dies as it starts, or as it unpickles its work.")
            try:
                if code and process.function is None:
                    process.call(serving.unpack_user_code, code)
                    death = code.cannot_load("the import ends its process")
                    _load(process, code)
                if process.function != function:
                    process.call(serving.hold, function)
                    process.function = function
                return process
            except BaseException as error:
                self._discard(process)
                if not isinstance(error, WorkerDied):
                    raise
        raise death

    def _take(self, code: PackedCode | None) -> WorkerProcess:
        with self._lock:
            if self._closed:
                raise CancelledError
            if self._idle:
                process = self._idle.pop()
            elif code:
                self._check_unchanged(code)
                self._ran_user_code = True
                process = WorkerProcess(code.sources, self._scratch)
            else:
                process = take_spare() or WorkerProcess({}, None)
            self._busy.add(process)
            return process

    def _check_unchanged(self, code: PackedCode) -> None:
        """A process that starts in mid-run reads the user's files afresh. A cluster's workers are sent theirs."""
        sources = {} if self._scratch else users_sources({package_of(module) for module in code.modules})
        if self._sources not in (None, sources):
            raise ArchsimError(f"The code of {code.name} was changed during the run, so the run was stopped.")
        self._sources = sources

    def _discard(self, process: WorkerProcess) -> None:
        process.kill()
        with self._lock:
            self._busy.remove(process)


def _load(process: WorkerProcess, code: PackedCode) -> None:
    try:
        process.call(serving.load_user_code, code, timeout_s=code.timeout_s)
    except WorkerOverdue:
        raise code.cannot_load(f"the import outlasts the timeout of {code.timeout_s:g} s") from None
    process.call(serving.check_imports)
