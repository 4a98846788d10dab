"""Whether the arch creeps or falls when it is left alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from archsim.base.arguments import is_real, plain
from archsim.base.errors import InputError, brief
from archsim.base.quantities import number_text
from archsim.lab.stress.explain import how_it_fell, sentences
from archsim.lab.stress.procedures.entry import Finding, Procedure, ProcedureOption, Safety, Task
from archsim.lab.stress.results import UNLISTED, Case, Details, Limit, Method, Unit
from archsim.lab.stress.search.bisection import stepped
from archsim.lab.stress.specimen import Specimen
from archsim.lab.stress.wording import amount
from archsim.physics.accuracy import TICK_S
from archsim.physics.collapse import Collapse
from archsim.toy.geometry import geometry_of

DRIFT_CM = Unit("cm", None)
USUAL_S, COARSE_S, MAX_S = 600.0, 30.0, 3600.0
STILL = 1e-3  # share of the arch's thickness; a lesser drift is the give of its contacts


@dataclass(frozen=True)
class SoakDetails(Details):
    """How the wait ended."""

    stood: bool
    simulated_s: float
    drift_cm: float | None  # of the body that moved furthest; None if it fell before the soak began
    collapse: Collapse | None = field(metadata=UNLISTED)
    margin_g: float = field(metadata=UNLISTED)


def measure(specimen: Specimen, seconds: float) -> Case[SoakDetails]:
    rig = specimen.rig()
    before, start_s = rig.poses(), rig.time_s
    collapse = rig.advance(seconds)
    after, simulated_s = rig.poses(), round(rig.time_s - start_s, 6)
    across, up, _ = np.vstack([after.base - before.base, after.blocks - before.blocks, after.pieces - before.pieces]).T
    drift_cm = None
    limits: dict[Method, Limit] = {}
    if simulated_s:
        drift_cm = float(np.nanmax(np.hypot(across, up)))
        limits["stepped"] = stepped(drift_cm, rig) if collapse else Limit(drift_cm)
    details = SoakDetails(not collapse, simulated_s, drift_cm, collapse, specimen.margin_g())
    return Case(f"drift in {seconds:g} s", DRIFT_CM, limits, details)


def _checked_duration(seconds: Any) -> float:
    if not is_real(seconds, TICK_S, MAX_S):
        given = f"{seconds:g}" if isinstance(seconds, float) else brief(plain(seconds))
        raise InputError(f"A soak of {given} s is not possible. Allowed: {TICK_S:g} to {MAX_S:g}.")
    return float(seconds)


def _tasks(specimen: Specimen, duration_s: float | None = None) -> list[Task[SoakDetails]]:
    return [partial(measure, specimen, duration_s or (COARSE_S if specimen.coarse else USUAL_S))]


def _safety(specimen: Specimen, cases: Sequence[Case[SoakDetails]]) -> Safety:
    return Safety(float(cases[0].details.stood))


def _finding(specimen: Specimen, cases: Sequence[Case[SoakDetails]]) -> Finding:
    soaking, toy = cases[0].details, specimen.toy
    if soaking.collapse:
        sentence = f"Left alone, it falls after {number_text(soaking.simulated_s, 3)} s."
        return Finding("falls", sentence, alarm=sentence)
    left, drift_cm = f"Left alone for {number_text(soaking.simulated_s, 3)} s,", soaking.drift_cm or 0.0
    if drift_cm < STILL * geometry_of(toy).thickness_cm:
        return Finding("stays up", f"{left} it does not creep.")
    return Finding("stays up", f"{left} it stays up, though a part of it moves by {amount(drift_cm, 'cm', toy, 2)}.")


def _note(case: Case[SoakDetails], specimen: Specimen) -> str:
    soaking, story = case.details, "Untouched, it stays up" if specimen.balance().topples else "It stands"
    spare = f"Its weakest joint has {amount(soaking.margin_g, 'g', specimen.toy)} to spare (the static margin)."
    if soaking.collapse:
        story = f"It falls after {number_text(soaking.simulated_s, 3)} s: {how_it_fell(soaking.collapse, specimen.toy)}"
    return sentences(f"{story}.", spare if soaking.margin_g > 0 else "")


SOAK = Procedure(
    "soak",
    _tasks,
    options=(ProcedureOption("duration_s", "--duration", _checked_duration),),
    safety=_safety,
    finding=_finding,
    figure_means="what it does when left alone",
    note=_note,
)
