"""The arch that blocks make when each is a little off in shape. Lengths in cm, angles in radians.

Laid face to face from the left foot, such blocks miss the right one, so some joints must gape. Of all the ways to
span the feet, the arch takes that in which it hangs lowest. Three joints then bear on a corner, and the rest are shut.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archsim.toy.shape.plane import Floats, Points

MOST_TRIES = 30  # Newton's method stops after this many rounds. It usually takes four.
FREE_CHOICES = 4  # After so many rounds the gaping joints are kept if they can be, so that near ties end.
CLOSED = 1e-10  # The arch is closed once it misses its foot by less, in radians and in centreline lengths.
OUT_OF_REACH = "the blocks do not reach from foot to foot"
CORNERS = np.array([[-1.0], [1.0]])  # A joint opens clockwise about its inner corner, anticlockwise about its outer.


class Laid(NamedTuple):
    """An arch as it was put together."""

    hulls: Points  # axes: (block, corner), with the corners inner left, inner right, outer right, outer left
    inner: Points  # the ends of the part of each joint that can bear
    outer: Points
    feet: Points  # the starter blocks' faces; axes: (left or right, inner or outer)


def hulls_of(inner: Points, outer: Points) -> Points:
    """Each block's outline, with the axes (block, corner):  inner left, inner right, outer right, outer left."""
    return np.column_stack([inner[:-1], inner[1:], outer[1:], outer[:-1]])


def as_designed(inner: Points, outer: Points) -> Laid:
    return Laid(hulls_of(inner, outer), inner, outer, np.column_stack([inner, outer])[[0, -1]])


def sizes_of(inner: Points, outer: Points) -> tuple[Floats, Floats]:
    """Each block's width along the centreline, and its depth."""
    depths = abs(outer - inner)
    return abs(np.diff(inner + outer)) / 2, (depths[:-1] + depths[1:]) / 2


def as_made(inner: Points, outer: Points, masses: Floats, of_blocks: Floats, of_starters: Floats) -> Laid:
    """Lay blocks with errors, given the joints as designed. Raises `ValueError` if they cannot span the feet.

    A block's errors are the turns of its left and right face about their middles, and its extra width and depth.
    A starter block's are its move to the right and the turn of its face.
    """
    left_turns, right_turns, wider, deeper = of_blocks.T
    (widths, depths), (moves, foot_turns) = sizes_of(inner, outer), of_starters.T
    if min((widths + wider).min(), (depths + deeper).min()) <= 0:
        raise ValueError("a block has no size left")
    middles, halves = (inner + outer) / 2, (outer - inner) / 2
    # Axes: (the face before or after a joint, joint). A face runs from its middle to its outer corner.
    turns = np.array([[foot_turns[0], *right_turns], [*left_turns, foot_turns[1]]])
    scales = np.array([[1, *(1 + deeper / depths)], [*(1 + deeper / depths), 1]])
    faces = halves * scales * np.exp(1j * turns)
    chain = _BlockChain(middles[[0, -1]] + moves, np.diff(middles) * (1 + wider / widths), faces)
    centres, faces, openings = chain.settled(masses)
    # A joint lies along its deeper face, since that is the one on which a corner rests.
    deeper_side, joints = scales.argmax(axis=0), np.arange(len(middles))
    bearing = faces[deeper_side, joints] * scales.min(axis=0) / scales.max(axis=0)
    ends = centres[deeper_side, joints] + CORNERS * bearing
    if (openings.min(axis=0) > CLOSED).any():
        raise ValueError(OUT_OF_REACH)
    (inner_before, inner_after), (outer_before, outer_after) = centres - faces, centres + faces
    hulls = np.column_stack([inner_after[:-1], inner_before[1:], outer_before[1:], outer_after[:-1]])
    feet = np.array([[inner_before[0], outer_before[0]], [inner_after[-1], outer_after[-1]]])
    return Laid(hulls, ends[0], ends[1], feet)


