"""Strain and slip, painted on the joints themselves."""

import cmath
import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from archsim.game.danger import ArchStrain, JointStrain
from archsim.render.art.camera import Camera
from archsim.render.paint import lettering, theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.sprites import Sketch
from archsim.statics.faces import has_slipped
from archsim.table.prompts import millimetres
from archsim.toy.geometry import Geometry
from archsim.toy.position.poses import Poses, frame_of
from archsim.toy.shape.plane import Points, polygon

# Strains: a seam begins to glow at FAINT, is named from SERIOUS, and is red and pulses from CRITICAL.
FAINT, SERIOUS, CRITICAL = 0.12, 0.6, 0.8
PULSES_A_S = 1.6
MOST_GLOWS, MOST_SLIP_MARKS, MOST_LABELS = 4, 4, 3  # an arch falls by four joints at most
RED: theme.Colour = (255, 48, 64)
SLIP_COLOUR = theme.INK
ARROWHEAD = (-0.14j, -0.55j, 0.9, 0.55j, 0.14j)
LABEL_SIZE, LABEL_HEIGHT, LABEL_GAP = 17, 26, 30  # stage units; the gap clears the badges
NOTCH_DEG = 2  # a glow is turned in steps of this, which its blur hides
MASTER_PIXELS = (64, 160)  # the lengths at which a glow is blurred; a moving camera only scales these


class Seam(NamedTuple):
    """A joint's ends on the stage."""

    inner: complex
    outer: complex


def draw_strain(
    canvas: Canvas,
    camera: Camera,
    geometry: Geometry,
    poses: Poses,
    reading: ArchStrain,
    clock_s: float,
    words: bool = True,
    within: Box | None = None,
) -> None:
    """Nothing at all is drawn on a sound arch."""
    origin, tilt = frame_of(poses.base)
    turn, thickness = cmath.rect(1.0, tilt), geometry.thickness_cm

    def seam(joint: JointStrain) -> Seam:
        return Seam(*(camera.on_stage(origin + end * turn) for end in joint.ends))

    for joint in sorted(reading.joints, key=lambda joint: joint.strain)[-MOST_GLOWS:]:
        if joint.strain > FAINT:
            _draw_glow(canvas, seam(joint), thickness * camera.zoom, joint.strain, clock_s)
    for joint in _longest_slips(geometry, reading)[:MOST_SLIP_MARKS]:
        _draw_slip(canvas, seam(joint), abs(joint.slip_cm) * camera.zoom)
    if words:
        opening = camera.outline_on_stage(origin + np.array([joint.ends[0] for joint in reading.joints]) * turn)
        taken: list[Box] = []
        for joint, text in labels(geometry, reading):
            colour = _colour(joint.strain) if joint.strain >= SERIOUS else theme.MUTED
            taken.append(_draw_label(canvas, text, colour, opening, joint.joint, taken))


def labels(geometry: Geometry, reading: ArchStrain) -> list[tuple[JointStrain, str]]:
    """The weakest joint, if it is in danger, and then the longest slips. Of two neighbours, only one is named."""
    weakest, slips = reading.weakest, _longest_slips(geometry, reading)
    said = {}
    if weakest.strain >= SERIOUS:
        way = "slide" if weakest.mode == "slide" else "hinge open"
        danger = f"about to {way}" if weakest.strain >= CRITICAL else f"may {way}"
        said[weakest] = f"{_slipped(weakest)}, {danger}" if weakest in slips else danger
    for joint in slips[: MOST_LABELS - 1]:
        if all(abs(joint.joint - other.joint) > 1 for other in said):
            said[joint] = _slipped(joint)
    return list(said.items())


def _longest_slips(geometry: Geometry, reading: ArchStrain) -> list[JointStrain]:
    slipped = [joint for joint in reading.joints if has_slipped(geometry, joint.slip_cm)]
    return sorted(slipped, key=lambda joint: -abs(joint.slip_cm))


def _slipped(joint: JointStrain) -> str:
    return f"slipped {millimetres(joint.slip_cm)}"


def _colour(strain: float) -> theme.Colour:
    """In a few steps, so that few sprites are made."""
    redness = min(max((strain - SERIOUS) / (CRITICAL - SERIOUS), 0.0), 1.0)
    return theme.mix(theme.WARN, RED, math.floor(2 * redness) / 2)


