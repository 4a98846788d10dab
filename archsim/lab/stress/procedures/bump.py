"""The least speed of the table, in a short knock, that fells the arch, each way."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from archsim.lab.stress.explain import LOWERED
from archsim.lab.stress.procedures.entry import Finding, Procedure, Task
from archsim.lab.stress.results import Case, Details, Unit, weakest_case
from archsim.lab.stress.search.bisection import least_that_fells, on_the_safe_side
from archsim.lab.stress.search.mirror import sides_to_measure, to_the_right
from archsim.lab.stress.specimen import SIDES, Specimen
from archsim.lab.stress.wording import ground, safe_limit
from archsim.physics.rig import Rig

CM_PER_S = Unit("cm/s", "cm_s")
LEAST_CM_S, MOST_CM_S = 4, 500.0


def measure(specimen: Specimen, side: str) -> Case[Details]:
    def trial(speed: float) -> Rig:
        rig = specimen.rig()
        if not rig.collapse:
            rig.knock(-SIDES[side] * speed)
        return rig

    larger = max(specimen.scale, 1)  # what a knock does depends on how far it moves the table
    limit = least_that_fells(trial, LEAST_CM_S * larger, MOST_CM_S * larger, 0.05 if specimen.coarse else 0.01)
    return Case(f"to the {side}", CM_PER_S, {"stepped": on_the_safe_side(limit, specimen)}, Details())


def _tasks(specimen: Specimen) -> list[Task[Details]]:
    return [partial(measure, replace(specimen, impacts=True), side) for side in sides_to_measure(specimen)]


def _both_sides(specimen: Specimen, cases: Sequence[Case[Details]]) -> Sequence[Case[Details]]:
    return cases if len(cases) == 2 else [*cases, to_the_right(cases[0], specimen, Details())]


def _finding(specimen: Specimen, cases: Sequence[Case[Details]]) -> Finding:
    limit, under = weakest_case(cases).safe, ground(specimen.toy)
    figure = safe_limit(limit, CM_PER_S, specimen.toy)
    if not limit or limit.value is None:
        return Finding(figure, f"No knock on the {under} that was tried brings it down.")
    return Finding(figure, f"It falls when a short knock moves the {under} at {figure}.")


def _note(case: Case[Details], specimen: Specimen) -> str:
    return LOWERED if specimen.coarse and case.stepped and case.stepped.value else ""


BUMP = Procedure(
    "bump",
    _tasks,
    completed=_both_sides,
    bears_on=lambda specimen: not specimen.toy.arch.is_building,
    finding=_finding,
    figure_means="the speed of the least knock that brings it down",
    note=_note,
)
