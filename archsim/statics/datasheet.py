"""What follows from a toy's numbers without stepping it: its size, its balance and how deep its parts must be."""

import math
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from archsim.statics.balance import Statics
from archsim.toy.geometry import Geometry, geometry_of
from archsim.toy.shape.blocks import Block
from archsim.toy.shape.plane import Points, mass_properties, mirrored, moved
from archsim.toy.spec.reading import ToyLike, as_toy

DENSITIES_G_CM3 = {"plastic": 1.05, "stone": 2.3}  # polystyrene or ABS; sandstone
COVER_CM = 0.09  # the front and the back of a closed cup, as assumed in plastic.toml
_SAME_CM = 1e-4  # blocks whose corners are this close come from one mould


@dataclass(frozen=True)
class PartDepth:
    """One kind of part. `depth_cm` is how far its outline must be extruded to have its mass."""

    name: str
    count: int
    mass_g: float  # of one
    area_cm2: float
    depth_cm: float
    blocks: tuple[int, ...] = ()  # the blocks of this kind, from 0 on the left
    covered_depth_cm: float | None = None  # inside a cup with a front and a back; None if those alone are too heavy


@dataclass(frozen=True)
class RockerBalance:
    """How the empty toy sits on its rocker."""

    stable: bool
    stability_cm: float  # how far the centre of mass is below the centre of the rolling circle
    period_s: float | None  # of small swings; None unless it is stable
    rest_tilt_deg: float  # anticlockwise
    stop_tilt_deg: float  # at which an end of the base meets the table


@dataclass(frozen=True)
class Datasheet:
    """The figures that follow from a toy. Heights are above the table, with the base level."""

    width_cm: float
    height_cm: float
    clear_span_cm: float  # between the inner corners of the feet
    arch_mass_g: float
    pieces_mass_g: float
    centre_of_mass_cm: tuple[float, float]  # x and y, of the empty toy; of the arch alone if the base is fixed
    rocker: RockerBalance | None  # None if the base is fixed
    empty_margin_g: float  # with the base at rest; negative if the arch cannot stand
    material: str
    density_g_cm3: float
    blocks: tuple[PartDepth, ...]
    base: PartDepth | None  # with its starter blocks; None if it is fixed, as its mass then counts for nothing
    pieces: tuple[PartDepth, ...]

    def as_dict(self) -> dict[str, Any]:
        """What `archsim toy --json` prints."""
        return asdict(self)


def datasheet(toy: ToyLike = None) -> Datasheet:
    """The figures of a toy, a toy file or a bundled toy. A solid arch too large to be a toy is taken to be stone."""
    toy = as_toy(toy)
    geometry = geometry_of(toy)
    statics = Statics(geometry)
    material = "stone" if toy.arch.solid and geometry.enlargement > 1 else "plastic"
    density = DENSITIES_G_CM3[material]
    base = [geometry.base_outline, *geometry.starters]
    corners = np.concatenate([*base, *(moved(block.hull, block.position, block.angle) for block in geometry.blocks)])
    tilt = statics.eased_tilt(statics.empty, 0.0, 0.0)
    if toy.base.fixed:
        centre = complex(statics.empty.moments.sum()) / statics.arch_g
    else:
        centre = statics.offset(statics.empty) + 1j * toy.base.rolling_radius_cm
    return Datasheet(
        width_cm=float(np.ptp(corners.real)),
        height_cm=float(corners.imag.max()),
        clear_span_cm=float((geometry.joints.inner[-1] - geometry.joints.inner[0]).real),
        arch_mass_g=statics.arch_g,
        pieces_mass_g=math.fsum(geometry.piece_masses),
        centre_of_mass_cm=(round(centre.real, 9) + 0.0, centre.imag),
        rocker=None if toy.base.fixed else _balance(statics, tilt),
        empty_margin_g=float(statics.margin(statics.empty, tilt)),
        material=material,
        density_g_cm3=density,
        blocks=_block_kinds(geometry, density),
        base=None if toy.base.fixed else _extruded("base", 1, toy.base.mass_g, base, density),
        pieces=tuple(
            _extruded(kind.shape, kind.count, kind.mass_g, [kind.form.outline], density)
            for kind in (() if toy.arch.solid else toy.pieces)
        ),
    )


def _balance(statics: Statics, tilt: float) -> RockerBalance:
    stability = -statics.offset(statics.empty).imag
    return RockerBalance(
        stable=stability > 0,
        stability_cm=stability,
        period_s=statics.period_s() if stability > 0 else None,
        rest_tilt_deg=math.degrees(tilt),
        stop_tilt_deg=math.degrees(statics.geometry.stop_angle),
    )


def _area(outline: Points) -> float:
    return abs(mass_properties(outline)[0])


def _extruded(name: str, count: int, mass_g: float, outlines: list[Points], density: float) -> PartDepth:
    area = sum(map(_area, outlines))
    return PartDepth(name, count, mass_g, area, mass_g / density / area)


def same_corners(one: Points, other: Points) -> bool:
    """Whether two outlines have the same corners, in whatever order."""
    return len(one) == len(other) and bool(abs(one[:, None] - other).min(axis=1).max() < _SAME_CM)


def _alike(one: Block, other: Block) -> bool:
    same_mass = math.isclose(one.mass, other.mass, rel_tol=1e-6)
    same_shape = same_corners(one.hull, other.hull) or same_corners(one.hull, mirrored(other.hull))
    return same_mass and same_shape and one.friction == other.friction


def _block_kinds(geometry: Geometry, density: float) -> tuple[PartDepth, ...]:
    """Blocks of one shape, mass and friction are one kind, even if turned over. The keystone is always its own."""
    arch, blocks = geometry.toy.arch, geometry.blocks
    groups: dict[int, list[int]] = {}
    for index, block in enumerate(blocks):
        if index != arch.keystone:
            first = next((other for other in groups if _alike(blocks[other], block)), index)
            groups.setdefault(first, []).append(index)
    word = "block" if arch.solid else "cup"
    named = {word if len(groups) == 1 else f"{word} {first}": members for first, members in groups.items()}
    if arch.keystone is not None:
        named["keystone"] = [arch.keystone]
    kinds = []
    for name, members in named.items():
        block = blocks[members[0]]
        area, volume = _area(block.outline), block.mass / density
        inside = (volume - 2 * COVER_CM * _area(block.hull)) / area
        covered = inside if inside > 0 and not arch.solid else None
        kinds.append(PartDepth(name, len(members), block.mass, area, volume / area, tuple(members), covered))
    return tuple(kinds)
