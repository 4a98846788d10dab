"""A space for one moving body among fixed ones, filled and emptied thousands of times a second."""

import math
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import NamedTuple

import pymunk
from pymunk._chipmunk_cffi import lib

from archsim.physics.accuracy import TICK_S, Solver
from archsim.physics.bodies.one_body import forget_overlaps
from archsim.physics.bodies.space import empty_space

PUSH_OUT = 4  # Overlaps are pushed apart this many times as fast as usual, since there is no arch to unsettle.
ITERATIONS = 5  # enough for one body on a few fixed contacts


class ShapedBody(NamedTuple):
    """A body, and its shapes."""

    body: pymunk.Body
    shapes: Sequence[pymunk.Shape]


class Sandbox:
    """A small space for one moving body. It bypasses pymunk's bookkeeping, which costs more than the steps.

    Nothing of its past is left once it is empty, so the same parts in the same order always move the same.
    """

    def __init__(self, solver: Solver) -> None:
        self._pymunk, self._step_s = empty_space(solver), 1 / solver.steps_per_s
        self._pymunk.collision_bias **= PUSH_OUT
        self._pymunk.iterations = ITERATIONS
        self.tick_steps = round(solver.steps_per_s * TICK_S)
        self._parts: list[ShapedBody] = []

    def fill(self, parts: Iterable[tuple[ShapedBody, tuple[complex, float]]], gravity: complex) -> None:
        """Put in each part at rest, at its position and angle."""
        space = self._pymunk._space
        lib.cpSpaceSetGravity(space, (gravity.real, gravity.imag))
        lib.cpSpaceSetShapeIDCounter(space, 0)
        for part, (position, angle) in parts:
            self._parts.append(part)
            body = part.body._body
            lib.cpBodySetAngle(body, angle)
            lib.cpBodySetPosition(body, (position.real, position.imag))
            lib.cpSpaceAddBody(space, body)
            for shape in part.shapes:
                lib.cpSpaceAddShape(space, shape._shape)

    def step(self, count: int, part: ShapedBody) -> tuple[float, float]:
        """Take these steps, and return the part's speed and how fast it turns."""
        step, space, step_s, body = lib.cpSpaceStep, self._pymunk._space, self._step_s, part.body._body
        for _ in repeat(None, count):
            step(space, step_s)
        velocity = lib.cpBodyGetVelocity(body)
        return math.hypot(velocity.x, velocity.y), abs(lib.cpBodyGetAngularVelocity(body))

    def empty(self) -> None:
        """Take all parts out. Only the last one has moved, so only it needs resetting."""
        space, moved = self._pymunk._space, self._parts[-1].body
        for body, shapes in reversed(self._parts):
            for shape in shapes:
                lib.cpSpaceRemoveShape(space, shape._shape)
            lib.cpSpaceRemoveBody(space, body._body)
        self._parts.clear()
        lib.cpBodySetVelocity(moved._body, (0.0, 0.0))
        lib.cpBodySetAngularVelocity(moved._body, 0.0)
        forget_overlaps(moved)
