"""A gloved hand on the piece that it holds. It turns to keep clear of a cup's walls, and reaches in by the mouth."""

import cmath
import math
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

import numpy as np
import pygame

from archsim.render.art.camera import Camera
from archsim.render.art.glove import CUFF_COLOUR, GIRTHS, PALM, WRIST, glove_sprite
from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.moulding import curve
from archsim.toy.geometry import Geometry
from archsim.toy.position.poses import Poses, frame_of, placed, seen_from
from archsim.toy.shape.blocks import Block
from archsim.toy.shape.plane import Points, polygon

LARGEST = 1.3  # cm to the glove's unit, for each cm of the pieces' mean radius
FLARE = 2.5  # Above a rim, the room for the hand widens by this much for each cm.
LEAN = 0.12  # radians by which the hand leans for each cm that it pulls sideways
SLEEVE_HALF_WIDTHS = (0.66, 1.5)  # at the cuff, and far away
PULL_SHOWN_CM, PULL_STEP_CM = 0.8, 0.45  # the stretch of the grip for the first arrowhead, and for each further one
MOST_PULLS = 3
SLEEVE_EDGE = 0.06  # in the glove's units
NOTCH_DEG, SIZES_A_DOUBLING = 1.5, 24  # The glove is turned and enlarged in steps, so that few pictures are made.


class Reach(NamedTuple):
    """How a hand lies, in the table's frame."""

    tips: complex
    up: complex  # one of the glove's units, from the fingertips towards the wrist
    outwards: complex  # the way out of the cup
    pull_cm: complex  # how far the hand is trying to move the piece
    cup: int | None  # that it reaches into

    def point(self, on_glove: complex) -> complex:
        return self.tips + on_glove * self.up / 1j

    @property
    def pulls(self) -> int:
        """How many arrowheads show that it pulls at a piece that cannot follow."""
        return min(max(math.ceil((abs(self.pull_cm) - PULL_SHOWN_CM) / PULL_STEP_CM), 0), MOST_PULLS)


def reach_of(geometry: Geometry, poses: Poses) -> Reach | None:
    if not (grip := poses.grip):
        return None
    size, shape, pose = _size(geometry), geometry.shapes[grip.piece], poses.pieces[grip.piece]
    centre = frame_of(pose)[0]
    pull = complex(*grip.pose[:2]) - centre if grip.touching else 0j
    axes = 1j * np.exp(1j * np.radians(poses.blocks[:, 2]))
    mouths = poses.blocks[:, 0] + 1j * poses.blocks[:, 1] + axes * [block.height for block in geometry.blocks]
    outwards = cmath.rect(1, cmath.phase((axes / (abs(mouths - centre) + 0.1) ** 6).sum()))
    tips = _nearest_on(placed(shape.outline, pose), centre + 1.3 * shape.radius * outwards)
    up = outwards * cmath.rect(size, LEAN * min(max((pull / outwards).imag, -2), 2))
    cup = next(
        (cup for cup, block in enumerate(geometry.blocks) if block.holds(seen_from(poses.blocks[cup], centre))), None
    )
    if cup is None:
        return Reach(tips, up, outwards, pull, None)
    block, (origin, angle) = geometry.blocks[cup], frame_of(poses.blocks[cup])
    turn = cmath.rect(1, angle)
    tips, up = _between_walls(block, (tips - origin) / turn, up / turn)
    return Reach(origin + tips * turn, up * turn, outwards, pull, cup)


def draw_hand(canvas: Canvas, camera: Camera, reach: Reach, colour: theme.Colour) -> None:
    pixels = abs(reach.up) * camera.zoom * canvas.scale
    shown = 2 ** (round(math.log2(pixels) * SIZES_A_DOUBLING) / SIZES_A_DOUBLING)
    angle_deg = round(math.degrees(cmath.phase(reach.up / 1j)) / NOTCH_DEG) * NOTCH_DEG
    reach = reach._replace(up=cmath.rect(abs(reach.up) * shown / pixels, math.radians(angle_deg + 90)))
    _draw_sleeve(canvas, camera, reach, colour)
    canvas.stamp(_turned(colour, shown, angle_deg), camera.on_stage(reach.point(glove_sprite(colour).centre)))
    _draw_pull(canvas, camera, reach)


@lru_cache(maxsize=32)
def _size(geometry: Geometry) -> float:
    """In cm to the glove's unit: as large as can put a flat piece on the floor of every cup."""
    size = LARGEST * fmean(shape.radius for shape in geometry.shapes)
    for block in geometry.blocks:
        widening = (block.mouth_half_width - block.floor_half_width) / (block.height - block.floor)
        for along, half_width in GIRTHS:
            if half_width > widening * along:
                size = min(size, (block.floor_half_width + 0.4 * widening) / (half_width - widening * along))
    return max(size, 0.1)


