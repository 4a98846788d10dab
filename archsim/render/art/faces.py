"""The players' faces, and the trophy for beating a bot."""

import cmath
import math
import re
import unicodedata
import zlib
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np
import pygame

from archsim.base.names import is_bot
from archsim.render.art.characters import BLUSH, BOTS, GOLD, PERSON, ROBOT, Character
from archsim.render.paint import lettering, theme
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.moulding import Moulding, both_sides, curve, oval, softened
from archsim.render.paint.outlines import STAR, Outline

REACH = 1.3  # of a face's sprite, in radii
GAZES = 12  # the directions in which eyes can look
BLINK_S = 0.13
_LINE, _THROAT, _WATER = (40, 24, 48), (110, 28, 52), (150, 224, 255)


class Expression(NamedTuple):
    """Lengths are in the size of an eye or of the mouth."""

    smile: float  # how far the middle of the mouth hangs below its corners
    gape: float = 0.0
    width: float = 1.0
    worry: float = 0.0  # how much the brows rise towards the nose
    lid: float | None = None  # None is the character's own
    gaze: complex = 0j  # when there is nothing to look at


EXPRESSIONS = {
    "calm": Expression(0.45),
    "think": Expression(0.14, width=0.6, worry=0.08, lid=1.0, gaze=0.6 + 0.8j),
    "watch": Expression(-0.3, 0.8, 0.42, 0.12, 1.0),
    "wince": Expression(-0.24, 0.52, 1.1, 0.5, 1.0),
    "gloat": Expression(0.08, 0.9, 1.15, -0.3),
    "sad": Expression(-0.42, 0.0, 0.8, 0.55, 0.55, -0.7j),
}


def draw_face(
    canvas: Canvas,
    centre: complex,
    radius: float,
    player: str,
    seat: int,
    mood: str = "calm",
    look: complex = 0j,
    clock_s: float = 0.0,
) -> None:
    """`player` is a name or such as "bot:careful", and `look` is a direction on the stage.

    Hats and ears reach up to 1.25 radii from the centre. While `clock_s` stays at 0, nothing moves.
    """
    every_s = 3 + zlib.crc32(f"{seat} {player!a}".encode()) % 100 / 50  # so that no two blink in time
    gaze = round(-cmath.phase(look) / math.tau * GAZES) % GAZES if look else None
    sprite = face_sprite(player, seat, canvas.size(radius), mood, gaze, clock_s % every_s > every_s - BLINK_S)
    sway = _character(player).wobble * math.sin(5 * clock_s) + (mood == "wince") * 0.025 * math.sin(40 * clock_s)
    hop = (mood == "gloat") * 0.07 * abs(math.sin(7 * clock_s))
    canvas.stamp(sprite, centre + radius * complex(sway, -hop))


@lru_cache(maxsize=192)
def face_sprite(
    player: str, seat: int, radius: int, mood: str = "calm", gaze: int | None = None, blink: bool = False
) -> pygame.Surface:
    """`radius` is in pixels, and `gaze` counts anticlockwise from the right."""
    who, expression = _character(player), EXPRESSIONS[mood]
    art = _head(who, theme.seat_colour(seat), radius).copy()
    towards = expression.gaze if gaze is None or mood == "sad" else cmath.rect(1, math.tau * gaze / GAZES)
    for side in (-1, 1):
        _eye(art, who, side, mood, towards, blink)
    (_beak if who.beak else _mouth)(art, who, mood)
    if who.front:
        who.front(art)
    if mood in ("wince", "sad"):
        at = 0.8 + 0.42j if mood == "wince" else -who.eye.conjugate() - 0.14 - 0.2j - 1j * who.eye_size
        art.lump(at + softened(0.3j, 0.15 - 0.06j, -0.17j, -0.15 - 0.06j), _WATER, 0.04, 0.02)
    if who is PERSON:
        art.lump(oval(0.72 - 0.7j, 0.47), theme.WHITE, 0.04)
        letter = initial(player)
        art.text(letter if lettering.can_draw(letter) else str(seat + 1), 0.72 - 0.7j, 0.76, theme.DARK, 0.68)
    return art.surface()


def initial(name: str) -> str:
    """The first letter or digit, with its accents. "Player 2" is told apart by its number."""
    if numbered := re.fullmatch(r"Player ([0-9])", name):
        return numbered[1]
    start = next((index for index, letter in enumerate(name) if letter.isalnum()), 0)
    accents = takewhile(lambda letter: unicodedata.category(letter).startswith("M"), name[start + 1 :])
    return unicodedata.normalize("NFC", name[start : start + 1].upper()[:1] + "".join(accents))


def draw_trophy(canvas: Canvas, centre: complex, radius: float) -> None:
    canvas.stamp(trophy_sprite(canvas.size(radius)), centre)


