"""The [arch] section of a toy: a circle by its radius, a profile by span and rise, or the user's own joints."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, model_validator

from archsim.toy.shape.blocks import BlockShape, Walls, quadrilateral, wedge
from archsim.toy.shape.misfit import Laid, as_designed, as_made, hulls_of
from archsim.toy.shape.plane import Floats, Points, mass_properties
from archsim.toy.shape.profiles import PROFILES, joints_along
from archsim.toy.spec.fields import Colour, Coordinate, Number, ToySection, Whole, between, one_of, row_of

MAX_BLOCKS = 60
MAX_SPAN_CM = 10_000
LIGHTEST_BLOCK_G, MAX_MASS_G = 0.1, 1e12
# The classic toy's. It also stands in where no mass is given, for the answers that are the same at any mass.
USUAL_BLOCK_G = 18.0
MASS_KEYS = ("block_mass_g", "block_masses_g", "density_kg_m3")
G_CM3_PER_KG_M3 = 0.001
USUAL_SIZE_CM, LARGEST_TOY_CM = 20, 200
HEAVIEST_TOY_G = 100_000
RISES = (0.05, 3)  # times the span
_OF_A_CIRCLE = ("radius_cm", "embrace_deg")
_OF_A_PROFILE = ("blocks", "profile", "span_cm", "rise_cm", "thickness_cm", "foot_thickness_cm", "keystone_ratio")
_Joint = Annotated[tuple[Coordinate, ...], row_of("inner x", "inner y", "outer x", "outer y")]
_BlockErrors = Annotated[tuple[Coordinate, ...], row_of("left face", "right face", "width", "depth")]
_StarterErrors = Annotated[tuple[Coordinate, ...], row_of("move", "face")]


class Arch(ToySection):
    """The blocks, and how they are arranged."""

    blocks: Whole = between(3, MAX_BLOCKS, "compartments in the arch; odd unless solid")
    embrace_deg: Number = between(60, 220, "angle that the arch spans")
    radius_cm: Number = between(5, MAX_SPAN_CM, "radius of the centreline")
    thickness_cm: Number = between(0.1, MAX_SPAN_CM / 2, "radial depth of a block")
    keystone_ratio: Number = between(0.5, 3, "width and mass of the middle block, against the others")
    block_mass_g: Number | None = between(
        LIGHTEST_BLOCK_G, MAX_MASS_G, "mass of one ordinary block; the mean, if they go by area", default=None
    )
    density_kg_m3: Number | None = between(10, 25_000, "in place of block_mass_g; about 2300 for stone", default=None)
    width_cm: Number | None = between(0.1, MAX_SPAN_CM, "across the page; it goes with the density", default=None)
    friction: Number = between(0, 5, "between two blocks, and on the starter blocks")
    solid: bool = Field(description="blocks, not cups: for stress tests only")
    wall_cm: Number = between(0.15, 20, "side wall of a cup")
    floor_cm: Number = between(0.15, 20, "floor of a cup")
    colours: tuple[Colour, ...] = Field(
        min_length=1,
        max_length=MAX_BLOCKS,
        description="left to right without the keystone; repeats if short",
    )
    keystone_colour: Colour = Field(description="no other compartment may have it")
    profile: Annotated[str, one_of(*PROFILES)] | None = Field(None, description=", ".join(PROFILES))
    span_cm: Number | None = between(5, MAX_SPAN_CM, "of the centreline, in place of radius and embrace", default=None)
    rise_cm: Number | None = between(1, MAX_SPAN_CM, "of the centreline, from the feet to the crown", default=None)
    foot_thickness_cm: Number | None = between(
        0.1, MAX_SPAN_CM / 2, "with it, thickness_cm is the crown's", default=None
    )
    joints: tuple[_Joint, ...] | None = Field(
        None, description="any arch, left to right: [inner x, inner y, outer x, outer y] of each joint, in cm"
    )
    block_masses_g: tuple[Annotated[Number, Field(ge=LIGHTEST_BLOCK_G, le=MAX_MASS_G)], ...] | None = Field(
        None, description="one for each block, from the left"
    )
    block_frictions: tuple[Annotated[Number, Field(ge=0, le=5)], ...] | None = Field(
        None, description="one for each block; a joint has the geometric mean of its two sides"
    )
    block_errors: tuple[_BlockErrors, ...] | None = Field(
        None, description="for each block: [turn of left face, of right face, in degrees; extra width, depth, in cm]"
    )
    starter_errors: tuple[_StarterErrors, ...] | None = Field(
        None, description="for the left and the right starter block: [move to the right in cm, turn of face in degrees]"
    )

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

    @property
    def has_errors(self) -> bool:
        return bool(self.block_errors or self.starter_errors)

    @property
    def is_designed_as_ring(self) -> bool:
        return not (self.joints or self.span_cm or self.foot_thickness_cm)

    @property
    def is_ring(self) -> bool:
        """Whether it is a true circle of one thickness, given by its radius."""
        return self.is_designed_as_ring and not self.has_errors

    @property
    def size_cm(self) -> float:
        """A ring's radius, or else the greater of half its span and its rise."""
        if self.is_designed_as_ring:
            return self.radius_cm
        middles = np.mean(corners_of(self), axis=0)
        return float(max(np.ptp(middles.real) / 2, np.ptp(middles.imag)))

    @property
    def is_building(self) -> bool:
        """Whether it is solid, and too large or too heavy to stand on a table."""
        return self.solid and (self.size_cm > LARGEST_TOY_CM or sum(self.masses_g) > HEAVIEST_TOY_G)

    @property
    def enlargement(self) -> float:
        """1 for a toy. A building's base is made as if that of an arch of the usual size were enlarged."""
        return self.size_cm / USUAL_SIZE_CM if self.size_cm > LARGEST_TOY_CM else 1.0

    @property
    def has_mass(self) -> bool:
        """A building's file may give none. Its `masses_g` are then right only in proportion, and must not be shown."""
        return any(getattr(self, key) for key in MASS_KEYS)

    @property
    def areas_cm2(self) -> list[float]:
        """Of each block's material, so without a cup's hollow."""
        if self.solid:
            return _hull_areas(self)
        forms = forms_of(self, hulls_of(*corners_of(self)))
        return [mass_properties(form.hull)[0] - mass_properties(form.hollow)[0] for form in forms]

    @property
    def masses_g(self) -> list[float]:
        if self.block_masses_g:
            return list(self.block_masses_g)
        if self.density_kg_m3 and self.width_cm:
            return [self.density_kg_m3 * G_CM3_PER_KG_M3 * self.width_cm * area for area in self.areas_cm2]
        block_g = self.block_mass_g or USUAL_BLOCK_G
        if self.is_designed_as_ring:
            return [block_g * width for width in self.widths]
        areas = _hull_areas(self)
        return [block_g * area * len(areas) / sum(areas) for area in areas]

    def thinned(self, factor: float) -> Self:
        """The arch with every joint this many times as deep, about the same centreline. The result is not checked."""
        changes: dict[str, object] = {}
        if self.joints is None:
            changes["thickness_cm"] = self.thickness_cm * factor
            changes["foot_thickness_cm"] = self.foot_thickness_cm and self.foot_thickness_cm * factor
        else:
            inner, outer = corners_of(self)
            pared = (outer - inner) * (1 - factor) / 2
            changes["joints"] = rows_of(inner + pared, outer - pared)
        if self.solid:  # It keeps its density, which counts once it bears dead loads.
            changes["block_mass_g"] = self.block_mass_g and self.block_mass_g * factor
            changes["block_masses_g"] = self.block_masses_g and tuple(mass * factor for mass in self.block_masses_g)
        return self.model_copy(update=changes)

    @model_validator(mode="before")
    @classmethod
    def _counted(cls, data: Any) -> Any:
        joints = data.get("joints") if isinstance(data, dict) else None
        if isinstance(joints, list | tuple) and 3 < len(joints) <= MAX_BLOCKS + 1:
            return data | {"blocks": len(joints) - 1}
        return data


