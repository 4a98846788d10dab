"""One worker process, as its parent sees it.

It is a plain subprocess. Those of multiprocessing and joblib depend on the program that calls us: they cannot be
started by a daemon, or where a standard stream is a widget or None, and they follow that program's settings.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, cast

import cloudpickle

from archsim.lab.workers import serving
from archsim.lab.workers.last_word import Word

# The matrices are tiny, and every core has a worker already.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
KILL_GROUP_WHEN_INPUT_ENDS = "trap '' HUP TTIN TTOU; read line; kill -s KILL 0"
START = (
    "import sys; parent, *sys.path[:] = sys.argv[1:]; del sys.argv[1:]; "
    f"from {serving.__name__} import serve; serve(int(parent))"
)


class WorkerDied(Exception):
    """The process ended before it answered."""


class WorkerOverdue(Exception):
    """The process did not answer in time, and was killed."""

    def __init__(self, last_word: Word) -> None:
        self.last_word = last_word


class WorkerProcess:
    """Ctrl-C does not reach it. On POSIX neither it nor what it starts outlives its parent.

    One thread calls it; any may kill it.
    """

    def __init__(self, sources: Mapping[str, bytes], scratch: str | None) -> None:
        """It can import `sources`, which lie in a folder under `scratch` for as long as it lives."""
        self.import_path = list(sys.path)
        self.function: bytes | None = None  # the one that it holds
        self._starting = True
        self._last_word: Word = None  # of the latest call
        self._lock = threading.Lock()
        with ExitStack() as ending:
            path = [str(entry) for entry in sys.path]
            if sources:
                folder = ending.enter_context(TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True))
                for name, source in sources.items():
                    Path(folder, name).write_bytes(source)
                path.insert(0, folder)
            self._start([sys.executable, "-c", START, str(os.getpid()), *path], ending)
            self._ending = ending.pop_all()

    def call(self, function: Callable[..., Any], *arguments: object, timeout_s: float | None = None) -> Any:
        if timeout_s is None:
            return self._call(function, arguments)
        overdue = threading.Event()

        def stop() -> None:
            overdue.set()
            self.kill()

        timer = threading.Timer(timeout_s, stop)
        timer.daemon = True
        timer.start()
        try:
            return self._call(function, arguments)
        finally:
            timer.cancel()
            timer.join()
            if overdue.is_set():
                raise WorkerOverdue(self._last_word)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def kill(self) -> None:
        with self._lock:
            self._ending.close()

    def disown(self) -> None:
        """In a fork of its parent, whose copies of the pipes would keep it alive."""
        for pipe in self._pipes:
            pipe.close()

    def _start(self, command: list[str], ending: ExitStack) -> None:
        self._pipes: list[IO[bytes]] = []
        apart: dict[str, Any]
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
        else:
            # A process, since a thread cannot run while a user's code holds the interpreter lock.
            watcher = subprocess.Popen(KILL_GROUP_WHEN_INPUT_ENDS, shell=True, stdin=subprocess.PIPE, process_group=0)
            self._pipes.append(cast(IO[bytes], watcher.stdin))
            ending.callback(watcher.communicate, b"\n")
            apart = {"process_group": watcher.pid}
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=ONE_THREAD | dict(os.environ), **apart)
        self._calls, self._answers = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        self._pipes += [self._calls, self._answers]
        ending.callback(self._end)

    def _end(self) -> None:
        if self.is_alive():
            serving.kill_children(self._process.pid)
        self._process.kill()
        self._process.wait()
        for pipe in (self._calls, self._answers):
            with suppress(OSError):
                pipe.close()

    def _call(self, function: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
        call, self._last_word = cloudpickle.dumps((function, arguments)), None
        try:
            if self._starting and not any(line.endswith(serving.READY) for line in self._answers):
                raise WorkerDied
            self._starting = False
            serving.send(self._calls, call)
            while not isinstance(answer := pickle.load(self._answers), bytes):
                self._last_word = answer
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):  # a pipe that was closed gives ValueError
            raise WorkerDied from None
        result, error = pickle.loads(answer)
        if error:
            raise error
        return result
