"""What a stress test declares, so that it can be run, ranked and explained."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from archsim.files.versioned import Json
from archsim.lab.reports.page import TextTable
from archsim.lab.stress.diagram import Diagram
from archsim.lab.stress.explain import gap
from archsim.lab.stress.results import Case, Details, Limit, size_of, weakest_case
from archsim.lab.stress.specimen import Specimen
from archsim.lab.stress.wording import safe_limit

D = TypeVar("D", bound=Details)
Task = Callable[[], Case[D]]  # measures one case, perhaps in another process
SAME = 1e-4  # share by which two exact limits may differ and still count as one


class Safety(NamedTuple):
    """How well a design did in one test. The greater score is the safer."""

    score: float
    within: float = 0.0


def weakest_limit(specimen: Specimen, cases: Sequence[Case[Details]]) -> Safety:
    case = weakest_case(cases)
    limit = case.safe or Limit(None)
    # Where statics is the weaker, the stepped limit may still lie under it, by as much as its search could miss.
    within = limit.within or (case.stepped.within if case.stepped else 0.0)
    return Safety(size_of(limit), max(within, SAME * (limit.value or 0.0)))


class Finding(NamedTuple):
    """What a test found, for someone who reads nothing else. Its numbers are rounded to the safe side."""

    figure: str  # a value with its unit, or a word or two
    sentence: str  # it makes sense without the figure
    alarm: str = ""  # if the arch failed the test outright, a short sentence that leads the whole report
    times_as_thick: float | None = None  # as it needs to be, if the test tells


def weakest_finding(specimen: Specimen, cases: Sequence[Case[Details]]) -> Finding:
    case = weakest_case(cases)
    figure = safe_limit(case.safe, case.unit, specimen.toy)
    return Finding(figure, f"The weakest case is {case.name}: {figure}.")


@dataclass(frozen=True)
class ProcedureOption:
    """A keyword of `stress` that only some tests take."""

    keyword: str
    flag: str
    # Checks what the caller gave, and makes of it what the tasks need; unless the test's `plan` does.
    read: Callable[[Any], object] = lambda value: value


class ProcedurePlan(NamedTuple):
    """What a test makes of its options taken together."""

    keywords: Mapping[str, object]  # of its tasks
    account: Sequence[str] = ()  # what the user is told before the work starts


@dataclass(frozen=True)
class Overview:
    """What a test says of a design's cases taken together."""

    keys: Json = field(default_factory=dict)  # they lead the test's JSON
    inputs: TextTable | None = None  # what was read, which is the same for every design
    _: KW_ONLY
    tables: Sequence[TextTable] = ()  # shown after the cases
    page_tables: Sequence[TextTable] = ()  # shown after those, on the report's page only
    curve: Sequence[Json] = ()  # points with the same keys, for a CSV of their own


@dataclass(frozen=True)
class Procedure(Generic[D]):
    """One stress test. The unit and the JSON keys come with its cases."""

    name: str
    # Takes a specimen and, as keywords, those of its options that were given.
    tasks: Callable[..., Sequence[Task[D]]]
    options: tuple[ProcedureOption, ...] = ()
    plan: Callable[..., ProcedurePlan] = lambda **options: ProcedurePlan(options)
    # Adds the cases that follow from those that were measured.
    completed: Callable[[Specimen, Sequence[Case[D]]], Sequence[Case[D]]] = lambda specimen, cases: cases
    # Cases that people are shown before the rest. The JSON has them only through the overview.
    leading_cases: Callable[[Sequence[Case[D]]], Sequence[Case[D]]] = lambda cases: ()
    in_coarse_pass: bool = True
    # The coarse pass leaves it out unless this is true of some design. It can still be asked for by name.
    bears_on: Callable[[Specimen], bool] = lambda specimen: True
    empty_only: bool = False  # it rebuilds the arch, so it says nothing of a position from a game
    steps: bool = True  # If it does not, it needs no workers, and statics says whether the arch stands.
    needs_mass: bool = False  # it answers in mass or force
    # The cases whose weakest stands for the whole test.
    headline: Callable[[Sequence[Case[D]]], Sequence[Case[D]]] = lambda cases: cases
    safety: Callable[[Specimen, Sequence[Case[D]]], Safety] = weakest_limit
    finding: Callable[[Specimen, Sequence[Case[D]]], Finding] = weakest_finding  # its line of the report's opening
    figure_means: str = "its weakest case"  # for a table that has the finding's figure without its sentence
    # More figures by which to compare designs, if it is the only test. A terminal then leaves out each one's tables.
    columns: Callable[[Specimen, Sequence[Case[D]]], Mapping[str, str]] | None = None
    note: Callable[[Case[D], Specimen], str] = gap
    overview: Callable[[Sequence[Case[D]]], Overview] = lambda cases: Overview()
    # The arch at the least static limit, given that case and its value.
    diagram: Callable[[Specimen, Case[D], float], Diagram] | None = None
