"""The least speed of the table, in a short knock, that fells the arch, each way."""

from dataclasses import replace
from functools import partial

from archsim.lab.stress.procedures.entry import Procedure, Task
from archsim.lab.stress.results import Case, Details, Unit
from archsim.lab.stress.search.bisection import least_that_fells
from archsim.lab.stress.specimen import SIDES, Specimen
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
    return Case(f"to the {side}", CM_PER_S, {"stepped": limit}, Details())


def _tasks(specimen: Specimen) -> list[Task[Details]]:
    return [partial(measure, replace(specimen, impacts=True), side) for side in SIDES]


BUMP = Procedure("bump", _tasks)
