"""Strain, as a crack that grows along each joint that would give way, with a mark for the way in which it would."""

import math
from functools import lru_cache

import numpy as np

from archsim.game.danger import ArchStrain, JointStrain
from archsim.render.art.camera import Camera
from archsim.render.paint import lettering, theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.toy.geometry import Geometry
from archsim.toy.position.poses import Poses, placed
from archsim.toy.shape.plane import Points, polygon

# Strains: a crack begins at FAINT, runs the whole joint and is marked from SERIOUS, and throbs from CRITICAL.
FAINT, SERIOUS, CRITICAL = 0.12, 0.6, 0.8
THROBS_A_S = 1.6
RED: theme.Colour = (236, 32, 56)
HOT: theme.Colour = (255, 248, 190)
LABEL_SIZE, LABEL_HEIGHT, POINTER_RADIUS = 17, 30, 19  # stage units
_ARROW = polygon(-1 - 0.13j, 0.3 - 0.13j, 0.3 - 0.42j, 1, 0.3 + 0.42j, 0.3 + 0.13j, -1 + 0.13j)
_BOLT = polygon(0.3 - 1j, -0.55 + 0.15j, -0.05 + 0.15j, -0.3 + 1j, 0.55 - 0.2j, 0.05 - 0.2j)


def draw_strain(
    canvas: Canvas,
    camera: Camera,
    geometry: Geometry,
    poses: Poses,
    reading: ArchStrain,
    clock_s: float,
    words: bool = True,
    within: Box | None = None,
) -> Box | None:
    """Nothing is drawn on a sound arch. A joint in danger outside `within` is pointed to from that box's edge.

    Returns where the words are, if any.
    """
    if reading.weakest.strain <= FAINT:
        return None
    view, seen = within or canvas.box, []
    ends = camera.outline_on_stage(placed(np.array([joint.ends for joint in reading.joints]), poses.base))
    for joint, (inner, outer) in zip(reading.joints, ends.tolist(), strict=True):
        if joint.strain <= FAINT or inner == outer:
            continue
        throb = math.sin(math.tau * THROBS_A_S * clock_s) if joint.strain >= CRITICAL else 0.0
        if canvas.box.grown(abs(outer - inner)).holds(inner):
            draw_crack(canvas, geometry, joint, inner, outer, throb)
        if view.holds(middle := (inner + outer) / 2):
            seen.append(joint)
        elif within and joint.strain >= SERIOUS:
            _point_from_edge(canvas, within, middle, colour_of(joint.strain), throb)
    named = max(seen, key=lambda joint: (joint.strain, joint is reading.weakest), default=None)
    return _draw_label(canvas, named, ends[:, 0], view) if words and named and named.strain >= SERIOUS else None


def label(joint: JointStrain) -> str:
    way = "slide" if joint.mode == "slide" else "open"
    return f"about to {way}!" if joint.strain >= CRITICAL else f"may {way}"


def colour_of(strain: float) -> theme.Colour:
    return RED if strain >= CRITICAL else theme.WARN


@lru_cache(maxsize=64)
def _zigzag(joint: int, zigs: int) -> Points:
    """From 0 to 1 along a joint, and up to 1 to either side. Each joint has its own."""
    rng = np.random.default_rng(joint)
    along = (np.arange(zigs + 1) + np.pad(rng.uniform(-0.3, 0.3, zigs - 1), 1)) / zigs
    return np.asarray(along + 1j * np.pad(rng.uniform(0.45, 1, zigs - 1), 1) * (-1) ** np.arange(zigs + 1))


