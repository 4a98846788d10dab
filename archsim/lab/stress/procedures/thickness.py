"""The least thickness that stands, as a share of the radius or of half the span, empty and on a fixed base."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from archsim.base.quantities import rounded_down
from archsim.lab.stress.diagram import Diagram
from archsim.lab.stress.explain import gap, sentences
from archsim.lab.stress.procedures.entry import Finding, Procedure, Safety, Task, weakest_limit
from archsim.lab.stress.results import Case, Details, Limit, Unit
from archsim.lab.stress.search.bisection import EXACT, exact, stepped
from archsim.lab.stress.specimen import Specimen
from archsim.lab.stress.wording import amount, safe_amount
from archsim.statics.sliding import flat_thrust
from archsim.toy.geometry import geometry_of
from archsim.toy.spec.arch_checks import can_be_built

RATIO = Unit("", "ratio", greater_is_weaker=True)
THICKNESS_CM = Unit("cm", None, greater_is_weaker=True)
STURDY_RATIOS = (0.3, 0.5, 0.2, 0.75, 1.0)  # tried in this order for one that stands
THIN_RATIO = 0.025  # a thinner arch feels the give of its joints, and is stepped more finely
LEAST_RATIO, LEAST_CM = 0.005, 0.1  # that are tried


@dataclass(frozen=True)
class ThicknessDetails(Details):
    """The limits as lengths: the mean depth of the joints, which are all thinned by the same factor."""

    static_thickness_cm: float | None
    dynamic_thickness_cm: float | None


def measure(specimen: Specimen) -> Case[ThicknessDetails]:
    arch, geometry = specimen.toy.arch, geometry_of(specimen.toy)
    ratio_cm = geometry.thickness_cm / specimen.thickness_ratio
    shallowest = float(abs(geometry.joints.outer - geometry.joints.inner).min()) / geometry.thickness_cm
    thinnest = max((LEAST_CM if arch.solid else 1.5 * arch.floor_cm) / shallowest / ratio_cm, LEAST_RATIO)
    sturdy = [ratio for ratio in STURDY_RATIOS if can_be_built(_thinned(specimen, ratio).toy.arch)]
    if not arch.is_ring:  # its joints may cross when they are deeper
        sturdy.insert(0, specimen.thickness_ratio)

    def by_statics(ratio: float) -> Limit | None:
        statics, loads = _thinned(specimen, ratio).statics()
        thrust = flat_thrust(statics, loads, 0.0)
        return exact(ratio, thrust) if thrust.margin_g < 0 else None

    def by_stepping(ratio: float) -> Limit | None:
        rig = replace(_thinned(specimen, ratio), fineness=3 if ratio < THIN_RATIO else 1).rig()
        return stepped(ratio, rig) if rig.collapse else None

    static = _least_ratio(by_statics, sturdy, thinnest, EXACT)
    dynamic = _least_ratio(by_stepping, sturdy, thinnest, 0.02 if specimen.coarse else 0.005)
    details = ThicknessDetails(static.scaled(ratio_cm).value, dynamic.scaled(ratio_cm).value)
    return Case(f"least {_ratio_name(specimen)}", RATIO, {"static": static, "stepped": dynamic}, details)


def _ratio_name(specimen: Specimen) -> str:
    return "t/R" if specimen.toy.arch.is_ring else "t/half-span"


def _least_ratio(failure: Callable[[float], Limit | None], sturdy: list[float], thinnest: float, share: float) -> Limit:
    """Thin the arch from a sturdy start, since sliding can fell a very thick one too."""
    high = next((ratio for ratio in sturdy if ratio > thinnest and not failure(ratio)), None)
    if high is None:
        return replace(failure(max(sturdy)) or Limit(None), value=None)
    low, fall = thinnest, None
    while high / low > 1 + share:
        middle = max(math.sqrt(low * high), high / 1.6)
        if found := failure(middle):
            low, fall = middle, found
        else:
            high = middle
    return replace(fall, value=(low + high) / 2, within=(high - low) / 2) if fall else Limit(thinnest)


def _thinned(specimen: Specimen, ratio: float) -> Specimen:
    return specimen.clamped(thinned=ratio / specimen.thickness_ratio)


def _tasks(specimen: Specimen) -> list[Task[ThicknessDetails]]:
    return [partial(measure, specimen)]


def _safety(specimen: Specimen, cases: Sequence[Case[ThicknessDetails]]) -> Safety:
    """What counts is how many times thicker than its least the arch is."""
    least_ratio, within = weakest_limit(specimen, cases)
    times = specimen.thickness_ratio / least_ratio
    return Safety(times, within * (times / least_ratio))


def _finding(specimen: Specimen, cases: Sequence[Case[ThicknessDetails]]) -> Finding:
    limit, toy = cases[0].safe, specimen.toy
    if not limit or limit.value is None:
        return Finding("none stands", "No thickness can be relied on to stand with this friction.")
    own_cm, times = geometry_of(toy).thickness_cm, specimen.thickness_ratio / limit.value
    own = amount(own_cm, "cm", toy) + (
        " thick on average" if toy.arch.joints or toy.arch.foot_thickness_cm else " thick"
    )
    least, figure = safe_amount(own_cm / times, THICKNESS_CM, toy), f"{rounded_down(times, 2)} times"
    where = "" if toy.base.fixed else "on a fixed base "
    if not limit.cause:
        return Finding(f"over {figure}", f"It is {own}, and {where}it stands even at {least}, the thinnest tried.")
    return Finding(figure, f"It is {own}, and {where}it needs to be {least} thick.", times_as_thick=times)


def _note(case: Case[ThicknessDetails], specimen: Specimen) -> str:
    if not case.static or not case.dynamic or (case.static.value is None and case.dynamic.value is None):
        note = "No thickness stands with this friction."
    elif case.static.value is None:
        return "No thickness stands as it is built. Stepped, a thick arch slips a little and jams in another shape."
    elif case.dynamic.value is None:
        return "No thickness stands when it is stepped; statics finds one, with too little in reserve."
    elif case.static.cause is None and case.dynamic.cause:
        return "By statics it stands at the thinnest that was tried, but stepped joints give too much for that."
    elif case.static.cause is None:
        note = "It still stands at the thinnest that was tried."
    else:
        of_what = "its radius" if specimen.toy.arch.is_ring else "half its span"
        note = f"Its own thickness over {of_what}, {_ratio_name(specimen)}, is {specimen.thickness_ratio:.4g}."
    return sentences(note, gap(case, specimen))


def _diagram(specimen: Specimen, case: Case[ThicknessDetails], ratio: float) -> Diagram:
    thin = _thinned(specimen, ratio)
    least = safe_amount(geometry_of(thin.toy).thickness_cm, THICKNESS_CM, specimen.toy)
    return Diagram(f"At its least thickness, {least}", thin, *thin.statics(), tilt=0.0)


THICKNESS = Procedure(
    "thickness",
    _tasks,
    empty_only=True,
    safety=_safety,
    finding=_finding,
    figure_means="its thickness, against the least that stands",
    note=_note,
    diagram=_diagram,
)
