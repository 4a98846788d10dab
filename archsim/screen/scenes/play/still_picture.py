"""Keeping the picture of the room and the toy while nothing in it moves, which is most of the time."""

from collections.abc import Callable

import numpy as np
import pygame

from archsim.render.art.painter import Painter
from archsim.render.paint.canvas import Canvas
from archsim.toy.position.poses import Poses
from archsim.toy.shape.plane import Floats

UNSEEN_PIXELS = 0.4  # a smaller movement is not drawn
SHARPENING_FRAMES = 10  # A painter in a hurry takes this long to turn every sprite smoothly.


class StillPicture:
    """Draws afresh until the toy has been still for a while, and from then on shows a copy."""

    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        geometry = painter.geometry
        # How far a pose's x, y and angle move a part's furthest corner, in cm: the base, then the cups and the pieces.
        reaches = [geometry.size_cm, *(block.height for block in geometry.blocks), *(s.radius for s in geometry.shapes)]
        self._levers = np.array([(1, 1, np.radians(reach)) for reach in reaches])
        self._subject: object = None
        self._rows: Floats = np.zeros_like(self._levers)
        self._frames = 0
        self._kept: pygame.Surface | None = None

    def draw(self, canvas: Canvas, poses: Poses, marks: object, draw: Callable[[], None]) -> None:
        """`draw` fills the stage. What it shows must depend only on the camera, the poses and the `marks`."""
        camera = self._painter.camera
        rows = np.nan_to_num(np.vstack([poses.base, poses.blocks, poses.pieces]), nan=1e6)
        moved_pixels = (abs(rows - self._rows) * self._levers).max() * camera.zoom * canvas.scale
        subject = camera, marks, canvas.box, canvas.scale
        if subject != self._subject or moved_pixels > UNSEEN_PIXELS:
            self._subject, self._rows, self._frames, self._kept = subject, rows, 0, None
        if self._kept:
            canvas.surface.blit(self._kept, (0, 0))
            return
        draw()
        self._frames += 1
        if self._frames >= SHARPENING_FRAMES:
            self._kept = canvas.surface.copy()