class _BlockChain:
    """Rigid blocks from the left foot on. Openings have the axes (the inner or outer corner bears, joint)."""

    def __init__(self, feet: Points, chords: Points, faces: Points) -> None:
        self._feet, self._chords, self._faces = feet, chords, faces
        self._kinks = np.angle(faces[0] / faces[1])  # The next block turns this far to lie flat on the last.
        self._shared = np.minimum(abs(faces[1] / faces[0]), 1)  # Only the shallower face's depth can bear.

    def settled(self, masses: Floats) -> tuple[Points, Points, Floats]:
        """The middle of every face, the face itself, and the openings that close the arch."""
        length, gaping = float(abs(self._chords).sum()), None
        openings = np.maximum(-CORNERS * self._kinks, 0)  # At first every block lies as it was designed to.
        for tries in range(MOST_TRIES):
            centres, faces, lean = self._laid(openings)
            gap = (self._feet[1] - centres[1, -1]) / length
            miss = np.array([gap.real, gap.imag, -lean])
            if tries and abs(miss).max() < CLOSED:
                return centres, faces, openings
            # What a unit of each opening does to the right foot, and to the height of all the blocks after it.
            pivots = centres[0] + CORNERS * faces[0] * self._shared
            swings = (1j * CORNERS * (centres[1, -1] - pivots) / length).ravel()
            effects = np.array([swings.real, swings.imag, np.repeat(CORNERS, len(self._kinks))])
            arms = (centres[1, :-1] + centres[0, 1:]).real / 2 - pivots.real[..., None]  # (corner, joint, block)
            lifts = CORNERS * (np.triu(arms) @ masses) / (masses.sum() * length)
            wanted = effects @ openings.ravel() + miss
            if gaping is None or tries < FREE_CHOICES or np.linalg.solve(effects[:, gaping], wanted).min() < 0:
                gaping = _cheapest(effects, lifts.ravel(), wanted)
            if gaping is None:  # It could sink for ever, so it will fall. Until then it gapes as little as it can.
                gaping = _cheapest(effects, np.ones(lifts.size), wanted)
            if gaping is None:
                break
            openings = np.zeros_like(openings)
            openings.flat[gaping] = np.linalg.solve(effects[:, gaping], wanted)
        raise ValueError(OUT_OF_REACH)

    def _laid(self, openings: Floats) -> tuple[Points, Points, float]:
        """With the turn that the right starter block would need."""
        leans = np.cumsum(self._kinks + (CORNERS * openings).sum(axis=0))
        turned = np.exp(1j * np.array([np.append(0, leans[:-1]), leans]))
        faces = self._faces * turned
        across_gaps = faces[0] * self._shared * (np.exp(-1j * openings[0]) - np.exp(1j * openings[1]))
        before = self._feet[0] + np.append(0, np.cumsum(across_gaps[:-1] + self._chords * turned[1, :-1]))
        return np.array([before, before + across_gaps]), faces, float(leans[-1])


def _cheapest(columns: Floats, costs: Floats, wanted: Floats) -> NDArray[np.intp] | None:
    """The three columns of which positive amounts add up to `wanted` at the least cost, by the simplex method."""
    count = len(costs)
    # It starts from three made-up columns, which cost too much to be kept.
    columns, costs = np.hstack([columns, np.diag(np.copysign(1, wanted))]), np.append(costs, [1e4] * 3)
    chosen = np.arange(count, count + 3)
    for _ in range(10 * count):
        inverse = np.linalg.inv(columns[:, chosen])
        savings = costs[chosen] @ inverse @ columns - costs
        best = int(savings.argmax())
        if savings[best] < 1e-9:
            return chosen if chosen.max() < count else None
        displaced = inverse @ columns[:, best]
        limits = np.flatnonzero(displaced > 1e-9)
        if not len(limits):
            return None
        chosen[limits[((inverse @ wanted)[limits] / displaced[limits]).argmin()]] = best
    return None
