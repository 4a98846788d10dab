"""The least amplitude of a single pulse that fells the arch, against the pulse's length."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from archsim.base import arguments
from archsim.base.errors import InputError, brief
from archsim.files.numbers import read_number
from archsim.files.versioned import Json
from archsim.lab.stress.explain import sentences
from archsim.lab.stress.procedures.entry import Finding, Overview, Procedure, ProcedureOption, Task
from archsim.lab.stress.procedures.shaking import (
    TIMES_G,
    ShakenArch,
    ShakingDetails,
    about_the_models,
    fall_at_rest,
    limits_of,
    stands_again,
    steady_push,
    times_gravity,
)
from archsim.lab.stress.results import Case, Limit, Runs, size_of, weakest_case
from archsim.lab.stress.search.mirror import is_symmetrical, sides_to_measure, to_the_right
from archsim.lab.stress.search.scan import Scan, scan, stood_above
from archsim.lab.stress.specimen import Specimen
from archsim.lab.stress.wording import ground, safe_limit
from archsim.toy.geometry import GRAVITY, geometry_of
from archsim.toy.shape.plane import Floats

STRONGEST_PULSE_G = 10.0
LONGEST_S, MOST_LENGTHS = 60, 50
FEWEST_STEPS = 10  # in a pulse's length; fewer would blur its shape
REFERENCE_SIZE_CM = 1000  # that of Oppenheim's arch. Time goes with the root of size
DIRECTIONS = {"left": -1, "right": 1}  # the sign of the table's first acceleration


@dataclass(frozen=True)
class PulseShape:
    """A pulse of amplitude 1 and length 1. The table starts and ends at rest."""

    title: str
    speed: Callable[[Floats], Floats]  # of the table, against time
    duration: float
    return_push: float  # the peak of its second half
    usual_s: tuple[float, ...]  # the lengths tried on an arch of the reference size


SHAPES = {
    "oppenheim": PulseShape(
        "Oppenheim", lambda time: np.interp(time, (0, 1, 3), (0, 1, 0)), 3, 0.5, (0.2, 0.27, 0.35, 0.44, 0.6, 1, 2)
    ),
    "sine": PulseShape("one-sine", lambda time: np.sin(np.pi * time) ** 2 / np.pi, 1, 1, (0.5, 0.7, 1, 1.4, 2, 3, 5)),
}


@dataclass(frozen=True)
class PulseDetails(ShakingDetails):
    """One pulse, and the amplitudes of it that were tried, in g."""

    shape: str
    pulse_s: float
    direction: str  # in which the table sets off
    runs: Runs
    stood_above: tuple[float, ...]


def measure(specimen: Specimen, shape: str, pulse_s: float, direction: str) -> Case[PulseDetails]:
    def wave(steps_per_s: float) -> Floats:
        return DIRECTIONS[direction] * pulse_wave(SHAPES[shape], pulse_s, steps_per_s)

    arch, static = ShakenArch(specimen), _static(specimen, SHAPES[shape], direction)
    if unshaken := fall_at_rest(specimen):
        found = Scan(unshaken, ())
    else:
        found = scan(partial(arch.fall_under, wave(specimen.steps_per_s)), arch.start_g(static), STRONGEST_PULSE_G)
    rocking = arch.rocked(wave, pulse_s, STRONGEST_PULSE_G)
    details = PulseDetails(
        shape=shape,
        pulse_s=pulse_s,
        direction=direction,
        runs=found.runs,
        stood_above=stood_above(found.runs),
        **arch.rocking_details(rocking),
    )
    name = f"{SHAPES[shape].title} {pulse_s:g} s {direction}"
    return Case(name, TIMES_G, limits_of(static, found.limit, rocking), details)


def pulse_wave(shape: PulseShape, pulse_s: float, steps_per_s: float) -> Floats:
    """The table's mean acceleration in each step, for an amplitude of 1 g."""
    steps = pulse_s * steps_per_s
    times = np.arange(math.ceil(shape.duration * steps) + 1) / steps
    return np.diff(shape.speed(times.clip(max=shape.duration))) * steps * GRAVITY


def _static(specimen: Specimen, shape: PulseShape, direction: str) -> Limit:
    """The amplitude at which either half of the pulse, held for good, fells the arch."""
    first = steady_push(specimen, "left" if direction == "right" else "right")
    second = steady_push(specimen, direction)
    return min(first, second.scaled(1 / shape.return_push), key=size_of)


def parse_lengths(text: str) -> list[float]:
    """Read `--pulse-s`. Commas separate the lengths, or semicolons if there are any."""
    numbers = [read_number(part) for part in text.split(";" if ";" in text else ",")]
    if None in numbers:
        raise InputError(f"--pulse-s: {brief(text)} is not a list of seconds, such as 0.2,0.44,1.")
    return [float(number) for number in numbers if number]


