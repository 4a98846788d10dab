"""Text in the bundled font, or in one of the system's where that lacks a letter."""

import unicodedata
from functools import cache, lru_cache

import pygame
import pygame.freetype
from PIL import Image, ImageFilter

from archsim.base.errors import printable
from archsim.files.assets import asset
from archsim.render.paint.sprites import surface_of
from archsim.render.paint.theme import DARK, Colour

_FALLBACKS = (
    "dejavusans notosanscjksc notosanscjkjp microsoftyahei malgungothic pingfangsc hiraginosans "
    "applesdgothicneo nirmalaui segoeui arialunicode notosansdevanagari notosansthai notosansarabic"
)


@lru_cache(maxsize=1024)
def rendered(text: str, pixels: int, colour: Colour, bold: bool) -> pygame.Surface:
    shown = _drawable(text, bold) if width_of(text, pixels, bold) else " "  # pygame refuses text of no width
    return _font(_face(text, bold), pixels).render(shown, True, colour)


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
    return _font(_face(text, bold), pixels).size(_drawable(text, bold))[0]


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
    return not _missing(_face(text, True), text)


def _clean(text: str) -> str:
    """Joiners and variation selectors have no shape of their own, but some fonts give them one."""
    composed = unicodedata.normalize("NFC", printable(text).replace("\n", " "))
    return "".join(c for c in composed if unicodedata.category(c) != "Cf" and not "\ufe00" <= c <= "\ufe0f") or " "


def _drawable(text: str, bold: bool) -> str:
    """A dot stands for a letter that the font lacks, in place of its box. A mark that it lacks is left out."""
    face, text = _face(text, bold), _clean(text)
    if text.isascii():
        return text
    return "".join(
        c if not _missing(face, c) else "" if unicodedata.category(c) in ("Mn", "Mc", "Me", "Sk") else "•" for c in text
    )


@lru_cache(maxsize=128)
def _font(path: str, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(path, max(pixels, 4))


@lru_cache(maxsize=1024)
def _face(text: str, bold: bool) -> str:
    bundled = _bundled(bold)
    if text.isascii() or not _missing(bundled, text):
        return bundled
    found = [path for name in _FALLBACKS.split() if (path := pygame.font.match_font(name, bold))]
    return min([bundled, *found], key=lambda path: _missing(path, text))


@cache
def _bundled(bold: bool) -> str:
    return str(asset(f"fonts/Inter-{'ExtraBold' if bold else 'Medium'}.otf"))


def _missing(path: str, text: str) -> int:
    return sum(metrics is None for metrics in _glyphs(path).get_metrics(_clean(text), size=12))


@cache
def _glyphs(path: str) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(path)
