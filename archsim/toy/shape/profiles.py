"""Where the joints of a symmetrical arch lie. Each profile is the arch's centreline, and joints are square to it."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from archsim.toy.shape.plane import Floats, Points

SAMPLES = 4001  # along half a centreline; joints are then placed to a ten-millionth of its length
# From shares of the way from the crown to the right foot: the points there, and the outward normals.
Half = Callable[[Floats], tuple[Points, Points]]


def _arc(radius: float, first: float, last: float, half_span: float) -> Half:
    """Between two angles, clockwise from straight up."""

    def half(shares: Floats) -> tuple[Points, Points]:
        outward = 1j * np.exp(-1j * (first + shares * (last - first)))
        return half_span + radius * (outward - 1j * np.exp(-1j * last)), outward

    return half


def circular(half_span: float, rise: float) -> Half:
    return _arc((half_span**2 + rise**2) / (2 * rise), 0, 2 * math.atan(rise / half_span), half_span)


def pointed(half_span: float, rise: float) -> Half:
    """Two arcs, whose centres are level with the feet."""
    radius = (half_span**2 + rise**2) / (2 * half_span)
    return _arc(radius, math.asin(1 - half_span / radius), math.pi / 2, half_span)


def elliptical(half_span: float, rise: float) -> Half:
    def half(shares: Floats) -> tuple[Points, Points]:
        across, up = np.sin(shares * math.pi / 2), np.cos(shares * math.pi / 2)
        outward = rise * across + 1j * half_span * up
        return half_span * across + 1j * rise * up, outward / abs(outward)

    return half


def catenary(half_span: float, rise: float) -> Half:
    steepness = 10.0  # the half span over the chain's parameter
    for _ in range(50):  # Newton's method for (cosh(s) − 1) / s = rise / half_span, from above
        excess = math.cosh(steepness) - 1 - steepness * rise / half_span
        steepness -= excess / (math.sinh(steepness) - rise / half_span)

    def half(shares: Floats) -> tuple[Points, Points]:
        along = steepness * shares
        sag = (np.cosh(along) - 1) * half_span / steepness
        return half_span * shares + 1j * (rise - sag), (np.sinh(along) + 1j) / np.cosh(along)

    return half


PROFILES = {"circular": circular, "pointed": pointed, "elliptical": elliptical, "catenary": catenary}


def joints_along(half: Half, widths: Sequence[float], crown_cm: float, foot_cm: float) -> tuple[Points, Points]:
    """The inner and outer corners, left to right. The thickness changes evenly along the centreline."""
    shares = np.linspace(0, 1, SAMPLES)
    points, outward = half(shares)
    lengths = np.concatenate([[0], np.cumsum(abs(np.diff(points)))])
    thicknesses = np.interp(lengths, lengths[[0, -1]], (crown_cm, foot_cm))
    # Under a point, the two undersides meet before the centrelines do. The crown's blocks take what is above that.
    start = np.interp(0, np.maximum.accumulate((points - outward * thicknesses / 2).real), lengths)

    from_crown = (2 * np.cumsum([0.0, *widths]) / sum(widths) - 1)[(len(widths) + 1) // 2 :]
    along = start + np.maximum(from_crown, 0) * (lengths[-1] - start)
    middles, normals = half(np.interp(along, lengths, shares))
    across = normals * np.interp(along, lengths, thicknesses) / 2
    inner, outer = middles - across, middles + across
    if len(widths) % 2 == 0:  # an upright joint at the crown, which both halves share
        inner[0], outer[0] = 1j * inner[0].imag, 1j * (inner[0].imag + 2 * abs(across[0]) / normals[0].imag)
    pairs = (len(widths) + 1) // 2
    return np.append(-inner.conj()[::-1][:pairs], inner), np.append(-outer.conj()[::-1][:pairs], outer)
