"""The number die and the colour die, which lie on the table and tumble when they are thrown."""

import math
from functools import lru_cache
from itertools import cycle, islice, pairwise

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from archsim.render.art.toy_sprites import VEE
from archsim.render.paint import cube, theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.moulding import Moulding, oval
from archsim.render.paint.outlines import SYMBOLS, Outline
from archsim.render.paint.sprites import surface_of
from archsim.rules.state import Dice
from archsim.table.tumble import LANDINGS_S, TUMBLE_S
from archsim.toy.spec.colours import ARCH_RIVAL
from archsim.toy.spec.model import Toy

NUMBER_DIE, COLOUR_DIE = 0, 1
LAST_TURN_S = 0.125  # The rolled face comes up in the last quarter turn. Until then the dice show other faces.
POSES_A_SECOND = 40
BLURRED_PIXELS = 30  # A tumbling die is worked out with at most this half side, and enlarged.
IVORY, EBONY = (255, 250, 238), (76, 74, 116)
_LEAN = 0.44  # The dice are seen from this far off overhead, in radians, so that their top faces can be read.
_SKEWS = (0.17, -0.12)  # how each lies
_GRAVITY = 150  # in half sides and seconds
_PIPS = {
    1: [0j],
    2: [-1 - 1j, 1 + 1j],
    3: [-1 - 1j, 0j, 1 + 1j],
    4: [-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j],
    5: [-1 - 1j, 1 - 1j, 0j, -1 + 1j, 1 + 1j],
    6: [-1 - 1j, -1, -1 + 1j, 1 - 1j, 1, 1 + 1j],
}
Face = int | str | None  # a number, a colour, or a question mark
Mark = tuple[Face, tuple[complex, ...]]  # with the colour's symbol


def symbol(toy: Toy, colour: str) -> Outline:
    return VEE if colour == toy.arch.keystone_colour else SYMBOLS[colour]


def draw_dice(canvas: Canvas, toy: Toy, box: Box, dice: Dice | None, removal: bool, tumble_s: float) -> None:
    """At rest they fill the box. Thrown, they leap out of it. Without `dice` they wait."""
    half = min(box.width / 5, box.height / 2.9)
    for die in (COLOUR_DIE,) if removal else (NUMBER_DIE, COLOUR_DIE):
        place = box.centre + half * (0 if removal else 2.44 * die - 1.22) - 0.06j * half
        pose, face = pose_of(die, tumble_s), dice[die] if dice else None
        sprite = die_sprite(toy, die, face, canvas.size(half), pose)
        if pose:
            ground, height = flight(die, tumble_s, pose)
            canvas.stamp(shadow_sprite(die, canvas.size(half)), place + half * ground, 1 / (1 + 0.6 * height))
            place += half * (ground - 1j * height)
        canvas.stamp(sprite, place)


def pose_of(die: int, tumble_s: float) -> int:
    """How many poses a die has still to go through."""
    return max(math.ceil((min(tumble_s, TUMBLE_S) - LANDINGS_S[die][-1]) * POSES_A_SECOND), 0)


def die_sprite(toy: Toy, die: int, face: Face, half_side: int, pose: int = 0) -> pygame.Surface:
    """A die that has this many poses to go before it shows `face`. At rest, it comes with its shadow."""
    faces: list[Face] = list(islice(cycle(dict.fromkeys((toy.dice.numbers, toy.dice.colours)[die])), 6))
    if pose < LAST_TURN_S * POSES_A_SECOND:
        faces = [face if side == 2 else faces[2] if other == face else other for side, other in enumerate(faces)]
    marks = tuple((each, tuple(symbol(toy, each)) if each in theme.PAINTS else ()) for each in faces)
    return _tumbling(die, marks, half_side, pose) if pose else _resting(die, marks, half_side)


def flight(die: int, tumble_s: float, pose: int) -> tuple[complex, float]:
    """How far a thrown die is from its place on the table, and how high, in half sides."""
    hops = pairwise((TUMBLE_S, *LANDINGS_S[die]))
    height = max(_GRAVITY / 2 * max((start - tumble_s) * (tumble_s - end), 0) for start, end in hops)
    on_edge = float(cube.extent(_turn(die, pose)[2])) - 1
    away = math.sin(math.pi * min(tumble_s / TUMBLE_S, 1) ** 1.3)
    return away * (-0.1 - 0.5j, 0.5 - 0.8j)[die], height + on_edge * math.sin(_LEAN)


