"""Planning and running stress tests."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from archsim.base.arguments import PathLike, plain, word
from archsim.base.errors import InputError, brief
from archsim.game.record import Record
from archsim.game.record_file import as_record
from archsim.lab.stress.procedures import PROCEDURES
from archsim.lab.stress.procedures.entry import Procedure, ProcedurePlan, Task
from archsim.lab.stress.report import StressReport
from archsim.lab.stress.results import Case, DesignResult, Details
from archsim.lab.stress.search.scan import sharing_trials
from archsim.lab.stress.specimen import Specimen, check_same_shapes, position_in
from archsim.lab.variants import Toys, Vary, variants_of
from archsim.lab.workers.opening import open_pool, worker_count
from archsim.lab.workers.pool import Pool
from archsim.lab.workers.progress import Progress, checked_progress

GIVE_A_MASS = (
    "Give density_kg_m3 and width_m under [arch], or add --set arch.density_kg_m3=2300 --set arch.width_m=1 "
    "for stone a metre wide."
)


def stress(
    test: str | None = None,
    toy: Toys = None,
    *,
    changes: Mapping[str, object] | None = None,
    vary: Vary | None = None,
    record: Record | PathLike | None = None,
    turn: int | None = None,
    block: int | None = None,
    at_cm: float | None = None,
    trace: PathLike | Iterable[PathLike] | None = None,
    dt_s: float | None = None,
    unit: str | None = None,
    column: str | int | None = None,
    time_unit: str | None = None,
    seconds: str | Sequence[float] | None = None,
    as_is: bool = False,
    pulse_s: float | Iterable[float] | None = None,
    shape: str | None = None,
    duration_s: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    announce: Callable[[str], object] | None = None,
) -> StressReport:
    """Find how much an arch can take. With no `test`, make a coarse pass of all that apply but the pulses.

    `announce` is told what was read from each trace, before the work starts.
    """
    if announce is not None and not callable(announce):
        raise InputError(f"announce must be a function of one text, such as print, not {brief(announce)}.")
    workers, progress, coarse = worker_count(jobs), checked_progress(progress), test is None
    procedures = _procedures(test, from_record=record is not None)
    reading = {"trace": trace, "dt_s": dt_s, "unit": unit, "column": column, "time_unit": time_unit, "seconds": seconds}
    options = {"block": block, "at_cm": at_cm, "duration_s": duration_s, **reading, "pulse_s": pulse_s, "shape": shape}
    plans = _plans(procedures, options | {"as_is": None if plain(as_is) is False else as_is})
    specimens = _specimens(toy, changes, vary, record, turn, coarse)
    procedures = [each for each in procedures if not coarse or any(map(each.bears_on, specimens.values()))]
    left_out = _left_out(procedures, specimens, coarse)
    procedures = [each for each in procedures if each.name not in left_out]
    if steps := any(procedure.steps for procedure in procedures):
        specimens = {label: specimen.as_it_stood() for label, specimen in specimens.items()}
    tasks = {
        (label, procedure.name): procedure.tasks(specimen, **plans[procedure.name].keywords)
        for label, specimen in specimens.items()
        for procedure in procedures
    }
    if announce:
        for plan in plans.values():
            for line in plan.account:
                announce(line)
    with open_pool(workers, scheduler) if steps else open_pool(1) as pool:
        measured = iter(_measure([task for group in tasks.values() for task in group], pool, progress))
    cases = {
        (label, name): tuple(PROCEDURES[name].completed(specimens[label], list(islice(measured, len(group)))))
        for (label, name), group in tasks.items()
    }

    tests = tuple(procedure.name for procedure in procedures)
    designs = tuple(
        DesignResult(
            label,
            specimen,
            specimen.margin_g(),
            specimen.rig().collapse if steps else specimen.fall_by_statics(),
            {name: cases[label, name] for name in tests},
            left_out,
        )
        for label, specimen in specimens.items()
    )
    return StressReport(tests, designs, coarse)


def _procedures(test: str | None, from_record: bool) -> list[Procedure[Any]]:
    if test is None:
        usual = (procedure for procedure in PROCEDURES.values() if procedure.in_coarse_pass)
        return [procedure for procedure in usual if not (from_record and procedure.empty_only)]
    procedure = PROCEDURES[word(test, "a stress test", PROCEDURES)]
    if from_record and procedure.empty_only:
        raise InputError(f"The {procedure.name} test is of an empty arch, so it cannot start from a game's position.")
    return [procedure]


def _plans(procedures: Sequence[Procedure[Any]], values: Mapping[str, object]) -> dict[str, ProcedurePlan]:
    """For each test, what it makes of its options. An option that none of these tests takes is refused."""
    given = {keyword: value for keyword, value in values.items() if value is not None}
    taken = {option.keyword for procedure in procedures for option in procedure.options}
    for owner in PROCEDURES.values():
        for option in owner.options:
            if option.keyword in given and option.keyword not in taken:
                names = ", ".join(procedure.name for procedure in procedures)
                raise InputError(f"{option.flag} belongs to the {owner.name} test, not to {names}.")
    return {
        procedure.name: procedure.plan(
            **{
                option.keyword: option.read(given[option.keyword])
                for option in procedure.options
                if option.keyword in given
            }
        )
        for procedure in procedures
    }


def _specimens(
    toy: Toys,
    changes: Mapping[str, object] | None,
    vary: Vary | None,
    record: Record | PathLike | None,
    turn: int | None,
    coarse: bool,
) -> dict[str, Specimen]:
    """By the label of each design."""
    if record is None:
        if turn is not None:
            raise InputError("--turn needs a record: add --from RECORD.")
        return {variant.label: Specimen(variant.toy, coarse=coarse) for variant in variants_of(toy, changes, vary)}
    record = as_record(record)
    position, variants = position_in(record, turn), variants_of(toy, changes, vary, default=record.toy)
    for variant in variants:
        check_same_shapes(record.toy, variant.toy)
    return {variant.label: Specimen(variant.toy, position, coarse) for variant in variants}


def _left_out(procedures: Sequence[Procedure[Any]], specimens: Mapping[str, Specimen], coarse: bool) -> dict[str, str]:
    """Why the coarse pass cannot run a test, by the test's name. A test that was asked for by name is refused."""
    weightless = {label: specimen.toy for label, specimen in specimens.items() if not specimen.toy.arch.has_mass}
    for label, toy in weightless.items():
        if not toy.base.fixed:
            raise InputError(f"{label} has no mass, and its rocker's balance depends on that. {GIVE_A_MASS}")
    names = [procedure.name for procedure in procedures if procedure.needs_mass]
    if not (weightless and names):
        return {}
    lack = f"{next(iter(weightless))} has no mass or density. {GIVE_A_MASS}"
    if not coarse:
        raise InputError(f"The {names[0]} test answers in forces, but {lack}")
    return dict.fromkeys(names, f"Left out: {' and '.join(names)}, whose answers are forces, since {lack}")


def _measure(tasks: Sequence[Task[Details]], pool: Pool, progress: Progress) -> list[Case[Details]]:
    progress(0, len(tasks))
    if len(tasks) == 1:  # it would keep only one worker busy, so it runs here and shares out its trials
        with sharing_trials(pool):
            case = tasks[0]()
        progress(1, 1)
        return [case]
    cases: list[Case[Details]] = []
    for case in pool.map(operator.call, tasks):
        cases.append(case)
        progress(len(cases), len(tasks))
    return cases
