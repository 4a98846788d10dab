"""What an owner can measure on a real toy. Each reading follows from statics, so it takes no games and has no noise."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from archsim.base.errors import InputError
from archsim.lab.drawing.ballast import STEEL_G_CM3
from archsim.lab.stress.search.bisection import first_failure
from archsim.statics.balance import Loads, Statics
from archsim.statics.forecast import shared_statics
from archsim.statics.sliding import flat_thrust
from archsim.toy.geometry import geometry_of
from archsim.toy.spec.model import Toy

PERIOD, FELLING = "period_s", "felling_slope_deg"
CUP_TILT_EXAMPLE = "tilt_with_10g_in_cup_3_deg"
_CUP_TILT = re.compile(r"tilt_with_(\d{1,4}(?:\.\d{1,3})?)g_in_cup_(\d{1,2})_deg", re.ASCII)
SLOPE_PRECISION = 1e-4  # a share of the slope


class KnownMass(NamedTuple):
    """A small weight that is fixed to the middle of a cup's floor."""

    grams: float
    cup: int


def known_mass(name: str) -> KnownMass | None:
    """That which a tilt's name speaks of."""
    found = _CUP_TILT.fullmatch(name)
    return KnownMass(float(found[1]), int(found[2])) if found else None


def is_reading(name: str) -> bool:
    return name in (PERIOD, FELLING) or known_mass(name) is not None


def check_reading(toy: Toy, name: str) -> None:
    """Refuse one that this toy cannot give."""
    if toy.base.fixed and name != FELLING:
        raise InputError(f"{name}: the base is fixed, so it neither swings nor tilts.")
    mass = known_mass(name)
    if mass and mass.cup >= toy.arch.blocks:
        raise InputError(f"{name}: there is no cup {mass.cup}. Allowed: 0 to {toy.arch.blocks - 1}, from the left.")
    if mass and not mass.grams:
        raise InputError(f"{name}: the mass must be more than 0 g.")


def readings_of(toy: Toy, names: Iterable[str]) -> dict[str, float | None]:
    """Of a toy that stands and is not top-heavy. A reading is None if the toy falls or slides before it gives one."""
    statics = shared_statics(geometry_of(toy))
    return {name: _reading(statics, name) for name in names}


def _reading(statics: Statics, name: str) -> float | None:
    if mass := known_mass(name):
        return _tilt_deg(statics, mass)
    if name == FELLING:
        return _felling_slope_deg(statics)
    return period if math.isfinite(period := statics.period_s()) else None


def _tilt_deg(statics: Statics, mass: KnownMass) -> float | None:
    """Either way from level, once the base has been let down slowly. The weight is taken to be a cube of steel."""
    blocks = statics.geometry.blocks
    if mass.cup >= len(blocks):
        return None
    place = 1j * (blocks[mass.cup].floor + (mass.grams / STEEL_G_CM3) ** (1 / 3) / 2)
    loads = statics.adding(statics.empty, [(mass.cup, mass.grams, place)])
    tilt = statics.eased_tilt(loads, 0.0, 0.0)
    return abs(math.degrees(tilt)) if _stands(statics, loads, 0.0) and _stands(statics, loads, tilt) else None


def _felling_slope_deg(statics: Statics) -> float | None:
    """The least slope of the table, either way, on which the empty arch falls."""
    base, empty = statics.geometry.toy.base, statics.empty

    def falls(degrees: float) -> bool:
        slopes = (way * math.radians(degrees) for way in (1, -1))
        return not all(_stands(statics, empty, statics.eased_tilt(empty, 0.0, slope) + slope) for slope in slopes)

    steepest = 90 if base.fixed else math.degrees(math.atan(base.table_friction))
    bracket = first_failure(falls, 1, steepest, 2, SLOPE_PRECISION)
    return bracket[1] if bracket else None


def _stands(statics: Statics, loads: Loads, lean: float) -> bool:
    return flat_thrust(statics, loads, lean).margin_g >= 0
