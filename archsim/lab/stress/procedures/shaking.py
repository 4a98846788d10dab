"""What sine waves, traces and pulses share: a shaken rig, the steady push to compare it with, and the words."""

import math
from dataclasses import replace

from archsim.lab.stress.explain import methods_differ
from archsim.lab.stress.procedures.tilt import static_tilt
from archsim.lab.stress.results import Case, Details, Limit, Unit, size_of
from archsim.lab.stress.scan import Runs, stood_above
from archsim.lab.stress.search.bisection import stepped
from archsim.lab.stress.specimen import SIDES, Specimen
from archsim.physics.rig import Rig
from archsim.toy.shape.plane import Floats

TIMES_G = Unit("× g", "amplitude_g")
LEAST_G, MOST_G = 0.005, 4.0  # the peaks that are searched
# Shares of the steady push at which a scan starts. On a fixed base nothing moves below it, but for sliding, where
# statics is only an upper bound. A rocker or a piece may swing in time with the table.
RIGID_START, SWINGING_START = 0.8, 0.125
MOST_NAMED = 4


def shaken(specimen: Specimen, accelerations: Floats) -> Rig:
    rig = specimen.rig()
    rig.shake(accelerations)
    return rig


def fall_under(specimen: Specimen, wave: Floats, times: float) -> Limit | None:
    """None if the arch stands so many times this wave."""
    rig = shaken(specimen, times * wave)
    return stepped(times, rig) if rig.collapse else None


def fall_at_rest(specimen: Specimen) -> Limit | None:
    rig = specimen.rig()
    return stepped(0.0, rig) if rig.collapse else None


def steady_push(specimen: Specimen, side: str) -> Limit:
    """In g. A table that speeds away from a side at tan(tilt) g acts as if that side were so far down."""
    limit = static_tilt(specimen, side)
    return replace(limit, value=None if limit.value is None else math.tan(math.radians(limit.value)))


def least_steady_push(specimen: Specimen) -> Limit:
    return min((steady_push(specimen, side) for side in SIDES), key=size_of)


def start_g(specimen: Specimen, steady: Limit) -> float:
    """The peak from which to scan upwards."""
    rigid = specimen.toy.base.fixed and not (specimen.position and specimen.position.owners)
    return max(min(size_of(steady), 1.0) * (RIGID_START if rigid else SWINGING_START), LEAST_G)


def why_they_differ(case: Case[Details], most_g: float = MOST_G) -> str:
    """Empty if statics and stepping agree."""
    if size_of(case.dynamic) == math.inf:
        found = "finds no steady push that does" if size_of(case.static) == math.inf else "gives the steady push"
        return f"No peak that was tried, up to {most_g:g} g, fells it; statics {found}."
    if size_of(case.static) == math.inf:
        return "Statics finds no steady push that fells it, and knows nothing of swings and knocks."
    if not methods_differ(case):
        return ""
    if size_of(case.dynamic) == 0:
        return "It falls before the table moves, though statics finds a thrust line."
    if size_of(case.dynamic) < size_of(case.static):
        return "Shaking builds up a swing; statics gives the steady push."
    return "A push that reverses quickly is over before the arch can fall; statics gives the steady push."


def stands_again(runs: Runs, unit: Unit) -> str:
    """Empty unless some run stood above the least that fell."""
    values = [f"{value:.4g}" for value in stood_above(runs)]
    if len(values) > MOST_NAMED:
        return (
            f"Harder is not always worse: it stood {len(values)} runs from {values[0]} to {values[-1]} {unit.symbol}."
        )
    return f"Harder is not always worse: it stood at {', '.join(values)} {unit.symbol}." if values else ""
