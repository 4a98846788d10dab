"""A factory's random errors, and the toy that it makes with them."""

import math
import random
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from pydantic import ValidationError

from archsim.base import arguments
from archsim.base.errors import InputError, brief
from archsim.files.numbers import read_number
from archsim.toy.shape.misfit import sizes_of
from archsim.toy.shape.plane import Floats
from archsim.toy.spec.arch import LIGHTEST_BLOCK_G, Arch, corners_of
from archsim.toy.spec.model import Base, Piece, Toy
from archsim.toy.spec.refusals import reasons
from archsim.toy.spec.syntax import key_spelling
from archsim.toy.spec.units import CM_PER_UNIT, to_cm

DECIMALS = 9  # Scattered values are rounded to this, so that machines whose sines differ make the same toy.
MOST_PERCENT = 100
UNBUILT = "The toy cannot be built"  # stored rows are known by these words
# Draws stop at the limits of their keys in a toy file.
LIGHTEST_PIECE_G, MOST_FRICTION = 0.05, 5
LIGHTEST_BASE_G, LEAST_RADIUS_CM, LOWEST_CENTRE_CM, MOST_RESISTANCE_CM = 1, 2, 0.1, 5


class ScatteredQuantity(NamedTuple):
    """Something that a factory gets a little wrong."""

    name: str
    unit: str
    most: float  # the largest SD in that unit
    spellings: str  # other than its key


QUANTITIES = {
    "face_angle_deg": ScatteredQuantity("face angle", "°", 45, "face_angle angle angle_deg face face_deg"),
    "size_cm": ScatteredQuantity("block size", "cm", 1000, "size"),
    "thickness_cm": ScatteredQuantity("block thickness", "cm", 1000, "thickness depth depth_cm"),
    "block_mass_g": ScatteredQuantity("block mass", "g", 1e12, "mass mass_g masses masses_g weight"),
    "friction": ScatteredQuantity("block friction", "", MOST_FRICTION, "frictions"),
    "piece_mass_g": ScatteredQuantity("piece mass", "g", 1e4, "piece_mass piece_masses piece_masses_g piece_weight"),
    "starter_angle_deg": ScatteredQuantity("starter block angle", "°", 45, "starter_angle"),
    "starter_place_cm": ScatteredQuantity("starter block place", "cm", 1000, "starter_place"),
    "base_mass_g": ScatteredQuantity("base mass", "g", 1e14, "base_mass base_weight"),
    "rolling_radius_cm": ScatteredQuantity("rolling radius", "cm", 1000, "rolling_radius"),
    "centre_of_mass_cm": ScatteredQuantity("base's centre of mass", "cm", 1000, "centre_of_mass center_of_mass"),
    "rolling_resistance_cm": ScatteredQuantity("rolling resistance", "cm", 5, "rolling_resistance"),
}
BLOCK_SHAPE_KEYS = frozenset({"face_angle_deg", "size_cm", "thickness_cm"})
_KEYS = {word: key for key, quantity in QUANTITIES.items() for word in (key, *quantity.spellings.split())}
_SD = re.compile(r"(.*?)(%|°|degrees|deg|cm|mm|m|g|)", re.DOTALL)


class CannotBeBuilt(InputError):
    """The errors that were drawn make a toy that cannot be put together."""


@dataclass(frozen=True)
class Tolerance:
    """The standard deviation of one quantity's error."""

    key: str
    sd: float
    percent: bool  # of each part's own value; or else the SD is in the key's unit

    def describe(self) -> str:
        name, unit, *_ = QUANTITIES[self.key]
        suffix = "%" if self.percent else unit if unit in ("°", "") else f" {unit}"
        return f"{name} {self.sd:.10g}{suffix}"

    def errors(self, designed: Floats, seed: int) -> Floats:
        """One error for each value. Each quantity has its own random stream, apart from the others and the dice."""
        rng = random.Random(f"{seed}/scatter/{self.key}")
        draws: Floats = np.array([rng.gauss() for _ in range(designed.size)]).reshape(designed.shape)
        return draws * (designed * self.sd / 100 if self.percent else self.sd)


