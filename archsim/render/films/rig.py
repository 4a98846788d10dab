"""The toy on the test rig: the table that tilts or shakes, the weight, the parted foot, and the thrust line."""

import cmath
import math

import numpy as np

from archsim.physics.film import FilmFrame
from archsim.render.art.camera import Camera
from archsim.render.art.painter import ROCKER_EDGE, STARTER, Painter
from archsim.render.art.rocker import base_layers
from archsim.render.films.footage import Footage, Marks
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import WIDTH, Canvas
from archsim.toy.position.poses import placed
from archsim.toy.shape.plane import Points, moved, polygon

WOOD, WOOD_EDGE = (128, 88, 62), (190, 138, 100)
# Stage units.
ABOVE, BELOW = 46, 44  # the room that the standing toy leaves for words and for the rig
WORDS_HEIGHT = 164  # of the words in either top corner
PLANK, ROLLER, FLOOR_MARKS = 20, 10, 90  # the table's thickness, its rollers' radius, and from mark to mark
SWAY = 110  # the table strays no further in the picture; beyond it, the camera follows and the floor slides past
LONGEST_ARROW = 170
STONE_OPACITY = 0.72  # so that the marks stand out on blocks of any colour


class RigPainter:
    """Draws any instant of one film within a box."""

    def __init__(self, footage: Footage) -> None:
        self._footage, self._corners = footage, footage.corners()
        self.painter = Painter(footage.film.toy, moving=False)
        self._peak_g = footage.peak_g

    def draw(self, canvas: Canvas, box: Box, beside: float, instant: float, marks: Marks) -> None:
        """The standing toy leaves `beside` free on either side, for words."""
        room = Box(box.x + beside, box.y + ABOVE, box.width - 2 * beside, box.height - ABOVE - BELOW)
        at_rest = Camera.around(self._corners, room)
        footage, painter = self._footage, self.painter
        still, poses = footage.still(instant), footage.poses(instant)
        travel = still.table_cm * at_rest.zoom
        painter.camera = camera = Camera(at_rest.foot + SWAY * math.tanh(travel / SWAY), at_rest.zoom)
        canvas.surface.set_clip(canvas.surface.get_rect().clip(canvas.rectangle(box)))
        if footage.spread:
            self._draw_piers(canvas, still.parted_cm)
        else:
            self._draw_table(canvas, room, still, travel)
            # The painter's own base would cast a level shadow, which a tilted table cannot catch.
            for outline, colour, edge in base_layers(footage.geometry):
                canvas.shape(camera.outline_on_stage(placed(outline, poses.base)), colour, edge, 1.5 if edge else 0)
        for block, pose in enumerate(poses.blocks):
            painter.cup(canvas, block, pose, STONE_OPACITY)
        for piece, (x, y, angle_deg) in enumerate(poses.pieces.tolist()):
            if not math.isnan(x):
                painter.piece(canvas, piece, camera.on_stage(complex(x, y)), angle_deg)
        painter.dead_loads(canvas, poses)
        if still.load.grams:
            heaviest = footage.film.stills[footage.down].load.grams
            _draw_weight(canvas, camera.on_stage(footage.weight_hook(instant)), still.load.grams / heaviest)
        _draw_marks(canvas, camera, marks)
        canvas.surface.set_clip(None)

    def _draw_table(self, canvas: Canvas, room: Box, still: FilmFrame, travel: float) -> None:
        foot, reach = self.painter.camera.foot, 2 * WIDTH
        if self._footage.tilted:
            for start in range(-reach, reach, 24):  # the level, to see the tilt against
                canvas.stroke(foot + polygon(start, start + 12), theme.FAINT, 1)
        if self._footage.shaken:
            _draw_floor(canvas, foot + 1j * PLANK, travel)
        raised = self._raised_length(room, still.slope_deg) if still.slope_deg else reach
        left, right = (-reach, min(raised, reach)) if still.slope_deg > 0 else (-min(raised, reach), reach)
        plank = polygon(left, right, right + 1j * PLANK, left + 1j * PLANK)
        canvas.shape(moved(plank, foot, -math.radians(still.slope_deg)), WOOD, WOOD_EDGE)
        if self._footage.shaken and self._peak_g:
            _draw_arrow(canvas, foot + 0.5j * PLANK, LONGEST_ARROW * still.push_g / self._peak_g)

    def _raised_length(self, room: Box, slope_deg: float) -> float:
        """How far the tilted table may reach uphill, before it meets the words in that corner."""
        foot, slope = self.painter.camera.foot, math.radians(abs(slope_deg))
        across = room.right - foot.real if slope_deg > 0 else foot.real - room.x
        return max(across / math.cos(slope), (foot.imag - room.y - WORDS_HEIGHT) / math.sin(slope))

    def _draw_piers(self, canvas: Canvas, parted_cm: float) -> None:
        """The rig has taken the table away, so that nothing props the arch up."""
        left, right = self._footage.geometry.starters
        built, drawn_out = (self.painter.camera.outline_on_stage(right + shift) for shift in (0, parted_cm))
        canvas.stroke(built, theme.FAINT, 1, closed=True)
        for starter in (self.painter.camera.outline_on_stage(left), drawn_out):
            corner = complex(starter.real.min(), starter.imag.max())
            width, down = float(np.ptp(starter.real)), 1j * canvas.box.height
            canvas.shape(corner + polygon(0, width, width + down, down), theme.PANEL, theme.RAISED)
            canvas.shape(starter, STARTER, ROCKER_EDGE)
        _draw_arrow(canvas, complex(drawn_out.real.max() + 12, drawn_out.imag.max()), 50)