@lru_cache(maxsize=8)
def trophy_sprite(radius: int) -> pygame.Surface:
    art, bronze = Moulding(1.1, radius), (214, 132, 24)
    for handle in both_sides(np.append(curve(0.5 + 0.68j, 1.0 + 0.8j, 0.9 + 0.4j), curve(0.9 + 0.4j, 0.8, 0.3))):
        art.line(handle, theme.mix(GOLD, theme.DARK, 0.68), 0.2)
        art.line(handle, GOLD, 0.13)
    art.lump(softened(-0.09, 0.09, 0.1 - 0.48j, 0.42 - 0.7j, -0.42 - 0.7j, -0.1 - 0.48j, cut=0.12), GOLD, 0.05)
    art.lump(oval(-0.81j, 0.54, 0.16, 6), (132, 76, 52), 0.05)
    art.fill(oval(-0.81j, 0.24, 0.06, 6), GOLD)
    bowl = curve(0.62 + 0.86j, 0.66 - 0.2j, -0.3j)
    art.lump(np.append(bowl, -bowl[::-1].conj()), GOLD, 0.14)
    art.lump(oval(0.87j, 0.68, 0.09, 4), GOLD, 0.03)
    art.fill(0.27 * STAR + 0.34j, bronze)
    art.line(curve(-0.44 + 0.64j, -0.44 + 0.3j, -0.33 + 0.1j), theme.WHITE, 0.07)
    return art.surface()


def _character(player: str) -> Character:
    return BOTS.get(player, ROBOT) if is_bot(player) else PERSON


@lru_cache(maxsize=32)
def _head(who: Character, colour: theme.Colour, radius: int) -> Moulding:
    art = Moulding(REACH, radius)
    who.head(art, colour)
    return art


def _eye(art: Moulding, who: Character, side: int, mood: str, towards: complex, blink: bool) -> None:
    expression, size = EXPRESSIONS[mood], who.eye_size * (who.odd_eye if side < 0 else 1)
    lid = who.lid if expression.lid is None else expression.lid

    def placed(points: Outline) -> Outline:
        """Points are given for the right eye, with x away from the nose."""
        return np.asarray(side * (who.eye.real + size * points.real) + 1j * (who.eye.imag + size * points.imag))

    def under_lid(points: Outline) -> Outline:
        top = 1.15 * lid - (0.6 * expression.worry * points.real if lid < 1 else 0)
        return placed(points.real + 1j * np.minimum(points.imag, top))

    if mood == "wince" and (side < 0 or blink):
        art.line(placed(np.array([0.75 + 0.55j, -0.6, 0.75 - 0.5j])), _LINE, 0.085)
    elif blink or (mood == "gloat" and who.smirk <= 0):
        art.line(placed(curve(-0.85 - 0.15j, 1.1j if mood == "gloat" else -0.8j, 0.85 - 0.15j)), _LINE, 0.085)
    else:
        white, pupil = under_lid(oval(0, 1, 1.12)), 0.46 if mood in ("watch", "wince") else 0.6
        at = (0.98 - pupil) * complex(side * towards.real, towards.imag) - 0.25j * (1 - lid) * (1 - abs(towards))
        art.line(np.append(white, white[0]), _LINE, 0.06)
        art.fill(white, theme.WHITE)
        art.fill(under_lid(oval(at, pupil, 1.1 * pupil)), _LINE)
        art.fill(under_lid(oval(at + pupil * (0.35j - 0.32 * side), 0.32 * pupil)), theme.WHITE)
    if mood != "calm" or who.smirk > 0:
        raised = 0.3 if side > 0 and (mood == "think" or who.smirk > 0) else 0
        brow = curve(-0.65 + 0.8j * expression.worry, 0.25j, 0.65 - 0.5j * expression.worry)
        art.line(placed(brow + 1j * (1.42 + raised - 0.5 * (1 - lid))), _LINE, 0.065)


def _beak(art: Moulding, who: Character, mood: str) -> None:
    smile, gape, orange = *EXPRESSIONS[mood][:2], (255, 132, 40)
    corner = 1.1 + 0.6j * (smile + 0.5 * (mood == "gloat"))
    ends, chin = (corner, -corner.conjugate()), -1j * (0.95 + 0.8 * gape)
    art.lump(who.mouth + who.mouth_size * softened(*ends, chin, cut=0.2), orange, 0.04, 0.025)
    if gape:
        art.fill(who.mouth + who.mouth_size * 0.74 * softened(*ends, chin), _THROAT)
    upper = softened(ends[0] * 1.15, 0.75j, ends[1] * 1.15, -0.45j, cut=0.16)
    art.lump(who.mouth + who.mouth_size * upper, orange, 0.04, 0.025)


def _mouth(art: Moulding, who: Character, mood: str) -> None:
    smile, gape, width = EXPRESSIONS[mood][:3]
    slope, tall = cmath.rect(1, who.smirk + 0.2 * (mood == "think")), min(who.mouth_size, 0.36)

    def placed(points: Outline) -> Outline:
        return np.asarray(who.mouth + slope * (who.mouth_size * width * points.real + 1j * tall * points.imag))

    upper = curve(-1, -2j * smile, 1) + 0.4j * smile
    if not gape:
        art.line(placed(upper), _LINE, 0.075)
        return
    hole = np.append(upper, curve(1, -2j * (smile + gape), -1) + 0.4j * smile)
    if mood != "gloat":
        hole = oval(-0.15j, 1, gape / 2, 3 if mood == "wince" else 2)
    art.line(placed(np.append(hole, hole[0])), _LINE, 0.08)
    art.fill(placed(hole), theme.WHITE if mood == "wince" else _THROAT)
    if mood == "gloat":
        art.fill(placed(oval(-0.68j, 0.42, 0.24)), BLUSH)
    for gap in (-0.45, 0, 0.45) if mood == "wince" else ():
        art.line(placed(gap - 0.15j + 0.5j * gape * np.array([-1, 1])), _LINE, 0.025)