@dataclass(frozen=True)
class Scatter:
    """The errors with which each game's toy is made. Make one with `read_scatter`."""

    tolerances: tuple[Tolerance, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.tolerances)

    def describe(self) -> str:
        return ", ".join(tolerance.describe() for tolerance in self.tolerances) or "none"

    def as_json(self) -> dict[str, float | str]:
        """The scatter in the form that `read_scatter` takes."""
        return {
            each.key: f"{each.sd!r}".removesuffix(".0") + "%" if each.percent else each.sd for each in self.tolerances
        }


def parse_scatter(options: Iterable[str]) -> dict[str, str]:
    """Read `--scatter` options."""
    given: dict[str, str] = {}
    for option in options:
        key, _, sd = (part.strip() for part in option.partition("="))
        if not sd:
            raise InputError(f"{brief(option)} is not KEY=SD, such as friction=0.02 or mass=5%.")
        if key in given:
            raise InputError(f"scatter: {brief(key)} is given twice.")
        given[key] = sd
    return given


def read_scatter(given: Mapping[str, object] | None) -> Scatter:
    """Read standard deviations by key, each a number in the key's unit or a text such as "5%"."""
    if given is None:
        return Scatter()
    if not isinstance(given, Mapping):
        raise InputError(f'scatter must be a dict such as {{"friction": 0.02, "mass": "5%"}}, not {brief(given)}.')
    found: dict[str, Tolerance] = {}
    for spelling, sd in given.items():
        key, unit = _key(spelling)
        if key in found:
            raise InputError(f"scatter: {QUANTITIES[key].name} is given twice, the second time as {brief(spelling)}.")
        found[key] = _tolerance(key, sd, unit)
    return Scatter(tuple(found[key] for key in QUANTITIES if key in found))


def _key(spelling: object) -> tuple[str, str]:
    """With the unit that a number after it is in."""
    word = key_spelling(spelling).replace(".", "_").replace("pieces_", "piece_")
    word = re.sub(r"^(arch_)?(blocks?_)?(base_(?=rolling|cent|starter))?", "", word)
    stem, _, unit = word.rpartition("_")
    if unit in CM_PER_UNIT and f"{stem}_cm" in _KEYS:
        return _KEYS[f"{stem}_cm"], unit
    if word not in _KEYS:
        raise InputError(f"{brief(spelling)} cannot be scattered. Choose from {', '.join(QUANTITIES)}.")
    return _KEYS[word], QUANTITIES[_KEYS[word]].unit


def _tolerance(key: str, sd: object, unit: str) -> Tolerance:
    """A unit after the number counts for more than the key's."""
    quantity = QUANTITIES[key]
    if isinstance(sd, str) and (parts := _SD.fullmatch(sd.strip().lower())):
        number, unit = read_number(parts[1]), "°" if parts[2].startswith("deg") else parts[2] or unit
        if number is None or unit not in ("%", *(CM_PER_UNIT if quantity.unit == "cm" else [quantity.unit])):
            in_unit = f" in {quantity.unit.replace('°', 'degrees')}" if quantity.unit else ""
            raise InputError(f"scatter of {key}: {brief(sd)} is not a number{in_unit}, nor a share such as 5%.")
        sd = float(number)
    name, most = (f"{key}, in percent", MOST_PERCENT) if unit == "%" else (key, quantity.most)
    if unit in CM_PER_UNIT:
        name, most = key.removesuffix("cm") + unit, most / to_cm(1, unit)
    size = abs(arguments.real(sd, f"scatter of {name}", 0, most))
    return Tolerance(key, to_cm(size, unit) if unit in CM_PER_UNIT else size, unit == "%")


