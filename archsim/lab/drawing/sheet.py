"""Laying a toy's details out on one sheet, and saving it."""

import math
import re

from archsim.base import arguments
from archsim.base.arguments import PathLike
from archsim.base.errors import InputError, printable
from archsim.files.kinds import SVG
from archsim.files.writing import write_output
from archsim.lab.drawing.detail import Detail
from archsim.lab.drawing.marks import LETTER_MM, MM_PER_CM, Label, Stroke
from archsim.lab.drawing.parts import sections_of
from archsim.lab.drawing.svg import Placed, as_svg
from archsim.lab.drawing.title_block import title_block
from archsim.statics.datasheet import datasheet
from archsim.toy.geometry import geometry_of
from archsim.toy.shape.plane import polygon
from archsim.toy.spec.bundled import CLASSIC
from archsim.toy.spec.model import Toy
from archsim.toy.spec.reading import ToyLike, as_toy

_USUAL_TOY_MM = 500  # the text of anything larger grows in proportion
_MARGIN, _GAP, _LEAST_WIDTH = 5, 3.5, 110  # in letters


def save_drawing(toy: ToyLike, path: PathLike, title: str | None = None) -> None:
    """Write every part of a toy as a dimensioned SVG at true scale. The title is by default the toy's name."""
    if arguments.path(path, "The drawing").suffix.lower() != ".svg":
        raise InputError(f"Cannot draw to {path}: the name must end in .svg.")
    if title is None:
        title = "Toy" if isinstance(toy, Toy) else arguments.path(toy or CLASSIC, "The toy").stem
    write_output(path, drawing_svg(as_toy(toy), str(title)), SVG)


def drawing_svg(toy: Toy, title: str) -> str:
    sheet = datasheet(toy)
    title = re.sub("[\ufffe\uffff]", "\ufffd", printable(" ".join(title.split())))  # XML forbids these two as well
    letter = LETTER_MM * max(1, MM_PER_CM * max(sheet.width_cm, sheet.height_cm) / _USUAL_TOY_MM)
    sections = sections_of(geometry_of(toy), sheet, letter)
    width = max(_LEAST_WIDTH * letter, *(_size(detail).real for details in sections.values() for detail in details))
    rows = [[title_block(title, sheet, width, letter)]]
    for heading, details in sections.items():
        rows += [[_heading(heading, width, letter)], *_rows(details, width, _GAP * letter)]
    placed: list[Placed] = []
    margin = _MARGIN * letter
    top = -margin
    for row in rows:
        left = margin
        captions_top = top - max(_size(detail).imag - detail.caption_height for detail in row)
        for detail in row:
            placed.append((detail, complex(left, captions_top - detail.caption_height) - detail.bounds[0]))
            left += _size(detail).real + _GAP * letter
        top = captions_top - max(detail.caption_height for detail in row) - 0.7 * _GAP * letter
    return as_svg(title, placed, math.ceil(width + 2 * margin), math.ceil(margin / 2 - top), letter)


def _size(detail: Detail) -> complex:
    lower_left, upper_right = detail.bounds
    return upper_right - lower_left


def _heading(text: str, width: float, letter: float) -> Detail:
    detail = Detail([], letter)
    detail.write(Label(text, 1.4j * letter, 1.6 * letter, anchor="start", style="heading"))
    detail.draw(Stroke(polygon(0, width)))
    return detail


def _rows(details: list[Detail], width: float, gap: float) -> list[list[Detail]]:
    """In their order, as many to a row as fit."""
    rows: list[list[Detail]] = []
    room = 0.0
    for detail in details:
        if _size(detail).real > room:
            rows.append([])
            room = width
        rows[-1].append(detail)
        room -= _size(detail).real + gap
    return rows
