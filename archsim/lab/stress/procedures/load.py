"""The mass that fells the arch, at a block's centroid or at a place on its outer face."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from archsim.base.arguments import is_whole, plain, real
from archsim.base.errors import InputError, brief
from archsim.base.quantities import KN_PER_GRAM
from archsim.lab.stress.diagram import Diagram
from archsim.lab.stress.explain import gap, sentences
from archsim.lab.stress.procedures import moving_load
from archsim.lab.stress.procedures.entry import (
    Finding,
    Overview,
    Procedure,
    ProcedureOption,
    ProcedurePlan,
    Safety,
    Task,
    weakest_limit,
)
from archsim.lab.stress.procedures.loading import MAX_LOAD, Bearing, LoadedArch, StaticLoad
from archsim.lab.stress.results import UNLISTED, Case, Details, Limit, Method, Unit, least, size_of, weakest_case
from archsim.lab.stress.search.mirror import is_symmetrical, mirrored
from archsim.lab.stress.search.staircase import staircase
from archsim.lab.stress.specimen import Specimen
from archsim.lab.stress.wording import BARE_RING, amount, place_text, safe_amount, safe_limit
from archsim.toy.spec.arch import MAX_SPAN_CM
from archsim.toy.spec.loads import off_the_arch

GRAMS = Unit("g", "g")
COARSE_BLOCKS = 13  # that the coarse pass steps, beside the weakest
THIN_MARGIN = 0.002  # of the arch's weight. Coarse steps can fell an arch that has less
AT_THE_CENTRE = "This load is at the centre of a block. One on top of the arch may bring it down sooner."
NOT_STEPPED = "The coarse pass gives this block by statics alone."


@dataclass(frozen=True)
class LoadDetails(Details):
    """Where the mass is put."""

    block: int
    leans_g: float | None  # by statics, the lesser load under which the base comes to lean on the table, if any does
    at_cm: float | None = None  # on the outer face, right of the middle; None at the block's centroid
    was_stepped: bool = True
    place: complex = field(default=0j, metadata=UNLISTED)  # in the block's frame
    along: tuple[StaticLoad, ...] = field(default=(), metadata=UNLISTED)  # over the outer face of a solid block
    # The worst place of the whole outer face, by both methods, if it is on this block.
    worst_place: "Case[LoadDetails] | None" = field(default=None, metadata=UNLISTED)


def measure(specimen: Specimen, block: int, stepped: bool = True, along: bool = False) -> Case[LoadDetails]:
    """At a block's centroid, and perhaps by statics `along` its outer face too."""
    blocks = specimen.toy.arch.blocks
    if 2 * block >= blocks and is_symmetrical(specimen):
        return _mirror_image(measure(specimen, blocks - 1 - block, stepped, along), blocks)
    arch = LoadedArch(specimen)
    case = _case(f"block {block}", arch, arch.collapse(arch.at_centroid(block)), stepped)
    over_the_top = tuple(map(arch.collapse, arch.along(block))) if along else ()
    return replace(case, details=replace(case.details, along=over_the_top))


def measure_at(specimen: Specimen, x_cm: float) -> Case[LoadDetails]:
    """A weight on a joint is put on the block that takes less."""
    arch = LoadedArch(specimen)
    static = min(map(arch.collapse, arch.at_x(x_cm)), key=lambda each: size_of(each.limit))
    return _case(place_text(x_cm, specimen.toy), arch, static, stepped=True)


def _case(name: str, arch: LoadedArch, static: StaticLoad, stepped: bool) -> Case[LoadDetails]:
    block, place, x_cm = static.bearing
    limits: dict[Method, Limit] = {"static": static.limit}
    if stepped:
        limits["stepped"] = _by_stepping(arch, static)
    return Case(name, GRAMS, limits, LoadDetails(block, static.leans_g, x_cm, stepped, place))


def _by_stepping(arch: LoadedArch, static: StaticLoad) -> Limit:
    specimen, ceiling_g, (block, place, _) = arch.specimen, arch.ceiling_g, static.bearing
    if static.landing_margin_g < THIN_MARGIN * arch.statics.arch_g:
        specimen = replace(specimen, coarse=False)
    if static.limit.value and not ceiling_g / 1000 < static.limit.value < ceiling_g / 10:
        # A tiny limit is a barely stable arch, and a huge one barely exists: both hang on hairs of geometry.
        specimen = replace(specimen, fineness=3)
    step_g = arch.block_g if specimen.toy.base.fixed else arch.block_g / 10
    return staircase(specimen, lambda rig, grams: rig.load(block, grams, place), step_g, ceiling_g, arch.block_g / 500)


def _mirror_image(case: Case[LoadDetails], blocks: int) -> Case[LoadDetails]:
    block, along = blocks - 1 - case.details.block, moving_load.mirror_image(case.details.along, blocks)
    details = replace(case.details, block=block, place=-case.details.place.conjugate(), along=along, worst_place=None)
    return Case(f"block {block}", GRAMS, mirrored(case.limits, blocks), details)


def _plan(block: object = None, at_cm: float | None = None) -> ProcedurePlan:
    if block is not None and at_cm is not None:
        raise InputError("--block and --at-cm each say where the load goes. Give one of them.")
    return ProcedurePlan({"block": block, "at_cm": at_cm})


