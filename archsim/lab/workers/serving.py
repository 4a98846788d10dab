"""The inside of a worker process: it answers its parent's calls, one at a time, until the parent is gone."""

import faulthandler
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from typing import IO, Any

import cloudpickle
import psutil

from archsim.base.errors import ArchsimError, InputError
from archsim.lab.workers.import_watch import ImportWatch
from archsim.lab.workers.last_word import Word, listening
from archsim.lab.workers.user_code import CannotLoad, PackedCode, Requirement

READY = b"archsim worker ready\n"  # what comes before it was printed as Python started
GRACE_S = 30  # after this much overtime a worker ends itself, as its parent must be gone

_function: Callable[[Any], object]  # the one that items are given to
_answers: IO[bytes]  # the pipe to the parent
_load_user_code: Callable[[], object]
_imports: ImportWatch | None = None  # in a process that runs a user's code


def send(pipe: IO[bytes], message: bytes | Word) -> None:
    """A call or an answer is pickled twice, so that one which cannot be unpickled is still taken off the pipe whole."""
    pickle.dump(message, pipe)
    pipe.flush()


def serve(parent: int) -> None:
    global _answers
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    calls, _answers = _take_standard_streams()
    threading.Thread(target=die_with, args=(parent,), daemon=True).start()
    with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError):
        _answers.write(READY)
        _answers.flush()
        while True:
            send(_answers, cloudpickle.dumps(_answer(pickle.load(calls))))
    _end_with_children()


def _answer(call: bytes) -> tuple[object, Exception | None]:
    try:
        function, arguments = pickle.loads(call)
        return function(*arguments), None
    except Exception as error:
        if not isinstance(error, ArchsimError):
            error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return None, error


def _take_standard_streams() -> tuple[IO[bytes], IO[bytes]]:
    """They lead to the parent. Whatever else is printed goes to standard error, and nothing else can be read."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    if sys.stderr is None:  # the parent has none
        os.dup2(nowhere, 2)
        sys.stderr = os.fdopen(2, "w")
    calls, answers = os.dup(0), os.dup(1)
    os.dup2(nowhere, 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    if sys.platform != "win32":  # a fork that kept the pipe open would hide this process's death
        os.register_at_fork(after_in_child=lambda: os.dup2(nowhere, answers, inheritable=False))
    return os.fdopen(calls, "rb"), os.fdopen(answers, "wb")


def die_with(parent: int) -> None:
    """Asks after the process itself, because on Windows `getppid` goes on naming a dead parent."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    _end_with_children()


def kill_children(pid: int) -> None:
    with suppress(psutil.Error):
        for child in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                child.kill()


def _end_with_children() -> None:
    kill_children(os.getpid())
    os._exit(1)


def hold(function: bytes) -> None:
    """A function may carry much data, so it is sent once and not with each item."""
    global _function
    _function = pickle.loads(function)


def call_each(items: Sequence[object]) -> list[object]:
    return [_function(item) for item in items]


def call_one(item: object, timeout_s: float | None) -> object:
    with _ending_if_overdue(timeout_s), listening(partial(send, _answers)) if timeout_s else nullcontext():
        result = _function(item)
    if _imports:
        _imports.check()  # a bot may import in mid-game, and must not be blamed for what the worker lacks
    return result


def unpack_user_code(code: PackedCode) -> None:
    global _load_user_code, _imports
    load = pickle.loads(code.load)
    _imports = ImportWatch(code)
    try:
        subject = pickle.loads(code.subject)
    except Exception as error:
        raise code.cannot_load(f"{type(error).__name__}: {error}") from None
    _load_user_code = partial(load, subject)


def load_user_code(code: PackedCode) -> None:
    with _ending_if_overdue(code.timeout_s):
        try:
            _load_user_code()
        except InputError as error:
            raise CannotLoad(str(error)) from None
        except BaseException as error:
            raise code.cannot_load(f"the import raises {type(error).__name__}") from None


def check_imports() -> None:
    assert _imports
    _imports.check()


def user_code_requirements(_: object) -> dict[str, Requirement]:
    assert _imports
    return _imports.requirements()


@contextmanager
def _ending_if_overdue(timeout_s: float | None) -> Iterator[None]:
    """This timer needs no interpreter lock, which a user's code may hold for ever."""
    if timeout_s is not None:
        faulthandler.dump_traceback_later(timeout_s + GRACE_S, exit=True, file=2)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()
