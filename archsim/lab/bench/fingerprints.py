"""Short digests of users' bots, by which a stored run notices that one has been changed."""

import copyreg
import dis
import hashlib
import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

import numpy as np

from archsim.game.bots.loading import BOTS, own_bot_modules
from archsim.lab.workers.versions import is_users, package_of, users_sources

PLAIN = (type(None), bool, int, float, complex, str, bytes)
# These are seeded afresh in most programs, and a bot is the same bot with other random numbers.
GENERATORS = (random.Random, np.random.Generator, np.random.RandomState)
# Python adds these to a class, and they change with its place in a file or with its use.
BOOKKEEPING = {"__doc__", "__firstlineno__", "__slotnames__", "__annotations__", "__annotations_cache__"}


def fingerprints(players: Sequence[str], seats: Sequence[object]) -> dict[str, str]:
    """Of each bot that was given as an object, and of each package of the user's that a bot imports.

    No module is imported for this. A script is not taken whole, since it changes whenever it asks for more games.
    """
    found, digester = {}, Digester()
    for place, (player, seat) in enumerate(zip(players, seats, strict=True)):
        if not isinstance(seat, str) and player not in BOTS:
            found[f"{player} (player {place})"] = digester.digest(seat).hex()[:16]
    named = own_bot_modules(seat.strip() for seat in seats if isinstance(seat, str))
    own = {*map(package_of, named), *filter(is_users, map(package_of, digester.modules))}
    return found | users_sources(own)


class Digester:
    """Digests objects by what they hold and do. A pickle would differ from run to run, and name its source's lines."""

    def __init__(self) -> None:
        self.modules: set[str] = set()  # that the objects refer to
        self._seen: dict[int, tuple[object, bytes]] = {}  # the object is kept, so that its id is not used again

    def digest(self, value: object) -> bytes:
        if type(value) in PLAIN:
            text = hex(value) if type(value) is int else repr(value)  # a huge number has no repr
            return hashlib.sha256(text.encode()).digest()
        if id(value) not in self._seen:
            self._seen[id(value)] = value, b"itself"
            whole = hashlib.sha256(type(value).__qualname__.encode())
            with suppress(Exception):  # a part that cannot be taken apart, such as an open file, counts by its type
                for part in self._parts(value):
                    whole.update(self.digest(part))
            self._seen[id(value)] = value, whole.digest()
        return self._seen[id(value)][1]

    def _parts(self, value: Any) -> Iterator[object]:
        if isinstance(value, ModuleType):
            self.modules.add(value.__name__)
            yield value.__name__
        elif isinstance(value, type | FunctionType) and _can_be_imported(value):
            self.modules.add(value.__module__)
            yield from (value.__module__, value.__qualname__)
        elif isinstance(value, type):
            yield from (value.__qualname__, value.__bases__)
            yield from (member for member in vars(value).items() if member[0] not in BOOKKEEPING)
        elif isinstance(value, FunctionType):
            yield from (value.__code__, value.__defaults__, value.__kwdefaults__)
            steps = list(_instructions(value.__code__))
            self.modules.update(step.argval for step in steps if step.opname == "IMPORT_NAME" and step.argval)
            yield from (value.__globals__.get(step.argval) for step in steps if step.opname == "LOAD_GLOBAL")
            yield from (cell.cell_contents for cell in value.__closure__ or ())
        elif isinstance(value, CodeType):
            yield from (value.co_code, value.co_consts, value.co_names)
        elif isinstance(value, staticmethod | classmethod | property):
            yield value.fget if isinstance(value, property) else value.__func__
        elif not isinstance(value, GENERATORS):
            yield from self._contents(value)

    def _contents(self, value: Any) -> Iterator[object]:
        if isinstance(value, set | frozenset):
            yield from sorted(map(self.digest, value))
        elif type(value) in (dict, MappingProxyType):
            yield from sorted(self.digest(key) + self.digest(item) for key, item in value.items())
        elif type(value) in (list, tuple):
            yield from value
        elif (array := _numbers_in(value)) is not None:
            yield from (array.shape, array.dtype.str, hashlib.sha256(array.tobytes()).digest())
        else:
            reduce = copyreg.dispatch_table.get(type(value))
            recipe = reduce(value) if reduce else value.__reduce_ex__(4)
            yield from (list(part) if isinstance(part, Iterator) else part for part in recipe)


def _can_be_imported(value: type | FunctionType) -> bool:
    found: object = sys.modules.get(value.__module__)
    for name in value.__qualname__.split("."):
        found = getattr(found, name, None)
    return value.__module__ == "builtins" or (found is value and value.__module__ != "__main__")


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _numbers_in(value: object) -> np.ndarray[Any, Any] | None:
    """Of an array of any library's. Some libraries' pickles hold the addresses of their arrays."""
    with suppress(Exception):
        if hasattr(type(value), "__array__") and not (array := np.asarray(value)).dtype.hasobject:
            return array
    return None
