"""Keeping the picture of the room and the toy while nothing in it moves, which is most of the time."""

from collections.abc import Callable

import numpy as np
import pygame

from archsim.render.art.painter import Painter
from archsim.render.paint.canvas import Canvas
from archsim.toy.position.poses import Poses
from archsim.toy.shape.plane import Floats

UNSEEN_PIXELS = 0.4  # a smaller movement is not drawn


class StillPicture:
    """Draws afresh until the toy is still and sharply drawn, and from then on shows a copy."""

    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        geometry = painter.geometry
        # How far a pose's x, y and angle move a part's furthest corner, in cm: the base, then the cups and the pieces.
        reaches = [geometry.size_cm, *(block.height for block in geometry.blocks), *(s.radius for s in geometry.shapes)]
        self._levers = np.array([(1, 1, np.radians(reach)) for reach in reaches])
        self._subject: object = None
        self._rows: Floats = np.zeros_like(self._levers)
        self._copy, self._is_kept = pygame.Surface((0, 0)), False

    def draw(self, canvas: Canvas, poses: Poses, marks: object, draw: Callable[[], None]) -> None:
        """`draw` fills the stage. What it shows must depend only on the camera, the poses and the `marks`."""
        camera = self._painter.camera
        rows = np.nan_to_num(np.vstack([poses.base, poses.blocks, poses.pieces]), nan=1e6)
        moved_pixels = (abs(rows - self._rows) * self._levers).max() * camera.zoom * canvas.scale
        subject = camera, marks, canvas.box, canvas.scale
        has_changed = subject != self._subject or moved_pixels > UNSEEN_PIXELS
        if has_changed:
            self._subject, self._rows, self._is_kept = subject, rows, False
        if self._is_kept:
            canvas.surface.blit(self._copy, (0, 0))
            return
        draw()
        if self._painter.sharp and not has_changed:
            if self._copy.get_size() != canvas.surface.get_size():  # fresh memory costs more than the copying
                self._copy = canvas.surface.copy()
            self._copy.blit(canvas.surface, (0, 0))
            self._is_kept = True
