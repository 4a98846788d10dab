"""Searching for the value at which an arch gives way, by statics and by stepping. Neither sees the other."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from archsim.lab.stress.specimen import Specimen
from archsim.physics.collapse import Collapse
from archsim.physics.rig import Rig
from archsim.statics.thrust import JointFailure, Thrust

BASE_SLIDES = "base slides"


@dataclass(frozen=True)
class Limit:
    value: float | None  # None: nothing within the searched range fells it
    cause: str | None = None
    joints: tuple[JointFailure, ...] = ()
    within: float = 0.0  # the search's resolution, either way
    slip_cm: float = 0.0  # how far blocks had moved while it still stood
    spills: int = 0  # pieces lost while it still stood
    grounded: bool = False  # the rocker came to lie on one end


def size_of(limit: Limit | None) -> float:
    return math.inf if limit is None or limit.value is None else limit.value


def stepped(value: float, collapse: Collapse | None, within: float = 0) -> Limit:
    cause, joints = (collapse.cause, collapse.joints) if collapse else (BASE_SLIDES, ())
    return Limit(value, cause, joints, within)


def exact(value: float, thrust: Thrust) -> Limit:
    return Limit(value, thrust.critical[0].mode if thrust.critical else None, thrust.critical)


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


def least_that_fells(trial: Callable[[float], Collapse | None], start: float, ceiling: float, share: float) -> Limit:
    """For trials that each begin afresh."""
    if collapse := trial(0.0):
        return stepped(0.0, collapse)
    falls: dict[float, Collapse | None] = {}
    bracket = first_failure(lambda value: bool(falls.setdefault(value, trial(value))), start, ceiling, 1.5, share)
    if bracket is None:
        return Limit(None)
    low, high = bracket
    return stepped((low + high) / 2, falls[high], (high - low) / 2)


def staircase(
    specimen: Specimen, apply: Callable[[Rig, float], None], step: float, ceiling: float, finest: float
) -> Limit:
    """Raise a value in steps, resting after each. After a fall, rebuild, and go on from below it in smaller steps."""
    rig = specimen.rig()
    if rig.collapse:
        return stepped(0.0, rig.collapse)
    rig.steady()
    pieces, share = len(rig.owners), 0.02 if specimen.coarse else 0.005
    most_roll = 0.8 if specimen.coarse else 0.3  # degrees
    held, growing = [0.0], True
    seen: dict[str, Any] = {}
    while held[-1] < ceiling:
        value = min(held[-1] + step, ceiling)
        tilt = rig.tilt_deg
        if _holds(rig, apply, value):
            held.append(value)
            grounded = 0 < 0.99 * math.degrees(rig.geometry.stop_angle) < abs(rig.tilt_deg)
            seen = {"slip_cm": rig.slip_cm, "spills": pieces - len(rig.owners), "grounded": grounded}
            if growing:
                # On a rocker the danger may pass again, so no step may roll it far.
                rolled = abs(rig.tilt_deg - tilt)
                step = min(max(step, value / 2), step * min(most_roll / max(rolled, 1e-9), 2))
            continue
        while True:
            step = value - held[-1]
            if step <= max(share * value, finest):
                return replace(stepped(value - step / 2, rig.collapse, step / 2), **seen)
            rig = specimen.rig()
            rig.steady()
            # A rocker must retrace its steps, or it would lurch; a fixed arch needs just one stop on the way.
            stops = [0.8 * held[-1], held[-1]] if specimen.toy.base.fixed else held[1:]
            if all(_holds(rig, apply, stop) for stop in stops) or len(held) == 1:
                break
            value = held.pop()
        step, growing = step / 4, False
    return Limit(None, **seen)


def _holds(rig: Rig, apply: Callable[[Rig, float], None], value: float) -> bool:
    apply(rig, value)
    start = rig.poses().base[0]
    rest = rig.wait_for_rest()
    sliding = not rest.settled and abs(rig.poses().base[0] - start) > math.pi * rig.toy.base.rolling_radius_cm / 4
    return not (rest.collapse or sliding)
