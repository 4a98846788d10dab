"""A word from work under way, which reaches its caller even if the work is then stopped for taking too long."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Word = int | None

_listeners: list[Callable[[Word], None]] = []


def leave_word(word: Word) -> None:
    """It replaces the item's earlier word. Nobody hears it unless the item is being timed."""
    for listener in _listeners:
        listener(word)


@contextmanager
def listening(listener: Callable[[Word], None]) -> Iterator[None]:
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)
