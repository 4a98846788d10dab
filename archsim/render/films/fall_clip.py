"""The falls of a stress test as moving pictures, with their words, as the viewer and exports show them."""

from collections.abc import Sequence

from archsim.base.errors import printable
from archsim.render.films.clip import SHOT_S
from archsim.render.films.filmed_fall import FilmedFall
from archsim.render.films.pacing import paced
from archsim.render.films.rig import RigPainter, draw_hinge, draw_line, draw_slide
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.toy.shape.plane import polygon

WALL: theme.Colour = (20, 30, 52)  # plain, so that nothing competes with the marks
MARGIN, KEY_WIDTH = 24, 180


class FallClip:
    """A chapter for each fall. A shot is a chapter and an instant of its film; shots are SHOT_S apart."""

    def __init__(self, falls: Sequence[FilmedFall]) -> None:
        self.falls = falls
        self.shots: list[tuple[int, float]] = []
        self.starts: list[int] = []  # the first shot of each chapter
        for chapter, fall in enumerate(falls):
            self.starts.append(len(self.shots))
            self.shots += [(chapter, instant) for instant in paced(fall.footage, SHOT_S)]
        self.painters = [RigPainter(fall.footage) for fall in falls]

    def draw(self, canvas: Canvas, box: Box, chapter: int, instant: float) -> None:
        """It clears the whole stage, and draws within the box."""
        fall = self.falls[chapter]
        marks = fall.footage.marks(instant)
        size = min(max(box.height / 26, 20), 28)
        title, rest = box.cut_top(2 * size)
        story, rest = rest.cut_top(90 if canvas.portrait else 42)
        corners = Box(box.x + MARGIN, rest.y + size, box.width - 2 * MARGIN, 7 * size)
        canvas.surface.fill(WALL)
        if canvas.portrait:
            self.painters[chapter].draw(canvas, rest.cut_top(corners.height)[1], 2 * MARGIN, instant, marks)
        else:
            self.painters[chapter].draw(canvas, rest, max(9 * size, MARGIN + KEY_WIDTH), instant, marks)
        count = f"{chapter + 1} of {len(self.falls)}  ·  " if len(self.falls) > 1 else ""
        canvas.paragraph(printable(count + fall.title), title.grown(-4).moved(4j), size, bold=True)
        canvas.paragraph(printable(fall.story), story.at_most(corners.width), max(0.68 * size, 15), theme.MUTED)
        for row, (name, value) in enumerate(fall.readouts(instant)):
            at = corners.at(0, 0) + 2.35j * size * row
            canvas.text(name, at, max(0.6 * size, 14), theme.MUTED, align=0)
            canvas.text(value, at + 1j * size, size, bold=True, align=0)
        _draw_key(canvas, corners.at(1, 0) - KEY_WIDTH, line_fits=marks.line is not None)


def _draw_key(canvas: Canvas, at: complex, line_fits: bool) -> None:
    dash = polygon(0, 28)
    if line_fits:
        draw_line(canvas, at + dash)
        canvas.text("thrust line", at + 42, 18, theme.MUTED, align=0)
    else:
        canvas.text("no thrust line fits", at, 18, theme.WARN, bold=True, align=0)
    draw_hinge(canvas, at + 14 + 32j)
    canvas.text("hinge", at + 42 + 32j, 18, theme.MUTED, align=0)
    draw_slide(canvas, at + polygon(7, 21) + 64j)
    canvas.text("sliding joint", at + 42 + 64j, 18, theme.MUTED, align=0)
