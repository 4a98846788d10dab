"""The toy's frozen, validated description. Its default values live in assets/toys/default.toml."""

import math
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from archsim.errors import brief, suggestion
from archsim.toy.names import ARCH_RIVAL, COMPARTMENT_COLOURS, PIECE_COLOURS
from archsim.toy.shapes import SHAPE_NAMES, shape_of

MAX_BLOCKS = 60
MAX_PIECES = 200


def _one_of(*choices: str) -> BeforeValidator:
    def check(value: object) -> str:
        word = " ".join(str(value).lower().replace("_", " ").replace("-", " ").split())
        if word not in choices:
            raise ValueError(f"{brief(value)} is not known. {suggestion(word, choices)}")
        return word

    return BeforeValidator(check)


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"{str(value).lower()} is not a number.")
    return value


Number = Annotated[float, BeforeValidator(_number)]
Whole = Annotated[int, BeforeValidator(_number)]
Colour = Annotated[str, _one_of(*COMPARTMENT_COLOURS)]


def _between(low: float, high: float, meaning: str) -> Any:
    return Field(ge=low, le=high, description=meaning)


def _rounded_down(limit: float) -> str:
    return f"{math.floor(limit * 100) / 100:.2f}"


class Part(BaseModel):
    """A section of a toy file."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Arch(Part):
    """The blocks, and how they are arranged."""

    blocks: Whole = _between(3, MAX_BLOCKS, "compartments in the arch; odd unless solid")
    embrace_deg: Number = _between(60, 220, "angle that the arch spans")
    radius_cm: Number = _between(5, 200, "radius of the centreline")
    thickness_cm: Number = _between(0.1, 100, "radial depth of a block")
    keystone_ratio: Number = _between(0.5, 3, "width and mass of the middle block, against the others")
    block_mass_g: Number = _between(0.1, 1e6, "mass of one ordinary block")
    friction: Number = _between(0, 5, "between two blocks, and on the starter blocks")
    solid: bool = Field(description="blocks, not cups: for stress tests only")
    wall_cm: Number = _between(0.15, 20, "side wall of a cup")
    floor_cm: Number = _between(0.15, 20, "floor of a cup")
    colours: tuple[Colour, ...] = Field(
        min_length=1,
        max_length=MAX_BLOCKS,
        description="left to right without the keystone; repeats if short",
    )
    keystone_colour: Colour = Field(description="no other compartment may have it")

    @property
    def keystone(self) -> int | None:
        return self.blocks // 2 if self.blocks % 2 else None

    @property
    def widths(self) -> list[float]:
        """Each block's width and mass, as a multiple of an ordinary block's."""
        return [self.keystone_ratio if i == self.keystone else 1.0 for i in range(self.blocks)]

    @property
    def compartment_colours(self) -> tuple[str, ...]:
        others = [self.colours[i % len(self.colours)] for i in range(self.blocks - 1)]
        others.insert(self.blocks // 2, self.keystone_colour)
        return tuple(others)


class Base(Part):
    """What the arch stands on: a rocker, unless it is fixed."""

    fixed: bool = Field(description="true clamps the base to the table")
    mass_g: Number = _between(1, 1e8, "with its two starter blocks")
    rolling_radius_cm: Number = _between(2, 1000, "radius of the curved underside")
    centre_of_mass_cm: Number = _between(0.1, 100, "height of the base's own centre of mass")
    springing_cm: Number = _between(2.5, 100, "height at which the arch meets the starter blocks")
    rolling_resistance_cm: Number = _between(0, 5, "torque that resists rolling, per unit of weight")
    table_friction: Number = _between(0.1, 5, "between the underside and the table")


class DieFaces(Part):
    """The faces of the two dice."""

    numbers: tuple[Annotated[Whole, Field(ge=1, le=20)], ...] = Field(
        min_length=1, max_length=100, description="faces of the number die, each 1 to 20"
    )
    colours: tuple[Annotated[str, _one_of(*COMPARTMENT_COLOURS, ARCH_RIVAL)], ...] = Field(
        min_length=1, max_length=100, description="faces of the colour die"
    )


class Handling(Part):
    """What bears on placing a piece and on bumping the table."""

    piece_friction: Number = _between(0, 5, "of a piece on a cup or on another piece")
    reach_cm: Number = _between(0.5, 5, "how far from its cup or pile a piece may be released")
    bump_cm_s: Number = _between(0, 100, "the table's peak speed in the hardest bump allowed")


class Piece(Part):
    """One kind of playing piece."""

    shape: Annotated[str, _one_of(*SHAPE_NAMES)] = Field(description=", ".join(SHAPE_NAMES))
    size_cm: Number = _between(0.5, 50, "longest side of its bounding box")
    mass_g: Number = _between(0.05, 1e4, "of one piece")
    count: Whole = _between(1, MAX_PIECES, "how many there are")
    colour: Annotated[str, _one_of(*PIECE_COLOURS)] = Field(description="for drawing only")


SECTIONS: dict[str, type[Part]] = {"arch": Arch, "base": Base, "dice": DieFaces, "play": Handling, "pieces": Piece}
KEYS = [f"{section}.{key}" for section, part in SECTIONS.items() for key in part.model_fields]


class Toy(Part):
    """Everything in the box. Make one with `load_toy`."""

    version: Literal[1]
    arch: Arch
    base: Base
    dice: DieFaces
    play: Handling
    pieces: tuple[Piece, ...] = Field(max_length=MAX_PIECES)

    @property
    def all_pieces(self) -> tuple[Piece, ...]:
        """One entry for each piece, in the order of piece numbers. A solid arch has none."""
        return () if self.arch.solid else tuple(kind for kind in self.pieces for _ in range(kind.count))

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        arch, base = self.arch, self.base
        if arch.thickness_cm > arch.radius_cm:
            raise ValueError(
                f"arch.thickness_cm: {arch.thickness_cm:g} is more than arch.radius_cm. "
                f"Allowed: 0.1 to {arch.radius_cm:g}."
            )
        if not base.fixed and base.centre_of_mass_cm > base.springing_cm:
            raise ValueError(
                f"base.centre_of_mass_cm: {base.centre_of_mass_cm:g} is above the base itself. "
                f"Allowed: 0.1 to {base.springing_cm:g} (base.springing_cm)."
            )
        lightest = math.ceil(arch.block_mass_g * sum(arch.widths) / 50)
        if not base.fixed and base.mass_g < lightest:
            raise ValueError(
                f"base.mass_g: {base.mass_g:g} is under a fiftieth of the arch, too light to step reliably. "
                f"Allowed: {lightest} or more, or any with fixed = true."
            )
        if not arch.solid:
            self._check_cups()
            self._check_colours()
        return self

    def _check_cups(self) -> None:
        arch = self.arch
        if arch.keystone is None:
            raise ValueError(
                f"arch.blocks: {arch.blocks} leaves no middle block for the keystone. "
                f"Allowed: odd numbers from 3 to {MAX_BLOCKS - 1}, or any with solid = true."
            )
        half_angle = math.radians(arch.embrace_deg) / sum(arch.widths) * min(arch.widths) / 2
        inner = arch.radius_cm - arch.thickness_cm / 2
        for key, value, most in (
            ("wall_cm", arch.wall_cm, 0.8 * inner * math.sin(half_angle) * math.cos(half_angle)),
            ("floor_cm", arch.floor_cm, 0.8 * arch.thickness_cm * math.cos(half_angle)),
        ):
            if value > most:
                allowed = (
                    f"Allowed: 0.15 to {_rounded_down(most)}." if most >= 0.15 else "Make the blocks larger, or solid."
                )
                raise ValueError(f"arch.{key}: {value:g} fills the cup. {allowed}")
        total = sum(kind.count for kind in self.pieces)
        if not 1 <= total <= MAX_PIECES:
            raise ValueError(f"pieces: there are {total} in all. Allowed: 1 to {MAX_PIECES}.")
        widest = half_angle * max(arch.widths) / min(arch.widths)
        mouth = 2 * ((inner + arch.thickness_cm) * math.sin(widest) - arch.wall_cm)
        for index, kind in enumerate(self.pieces):
            narrowest = shape_of(kind.shape, kind.size_cm).narrowest
            if narrowest > mouth:
                raise ValueError(
                    f"pieces.{index}.size_cm: a {kind.shape} of {kind.size_cm:g} cm fits in no compartment. "
                    f"Allowed: 0.5 to {_rounded_down(kind.size_cm * mouth / narrowest)}."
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
