"""The [[loads]] of a toy: dead weights that are fixed on the arch's outer face."""

import math
from collections.abc import Sequence
from typing import Self

from pydantic import model_validator

from archsim.base.quantities import KN_PER_GRAM, length_text, mass_text
from archsim.toy.shape.extrados import bearing_at, is_within_reach, reach_of
from archsim.toy.shape.plane import Points
from archsim.toy.spec.arch import MAX_MASS_G, MAX_SPAN_CM, Arch, corners_of
from archsim.toy.spec.fields import Number, ToySection, between

MAX_LOADS = 200
MOST_LOADED = 100  # times the lightest block: the most that a block may weigh with its loads, and still be stepped


class DeadLoad(ToySection):
    """A mass at one point, which moves with the block that it rests on."""

    x_cm: Number = between(-MAX_SPAN_CM, MAX_SPAN_CM, "right of the middle of the span; negative for left")
    force_kn: Number | None = between(0, 1e7, "its weight", default=None)
    mass_g: Number | None = between(0, MAX_MASS_G, "in place of force_kn", default=None)

    @property
    def grams(self) -> float:
        return self.force_kn / KN_PER_GRAM if self.force_kn else self.mass_g or 0.0

    @model_validator(mode="after")
    def _weighed_once(self) -> Self:
        if (self.force_kn is None) == (self.mass_g is None):
            raise ValueError(f"give its force_kn or its mass_g{'' if self.mass_g is None else ', and not both'}.")
        return self


def extrados_of(arch: Arch) -> Points:
    """The joints' outer corners, with x from the middle of the span."""
    inner, outer = corners_of(arch)
    return outer - float((inner + outer)[[0, -1]].real.mean()) / 2


def off_the_arch(arch: Arch, x_cm: float) -> str | None:
    """Why nothing can rest at this x, if it cannot."""
    outer = extrados_of(arch)
    if is_within_reach(outer, x_cm):
        return None
    left, right = (math.trunc(round(end * 100, 6)) / 100 for end in reach_of(outer))
    return (
        f"{x_cm:g} cm ({length_text(abs(x_cm))} {'left' if x_cm < 0 else 'right'} of the middle) is off the arch. "
        f"Allowed: {left:g} to {right:g} cm, counted from the middle of the span."
    )


def check_loads(arch: Arch, loads: Sequence[DeadLoad]) -> None:
    if not arch.has_mass:
        raise ValueError("loads: what a load does depends on the arch's own weight. Give arch.density_kg_m3.")
    outer, masses = extrados_of(arch), arch.masses_g
    most_g = MOST_LOADED * min(masses)
    for index, load in enumerate(loads):
        if reason := off_the_arch(arch, load.x_cm):
            raise ValueError(f"loads.{index}.x_cm: {reason}")
        blocks, _ = bearing_at(outer, load.x_cm)
        for block in blocks:
            masses[block] += load.grams / len(blocks)
            if masses[block] > most_g:
                raise ValueError(
                    f"loads.{index}: with it, block {block} weighs {mass_text(masses[block])}, too much to step "
                    f"reliably. Allowed: up to {mass_text(most_g)}, which is {MOST_LOADED} times the lightest block."
                )