def draw_line(canvas: Canvas, line: Points) -> None:
    canvas.stroke(line, theme.DARK, 7)
    canvas.stroke(line, theme.INK, 3.5)


def draw_hinge(canvas: Canvas, at: complex) -> None:
    for radius, colour in ((12, theme.DARK), (10, theme.ACCENT), (5, theme.DARK)):
        canvas.disc(at, radius, colour)


def draw_slide(canvas: Canvas, ends: Points) -> None:
    """A double arrow along the joint."""
    way = cmath.rect(1.0, cmath.phase(ends[1] - ends[0]))
    head = polygon(-2 - 2.5j, -2 - 8j, 10, -2 + 8j, -2 + 2.5j)
    canvas.shape(np.concatenate([ends[1] + head * way, ends[0] - head * way]), theme.GOOD, theme.DARK)


def _draw_marks(canvas: Canvas, camera: Camera, marks: Marks) -> None:
    inner, outer = camera.outline_on_stage(marks.inner), camera.outline_on_stage(marks.outer)
    if marks.line is not None:
        draw_line(canvas, camera.outline_on_stage(marks.line))
    for joint in marks.slides:
        draw_slide(canvas, polygon(inner[joint], outer[joint]))
    for point in marks.hinges.values():
        draw_hinge(canvas, camera.on_stage(point))
    for joint in marks.numbered():
        canvas.text(str(joint), outer[joint] + cmath.rect(33, cmath.phase(outer[joint] - inner[joint])), 18, bold=True)


def _draw_floor(canvas: Canvas, under_table: complex, travel: float) -> None:
    """The table runs on rollers over a floor, whose marks stay where they are in the room."""
    floor = under_table + 2j * ROLLER
    canvas.stroke(floor + polygon(-2 * WIDTH, 2 * WIDTH), theme.MUTED, 2)
    for across in range(-WIDTH, WIDTH, FLOOR_MARKS):
        mark = floor + across - travel % FLOOR_MARKS
        canvas.stroke(mark + polygon(0, -14 + 16j), theme.MUTED, 2)
    for across in range(-WIDTH, WIDTH, 3 * FLOOR_MARKS):
        canvas.disc(floor + across - travel / 2 % (3 * FLOOR_MARKS) - 1j * ROLLER, ROLLER, theme.FAINT)


def _draw_arrow(canvas: Canvas, start: complex, length: float) -> None:
    """Rightwards, if its length is positive."""
    if abs(length) > 12:
        neck = length - math.copysign(min(18, abs(length)), length)
        outline = polygon(-4j, neck - 4j, neck - 11j, length, neck + 11j, neck + 4j, 4j)
        canvas.shape(start + outline, theme.INK, theme.DARK)


def _draw_weight(canvas: Canvas, hook: complex, share: float) -> None:
    """It grows with its share of the weight that felled the arch."""
    top, size = hook + 70j, 14 + 20 * min(share, 1) ** (1 / 3)
    canvas.stroke(polygon(hook, top), theme.MUTED, 2)
    canvas.disc(hook, 4, theme.INK)
    canvas.disc(top, 8, ROCKER_EDGE, 3)
    canvas.shape(top + 6j + size * polygon(-0.6, 0.6, 0.9 + 1.3j, -0.9 + 1.3j), STARTER, ROCKER_EDGE)
