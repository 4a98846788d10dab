"""The toy's frozen, validated description. Its default values live in assets/toys/default.toml."""

import math
import re
import unicodedata
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, ValidationInfo, field_validator, model_validator

from archsim.base.errors import brief
from archsim.toy.shape.pieces import SHAPE_NAMES, THINNEST_LIMB_CM, PieceShape, check_outline, own_shape, shape_of
from archsim.toy.spec.arch import MAX_MASS_G, MAX_SPAN_CM, Arch
from archsim.toy.spec.arch_checks import check_arch, check_block_masses, check_cups, check_errors, widest_mouth
from archsim.toy.spec.colours import ARCH_RIVAL, COMPARTMENT_COLOURS, PIECE_COLOURS
from archsim.toy.spec.fields import (
    Coordinate,
    Number,
    ToySection,
    Whole,
    between,
    one_of,
    rounded_down,
    row_of,
    word_among,
)
from archsim.toy.spec.loads import MAX_LOADS, DeadLoad, check_loads

MAX_PIECES = 200
MOST_CARRIED = 50  # times its own mass, by a rocker that can still be stepped reliably
LEAST_SPRINGING_CM = 2.5


class Base(ToySection):
    """What the arch stands on: a rocker, unless it is fixed."""

    fixed: bool = Field(description="true clamps the base to the table")
    mass_g: Number = between(1, 100 * MAX_MASS_G, "with its two starter blocks")
    rolling_radius_cm: Number = between(2, 10 * MAX_SPAN_CM, "radius of the curved underside")
    centre_of_mass_cm: Number = between(0.1, MAX_SPAN_CM, "height of the base's own centre of mass")
    springing_cm: Number = between(LEAST_SPRINGING_CM, MAX_SPAN_CM, "height at which the arch meets the starter blocks")
    rolling_resistance_cm: Number = between(0, 5, "torque that resists rolling, per unit of weight")
    table_friction: Number = between(0.1, 5, "between the underside and the table")
    off_centre_cm: Number | None = between(
        -MAX_SPAN_CM, MAX_SPAN_CM, "how far its centre of mass is to the right of its middle", default=None
    )

    @property
    def centre_of_mass(self) -> complex:
        return complex(self.off_centre_cm or 0, self.centre_of_mass_cm)


class DieFaces(ToySection):
    """The faces of the two dice."""

    numbers: tuple[Annotated[Whole, Field(ge=1, le=20)], ...] = Field(
        min_length=1, max_length=100, description="faces of the number die, each 1 to 20"
    )
    colours: tuple[Annotated[str, one_of(*COMPARTMENT_COLOURS, ARCH_RIVAL)], ...] = Field(
        min_length=1, max_length=100, description="faces of the colour die"
    )


class Handling(ToySection):
    """What bears on placing a piece and on bumping the table."""

    piece_friction: Number = between(0, 5, "of a piece on a cup or on another piece")
    reach_cm: Number = between(0.5, 5, "how far from its cup or pile a piece may be released")
    bump_cm_s: Number = between(0, 100, "the table's peak speed in the hardest bump allowed")


class Piece(ToySection):
    """One kind of playing piece."""

    outline: tuple[Annotated[tuple[Coordinate, ...], row_of("x", "y")], ...] | None = Field(
        None, description="your own shape: the [x, y] of each corner, in cm unless size_cm rescales it"
    )
    shape: str = Field(description=", ".join(SHAPE_NAMES) + "; with an outline, any short name")
    size_cm: Number = between(0.5, 50, "longest side of its bounding box")
    mass_g: Number = between(0.05, 1e4, "of one piece")
    count: Whole = between(1, MAX_PIECES, "how many there are")
    colour: Annotated[str, one_of(*PIECE_COLOURS)] = Field(description="for drawing only")

    @property
    def form(self) -> PieceShape:
        return own_shape(self.outline, self.size_cm) if self.outline else shape_of(self.shape, self.size_cm)

    @model_validator(mode="wrap")
    @classmethod
    def _named_and_sized(cls, data: Any, validate: Any) -> Any:
        """An outline needs neither a name nor a size."""
        if isinstance(data, dict) and data.get("outline") is not None:
            data = {"shape": "piece"} | data
            if "size_cm" not in data:
                corners = validate(data | {"size_cm": 1}).outline
                data["size_cm"] = float(np.ptp(corners, axis=0).max())
        return validate(data)

    @field_validator("outline")
    @classmethod
    def _simple(cls, outline: tuple[tuple[float, ...], ...] | None) -> object:
        if outline is not None:
            check_outline(outline)
        return outline

    @field_validator("shape", mode="before")
    @classmethod
    def _known(cls, name: object, info: ValidationInfo) -> str:
        if info.data.get("outline", "refused") is None:
            return word_among(name, SHAPE_NAMES)
        composed = unicodedata.normalize("NFC", str(name))
        spaced = "".join(" " if unicodedata.category(c) == "Zs" else c for c in composed)
        # Some accents, and the vowels of some scripts, have no composed form.
        letters = "".join(c for c in spaced if not unicodedata.category(c).startswith("M"))
        if len(spaced) > 16 or not re.fullmatch(r"\w[\w -]*", letters):
            raise ValueError(f"{brief(name)} is not a name of up to 16 letters, digits, spaces and hyphens.")
        return spaced


