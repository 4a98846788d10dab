"""What stress tests found, as values. Words, JSON and figures are made from these elsewhere."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, Literal, TypeVar

from archsim.lab.stress.specimen import Specimen
from archsim.physics.collapse import Collapse
from archsim.physics.film import Film
from archsim.statics.thrust import JointFailure

# How a limit was found. Every method but statics follows the arch as it moves, and so counts as dynamic.
Method = Literal["static", "stepped"]
METHOD_NAMES: dict[Method, str] = {"static": "Statics", "stepped": "Stepping"}
UNLISTED = {"unlisted": True}  # as a field's metadata, it keeps that detail out of the JSON


@dataclass(frozen=True)
class Unit:
    """What a case's values are measured in."""

    symbol: str
    key: str | None  # as in the JSON keys `static_deg` and `dynamic_deg`; None if the values are not limits


@dataclass(frozen=True)
class Disturbance:
    """What had changed while the arch still stood. Statics knows none of it."""

    slip_cm: float = 0.0  # of the block that moved furthest
    spills: int = 0
    grounded: bool = False  # the rocker came to lie on one end


@dataclass(frozen=True)
class Limit:
    """The value at which an arch gives way, by one method."""

    value: float | None  # None: nothing within the searched range fells it
    cause: str | None = None
    joints: tuple[JointFailure, ...] = ()
    within: float = 0.0  # the search's resolution, either way
    disturbance: Disturbance = field(default_factory=Disturbance)
    film: Film | None = field(default=None, compare=False)  # of the stepped run that felled it

    def scaled(self, factor: float) -> "Limit":
        """The same limit in another unit."""
        return replace(self, value=None if self.value is None else self.value * factor, within=self.within * factor)


def size_of(limit: Limit | None) -> float:
    return math.inf if limit is None or limit.value is None else limit.value


def least(limits: Iterable[Limit | None]) -> Limit | None:
    return min(limits, key=size_of, default=None)


@dataclass(frozen=True)
class Details:
    """What else a test knows of a case. Each test has its own subclass, whose fields are keys of the JSON."""


D = TypeVar("D", bound=Details, covariant=True)


@dataclass(frozen=True)
class Case(Generic[D]):
    """One measurement, such as the tilt to the left, or the load on one block."""

    name: str
    unit: Unit
    limits: Mapping[Method, Limit]  # of each method that ran
    details: D
    own_film: Film | None = field(default=None, compare=False)  # of a fall that matters more than the limit's

    @property
    def static(self) -> Limit | None:
        return self.limits.get("static")

    @property
    def stepped(self) -> Limit | None:
        return self.limits.get("stepped")

    @property
    def dynamic(self) -> Limit | None:
        """The lowest limit of the methods that follow the motion."""
        return least(limit for method, limit in self.limits.items() if method != "static")

    @property
    def film(self) -> Film | None:
        """The fall to watch: that under a trace at its own size, or else that at the stepped limit."""
        return self.own_film or (self.stepped.film if self.stepped else None)


@dataclass(frozen=True)
class DesignResult:
    """All that was found of one design."""

    label: str
    specimen: Specimen
    margin_g: float
    fall: Collapse | None  # when merely left to stand
    cases: Mapping[str, tuple[Case[Details], ...]]  # by test, in the order that they ran

    @property
    def stands(self) -> bool:
        return not self.fall and not self.specimen.balance().topples