def scattered(toy: Toy, scatter: Scatter, seed: int) -> Toy:
    """The toy as the factory makes it for the game with this seed. Raises `CannotBeBuilt`."""
    draws = _ErrorDraws({tolerance.key: tolerance for tolerance in scatter.tolerances if tolerance.sd}, seed)
    if not draws.tolerances:
        return toy
    pieces = toy.pieces
    try:
        if "piece_mass_g" in draws.tolerances and toy.all_pieces:
            masses = draws.values("piece_mass_g", [piece.mass_g for piece in toy.all_pieces], LIGHTEST_PIECE_G)
            pieces = tuple(map(_single, toy.all_pieces, masses))
        parts = {"arch": _made_arch(toy.arch, draws), "base": _made_base(toy.base, draws), "pieces": pieces}
        return Toy.model_validate(dict(toy) | parts)
    except ValidationError as error:
        raise CannotBeBuilt(f"{UNBUILT}: {reasons(error)[0]}") from None


class _ErrorDraws(NamedTuple):
    """The errors of one game's toy."""

    tolerances: Mapping[str, Tolerance]
    seed: int

    def errors(self, key: str, designed: Floats) -> Floats:
        return self.tolerances[key].errors(designed, self.seed) if key in self.tolerances else np.zeros_like(designed)

    def values(self, key: str, designed: Iterable[float], least: float, most: float = math.inf) -> list[float]:
        values = np.array(designed)
        return list(np.clip(values + self.errors(key, values), least, most).round(DECIMALS).tolist())


def _single(kind: Piece, mass_g: float) -> Piece:
    return Piece.model_validate(vars(kind) | {"mass_g": mass_g, "count": 1})


def _made_arch(arch: Arch, draws: _ErrorDraws) -> dict[str, Any]:
    made, (inner, outer) = dict(arch), corners_of(arch)
    half_tapers = abs(np.angle((outer - inner)[1:] / (outer - inner)[:-1], deg=True)) / 2
    if draws.tolerances.keys() & BLOCK_SHAPE_KEYS:
        widths, depths = sizes_of(inner, outer)
        turns = draws.errors("face_angle_deg", np.column_stack([half_tapers, half_tapers]))
        wider, deeper = draws.errors("size_cm", np.array([widths, depths]))
        errors = np.column_stack([turns, wider, deeper + draws.errors("thickness_cm", depths)])
        made["block_errors"] = (errors + (arch.block_errors or 0)).round(DECIMALS).tolist()
    if draws.tolerances.keys() & {"starter_place_cm", "starter_angle_deg"}:
        half_span = abs(inner[-1] + outer[-1] - inner[0] - outer[0]) / 4
        moves = draws.errors("starter_place_cm", np.full(2, half_span))
        errors = np.column_stack([moves, draws.errors("starter_angle_deg", half_tapers[[0, -1]])])
        made["starter_errors"] = (errors + (arch.starter_errors or 0)).round(DECIMALS).tolist()
    if "block_mass_g" in draws.tolerances:
        made["block_masses_g"] = draws.values("block_mass_g", arch.masses_g, LIGHTEST_BLOCK_G)
    if "friction" in draws.tolerances:
        frictions = arch.block_frictions or [arch.friction] * arch.blocks
        made["block_frictions"] = draws.values("friction", frictions, 0, MOST_FRICTION)
    return made


def _made_base(base: Base, draws: _ErrorDraws) -> dict[str, Any]:
    made = dict(base)
    for key, least, most in (
        ("base_mass_g", LIGHTEST_BASE_G, math.inf),
        ("rolling_radius_cm", LEAST_RADIUS_CM, math.inf),
        ("rolling_resistance_cm", 0, MOST_RESISTANCE_CM),
    ):
        if key in draws.tolerances:
            own_key = key.removeprefix("base_")
            [made[own_key]] = draws.values(key, [made[own_key]], least, most)
    if "centre_of_mass_cm" in draws.tolerances:
        right, up = draws.errors("centre_of_mass_cm", np.full(2, base.centre_of_mass_cm)).tolist()
        made["off_centre_cm"] = round(base.centre_of_mass.real + right, DECIMALS)
        made["centre_of_mass_cm"] = round(max(base.centre_of_mass_cm + up, LOWEST_CENTRE_CM), DECIMALS)
    return made
