"""The assembly and each part of a toy, with the dimensions that are needed to make it."""

import cmath
from itertools import groupby

import numpy as np

from archsim.lab.drawing.ballast import BaseMake, SolidBase
from archsim.lab.drawing.base_details import base_details, base_outlines
from archsim.lab.drawing.detail import Detail
from archsim.lab.drawing.marks import MM_PER_CM, PartOutline, mm_text
from archsim.lab.reports.datasheet_text import mass_and_depth, mass_text
from archsim.statics.datasheet import Datasheet, PartDepth, same_corners
from archsim.toy.geometry import Geometry
from archsim.toy.shape.extrados import bearing_at
from archsim.toy.shape.plane import Points, mirrored, moved
from archsim.toy.spec.model import Piece


def sections_of(geometry: Geometry, sheet: Datasheet, letter: float) -> dict[str, list[Detail]]:
    """The details under each heading of the sheet."""
    toy = geometry.toy
    make = SolidBase(geometry, sheet.base).make() if sheet.base else None
    sections = {
        "Assembly": [_assembly(geometry, sheet, make, letter)],
        "Blocks" if toy.arch.solid else "Cups": [_block(geometry, kind, letter) for kind in sheet.blocks],
        "Base": base_details(geometry, sheet, make, letter),
        "Starter blocks and supports": [
            *(_starter(*kind, letter) for kind in _pair("starter", geometry.starters)),
            *(_support(*kind, letter) for kind in _pair("support", geometry.supports)),
        ],
    }
    if sheet.pieces:
        kinds = enumerate(zip(toy.pieces, sheet.pieces, strict=True))
        sections["Pieces"] = [_piece(index, piece, kind, letter) for index, (piece, kind) in kinds]
    return sections


def _assembly(geometry: Geometry, sheet: Datasheet, make: BaseMake | None, letter: float) -> Detail:
    arch, joints = geometry.toy.arch, geometry.joints
    colours = ("grey",) * arch.blocks if arch.solid else arch.compartment_colours
    blocks = [
        PartOutline(f"assembly-block-{i}", MM_PER_CM * moved(block.outline, block.position, block.angle), colours[i])
        for i, block in enumerate(geometry.blocks)
    ]
    detail = Detail([*base_outlines(geometry, make, "assembly-"), *blocks], letter)
    detail.centre_of_mass(MM_PER_CM * complex(*sheet.centre_of_mass_cm))
    inner = MM_PER_CM * joints.inner
    if abs((inner[-1] - inner[0]).imag) < letter:  # from a lower foot, the lines would run through the blocks
        detail.length(inner[0], inner[-1], 1j)
    detail.overall(clear=2.5 * letter)
    for index, block in enumerate(geometry.blocks):
        outward = 1j * cmath.rect(1.0, block.angle)
        detail.tag(str(index), MM_PER_CM * (block.position + outward * block.height) + 1.2 * letter * outward, outward)
    for load in geometry.toy.loads:
        _, point = bearing_at(joints.outer, load.x_cm)
        detail.point_at(MM_PER_CM * point, f"{load.force_kn:g} kN" if load.force_kn else mass_text(load.grams), 1j)
    notes = ["Blocks are numbered from 0 on the left. The quartered circle is the centre of mass."]
    if arch.is_ring:
        notes.append(
            f"The centreline has a radius of {mm_text(MM_PER_CM * arch.radius_cm)} over {arch.embrace_deg:g}°."
        )
    detail.caption("Empty, without its supports", notes)
    return detail


def _block(geometry: Geometry, kind: PartDepth, letter: float) -> Detail:
    """Stood on its inner face."""
    arch, block = geometry.toy.arch, geometry.blocks[kind.blocks[0]]
    turn = MM_PER_CM * cmath.rect(1.0, -cmath.phase(block.hull[1] - block.hull[0]))
    colours = [] if arch.solid else [arch.compartment_colours[index] for index in kind.blocks]
    outline = PartOutline(
        kind.name.replace(" ", "-"), block.outline * turn, colours[0] if len(set(colours)) == 1 else "grey"
    )
    detail = Detail([outline], letter)
    _dimension_quadrilateral(detail, block.hull * turn)
    notes = [*([f"Blocks {_runs(kind.blocks)}"] if kind.count > 1 else []), *_mass_notes(kind)]
    turned = tuple(index for index in kind.blocks if not same_corners(geometry.blocks[index].hull, block.hull))
    if turned:
        notes.append(f"Turn over for {_runs(turned)}")
    if not arch.solid:
        notes.append(f"Walls {mm_text(MM_PER_CM * arch.wall_cm)}, floor {mm_text(MM_PER_CM * arch.floor_cm)}")
        notes.append(
            ", ".join(f"{colours.count(colour)}\N{NO-BREAK SPACE}{colour}" for colour in dict.fromkeys(colours))
        )
    detail.caption(f"{kind.count} × {kind.name}", [*notes, f"Friction {block.friction:g}"])
    return detail


def _dimension_quadrilateral(detail: Detail, corners: Points) -> None:
    """Its four sides, and the angles at the ends of the first."""
    for start, end in zip(corners, np.roll(corners, -1), strict=True):
        detail.length(start, end)
    room_for_both = abs(corners[1] - corners[0]) > 9 * detail.letter
    detail.angle(corners[0], corners[1], corners[3], room_for_both)
    detail.angle(corners[1], corners[2], corners[0], room_for_both)


def _pair(name: str, outlines: tuple[Points, Points]) -> list[tuple[str, str, Points]]:
    """An id, a heading and corners in mm: for each side, or for both if one is the other turned over."""
    left, right = (MM_PER_CM * corners for corners in outlines)
    if same_corners(mirrored(outlines[0]), outlines[1]):
        return [(name, f"2 × {name}, the left one turned over", right)]
    return [(f"{name}-left", f"1 × left {name}", left), (f"{name}-right", f"1 × right {name}", right)]


def _starter(name: str, heading: str, corners: Points, letter: float) -> Detail:
    sole_first = np.roll(corners, -int(np.argmin((corners + np.roll(corners, -1)).imag)))
    detail = Detail([PartOutline(name, sole_first)], letter)
    _dimension_quadrilateral(detail, sole_first)
    detail.caption(heading, ["Part of the base, and as deep as it"])
    return detail


def _support(name: str, heading: str, corners: Points, letter: float) -> Detail:
    detail = Detail([PartOutline(name, corners)], letter)
    detail.overall()
    detail.caption(heading, ["Taken out once the arch is built, so any mass will do", _corner_list(corners)])
    return detail


def _piece(index: int, piece: Piece, kind: PartDepth, letter: float) -> Detail:
    corners = MM_PER_CM * piece.form.outline
    detail = Detail([PartOutline(f"piece-{index}", corners, piece.colour)], letter)
    detail.overall()
    detail.caption(
        f"{kind.count} × {kind.name}", [*_mass_notes(kind), piece.colour.capitalize(), _corner_list(corners)]
    )
    return detail


def _mass_notes(kind: PartDepth) -> list[str]:
    phrases = mass_and_depth(kind)
    return [", ".join(phrases[:2]), *phrases[2:]] if phrases else []


def _corner_list(corners: Points) -> str:
    """From the lower left of the box around them."""
    seen = corners - complex(corners.real.min(), corners.imag.min())
    return "Corners " + " ".join(f"({mm_text(at.real)},\N{NO-BREAK SPACE}{mm_text(at.imag)})" for at in seen)


def _runs(numbers: tuple[int, ...]) -> str:
    """Such as 0–5, 7–12."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
