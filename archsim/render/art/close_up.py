"""One cup, large. At this size a cup's sprite is too costly to turn, so cups are drawn from outlines."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
import pygame

from archsim.render.art.camera import Camera
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.sprites import Sketch
from archsim.toy.geometry import geometry_of
from archsim.toy.position.poses import Poses, placed
from archsim.toy.shape.pieces import PieceShape
from archsim.toy.shape.plane import Floats, Points, inset
from archsim.toy.spec.model import Toy

SMALLEST_PIECE = 64.5  # stage units: over 48 pixels in a window 960 wide
CM_ACROSS = 8.0  # a toy with large pieces is shown no smaller than this
EASING_S = 0.12
EDGE = 45  # stage units: the view follows a held piece that comes this near its edge
SWAY = 30  # stage units that a cup may move under a hand before the view follows
NOTCH_DEG = 1.0  # a piece is turned in steps of this, which moves its corners by about half a pixel
WALL, BASE, TABLE = (20, 20, 44), (44, 46, 72), (112, 78, 58)


class CloseUp:
    """A view that glides from cup to cup, and stays still under a hand at work."""

    def __init__(self, toy: Toy, box: Box) -> None:
        self.box, self._toy, self._geometry = box, toy, geometry_of(toy)
        self._kinds, self._colours = toy.all_pieces, toy.arch.compartment_colours
        self._zoom = max(SMALLEST_PIECE / min(kind.size_cm for kind in toy.pieces), box.width / (3 * CM_ACROSS))
        self._seen_cm = abs(complex(box.width, box.height)) / (2 * self._zoom)  # from its middle to a corner
        self._middle: complex | None = None  # in the table's frame

    @property
    def camera(self) -> Camera:
        return Camera(self.box.centre - (self._middle or 0j).conjugate() * self._zoom, self._zoom)

    def look_at(self, poses: Poses, cup: int, piece: complex | None, seconds: float) -> None:
        """Ease towards this cup and the room over its mouth, but keep a piece that is in play in view."""
        block = self._geometry.blocks[cup]
        over_mouth = 0.35 * max(shape.radius for shape in self._geometry.shapes)
        wanted = complex(placed(np.array([0.5j * block.height + 1j * over_mouth]), poses.blocks[cup])[0])
        if self._middle is None:
            self._middle = wanted
        if poses.grip:
            # A view that moved with every sway would move the cup from under the pointer.
            wanted = self._dragged(self._middle, wanted, self.box.width / 2 - SWAY)
        if piece is not None:
            wanted = self._dragged(wanted, piece, EDGE)
        self._middle += (wanted - self._middle) * (1 - math.exp(-seconds / EASING_S))

    @contextmanager
    def drawing(self, canvas: Canvas) -> Iterator[Camera]:
        """Whatever is drawn meanwhile stays inside the frame."""
        inner = self.box.grown(-3)
        corner = canvas.pixel(complex(inner.x, inner.y))
        canvas.surface.set_clip(pygame.Rect(corner, (canvas.size(inner.width), canvas.size(inner.height))))
        canvas.surface.fill(WALL)
        try:
            yield self.camera
        finally:
            canvas.surface.set_clip(None)
        canvas.panel(self.box, theme.FAINT, 8, 3)

    def draw_background(self, canvas: Canvas, poses: Poses, cup: int) -> None:
        """The table, the base, and the cups' backs."""
        geometry, middle = self._geometry, self._middle or 0j
        self._fill(canvas, middle.real + self._seen_cm * np.array([-1, 1, 1 - 1j, -1 - 1j]), TABLE)
        self._fill(canvas, placed(geometry.base_outline, poses.base), BASE)
        for starter in geometry.starters:
            self._fill(canvas, placed(starter, poses.base), BASE, 1)
        for index, paint in self._cups_in_view(poses):
            back = theme.mix(paint, WALL, 0.86 if index == cup else 0.92)
            self._fill(canvas, placed(geometry.blocks[index].hull, poses.blocks[index]), back)

    def draw_walls(self, canvas: Canvas, poses: Poses, cup: int) -> None:
        for index, paint in self._cups_in_view(poses):
            outline = placed(self._geometry.blocks[index].outline, poses.blocks[index])
            if index == cup:
                self._fill(canvas, outline, paint, 2)
            else:
                self._fill(canvas, outline, theme.mix(paint, WALL, 0.5), 1 if abs(index - cup) == 1 else 0)

    def draw_pieces(self, canvas: Canvas, poses: Poses) -> None:
        gaps = abs(poses.pieces[:, 0] + 1j * poses.pieces[:, 1] - (self._middle or 0j))
        for piece in np.flatnonzero(gaps < self._seen_cm).tolist():
            self.draw_piece(canvas, piece, poses.pieces[piece])

    def draw_piece(self, canvas: Canvas, piece: int, pose: Floats, faded: float = 0.0) -> None:
        shape, colour = self._geometry.shapes[piece], theme.NEON[self._kinds[piece].colour]
        x, y, angle_deg = pose.tolist()
        image = _turned(shape, colour, self._zoom * canvas.scale, round(angle_deg / NOTCH_DEG) * NOTCH_DEG % 360)
        canvas.stamp(image, self.camera.on_stage(complex(x, y)), 1 - faded)

    def _cups_in_view(self, poses: Poses) -> list[tuple[int, theme.Colour]]:
        gaps = abs(poses.blocks[:, 0] + 1j * poses.blocks[:, 1] - (self._middle or 0j))
        near = np.flatnonzero(gaps < self._seen_cm + self._geometry.blocks[0].height).tolist()
        return [(index, theme.PAINTS[self._colours[index]]) for index in near]

    def _fill(self, canvas: Canvas, outline: Points, colour: theme.Colour, line: float = 0) -> None:
        points = self.camera.outline_on_stage(outline)
        left, top, width, height = self.box
        across, down = points.real.tolist(), points.imag.tolist()
        if max(across) > left and min(across) < left + width and max(down) > top and min(down) < top + height:
            canvas.shape(points, colour, line=line)

    def _dragged(self, middle: complex, point: complex, edge: float) -> complex:
        """The nearest middle from which a point is this far inside the frame."""
        across, up = ((length / 2 - edge) / self._zoom for length in (self.box.width, self.box.height))
        offset = middle - point
        return point + complex(min(max(offset.real, -across), across), min(max(offset.imag, -up), up))


@lru_cache(maxsize=300)
def _turned(shape: PieceShape, colour: theme.Colour, pixels_a_cm: float, angle_deg: float) -> pygame.Surface:
    # Never exactly upright, which pygame would draw by another method, half a pixel away.
    return pygame.transform.rotozoom(_piece(shape, colour, pixels_a_cm), angle_deg or 0.01, 1)


@lru_cache(maxsize=64)
def _piece(shape: PieceShape, colour: theme.Colour, pixels_a_cm: float) -> pygame.Surface:
    edge = theme.mix(colour, theme.DARK, 0.6)
    half_size = complex(abs(shape.outline.real).max(), abs(shape.outline.imag).max())
    sketch = Sketch(half_size, pixels_a_cm, edge).fill(shape.outline, edge)
    return sketch.fill(inset(shape.outline, 0.035 * shape.radius + 0.015), colour).surface()
