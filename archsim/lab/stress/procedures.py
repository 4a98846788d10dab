"""The stress tests. Each measures one case, by stepping and, where it applies, by statics."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from archsim.lab.stress.search import (
    BASE_SLIDES,
    Limit,
    exact,
    first_failure,
    least_that_fells,
    size_of,
    staircase,
    stepped,
)
from archsim.lab.stress.specimen import Specimen
from archsim.lab.stress.traces import Trace
from archsim.physics.collapse import Collapse
from archsim.statics.spreading import spread_limit
from archsim.statics.thrust import Thrust
from archsim.toy.geometry import GRAVITY

SIDES = {"left": 1, "right": -1}
MAX_LOAD = 100  # times the arch's own mass
MAX_BUMP_CM_S = 500.0
SHAKE_G = (0.005, 4.0)
SCALED_TRACE_S = 60  # a longer trace is run as it is, and not scaled
EXACT = 1e-6


@dataclass(frozen=True)
class Case:
    test: str
    name: str
    unit: str
    static: Limit | None  # None: the method does not apply
    dynamic: Limit | None
    note: str = ""
    details: dict[str, Any] = field(default_factory=dict)


def _static_limit(thrust_at: Callable[[float], Thrust], start: float, ceiling: float) -> Limit:
    if (unloaded := thrust_at(0)).margin_g < 0:
        return exact(0.0, unloaded)
    bracket = first_failure(lambda value: thrust_at(value).margin_g < 0, start, ceiling, 1.02, EXACT)
    return exact(bracket[1], thrust_at(bracket[1])) if bracket else Limit(None)


def static_tilt(specimen: Specimen, side: str) -> Limit:
    statics, loads = specimen.statics()

    def thrust_at(degrees: float) -> Thrust:
        slope = SIDES[side] * math.radians(degrees)
        return statics.thrust(loads, statics.eased_tilt(loads, specimen.tilt, slope) + slope)

    limit = _static_limit(thrust_at, 0.25, 90)
    sliding = math.degrees(math.atan(specimen.toy.base.table_friction))
    slides_first = not specimen.toy.base.fixed and (limit.value is None or limit.value > sliding)
    return Limit(sliding, BASE_SLIDES) if slides_first else limit


def tilt(specimen: Specimen, side: str) -> Case:
    step = 4 if specimen.toy.base.fixed else 0.2
    dynamic = staircase(specimen, lambda rig, degrees: rig.tilt_table(SIDES[side] * degrees), step, 90, 0.02)
    return Case("tilt", f"{side} side down", "°", static_tilt(specimen, side), dynamic)


def load(specimen: Specimen, block: int) -> Case:
    statics, loads = specimen.statics()
    mass, centroid = specimen.toy.arch.block_mass_g, statics.geometry.blocks[block].centroid
    ceiling = MAX_LOAD * float(statics.empty.masses.sum())

    def thrust_at(grams: float) -> Thrust:
        loaded = statics.adding(loads, [(block, grams, centroid)])
        return statics.thrust(loaded, statics.eased_tilt(loaded, specimen.tilt, 0.0))

    static = _static_limit(thrust_at, mass / 20, ceiling)
    if static.value and not ceiling / 1000 < static.value < ceiling / 10:
        # A tiny limit is a barely stable arch, and a huge one barely exists: both hang on hairs of geometry.
        specimen = replace(specimen, fineness=3)
    step = mass if specimen.toy.base.fixed else mass / 10
    dynamic = staircase(specimen, lambda rig, grams: rig.load(block, grams), step, ceiling, mass / 500)
    return Case("load", f"block {block}", "g", static, dynamic, details={"block": block})


def thickness(specimen: Specimen) -> Case:
    arch = specimen.toy.arch
    thinnest = max(0.1 if arch.solid else 1.5 * arch.floor_cm, 0.005 * arch.radius_cm) / arch.radius_cm

    def at(ratio: float) -> Specimen:
        return specimen.clamped(thickness_cm=ratio * arch.radius_cm)

    def least(failure: Callable[[float], Limit | None], share: float) -> Limit:
        """Thin the arch from a sturdy start, since sliding can fell a very thick one too."""
        high = next((ratio for ratio in (0.3, 0.5, 0.2, 0.75, 1.0) if ratio > thinnest and not failure(ratio)), None)
        if high is None:
            return replace(failure(1.0) or Limit(None), value=None)
        low, fall = thinnest, None
        while high / low > 1 + share:
            middle = max(math.sqrt(low * high), high / 1.6)
            found = failure(middle)
            low, high, fall = (middle, high, found) if found else (low, middle, fall)
        return replace(fall, value=(low + high) / 2, within=(high - low) / 2) if fall else Limit(thinnest)

    def by_statics(ratio: float) -> Limit | None:
        statics, loads = at(ratio).statics()
        thrust = statics.thrust(loads, 0.0)
        return exact(ratio, thrust) if thrust.margin_g < 0 else None

    def by_stepping(ratio: float) -> Limit | None:
        collapse = at(ratio).rig().collapse
        return stepped(ratio, collapse) if collapse else None

    static, dynamic = least(by_statics, EXACT), least(by_stepping, 0.02 if specimen.coarse else 0.005)
    note = f"This toy's t/R is {arch.thickness_cm / arch.radius_cm:.4g}."
    if static.value is None or dynamic.value is None:
        note = "No thickness stands with this friction."
    elif static.cause is None:
        note = "It still stands at the thinnest that can be built."
    return Case("thickness", "least t/R", "", static, dynamic, note)


def _static_shake(specimen: Specimen) -> Limit:
    """A steady push of tan(tilt) g acts as that tilt does."""
    limit = min((static_tilt(specimen, side) for side in SIDES), key=size_of)
    return replace(limit, value=limit.value and math.tan(math.radians(limit.value)))


def shake(specimen: Specimen, hertz: float) -> Case:
    rate = specimen.solver.steps_per_s
    cycles = max(4, round(hertz * (2 if specimen.coarse else 4)))
    phase = np.arange(round(cycles / hertz * rate) + 1) / rate * hertz
    # The table's speed swells over the first cycle and fades over the last, so that it starts and ends at rest.
    speed = np.sin(2 * np.pi * phase) * np.sin(np.pi / 2 * np.clip(np.minimum(phase, cycles - phase), 0, 1)) ** 2
    wave = np.diff(speed)
    wave *= GRAVITY / abs(wave).max()
    runs: list[tuple[float, bool]] = []

    def trial(amplitude_g: float) -> Collapse | None:
        collapse = specimen.rig().shake(amplitude_g * wave)
        if amplitude_g:
            runs.append((amplitude_g, collapse is not None))
        return collapse

    start = SHAKE_G[0] * (8 if specimen.toy.base.fixed else 1)
    dynamic = least_that_fells(trial, start, SHAKE_G[1], 0.1 if specimen.coarse else 0.02)
    if dynamic.value and not specimen.coarse:
        # A harder shake does not always fell an arch that a softer one does.
        for amplitude in (dynamic.value * factor for factor in (1.5, 2.25) if dynamic.value * factor < SHAKE_G[1]):
            trial(amplitude)
    details = {"frequency_hz": hertz, "duration_s": cycles / hertz, "runs": sorted(runs)}
    return Case("shake", f"{hertz:g} Hz", "× g", _static_shake(specimen), dynamic, details=details)


def shake_by(specimen: Specimen, trace: Trace) -> Case:
    wave = trace.per_step(specimen.solver.steps_per_s)
    rig = specimen.rig()
    start_s = rig.time_s
    collapse = rig.shake(wave)
    peak_g, steady = float(abs(trace.accelerations).max()) / GRAVITY, _static_shake(specimen)
    fell_at_s = round(rig.time_s - start_s, 2) if collapse else None
    note = f"It is down {fell_at_s} s into the trace: {collapse.describe()}." if collapse else "It survives the trace."
    details = {"stood": not collapse, "fell_at_s": fell_at_s, "peak_g": peak_g, "duration_s": trace.duration_s}
    static = dynamic = None
    if peak_g:
        static = replace(steady, value=steady.value and steady.value / peak_g)
    if peak_g and trace.duration_s <= SCALED_TRACE_S:
        start, ceiling = (amplitude / peak_g for amplitude in SHAKE_G)
        dynamic = least_that_fells(lambda scale: specimen.rig().shake(scale * wave), start, ceiling, 0.02)
    note += f" Its peak is {peak_g:.3g} g. {trace.assumption}"
    return Case("shake", "trace", "× trace", static, dynamic, note.strip(), details)


def bump(specimen: Specimen, side: str) -> Case:
    def trial(speed: float) -> Collapse | None:
        rig = specimen.rig()
        if not rig.collapse:
            rig.bump(-SIDES[side] * speed)
        return rig.wait_for_rest().collapse

    dynamic = least_that_fells(trial, 4, MAX_BUMP_CM_S, 0.05 if specimen.coarse else 0.01)
    return Case("bump", f"to the {side}", "cm/s", None, dynamic)


def spread(specimen: Specimen) -> Case:
    clamped = specimen.clamped()
    statics, loads = clamped.statics()
    span = 2 * float(statics.chain.inner[-1].real)
    dynamic = staircase(clamped, lambda rig, cm: rig.part_abutments(cm), span / 50, span, span / 2000)
    static, note = None, "A joint slides as the feet part, and statics cannot follow a slide."
    if (thrust := statics.thrust(loads, 0.0)).margin_g < 0:
        static, note = exact(0.0, thrust), ""
    elif found := spread_limit(statics, loads):
        static, note = Limit(found[0], "hinge", found[1]), ""
    return Case("spread", "feet apart", "cm", static, dynamic, note, {"inner_span_cm": span})


def soak(specimen: Specimen, seconds: float) -> Case:
    statics, loads = specimen.statics()
    rig = specimen.rig()
    before, start_s = rig.poses(), rig.time_s
    collapse = rig.advance(seconds)
    after = rig.poses()
    moves = np.vstack([after.base - before.base, after.blocks - before.blocks, after.pieces - before.pieces])
    drift = float(np.nanmax(np.hypot(moves[:, 0], moves[:, 1])))
    simulated_s = round(rig.time_s - start_s, 6)
    details = {"stood": not collapse, "simulated_s": simulated_s, "drift_cm": drift if simulated_s else None}
    margin = statics.margin(loads, statics.eased_tilt(loads, specimen.tilt, 0.0))
    story = f"It falls after {simulated_s:g} s: {collapse.describe()}" if collapse else "It stands"
    dynamic = stepped(drift, collapse) if collapse else Limit(drift)
    note = f"{story}. The static margin is {margin:.3g} g."
    return Case("soak", f"drift in {seconds:g} s", "cm", None, dynamic if simulated_s else None, note, details)