def _nearest_on(outline: Points, point: complex) -> complex:
    along = np.roll(outline, -1) - outline
    feet = outline + along * np.clip(((point - outline) / along).real, 0, 1)
    return complex(feet[abs(feet - point).argmin()])


def _between_walls(block: Block, tips: complex, up: complex) -> tuple[complex, complex]:
    """Slide the fingertips along the piece, and turn the hand about them, by as little as clears the walls."""

    def kept_in(point: complex, half_width: float) -> complex:
        share = (point.imag - block.floor) / (block.height - block.floor)
        room = block.floor_half_width + share * (block.mouth_half_width - block.floor_half_width)
        room = max(room + FLARE * max(point.imag - block.height, 0) - half_width * abs(up), 0)
        return complex(min(max(point.real, -room), room), point.imag)

    (_, tips_half_width), *girths = GIRTHS
    # On a rim, the fingertips stay where they are.
    tips += (kept_in(tips, tips_half_width) - tips) * min(max((block.height - tips.imag) / abs(up), 0), 1)
    to_rim = min(max((block.height - tips.imag) / abs(up), girths[0][0] / 2), girths[-1][0])
    for along, half_width in (*girths, (to_rim, float(np.interp(to_rim, *np.transpose(GIRTHS))))):
        up = cmath.rect(abs(up), cmath.phase(kept_in(tips + along * up, half_width) - tips))
    return tips, up


@lru_cache(maxsize=64)
def _turned(colour: theme.Colour, pixels_a_unit: float, angle_deg: float) -> pygame.Surface:
    master, made_at = glove_sprite(colour).master(pixels_a_unit)
    return pygame.transform.rotozoom(master, angle_deg or 0.01, pixels_a_unit / made_at)


def sleeve_of(reach: Reach, length_cm: float) -> tuple[Points, Points]:
    """Points along its middle, and the way from each to its left edge.

    It goes straight out of the cup, and then up and away for this length. It bows the way that the hand pulls.
    """
    size, wrist = abs(reach.up), reach.point(WRIST)
    away = cmath.rect(1, cmath.phase(reach.outwards + 0.7j))
    bend = wrist + 0.8 * reach.up
    elbow = bend + 6 * size * reach.outwards + 0.5 * reach.pull_cm
    middle, shoulder = (bend + elbow) / 2, elbow + 5 * size * away
    far = shoulder + away * length_cm
    spine = np.concatenate([curve(wrist, bend, middle)[:-1:2], curve(middle, elbow, shoulder), [far]])
    across = 1j * np.exp(1j * np.angle(np.gradient(spine)))
    return spine, across * size * np.interp(abs(spine - wrist), (0, 11 * size), SLEEVE_HALF_WIDTHS)


def sleeve_bands(colour: theme.Colour) -> list[tuple[float, float, theme.Colour, theme.Colour | None]]:
    """From the back: each one's two sides, between 1 on the left and -1 on the right, its paint and its edge."""
    # Darker and richer than the glove, since an orange that is only darkened looks like a bare arm.
    red, green, blue = (round(0.8 * max(colour) * (channel / max(colour)) ** 2.2) for channel in colour)
    cloth = red, green, blue
    return [
        (1, -1, theme.mix(cloth, theme.DARK, 0.32), theme.mix(cloth, theme.DARK, 0.85)),
        (0.88, -0.55, cloth, None),
        (0.42, 0.12, CUFF_COLOUR, None),
    ]


def _draw_sleeve(canvas: Canvas, camera: Camera, reach: Reach, colour: theme.Colour) -> None:
    spine, across = sleeve_of(reach, (canvas.box.width + canvas.box.height) / camera.zoom)
    line = max(SLEEVE_EDGE * abs(reach.up) * camera.zoom, 1.2)
    for left, right, paint, edge in sleeve_bands(colour):
        band = np.concatenate([spine + left * across, (spine + right * across)[::-1]])
        canvas.shape(camera.outline_on_stage(band), paint, edge, line if edge else 1)


def pull_arrowheads(count: int) -> list[Points]:
    """In the glove's units, about its palm. They point right."""
    head = polygon(0.3, -0.1 + 0.55j, -0.34 + 0.55j, 0.02, -0.34 - 0.55j, -0.1 - 0.55j)
    return [head + 0.44 * (index - (count - 1) / 2) for index in range(count)]


def _draw_pull(canvas: Canvas, camera: Camera, reach: Reach) -> None:
    way = cmath.rect(abs(reach.up), cmath.phase(reach.pull_cm))
    for head in pull_arrowheads(reach.pulls):
        canvas.shape(camera.outline_on_stage(reach.point(PALM) + way * head), theme.WHITE, theme.DARK, 1.4)