def _draw_glow(canvas: Canvas, seam: Seam, depth: float, strain: float, clock_s: float) -> None:
    inner, outer = seam
    opacity = min((strain - FAINT) / (SERIOUS - FAINT), 1.0)
    if strain >= CRITICAL:
        opacity = 0.8 + 0.2 * math.sin(math.tau * PULSES_A_S * clock_s)
    middle, colour = (inner + outer) / 2, _colour(strain)
    reach = canvas.size(depth)
    if not canvas.surface.get_clip().inflate(2 * reach, 2 * reach).collidepoint(canvas.pixel(middle)):
        return
    angle_deg = round(-math.degrees(cmath.phase(outer - inner)) / NOTCH_DEG) * NOTCH_DEG % 180
    canvas.stamp(_turned_glow(reach, colour, angle_deg, strain >= CRITICAL), middle, opacity)


@lru_cache(maxsize=128)
def _turned_glow(length: int, colour: theme.Colour, angle_deg: int, wide: bool) -> pygame.Surface:
    master = next((pixels for pixels in MASTER_PIXELS if length <= 1.25 * pixels), MASTER_PIXELS[-1])
    return pygame.transform.rotozoom(_glow(master, colour, wide), angle_deg or 0.01, length / master)


@lru_cache(maxsize=16)
def _glow(length: int, colour: theme.Colour, wide: bool) -> pygame.Surface:
    """A seam of unit length: a hot core in a haze, edged in dark so that it shows on a cup of its own colour."""

    def bar(half_length: float, half_width: float) -> Points:
        corner = complex(half_length, half_width)
        return polygon(-corner, corner.conjugate(), corner, -corner.conjugate())

    haze = 0.07 if wide else 0.045
    sketch = Sketch(complex(0.53 + 2.4 * haze, 3.2 * haze), length, colour)
    sketch.fill(bar(0.53 + haze / 2, 1.3 * haze), colour, 1, 0.8 * haze)
    sketch.fill(bar(0.53, 0.046), theme.DARK, 0.8).fill(bar(0.52, 0.032), colour)
    return sketch.fill(bar(0.5, 0.011), theme.mix(colour, theme.INK, 0.85)).surface()


def _draw_slip(canvas: Canvas, seam: Seam, slip: float) -> None:
    """At each end of the joint, the strip of face that the slip has laid bare, and an arrowhead beyond it."""
    outward = (seam.outer - seam.inner) / abs(seam.outer - seam.inner)
    size = min(max(slip, 9), 16)
    for end, way in ((seam.inner, -outward), (seam.outer, outward)):
        tip = end + way * slip
        arrow = polygon(end - 1.5j * way, *(tip + way * size * corner for corner in ARROWHEAD), end + 1.5j * way)
        canvas.shape(arrow, SLIP_COLOUR, line=0)


def _draw_label(canvas: Canvas, text: str, colour: theme.Colour, opening: Points, joint: int, taken: list[Box]) -> Box:
    """`opening` is the inner end of each joint, on the stage."""
    width = lettering.width_of(text, canvas.size(LABEL_SIZE), True) / canvas.scale + 20
    centre = _clear_of_arch(opening, joint, complex(width, LABEL_HEIGHT) / 2)
    box = Box(centre.real - width / 2, centre.imag - LABEL_HEIGHT / 2, width, LABEL_HEIGHT)
    for other in sorted(taken, key=lambda other: other.y):
        if _overlap(box.grown(3), other):
            box = box._replace(y=other.y + LABEL_HEIGHT + 4)
    pygame.draw.aaline(canvas.surface, colour, canvas.pixel(complex(opening[joint])), canvas.pixel(box.centre))
    canvas.panel(box, theme.DARK, LABEL_HEIGHT / 2)
    canvas.text(text, box.centre, LABEL_SIZE, colour, True)
    return box


def _clear_of_arch(opening: Points, joint: int, half_size: complex) -> complex:
    """The first point, from a joint to the roomy middle of the opening, at which a box clears every underside."""
    start, undersides = opening[joint], np.diff(opening)
    way = (opening[0] + opening[-1] + opening[len(opening) // 2 - 1 : len(opening) // 2 + 1].mean()) / 3 - start
    inwards = 1j * undersides / np.maximum(abs(undersides), 1e-9)
    needed = LABEL_GAP + abs(inwards.real) * half_size.real + abs(inwards.imag) * half_size.imag
    lacking = needed - ((start - opening[:-1]) * inwards.conj()).real
    gained = np.maximum((way * inwards.conj()).real, 1e-9)
    return complex(start + way * np.clip((lacking / gained).max(), 0, 1))


def _overlap(one: Box, other: Box) -> bool:
    apart = one.centre - other.centre
    return abs(apart.real) < (one.width + other.width) / 2 and abs(apart.imag) < (one.height + other.height) / 2
