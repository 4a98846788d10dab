"""The arch's outer face, or extrados, as the line through its joints' outer corners. Loads bear on it from above."""

import numpy as np

from archsim.toy.shape.plane import Points

SAME_PLACE = 1e-9  # share of the arch's width within which a load is on a joint's corner


def reach_of(outer: Points) -> tuple[float, float]:
    """The least and the greatest x at which something lowered from above meets the arch."""
    return float(outer.real.min()), float(outer.real.max())


def is_within_reach(outer: Points, x_cm: float) -> bool:
    left, right = reach_of(outer)
    return abs(x_cm - (left + right) / 2) <= (right - left) * (0.5 + SAME_PLACE)


def bearing_at(outer: Points, x_cm: float) -> tuple[list[int], complex]:
    """The block that a load at this x rests on, or both at a joint, and the point. One beyond reach is at the end."""
    left, right = reach_of(outer)
    x_cm, slack = min(max(x_cm, left), right), SAME_PLACE * (right - left)
    starts, ends = outer[:-1], outer[1:]
    # A face that leans inwards, as at a horseshoe's foot, is underneath and takes no load.
    under = np.flatnonzero((starts.real < ends.real) & (starts.real - slack <= x_cm) & (x_cm <= ends.real + slack))
    along = (ends - starts)[under]
    points = starts[under] + along * np.clip((x_cm - starts[under].real) / along.real, 0, 1)
    top = complex(points[points.imag.argmax()])
    return under[abs(points - top) <= 1e3 * slack].tolist(), top
