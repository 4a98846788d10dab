"""A glossy cube with rounded edges, seen from any side. Its side is 2, x is right, y is up and z is towards the eye."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Reals = NDArray[np.float32]
ROUNDING = 0.3  # the radius of an edge
REACH = 1.56  # of its picture, from the centre: a little beyond a corner
_LAMP = np.array([-0.36, 0.66, 0.66], np.float32)
_GLINT = np.array([-0.16, 0.84, 0.518], np.float32)  # a surface that faces this way mirrors the lamp


class CubeView(NamedTuple):
    """For each pixel of a square picture, all that does not depend on how the faces are painted."""

    texel: NDArray[np.int32]  # its place among the six faces' pixels
    light: Reals
    gloss: Reals
    alpha: NDArray[np.uint8]

    def painted(self, faces: Sequence[NDArray[np.uint8]]) -> Image.Image:
        """`faces` are RGBA pictures of the faces that point along +x, +y, +z, -x, -y and -z."""
        pixels = np.concatenate(faces).reshape(-1, 4).take(self.texel, axis=0)
        lit = (pixels * self.light + self.gloss).clip(0, 255).astype(np.uint8)
        lit[..., 3] = self.alpha
        return Image.fromarray(lit)


def turned(axis: int, angle: float) -> Reals:
    """The matrix of a turn about x, y or z."""
    matrix, first, second = np.eye(3, dtype=np.float32), (axis + 1) % 3, (axis + 2) % 3
    matrix[first, first] = matrix[second, second] = np.cos(angle)
    matrix[second, first], matrix[first, second] = np.sin(angle), -np.sin(angle)
    return matrix


def extent(directions: Reals) -> Reals:
    """How far the cube reaches along unit vectors, which are rows in its own frame."""
    reach: Reals = (1 - ROUNDING) * abs(directions).sum(axis=-1) + ROUNDING
    return reach


def view_of(turn: Reals, side: int, face_side: int) -> CubeView:
    """`turn` takes the cube's frame to the eye's. The picture's side and a face's are in pixels."""
    across = ((np.arange(side, dtype=np.float32) + 0.5) / side * 2 - 1) * REACH
    screen = np.stack([np.tile(across, side), np.repeat(-across, side)])
    alpha = (0.5 - _beyond_outline(turn, screen) * side / (2 * REACH)).clip(0, 1)
    seen = np.flatnonzero(alpha)
    point, normal = _surface(turn[:2].T @ screen[:, seen], turn[2])
    axis, each = abs(point).argmax(axis=0), np.arange(len(seen))
    face = axis + 3 * (point[axis, each] < 0)
    on_face = np.stack([point[(axis + 1) % 3, each] * np.sign(point[axis, each]), point[(axis + 2) % 3, each]])
    column, row = ((on_face + 1) / 2 * face_side).clip(0, face_side - 1)
    normal = turn @ normal
    texel, light, gloss = np.zeros(side**2, np.int32), np.zeros(side**2, np.float32), np.zeros(side**2, np.float32)
    texel[seen] = (face * face_side + face_side - 1 - row.astype(int)) * face_side + column.astype(int)
    slant = _LAMP[:2] @ screen[:, seen]  # The lamp is near, so even a flat face is brighter on its side.
    light[seen] = 0.56 + 0.5 * (_LAMP @ normal).clip(0) + 0.04 * slant
    gloss[seen] = 190 * np.exp(60 * (_GLINT @ normal - 1)) + 40 * (1 - normal[2]).clip(0) ** 3
    gloss[seen] += 34 * ((slant - 0.36) * 12).clip(0, 1) * normal[2].clip(0) ** 2
    shape = side, side, 1
    opacity = (255 * alpha).astype(np.uint8).reshape(side, side)
    return CubeView(texel.reshape(side, side), light.reshape(shape), gloss.reshape(shape), opacity)


def _beyond_outline(turn: Reals, screen: Reals) -> Reals:
    """The outline is convex, so the distance from it is the most by which a point passes it in any direction."""
    angles = np.concatenate([np.arctan2(turn[0], -turn[1]), np.arange(14, dtype=np.float32) * np.pi / 14])
    ways = np.column_stack([np.cos(angles), np.sin(angles)])
    distance: Reals = (abs(ways @ screen) - extent(ways @ turn[:2])[:, None]).max(axis=0)
    return distance


def _surface(through: Reals, to_eye: Reals) -> tuple[Reals, Reals]:
    """Where the rays through these points meet the cube, and its normals there, by Newton's method."""
    eye = np.where(abs(to_eye) < 1e-4, np.float32(1e-4), to_eye)[:, None]
    point = through + eye * ((np.sign(eye) - through) / eye).min(axis=0)  # on the cube as if its edges were sharp
    for _ in range(3):
        out = point - point.clip(ROUNDING - 1, 1 - ROUNDING)
        distance = np.sqrt((out * out).sum(axis=0))
        normal = out / distance
        point -= eye * (distance - ROUNDING) / (to_eye @ normal).clip(0.25)
    return point, normal
