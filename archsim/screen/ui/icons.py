"""Small drawings for buttons, each made of round-ended strokes in a square from -1 to 1, with y down."""

import cmath
import math
from functools import lru_cache

import pygame
from PIL import Image, ImageDraw

from archsim.render.paint.canvas import Canvas
from archsim.render.paint.sprites import OVERSAMPLE, surface_of
from archsim.render.paint.theme import Colour

Stroke = tuple[complex, ...]  # One that ends where it starts is filled.
PEN = 0.26
REACH = 1.2  # of the sprite, which leaves room for the pen


def _arc(centre: complex, radius: float, start_deg: float = 0, end_deg: float = 359) -> Stroke:
    angles = (start_deg + (end_deg - start_deg) * step / 24 for step in range(25))
    return tuple(centre + cmath.rect(radius, math.radians(angle)) for angle in angles)


def _solid(*corners: complex) -> Stroke:
    return (*corners, corners[0])


def _mirrored(*strokes: Stroke) -> tuple[Stroke, ...]:
    return (*strokes, *(tuple(-point.conjugate() for point in stroke) for stroke in strokes))


def _rays(count: int, inner: float, outer: float) -> tuple[Stroke, ...]:
    ways = (cmath.rect(1, math.tau * ray / count) for ray in range(count))
    return tuple((inner * way, outer * way) for way in ways)


_SPEAKER = _solid(-0.9 - 0.25j, -0.55 - 0.25j, -0.1 - 0.65j, -0.1 + 0.65j, -0.55 + 0.25j, -0.9 + 0.25j)
_FRAME = (-0.8 - 0.6j, 0.8 - 0.6j, 0.8 + 0.85j, -0.8 + 0.85j, -0.8 - 0.59j)
ICONS: dict[str, tuple[Stroke, ...]] = {
    "back": ((0.75, -0.75), (-0.1 - 0.65j, -0.75, -0.1 + 0.65j)),
    "left": ((0.25 - 0.65j, -0.4, 0.25 + 0.65j),),
    "right": ((-0.25 - 0.65j, 0.4, -0.25 + 0.65j),),
    "close": _mirrored((-0.55 - 0.55j, 0.55 + 0.55j)),
    "plus": _rays(4, 0, 0.75),
    "tick": ((-0.7 + 0.05j, -0.2 + 0.55j, 0.75 - 0.55j),),
    "menu": tuple((-0.75 + y, 0.75 + y) for y in (-0.6j, 0j, 0.6j)),
    "play": (_solid(-0.5 - 0.72j, 0.75, -0.5 + 0.72j),),
    "swap": ((-0.7 - 0.4j, 0.7 - 0.4j, 0.3 - 0.8j), (0.7 + 0.4j, -0.7 + 0.4j, -0.3 + 0.8j)),
    "flag": ((-0.6 + 0.9j, -0.6 - 0.8j), _solid(-0.6 - 0.8j, 0.75 - 0.35j, -0.6 + 0.1j)),
    "gear": (_arc(0, 0.48), _arc(0, 0.58), *_rays(8, 0.6, 0.9)),
    "power": (_arc(0.08j, 0.78, -50, 230), (-0.9j, -0.05j)),
    "help": ((*_arc(-0.4j, 0.45, 185, 420), 0.15j, 0.3j), _arc(0.82j, 0.04)),
    "sound": (_SPEAKER, _arc(0, 0.42, -35, 35), _arc(0, 0.9, -42, 42)),
    "muted": (_SPEAKER, (0.35 - 0.3j, 0.95 + 0.3j), (0.35 + 0.3j, 0.95 - 0.3j)),
    "screen": _mirrored((-0.8 - 0.3j, -0.8 - 0.8j, -0.3 - 0.8j), (-0.8 + 0.3j, -0.8 + 0.8j, -0.3 + 0.8j)),
    "lock": (_arc(-0.42j, 0.42, 150, 390), _solid(-0.6 - 0.05j, 0.6 - 0.05j, 0.6 + 0.8j, -0.6 + 0.8j)),
    "friends": _mirrored(_solid(*_arc(-0.54 - 0.4j, 0.22)), _solid(*_arc(-0.56 + 0.66j, 0.38, 150, 390))),
    "person": (_solid(*_arc(-0.5j, 0.3)), _solid(*_arc(0.8j, 0.6, 180, 360))),
    "trophy": (
        _solid(-0.45 - 0.8j, 0.45 - 0.8j, *_arc(-0.3j, 0.45, 0, 180)),
        (0j, 0.8j),
        (-0.45 + 0.82j, 0.45 + 0.82j),
        *_mirrored((-0.5 - 0.62j, *_arc(-0.55 - 0.55j, 0.42, 190, 90))),
    ),
    "calendar": (
        _FRAME,
        (-0.8 - 0.4j, 0.8 - 0.4j),
        (-0.32 + 0.2j, -0.08 + 0.44j, 0.34 + 0.02j),
        *_mirrored((-0.4 - 0.92j, -0.4 - 0.6j)),
    ),
    "star": (_solid(*(cmath.rect(0.42 if k % 2 else 0.92, math.tau * (k / 10 - 0.25)) + 0.08j for k in range(10))),),
    "clock": (_arc(0, 0.85), (-0.45j, 0j, 0.35 + 0.22j)),
    "speech": (_solid(*_arc(-0.1j, 0.72, 150, 470), -0.8 + 0.85j),),
    "flame": (_solid(*_arc(0.28j, 0.58, -20, 200), -0.4 - 0.35j, -0.2 - 0.1j, 0.08 - 0.92j, 0.3 - 0.4j),),
    "phone": ((-0.48 - 0.9j, 0.48 - 0.9j, 0.48 + 0.9j, -0.48 + 0.9j, -0.48 - 0.89j), (-0.06 + 0.54j, 0.06 + 0.54j)),
    "smile": (_arc(-0.7j, 1.05, 35, 145),),
    "copy": ((-0.3 - 0.85j, 0.75 - 0.85j, 0.75 + 0.3j), _solid(-0.7 - 0.35j, 0.25 - 0.35j, 0.25 + 0.85j, -0.7 + 0.85j)),
}


def draw_icon(canvas: Canvas, name: str, centre: complex, radius: float, colour: Colour) -> None:
    canvas.stamp(_sprite(name, canvas.size(radius), colour), centre)


@lru_cache(maxsize=128)
def _sprite(name: str, radius: int, colour: Colour) -> pygame.Surface:
    side, scale = 2 * math.ceil(REACH * radius), radius * OVERSAMPLE
    mask = Image.new("L", (side * OVERSAMPLE,) * 2)
    pen = ImageDraw.Draw(mask)
    for stroke in ICONS[name]:
        points = [(point.real * scale + mask.width / 2, point.imag * scale + mask.width / 2) for point in stroke]
        if stroke[0] == stroke[-1]:
            pen.polygon(points, 255)
        pen.line(points, 255, round(PEN * scale))
        for x, y in points:
            half = max(PEN * scale / 2 - 0.5, 0)
            pen.ellipse((x - half, y - half, x + half, y + half), 255)
    image = Image.new("RGBA", (side, side), colour)
    image.putalpha(mask.reduce(OVERSAMPLE))
    return surface_of(image)
