"""The toy's parts as pymunk bodies and shapes."""

import math
from functools import lru_cache

import numpy as np
import pymunk

from archsim.toy.geometry import Geometry
from archsim.toy.shape.blocks import Block
from archsim.toy.shape.pieces import PieceShape
from archsim.toy.shape.plane import Points, inset, mirrored, polygon

# Shapes are a smaller core plus a radius. Cores that never overlap give exact contact normals, and cheaply.
BLOCK_ROUNDING = 0.02  # cm
PIECE_ROUNDING = 0.04  # cm

# A real compartment has a front and a back, so other blocks meet its whole silhouette, the hull.
# Pieces meet its walls.
_TABLE, _BELLY, _BASE, _HULL, _WALL, _PIECE = (1 << bit for bit in range(6))
_MEETS = {
    _TABLE: _BELLY | _BASE | _HULL | _PIECE,
    _BELLY: _TABLE,
    _BASE: _TABLE | _HULL | _PIECE,
    _HULL: _TABLE | _BASE | _HULL,
    _WALL: _PIECE,
    _PIECE: _TABLE | _BASE | _WALL | _PIECE,
}
_FILTERS = {kind: pymunk.ShapeFilter(categories=kind, mask=mask) for kind, mask in _MEETS.items()}
Corners = list[tuple[float, float]]

# Where each part's shapes are numbered from. The table, the base and the blocks' hulls start at 0.
FIRST_SUPPORT, UNDERSIDE, FIRST_WALL, FIRST_PIECE = 100, 102, 200, 1000
WALLS_PER_CUP, USUAL_SHAPES_PER_PIECE = 3, 4


def _corners(points: Points) -> Corners:
    return [(point.real, point.imag) for point in points.tolist()]


def _poly(body: pymunk.Body, corners: Corners, kind: int, friction: float, radius: float = 0) -> pymunk.Shape:
    shape = pymunk.Poly(body, corners, radius=radius)
    shape.filter = _FILTERS[kind]
    shape.friction = math.sqrt(friction)  # pymunk multiplies the two sides' values
    return shape


def table(body: pymunk.Body, scale: float) -> pymunk.Shape:
    """A thick slab, as nothing stops a fast body from passing a thin one."""
    return _poly(body, _corners(polygon(-5000 - 200j, 5000 - 200j, 5000, -5000) * scale), _TABLE, 1.0)


def base_shapes(geometry: Geometry, body: pymunk.Body, right_abutment: pymunk.Body, skin: float) -> list[pymunk.Shape]:
    toy = geometry.toy
    left, right = geometry.starters
    shapes = [
        _poly(body, _corners(geometry.base_hull), _BASE, toy.base.table_friction**2),
        _poly(body, _corners(left), _BASE, toy.arch.friction),
        _poly(right_abutment, _corners(right), _BASE, toy.arch.friction),
    ]
    if not toy.base.fixed:
        belly = pymunk.Circle(body, toy.base.rolling_radius_cm + skin, (0, toy.base.rolling_radius_cm))
        belly.filter, belly.friction = _FILTERS[_BELLY], toy.base.table_friction
        shapes.append(belly)
    return shapes


def underside(geometry: Geometry, body: pymunk.Body) -> pymunk.Shape:
    """The rocker's curve, for what slides under it. The belly's circle meets only the table."""
    shape = _poly(body, _corners(geometry.base_outline[:-4]), _BASE, geometry.toy.arch.friction)
    shape.filter = pymunk.ShapeFilter(categories=_BASE, mask=_HULL | _PIECE)
    return shape


def support(geometry: Geometry, side: int, body: pymunk.Body, scale: float) -> pymunk.Shape:
    outline = geometry.support_core(side, _rounding(geometry.blocks[0], scale))
    return _poly(body, _corners(outline), _BASE, geometry.toy.arch.friction)


def block_body(block: Block, askew: float) -> pymunk.Body:
    body = pymunk.Body(block.mass, block.moment)
    body.center_of_gravity = (block.centroid.real, block.centroid.imag)
    body.angle = block.angle + askew
    body.position = (block.position.real, block.position.imag)
    return body


def hull(block: Block, body: pymunk.Body, skin: float, scale: float) -> pymunk.Shape:
    return _poly(body, _hull_core(block, scale), _HULL, block.friction, _rounding(block, scale) + skin)


def walls(block: Block, body: pymunk.Body, friction: float) -> list[pymunk.Shape]:
    return [_poly(body, _corners(wall), _WALL, friction) for wall in block.walls]


def lone_cup_walls(geometry: Geometry, cup: int, body: pymunk.Body) -> list[pymunk.Shape]:
    friction = geometry.toy.play.piece_friction
    return [_poly(body, corners, _WALL, friction) for corners in _lone_cup_corners(geometry, cup)]


def piece(geometry: Geometry, number: int) -> tuple[pymunk.Body, list[pymunk.Shape]]:
    shape, mass = geometry.shapes[number], geometry.piece_masses[number]
    body = pymunk.Body(mass, mass * shape.gyration_squared)
    friction = geometry.toy.play.piece_friction
    return body, [_poly(body, core, _PIECE, friction, PIECE_ROUNDING) for core in _piece_cores(shape)]


def _rounding(block: Block, scale: float) -> float:
    return min(BLOCK_ROUNDING * scale, float(block.hull[1].real) / 4)


@lru_cache(maxsize=1024)
def _hull_core(block: Block, scale: float) -> Corners:
    """Only the bearing faces move in, so that a joint keeps its full depth."""
    rounding = _rounding(block, scale)
    if block.of_ring:  # its neighbours are alike, so their corners may move along the inner and outer faces
        return _corners(inset(block.hull, np.array([0, 1, 0, 1]) * rounding))
    left, right = np.exp(1j * block.leans[0]), -np.exp(-1j * block.leans[1])
    return _corners(block.hull + rounding * np.array([left, right, right, left]))


@lru_cache(maxsize=256)
def _piece_cores(shape: PieceShape) -> list[Corners]:
    return [_corners(core) for core in shape.cores(PIECE_ROUNDING)]


@lru_cache(maxsize=1024)
def _lone_cup_corners(geometry: Geometry, cup: int) -> list[Corners]:
    """A cup's floor, and each side wall made one with the neighbour's that it touches."""
    block = geometry.blocks[cup]
    floor, right, left = block.walls
    if cup > 0:
        left = mirrored(_doubled(mirrored(left), block.leans[0]))
    if cup < len(geometry.blocks) - 1:
        right = _doubled(right, block.leans[1])
    return [_corners(wall) for wall in (floor, left, right)]


def _doubled(right_wall: Points, lean: float) -> Points:
    """A wall joined to its mirror image in the joint."""
    inside, corner = right_wall[[0, 3]], right_wall[1]
    return np.concatenate([right_wall, corner + (inside - corner).conj() * np.exp(1j * (np.pi - 2 * lean))])


def piece_number(geometry: Geometry, piece: int) -> int:
    """The number of a piece's first shape."""
    return FIRST_PIECE + _shapes_a_piece(geometry) * piece


@lru_cache(maxsize=64)
def _shapes_a_piece(geometry: Geometry) -> int:
    return max(USUAL_SHAPES_PER_PIECE, *(len(_piece_cores(shape)) for shape in geometry.shapes))
