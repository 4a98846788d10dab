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
from archsim.toy.shape.misfit import relaid
from archsim.toy.shape.plane import Floats
from archsim.toy.spec.arch import LIGHTEST_BLOCK_G, Arch, corners_of, rows_of
from archsim.toy.spec.model import Piece, Toy
from archsim.toy.spec.refusals import reasons
from archsim.toy.spec.syntax import key_spelling
from archsim.toy.spec.units import CM_PER_UNIT, to_cm

DECIMALS = 9  # Scattered values are rounded to this, so that machines whose sines differ make the same toy.
MOST_PERCENT = 100
UNBUILT = "The toy cannot be built"  # stored rows are known by these words
# Draws stop at the limits of their keys in a toy file.
LIGHTEST_PIECE_G, MOST_FRICTION = 0.05, 5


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
}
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
    word = re.sub(r"^(arch_)?(blocks?_)?", "", word)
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
    tolerances = {tolerance.key: tolerance for tolerance in scatter.tolerances if tolerance.sd}
    if not tolerances:
        return toy

    def drawn(key: str, designed: Iterable[float], least: float, most: float = math.inf) -> list[float]:
        values = np.array(designed)
        return list(np.clip(values + tolerances[key].errors(values, seed), least, most).round(DECIMALS).tolist())

    arch, pieces = toy.arch, toy.pieces
    changes: dict[str, Any] = {}
    if tolerances.keys() & {"face_angle_deg", "size_cm", "thickness_cm"}:
        changes = {"joints": _joints(arch, tolerances, seed), "block_masses_g": arch.masses_g}
    if "block_mass_g" in tolerances:
        changes["block_masses_g"] = drawn("block_mass_g", arch.masses_g, LIGHTEST_BLOCK_G)
    if "friction" in tolerances:
        frictions = arch.block_frictions or [arch.friction] * arch.blocks
        changes["block_frictions"] = drawn("friction", frictions, 0, MOST_FRICTION)
    try:
        if "piece_mass_g" in tolerances and toy.all_pieces:
            masses = drawn("piece_mass_g", [piece.mass_g for piece in toy.all_pieces], LIGHTEST_PIECE_G)
            pieces = tuple(map(_single, toy.all_pieces, masses))
        return Toy.model_validate(dict(toy) | {"arch": dict(arch) | changes, "pieces": pieces})
    except ValidationError as error:
        raise CannotBeBuilt(f"{UNBUILT}: {reasons(error)[0]}") from None


def _single(kind: Piece, mass_g: float) -> Piece:
    return Piece.model_validate(vars(kind) | {"mass_g": mass_g, "count": 1})


def _joints(arch: Arch, tolerances: Mapping[str, Tolerance], seed: int) -> tuple[tuple[float, ...], ...]:
    def errors(key: str, designed: Floats) -> Floats:
        return tolerances[key].errors(designed, seed) if key in tolerances else np.zeros_like(designed)

    inner, outer = corners_of(arch)
    across = outer - inner
    widths, depths = abs(np.diff(inner + outer)) / 2, (abs(across[:-1]) + abs(across[1:])) / 2
    half_tapers = abs(np.angle(across[1:] / across[:-1], deg=True)) / 2
    turns = np.radians(errors("face_angle_deg", np.column_stack([half_tapers, half_tapers])))
    wider, deeper = errors("size_cm", np.array([widths, depths]))
    deeper = deeper + errors("thickness_cm", depths)
    try:
        inner, outer = relaid(inner, outer, turns, 1 + wider / widths, 1 + deeper / depths)
    except ValueError as error:
        raise CannotBeBuilt(f"{UNBUILT}: {error}.") from None
    return rows_of(inner.round(DECIMALS), outer.round(DECIMALS))
