"""Planning and running stress tests."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np
from joblib import delayed

from archsim.arguments import PathLike
from archsim.errors import InputError, brief, suggestion
from archsim.game.record import Record
from archsim.game.record_file import load_record
from archsim.lab.designs import Toys, Vary, variants_of
from archsim.lab.stress import procedures as trials
from archsim.lab.stress.procedures import SIDES, Case
from archsim.lab.stress.results import Design, StressReport
from archsim.lab.stress.specimen import Specimen, check_same_shapes, position_in
from archsim.lab.stress.traces import Trace, load_trace
from archsim.lab.workers import Progress, local_parallel, worker_count

TESTS = ("tilt", "load", "thickness", "shake", "bump", "spread", "soak")
EMPTY_ONLY = ("thickness", "spread")  # they rebuild the arch, so they say nothing of a position
SOAK_S, COARSE_SOAK_S, MAX_SOAK_S = 600.0, 30.0, 3600.0
HERTZ, COARSE_HERTZ = (0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 2.8, 4, 5.6, 8), (0.5, 1, 2, 4)
COARSE_BLOCKS = 13


def stress(
    test: str | None = None,
    toy: Toys = None,
    *,
    changes: Mapping[str, object] | None = None,
    vary: Vary | None = None,
    record: Record | PathLike | None = None,
    turn: int | None = None,
    block: int | None = None,
    trace: PathLike | None = None,
    duration_s: float | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> StressReport:
    """Find how much an arch can take. With no `test`, make a coarse pass of all that apply."""
    test = None if test is None else test.strip().lower()
    _check_options(test, record is not None, turn, block, trace, duration_s)
    source = record if record is None or isinstance(record, Record) else load_record(record)
    position = position_in(source, turn) if source else None
    variants = variants_of(toy or (source.toy if source else None), changes, vary)
    shaking = None if trace is None else load_trace(trace)
    tests = [test] if test else [name for name in TESTS if not (position and name in EMPTY_ONLY)]
    specimens = [Specimen(variant.toy, position, coarse=test is None) for variant in variants]
    for specimen in specimens:
        if source:
            check_same_shapes(source.toy, specimen.toy)
        if block is not None and not 0 <= block < specimen.toy.arch.blocks:
            raise InputError(f"There is no block {block}. Allowed: 0 to {specimen.toy.arch.blocks - 1}.")

    designs = [Design.examine(v.label, specimen) for v, specimen in zip(variants, specimens, strict=True)]
    plan = [
        (design, task)
        for design in designs
        for name in tests
        for task in _tasks(name, design, block, shaking, duration_s)
    ]
    pool = local_parallel(min(worker_count(jobs), len(plan)))
    if progress:
        progress(0, len(plan))
    for done, case in enumerate(pool(delayed(task)() for _, task in plan)):
        plan[done][0].cases.append(case)
        if progress:
            progress(done + 1, len(plan))
    return StressReport(tuple(tests), tuple(designs), coarse=test is None)


def _check_options(
    test: str | None, from_record: bool, turn: int | None, block: int | None, trace: object, duration_s: float | None
) -> None:
    if test is not None and test not in TESTS:
        raise InputError(f"{brief(test)} is not a stress test. {suggestion(test, TESTS)}")
    if from_record and test in EMPTY_ONLY:
        raise InputError(f"The {test} test is of an empty arch, so it cannot start from a game's position.")
    if turn is not None and not from_record:
        raise InputError("--turn needs a record: add --from RECORD.")
    for option, value, owner in (
        ("--block", block, "load"),
        ("--trace", trace, "shake"),
        ("--duration", duration_s, "soak"),
    ):
        if value is not None and test not in (None, owner):
            raise InputError(f"{option} belongs to the {owner} test, not to {test}.")
    if duration_s is not None and not 0.05 <= duration_s <= MAX_SOAK_S:
        raise InputError(f"A soak of {duration_s:g} s is not possible. Allowed: 0.05 to {MAX_SOAK_S:g}.")


def _tasks(
    test: str, design: Design, block: int | None, trace: Trace | None, duration_s: float | None
) -> list[Callable[[], Case]]:
    specimen = design.specimen
    if test in ("shake", "bump"):
        specimen = replace(specimen, impacts=True)
    count, coarse = specimen.toy.arch.blocks, specimen.coarse
    match test:
        case "tilt" | "bump":
            return [partial(trials.tilt if test == "tilt" else trials.bump, specimen, side) for side in SIDES]
        case "load":
            every = np.linspace(0, count - 1, min(count, COARSE_BLOCKS) if coarse else count).round().astype(int)
            return [partial(trials.load, specimen, index) for index in (every.tolist() if block is None else [block])]
        case "shake" if trace:
            return [partial(trials.shake_by, specimen, trace)]
        case "shake":
            return [partial(trials.shake, specimen, hertz) for hertz in (COARSE_HERTZ if coarse else HERTZ)]
        case "soak":
            return [partial(trials.soak, specimen, duration_s or (COARSE_SOAK_S if coarse else SOAK_S))]
    return [partial(trials.thickness if test == "thickness" else trials.spread, specimen)]
