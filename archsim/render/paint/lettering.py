"""Text in the bundled font, or in one of the system's where that lacks a letter."""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby

import pygame
import pygame.freetype
from PIL import Image, ImageFilter

from archsim.base.errors import printable
from archsim.files.assets import asset
from archsim.render.paint.sprites import surface_of
from archsim.render.paint.theme import DARK, Colour

_FALLBACKS = (
    "dejavusans notosanscjksc notosanscjkjp microsoftyahei malgungothic pingfangsc hiraginosans "
    "applesdgothicneo nirmalaui segoeui arialunicode notosansdevanagari notosansthai notosansarabic "
    "wenquanyimicrohei droidsansfallback"
)
_MARKS = "Mn", "Mc", "Me", "Sk"


@lru_cache(maxsize=1024)
def rendered(text: str, pixels: int, colour: Colour, bold: bool) -> pygame.Surface:
    fonts = [(_font(face, pixels), run) for face, run in _runs(text, bold)]
    # pygame refuses text of no width.
    parts = [(font.render(run if font.size(run)[0] else " ", True, colour), font.get_ascent()) for font, run in fonts]
    if len(parts) == 1:
        return parts[0][0]
    baseline, x = max(ascent for _, ascent in parts), 0
    height = max(baseline - ascent + part.get_height() for part, ascent in parts)
    line = pygame.Surface((sum(part.get_width() for part, _ in parts), height), pygame.SRCALPHA, 32)
    for part, ascent in parts:
        line.blit(part, (x, baseline - ascent), special_flags=pygame.BLEND_RGBA_MAX)
        x += part.get_width()
    return line


@lru_cache(maxsize=256)
def outlined(text: str, pixels: int, colour: Colour, bold: bool) -> pygame.Surface:
    """With a soft, dark edge."""
    letters, spread = rendered(text, pixels, colour, bold), 1 + 0.045 * pixels
    margin = round(3 * spread)
    mask = Image.new("L", (letters.get_width() + 2 * margin, letters.get_height() + 2 * margin))
    mask.paste(Image.fromarray(pygame.surfarray.array_alpha(letters).T), (margin, margin + round(spread / 2)))
    edge = Image.new("RGBA", mask.size, DARK)
    edge.putalpha(mask.filter(ImageFilter.GaussianBlur(spread)).point(lambda alpha: min(3 * alpha, 215)))
    image = surface_of(edge)
    image.blit(letters, (margin, margin))
    return image


@lru_cache(maxsize=4096)
def width_of(text: str, pixels: int, bold: bool) -> int:
    return sum(_font(face, pixels).size(run)[0] for face, run in _runs(text, bold))


@lru_cache(maxsize=1024)
def fitted(text: str, pixels: int, bold: bool, width: int) -> tuple[str, int]:
    """The text and size that fit a width: a little smaller first, then cut short."""
    least = round(pixels * 0.8)
    while pixels > least and width_of(text, pixels, bold) > width:
        pixels -= 1
    while len(text) > 2 and width_of(text, pixels, bold) > width:
        text = text[:-2].rstrip() + "…"
    return text, pixels


@lru_cache(maxsize=256)
def wrapped(text: str, pixels: int, bold: bool, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", pixels, bold) <= width:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for letter in word:
            if lines[-1] and width_of(lines[-1] + letter, pixels, bold) > width:
                lines.append("")
            lines[-1] += letter
    return tuple(lines)


def can_draw(text: str) -> bool:
    return all(_face(letter, True) for letter in _clean(text))


def _clean(text: str) -> str:
    """Joiners and variation selectors have no shape of their own, but some fonts give them one."""
    composed = unicodedata.normalize("NFC", printable(text).replace("\n", " "))
    return "".join(c for c in composed if unicodedata.category(c) != "Cf" and not "\ufe00" <= c <= "\ufe0f") or " "


@lru_cache(maxsize=1024)
def _runs(text: str, bold: bool) -> list[tuple[str, str]]:
    """Its parts, each with its font. A dot stands for a letter that every font lacks, and such a mark is left out."""
    text, bundled = _clean(text), _bundled(bold)
    if text.isascii():
        return [(bundled, text)]
    letters = "".join(c if _face(c, bold) else "" if unicodedata.category(c) in _MARKS else "•" for c in text) or " "
    return [(face or bundled, "".join(run)) for face, run in groupby(letters, lambda letter: _face(letter, bold))]


@lru_cache(maxsize=128)
def _font(path: str, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(path, max(pixels, 4))


@lru_cache(maxsize=4096)
def _face(letter: str, bold: bool) -> str | None:
    """The first font that has it."""
    if _has(_bundled(bold), letter):
        return _bundled(bold)
    found = (pygame.font.match_font(name, bold) for name in _FALLBACKS.split())
    return next((path for path in found if path and _has(path, letter)), None)


@cache
def _bundled(bold: bool) -> str:
    return str(asset(f"fonts/Inter-{'ExtraBold' if bold else 'Medium'}.otf"))


def _has(path: str, letter: str) -> bool:
    return _glyphs(path).get_metrics(letter, size=12)[0] is not None


@cache
def _glyphs(path: str) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(path)
