"""The arch at rest, by statics alone: its safety factor, its thrust and the forces in its joints."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from archsim.base.quantities import KN_PER_GRAM, rounded_down
from archsim.lab.stress.explain import sentences
from archsim.lab.stress.procedures import assess_output
from archsim.lab.stress.procedures.entry import SAME, Finding, Overview, Procedure, Safety, Task
from archsim.lab.stress.results import UNLISTED, Case, Details, Limit, Unit
from archsim.lab.stress.specimen import Specimen
from archsim.lab.stress.wording import BARE_RING, HEADLINE_DIGITS, amount
from archsim.statics.assessment import MOST_FACTOR, Assessment, assess

FACTOR = Unit("", None)
NO_DEPTH_HELPS = "Its joints slide, and no thickness would stop them: it needs more friction or another shape."


@dataclass(frozen=True)
class AssessDetails(Details):
    """The thrusts are None if the arch cannot stand."""

    safety_factor: float | None  # 0 if no thickness would do; None if it is over MOST_FACTOR
    weight_kn: float  # of the blocks alone
    loads_kn: float  # the dead loads, and any pieces
    least_thrust_kn: float | None
    greatest_thrust_kn: float | None  # also None if it has no limit
    tilt_deg: float  # of the base, where it comes to rest
    assessment: Assessment = field(metadata=UNLISTED, compare=False)
    specimen: Specimen = field(metadata=UNLISTED, compare=False)


def measure(specimen: Specimen) -> Case[AssessDetails]:
    statics, loads = specimen.statics()
    tilt = statics.eased_tilt(loads, specimen.tilt, 0.0)
    found, toy = assess(statics, loads, tilt), specimen.toy
    factor = found.safety_factor if found.safety_factor < math.inf else None
    pieces = specimen.position.owners if specimen.position else ()
    loads_g = sum(load.grams for load in toy.loads) + sum(statics.geometry.piece_masses[piece] for piece in pieces)
    details = AssessDetails(
        safety_factor=factor,
        weight_kn=sum(toy.arch.masses_g) * KN_PER_GRAM,
        loads_kn=loads_g * KN_PER_GRAM,
        least_thrust_kn=found.least.thrust_g * KN_PER_GRAM if found.least else None,
        greatest_thrust_kn=found.greatest.thrust_g * KN_PER_GRAM if found.greatest else None,
        tilt_deg=math.degrees(tilt),
        assessment=found,
        specimen=specimen,
    )
    cause = "slide" if _slides(found) else "hinge"
    limit = Limit(None, stood_to=MOST_FACTOR) if factor is None else Limit(factor or None, cause, found.limiting)
    return Case("safety factor", FACTOR, {"static": limit}, details)


def _slides(found: Assessment) -> bool:
    return found.safety_factor == 0 or any(failure.mode == "slide" for failure in found.limiting)


def _tasks(specimen: Specimen) -> list[Task[AssessDetails]]:
    return [partial(measure, specimen)]


def _safety(specimen: Specimen, cases: Sequence[Case[AssessDetails]]) -> Safety:
    factor = min(cases[0].details.assessment.safety_factor, MOST_FACTOR)
    return Safety(factor, SAME * factor)


def _finding(specimen: Specimen, cases: Sequence[Case[AssessDetails]]) -> Finding:
    found, toy = cases[0].details.assessment, specimen.toy
    factor = min(found.safety_factor, MOST_FACTOR)
    figure = f"{'over ' if factor == MOST_FACTOR else ''}{rounded_down(factor, HEADLINE_DIGITS)}"
    if not found.least:
        why = "It must be over 1 for the arch to stand." if factor else NO_DEPTH_HELPS
        return Finding(figure, f"Its safety factor is {figure}. {why}", "No thrust line fits it, so it cannot stand.")
    thrust = f"at least {amount(found.least.thrust_g, 'g', toy)}"
    if found.greatest:
        thrust = f"between {amount(found.least.thrust_g, 'g', toy)} and {amount(found.greatest.thrust_g, 'g', toy)}"
    sentence = f"Its geometric safety factor is {figure}. Each foot pushes sideways with {thrust}."
    return Finding(figure, sentence, times_as_thick=factor)


def _note(case: Case[AssessDetails], specimen: Specimen) -> str:
    found, toy = case.details.assessment, specimen.toy
    if found.safety_factor == 0:
        return NO_DEPTH_HELPS
    slips = "Friction limits it too." if _slides(found) else ""
    rests = f"It is assessed where its rocker comes to rest, at {abs(case.details.tilt_deg):.1f}°."
    return sentences(
        "The factor is how many times deeper the joints are than these weights need. It is no factor on a load.",
        slips,
        "" if toy.base.fixed else rests,
        BARE_RING if toy.arch.solid else "",
    )


def _overview(cases: Sequence[Case[AssessDetails]]) -> Overview:
    found, specimen = cases[0].details.assessment, cases[0].details.specimen
    keys = {"lines": assess_output.as_json(found)}
    if not found.least:
        return Overview(keys)
    central, *extremes = assess_output.joints_tables(found, specimen.toy)
    return Overview(keys, tables=(assess_output.reactions_table(found, specimen.toy), central), page_tables=extremes)


def _columns(specimen: Specimen, cases: Sequence[Case[AssessDetails]]) -> dict[str, str]:
    found, toy = cases[0].details.assessment, specimen.toy
    least, greatest = (amount(line.thrust_g, "g", toy) if line else "–" for line in (found.least, found.greatest))
    return {
        "Weight": amount(sum(toy.arch.masses_g), "g", toy),
        "Least thrust": least,
        "Greatest thrust": "no limit" if found.least and not found.greatest else greatest,
    }


ASSESS = Procedure(
    "assess",
    _tasks,
    needs_mass=True,
    steps=False,
    safety=_safety,
    finding=_finding,
    figure_means="the geometric safety factor",
    columns=_columns,
    note=_note,
    overview=_overview,
)
