"""The table, the base, the supports and the blocks, in one pymunk space."""

import cmath
import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import pymunk

from archsim.physics.bodies import shapes
from archsim.physics.bodies.one_body import BodyValues, frame_of, set_mass, set_turning, set_values, values_of
from archsim.physics.bodies.space import Space, depth_of_overlap
from archsim.statics.faces import BlockPlaces, rounded_places
from archsim.toy.geometry import GRAVITY, Geometry
from archsim.toy.position.placing import Frame

ASKEW = 1e-7  # Blocks that pymunk would misread are turned by this many radians, so that no faces are parallel.


class StructureSnapshot(NamedTuple):
    bodies: tuple[BodyValues, ...]
    owed: Frame | None


class Structure:
    """The toy's bodies without its pieces. In a reading, row 0 is the base and row i + 1 is block i."""

    def __init__(self, geometry: Geometry, space: Space, skin: float) -> None:
        self.geometry, self.space = geometry, space
        toy = geometry.toy
        self.table = pymunk.Body(body_type=pymunk.Body.STATIC)
        self.rolling: pymunk.SimpleMotor | None = None
        if toy.base.fixed:
            self.base = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
            self.right_abutment = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        else:
            self.base = self.right_abutment = pymunk.Body(toy.base.mass_g, geometry.base_moment)
            self.base.center_of_gravity = (toy.base.centre_of_mass.real, toy.base.centre_of_mass.imag)
            self.base.position = (0, 0)
            self.rolling = pymunk.SimpleMotor(self.table, self.base, 0)
        askew = ASKEW if _misread_as_built(geometry, skin, space.scale) else 0.0
        self.blocks = [shapes.block_body(b, askew * (-1) ** i) for i, b in enumerate(geometry.blocks)]
        self.owed: Frame | None = None  # a shift and a turn of the whole toy, which its bodies have yet to make
        self.bodies = [self.base, *self.blocks, *([] if self.rolling else [self.right_abutment]), self.table]
        space.pymunk.add(*self.bodies, *([self.rolling] if self.rolling else []))
        self._shapes = [
            shapes.table(self.table, space.scale),
            *shapes.base_shapes(geometry, self.base, self.right_abutment, skin),
            *(shapes.hull(b, body, skin, space.scale) for b, body in zip(geometry.blocks, self.blocks, strict=True)),
        ]
        space.add_shapes(0, self._shapes)
        self.supports: dict[int, pymunk.Shape] = {}

    def put_in_supports(self) -> None:
        self.supports = {side: shapes.support(self.geometry, side, self.base, self.space.scale) for side in (0, 1)}
        self.space.add_shapes(shapes.FIRST_SUPPORT, list(self.supports.values()))
        self.resist_rolling(math.inf)  # a hand holds the base

    def take_out_support(self, side: int) -> None:
        self.space.remove_shapes([self.supports.pop(side)])

    def clear_below(self) -> None:
        """Take away the table and the slab of a fixed base, so that nothing can prop up a sagging arch."""
        self.space.remove_shapes([shape for shape in self._shapes[:2] if shape.space])

    def resist_rolling(self, carried_g: float, gravity: float = GRAVITY) -> None:
        """Rolling resistance is a torque limit in proportion to the weight on the table."""
        if self.rolling:
            base = self.geometry.toy.base
            torque = base.rolling_resistance_cm * (base.mass_g + carried_g) * gravity
            self.rolling.max_force = torque if carried_g < math.inf else math.inf

    def renewed_constraints(self) -> list[pymunk.Constraint]:
        """A constraint remembers its last impulse where no copy can read it, so it is replaced."""
        if not self.rolling:
            return []
        torque, self.rolling = self.rolling.max_force, pymunk.SimpleMotor(self.table, self.base, 0)
        self.rolling.max_force = torque
        return [self.rolling]

    def snapshot(self) -> StructureSnapshot:
        return StructureSnapshot(tuple(values_of(body) for body in self.bodies[:-1]), self.owed)

    def restore(self, snapshot: StructureSnapshot) -> None:
        for body, values in zip(self.bodies[:-1], snapshot.bodies, strict=True):
            set_values(body, values)
        self.owed = snapshot.owed

    def burden(self, index: int, riders: Iterable[tuple[float, complex, float]]) -> None:
        """Give a block its own mass plus riders, each a mass, its place and its own moment of inertia."""
        block, body = self.geometry.blocks[index], self.blocks[index]
        mass, first = block.mass, block.mass * block.centroid
        second = block.moment + block.mass * abs(block.centroid) ** 2
        for rider, place, moment in riders:
            mass += rider
            first += rider * place
            second += moment + rider * abs(place) ** 2
        centre = first / mass
        set_mass(body, mass, second - mass * abs(centre) ** 2, centre)

    def roll_to(self, tilt: float) -> None:
        """Roll the whole toy, as one rigid thing, to rest here. The bodies are left behind until `catch_up`."""
        radius, (origin, before) = self.geometry.toy.base.rolling_radius_cm, frame_of(self.base)
        axle, turn = origin + cmath.rect(radius, before) * 1j, tilt - before
        self.owed = axle - radius * turn - axle * cmath.rect(1.0, turn), turn

    def catch_up(self, speed: float = 0.0) -> None:
        """Move the bodies to where the toy was rolled, and leave them rolling at this speed, in radians a second."""
        if self.owed is None:
            return
        (shift, turn), self.owed = self.owed, None
        self.space.turn_all(turn, shift)  # the last body is the table
        if speed:
            radius, (origin, tilt) = self.geometry.toy.base.rolling_radius_cm, frame_of(self.base)
            contact = origin + (cmath.rect(radius, tilt) - radius) * 1j
            for body in self.space.pymunk.bodies:
                if body is not self.table:
                    set_turning(body, speed, contact)

    def block_places(self) -> BlockPlaces | None:
        """Where the blocks are on the base; None if every block is where it was built."""
        return rounded_places(self.geometry, frame_of(self.base), map(frame_of, self.blocks), digits=4)

    def __getitem__(self, row: int) -> Frame:
        """The pose of the base or of a block, with any roll that its body has yet to make."""
        position, angle = frame_of(self.bodies[row])
        if self.owed is None:
            return position, angle
        shift, turn = self.owed
        return shift + position * cmath.rect(1.0, turn), angle + turn

    @property
    def tilt(self) -> float:
        return self.base.angle + self.owed[1] if self.owed else self.base.angle


@lru_cache(maxsize=64)
def _misread_as_built(geometry: Geometry, skin: float, scale: float) -> bool:
    """For a few dimensions, pymunk takes two exactly parallel faces to overlap by a whole block, and shoves them."""
    base, bodies = pymunk.Body(), [shapes.block_body(block, 0.0) for block in geometry.blocks]
    hulls = [shapes.hull(block, body, skin, scale) for block, body in zip(geometry.blocks, bodies, strict=True)]
    bearers = [
        *shapes.base_shapes(geometry, base, base, skin)[1:3],
        *(shapes.support(geometry, s, base, scale) for s in (0, 1)),
    ]
    for shape in hulls + bearers:
        shape.cache_bb()
    return any(
        depth_of_overlap(one, other) > 0.05 * geometry.blocks[0].hull[1].real + 2 * skin
        for pair in (*pairwise(hulls), *product(hulls, bearers))
        for one, other in (pair, pair[::-1])
    )
