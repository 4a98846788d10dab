"""The angle of the table that fells the arch, each way."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from archsim.lab.stress.diagram import Diagram
from archsim.lab.stress.explain import gap
from archsim.lab.stress.procedures.entry import Finding, Procedure, Task
from archsim.lab.stress.results import UNLISTED, Case, Details, Limit, Unit, size_of, weakest_case
from archsim.lab.stress.search.bisection import BASE_SLIDES, static_limit
from archsim.lab.stress.search.mirror import sides_to_measure, to_the_right
from archsim.lab.stress.search.staircase import staircase
from archsim.lab.stress.specimen import SIDES, Specimen
from archsim.lab.stress.wording import ground, safe_amount, safe_limit
from archsim.statics.balance import Loads, Statics
from archsim.statics.sliding import flat_thrust

DEGREES = Unit("°", "deg")
MAX_DEG = 90
AGREEMENT_DEG = 0.2


@dataclass(frozen=True)
class TiltDetails(Details):
    """Which side of the table goes down."""

    side: str = field(metadata=UNLISTED)


def measure(specimen: Specimen, side: str) -> Case[TiltDetails]:
    step = 4 if specimen.toy.base.fixed else 0.2
    stepped = staircase(specimen, lambda rig, degrees: rig.tilt_table(SIDES[side] * degrees), step, MAX_DEG, 0.02)
    return Case(
        f"{side} side down", DEGREES, {"static": static_tilt(specimen, side), "stepped": stepped}, TiltDetails(side)
    )


def static_tilt(specimen: Specimen, side: str) -> Limit:
    statics, loads = specimen.statics()
    limit = static_limit(
        lambda degrees: flat_thrust(statics, loads, _lean(specimen, statics, loads, SIDES[side] * degrees)),
        0.25,
        MAX_DEG,
    )
    sliding = math.degrees(math.atan(specimen.toy.base.table_friction))
    slides_first = not specimen.toy.base.fixed and (limit.value is None or limit.value > sliding)
    return Limit(sliding, BASE_SLIDES) if slides_first else limit


def _lean(specimen: Specimen, statics: Statics, loads: Loads, table_deg: float) -> float:
    """The arch's tilt against gravity, in radians: the table's slope, and the rocker's roll upon it."""
    slope = math.radians(table_deg)
    return statics.eased_tilt(loads, specimen.tilt, slope) + slope


def _tasks(specimen: Specimen) -> list[Task[TiltDetails]]:
    return [partial(measure, specimen, side) for side in sides_to_measure(specimen)]


def _both_sides(specimen: Specimen, cases: Sequence[Case[TiltDetails]]) -> Sequence[Case[TiltDetails]]:
    return cases if len(cases) == 2 else [*cases, to_the_right(cases[0], specimen, TiltDetails("right"))]


def _finding(specimen: Specimen, cases: Sequence[Case[TiltDetails]]) -> Finding:
    case, under = weakest_case(cases), ground(specimen.toy)
    figure = safe_limit(case.safe, DEGREES, specimen.toy)
    if not case.safe or case.safe.value is None:
        return Finding(figure, f"No tilt of the {under} brings it down.")
    alike = all(math.isclose(size_of(each.safe), case.safe.value, rel_tol=0.01) for each in cases)
    way = " either way" if alike else f", {case.name}"
    end = "It slides away, still standing," if case.safe.cause == BASE_SLIDES else "It falls"
    return Finding(figure, f"{end} when the {under} is tilted by {figure}{way}.")


def _diagram(specimen: Specimen, case: Case[TiltDetails], degrees: float) -> Diagram:
    statics, loads = specimen.statics()
    lean = _lean(specimen, statics, loads, SIDES[case.details.side] * degrees)
    title = f"{ground(specimen.toy).capitalize()} tilted by {safe_amount(degrees, DEGREES, specimen.toy)}"
    return Diagram(title, specimen, statics, loads, lean)


TILT = Procedure(
    "tilt",
    _tasks,
    completed=_both_sides,
    finding=_finding,
    figure_means="the tilt at which it falls",
    note=partial(gap, close_enough=AGREEMENT_DEG, rolls_rocker=True),
    diagram=_diagram,
)
