"""One picture on the sheet, whose annotations find room for themselves. Points are in mm, with y upwards."""

import cmath
import math
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

import numpy as np
import shapely

from archsim.lab.drawing.marks import LETTER_MM, Label, PartOutline, Stroke, mm_text, upright
from archsim.toy.shape.plane import Points, polygon

Annotation = tuple[Label, list[Stroke]]
_MOST_TRIES = 80


class Detail:
    """Outlines with their annotations. `letter` is the size of its text, and the unit of all its spacing."""

    def __init__(self, outlines: Sequence[PartOutline], letter: float = LETTER_MM) -> None:
        self.outlines, self.letter = outlines, letter
        self.strokes: list[Stroke] = []
        self.labels: list[Label] = []
        self._extent = [_traced(outline) for outline in outlines]
        self._lines = [shapely.LinearRing(_xy(points)).buffer(0.1 * letter) for points in self._extent]
        self._boxes: list[shapely.Polygon] = []
        self.caption_height = 0.0

    @property
    def bounds(self) -> tuple[complex, complex]:
        """The lower left and the upper right of all that it holds."""
        points = np.concatenate(self._extent)
        return complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())

    def draw(self, stroke: Stroke) -> None:
        self.strokes.append(stroke)
        self._extent.append(stroke.points)
        self._lines.append(shapely.LineString(_xy(stroke.points)).buffer(0.1 * self.letter))

    def write(self, label: Label) -> None:
        self.labels.append(label)
        self._extent.append(label.box)
        self._boxes.append(shapely.Polygon(_xy(label.box)))

    def length(self, start: complex, end: complex, outward: complex | None = None, clear: float = 0.0) -> None:
        """Dimension two points square to `outward`, which is by default to the right of the way from start to end.

        The line lies at least `clear` beyond the further point.
        """
        side = outward or (end - start) / abs(end - start) * -1j
        self._place(self._lengths(start, end, side, clear))

    def overall(self, clear: float = 0.0) -> None:
        """The width below the outlines, and the height on their right, with `clear` more room there."""
        points = np.concatenate(self._extent[: len(self.outlines)]).round(6)
        left, right = min(points, key=lambda p: (p.real, p.imag)), min(points, key=lambda p: (-p.real, p.imag))
        low, high = min(points, key=lambda p: (p.imag, -p.real)), max(points, key=lambda p: (p.imag, p.real))
        lower_left, upper_right = self.bounds
        self.length(left, right, -1j, min(left.imag, right.imag) - lower_left.imag)
        self.length(low, high, 1, clear + upper_right.real - max(low.real, high.real))

    def angle(self, corner: complex, first: complex, second: complex, inside: bool) -> None:
        """The angle at a corner, anticlockwise from the edge to `first` to the edge to `second`.

        Its text goes outside, on an arrow, unless it may be `inside` and there is room.
        """
        start, sweep = cmath.phase(first - corner), cmath.phase((second - corner) / (first - corner)) % math.tau
        radius = min(2.2 * self.letter, 0.4 * abs(first - corner), 0.4 * abs(second - corner))
        self.draw(Stroke(corner + radius * np.exp(1j * np.linspace(start, start + sweep, 17))))
        text, inward = f"{math.degrees(sweep):.1f}°", cmath.rect(1.0, start + sweep / 2)
        for distance in (radius + self.letter * np.arange(1, 3, 0.25)).tolist() if inside else []:
            label = Label(text, corner + distance * inward, 0.85 * self.letter)
            if self._fits(label, []):
                self.write(label)
                return
        self.point_at(corner, text, -inward)

    def point_at(self, target: complex, text: str, outward: complex) -> None:
        """A note at the end of an arrow."""
        self._place(self._leaders(target, text, outward))

    def tag(self, text: str, start: complex, outward: complex) -> None:
        """Text at the first free place from `start` outwards."""
        steps = (start + step * outward * self.letter / 2 for step in count())
        self._place((Label(text, at, self.letter, style="note"), []) for at in steps)

    def centre_of_mass(self, at: complex) -> None:
        """The usual quartered circle."""
        radius = 0.6 * self.letter
        self.draw(Stroke(at + radius * np.exp(1j * np.linspace(0, math.tau, 33))))
        for start in (0, math.pi):
            quarter = at + radius * np.exp(1j * np.linspace(start, start + math.pi / 2, 9))
            self.draw(Stroke(np.append(quarter, at), filled=True))

    def caption(self, heading: str, notes: Iterable[str]) -> None:
        """Under all that has been drawn so far."""
        lower_left, upper_right = self.bounds
        columns = max(32, int((upper_right - lower_left).real / (0.55 * self.letter)))
        at = lower_left - 2j * self.letter
        self.write(Label(heading, at, 1.2 * self.letter, anchor="start", style="heading"))
        at -= 0.2j * self.letter
        for note in notes:
            for line in textwrap.wrap(note, min(columns, 110)):
                at -= 1.4j * self.letter
                self.write(Label(line, at, 0.9 * self.letter, anchor="start", style="note"))
        self.caption_height = (lower_left - self.bounds[0]).imag

    def _fits(self, label: Label, strokes: list[Stroke]) -> bool:
        if shapely.intersects(shapely.Polygon(_xy(label.box)), [*self._lines, *self._boxes]).any():
            return False
        return not any(shapely.intersects(shapely.LineString(_xy(s.points)), self._boxes).any() for s in strokes)

    def _place(self, candidates: Iterator[Annotation]) -> None:
        """Candidates go ever further out. If a line of each crosses some text, the first with free text is taken."""
        tried = []
        for candidate in candidates:
            if self._fits(*candidate):
                break
            tried.append(candidate)
            if len(tried) == _MOST_TRIES:
                candidate = next((each for each in tried if self._fits(each[0], [])), candidate)
                break
        label, strokes = candidate
        self.write(label)
        for stroke in strokes:
            self.draw(stroke)

    def _arrowhead(self, tip: complex, direction: complex) -> Stroke:
        return Stroke(tip + direction * self.letter * polygon(0, -0.75 + 0.15j, -0.75 - 0.15j), filled=True)

    def _lengths(self, start: complex, end: complex, outward: complex, clear: float) -> Iterator[Annotation]:
        letter, along = self.letter, outward * 1j
        if ((end - start) / along).real < 0:
            start, end = end, start
        length, rise = ((end - start) / along).real, ((end - start) / outward).real
        text = mm_text(length)
        width = Label(text, 0, letter).width
        # Where arrowheads have no room between the extension lines, they point in from outside.
        inside = length > 2 * letter
        overrun, heading = (0.0, along) if inside else (1.3 * letter, -along)
        beside = length / 2 + width / 2 + 0.5 * letter
        shifts = [0.0, length / 4, -length / 4] if length > 3 * width else [0.0]
        for step in count():
            first = start + outward * (max(rise, 0) + clear + (1.7 + step) * letter)
            last = first + along * length
            strokes = [
                Stroke(polygon(first - along * overrun, last + along * overrun)),
                Stroke(polygon(start + 0.3 * letter * outward, first + 0.4 * letter * outward)),
                Stroke(polygon(end + 0.3 * letter * outward, last + 0.4 * letter * outward)),
                self._arrowhead(first, -heading),
                self._arrowhead(last, heading),
            ]
            for shift in shifts if length > width + 0.7 * letter else [beside, -beside]:
                at = (first + last) / 2 + along * shift + outward * 0.85 * letter
                yield Label(text, at, letter, upright(along)), strokes

    def _leaders(self, target: complex, text: str, outward: complex) -> Iterator[Annotation]:
        width = Label(text, 0, self.letter).width
        for step in count(3):
            for turn in (0.0, 0.3, -0.3):
                direction = outward * cmath.rect(1.0, turn)
                knee, sideways = target + direction * step * self.letter, math.copysign(1, direction.real)
                end = knee + sideways * 0.6 * self.letter
                label = Label(text, end + sideways * (width / 2 + 0.3 * self.letter), self.letter)
                yield label, [Stroke(polygon(target, knee, end)), self._arrowhead(target, -direction)]


def _xy(points: Points) -> list[tuple[float, float]]:
    return [(point.real, point.imag) for point in points.tolist()]


def _traced(outline: PartOutline) -> Points:
    """Its corners, with any arc as short straight lines."""
    radius = outline.first_edge_radius
    if radius is None:
        return outline.corners
    start, end = outline.corners[:2]
    half = math.asin(min(abs(end - start) / (2 * radius), 1))
    centre = (start + end) / 2 + 1j * (end - start) / abs(end - start) * radius * math.cos(half)
    return np.concatenate([centre + (start - centre) * np.exp(1j * np.linspace(0, 2 * half, 25)), outline.corners[2:]])
