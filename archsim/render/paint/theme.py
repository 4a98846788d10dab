"""Colours."""

from functools import lru_cache

Colour = tuple[int, int, int]

INK: Colour = (250, 250, 255)
MUTED: Colour = (186, 206, 228)
FAINT: Colour = (112, 136, 168)
PANEL: Colour = (24, 42, 76)
RAISED: Colour = (52, 88, 150)
ACCENT: Colour = (255, 208, 52)
DARK: Colour = (10, 16, 34)
WHITE: Colour = (255, 255, 255)
GOOD: Colour = (88, 236, 150)
WARN: Colour = (255, 186, 64)
BAD: Colour = (255, 104, 116)
RIVAL: Colour = (255, 84, 190)
TONES = {"plain": MUTED, "good": GOOD, "warn": WARN, "bad": BAD}  # of a table's remarks
SEATS: tuple[Colour, ...] = (
    (38, 200, 240),
    (255, 140, 82),
    (176, 138, 255),
    (150, 222, 70),
    (255, 122, 190),
    (255, 216, 84),
    (72, 222, 190),
    (214, 220, 236),
)

PAINTS: dict[str, Colour] = {
    "red": (240, 48, 72),
    "orange": (255, 134, 24),
    "yellow": (255, 212, 36),
    "green": (30, 200, 108),
    "purple": (164, 86, 250),
    "blue": (40, 140, 255),
    "teal": (24, 198, 204),
    "pink": (255, 120, 186),
    "white": (226, 228, 238),
    "brown": (176, 118, 72),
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


def seat_colour(seat: int) -> Colour:
    return SEATS[seat % len(SEATS)]


@lru_cache(maxsize=1024)
def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue
