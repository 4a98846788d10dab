"""Searching for the value at which an arch gives way, by statics and by stepping. Neither sees the other."""

from collections.abc import Callable
from dataclasses import replace

from archsim.lab.stress.results import Limit
from archsim.lab.stress.specimen import Specimen
from archsim.physics.rig import Rig
from archsim.statics.thrust import Thrust

BASE_SLIDES = "base slides"
COARSE_ERROR = 0.1  # share by which coarse steps can flatter an arch whose joints slam shut; 7% is usual
FINE_GROWTH = 1.02  # of a scan by statics. It is fine, as a rocker may be safe again further on
EXACT = 1e-6  # the share to which statics is searched


def stepped(value: float, rig: Rig, within: float = 0) -> Limit:
    """The limit at which this rig failed: it fell, or else the whole toy slid away."""
    cause, joints = (rig.collapse.cause, rig.collapse.joints) if rig.collapse else (BASE_SLIDES, ())
    return Limit(value, cause, joints, within, film=rig.film())


def exact(value: float, thrust: Thrust) -> Limit:
    return Limit(value, thrust.critical[0].mode if thrust.critical else None, thrust.critical)


def on_the_safe_side(limit: Limit, specimen: Specimen, floor: float = 0.0) -> Limit:
    """A coarse limit under shaking or a knock is put below the full test's, but not below what surely stands."""
    if not (specimen.coarse and limit.value):
        return limit
    lowered = max((limit.value - limit.within) * (1 - COARSE_ERROR), min(floor, limit.value))
    return replace(limit, value=lowered, within=limit.value + limit.within - lowered)


def first_failure(
    fails: Callable[[float], bool], start: float, ceiling: float, growth: float, share: float
) -> tuple[float, float] | None:
    """Scan upwards from zero, then bisect to this share. Returns the last value that held and the first that failed."""
    low, high = 0.0, start
    while not fails(high):
        if high >= ceiling:
            return None
        low, high = high, min(high * growth, ceiling)
    while high - low > share * max(high, start / 10):
        middle = (low + high) / 2
        low, high = (low, middle) if fails(middle) else (middle, high)
    return low, high


def static_limit(
    thrust_at: Callable[[float], Thrust], start: float, ceiling: float, growth: float = FINE_GROWTH
) -> Limit:
    """The least value at which no thrust line fits."""
    if (unloaded := thrust_at(0)).margin_g < 0:
        return exact(0.0, unloaded)
    bracket = first_failure(lambda value: thrust_at(value).margin_g < 0, start, ceiling, growth, EXACT)
    return exact(bracket[1], thrust_at(bracket[1])) if bracket else Limit(None)


def least_that_fells(trial: Callable[[float], Rig], start: float, ceiling: float, share: float) -> Limit:
    """For trials that each begin afresh, and give the rig as they left it."""
    fallen = trial(0.0)
    if fallen.collapse:
        return stepped(0.0, fallen)

    def fails(value: float) -> bool:
        nonlocal fallen
        rig = trial(value)
        fallen = rig if rig.collapse else fallen
        return bool(rig.collapse)

    bracket = first_failure(fails, start, ceiling, 1.5, share)
    if bracket is None:
        return Limit(None)
    low, high = bracket
    return stepped((low + high) / 2, fallen, (high - low) / 2)
