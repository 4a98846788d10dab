"""What follows from a toy's numbers without stepping it: its size, its balance and how deep its parts must be."""

import math
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from archsim.statics.balance import Statics
from archsim.toy.geometry import Geometry, geometry_of
from archsim.toy.shape.blocks import Block
from archsim.toy.shape.plane import Points, mass_properties, mirrored, moved
from archsim.toy.spec.arch import Arch
from archsim.toy.spec.reading import ToyLike, as_toy

DENSITIES_G_CM3 = {"plastic": 1.05, "stone": 2.3}  # polystyrene or ABS; sandstone
COVER_CM = 0.09  # the front and the back of a closed cup, as assumed in plastic.toml
_SAME_CM = 1e-4  # blocks whose corners are this close come from one mould


@dataclass(frozen=True)
class PartDepth:
    """One kind of part. `depth_cm` is how far its outline must be extruded to have its mass, if that is known."""

    name: str
    count: int
    mass_g: float | None  # of one
    area_cm2: float
    depth_cm: float | None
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
    arch_mass_g: float | None  # without its loads; None if the toy gives no mass, as is all that would follow from it
    loads_mass_g: float
    pieces_mass_g: float
    centre_of_mass_cm: tuple[float, float]  # x and y, of the empty toy; of the arch alone if there is no `rocker`
    rocker: RockerBalance | None  # None if the base is fixed, or the arch has no mass
    empty_margin_g: float | None  # with the base at rest; negative if the arch cannot stand
    empty_margin_share: float | None  # of the arch's weight with its loads
    material: str | None  # whose density was assumed; None if the toy gives a density or a width
    density_g_cm3: float | None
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
    material, density = _material(toy.arch)
    is_weighed = toy.arch.has_mass
    base = [geometry.base_outline, *geometry.starters]
    corners = np.concatenate([*base, *(moved(block.hull, block.position, block.angle) for block in geometry.blocks)])
    tilt = statics.eased_tilt(statics.empty, 0.0, 0.0)
    margin_g = float(statics.margin(statics.empty, tilt))
    if toy.base.fixed or not is_weighed:
        centre = complex(statics.empty.moments.sum()) / statics.arch_g
    else:
        centre = statics.offset(statics.empty) + 1j * toy.base.rolling_radius_cm
    return Datasheet(
        width_cm=float(np.ptp(corners.real)),
        height_cm=float(corners.imag.max()),
        clear_span_cm=float((geometry.joints.inner[-1] - geometry.joints.inner[0]).real),
        arch_mass_g=math.fsum(toy.arch.masses_g) if is_weighed else None,
        loads_mass_g=math.fsum(load.grams for load in toy.loads),
        pieces_mass_g=math.fsum(geometry.piece_masses),
        centre_of_mass_cm=(round(centre.real, 9) + 0.0, centre.imag),
        rocker=_balance(statics, tilt) if is_weighed and not toy.base.fixed else None,
        empty_margin_g=margin_g if is_weighed else None,
        empty_margin_share=margin_g / statics.arch_g if is_weighed or toy.base.fixed else None,
        material=material if is_weighed else None,
        density_g_cm3=density if is_weighed else None,
        blocks=_block_kinds(geometry, density),
        base=None if toy.base.fixed else _extruded("base", 1, toy.base.mass_g, base, density),
        pieces=tuple(
            _extruded(kind.shape, kind.count, kind.mass_g, [kind.form.outline], density)
            for kind in (() if toy.arch.solid else toy.pieces)
        ),
    )


def _material(arch: Arch) -> tuple[str | None, float]:
    """What the parts are taken to be made of, and its density in g/cm³."""
    if arch.width_cm and arch.has_mass:
        return None, round(sum(arch.masses_g) / sum(arch.areas_cm2) / arch.width_cm, 9)
    material = "stone" if arch.is_building else "plastic"
    return material, DENSITIES_G_CM3[material]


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
    same_mass = math.isclose(one.own_mass, other.own_mass, rel_tol=1e-6)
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
        area, volume = _area(block.outline), block.own_mass / density
        inside = (volume - 2 * COVER_CM * _area(block.hull)) / area
        covered = inside if inside > 0 and not arch.solid else None
        mass, depth = (block.own_mass, volume / area) if arch.has_mass else (None, None)
        kinds.append(PartDepth(name, len(members), mass, area, depth, tuple(members), covered))
    return tuple(kinds)
