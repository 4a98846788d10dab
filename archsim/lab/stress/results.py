"""What stress tests found, as values. Words, JSON and figures are made from these elsewhere."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Generic, Literal, TypeVar

from archsim.lab.stress.specimen import Specimen
from archsim.physics.collapse import Collapse
from archsim.physics.film import Film
from archsim.statics.assessment import MOST_FACTOR, assess
from archsim.statics.thrust import JointFailure

# How a limit was found. Every method but statics follows the arch as it moves, and so counts as dynamic.
Method = Literal["static", "stepped", "rocking"]
METHOD_NAMES: dict[Method, str] = {"static": "Statics", "stepped": "Stepping", "rocking": "Four-link"}
UNLISTED = {"unlisted": True}  # as a field's metadata, it keeps that detail out of the JSON


@dataclass(frozen=True)
class Unit:
    """What a case's values are measured in."""

    symbol: str
    key: str | None  # as in the JSON keys `static_deg` and `dynamic_deg`; None if the values are not limits
    digits: int = 4  # that are worth showing
    greater_is_weaker: bool = False  # as for the thickness that an arch needs
    steady_push: bool = False  # statics gives only the push at which the arch begins to move, which is no fall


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
    film: Film | None = field(default=None, compare=False)  # of the run that felled it
    stood_to: float | None = None  # if the search stopped early with no fall, the last value that it tried

    def scaled(self, factor: float) -> "Limit":
        """The same limit in another unit."""
        value, stood_to = (None if each is None else each * factor for each in (self.value, self.stood_to))
        return replace(self, value=value, within=self.within * factor, stood_to=stood_to)


Runs = tuple[tuple[float, bool], ...]  # each value that was tried, rising, and whether the arch fell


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
    def rocking(self) -> Limit | None:
        return self.limits.get("rocking")

    @property
    def dynamic(self) -> Limit | None:
        """The lowest limit of the methods that follow the motion."""
        return least(limit for method, limit in self.limits.items() if method != "static")

    @property
    def safe(self) -> Limit | None:
        """The limit to trust where the methods differ: the one by which the arch is weakest."""
        falls = (limit for method, limit in self.limits.items() if not (method == "static" and self.unit.steady_push))
        return min(falls, key=self.strength_by, default=None)

    def strength_by(self, limit: Limit | None) -> float:
        """A number by which to sort its limits, from the weakest."""
        return -size_of(limit) if self.unit.greater_is_weaker else size_of(limit)

    @property
    def film(self) -> Film | None:
        """The fall to watch: that under a trace at its own size, or else that at the lowest limit that has one."""
        filmed = least(limit for limit in self.limits.values() if limit.film)
        return self.own_film or (filmed.film if filmed else None)


def weakest_case(cases: Sequence[Case[D]]) -> Case[D]:
    """By its safe limit. Of two mirror images it is always the first, whichever way rounding has tipped them."""
    return min(cases, key=lambda case: float(f"{case.strength_by(case.safe):.9g}"))


@dataclass(frozen=True)
class DesignResult:
    """All that was found of one design."""

    label: str
    specimen: Specimen
    margin_g: float
    fall: Collapse | None  # when merely left to stand
    cases: Mapping[str, tuple[Case[Details], ...]]  # by test, in the order that they ran
    left_out: Mapping[str, str] = field(default_factory=dict)  # why the coarse pass could not run a test, by its name

    @cached_property
    def safety_factor(self) -> float:
        """The geometric one, whichever tests ran."""
        statics, loads = self.specimen.statics()
        return min(
            assess(statics, loads, statics.eased_tilt(loads, self.specimen.tilt, 0.0)).safety_factor, MOST_FACTOR
        )

    @property
    def stands(self) -> bool:
        return not self.fall and not self.specimen.balance().topples
