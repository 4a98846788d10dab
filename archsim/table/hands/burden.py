"""How much of a held piece the arch bears."""

import math

from archsim.toy.geometry import Geometry
from archsim.toy.position.poses import Grip

RESTING, PRESSING = 0.85, 1.4  # times the piece's own weight


def burden(geometry: Geometry, grip: Grip) -> float:
    """The piece's force on the toy, as a multiple of its own weight."""
    return math.hypot(*grip.press_g) / geometry.piece_masses[grip.piece]
