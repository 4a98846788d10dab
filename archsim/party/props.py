"""The things on a quiz's table: tokens, bells, the spinner and the categories' cards."""

import cmath
import math
from functools import lru_cache

import numpy as np
import pygame
from PIL import Image

from archsim.party.arrogance.rules import SPINNER
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.moulding import Moulding, curve, oval
from archsim.render.paint.outlines import STAR, SYMBOLS
from archsim.render.paint.sprites import surface_of

PAPER: theme.Colour = (255, 250, 236)
LIMELIGHT: theme.Colour = (96, 58, 200)
BRONZE: theme.Colour = (222, 138, 24)
LEVEL_COLOURS = {"easy": (52, 214, 126), "hard": (255, 96, 110), "head-to-head": (184, 126, 255)}
SECTOR_RAD = math.tau / len(SPINNER)
TOKENS_A_COIN, COINS_A_STACK = 5, 9
_CATEGORY_PAINTS = ("green", "purple", "blue", "yellow", "red")
_ARROW = np.array([-0.22 - 0.075j, 0.27 - 0.045j, 0.24 - 0.13j, 0.47, 0.24 + 0.13j, 0.27 + 0.045j, -0.22 + 0.075j])


def category_colour(category: int) -> theme.Colour:
    return theme.mix(theme.PAINTS[_CATEGORY_PAINTS[category % 5]], theme.WHITE, 0.16)


def draw_symbol(canvas: Canvas, centre: complex, radius: float, category: int, colour: theme.Colour) -> None:
    canvas.emblem(SYMBOLS[_CATEGORY_PAINTS[category % 5]], centre, radius, colour)


def draw_medal(canvas: Canvas, centre: complex, radius: float, category: int) -> None:
    colour = category_colour(category)
    canvas.disc(centre + 0.08j * radius, radius, theme.mix(colour, theme.DARK, 0.4))
    canvas.disc(centre, radius, PAPER)
    draw_symbol(canvas, centre, 0.6 * radius, category, theme.mix(colour, theme.DARK, 0.2))


def draw_small_card(canvas: Canvas, box: Box, category: int, count: int = 1) -> None:
    rim = max(box.width / 16, 1)
    canvas.panel(box, PAPER, box.width / 5)
    canvas.panel(box.grown(-rim), category_colour(category), box.width / 5 - rim)
    if count == 1:
        draw_symbol(canvas, box.centre, 0.3 * box.width, category, theme.DARK)
    else:
        draw_symbol(canvas, box.at(0.5, 0.25), 0.19 * box.width, category, theme.DARK)
        canvas.text(str(count), box.at(0.5, 0.66), max(0.56 * box.height, 14), theme.DARK, True)


def draw_token(canvas: Canvas, centre: complex, radius: float) -> None:
    canvas.stamp(_token(canvas.size(radius)), centre)


def draw_stacks(canvas: Canvas, box: Box, tokens: int) -> None:
    """A player's wealth, standing on the bottom of a square."""
    canvas.stamp(_stacks(canvas.size(box.width / 2), math.ceil(tokens / TOKENS_A_COIN)), box.centre)


def draw_bell(canvas: Canvas, centre: complex, radius: float, mark: str = "") -> None:
    canvas.stamp(_bell(canvas.size(radius), mark), centre)


def draw_spinner(canvas: Canvas, centre: complex, radius: float, angle: float, lit: int | None = None) -> None:
    """The arrow's angle is clockwise from the right. Sectors other than the `lit` one are dimmed."""
    canvas.stamp(_wheel(canvas.size(radius), lit), centre)
    arrow = centre + cmath.rect(radius, angle) * _ARROW
    canvas.shape(arrow + 0.03j * radius, theme.DARK)
    canvas.shape(arrow, theme.WHITE, theme.DARK, 2)
    draw_token(canvas, centre, 0.11 * radius)


def draw_rays(canvas: Canvas, box: Box) -> None:
    """A sunburst, which fades towards the sides of the box."""
    canvas.stamp(_rays(canvas.size(box.width), canvas.size(box.height)), box.centre)


def draw_spinner_and_bell(canvas: Canvas, box: Box, clock_s: float) -> None:
    radius = min(box.height / 2, box.width / 3.3)
    draw_spinner(canvas, box.centre, radius, 0.5 * clock_s)
    draw_stacks(canvas, Box.around(box.centre + (-1.2 + 0.56j) * radius, 0.85 * radius, 0.85 * radius), 70)
    draw_bell(canvas, box.centre + (1.2 + 0.6j) * radius, 0.42 * radius)


