"""The bots' heads and a person's token, without their expressions. A head has a radius of about 1, with y up."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from archsim.render.paint.moulding import Moulding, both_sides, curve, oval, softened
from archsim.render.paint.theme import DARK, WHITE, Colour, mix

CREAM, GOLD, BLUSH = (255, 244, 226), (255, 200, 48), (255, 110, 130)
YOLK, FROG, KOALA = (255, 216, 64), (104, 208, 84), (164, 176, 212)
BEAVER, FOX, STEEL = (190, 124, 76), (255, 122, 44), (190, 204, 222)


class Character(NamedTuple):
    """A head, and where its expression goes."""

    head: Callable[[Moulding, Colour], None]  # It wears something in its seat's colour.
    eye: complex  # the right one
    eye_size: float
    mouth: complex
    mouth_size: float
    lid: float = 1.0  # how far up its eyes are open when it is at ease, from -1 to 1
    smirk: float = 0.0  # the slope of its mouth
    odd_eye: float = 1.0  # the left eye's size against the right's
    wobble: float = 0.0  # how far it sways
    beak: bool = False
    front: Callable[[Moulding], None] | None = None  # what lies over the expression


def _neckerchief(art: Moulding, colour: Colour) -> None:
    art.lump(softened(-0.78 - 0.55j, 0.78 - 0.55j, 0.55 - 0.98j, -1.24j, -0.55 - 0.98j), colour, 0.08)


def _cheeks(art: Moulding, right: complex) -> None:
    for cheek in both_sides(oval(right, 0.15, 0.1)):
        art.fill(cheek, mix(BLUSH, WHITE, 0.25), 0.8)


def _chick(art: Moulding, colour: Colour) -> None:
    _neckerchief(art, colour)
    for angle, length in ((-0.55, 0.3), (-0.05, 0.36), (0.45, 0.42)):
        for feather in both_sides(oval(0.6 * length, length, 0.12) * np.exp(1j * angle) + 0.62 - 0.52j):
            art.lump(feather, YOLK, 0.05)
    for angle in (0.55, 1.0):
        art.lump(oval(0.2, 0.26, 0.08) * np.exp(1j * angle) + 0.42 + 0.6j, YOLK, 0.04)
    art.lump(oval(-0.08j, 0.88, 0.84), YOLK)
    _cheeks(art, 0.6 - 0.33j)
    dome = 0.62 * np.cos(turn := np.linspace(0, np.pi, 24)) + 0.56j * np.sin(turn)
    crack = np.linspace(-0.62, 0.62, 7) - 0.2j * (np.arange(7) % 2 == 0)
    art.lump(np.concatenate([dome, crack]) * np.exp(0.3j) - 0.2 + 0.68j, CREAM, 0.1)
    for speck, size in ((-0.52 + 0.86j, 0.06), (-0.1 + 1.04j, 0.045), (-0.22 + 0.85j, 0.035)):
        art.fill(oval(speck, size), BEAVER, 0.45)


def _frog(art: Moulding, colour: Colour) -> None:
    _neckerchief(art, colour)
    bumps = oval(0.5 + 0.52j, 0.4), oval(-0.5 + 0.52j, 0.5)
    for bump in bumps:
        art.lump(bump, FROG, 0.1)
    art.lump(oval(-0.2j, 1.08, 0.7, 2.3), FROG)
    for bump in bumps:
        art.fill((bump - bump.mean()) * 0.86 + bump.mean(), FROG)
    _cheeks(art, 0.78 - 0.18j)
    for nostril in both_sides(oval(0.1 + 0.02j, 0.035)):
        art.fill(nostril, mix(FROG, DARK, 0.7))


def _koala(art: Moulding, colour: Colour) -> None:
    _neckerchief(art, colour)
    for ear, fluff in zip(both_sides(oval(0.8 + 0.42j, 0.41)), both_sides(oval(0.84 + 0.4j, 0.25)), strict=True):
        art.lump(ear, KOALA, 0.1)
        art.fill(fluff, (255, 208, 220))
    art.lump(oval(-0.08j, 0.9, 0.82, 2.2), KOALA)
    _cheeks(art, 0.6 - 0.34j)
    art.line(curve(-0.62 + 0.6j, 0.84j, 0.62 + 0.6j), DARK, 0.08)
    for lens in both_sides(oval(0, 0.27, 0.18, 3) * np.exp(-0.14j) + 0.31 + 0.68j):
        art.lump(lens, (64, 48, 130), 0.06, 0.045)
        art.line(lens.mean() + np.array([-0.1 - 0.05j, 0.01 + 0.08j]), (200, 200, 255), 0.05)
    art.lump(oval(-0.15j, 0.16, 0.22, 2.4), (66, 62, 92), 0.06, 0.015)


def _beaver(art: Moulding, colour: Colour) -> None:
    _neckerchief(art, colour)
    for ear in both_sides(oval(0.85 + 0.24j, 0.17)):
        art.lump(ear, mix(BEAVER, DARK, 0.2), 0.05)
    art.lump(softened(-0.72 + 0.7j, 0.72 + 0.7j, 1.08 - 0.6j, 0.4 - 0.96j, -0.4 - 0.96j, -1.08 - 0.6j), BEAVER)
    art.lump(oval(-0.5j, 0.52, 0.35), (250, 214, 168), 0.07, 0)
    turn = np.linspace(0, np.pi, 24)
    art.lump(0.76 * np.cos(turn) + 0.62j * np.sin(turn) + 0.52j, GOLD, 0.12)
    art.lump(oval(0.88j, 0.14, 0.32, 4), GOLD, 0.05, 0.02)
    art.lump(oval(0.54j, 0.96, 0.1, 3), GOLD, 0.04)


def _teeth(art: Moulding) -> None:
    for tooth in both_sides(oval(0.075 - 0.62j, 0.065, 0.11, 5)):
        art.lump(tooth, WHITE, 0.01, 0.02)
    art.lump(softened(-0.22 - 0.18j, 0.22 - 0.18j, -0.44j), (84, 48, 48), 0.04, 0.015)


def _fox(art: Moulding, colour: Colour) -> None:
    for ear in both_sides(softened(0.12 + 0.55j, 0.88 + 1.26j, 0.92 + 0.1j, cut=0.08)):
        art.lump(ear, FOX, 0.08)
        art.fill((ear - ear.mean()) * 0.56 + ear.mean() + 0.04j, (92, 44, 60))
    right = (0.42 + 0.7j, 0.82 + 0.4j, 0.92 - 0.02j, 1.26 - 0.28j, 0.7 - 0.64j)
    art.lump(softened(*right, -0.98j, *(-z.conjugate() for z in right[::-1]), cut=0.16), FOX)
    ruff = (0.2 - 0.3j, 0.62 - 0.14j, 1.2 - 0.28j, 0.69 - 0.63j)
    art.lump(softened(*ruff, -0.97j, *(-z.conjugate() for z in ruff[::-1]), cut=0.16), CREAM, 0.07, 0)
    art.lump(softened(-0.19 - 0.2j, 0.19 - 0.2j, -0.45j), (52, 40, 60), 0.04, 0.01)
    for wing in both_sides(softened(-1.02j, 0.5 - 0.76j, 0.5 - 1.26j, cut=0.14)):
        art.lump(wing, colour, 0.05)
    art.lump(oval(-1.02j, 0.1), colour, 0.04)


def _monocle(art: Moulding) -> None:
    ring = oval(0.4 + 0.13j, 0.32)
    art.line(curve(0.7 + 0.02j, 0.98 - 0.5j, 0.62 - 0.78j), mix(GOLD, DARK, 0.2), 0.035)
    for colour, width in ((mix(GOLD, DARK, 0.7), 0.11), (GOLD, 0.06)):
        art.line(np.append(ring, ring[0]), colour, width)


def _robot(art: Moulding, colour: Colour) -> None:
    art.line(np.array([0.6j, 1.0j]), mix(STEEL, DARK, 0.3), 0.09)
    art.lump(oval(1.04j, 0.16), colour, 0.06)
    for ear in both_sides(oval(0.92 - 0.1j, 0.18, 0.3, 4)):
        art.lump(ear, colour, 0.06)
    art.lump(oval(-0.1j, 0.88, 0.8, 5), STEEL, 0.1)
    for rivet in (*both_sides(oval(0.64 - 0.68j, 0.05)), *both_sides(oval(0.66 + 0.5j, 0.05))):
        art.fill(rivet, mix(STEEL, DARK, 0.4))


def _token(art: Moulding, colour: Colour) -> None:
    art.lump(oval(0, 0.97), colour, 0.2)
    art.line(curve(-0.72 + 0.42j, -0.6 + 0.66j, -0.34 + 0.77j), mix(colour, WHITE, 0.8), 0.07)
    _cheeks(art, 0.64 - 0.16j)


PERSON = Character(_token, 0.33 + 0.2j, 0.24, -0.08 - 0.32j, 0.3)
ROBOT = Character(_robot, 0.36 + 0.08j, 0.25, -0.46j, 0.3)
BOTS = {
    "bot:beginner": Character(_chick, 0.38 + 0.03j, 0.27, -0.36j, 0.3, wobble=0.06, beak=True),
    "bot:random": Character(_frog, 0.5 + 0.52j, 0.26, -0.28j, 0.56, smirk=-0.1, odd_eye=1.34),
    "bot:casual": Character(_koala, 0.43 + 0.08j, 0.22, -0.54j, 0.27, lid=0.2),
    "bot:careful": Character(_beaver, 0.36 + 0.04j, 0.22, -0.5j, 0.33, front=_teeth),
    "bot:expert": Character(_fox, 0.4 + 0.13j, 0.23, 0.04 - 0.54j, 0.29, lid=0.3, smirk=0.25, front=_monocle),
}
