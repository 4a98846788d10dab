"""The meter, as a ring around the held piece. Each of its states has a shape of its own, which needs no colour."""

import math
from functools import lru_cache

import numpy as np
import pygame

from archsim.render.art.camera import Camera
from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.relief import Relief, bump
from archsim.render.paint.turning import Sprite
from archsim.table.moment import Bearing, Meter
from archsim.toy.geometry import Geometry
from archsim.toy.position.poses import Poses

GAP, LEAST_RADIUS = 1.5, 20.0  # times the piece's radius; in stage units
SIZES_A_DOUBLING = 16  # It grows in steps, so that few pictures are made.
FULLEST = 0.88  # It fills from the bottom, up both sides, but only a safe ring closes.
COLOURS: dict[Bearing, theme.Colour] = {
    "free": theme.INK,
    "touching": theme.INK,
    "unsteady": theme.WARN,
    "safe": (60, 240, 130),
    "pressing": (255, 64, 80),
    "away": theme.MUTED,
}
HALF_WIDTH, _EDGE, _REACH = 0.085, 0.04, 1.5  # in the ring's own radius
_BADGE, _BADGE_RADIUS = 0.86 + 0.66j, 0.36


def draw_ring(canvas: Canvas, camera: Camera, geometry: Geometry, poses: Poses, meter: Meter) -> None:
    """Draw it after the glove."""
    if not (grip := poses.grip):
        return
    centre = camera.on_stage(complex(*poses.pieces[grip.piece, :2]))
    radius = max(GAP * geometry.shapes[grip.piece].radius * camera.zoom, LEAST_RADIUS)
    pixels = 2 ** (round(math.log2(radius * canvas.scale) * SIZES_A_DOUBLING) / SIZES_A_DOUBLING)
    canvas.stamp(_sized(meter.state, pixels), centre)
    if meter.state == "touching" and meter.borne > 0.02:
        arc = 1j * np.exp(1j * np.pi * FULLEST * meter.borne * np.linspace(-1, 1, 33))
        band = np.concatenate([arc * (1 + HALF_WIDTH), arc[::-1] * (1 - HALF_WIDTH)])
        canvas.shape(centre + band * pixels / canvas.scale, COLOURS["touching"], theme.DARK, 1.6)


@lru_cache(maxsize=64)
def ring_sprite(state: Bearing) -> Sprite:
    """Its radius is one unit."""
    return Sprite(lambda size: _ring(state, size).surface(COLOURS[state]), _REACH)


@lru_cache(maxsize=64)
def _sized(state: Bearing, radius_pixels: float) -> pygame.Surface:
    master, made_at = ring_sprite(state).master(radius_pixels)
    return pygame.transform.smoothscale_by(master, radius_pixels / made_at)


def _ring(state: Bearing, size: float) -> Relief:
    relief = Relief(_REACH * (1 + 1j), size)
    out = np.hypot(relief.x, relief.y) - 1
    around = abs(np.arctan2(relief.x, -relief.y))
    if state in ("free", "touching"):
        return relief.lay(0, 0.3 * relief.cover(0.02 + _EDGE - abs(out))).lay(1, 0.7 * relief.cover(0.02 - abs(out)))
    if state == "away":
        depth = 0.05 - np.hypot(out, (abs(around % (math.pi / 6) - math.pi / 12) - 0.1).clip(0))
    elif state == "unsteady":
        depth = 0.8 * HALF_WIDTH - 0.85 * abs(out - 0.07 * np.cos(10 * around))
    elif state == "pressing":
        spike = abs(around % (math.pi / 6) - math.pi / 12) / (math.pi / 12)
        depth = np.minimum(out + HALF_WIDTH, np.maximum(HALF_WIDTH - out, 0.45 * (0.4 - 0.55 * (1 - spike) - out)))
    else:
        relief.lay(1, 0.6 * bump(out, 0.22) * (out > 0))
        depth = 1.15 * HALF_WIDTH - abs(out)
    relief.lay(0.08, relief.cover(depth + _EDGE)).lay(1 + 0.3 * relief.lit(depth.clip(0, 0.05)), relief.cover(depth))
    if state == "safe":
        _badge(relief, (-0.17 + 0j, -0.05 - 0.13j), (-0.05 - 0.13j, 0.18 + 0.13j))
    elif state == "unsteady":
        _badge(relief, (0.19j, -0.01j), (-0.18j, -0.19j))
    return relief


def _badge(relief: Relief, *strokes: tuple[complex, complex]) -> None:
    depth = _BADGE_RADIUS - np.hypot(relief.x - _BADGE.real, relief.y - _BADGE.imag)
    relief.lay(0.08, relief.cover(depth + _EDGE)).lay(1 + 0.3 * relief.lit(depth.clip(0, 0.07)), relief.cover(depth))
    for start, end in strokes:
        ahead, left = relief.along(_BADGE + start, _BADGE + end)
        relief.lay(0.05, relief.cover(0.055 - np.hypot(ahead - ahead.clip(0, abs(end - start)), left)))
