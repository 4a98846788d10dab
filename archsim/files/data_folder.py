"""The platform's data folder, which windows share."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

LOCK_WAIT_S = 2.0  # a save takes milliseconds, so a window that keeps the lock this long is stuck


def root() -> Path:
    return user_data_path("archsim", appauthor=False)


@contextmanager
def locked(folder: Path) -> Iterator[bool | None]:
    """Keep other windows from writing here. False if one will not let go; None if the folder can have no lock."""
    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(folder / ".lock", timeout=LOCK_WAIT_S))
            has_lock: bool | None = True
        except Timeout:
            has_lock = False
        except (OSError, NotImplementedError):
            has_lock = None
        yield has_lock


def set_aside(path: Path) -> Path:
    """Rename a damaged file, and return its new path."""
    names = (path.with_suffix(f".{number}.damaged" if number > 1 else ".damaged") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