def idle_keys(arch: Mapping[str, object]) -> dict[str, str]:
    """The keys of an [arch] section that count for nothing, each with the key that takes its place."""
    idle = dict.fromkeys(["block_mass_g", "density_kg_m3"] if arch.get("block_masses_g") else [], "block_masses_g")
    if arch.get("density_kg_m3"):
        idle.setdefault("block_mass_g", "density_kg_m3")
    if arch.get("joints"):
        return idle | dict.fromkeys(_OF_A_CIRCLE + _OF_A_PROFILE, "joints")
    return idle | dict.fromkeys(_OF_A_CIRCLE if arch.get("span_cm") else [], "span_cm")


def rows_of(inner: Points, outer: Points) -> tuple[tuple[float, ...], ...]:
    """Corners as the key `joints` holds them."""
    return tuple(map(tuple, np.column_stack([inner.real, inner.imag, outer.real, outer.imag]).tolist()))


@lru_cache(maxsize=64)
def corners_of(arch: Arch) -> tuple[Points, Points]:
    """Each joint's inner and outer corner, as designed. A ring's centre is the origin; otherwise that is anywhere."""
    if arch.joints:
        inner_x, inner_y, outer_x, outer_y = np.array(arch.joints).T
        return inner_x + 1j * inner_y, outer_x + 1j * outer_y
    if arch.is_designed_as_ring:
        outward = 1j * np.exp(-1j * _ring_angles(arch))
        return outward * (arch.radius_cm - arch.thickness_cm / 2), outward * (arch.radius_cm + arch.thickness_cm / 2)
    if arch.span_cm and arch.rise_cm:
        half_span, rise = arch.span_cm / 2, arch.rise_cm
    else:
        half_angle = math.radians(arch.embrace_deg) / 2
        half_span, rise = arch.radius_cm * math.sin(half_angle), arch.radius_cm * (1 - math.cos(half_angle))
    half = PROFILES[arch.profile or "circular"](half_span, rise)
    return joints_along(half, arch.widths, arch.thickness_cm, arch.foot_thickness_cm or arch.thickness_cm)


