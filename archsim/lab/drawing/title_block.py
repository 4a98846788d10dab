"""The head of the sheet: the toy's name, its figures and a scale bar."""

import math
import textwrap

from archsim.base.version import VERSION
from archsim.lab.drawing.detail import Detail
from archsim.lab.drawing.marks import Label, Stroke, mm_text
from archsim.lab.reports.datasheet_text import overall_rows
from archsim.statics.datasheet import Datasheet
from archsim.toy.shape.plane import polygon

_BAR_STEPS = 10


def title_block(title: str, sheet: Datasheet, width: float, letter: float) -> Detail:
    detail = Detail([], letter)
    at = complex(2 * letter, 0)
    for line in textwrap.wrap(title, int(width / (2.4 * letter)) - 2):
        at -= 3j * letter
        detail.write(Label(line, at, 2.2 * letter, anchor="start", style="heading"))
    rule = at.imag - 2.6 * letter
    at = complex(at.real, rule - 0.5 * letter)
    for name, text in overall_rows(sheet):
        at -= 1.6j * letter
        detail.write(Label(name, at, letter, anchor="start", style="heading"))
        detail.write(Label(text, at + 11 * letter, letter, anchor="start", style="note"))
    bottom, divide = at.imag - 2 * letter, width - 42 * letter
    detail.draw(Stroke(polygon(0, width, complex(width, bottom), 1j * bottom, 0)))
    detail.draw(Stroke(polygon(1j * rule, complex(width, rule))))
    detail.draw(Stroke(polygon(complex(divide, rule), complex(divide, bottom))))
    corner = complex(divide + 3 * letter, rule - 2.1 * letter)
    detail.write(Label("Scale 1:1. Dimensions in mm.", corner, letter, anchor="start", style="heading"))
    for row, note in enumerate(["Print at 100%, and check the bar with a rule.", f"Drawn by archsim {VERSION}"], 1):
        detail.write(Label(note, corner - 1.6j * letter * row, letter, anchor="start", style="note"))
    _scale_bar(detail, corner - 6.2j * letter, 34 * letter)
    return detail


def _scale_bar(detail: Detail, start: complex, longest: float) -> None:
    decade = 10 ** math.floor(math.log10(longest))
    length = max(step * decade for step in (1, 2, 5) if step * decade <= longest)
    step, height = length / _BAR_STEPS, 0.8j * detail.letter
    for index in range(_BAR_STEPS):
        box = start + index * step + polygon(0, step, step + height, height, 0)
        detail.draw(Stroke(box, filled=index % 2 == 0))
    for mm, unit in ((0, ""), (length / 2, ""), (length, " mm")):
        detail.write(Label(mm_text(mm) + unit, start + mm - 1j * detail.letter, 0.9 * detail.letter))
