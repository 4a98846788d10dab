"""Fitting an accuracy's settings to a toy. They were chosen for the default one, and others can need more."""

import math
from dataclasses import replace
from functools import lru_cache

from archsim.base.errors import InputError
from archsim.physics.accuracy import SOLVERS, Solver, WarmUp
from archsim.toy.geometry import GRAVITY, Geometry
from archsim.toy.position.contents import Contents
from archsim.toy.spec.arch import Arch
from archsim.toy.spec.model import Toy

USUAL_BLOCKS, USUAL_THICKNESS_CM = 13, 3.4
MOST_FINER = 6  # A long arch gets at most this many times the usual step rate. The most slender would ask for 27.
# An iteration passes on only as much of a heavy body's push as the light one under it weighs.
ITERATIONS_PER_RATIO, MOST_RATIO = 2, 2000


def slenderness(geometry: Geometry, scale: float) -> float:
    """An iterative solver lets a chain give more the longer and the thinner it is. The default arch has 1."""
    return len(geometry.blocks) / USUAL_BLOCKS * math.sqrt(USUAL_THICKNESS_CM * scale / geometry.thickness_cm)


def world_scale(geometry: Geometry) -> float:
    """A building is stepped as an enlarged toy. Pieces need the steps of a toy, whatever they lie in."""
    return 1.0 if geometry.shapes else geometry.enlargement


@lru_cache(maxsize=64)
def fitted(solver: Solver, geometry: Geometry) -> Solver:
    """The solver with steps short enough for this arch and its pieces. A caller's own solver is left as it is."""
    if SOLVERS.get(solver.accuracy) != solver:
        return solver
    for_arch = solver.steps_per_s * min(slenderness(geometry, world_scale(geometry)), MOST_FINER)
    rate = max(solver.steps_per_s, round(for_arch / 20) * 20, math.ceil(_rate_for_drops(geometry) / 20) * 20)
    # Blocks that do not fit slip a little in swings that statics finds safe, so none of those may be skipped.
    solver = replace(solver, shortcut=False) if geometry.toy.arch.has_errors else solver
    return replace(solver, steps_per_s=rate)


def for_length(warm_up: WarmUp, arch: Arch) -> WarmUp:
    """Force spreads along a chain as heat does, so the iterations that it takes grow with the length squared."""
    return warm_up._replace(iterations=round(warm_up.iterations * max(arch.blocks / USUAL_BLOCKS, 1) ** 2))


def iterations_for(solver: Solver, contents: Contents, held: int | None) -> int:
    """Enough iterations that the heaviest piece in a cup does not push the lightest one, or the cup, aside."""
    masses, ratio = contents.geometry.piece_masses, 0.0
    if ITERATIONS_PER_RATIO * _greatest_ratio(contents.geometry) <= solver.iterations:
        return solver.iterations
    for block, spots in zip(contents.geometry.blocks, contents.spots, strict=True):
        if own := [masses[piece] for piece in (*spots, held) if piece is not None]:
            ratio = max(ratio, max(own) / min(*own, block.mass))
    return max(solver.iterations, int(ITERATIONS_PER_RATIO * min(ratio, MOST_RATIO)))


def check_masses(toy: Toy) -> None:
    if not toy.all_pieces:
        return
    by_mass = sorted((kind.mass_g, index) for index, kind in enumerate(toy.pieces))
    (least_g, lightest), (most_g, heaviest) = by_mass[0], by_mass[-1]
    if most_g > MOST_RATIO * least_g:
        raise InputError(
            f"pieces.{heaviest}.mass_g: {most_g:g} would push a piece of {least_g:g} g (pieces.{lightest}.mass_g) "
            f"through a cup's floor. Allowed: up to {MOST_RATIO:,} times the lightest, {MOST_RATIO * least_g:g}."
        )


@lru_cache(maxsize=64)
def _greatest_ratio(geometry: Geometry) -> float:
    return max(geometry.piece_masses, default=0) / min(*geometry.piece_masses, *(b.mass for b in geometry.blocks))


def _rate_for_drops(geometry: Geometry) -> float:
    """Collisions are not swept, so a piece crosses a wall if one step takes the middle of a limb past the wall's.

    It may fall from the limit of its reach to a floor, or to the lower wall of a leaning cup.
    """
    arch, reach = geometry.toy.arch, geometry.toy.play.reach_cm
    to_floor = max(block.height - block.floor for block in geometry.blocks)
    to_wall = max(block.mouth_half_width for block in geometry.blocks)
    rates = (
        math.sqrt(2 * GRAVITY * max(reach + way - shape.narrowest / 2, 0)) / ((shape.thinnest_limb + wall) / 2)
        for shape in set(geometry.shapes)
        for way, wall in ((to_floor, arch.floor_cm), (to_wall, arch.wall_cm))
    )
    return max(rates, default=0.0)
