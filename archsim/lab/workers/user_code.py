"""A user's code that a run calls. It may hang, crash or print, so it runs only in processes made for that run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pickle import PicklingError
from typing import Any, NamedTuple

import cloudpickle

from archsim.base.errors import InputError


class CannotLoad(InputError):
    """A worker lacks a user's code, has another version of it, or does not survive loading it."""


@dataclass(frozen=True)
class UserCode:
    """Each new process calls `load(subject)` before any work. `load` raises InputError if the code is unfit."""

    name: str  # as messages call it
    load: Callable[[Any], object]
    subject: object
    modules: Mapping[str, str | None]  # that define it, each with its file if that alone is to be sent to a cluster
    timeout_s: float  # for loading, and for each item

    def packed(self) -> "PackedCode":
        try:
            subject = cloudpickle.dumps(self.subject)
        except (PicklingError, TypeError, ValueError, RuntimeError) as error:
            raise InputError(f"{self.name} cannot be pickled, so no worker can run it: {error}.") from None
        return PackedCode(self.name, cloudpickle.dumps(self.load), subject, self.modules, self.timeout_s)


class Requirement(NamedTuple):
    """A package that a user's code may import, as it is on the user's machine."""

    version: str
    named: bool  # by the user's own source, and not only by a library's


@dataclass(frozen=True)
class PackedCode:
    """A user's code in a form that can be passed along without running any of it."""

    name: str
    load: bytes
    subject: bytes
    modules: Mapping[str, str | None]
    timeout_s: float
    sources: Mapping[str, bytes] = field(default_factory=dict)  # by file name, for a worker on another machine
    requirements: Mapping[str, Requirement] = field(default_factory=dict)  # by package, for such a worker too

    def cannot_load(self, why: str) -> CannotLoad:
        return CannotLoad(f"Cannot load {self.name}: {why}.")
