"""The tilt gauge, the thrust line and the mark on a failed joint."""

import cmath
import math
from functools import lru_cache

import numpy as np
import pygame

from archsim.render.art.painter import VEE, Painter
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.outlines import SYMBOLS
from archsim.render.paint.sprites import Sketch
from archsim.statics.thrust import Thrust
from archsim.toy.position.poses import Poses, placed
from archsim.toy.shape.plane import Points
from archsim.toy.spec.model import Toy

DICE, GAUGE = Box(1088, 88, 176, 118), Box(1088, 214, 176, 120)
_SWEEP = math.radians(68)  # of the tilt gauge's needle, each way
POINTER_REACH = 28  # on the stage; over a deep cup, more would reach the dice
_POINTER = np.array([-1, 0.8 + 0.85j, 0.45, 0.8 - 0.85j])


def symbol(toy: Toy, colour: str) -> Points:
    return VEE if colour == toy.arch.keystone_colour else SYMBOLS[colour]


def danger_colour(share: float) -> theme.Colour:
    """`share` is a margin against the empty arch's."""
    return theme.GOOD if share > 0.5 else theme.WARN if share > 0.2 else theme.BAD


@lru_cache(maxsize=2)
def _dial(scale: float) -> pygame.Surface:
    sketch = Sketch(68 + 68j, scale, theme.PANEL)
    for notch in np.linspace(-1, 1, 17).tolist():
        foot = 50j if notch == 0 else 56j
        mark = np.array([foot - 1.5, foot + 1.5, 66j + 1.5, 66j - 1.5]) * cmath.rect(1, notch * _SWEEP)
        sketch.fill(mark, danger_colour(1.1 - abs(notch) * 1.2))
    return sketch.surface()


def draw_tilt(
    canvas: Canvas, box: Box, tilt_deg: float, stop_deg: float, share: float, coming_deg: float | None
) -> None:
    """The needle leans as the arch does, and a faint one as it would; the dial ends where the base meets the table."""
    canvas.panel(box, theme.PANEL)
    pivot = complex(box.centre.real, box.y + 78)
    canvas.stamp(_dial(canvas.scale), pivot)
    for degrees, colour in ((coming_deg, theme.FAINT), (tilt_deg, theme.INK)):
        if degrees is not None:
            needle = cmath.rect(1, -_SWEEP * max(min(degrees / max(stop_deg, 1), 1), -1)) * -1j
            canvas.shape(pivot + needle * np.array([3j, 58, -3j]), colour)
    canvas.disc(pivot, 6, theme.INK)
    now, coming = round(tilt_deg), round(tilt_deg if coming_deg is None else coming_deg)
    tilt = f"Tilt {abs(now)}°" if coming == now else f"{abs(now)}° → {abs(coming)}°"
    verdict = "steady" if share > 0.5 else "strained" if share > 0.2 else "critical"
    canvas.text(tilt, complex(box.x + 14, box.y + 102), 16, bold=True, align=0)
    canvas.text(verdict, complex(box.x + box.width - 14, box.y + 102), 16, danger_colour(share), align=1)


def point_at(canvas: Canvas, painter: Painter, poses: Poses, cup: int, colour: theme.Colour) -> None:
    mouth, tip = (painter.cup_point(poses, cup, share) for share in (1, 1.4))
    outwards = (tip - mouth) * min(POINTER_REACH / abs(tip - mouth), 1)
    canvas.shape(mouth + outwards + _POINTER * outwards * 0.55, colour)


def joint_ends(painter: Painter, poses: Poses, joint: int) -> Points:
    """The stage points of a joint's inner and outer end."""
    blocks = painter.geometry.blocks
    block, corners = (joint, [0, 3]) if joint < len(blocks) else (joint - 1, [1, 2])
    return painter.camera.outline_on_stage(placed(blocks[block].hull[corners], poses.blocks[block]))


def draw_thrust(canvas: Canvas, painter: Painter, poses: Poses, thrust: Thrust, empty_margin: float) -> None:
    """The thrust line is given in the base's frame."""
    line = painter.camera.outline_on_stage(placed(thrust.line[:, 0] + 1j * thrust.line[:, 1], poses.base))
    canvas.stroke(line, theme.INK, 2)
    for point, margin in zip(line.tolist(), thrust.joint_margins_g.tolist(), strict=True):
        canvas.disc(point, 5, danger_colour(margin / empty_margin))
    on_base = 0.55j * painter.geometry.base_hull.imag.max()  # the opening is kept for the joints' own words
    legend = painter.camera.on_stage(complex(placed(np.array([on_base]), poses.base)[0]))
    canvas.text("The white line is the thrust.", legend - 11j, 15, theme.MUTED)
    canvas.text("It must stay inside the arch.", legend + 11j, 15, theme.MUTED)


def mark_joint(canvas: Canvas, painter: Painter, poses: Poses, joint: int) -> None:
    ends = joint_ends(painter, poses, joint)
    middle = complex(ends.mean())
    canvas.stroke(ends, theme.INK, 4)
    canvas.disc(middle, abs(ends[1] - ends[0]) * 0.5 // 4 * 4 + 14, theme.BAD, 4)
    inwards = (ends[0] - ends[1]) / abs(ends[0] - ends[1])
    label = middle + inwards * 62 + inwards.real * 62 + inwards.imag * 12j
    canvas.panel(Box(label.real - 66, label.imag - 15, 132, 30), theme.BAD, 15)
    canvas.text("First to fail", label, 16, theme.DARK, True)
