"""The keys that follow from the rest of a toy: its blocks' mass, its width, and whether its base is fixed.

A toy's defaults do not suit a building, so these stay out of its data until its shape is known.
"""

import math
import warnings
from collections.abc import Collection
from typing import Any

from archsim.base.errors import InputError
from archsim.toy.spec.arch import LARGEST_TOY_CM, LIGHTEST_BLOCK_G, MASS_KEYS, MAX_MASS_G, USUAL_BLOCK_G, Arch
from archsim.toy.spec.arch_checks import check_arch
from archsim.toy.spec.model import MOST_CARRIED

USUAL_WIDTH_CM = 100.0  # Engineers work out a real arch for a strip a metre wide.


def solid_arch(section: object) -> Arch | None:
    """The arch of an [arch] section, if that is solid and can be built."""
    try:
        arch = Arch.model_validate(section)
        if not arch.solid:
            return None
        check_arch(arch)
    except ValueError:  # it is explained when the whole toy is checked
        return None
    return arch


def settle(data: dict[str, Any], before: Arch | None, changed: Collection[str]) -> None:
    """Complete a toy's data. `before` is its solid arch as it was until the `changed` keys of that were set."""
    section, base = data["arch"], data["base"]
    if not (isinstance(section, dict) and isinstance(base, dict)):
        return
    arch = solid_arch(section)
    is_large = arch is not None and any(each and each.size_cm > LARGEST_TOY_CM for each in (arch, before))
    if section.get("density_kg_m3") is not None:
        if is_large and section.get("width_cm") is None:
            warnings.warn("arch.width_m is not given, so forces are for a strip of the arch 1 m wide.", stacklevel=1)
            section["width_cm"] = USUAL_WIDTH_CM
    elif section.get("block_mass_g") is None:
        stays_unknown = arch and (is_large or "block_mass_g" in section) and not arch.block_masses_g
        section["block_mass_g"] = None if stays_unknown else USUAL_BLOCK_G
    if arch and before and changed and not set(MASS_KEYS) & set(changed):
        section |= _masses_at_same_density(before, Arch.model_validate(section))
    if "fixed" not in base:
        base["fixed"] = is_large or (arch is not None and _outweighs(Arch.model_validate(section), base["mass_g"]))


def _outweighs(arch: Arch, rocker_g: float) -> bool:
    return sum(arch.masses_g) > MOST_CARRIED * rocker_g


def _masses_at_same_density(before: Arch, after: Arch) -> dict[str, object]:
    """Keys for the new shape. There are none if it has a density of its own, or no mass, or is as large as before."""
    if not (after.block_masses_g or after.block_mass_g) or (after.density_kg_m3 and not after.block_masses_g):
        return {}
    widened = after.width_cm / before.width_cm if after.width_cm and before.width_cm else 1.0
    if after.width_cm and not before.width_cm:
        warnings.warn("The width changes no mass, as the toy has no width to compare it with.", stacklevel=1)
    if after.block_masses_g:
        growths = [widened * new / old for new, old in zip(after.areas_cm2, before.areas_cm2, strict=True)]
        return {"block_masses_g": list(map(_grown, after.block_masses_g, growths))}
    density, with_old_blocks = (sum(arch.masses_g) / sum(arch.areas_cm2) for arch in (before, after))
    return {"block_mass_g": _grown(after.block_mass_g or 0.0, widened * density / with_old_blocks)}


def _grown(grams: float, growth: float) -> float:
    grown = grams if math.isclose(growth, 1) else float(f"{grams * growth:.10g}")
    if not LIGHTEST_BLOCK_G <= grown <= MAX_MASS_G:
        raise InputError(
            f"A solid arch keeps its density, so a block of this shape would weigh {grown:.3g} g. "
            f"Allowed: {LIGHTEST_BLOCK_G:g} to {MAX_MASS_G:g}. Set arch.block_mass_g too."
        )
    return grown
