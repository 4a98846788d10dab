"""Outlines, and the symbols that go with colours for those who cannot tell them apart."""

import numpy as np
from numpy.typing import NDArray

Outline = NDArray[np.complex128]  # corners in order, as complex numbers


def _ring(corners: int, *radii: float) -> Outline:
    """Corners around a circle from the top, taking the radii in turn."""
    return np.asarray(np.resize(radii, corners) * 1j * np.exp(2j * np.pi * np.arange(corners) / corners))


DISC = _ring(40, 1.0)
STAR = _ring(10, 1.1, 0.48)
SYMBOLS: dict[str, Outline] = {
    "red": DISC * 0.7,
    "orange": _ring(3, 1.1) - 0.2j,
    "yellow": STAR,
    "green": _ring(4, 1.08) * np.exp(0.25j * np.pi),
    "purple": np.array([z * 1j**k for k in range(4) for z in (1 - 0.3j, 1 + 0.3j, 0.3 + 0.3j)]),
    "blue": _ring(4, 1.1, 0.7),
    "teal": np.array([-1 - 0.3j, 1 - 0.3j, 1 + 0.3j, -1 + 0.3j]),
    "pink": np.array([-0.8 - 0.9j, 0.8 - 0.9j, 0.12, 0.8 + 0.9j, -0.8 + 0.9j, -0.12]),
    "white": _ring(16, 1.05, 0.6),
    "brown": np.exp(1j * np.linspace(0, np.pi, 20)) - 0.45j,
}
