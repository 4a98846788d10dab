"""Light touches on a fall: streaks, sparkles and a ring. Each comes from the poses, and depends only on the shot."""

import cmath
import math
from typing import NamedTuple

import numpy as np

from archsim.render.art.camera import Camera
from archsim.render.films.clip import SHOT_S
from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.table.moment import FallTrail
from archsim.toy.geometry import Geometry
from archsim.toy.position.poses import Poses, placed, seen_from
from archsim.toy.shape.plane import polygon

STREAK_S, STREAK_CM_S = 0.045, 55.0  # how far back a streak reaches, and the least speed that leaves one
SPARKLE_S, SPARKLE_CM_S = 0.11, 40.0  # how long a sparkle lasts, and the least blow that makes one
MOST_SPARKLES = 36
TOUCHING_CM = 0.6
RING_AFTER_S = 0.04  # The ring goes this long after the fall was certain.
_GLINT = np.array([corner * 1j**turn for turn in range(4) for corner in (1.1, 0.2 + 0.2j)])
_SPRAY = (-2.6, -2.0, -1.2, -0.5)  # the directions on the stage in which specks fly


class Sparkle(NamedTuple):
    """A cup strikes the table or the base."""

    shot: int
    at: complex  # in the table's frame
    cup: int
    strength: float  # from 0 to 1


def sparkles_of(geometry: Geometry, fall: FallTrail) -> list[Sparkle]:
    """The hardest blows: where a cup with a corner on the table or the base is suddenly thrown upwards."""
    heights = np.array([poses.blocks[:, 1] for poses in fall.poses[fall.fallen_at :]])
    blows = np.diff(heights, 2, axis=0) / SHOT_S
    found, deck = [], float(geometry.base_outline.imag.max())
    for after, cup in np.argwhere(blows > SPARKLE_CM_S).tolist():
        shot = fall.fallen_at + after + 1
        corners = placed(geometry.blocks[cup].hull, fall.poses[shot].blocks[cup])
        lowest = complex(corners[corners.imag.argmin()])
        if min(lowest.imag, abs(seen_from(fall.poses[shot].base, lowest).imag - deck)) < TOUCHING_CM:
            found.append(Sparkle(shot, lowest, cup, min(float(blows[after, cup]) / (4 * SPARKLE_CM_S), 1)))
    return sorted(found, key=lambda sparkle: -sparkle.strength)[:MOST_SPARKLES]


def draw_sparkles(canvas: Canvas, camera: Camera, geometry: Geometry, sparkles: list[Sparkle], shot: float) -> None:
    for sparkle in sparkles:
        age = (shot - sparkle.shot) * SHOT_S / SPARKLE_S
        if not 0 < age < 1:
            continue
        at, size = camera.on_stage(sparkle.at), (0.05 + 0.08 * sparkle.strength) * geometry.size_cm * camera.zoom
        colour = theme.mix(theme.PAINTS[geometry.toy.arch.compartment_colours[sparkle.cup]], theme.WHITE, 0.5)
        for angle in _SPRAY:
            speck = at + cmath.rect(2.6 * size * math.sqrt(age), angle + 0.3 * math.sin(sparkle.shot))
            canvas.emblem(_GLINT, speck, 0.36 * size * (1 - age), colour)
        canvas.emblem(_GLINT, at, 2 * round(size / 2 * math.sin(math.pi * math.sqrt(age))), theme.WHITE)


def draw_streaks(canvas: Canvas, camera: Camera, geometry: Geometry, poses: Poses, earlier: Poses) -> None:
    """Behind each cup that flies, and each piece that has left its cup. `earlier` is from STREAK_S ago."""
    toy, middles = geometry.toy, []
    for cup, block in enumerate(geometry.blocks):
        corners, before = (placed(block.hull, each.blocks[cup]) for each in (poses, earlier))
        middles.append(middle := complex(corners.mean()))
        if abs(way := middle - complex(before.mean())) > STREAK_CM_S * STREAK_S:
            colour = theme.mix(theme.PAINTS[toy.arch.compartment_colours[cup]], theme.FAINT, 0.45)
            for side, length in ((-0.3j, 0.75), (0, 1), (0.3j, 0.6)):
                head = middle + (side - 0.3) * block.height * way / abs(way)
                _draw_streak(canvas, camera, head, head - length * way, 0.025 * block.height, colour)
    now, before = (each.pieces[:, 0] + 1j * each.pieces[:, 1] for each in (poses, earlier))
    loose, kinds = abs(now[:, None] - middles).min(axis=1) > 0.6 * geometry.blocks[0].height, toy.all_pieces
    for piece in np.flatnonzero(loose & (abs(now - before) > STREAK_CM_S * STREAK_S)).tolist():
        thickness = 0.3 * geometry.shapes[piece].radius
        _draw_streak(canvas, camera, now[piece], before[piece], thickness, theme.NEON[kinds[piece].colour])


def _draw_streak(canvas: Canvas, camera: Camera, head: complex, tail: complex, cm: float, colour: theme.Colour) -> None:
    across = 1j * cm * (head - tail) / abs(head - tail)
    canvas.shape(camera.outline_on_stage(polygon(head + across, tail, head - across)), colour, line=1)


def mark_joint(canvas: Canvas, camera: Camera, geometry: Geometry, poses: Poses, joint: int) -> None:
    """A ring on the place that gave way."""
    sides = [(cup, corners) for cup, corners in ((joint, [0, 3]), (joint - 1, [1, 2])) if 0 <= cup < len(poses.blocks)]
    ends = [placed(geometry.blocks[cup].hull[corners], poses.blocks[cup]) for cup, corners in sides]
    middle = camera.on_stage(complex(np.mean(ends)))
    radius = 4 * round(0.18 * abs(ends[0][1] - ends[0][0]) * camera.zoom) + 4  # in steps, as each size is a sprite
    canvas.disc(middle, radius + 2, theme.DARK, 9)
    canvas.disc(middle, radius, theme.WHITE, 5)
