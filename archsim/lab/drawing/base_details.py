"""The base and its ballast, with what must be known to make them."""

import cmath
import math

import numpy as np

from archsim.lab.drawing.ballast import STEEL_G_CM3, BaseMake, SolidBase
from archsim.lab.drawing.detail import Detail
from archsim.lab.drawing.marks import MM_PER_CM, PartOutline, mm_text
from archsim.lab.reports.datasheet_text import mass_text
from archsim.statics.datasheet import Datasheet
from archsim.toy.geometry import GRAVITY, Geometry
from archsim.toy.shape.plane import polygon

_SIDES = ("left", "right")
_CIRCLE = np.exp(1j * np.linspace(0, math.tau, 32, endpoint=False))
_SAME_PERIOD = 0.01  # a share that a stopwatch cannot tell


def base_outlines(geometry: Geometry, make: BaseMake | None, prefix: str) -> list[PartOutline]:
    base = geometry.toy.base
    radius = None if base.fixed else MM_PER_CM * base.rolling_radius_cm
    starters = zip(_SIDES, geometry.starters, strict=True)
    holes = [centre + make.bar_diameter_cm / 2 * _CIRCLE for centre in make.bar_centres] if make else []
    return [
        PartOutline(f"{prefix}base", MM_PER_CM * geometry.base_hull, first_edge_radius=radius),
        *(PartOutline(f"{prefix or 'base-'}starter-{side}", MM_PER_CM * corners) for side, corners in starters),
        *(
            PartOutline(f"{prefix or 'base-'}hole-{side}", MM_PER_CM * hole, "black", is_circle=True)
            for side, hole in zip(_SIDES, holes, strict=False)
        ),
    ]


def base_details(geometry: Geometry, sheet: Datasheet, make: BaseMake | None, letter: float) -> list[Detail]:
    """`make` is None for a fixed base, and for one that cannot be made."""
    base, hull = geometry.toy.base, MM_PER_CM * geometry.base_hull
    radius = MM_PER_CM * base.rolling_radius_cm
    detail = Detail(base_outlines(geometry, make, ""), letter)
    feet = MM_PER_CM * geometry.joints.inner[[0, -1]]
    detail.length(feet[0], feet[1], 1j)
    heading, notes = "1 × base, with its starter blocks", ["Fixed to the table, so its mass counts for nothing"]
    if sheet.base:
        detail.centre_of_mass(MM_PER_CM * base.centre_of_mass)
        detail.length(hull[0], hull[1], -1j, hull[0].imag + 3 * letter)
        detail.length(hull[2], hull[3])
        solid = SolidBase(geometry, sheet.base).centre_of_mass
        heading, notes = (heading, _how_to_make(geometry, sheet, make)) if make else _cannot_be_made(geometry, solid)
        notes.append(f"The underside is an arc of radius {mm_text(radius)} that runs on in straight lines to the tips.")
    deck = max(hull, key=lambda corner: (corner.imag, -corner.real))
    detail.length(deck, 0 if sheet.base else deck.real, -1)
    detail.overall()
    if sheet.base:  # last, so that it finds a place between the other lines
        outward = -1j * cmath.rect(1.0, -geometry.stop_angle / 3)
        detail.point_at(radius * (1j + outward), f"R {mm_text(radius)}", outward)
    if make and make.bar_centres:
        outward = cmath.rect(1.0, math.radians(40))
        rim = make.bar_centres[-1] + outward * make.bar_diameter_cm / 2
        detail.point_at(MM_PER_CM * rim, f"2 × Ø {_mm(make.bar_diameter_cm)}, for the ballast", outward)
    detail.caption(heading, notes)
    return [detail, _bar(make, letter)] if make and make.bar_centres else [detail]


def _how_to_make(geometry: Geometry, sheet: Datasheet, make: BaseMake) -> list[str]:
    base = geometry.toy.base
    solid, height = f"Solid, {MM_PER_CM * make.depth_cm:.2f} deep", _mm(base.centre_of_mass_cm)
    whole = f"it weighs {mass_text(base.mass_g)} and balances at the quartered circle, {height} up."
    if not make.bar_centres:
        return [
            f"{solid}. It needs no ballast: {whole}",
            *_other_period(geometry, sheet, make),
        ]
    places = " and ".join(f"({_mm(at.real)},\N{NO-BREAK SPACE}{_mm(at.imag)})" for at in make.bar_centres)
    return [
        f"{solid}, and {mass_text(base.mass_g - 2 * make.bar_mass_g)} once it is drilled.",
        f"The holes are at {places} from the lowest point of the underside.",
        f"With a bar of ballast in each hole, {whole} Without them it is another toy.",
        *_other_period(geometry, sheet, make),
    ]


def _other_period(geometry: Geometry, sheet: Datasheet, make: BaseMake) -> list[str]:
    """Low in the base there is no room to spread the bars as widely as the simulated mass is spread."""
    if not (sheet.rocker and (period_s := sheet.rocker.period_s)):
        return []
    weight = GRAVITY * (geometry.toy.base.mass_g + sum(block.mass for block in geometry.blocks))
    made_s = math.sqrt(period_s**2 + math.tau**2 * make.extra_inertia_g_cm2 / (weight * sheet.rocker.stability_cm))
    if math.isclose(made_s, period_s, rel_tol=_SAME_PERIOD):
        return []
    return [f"Made so, the toy leans as far as the simulated one, but swings in {made_s:.3g} s, not {period_s:.3g} s."]


def _cannot_be_made(geometry: Geometry, solid_centre: complex) -> tuple[str, list[str]]:
    base = geometry.toy.base
    return "This base cannot be made as drawn", [
        f"It must weigh {mass_text(base.mass_g)} and balance at the quartered circle, {_mm(base.centre_of_mass_cm)} up."
        f" Made solid, it balances {_mm(solid_centre.imag)} up, and no steel bars that fit in it can make that good.",
        f"Bring base.centre_of_mass_cm nearer to {solid_centre.imag:.3g}, and see how that toy plays.",
    ]


def _bar(make: BaseMake, letter: float) -> Detail:
    """From its side."""
    length, diameter = make.bar_length_cm, 1j * make.bar_diameter_cm
    outline = PartOutline("ballast", MM_PER_CM * polygon(0, length, length + diameter, diameter), "black")
    detail = Detail([outline], letter)
    detail.overall()
    proud = (length - make.depth_cm) / 2
    notes = [
        f"Round steel bar of {STEEL_G_CM3:g} g/cm³, Ø {_mm(make.bar_diameter_cm)}, {mass_text(make.bar_mass_g)} each",
        "Fix it in its hole, centred from front to back",
        *([f"It stands out {_mm(proud)} on each side"] if proud > 0 else []),
    ]
    detail.caption("2 × ballast", notes)
    return detail


def _mm(cm: float) -> str:
    return mm_text(MM_PER_CM * cm)
