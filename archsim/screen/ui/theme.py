"""Colours, and the symbols that go with them for those who cannot tell them apart."""

import numpy as np

from archsim.toy.plane import Points, polygon

Colour = tuple[int, int, int]

INK: Colour = (244, 244, 252)
MUTED: Colour = (172, 176, 208)
FAINT: Colour = (108, 112, 148)
PANEL: Colour = (35, 36, 68)
RAISED: Colour = (60, 63, 108)
ACCENT: Colour = (255, 214, 74)
DARK: Colour = (16, 16, 30)
GOOD: Colour = (96, 232, 156)
WARN: Colour = (255, 186, 64)
BAD: Colour = (255, 104, 116)
RIVAL: Colour = (255, 96, 200)

COMPARTMENTS: dict[str, Colour] = {
    "red": (232, 66, 76),
    "orange": (250, 140, 44),
    "yellow": (246, 214, 66),
    "green": (62, 190, 108),
    "purple": (172, 104, 240),
    "blue": (62, 146, 255),
    "teal": (40, 194, 196),
    "pink": (246, 130, 186),
    "white": (226, 228, 238),
    "brown": (172, 120, 80),
}
NEON: dict[str, Colour] = {
    "pink": (255, 72, 176),
    "lime": (176, 255, 48),
    "cyan": (48, 228, 255),
    "yellow": (255, 246, 64),
    "orange": (255, 150, 40),
    "violet": (206, 140, 255),
    "mint": (72, 255, 184),
    "red": (255, 72, 72),
    "white": (240, 244, 255),
}


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def _ring(corners: int, *radii: float) -> Points:
    """Corners around a circle from the top, taking the radii in turn."""
    return polygon(*np.resize(radii, corners) * 1j * np.exp(2j * np.pi * np.arange(corners) / corners))


DISC = _ring(40, 1.0)
VEE = polygon(-1 + 0.85j, -0.24 - 0.85j, 0.24 - 0.85j, 1 + 0.85j, 0.5 + 0.85j, -0.35j, -0.5 + 0.85j)
SYMBOLS: dict[str, Points] = {
    "red": DISC * 0.7,
    "orange": _ring(3, 1.1) - 0.2j,
    "yellow": _ring(10, 1.1, 0.48),
    "green": _ring(4, 1.08) * np.exp(0.25j * np.pi),
    "purple": polygon(*(z * 1j**k for k in range(4) for z in (1 - 0.3j, 1 + 0.3j, 0.3 + 0.3j))),
    "blue": _ring(4, 1.1, 0.7),
    "teal": polygon(-1 - 0.3j, 1 - 0.3j, 1 + 0.3j, -1 + 0.3j),
    "pink": polygon(-0.8 - 0.9j, 0.8 - 0.9j, 0.12, 0.8 + 0.9j, -0.8 + 0.9j, -0.12),
    "white": _ring(16, 1.05, 0.6),
    "brown": np.exp(1j * np.linspace(0, np.pi, 20)) - 0.45j,
}
