"""Where everything is, as plain data."""

import math
from dataclasses import dataclass, replace

import numpy as np

from archsim.toy.geometry import Geometry
from archsim.toy.shape.plane import Floats, Points, moved


@dataclass(frozen=True)
class Grip:
    """A hand with a piece in it."""

    piece: int
    pose: tuple[float, float, float]  # where the piece would be if it touched nothing
    press_g: tuple[float, float]  # the force of the piece on all that it touches, rightwards and upwards
    touching: bool
    held_s: float


@dataclass(frozen=True, eq=False)
class Poses:
    """Rows of x (cm, rightwards), y (cm above the table) and angle (degrees, anticlockwise)."""

    base: Floats  # (3,)
    blocks: Floats  # (blocks, 3), from the left
    pieces: Floats  # (pieces, 3); NaN for a piece that is not on the toy
    supports: tuple[bool, bool] = (False, False)  # whether the left and the right one are in
    grip: Grip | None = None

    @property
    def tilt_deg(self) -> float:
        """The rocker's tilt; positive when its left end is down."""
        return float(self.base[2])

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Poses)
            and np.array_equal(self.base, other.base)
            and np.array_equal(self.blocks, other.blocks)
            and np.array_equal(self.pieces, other.pieces, equal_nan=True)
        )


def as_built(geometry: Geometry) -> Poses:
    """The level, empty toy."""
    blocks = [(b.position.real, b.position.imag, math.degrees(b.angle)) for b in geometry.blocks]
    return Poses(np.zeros(3), np.array(blocks), np.full((len(geometry.shapes), 3), np.nan))


def frame_of(pose: Floats) -> tuple[complex, float]:
    """A row of poses as a point and an angle in radians."""
    x, y, angle_deg = pose.tolist()
    return complex(x, y), math.radians(angle_deg)


def placed(outline: Points, pose: Floats) -> Points:
    return moved(outline, *frame_of(pose))


def seen_from(pose: Floats, point: complex) -> complex:
    """A point of the table's frame in the frame of a body."""
    position, angle = frame_of(pose)
    return (point - position) * complex(math.cos(angle), -math.sin(angle))


def turned(poses: Poses, angle: float, origin: complex = 0j) -> Poses:
    """The poses measured from this origin, and then turned about it."""

    def turn(rows: Floats) -> Floats:
        points = moved(rows[..., 0] + 1j * rows[..., 1] - origin, 0, angle)
        return np.stack([points.real, points.imag, rows[..., 2] + math.degrees(angle)], axis=-1)

    return replace(poses, base=turn(poses.base), blocks=turn(poses.blocks), pieces=turn(poses.pieces))
