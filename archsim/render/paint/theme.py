"""Colours."""

from functools import lru_cache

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
TONES = {"plain": MUTED, "good": GOOD, "warn": WARN, "bad": BAD}  # of a table's remarks

PAINTS: dict[str, Colour] = {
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


@lru_cache(maxsize=1024)
def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue
