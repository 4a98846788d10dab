"""Toys that roll onto their end. Their games would say nothing of the arch, so a benchmark plays none."""

from collections.abc import Sequence
from dataclasses import dataclass

from archsim.base.errors import InputError
from archsim.base.quantities import length_text
from archsim.lab.variants import Variant
from archsim.statics.forecast import shared_statics
from archsim.toy.geometry import geometry_of
from archsim.toy.spec.model import Toy

REMEDY = "Check that its lengths are in cm, or give it a heavier base (base.mass_g)."


@dataclass(frozen=True)
class TopHeavyDesign:
    """A design that is listed, and not played."""

    place: int  # among all the designs that were given, from 0
    variant: Variant
    cause: str


def set_aside_top_heavy(variants: Sequence[Variant]) -> tuple[tuple[Variant, ...], tuple[TopHeavyDesign, ...]]:
    """The designs to play, and the others. A run with none to play is refused."""
    causes = [why_it_topples(variant.toy) for variant in variants]
    if all(causes):
        which = "The toy is top-heavy." if len(variants) == 1 else "Every design is top-heavy. Take the first:"
        raise InputError(f"{which} {causes[0]} {REMEDY}")
    playable = tuple(variant for variant, cause in zip(variants, causes, strict=True) if not cause)
    return playable, tuple(TopHeavyDesign(place, variants[place], cause) for place, cause in enumerate(causes) if cause)


def why_it_topples(toy: Toy) -> str | None:
    """Enough rolling resistance keeps a top-heavy toy upright under a piece, and then it can be played."""
    if toy.base.fixed:
        return None
    geometry = geometry_of(toy)
    statics = shared_statics(geometry)
    height_cm, lightest_g = statics.offset(statics.empty).imag, min(geometry.piece_masses)
    loaded = (statics.adding(statics.empty, [(cup, lightest_g, geometry.blocks[cup].centroid)]) for cup in (0, -1))
    if height_cm <= 0 or not any(statics.swing(loads, 0.0).tips for loads in loaded):
        return None
    return (
        f"Its centre of mass is {length_text(height_cm)} above the centre of its rocker's curve, "
        "so the lightest piece rolls it onto its end."
    )
