"""Things that cost much to make, and so are lent out and used again by every game and thread."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Spares(Generic[T]):
    """Idle things of one kind. One whose use was cut short by an error must not be given back."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._idle: list[T] = []

    def borrow(self) -> T:
        try:
            return self._idle.pop()
        except IndexError:
            return self._make()

    def give_back(self, spare: T) -> None:
        self._idle.append(spare)
