"""A gloved hand, and the stretch of its grip. It pinches a piece from the front and the back, so it hides nothing."""

import cmath
import math
from functools import lru_cache

import numpy as np
import pygame

from archsim.render.art.camera import Camera
from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.sprites import Sketch
from archsim.table.hands.burden import PRESSING, RESTING, burden
from archsim.table.moment import Meter
from archsim.toy.geometry import Geometry
from archsim.toy.position.poses import Poses
from archsim.toy.shape.plane import Points, polygon

# The glove, in cm, with the fingertips at 0 and the wrist up: each bone's two ends and their radii.
_BONES = (
    (0.05 + 0.1j, 0.3, 0.75 + 1.5j, 0.37),  # the forefinger
    (0.75 + 1.5j, 0.37, 0.8 + 3.1j, 0.47),
    (-0.12 + 0.15j, 0.33, -0.85 + 1.6j, 0.42),  # the thumb
    (-0.85 + 1.6j, 0.42, -0.5 + 3.4j, 0.62),
    (1.25 + 2.2j, 0.36, 1.2 + 3.3j, 0.45),  # the other fingers, curled
    (1.7 + 2.7j, 0.33, 1.4 + 3.7j, 0.45),
    (0.35 + 3.8j, 1.2, 0.3 + 4.7j, 0.95),  # the palm
)
_CUFF = polygon(-0.85 + 5.1j, 1.45 + 5.1j, 1.6 + 5.8j, -1.0 + 5.8j)
_MIDDLE, _HALF_SIZE = 0.3 + 2.8j, 2.0 + 3.2j
GLOVE, SEAM = (236, 238, 250), (120, 124, 170)
SIZE, OPACITY = 0.85, 0.3


def burden_colour(share: float) -> theme.Colour:
    if share > PRESSING:
        return theme.mix(theme.WARN, theme.BAD, min(round(share - PRESSING, 1), 1))
    return theme.GOOD if share > RESTING else theme.INK


def draw_ring(canvas: Canvas, camera: Camera, geometry: Geometry, poses: Poses, meter: Meter) -> None:
    """How the held piece lies. Draw it after the glove."""
    if grip := poses.grip:
        centre = camera.on_stage(complex(*poses.pieces[grip.piece, :2]))
        canvas.disc(centre, round(geometry.shapes[grip.piece].radius * camera.zoom) + 8, burden_colour(meter.burden), 3)


def draw_glove(
    canvas: Canvas, camera: Camera, geometry: Geometry, poses: Poses, colour: theme.Colour = theme.SEATS[0]
) -> None:
    """It is where the path is, so it moves off a piece that is held back."""
    if not poses.grip:
        return
    tips = complex(*poses.grip.pose[:2])
    # The arm comes in from outside the arch.
    outwards = cmath.phase((tips - complex(*poses.base[:2]) - geometry.centre) / 1j)
    angle_deg = round(math.degrees(outwards) / 3) * 3
    glove = _turned(round(SIZE * camera.zoom * canvas.scale), angle_deg)
    canvas.stamp(glove, camera.on_stage(tips + _MIDDLE * cmath.rect(SIZE, math.radians(angle_deg))), OPACITY)


def draw_grip(canvas: Canvas, camera: Camera, geometry: Geometry, poses: Poses) -> None:
    """A ring at the fingertips, and a spring to the piece that shows the strain."""
    if not (grip := poses.grip):
        return
    tips, piece = complex(*grip.pose[:2]), complex(*poses.pieces[grip.piece, :2])
    colour, size = burden_colour(burden(geometry, grip)), max(round(0.13 * camera.zoom), 3)
    if abs(tips - piece) * camera.zoom > size:
        coil = camera.outline_on_stage(_coil(piece, tips))
        canvas.stroke(coil, theme.DARK, size / 3 + 2.5)
        canvas.stroke(coil, colour, max(size / 3, 1.5))
    canvas.disc(camera.on_stage(piece), 0.6 * size, theme.DARK)
    canvas.disc(camera.on_stage(tips), size + 1.5, theme.DARK, size / 3 + 3)
    canvas.disc(camera.on_stage(tips), size, colour, size / 3)


def _coil(start: complex, end: complex) -> Points:
    zigzag = np.array([0, 0, 1, -1, 1, -1, 1, -1, 0, 0]) * 0.14j
    coil: Points = start + (end - start) * (np.linspace(0, 1, len(zigzag)) + zigzag / abs(end - start))
    return coil


@lru_cache(maxsize=96)
def _turned(pixels_a_cm: int, angle_deg: int) -> pygame.Surface:
    return pygame.transform.rotozoom(_glove(pixels_a_cm), angle_deg or 0.01, 1)


@lru_cache(maxsize=8)
def _glove(pixels_a_cm: int) -> pygame.Surface:
    sketch = Sketch(_HALF_SIZE, max(pixels_a_cm, 1), GLOVE, _MIDDLE)
    for colour, grown in ((SEAM, 0.05), (GLOVE, 0.0)):
        for start, start_radius, end, end_radius in _BONES:
            sketch.fill(_bone(start, start_radius + grown, end, end_radius + grown), colour)
    return sketch.fill(_CUFF, theme.RIVAL).surface()


def _bone(start: complex, start_radius: float, end: complex, end_radius: float) -> Points:
    half_turn = (end - start) / abs(end - start) * np.exp(1j * np.linspace(-np.pi / 2, np.pi / 2, 12))
    return np.concatenate([end + end_radius * half_turn, start - start_radius * half_turn])