def draw_five_cards(canvas: Canvas, box: Box, clock_s: float) -> None:
    width = min(box.height / 2, box.width / 4)
    for category in (0, 4, 1, 3, 2):
        across = category - 2
        at = box.centre + width * complex(0.74 * across, 0.1 * (across**2 - 2) + 0.04 * math.sin(2 * clock_s + across))
        card = Box.around(at, width, 1.4 * width)
        canvas.card(card, PAPER, width / 5)
        draw_small_card(canvas, card, category)


@lru_cache(maxsize=4)
def _rays(width: int, height: int) -> pygame.Surface:
    y, x = np.mgrid[-1:1:360j, -1:1:720j]
    stripes = (0.5 + 6 * np.sin(14 * np.arctan2(y * height, x * width)) * np.hypot(x, y)).clip(0, 1)
    image = Image.new("RGBA", (width, height), (255, 200, 255))
    glow = 84 * stripes * (1 - x**4) * (1 - y**6)
    image.putalpha(Image.fromarray(glow.astype(np.uint8)).resize(image.size, Image.Resampling.BILINEAR))
    return surface_of(image)


@lru_cache(maxsize=32)
def _token(radius: int) -> pygame.Surface:
    art = Moulding(1.15, radius)
    art.lump(oval(0, 0.96), theme.ACCENT, 0.14, 0.05)
    art.fill(oval(0, 0.68), BRONZE)
    art.fill(0.52 * STAR, theme.mix(theme.ACCENT, theme.WHITE, 0.4))
    return art.surface()


@lru_cache(maxsize=32)
def _stacks(radius: int, coins: int) -> pygame.Surface:
    art = Moulding(1, radius)
    for coin in range(coins):
        stack, height = divmod(coin, COINS_A_STACK)
        at = complex(0.36 - 0.76 * stack + 0.03 * math.sin(2.4 * coin), 0.18 * height - 0.66 - 0.04 * stack)
        art.lump(oval(at - 0.07j, 0.52, 0.2, 2.6), BRONZE, 0.02, 0.03)
        art.fill(oval(at + 0.02j, 0.52, 0.17), theme.ACCENT)
    return art.surface()


@lru_cache(maxsize=16)
def _bell(radius: int, mark: str) -> pygame.Surface:
    art, side = Moulding(1.1, radius), curve(0.84 - 0.6j, 0.86 + 0.62j, 0.62j)
    art.lump(oval(0.7j, 0.08, 0.2, 4), PAPER, 0.03)
    art.lump(oval(0.88j, 0.26, 0.1, 3), PAPER, 0.04)
    art.lump(np.append(side, -side[::-1].conj()), theme.ACCENT, 0.16)
    art.lump(oval(-0.74j, 1, 0.15, 5), PAPER, 0.05)
    art.line(curve(-0.62 - 0.2j, -0.56 + 0.2j, -0.32 + 0.34j), theme.WHITE, 0.08)
    if mark:
        art.text(mark, -0.06j, 1.05, theme.DARK, 0.8)
    return art.surface()


@lru_cache(maxsize=10)
def _wheel(radius: int, lit: int | None) -> pygame.Surface:
    art = Moulding(1.02, radius)
    rim = np.exp(1j * np.linspace(0, math.tau, 120))
    art.fill(rim, theme.mix(BRONZE, theme.DARK, 0.5))
    art.fill(0.98 * rim + 0.01j, theme.ACCENT)
    art.fill(0.9 * rim, theme.DARK)
    for sector, level in enumerate(SPINNER):
        way = cmath.rect(1, -sector * SECTOR_RAD)
        colour = theme.mix(LEVEL_COLOURS[level], theme.DARK, 0 if lit in (None, sector) else 0.6)
        edge = way * np.exp(1j * SECTOR_RAD * np.linspace(-0.488, 0.488, 16))
        art.fill(np.append(0.885 * edge, 0.02 * way), colour)
        art.fill(np.append(0.44 * edge, 0.02 * way), theme.mix(colour, theme.DARK, 0.18))
        art.text("1 v 1" if level == "head-to-head" else level.upper(), 0.665 * way, 0.15, theme.DARK, 0.38)
    for bulb in range(2 * len(SPINNER)):
        art.lump(oval(cmath.rect(0.94, bulb * SECTOR_RAD / 2), 0.024), theme.WHITE, 0.01, 0.008)
    return art.surface()