def _read_lengths(value: object) -> list[float]:
    given = [value] if isinstance(arguments.plain(value), int | float) else arguments.listed(value, "--pulse-s")
    if not 1 <= len(given) <= MOST_LENGTHS:
        raise InputError(f"--pulse-s takes 1 to {MOST_LENGTHS} lengths, not {len(given):,}.")
    return list(dict.fromkeys(arguments.real(length, "--pulse-s", 0.001, LONGEST_S) for length in given))


def _read_shape(value: object) -> str:
    return arguments.word(value, "a pulse's shape", SHAPES)


def usual_lengths(specimen: Specimen, shape: str) -> list[float]:
    pace = math.sqrt(geometry_of(specimen.toy).size_cm / REFERENCE_SIZE_CM)
    return [float(f"{seconds * pace:.2g}") for seconds in SHAPES[shape].usual_s]


def _tasks(specimen: Specimen, pulse_s: Sequence[float] = (), shape: str | None = None) -> list[Task[PulseDetails]]:
    specimen = replace(specimen, impacts=True)
    shortest_s = FEWEST_STEPS / specimen.steps_per_s
    if pulse_s and min(pulse_s) < shortest_s:
        raise InputError(
            f"--pulse-s: {min(pulse_s):g} s is too short for the steps of this arch. "
            f"Allowed: {math.ceil(shortest_s * 1000) / 1000:g} to {LONGEST_S}."
        )
    return [
        partial(measure, specimen, name, length_s, direction)
        for name in ([shape] if shape else SHAPES)
        for length_s in pulse_s or usual_lengths(specimen, name)
        for direction in sides_to_measure(specimen)
    ]


def _both_ways(specimen: Specimen, cases: Sequence[Case[PulseDetails]]) -> Sequence[Case[PulseDetails]]:
    if not is_symmetrical(specimen):
        return cases
    rights = (to_the_right(case, specimen, replace(case.details, direction="right")) for case in cases)
    return [way for both in zip(cases, rights, strict=True) for way in both]


def _note(case: Case[PulseDetails], specimen: Specimen) -> str:
    return sentences(about_the_models(case, STRONGEST_PULSE_G), stands_again(case.details.runs, TIMES_G))


def _headline(cases: Sequence[Case[PulseDetails]]) -> list[Case[PulseDetails]]:
    """A length means something else to each shape, so only the first shape counts."""
    return [case for case in cases if case.details.shape == cases[0].details.shape]


def _finding(specimen: Specimen, cases: Sequence[Case[PulseDetails]]) -> Finding:
    """The figure is that of the first shape, as the ranking is. The words say if another shape needs less."""
    own, jolt = _headline(cases), f"sideways jolt of the {ground(specimen.toy)}"
    case, of_any_shape = weakest_case(own), weakest_case(cases)
    pulse, shortest_s = case.details, min(each.details.pulse_s for each in own)
    shortest = weakest_case([each for each in own if each.details.pulse_s == shortest_s])
    kind = f"({SHAPES[pulse.shape].title} pulse)"
    parts = [f"No {jolt} {kind} of up to {STRONGEST_PULSE_G:g} times gravity brings it down."]
    if size_of(case.safe) < math.inf:
        parts = [f"It falls under one {jolt} {kind} of {times_gravity(case)} that lasts {pulse.pulse_s:g} s."]
    if size_of(case.safe) < size_of(shortest.safe) < math.inf:
        parts.append(f"The shortest tried, {shortest_s:g} s, takes {times_gravity(shortest)}.")
    if size_of(of_any_shape.safe) < size_of(case.safe):
        other, less = of_any_shape.details, times_gravity(of_any_shape)
        parts.append(f"A {SHAPES[other.shape].title} pulse of {other.pulse_s:g} s takes only {less}.")
    return Finding(safe_limit(case.safe, TIMES_G, specimen.toy), sentences(*parts))


def _overview(cases: Sequence[Case[PulseDetails]]) -> Overview:
    by_pulse: dict[tuple[str, float], list[Case[PulseDetails]]] = {}
    for case in cases:
        by_pulse.setdefault((case.details.shape, case.details.pulse_s), []).append(case)
    domain = [_point(min(both_ways, key=lambda case: size_of(case.dynamic))) for both_ways in by_pulse.values()]
    return Overview({"shape": cases[0].details.shape, "failure_domain": domain}, curve=domain)


def _point(case: Case[PulseDetails]) -> Json:
    pulse, limits = case.details, {"dynamic": case.dynamic, "stepped": case.stepped, "rocking": case.rocking}
    amplitudes = {f"{method}_amplitude_g": limit and limit.value for method, limit in limits.items()}
    return {"shape": pulse.shape, "pulse_s": pulse.pulse_s, "direction": pulse.direction, **amplitudes}


PULSE = Procedure(
    "pulse",
    _tasks,
    options=(ProcedureOption("pulse_s", "--pulse-s", _read_lengths), ProcedureOption("shape", "--shape", _read_shape)),
    in_coarse_pass=False,
    completed=_both_ways,
    headline=_headline,
    finding=_finding,
    figure_means="the least single jolt that brings it down",
    note=_note,
    overview=_overview,
)
