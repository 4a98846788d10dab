"""The mass at a block's centroid that fells the arch."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from archsim.base.arguments import is_whole, plain
from archsim.base.errors import InputError, brief
from archsim.base.quantities import mass_text
from archsim.lab.stress.diagram import Diagram
from archsim.lab.stress.explain import gap, sentences
from archsim.lab.stress.procedures.entry import Finding, Procedure, ProcedureOption, Task
from archsim.lab.stress.results import Case, Details, Unit, size_of, weakest_case
from archsim.lab.stress.search.bisection import EXACT, first_failure, static_limit
from archsim.lab.stress.search.mirror import is_symmetrical, mirrored
from archsim.lab.stress.search.staircase import staircase
from archsim.lab.stress.specimen import Specimen
from archsim.lab.stress.wording import safe_amount, safe_limit
from archsim.statics.balance import Loads, Statics
from archsim.statics.sliding import flat_thrust
from archsim.statics.thrust import Thrust

GRAMS = Unit("g", "g")
MAX_LOAD = 100  # times the arch's own mass
COARSE_BLOCKS = 13
THIN_MARGIN = 0.002  # of the arch's weight. Coarse steps can fell an arch that has less


@dataclass(frozen=True)
class LoadDetails(Details):
    """Where the mass hangs."""

    block: int
    leans_g: float | None  # by statics, the lesser load under which the base comes to lean on the table, if any does


def measure(specimen: Specimen, block: int) -> Case[LoadDetails]:
    statics, loads = specimen.statics()
    blocks = len(loads.masses)
    if 2 * block >= blocks and is_symmetrical(specimen):
        return _mirror_image(measure(specimen, blocks - 1 - block), blocks)
    mass, ceiling = statics.arch_g / blocks, MAX_LOAD * statics.arch_g

    def thrust_at(grams: float) -> Thrust:
        return flat_thrust(statics, *_loaded(specimen, statics, loads, block, grams))

    def leans(grams: float) -> bool:
        return abs(_loaded(specimen, statics, loads, block, grams)[1]) >= statics.geometry.stop_angle

    bracket = None if specimen.toy.base.fixed or leans(0) else first_failure(leans, mass / 20, ceiling, 1.5, EXACT)
    leans_g = bracket[1] if bracket else None
    # The margin can dip to a sharp point where the base lands, which a scan could step over.
    landing_margin_g = thrust_at(leans_g).margin_g if leans_g else math.inf
    static = static_limit(thrust_at, mass / 20, leans_g if leans_g and landing_margin_g < 0 else ceiling)
    if leans_g and leans_g >= size_of(static):
        leans_g = None
    elif landing_margin_g < THIN_MARGIN * statics.arch_g:
        specimen = replace(specimen, coarse=False)
    if static.value and not ceiling / 1000 < static.value < ceiling / 10:
        # A tiny limit is a barely stable arch, and a huge one barely exists: both hang on hairs of geometry.
        specimen = replace(specimen, fineness=3)
    step = mass if specimen.toy.base.fixed else mass / 10
    place = statics.geometry.blocks[block].own_centroid
    stepped = staircase(specimen, lambda rig, grams: rig.load(block, grams, place), step, ceiling, mass / 500)
    return Case(f"block {block}", GRAMS, {"static": static, "stepped": stepped}, LoadDetails(block, leans_g))


def _mirror_image(case: Case[LoadDetails], blocks: int) -> Case[LoadDetails]:
    block = blocks - 1 - case.details.block
    return Case(f"block {block}", GRAMS, mirrored(case.limits, blocks), replace(case.details, block=block))


def _with_mirror_images(specimen: Specimen, cases: Sequence[Case[LoadDetails]]) -> Sequence[Case[LoadDetails]]:
    """The map of a symmetrical toy is measured on its left half."""
    if len(cases) == 1 or not is_symmetrical(specimen):
        return cases
    blocks = specimen.toy.arch.blocks
    return [*cases, *(_mirror_image(case, blocks) for case in cases[::-1] if 2 * case.details.block + 1 < blocks)]


def _finding(specimen: Specimen, cases: Sequence[Case[LoadDetails]]) -> Finding:
    case = weakest_case(cases)
    figure = safe_limit(case.safe, GRAMS, specimen.toy)
    if size_of(case.safe) == math.inf:
        where = case.name if len(cases) == 1 else "any block"
        sentence = f"It carries {MAX_LOAD} times its own weight on {where}."
    else:
        sentence = f"It falls under {figure} on {case.name}{', the weakest place' if len(cases) > 1 else ''}."
    leans_g = min((each.details.leans_g for each in cases if each.details.leans_g), default=math.inf)
    if leans_g < size_of(case.safe):
        sentence += f" As little as {safe_amount(leans_g, GRAMS, specimen.toy)} can roll its base onto one end."
    return Finding(figure, sentence)


def _note(case: Case[LoadDetails], specimen: Specimen) -> str:
    leans_g = case.details.leans_g
    leaning = f"From {mass_text(leans_g)} on, the base leans on the table; that is no fall." if leans_g else ""
    return sentences(leaning, gap(case, specimen, rolls_rocker=True))


def _loaded(specimen: Specimen, statics: Statics, loads: Loads, block: int, grams: float) -> tuple[Loads, float]:
    """The loads with this mass added, and the tilt to which they roll the base."""
    loaded = statics.adding(loads, [(block, grams, statics.geometry.blocks[block].own_centroid)])
    return loaded, statics.eased_tilt(loaded, specimen.tilt, 0.0)


def _tasks(specimen: Specimen, block: int | None = None) -> list[Task[LoadDetails]]:
    last = specimen.toy.arch.blocks - 1
    if block is None:
        count = min(last + 1, COARSE_BLOCKS) if specimen.coarse else last + 1
        chosen = [round(at) for at in np.linspace(0, last, count).tolist()]
        return [partial(measure, specimen, at) for at in chosen if 2 * at <= last or not is_symmetrical(specimen)]
    if not is_whole(block, 0, last):
        raise InputError(f"There is no block {brief(block)}. Allowed: 0 to {last}.")
    return [partial(measure, specimen, int(block))]


def _diagram(specimen: Specimen, case: Case[LoadDetails], grams: float) -> Diagram:
    statics, loads = specimen.statics()
    loaded, tilt = _loaded(specimen, statics, loads, case.details.block, grams)
    return Diagram(f"{mass_text(grams, 4)} on block {case.details.block}", specimen, statics, loaded, tilt)


LOAD = Procedure(
    "load",
    _tasks,
    options=(ProcedureOption("block", "--block", plain),),  # its range depends on the design
    needs_mass=True,
    completed=_with_mirror_images,
    finding=_finding,
    figure_means="the least added weight that brings it down",
    note=_note,
    diagram=_diagram,
)