def _tasks(specimen: Specimen, block: Any = None, at_cm: float | None = None) -> list[Task[LoadDetails]]:
    arch = specimen.toy.arch
    last = arch.blocks - 1
    if at_cm is not None:
        if reason := off_the_arch(arch, at_cm):
            raise InputError(f"--at-cm: {reason}")
        return [partial(measure_at, specimen, at_cm)]
    if block is None:
        count = min(arch.blocks, COARSE_BLOCKS) if specimen.coarse else arch.blocks
        stepped = {round(at) for at in np.linspace(0, last, count).tolist()}
        blocks = range(last // 2 + 1 if is_symmetrical(specimen) else arch.blocks)
        return [partial(measure, specimen, at, at in stepped, arch.solid) for at in blocks]
    if not is_whole(block, 0, last):
        raise InputError(f"There is no block {brief(block)}. Allowed: 0 to {last}.")
    return [partial(measure, specimen, int(block))]


def _completed(specimen: Specimen, measured: Sequence[Case[LoadDetails]]) -> Sequence[Case[LoadDetails]]:
    """The weakest block and the worst place are always stepped. A symmetrical toy was measured on its left half."""
    cases, blocks = list(measured), specimen.toy.arch.blocks
    weakest = min(range(len(cases)), key=lambda index: size_of(cases[index].static))
    if not (known := cases[weakest].details).was_stepped:
        stepped = measure(specimen, known.block)
        cases[weakest] = replace(stepped, details=replace(stepped.details, along=known.along))
    if worst := moving_load.worst_of(across_the_span(cases)):
        under, on_top = cases[worst.bearing.block], _case("worst place", LoadedArch(specimen), worst, stepped=True)
        cases[worst.bearing.block] = replace(under, details=replace(under.details, worst_place=on_top))
    if len(cases) == 1 or not is_symmetrical(specimen):
        return cases
    return [*cases, *(_mirror_image(case, blocks) for case in cases[::-1] if 2 * case.details.block + 1 < blocks)]


def across_the_span(cases: Sequence[Case[LoadDetails]]) -> list[StaticLoad]:
    """From the left; empty unless every block of a solid arch was loaded."""
    return [each for case in cases for each in case.details.along]


def _at_the_worst_place(cases: Sequence[Case[LoadDetails]]) -> list[Case[LoadDetails]]:
    """One case, or none if no load was moved across the span."""
    return [case.details.worst_place for case in cases if case.details.worst_place]


def _safety(specimen: Specimen, cases: Sequence[Case[LoadDetails]]) -> Safety:
    return weakest_limit(specimen, [*_at_the_worst_place(cases), *cases])


def _finding(specimen: Specimen, cases: Sequence[Case[LoadDetails]]) -> Finding:
    case, worst, toy = weakest_case(cases), next(iter(_at_the_worst_place(cases)), None), specimen.toy
    limit = least([worst.safe if worst else None, case.safe])
    figure, where = safe_limit(limit, GRAMS, toy), f"{'on' if case.details.at_cm is None else 'at'} {case.name}"
    if size_of(limit) == math.inf:
        sentence = f"It carries {MAX_LOAD} times its own weight {where if len(cases) == 1 else 'on any block'}."
    elif worst:
        place, on_top = place_text(worst.details.at_cm or 0.0, toy, 3), safe_limit(worst.safe, GRAMS, toy)
        sentence = f"The worst place for a load on top is {place}, where {on_top} brings it down."
        sentence += f" So does {figure} at the centre of {case.name}." if limit is case.safe else ""
    else:
        sentence = f"It falls under {figure} {where}{', the weakest block' if len(cases) > 1 else ''}."
    leans_g = min((each.details.leans_g for each in cases if each.details.leans_g), default=math.inf)
    if leans_g < size_of(limit):
        sentence += f" As little as {safe_amount(leans_g, GRAMS, toy)} can roll its base onto one end."
    return Finding(figure, sentences(sentence, BARE_RING if toy.arch.solid else ""))


def _note(case: Case[LoadDetails], specimen: Specimen) -> str:
    leans_g = case.details.leans_g
    from_g = amount(leans_g or 0.0, "g", specimen.toy)
    leaning = f"From {from_g} on, the base leans on the table; that is no fall." if leans_g else ""
    methods = gap(case, specimen, rolls_rocker=True) if case.details.was_stepped else NOT_STEPPED
    return sentences(leaning, methods, AT_THE_CENTRE if case.details.along else "")


def _overview(cases: Sequence[Case[LoadDetails]]) -> Overview:
    weakest = {"static": least(case.static for case in cases), "dynamic": least(case.dynamic for case in cases)}
    keys = {f"{name}_kn": limit and limit.value and limit.value * KN_PER_GRAM for name, limit in weakest.items()}
    stepped = least(case.stepped for case in _at_the_worst_place(cases))
    return Overview(keys | moving_load.as_json(across_the_span(cases), stepped))


def _diagram(specimen: Specimen, case: Case[LoadDetails], grams: float) -> Diagram:
    arch, details = LoadedArch(specimen), case.details
    loaded, tilt = arch.under(Bearing(details.block, details.place), grams)
    title = f"{amount(grams, 'g', specimen.toy, 4)} {'on' if details.at_cm is None else 'at'} {case.name}"
    return Diagram(title, specimen, arch.statics, loaded, tilt)


LOAD = Procedure(
    "load",
    _tasks,
    options=(
        ProcedureOption("block", "--block", plain),  # its range depends on the design
        ProcedureOption("at_cm", "--at-cm", lambda x_cm: real(x_cm, "--at-cm", -MAX_SPAN_CM, MAX_SPAN_CM)),
    ),
    plan=_plan,
    needs_mass=True,
    completed=_completed,
    leading_cases=_at_the_worst_place,
    safety=_safety,
    finding=_finding,
    figure_means="the least added weight that brings it down",
    note=_note,
    overview=_overview,
    diagram=_diagram,
)