SECTIONS: dict[str, type[ToySection]] = {
    "arch": Arch,
    "base": Base,
    "dice": DieFaces,
    "play": Handling,
    "pieces": Piece,
    "loads": DeadLoad,
}
LISTED_SECTIONS = {"pieces": "kind of piece", "loads": "load"}  # Each is a list, of one of these an entry.
KEYS = [f"{section}.{key}" for section, part in SECTIONS.items() for key in part.model_fields]


class Toy(ToySection):
    """Everything in the box. Make one with `load_toy`."""

    version: Literal[1]
    arch: Arch
    base: Base
    dice: DieFaces
    play: Handling
    pieces: tuple[Piece, ...] = Field(max_length=MAX_PIECES)
    loads: tuple[DeadLoad, ...] = Field((), max_length=MAX_LOADS)

    @property
    def kind_numbers(self) -> list[int]:
        """For each piece, the place of its kind in `pieces`."""
        return [number for number, kind in enumerate(self.pieces) for _ in range(kind.count)]

    @property
    def all_pieces(self) -> tuple[Piece, ...]:
        """One entry for each piece, in the order of piece numbers. A solid arch has none."""
        return () if self.arch.solid else tuple(kind for kind in self.pieces for _ in range(kind.count))

    @property
    def springing_cm(self) -> float:
        """The height of the arch's feet as built. A building's is raised to leave room for its starter blocks."""
        return max(self.base.springing_cm, LEAST_SPRINGING_CM * self.arch.enlargement)

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        arch, base = self.arch, self.base
        check_arch(arch)
        check_errors(arch)
        if not arch.solid:
            check_cups(arch)
        check_block_masses(arch)
        if self.loads:
            check_loads(arch, self.loads)
        if not base.fixed and base.centre_of_mass_cm > self.springing_cm:
            raise ValueError(
                f"base.centre_of_mass_cm: {base.centre_of_mass_cm:g} is above the base itself. "
                f"Allowed: 0.1 to {self.springing_cm:g} (base.springing_cm)."
            )
        if abs(base.off_centre_cm or 0) > arch.size_cm:
            raise ValueError(
                f"base.off_centre_cm: {base.off_centre_cm:g} is beside the base. "
                f"Allowed: up to {rounded_down(arch.size_cm)} either way."
            )
        lightest = math.ceil(round(sum(arch.masses_g) + sum(load.grams for load in self.loads), 9) / MOST_CARRIED)
        if not base.fixed and base.mass_g < lightest:
            hollow = arch.density_kg_m3 and not arch.solid
            raise ValueError(
                f"base.mass_g: {base.mass_g:g} is under a fiftieth of the arch, too light to step reliably. "
                f"Allowed: {lightest} or more, or any with fixed = true."
                + (" Its blocks are hollow cups: for blocks of stone, add solid = true under [arch]." if hollow else "")
            )
        if not arch.solid:
            self._check_pieces()
            self._check_colours()
        return self

    def _check_pieces(self) -> None:
        total = sum(kind.count for kind in self.pieces)
        if not 1 <= total <= MAX_PIECES:
            raise ValueError(f"pieces: there are {total} in all. Allowed: 1 to {MAX_PIECES}.")
        mouth = widest_mouth(self.arch)
        for index, kind in enumerate(self.pieces):
            narrowest, limb = kind.form.narrowest, kind.form.thinnest_limb
            if kind.outline and limb < THINNEST_LIMB_CM:
                raise ValueError(
                    f"pieces.{index}.outline: it is too thin, only {limb:.2g} cm in one place. "
                    f"Allowed: {THINNEST_LIMB_CM:g} or more."
                )
            if narrowest > mouth:
                raise ValueError(
                    f"pieces.{index}.size_cm: a {kind.shape} of {kind.size_cm:g} cm fits in no compartment. "
                    f"Allowed: 0.5 to {rounded_down(kind.size_cm * mouth / narrowest)}."
                )

    def _check_colours(self) -> None:
        arch = self.arch
        if arch.keystone_colour in arch.colours:
            raise ValueError(f"arch.colours: only the keystone may be {arch.keystone_colour}.")
        present = list(dict.fromkeys(arch.compartment_colours))
        for face in self.dice.colours:
            if face != ARCH_RIVAL and face not in present:
                raise ValueError(
                    f"dice.colours: no compartment is {face}. Allowed: {', '.join(present)}, {ARCH_RIVAL}."
                )
        for colour in present:
            if colour not in self.dice.colours:
                raise ValueError(
                    f"dice.colours: no face is {colour}, so those compartments could never be emptied. "
                    f"Name each of {', '.join(present)}."
                )
