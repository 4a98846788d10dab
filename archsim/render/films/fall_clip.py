"""The falls of a stress test as moving pictures, with their words, as the viewer and exports show them."""

from collections.abc import Sequence

from archsim.base.errors import printable
from archsim.render.films.clip import SHOT_S
from archsim.render.films.filmed_fall import FilmedFall
from archsim.render.films.pacing import paced
from archsim.render.films.rig import RigPainter, draw_hinge, draw_line, draw_slide
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import MIDDLE, WIDTH, Canvas
from archsim.toy.shape.plane import polygon

TOP = 96  # of the picture, under two lines of words
READOUTS, KEY = complex(40, TOP + 26), complex(1050, TOP + 26)


class FallClip:
    """A chapter for each fall. A shot is a chapter and an instant of its film; shots are SHOT_S apart."""

    def __init__(self, falls: Sequence[FilmedFall], bottom: float) -> None:
        """The picture reaches down to `bottom` on the stage."""
        self.falls = falls
        self.shots: list[tuple[int, float]] = []
        self.starts: list[int] = []  # the first shot of each chapter
        for chapter, fall in enumerate(falls):
            self.starts.append(len(self.shots))
            self.shots += [(chapter, instant) for instant in paced(fall.footage, SHOT_S)]
        self.painters = [RigPainter(fall.footage, Box(0, TOP, WIDTH, bottom - TOP)) for fall in falls]

    def draw(self, canvas: Canvas, chapter: int, instant: float) -> None:
        fall = self.falls[chapter]
        marks = fall.footage.marks(instant)
        canvas.backdrop()
        self.painters[chapter].draw(canvas, instant, marks)
        count = f"{chapter + 1} of {len(self.falls)}  ·  " if len(self.falls) > 1 else ""
        canvas.text(printable(count + fall.title), complex(MIDDLE, 32), 28, bold=True)
        canvas.paragraph(printable(fall.story), Box(40, 52, WIDTH - 80, 40), 19, theme.MUTED)
        for row, (name, value) in enumerate(fall.readouts(instant)):
            canvas.text(name, READOUTS + 66j * row, 17, theme.MUTED, align=0)
            canvas.text(value, READOUTS + 66j * row + 27j, 27, bold=True, align=0)
        _draw_key(canvas, line_fits=marks.line is not None)


def _draw_key(canvas: Canvas, line_fits: bool) -> None:
    dash = polygon(0, 28)
    if line_fits:
        draw_line(canvas, KEY + dash)
        canvas.text("thrust line", KEY + 42, 18, theme.MUTED, align=0)
    else:
        canvas.text("no thrust line fits", KEY, 18, theme.WARN, bold=True, align=0)
    draw_hinge(canvas, KEY + 14 + 32j)
    canvas.text("hinge", KEY + 42 + 32j, 18, theme.MUTED, align=0)
    draw_slide(canvas, KEY + polygon(7, 21) + 64j)
    canvas.text("sliding joint", KEY + 42 + 64j, 18, theme.MUTED, align=0)
