"""The sprites of one toy."""

from functools import lru_cache

import numpy as np
import pygame

from archsim.render.art import cups, rocker
from archsim.render.art.pieces import piece_sprite
from archsim.render.paint import lettering, theme
from archsim.render.paint.outlines import SYMBOLS, Outline
from archsim.render.paint.sprites import Sketch
from archsim.render.paint.theme import Colour, mix
from archsim.render.paint.turning import Sprite
from archsim.toy.geometry import Geometry
from archsim.toy.shape.plane import polygon

VEE = polygon(-1 + 0.85j, -0.24 - 0.85j, 0.24 - 0.85j, 1 + 0.85j, 0.5 + 0.85j, -0.35j, -0.5 + 0.85j)  # the keystone's


class ToySprites:
    """Each list has one for every cup, or for every piece. Like things share a sprite."""

    def __init__(self, geometry: Geometry) -> None:
        toy, blocks, base = geometry.toy, geometry.blocks, geometry.base_outline
        # The colours are the game's, and mean nothing in stone.
        colours = ("white",) * toy.arch.blocks if toy.arch.is_building else toy.arch.compartment_colours
        self.forms, paints = [cups.CupForm.of(block) for block in blocks], [theme.PAINTS[name] for name in colours]
        self.cups = list(map(cups.cup_sprite, self.forms, paints))
        self.front_rims = list(map(cups.front_rim_sprite, self.forms, paints))
        self.lit_rims = list(map(cups.lit_rim_sprite, self.forms))
        self.pieces = [piece_sprite(kind.form, theme.NEON[kind.colour]) for kind in toy.all_pieces]
        badge_cm = min(min(0.3 * block.mouth_half_width, 0.15 * block.height) for block in blocks)
        self.badges = [
            _badge(tuple((VEE if cup == toy.arch.keystone else SYMBOLS[name]).tolist()), badge_cm, theme.PAINTS[name])
            for cup, name in enumerate(colours)
        ]
        self.name_plate = _name_plate(float(base.imag.max()), float(base.real.max()))


@lru_cache(maxsize=64)
def _badge(symbol: tuple[complex, ...], radius_cm: float, colour: Colour) -> Sprite:
    outline: Outline = radius_cm * np.array(symbol)

    def make(size: float) -> pygame.Surface:
        light = mix(colour, theme.WHITE, 0.72)
        sketch = Sketch(1.45 * radius_cm * (1 + 1j), size, light)
        sketch.fill(outline - 0.1j * radius_cm, theme.DARK, 0.5, 0.1 * radius_cm)
        return sketch.fill(outline, light).surface()

    return Sprite(make, radius_cm)


@lru_cache(maxsize=16)
def _name_plate(deck_cm: float, half_width_cm: float) -> Sprite:
    letters_cm = min(0.3 * deck_cm, 0.1 * half_width_cm)

    def make(size: float) -> pygame.Surface:
        return lettering.rendered("archsim", max(round(letters_cm * size), 4), rocker.SHADE, True)

    return Sprite(make, 2.2 * letters_cm, 0.58j * deck_cm)
