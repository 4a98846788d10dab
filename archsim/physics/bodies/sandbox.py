"""A space for a few moving bodies among fixed ones, filled and emptied thousands of times a second."""

import math
from collections.abc import Sequence
from itertools import repeat

import pymunk
from pymunk._chipmunk_cffi import ffi, lib

from archsim.physics.accuracy import TICK_S, Solver
from archsim.physics.bodies.space import empty_space
from archsim.toy.position.contents import Spot

PUSH_OUT = 4  # Overlaps are pushed apart this many times as fast as usual, since there is no arch to unsettle.
ITERATIONS = 8  # With 5, a bar that lands on its end sinks in at one corner, and stands a degree askew.
TRIAL_ITERATIONS_A_PART = 20  # With fewer, more piles that would stand are stepped, which costs more.
_STILL = ffi.new("cpVect *")[0]


class SandboxPart:
    """A body and its shapes, as pymunk's C functions take them. It is fixed until it is loosened."""

    def __init__(self, body: pymunk.Body, shapes: Sequence[pymunk.Shape], radius_cm: float = 0.0) -> None:
        self._kept_alive, self.radius_cm = (body, shapes), radius_cm
        self.body, self.shapes = body._body, [shape._shape for shape in shapes]
        self._mass, self._moment = body.mass, body.moment
        self.fix()

    def loosen(self) -> None:
        lib.cpBodySetType(self.body, lib.CP_BODY_TYPE_DYNAMIC)
        lib.cpBodySetMass(self.body, self._mass)
        lib.cpBodySetMoment(self.body, self._moment)

    def fix(self) -> None:
        """Stop it, and clear the hidden velocity that pushes it out of overlaps."""
        lib.cpBodyUpdatePosition(self.body, 0.0)
        lib.cpBodySetType(self.body, lib.CP_BODY_TYPE_STATIC)

    def speed(self) -> float:
        """The most that any corner can have, in cm/s."""
        velocity = lib.cpBodyGetVelocity(self.body)
        spin: float = lib.cpBodyGetAngularVelocity(self.body)
        return math.hypot(velocity.x, velocity.y) + abs(spin) * self.radius_cm

    def spot(self) -> Spot:
        position = lib.cpBodyGetPosition(self.body)
        return Spot(complex(position.x, position.y), lib.cpBodyGetAngle(self.body))


class Sandbox:
    """A small space that bypasses pymunk's bookkeeping, which costs more than the steps.

    Nothing of its past is left once it is empty, so the same parts in the same order always move the same.
    """

    def __init__(self, solver: Solver) -> None:
        self._pymunk, self._step_s = empty_space(solver), 1 / solver.steps_per_s
        self._pymunk.collision_bias **= PUSH_OUT
        self._pymunk.iterations = ITERATIONS
        self._space, self._vector = self._pymunk._space, ffi.new("cpVect *")[0]
        self.tick_steps = round(solver.steps_per_s * TICK_S)
        self._parts: list[SandboxPart] = []
        self.loose: list[SandboxPart] = []  # the last of the parts

    def add(self, part: SandboxPart, spot: Spot, loose: bool = False) -> None:
        """Put a part in at rest. The fixed ones come first."""
        space, body, vector = self._space, part.body, self._vector
        if not self._parts:
            lib.cpSpaceSetShapeIDCounter(space, 0)
        self._parts.append(part)
        if loose:
            part.loosen()
            self.loose.append(part)
        vector.x, vector.y = spot.position.real, spot.position.imag
        lib.cpBodySetAngle(body, spot.angle)
        lib.cpBodySetPosition(body, vector)
        lib.cpSpaceAddBody(space, body)
        for shape in part.shapes:
            lib.cpSpaceAddShape(space, shape)

    def loosen(self, count: int) -> None:
        """Let this many more of the parts move: those that came last among the fixed ones."""
        first_loose = len(self._parts) - len(self.loose)
        for part in self._parts[first_loose - count : first_loose]:
            part.loosen()
        self.loose = self._parts[first_loose - count :]

    def set_gravity(self, gravity: complex) -> None:
        vector = self._vector
        vector.x, vector.y = gravity.real, gravity.imag
        lib.cpSpaceSetGravity(self._space, vector)

    def step(self, count: int) -> None:
        step, space, step_s = lib.cpSpaceStep, self._space, self._step_s
        for _ in repeat(None, count):
            step(space, step_s)

    def unbalanced(self) -> float:
        """The greatest acceleration of any loose part from rest, in cm/s². Asking again gives a truer one.

        A step moves the parts by their old speeds before it finds new ones. So a step from rest moves nothing.
        """
        space = self._space
        lib.cpSpaceSetIterations(space, TRIAL_ITERATIONS_A_PART * len(self.loose))
        for part in self.loose:
            lib.cpBodyUpdateVelocity(part.body, _STILL, 0.0, 0.0)
        lib.cpSpaceStep(space, self._step_s)
        lib.cpSpaceSetIterations(space, ITERATIONS)
        return max(map(SandboxPart.speed, self.loose)) / self._step_s

    def take_last(self) -> None:
        part, space = self._parts.pop(), self._space
        for shape in part.shapes:
            lib.cpSpaceRemoveShape(space, shape)
        lib.cpSpaceRemoveBody(space, part.body)
        if self.loose:
            self.loose.pop().fix()

    def empty(self) -> None:
        while self._parts:
            self.take_last()