def _turn(die: int, pose: int) -> cube.Reals:
    """From the die's frame to the table's, with z up. It rolls to the right, and somersaults while it is high."""
    left_s = pose / POSES_A_SECOND
    early = max(left_s - LAST_TURN_S, 0) / (TUMBLE_S - LAST_TURN_S)
    roll = math.pi / 2 * min(left_s / LAST_TURN_S, 1) + 1.5 * math.pi * early
    skew = _SKEWS[die] + 0.9 * (1 - 2 * die) * math.sin(math.pi * early)
    return cube.turned(2, skew) @ cube.turned(0, 2 * math.pi * early**1.3) @ cube.turned(1, -roll)


@lru_cache(maxsize=80)
def _view(die: int, pose: int, half_side: int) -> cube.CubeView:
    turn = cube.turned(0, -_LEAN) @ _turn(die, pose)
    return cube.view_of(turn, 2 * round(cube.REACH * half_side), 2 * half_side)


def _picture(die: int, marks: tuple[Mark, ...], half_side: int, pose: int) -> Image.Image:
    """As the die settles, the marks on its sides fade, so that only the top is read."""
    faces, body = [_face(die, mark, half_side) for mark in marks], np.array((*(IVORY, EBONY)[die], 255))
    if (fade := 0.84 * (1 - pose / (LAST_TURN_S * POSES_A_SECOND))) > 0:
        for side in (0, 3, 4):
            faces[side] = (faces[side] * np.float32(1 - fade) + np.float32(fade * body)).astype(np.uint8)
    return _view(die, pose, half_side).painted(faces)


@lru_cache(maxsize=192)
def _tumbling(die: int, marks: tuple[Mark, ...], half_side: int, pose: int) -> pygame.Surface:
    sprite = surface_of(_picture(die, marks, min(half_side, BLURRED_PIXELS), pose))
    return pygame.transform.smoothscale(sprite, (2 * round(cube.REACH * half_side),) * 2)


@lru_cache(maxsize=48)
def _resting(die: int, marks: tuple[Mark, ...], half_side: int) -> pygame.Surface:
    sprite, body = shadow_sprite(die, half_side).copy(), surface_of(_picture(die, marks, 2 * half_side, 0).reduce(2))
    sprite.blit(body, body.get_rect(center=sprite.get_rect().center))
    return sprite


@lru_cache(maxsize=8)
def shadow_sprite(die: int, half_side: int) -> pygame.Surface:
    """A soft one away from the lamp, and a dark one where the die meets the table."""
    shadow, foot = Moulding(2.1, half_side), oval(0, 1, 0.95, 5) * np.exp(1j * _SKEWS[die])
    for outline, opacity, blur in ((1.08 * foot + 0.2 - 0.52j, 0.6, 0.15), (foot + 0.03 - 0.48j, 0.85, 0.06)):
        shadow.fill(outline, (30, 12, 10), opacity)
        shadow.image.putalpha(shadow.image.getchannel("A").filter(ImageFilter.GaussianBlur(blur * half_side)))
    return shadow.surface()


@lru_cache(maxsize=96)
def _face(die: int, mark: Mark, half_side: int) -> NDArray[np.uint8]:
    (face, outline), art = mark, Moulding(1, half_side, (IVORY, EBONY)[die])
    if face is None:
        art.text("?", 0, 1.5, (EBONY, IVORY)[die], 1.4)
    elif isinstance(face, int) and face in _PIPS:
        for pip in _PIPS[face]:
            size = 0.3 if face == 1 else 0.19
            art.fill(oval(0.47 * pip, size), theme.DARK)
            art.fill(oval(0.47 * pip + size * (0.25 - 0.4j), 0.4 * size, 0.25 * size), theme.FAINT, 0.55)
    elif isinstance(face, int):
        art.text(str(face), 0, 1.35, theme.DARK, 1.4)
    elif face == ARCH_RIVAL:
        art.fill(oval(0, 0.9, squareness=7), theme.RIVAL)
        art.text("ARCH", 0.34j, 0.7, theme.DARK, 1.52)
        art.text("RIVAL", -0.34j, 0.7, theme.DARK, 1.52)
    else:
        art.fill(oval(0, 0.86, squareness=6), theme.PAINTS[face])
        art.lump(0.52 * np.array(outline), theme.DARK if face in ("yellow", "white") else theme.WHITE, 0.03, 0.02)
    return np.asarray(art.image)
