"""What a drawing is made of. Points are in mm, with y upwards."""

import cmath
import unicodedata
from dataclasses import dataclass
from typing import Literal

from archsim.toy.shape.plane import Points, moved, polygon

MM_PER_CM = 10
LETTER_MM = 3.5  # the size of ordinary text on a toy's sheet


@dataclass(frozen=True, eq=False)
class PartOutline:
    """A closed shape to be made."""

    id: str
    corners: Points
    colour: str = "grey"
    first_edge_radius: float | None = None  # makes the edge from the first corner an anticlockwise arc
    is_circle: bool = False  # its corners then only stand in for the circle through them


@dataclass(frozen=True, eq=False)
class Stroke:
    """A line of the annotations, or a small filled shape such as an arrowhead."""

    points: Points
    filled: bool = False


@dataclass(frozen=True)
class Label:
    """One line of text. `at` is halfway up its middle, or its start."""

    text: str
    at: complex
    size: float
    angle: float = 0.0
    anchor: Literal["middle", "start"] = "middle"
    style: Literal["dimension", "note", "heading"] = "dimension"

    @property
    def width(self) -> float:
        """On the generous side, since the reader's machine chooses the font."""
        return self.size * sum(map(_ems, self.text)) * (1.08 if self.style == "heading" else 1)

    @property
    def box(self) -> Points:
        left = -self.width / 2 if self.anchor == "middle" else 0.0
        right, up = left + self.width, 0.6j * self.size
        return moved(polygon(left - up, right - up, right + up, left + up), self.at, self.angle)


def upright(direction: complex) -> float:
    """The angle of text along this direction that reads from below or from the right."""
    leftwards = direction.real < -1e-9 or (abs(direction.real) <= 1e-9 and direction.imag < 0)
    return cmath.phase(-direction if leftwards else direction)


def mm_text(mm: float) -> str:
    """To a hundredth for small sizes, and to the millimetre for a building's."""
    if abs(mm) >= 1000:
        return f"{mm:.0f}"
    return f"{mm:z.{2 if abs(mm) < 10 else 1}f}".rstrip("0").rstrip(".")


def _ems(letter: str) -> float:
    if letter in "MWmw@%" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    if letter in " .,:;'()ijlt":
        return 0.36
    return 0.78 if letter.isupper() else 0.6