@lru_cache(maxsize=64)
def laid_out(arch: Arch) -> Laid:
    """The arch as it is put together, errors and all. Raises `ValueError` if it cannot be."""
    if not arch.has_errors:
        return as_designed(*corners_of(arch))
    degree = math.radians(1)
    of_blocks = np.array(arch.block_errors or np.zeros((arch.blocks, 4))) * (degree, degree, 1, 1)
    of_starters = np.array(arch.starter_errors or np.zeros((2, 2))) * (1, degree)
    return as_made(*corners_of(arch), np.array(arch.masses_g), of_blocks, of_starters)


def forms_of(arch: Arch, hulls: Points) -> list[BlockShape]:
    """The blocks with these outlines, wherever they have been moved to."""
    walls = Walls(arch.wall_cm, arch.floor_cm)
    if not arch.is_ring:
        return [quadrilateral(hull, walls) for hull in hulls]
    angles, inner_radius = _ring_angles(arch), arch.radius_cm - arch.thickness_cm / 2
    return [
        wedge(complex(hull[0] + hull[1]) / 2, angles[i], angles[i + 1], inner_radius, arch.thickness_cm, walls)
        for i, hull in enumerate(hulls)
    ]


def _hull_areas(arch: Arch) -> list[float]:
    return [mass_properties(hull)[0] for hull in hulls_of(*corners_of(arch))]


def _ring_angles(arch: Arch) -> Floats:
    """The angle of each joint, in radians clockwise from straight up."""
    embrace = math.radians(arch.embrace_deg)
    angles: Floats = np.cumsum([0.0, *arch.widths]) / sum(arch.widths) * embrace - embrace / 2
    return angles