def draw_crack(
    canvas: Canvas, geometry: Geometry, joint: JointStrain, inner: complex, outer: complex, throb: float
) -> None:
    """A slide's grows from the middle. A hinge's grows from the end that opens, and gapes there like a wedge."""
    zigzag = _zigzag(joint.joint, 11 if geometry.thickness_cm > 0.3 * geometry.size_cm else 7)
    start, end = (outer, inner) if joint.mode == "hinge" and joint.outwards else (inner, outer)
    length, way = abs(end - start), (end - start) / abs(end - start)
    unit = 0.26 * math.sqrt(length)  # It stays bold when it is small.
    grown = 0.25 + 0.75 * min((joint.strain - FAINT) / (SERIOUS - FAINT), 1)
    width = unit * (0.3 + 0.9 * joint.strain) * (1 + 0.18 * throb)
    if joint.mode == "slide":
        along, widths = 0.5 + (zigzag.real - 0.5) * grown, width * np.sin(np.pi * zigzag.real).clip(0) ** 0.5
    else:
        along, widths = zigzag.real * grown, 3 * width * (1 - zigzag.real)
    spine = start + way * (length * along + 1.9j * unit * grown * zigzag.imag)
    outline = np.concatenate([spine + 1j * way * widths, (spine - 1j * way * widths)[::-1]])
    canvas.stroke(outline, theme.DARK, unit * (1 + joint.strain), closed=True)
    canvas.shape(outline, HOT, colour_of(joint.strain), max(0.7 * unit * joint.strain, 1.2))
    if joint.strain < SERIOUS:
        return
    size = max(5.2 * unit, 12)
    for side in (1, -1):  # On the stage, the joint's right face is on the side of +1j from inner to outer.
        if joint.mode == "slide":
            heading = way * (side if joint.outwards else -side)
            centre = start + way * (0.68 * length + 1j * side * 1.15 * size) + heading * 0.6 * unit * throb
        else:
            heading, size = 1j * way * side, max(3.8 * unit, 9)
            centre = start + way * 0.12 * length + heading * size * (2.4 + 0.15 * throb)
        canvas.shape(centre + heading * size * _ARROW, theme.WHITE, theme.DARK, max(0.4 * unit, 1.3))


def _point_from_edge(canvas: Canvas, within: Box, joint: complex, colour: theme.Colour, throb: float) -> None:
    room, gap = within.grown(-1.9 * POINTER_RADIUS), joint - within.centre
    at = room.centre + gap / max(2 * abs(gap.real) / max(room.width, 1), 2 * abs(gap.imag) / max(room.height, 1))
    draw_pointer(canvas, at, gap / abs(gap), colour, throb)


def draw_pointer(canvas: Canvas, at: complex, way: complex, colour: theme.Colour, throb: float) -> None:
    beak = polygon(0.6 + 0.85j, 1.85 + 0.12 * throb, 0.6 - 0.85j) * POINTER_RADIUS * way
    canvas.disc(at, POINTER_RADIUS + 5, theme.DARK)
    canvas.shape(at + beak, theme.WHITE, theme.DARK, 2)
    canvas.disc(at, POINTER_RADIUS + 3, theme.WHITE)
    canvas.disc(at, POINTER_RADIUS, colour)
    canvas.shape(at + 0.72 * POINTER_RADIUS * _BOLT, theme.WHITE if colour == RED else theme.DARK, line=1)


def _draw_label(canvas: Canvas, joint: JointStrain, opening: Points, view: Box) -> Box | None:
    """Under the arch, where it hides no cup. `opening` is the inner end of each joint, on the stage."""
    text, colour = label(joint), colour_of(joint.strain)
    width = lettering.width_of(text, canvas.size(LABEL_SIZE), True) / canvas.scale + 26
    box = Box.around(_clear_of_arch(opening, joint.joint, complex(width, LABEL_HEIGHT) / 2), width, LABEL_HEIGHT)
    # Pushed back into the view, it would lie on the cup in play.
    if view.holds(box.at(0, 0)) and view.holds(box.at(1, 1)):
        tail = complex(opening[joint.joint]) - box.centre
        canvas.shape(box.centre + tail * polygon(7j / abs(tail), 1 - 4 / abs(tail), -7j / abs(tail)), colour, line=1)
        canvas.panel(box, colour, LABEL_HEIGHT / 2)
        canvas.text(text, box.centre, LABEL_SIZE, theme.WHITE if colour == RED else theme.DARK, True)
        return box
    return None


def _clear_of_arch(opening: Points, joint: int, half_size: complex) -> complex:
    """The first point, from a joint to the roomy middle of the opening, at which a box clears every underside."""
    start, undersides = opening[joint], np.diff(opening)
    way = (opening[0] + opening[-1] + opening[len(opening) // 2 - 1 : len(opening) // 2 + 1].mean()) / 3 - start
    inwards = 1j * undersides / np.maximum(abs(undersides), 1e-9)
    needed = LABEL_HEIGHT / 2 + abs(inwards.real) * half_size.real + abs(inwards.imag) * half_size.imag
    lacking = needed - ((start - opening[:-1]) * inwards.conj()).real
    gained = np.maximum((way * inwards.conj()).real, 1e-9)
    return complex(start + way * np.clip((lacking / gained).max(), 0, 1))
