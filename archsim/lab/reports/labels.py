"""Labels that make way for each other, once a figure is laid out and their sizes are known."""

import cmath
from itertools import product

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox

OBSTACLE = "_obstacle"  # as the label of some polygons, it keeps words off them
STEP_PT, GAP_PT = 5, 2.5
# Outwards and sideways from a label's own place, in steps, with the nearest first. Inwards lies what it names,
# so a step that way counts for more.
MOVES = sorted(
    (complex(*steps) for steps in product(range(-16, 17), repeat=2)), key=lambda move: abs(move) - 2 * min(move.real, 0)
)
LEADER = {"arrowstyle": "-", "linewidth": 0.5, "shrinkA": 0, "shrinkB": 1}


class MovableLabel(Annotation):
    """Words beyond a point, by the same room on the page whatever the scale. A thin line leads there if they move."""

    def __init__(self, text: str, point: complex, way: complex, size: float, colour: str) -> None:
        self.way = cmath.rect(1.0, cmath.phase(way))
        offset = self.way.real * (6 + 0.3 * size * len(text)), self.way.imag * (6 + 0.5 * size)
        at = point.real, point.imag
        super().__init__(
            text, at, offset, textcoords="offset points", arrowprops=LEADER | {"color": colour}, annotation_clip=False
        )
        self.set(ha="center", va="center", fontsize=size, color=colour, clip_on=False)
        self.lead(False)

    def lead(self, shown: bool) -> None:
        if self.arrow_patch:
            self.arrow_patch.set_visible(shown)


def move_apart(figure: Figure) -> None:
    """Each label, in the order of drawing, takes the nearest place on the figure where it covers no other words."""
    labels = figure.findobj(MovableLabel)
    pixels_a_point = figure.dpi / 72
    taken = [box_of(text) for text in words_in(figure) if not isinstance(text, MovableLabel)] if labels else []
    taken += [legend.get_window_extent() for legend in figure.legends]
    for shapes in figure.findobj(PolyCollection):
        if shapes.get_label() == OBSTACLE:
            taken += [path.get_extents(shapes.get_transform()) for path in shapes.get_paths()]
    for label in labels:
        box = box_of(label).padded(GAP_PT * pixels_a_point)
        for steps in MOVES:
            move = steps * STEP_PT * label.way
            moved = box.translated(move.real * pixels_a_point, move.imag * pixels_a_point)
            if all(figure.bbox.contains(*corner) for corner in moved.corners()) and not moved.count_overlaps(taken):
                label.xyann = label.xyann[0] + move.real, label.xyann[1] + move.imag
                label.lead(abs(steps) > 1.5)
                break
        taken.append(box_of(label))


def words_in(figure: Figure) -> list[Text]:
    """Its titles and labels, without those of ticks and keys."""

    def of(axes: Axes) -> list[Text]:
        return [child for child in axes.get_children() if isinstance(child, Text)]

    texts = [*figure.texts, *(text for axes in figure.axes for text in of(axes))]
    return [text for text in texts if text.get_visible() and text.get_text()]


def box_of(text: Text) -> Bbox:
    """In pixels, and without any line that leads to it."""
    if isinstance(text, Annotation):
        text.get_window_extent()  # this works out where it is
    return Text.get_window_extent(text)
