"""The arch that blocks make when each is a little off in shape. Lengths in cm, angles in radians.

They are laid face to face from the left foot, and so miss the right one. The base is as designed, so the ring is
bent to meet it, by the least turns at its joints. The thin gaps that those turns open count as filled.
"""

import numpy as np

from archsim.toy.shape.plane import Floats, Points

MOST_TRIES = 20  # Newton's method stops after this many rounds. It usually takes three or four.
CLOSED = 1e-10  # The arch is closed once it misses its foot by less, in radians and in centreline lengths.


def relaid(inner: Points, outer: Points, turns: Floats, widths: Floats, depths: Floats) -> tuple[Points, Points]:
    """The joints' new corners. Raises `ValueError` if the blocks cannot span the feet.

    `turns` is how far each face is turned about its middle; its axes are (block, left or right face).
    `widths` and `depths` are how many times as wide and as deep as designed each block is.
    """
    if min(widths.min(), depths.min()) <= 0:
        raise ValueError("a block has no size left")
    middles, across = (inner + outer) / 2, outer - inner
    left, right = turns.T
    # At each joint, the next block turns until its face lies on the last one's.
    kinks = np.append(0, right) - np.append(left, 0)
    chords = np.diff(middles) * widths
    leans = np.cumsum(_closed(kinks, chords, complex(middles[-1] - middles[0])))[:-1]
    middles = middles[0] + np.append(0, np.cumsum(chords * np.exp(1j * leans)))
    between = (leans[:-1] + right[:-1] + leans[1:] + left[1:]) / 2
    across = across * np.exp(1j * np.concatenate([[0], between, [0]]))
    across *= np.minimum(np.append(1, depths), np.append(depths, 1))  # only the shallower face bears
    return middles - across / 2, middles + across / 2


def _closed(kinks: Floats, chords: Points, span: complex) -> Floats:
    """The kinks, changed as little as lets the last block lie on its starter block."""
    length = float(abs(chords).sum())
    for _ in range(MOST_TRIES):
        reached = np.append(0, np.cumsum(chords * np.exp(1j * np.cumsum(kinks)[:-1])))
        gap = (span - reached[-1]) / length
        miss = np.array([gap.real, gap.imag, -kinks.sum()])
        if abs(miss).max() < CLOSED:
            return kinks
        swings = 1j * (reached[-1] - reached) / length  # of the right foot, for a turn at each joint
        kinks = kinks + np.linalg.lstsq(np.array([swings.real, swings.imag, np.ones(len(kinks))]), miss)[0]
    raise ValueError("its blocks do not reach from foot to foot")
