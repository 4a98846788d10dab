"""Confetti for a winner."""

import cmath
import math
import random

import numpy as np

from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas

SCRAPS, FALLING_S = 70, 3.0
_SCRAP = np.array([-1 - 0.5j, 1 - 0.5j, 1 + 0.5j, -1 + 0.5j])


def draw_confetti(canvas: Canvas, age_s: float) -> None:
    rng, colours = random.Random(1), list(theme.NEON.values())
    for scrap in range(SCRAPS if 0 < age_s < FALLING_S else 0):
        across, speed, phase = rng.random(), rng.uniform(0.52, 0.9), rng.uniform(0, math.tau)
        at = canvas.box.at(across, speed * age_s - 0.5 * rng.random()) + 18 * math.sin(3 * age_s + phase)
        flutter = _SCRAP.real + 1j * _SCRAP.imag * math.cos(9 * age_s + phase)
        canvas.shape(at + flutter * cmath.rect(8, phase + 2 * age_s), colours[scrap % len(colours)], line=1)
