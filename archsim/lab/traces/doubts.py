"""Signs that a record is not the sideways shaking that was meant. Each refuses it, unless it is to run as it is."""

from typing import NamedTuple

import numpy as np

from archsim.lab.traces.samples import Samples
from archsim.lab.traces.trace import Trace
from archsim.toy.geometry import GRAVITY

_LIKELY_STEPS_S = (5e-5, 0.2)  # what instruments record at
_TYPED_PUSH_S = 5  # a record no longer than this may be a push that someone typed, with steps of any length
_STEADY = 0.25  # the share of its own shaking by which a record may rest away from zero
_LONGEST_SWAY_S = 10  # no earthquake pushes one way for so long, so a part of this length shows its own rest


class Doubt(NamedTuple):
    """What is amiss, and what to do about it."""

    cause: str
    remedy: str


def doubts_of_file(samples: Samples, dt_s: float | None) -> list[Doubt]:
    doubts = []
    if samples.vertical:
        doubts.append(Doubt(f"{samples.vertical}, and the table moves sideways", f"Use {_level(samples)}"))
    if samples.times is not None and not samples.time_unit:
        step_s, (shortest_s, longest_s) = float(np.median(np.diff(samples.times))), _LIKELY_STEPS_S
        unlikely = 0 < step_s < shortest_s or (step_s > longest_s * 1.001 and samples.times[-1] > _TYPED_PUSH_S)
        if unlikely and not (dt_s and np.isclose(dt_s, step_s, rtol=0.01, atol=0)):
            remedy = "Give the unit of time, such as --time-unit ms or --time-unit s"
            cause = f"its times have no unit, and samples {step_s:.4g} s apart are unlikely"
            doubts.append(Doubt(cause, remedy + ("; for row numbers, give --dt" if step_s == 1 else "")))
    return doubts


def doubts_of_level(part: Trace, whole: Trace, samples: Samples) -> list[Doubt]:
    around = part
    if part.seconds and (margin_s := (_LONGEST_SWAY_S - part.duration_s) / 2) > 0:
        around = whole.part(max(0, part.seconds[0] - margin_s), part.seconds[1] + margin_s)
    rest_g = sorted([0, _rest_g(part), _rest_g(around)])[1]  # as much as the two agree on
    shaking_g = float(abs(around.accelerations / GRAVITY - rest_g).max())
    if 0.8 < abs(rest_g) < 1.2:
        return [Doubt(f"it rests at {rest_g:.2g} g, so gravity is left in", f"Subtract it, or use {_level(samples)}")]
    if abs(rest_g) > _STEADY * shaking_g:
        cause = f"it has a steady offset of {rest_g:.2g} g, beside shaking of {shaking_g:.2g} g"
        return [Doubt(cause, "That acts as a tilt: subtract it, or level the sensor")]
    return []


def _rest_g(trace: Trace) -> float:
    """The median over time. A push that sets off from zero rests there, unless it settles elsewhere for good."""
    values = np.interp(np.linspace(0, trace.duration_s, len(trace.times) + 1000), trace.times, trace.accelerations)
    median = float(np.median(values))
    starts_at_zero, ends_at_zero = abs(values[[0, -1]]) <= _STEADY * abs(median)
    # A pulse meets its median on the way out and back, and an offset does so all along, in many of twenty stretches.
    meetings = np.flatnonzero(np.diff(np.sign(values - median)))
    settles = len(set(meetings * 20 // len(values))) > 4 or (values[-1] == median and not ends_at_zero)
    return 0 if starts_at_zero and not settles else median / GRAVITY


def _level(samples: Samples) -> str:
    listing = ", ".join(samples.horizontals[:12])
    return f"a horizontal channel, with --column: {listing}" if listing else "the file of a horizontal channel"
