"""The base and the supports, as flat layers in the base's frame. They are too large to be turned as sprites."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from archsim.render.paint.theme import Colour, mix
from archsim.toy.geometry import Geometry
from archsim.toy.shape.plane import Points, polygon

PEARL: Colour = (240, 244, 255)
SHADE: Colour = (140, 152, 208)
EDGE: Colour = (96, 104, 160)
STRIPE: Colour = (255, 84, 190)
SUPPORT, SUPPORT_HOLLOW, SUPPORT_EDGE = (34, 38, 60), (20, 22, 40), (96, 104, 150)
BANDS = 12  # of the base's shading
DECK_DEPTH = 0.04  # how much of the deck is seen behind its front edge, as a share of the base's half width


class Layer(NamedTuple):
    """A flat shape. Only one with an `edge` is smoothed, so the others must lie next to like colours."""

    outline: Points
    colour: Colour
    edge: Colour | None = None


@lru_cache(maxsize=16)
def base_layers(geometry: Geometry) -> list[Layer]:
    """From the back to the front."""
    outline = geometry.base_outline
    deck, half = float(outline.imag.max()), float(outline.real.max())
    tip = float(outline.imag[outline.real > 0.999 * half].min())
    left, right, behind = complex(-half, deck), complex(half, deck), DECK_DEPTH * half * (1 + 1j)
    layers = [
        Layer(polygon(left, right, right - behind.conjugate(), left + behind), (255, 255, 255), (226, 232, 250)),
        Layer(outline, SHADE, EDGE),
    ]
    underside = np.sort(outline[outline.imag <= tip])
    if not geometry.toy.base.fixed:
        # Each band follows the runner's curve, flattened towards the deck.
        curves = [underside.real + 1j * (tip + (underside.imag - tip) * share) for share in np.linspace(0.95, 0, BANDS)]
        for band, (lower, upper) in enumerate(pairwise(curves)):
            colour = mix(SHADE, PEARL, ((band + 2) / BANDS) ** 0.75)
            layers.append(Layer(np.concatenate([lower, upper[::-1]]), colour, None if band else colour))
    lip = min(deck - tip, 0.05 * half)
    layers.append(Layer(polygon(left - 1j * lip, right - 1j * lip, right, left), STRIPE, mix(STRIPE, EDGE, 0.3)))
    for starter in geometry.starters:
        middle = starter.mean()
        layers += [Layer(starter, mix(SHADE, PEARL, 0.5), EDGE), Layer(middle + 0.8 * (starter - middle), PEARL, PEARL)]
    return layers


def support_layers(geometry: Geometry, side: int, left_in: float = 1.0) -> list[Layer]:
    """A support is twisted out of the picture, so it narrows towards the middle."""
    outline = geometry.supports[side]
    outline = outline - outline.real * (1 - 0.98 * left_in) + (side - 0.5) * 0.3
    hollow = outline.mean() + (outline - outline.mean()) * 0.72 - 0.04j * outline.imag.max()
    return [Layer(outline, SUPPORT, SUPPORT_EDGE), Layer(hollow, SUPPORT_HOLLOW, mix(SUPPORT, SUPPORT_EDGE, 0.4))]
