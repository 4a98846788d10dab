"""What a stress test declares, so that it can be run, ranked, explained and drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from archsim.lab.page import Picture
from archsim.lab.stress.diagram import Diagram
from archsim.lab.stress.explain import gap
from archsim.lab.stress.results import Case, Details, Limit, least, size_of
from archsim.lab.stress.specimen import Specimen

D = TypeVar("D", bound=Details)
Task = Callable[[], Case[D]]  # measures one case, perhaps in another process


class Safety(NamedTuple):
    """How well a design did in one test. The greater score is the safer."""

    score: float
    within: float = 0.0


def weakest_limit(specimen: Specimen, cases: Sequence[Case[Details]]) -> Safety:
    limit = least(case.dynamic for case in cases) or Limit(None)
    return Safety(size_of(limit), limit.within)


@dataclass(frozen=True)
class Option:
    """A keyword of `stress` that only some tests take."""

    keyword: str
    flag: str
    read: Callable[[Any], object]  # checks what the caller gave, and makes of it what the tasks need


@dataclass(frozen=True)
class Procedure(Generic[D]):
    """One stress test. The unit and the JSON keys come with its cases."""

    name: str
    # Takes a specimen and, as keywords, those of its options that were given.
    tasks: Callable[..., Sequence[Task[D]]]
    options: tuple[Option, ...] = ()
    empty_only: bool = False  # it rebuilds the arch, so it says nothing of a position from a game
    safety: Callable[[Specimen, Sequence[Case[D]]], Safety] = weakest_limit
    note: Callable[[Case[D], Specimen], str] = gap
    # The arch at the least static limit, given that case and its value.
    diagram: Callable[[Specimen, Case[D], float], Diagram] | None = None
    # Figures of all a design's cases. It imports `plots` when called, so that only drawing loads matplotlib.
    pictures: Callable[[Specimen, Sequence[Case[D]]], Sequence[Picture]] | None = None
