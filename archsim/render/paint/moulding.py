"""Small figures of glossy plastic, built up from lumps and flat marks."""

import numpy as np
import pygame
from PIL import Image, ImageDraw, ImageFilter

from archsim.render.paint import lettering
from archsim.render.paint.outlines import Outline
from archsim.render.paint.sprites import OVERSAMPLE, surface_of
from archsim.render.paint.theme import DARK, Colour, mix

_TURN = np.exp(2j * np.pi * np.arange(48) / 48)


def oval(centre: complex, across: float, up: float | None = None, squareness: float = 2.0) -> Outline:
    """Of these radii. A squareness of 2 is an ellipse, and 4 is a cushion."""
    unit = _TURN / (abs(_TURN.real) ** squareness + abs(_TURN.imag) ** squareness) ** (1 / squareness)
    return np.asarray(centre + across * unit.real + 1j * (up or across) * unit.imag)


def softened(*corners: complex, cut: float = 0.25) -> Outline:
    """A polygon whose corners are rounded off, from this share of the way along each side."""
    points = np.array(corners, complex)
    for share in (cut, 0.25, 0.25):
        side = np.roll(points, -1) - points
        points = np.column_stack([points + share * side, points + (1 - share) * side]).ravel()
    return points


def curve(start: complex, pull: complex, end: complex) -> Outline:
    """A line that bends towards `pull`."""
    along = np.linspace(0, 1, 12)
    return np.asarray((1 - along) ** 2 * start + 2 * along * (1 - along) * pull + along**2 * end, complex)


def both_sides(outline: Outline) -> tuple[Outline, Outline]:
    return outline, -outline.conj()


class Moulding:
    """A square picture about a centre, in units with y up. Later parts cover earlier ones."""

    def __init__(self, reach: float, pixels_per_unit: float, ground: Colour | None = None) -> None:
        self._scale, side = pixels_per_unit, 2 * round(reach * pixels_per_unit)
        self.image = Image.new("RGBA", (side, side), ground or (*DARK, 0))

    def copy(self) -> "Moulding":
        twin = Moulding(0, self._scale)
        twin.image = self.image.copy()
        return twin

    def fill(self, outline: Outline, colour: Colour, opacity: float = 1.0) -> None:
        self._lay(*self._mask(outline, 0, True), colour, opacity)

    def line(self, points: Outline, colour: Colour, width: float) -> None:
        self._lay(*self._mask(points, width, False), colour)

    def lump(self, outline: Outline, colour: Colour, depth: float = 0.16, rim: float = 0.035) -> None:
        """A part that bulges for `depth` from its edge, lit from the upper left, with a dark rim."""
        if rim:
            self._lay(*self._mask(outline, 2 * rim, True), mix(colour, DARK, 0.68))
        mask, corner = self._mask(outline, 0, True, margin=depth)
        spread = max(depth * self._scale, 0.5)
        height = np.asarray(mask.filter(ImageFilter.GaussianBlur(spread)), np.float32) / 255
        # Slopes are taken over many pixels, or the blur's 256 levels would show as bands.
        step = max(round(spread / 2), 1)
        wide = np.pad(height, step, mode="edge")
        facing = (wide[2 * step :, step:-step] - wide[: -2 * step, step:-step]) * 0.9
        facing += (wide[step:-step, 2 * step :] - wide[step:-step, : -2 * step]) * 0.45
        facing = (facing * spread / step)[..., None]
        paint = np.array(colour, np.float32)
        pixels = paint + (255 - paint) * 0.8 * facing.clip(0, 1) ** 1.4
        pixels *= 1 + facing.clip(-1, 0) * np.array([0.36, 0.46, 0.4], np.float32)
        layer = Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).convert("RGBA")
        layer.putalpha(mask)
        self.image.alpha_composite(layer, corner)

    def text(self, text: str, centre: complex, size: float, colour: Colour, widest: float) -> None:
        """Centred on its ink, and squeezed if it is too wide."""
        letters = lettering.rendered(text, round(2 * size * self._scale), colour, True)
        mask = Image.fromarray(pygame.surfarray.array_alpha(letters).T)
        mask = mask.crop(mask.getbbox())
        width, height = max(round(min(mask.width / 2, widest * self._scale)), 1), max(mask.height // 2, 1)
        corner = self._pixels(np.array([centre]))[0] - complex(width, height) / 2
        self._lay(mask.resize((width, height)), (round(corner.real), round(corner.imag)), colour)

    def surface(self) -> pygame.Surface:
        return surface_of(self.image)

    def _pixels(self, points: Outline) -> Outline:
        return np.asarray(points.conj() * self._scale + complex(*self.image.size) / 2)

    def _mask(
        self, points: Outline, width: float, filled: bool, margin: float = 0
    ) -> tuple[Image.Image, tuple[int, int]]:
        """No larger than the part, and where its corner goes."""
        pixels, spare = self._pixels(points), (width / 2 + margin) * self._scale + 2
        left, top = int(pixels.real.min() - spare), int(pixels.imag.min() - spare)
        size = int(pixels.real.max() + spare) - left, int(pixels.imag.max() + spare) - top
        mask = Image.new("L", (size[0] * OVERSAMPLE, size[1] * OVERSAMPLE))
        pen, thick = ImageDraw.Draw(mask), round(width * self._scale * OVERSAMPLE)
        path = [(point.real, point.imag) for point in ((pixels - complex(left, top)) * OVERSAMPLE - 0.5 - 0.5j)]
        if filled:
            pen.polygon(path, 255)
        if thick:
            pen.line(path + path[:1] if filled else path, 255, thick)
            half = (thick - 1) / 2
            for x, y in path:
                pen.ellipse((x - half, y - half, x + half, y + half), 255)
        return mask.reduce(OVERSAMPLE), (left, top)

    def _lay(self, mask: Image.Image, corner: tuple[int, int], colour: Colour, opacity: float = 1.0) -> None:
        layer = Image.new("RGBA", mask.size, colour)
        layer.putalpha(mask if opacity == 1 else mask.point(lambda alpha: round(alpha * opacity)))
        self.image.alpha_composite(layer, corner)
