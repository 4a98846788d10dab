"""Which piece lies where, in the frame of the compartment that carries it."""

import cmath
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from archsim.toy.geometry import Geometry
from archsim.toy.position.poses import Poses, frame_of
from archsim.toy.shape.plane import Points, moved


class Spot(NamedTuple):
    """A pose in a compartment's frame, in cm and radians."""

    position: complex
    angle: float


class Contents:
    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self.owners: dict[int, int] = {}
        self.spots: list[dict[int, Spot]] = [{} for _ in geometry.blocks]
        self._edges: list[Points | None] = [None] * len(geometry.blocks)

    @classmethod
    def from_poses(cls, geometry: Geometry, poses: Poses, owners: Mapping[int, int]) -> "Contents":
        contents = cls(geometry)
        holders = [frame_of(pose) for pose in poses.blocks]
        for piece, cup in sorted(owners.items()):
            contents.put(piece, cup, spot_in(holders[cup], *frame_of(poses.pieces[piece])))
        return contents

    def copy(self) -> "Contents":
        twin = object.__new__(Contents)
        twin.geometry, twin.owners = self.geometry, self.owners.copy()
        twin.spots, twin._edges = list(map(dict.copy, self.spots)), self._edges.copy()
        return twin

    def put(self, piece: int, cup: int, spot: Spot) -> None:
        if self.owners.get(piece, cup) != cup:
            self.take(piece)
        self.owners[piece] = cup
        self.spots[cup][piece] = spot
        self._edges[cup] = None

    def take(self, piece: int) -> None:
        cup = self.owners.pop(piece)
        del self.spots[cup][piece]
        self._edges[cup] = None

    def edges(self, cup: int) -> Points:
        """The edges of a compartment and its pile, in its own frame. The compartment's come first."""
        known = self._edges[cup]
        if known is None:
            pile = [moved(self.geometry.shapes[piece].edges, *spot) for piece, spot in self.spots[cup].items()]
            known = self._edges[cup] = np.concatenate([self.geometry.blocks[cup].edges, *pile], axis=1)
        return known

    def overhung(self, cup: int) -> list[int]:
        """The neighbours over which this compartment's pile reaches; -1 and the block count are the base."""
        block, shapes = self.geometry.blocks[cup], self.geometry.shapes
        for piece, (position, _) in self.spots[cup].items():
            if position.imag + shapes[piece].radius > block.low_rim or not block.holds(position):
                break
        else:  # all are in the hollow and under the rim
            return []
        sides = block.overhang(self.edges(cup)[0, len(block.outline) :])
        return [cup + side for side, reaches in zip((-1, 1), sides, strict=True) if reaches]

    def heaped(self, cup: int) -> bool:
        """Whether the pile stands above the rim."""
        return bool(self.edges(cup)[0].imag.max() > self.geometry.blocks[cup].high_rim + 1e-9)

    def burdens(self, cups: Iterable[int]) -> Iterable[tuple[int, float, complex]]:
        """Compartment, mass and place of each piece in these compartments."""
        for cup in cups:
            for piece, spot in self.spots[cup].items():
                yield cup, self.geometry.piece_masses[piece], spot.position


def spot_in(frame: tuple[complex, float], position: complex, angle: float) -> Spot:
    return Spot((position - frame[0]) * cmath.rect(1.0, -frame[1]), angle - frame[1])
