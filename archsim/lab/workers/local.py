"""A pool of processes on this machine."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import closing, contextmanager
from queue import SimpleQueue
from typing import Any

from archsim.base.interrupts import uninterrupted
from archsim.lab.workers.pool import OtherProcesses, Pool
from archsim.lab.workers.supervisor import Supervisor
from archsim.lab.workers.user_code import PackedCode

Results = Future[list[Any]]


class LocalPool(OtherProcesses):
    """A thread waits on each process. ThreadPoolExecutor would refuse work once the program's main thread has ended."""

    def __init__(self, workers: int, code: PackedCode | None) -> None:
        self.workers, self._code = workers, code
        self._supervisor, self._threads = Supervisor(), 0
        self._waiting: SimpleQueue[tuple[bytes, Sequence[object], Results] | None] = SimpleQueue()

    def close(self) -> None:
        with uninterrupted():
            self._supervisor.close()
            for _ in range(self._threads):
                self._waiting.put(None)

    def _submit(self, function: bytes, batch: Sequence[object]) -> Results:
        future: Results = Future()
        self._waiting.put((function, batch, future))
        if self._threads < self.workers:
            self._threads += 1
            threading.Thread(target=self._work, daemon=True).start()
        return future

    def _collect(self, function: bytes, batch: Sequence[object], future: Results) -> list[Any]:
        while not future.done():
            wait([future], timeout=0.5)  # on Windows, Ctrl-C does not end a wait
        return future.result()

    def _work(self) -> None:
        for function, batch, future in iter(self._waiting.get, None):
            try:
                future.set_result(self._supervisor.run(function, batch, self._code))
            except BaseException as error:
                future.set_exception(error)


@contextmanager
def local_pool(workers: int, code: PackedCode | None) -> Iterator[Pool]:
    with closing(LocalPool(workers, code)) as pool:
        if code:
            next(pool.map(bool, [0]))  # any work makes a process load the code, or refuse it
        yield pool
