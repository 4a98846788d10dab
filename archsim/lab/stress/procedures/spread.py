"""How far the feet can part, empty and on a fixed base."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from archsim.lab.stress.explain import gap, methods_differ
from archsim.lab.stress.procedures.entry import Finding, Procedure, Task
from archsim.lab.stress.results import Case, Details, Limit, Method, Unit
from archsim.lab.stress.search.bisection import exact
from archsim.lab.stress.search.staircase import staircase
from archsim.lab.stress.specimen import Specimen
from archsim.lab.stress.wording import safe_limit
from archsim.statics.spreading import spread_limit

CM = Unit("cm", "cm")


@dataclass(frozen=True)
class SpreadDetails(Details):
    """What published limits are given as a share of."""

    inner_span_cm: float


def measure(specimen: Specimen) -> Case[SpreadDetails]:
    clamped = specimen.clamped()
    statics, loads = clamped.statics()
    span = float((statics.chain.inner[-1] - statics.chain.inner[0]).real)
    limits: dict[Method, Limit] = {}
    if (thrust := statics.thrust(loads, 0.0)).margin_g < 0:
        limits["static"] = exact(0.0, thrust)
    elif found := spread_limit(statics, loads):
        distance_cm, hinges = found
        limits["static"] = Limit(distance_cm, "hinge", hinges)
    limits["stepped"] = staircase(clamped, lambda rig, cm: rig.part_abutments(cm), span / 50, span, span / 2000)
    return Case("feet apart", CM, limits, SpreadDetails(span))


def _tasks(specimen: Specimen) -> list[Task[SpreadDetails]]:
    return [partial(measure, specimen)]


def _finding(specimen: Specimen, cases: Sequence[Case[SpreadDetails]]) -> Finding:
    limit = cases[0].safe
    figure = safe_limit(limit, CM, specimen.toy)
    if not limit or limit.value is None:
        return Finding(figure, "It still stands when its feet have moved apart by its whole span.")
    who = "It" if specimen.toy.base.fixed else "On a fixed base it"
    return Finding(figure, f"{who} falls when its feet have moved {figure} further apart.")


def _same_hinges(one: Limit, other: Limit, specimen: Specimen) -> bool:
    """Or their mirror images; also if either names none, or a slide."""
    if not (one.joints and other.joints and one.cause == other.cause):
        return True
    ours, theirs = ({failure.joint for failure in limit.joints} for limit in (one, other))
    return ours in (theirs, {specimen.toy.arch.blocks - joint for joint in theirs})


def _note(case: Case[SpreadDetails], specimen: Specimen) -> str:
    if case.static and case.dynamic and methods_differ(case) and not _same_hinges(case.static, case.dynamic, specimen):
        return "A hinge jumps to another joint as the feet part, and statics leaves out that jolt."
    return gap(case, specimen) if case.static else "A joint slides as the feet part, and statics cannot follow a slide."


SPREAD = Procedure(
    "spread", _tasks, empty_only=True, finding=_finding, figure_means="how far its feet can part", note=_note
)
