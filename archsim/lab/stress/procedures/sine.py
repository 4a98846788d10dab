"""The least sine shaking that fells the arch, at each of several frequencies."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from archsim.lab.stress.explain import LOWERED, sentences
from archsim.lab.stress.procedures.entry import Finding, Task
from archsim.lab.stress.procedures.shaking import (
    LEAST_G,
    MOST_G,
    TIMES_G,
    ShakenArch,
    ShakingDetails,
    about_the_models,
    limits_of,
    stands_again,
    times_gravity,
)
from archsim.lab.stress.results import Case, Details, Runs, weakest_case
from archsim.lab.stress.search.bisection import least_that_fells, on_the_safe_side
from archsim.lab.stress.specimen import Specimen
from archsim.lab.stress.wording import ground, safe_limit
from archsim.physics.rig import Rig
from archsim.toy.geometry import GRAVITY
from archsim.toy.shape.plane import Floats

HERTZ, COARSE_HERTZ = (0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 2.8, 4, 5.6, 8), (1, 2, 4)
SLOWEST_SWING_HZ = 0.05  # four cycles of a slower one would take minutes


@dataclass(frozen=True)
class SineDetails(ShakingDetails):
    """One frequency, and all that was tried at it."""

    frequency_hz: float
    duration_s: float
    runs: Runs  # amplitudes in g


def measure(specimen: Specimen, hertz: float) -> Case[SineDetails]:
    arch, cycles = ShakenArch(specimen), _cycles(hertz, specimen.coarse)
    wave = _sine_wave(hertz, cycles, specimen.steps_per_s)
    runs: list[tuple[float, bool]] = []

    def trial(amplitude_g: float) -> Rig:
        rig = arch.shaken(amplitude_g * wave)
        if amplitude_g:
            runs.append((amplitude_g, rig.collapse is not None))
        return rig

    start = LEAST_G * (8 if specimen.toy.base.fixed else 1)
    found = least_that_fells(trial, start, MOST_G, 0.1 if specimen.coarse else 0.02)
    if found.value and not specimen.coarse:
        # A harder shake does not always fell an arch that a softer one does.
        for factor in (1.5, 2.25):
            if found.value * factor < MOST_G:
                trial(found.value * factor)
    rocking = arch.rocked(partial(_sine_wave, hertz, _cycles(hertz, coarse=False)), 1 / hertz, MOST_G)
    details = SineDetails(
        frequency_hz=hertz, duration_s=cycles / hertz, runs=tuple(sorted(runs)), **arch.rocking_details(rocking)
    )
    return Case(
        f"{hertz:g} Hz",
        TIMES_G,
        limits_of(arch.steady, on_the_safe_side(found, specimen, arch.onset_g), rocking),
        details,
    )


def _cycles(hertz: float, coarse: bool) -> int:
    return max(4, round(hertz * (2 if coarse else 4)))


def _sine_wave(hertz: float, cycles: int, steps_per_s: float) -> Floats:
    """The table's acceleration in each step, with a peak of 1 g."""
    phase = np.arange(round(cycles / hertz * steps_per_s) + 1) / steps_per_s * hertz
    # The table's speed swells over the first cycle and fades over the last, so that it starts and ends at rest.
    speed = np.sin(2 * np.pi * phase) * np.sin(np.pi / 2 * np.clip(np.minimum(phase, cycles - phase), 0, 1)) ** 2
    wave: Floats = np.diff(speed)
    wave *= GRAVITY / abs(wave).max()
    return wave


def tasks(specimen: Specimen) -> list[Task[SineDetails]]:
    frequencies = {_worst_hertz(specimen), *(COARSE_HERTZ if specimen.coarse else HERTZ)}
    return [partial(measure, specimen, hertz) for hertz in sorted(frequencies)]


def _worst_hertz(specimen: Specimen) -> float:
    """A rocker suffers most in time with its own swing, and an arch on a fixed base under the slowest shaking."""
    own_hertz = 0.0 if specimen.toy.base.fixed else 1 / specimen.statics()[0].period_s()
    return round(max(own_hertz, SLOWEST_SWING_HZ), 2) if own_hertz else HERTZ[0]


def finding(specimen: Specimen, cases: Sequence[Case[SineDetails]]) -> Finding:
    case, under = weakest_case(cases), ground(specimen.toy)
    figure = safe_limit(case.safe, TIMES_G, specimen.toy)
    tried = f"{cases[0].details.frequency_hz:g} to {cases[-1].name}"
    if not case.safe or case.safe.value is None:
        return Finding(figure, f"It stands while the {under} shakes at {tried}, with up to {MOST_G:g} times gravity.")
    return Finding(
        figure,
        f"It falls when the {under} shakes sideways with an acceleration of {times_gravity(case)}, "
        f"at {case.name}. That is the worst of the frequencies tried, from {tried}.",
    )


def note(case: Case[Details], specimen: Specimen) -> str:
    runs = case.details.runs if isinstance(case.details, SineDetails) else ()
    if specimen.coarse and case.stepped and case.stepped.value:
        return sentences(LOWERED, about_the_models(case, lowered_by=case.stepped.within))
    return sentences(about_the_models(case), stands_again(runs, TIMES_G))
