"""A pymunk space that is stepped in bulk, read in bulk, and can be made to forget its past.

pymunk's batch interface is experimental and its C functions are private, so both are used here alone.
"""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import pymunk
import pymunk.batch as batch
from pymunk._chipmunk_cffi import lib

from archsim.physics.accuracy import TICK_S, Solver, WarmUp
from archsim.toy.geometry import GRAVITY
from archsim.toy.plane import Floats

PYMUNK_VERSION = pymunk.version
_POSE = batch.BodyFields.ANGLE | batch.BodyFields.POSITION
_MOTION = _POSE | batch.BodyFields.VELOCITY | batch.BodyFields.ANGULAR_VELOCITY
_CONTACT = batch.ArbiterFields.BODY_A_ID | batch.ArbiterFields.BODY_B_ID | batch.ArbiterFields.TOTAL_IMPULSE
ANGLE, X, Y = 0, 1, 2  # the columns of a reading
INSTANT_S = 1e-30  # a step this short finds the contacts and moves nothing

# By the numbers of two shapes and the corners that touch: the last step's impulse across and along the contact.
Impulses = dict[tuple[int, int, int], tuple[float, float]]


class BodyValues(NamedTuple):
    """A body to the last bit. pymunk's `position` is rounded on its way from the centre of gravity, so it is unfit."""

    mass: float
    moment: float
    local_centre: tuple[float, float]
    centre: tuple[float, float]
    angle: float
    velocity: tuple[float, float]
    spin: float


class _Buffer(batch.Buffer):
    """pymunk never frees a buffer's arrays, which would leak a little with every world."""

    def __del__(self) -> None:
        lib.pmFloatArrayFree(self._float_arr)
        lib.pmIntArrayFree(self._int_arr)


class Space:
    """Each shape has a number that never changes, so that a contact can be found again in another space."""

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.pymunk = _empty_space(solver)
        self.tick_steps = round(solver.steps_per_s * TICK_S)
        self.step_s = 1 / solver.steps_per_s
        self.steps = 0
        self.pull: tuple[pymunk.Body, float] | None = None  # a steady upward force on one body
        self.inherited: Impulses | None = None  # in a copy, until it is renewed: the original's impulses
        self.shapes: dict[int, pymunk.Shape] = {}
        self._buffer = _Buffer()

    @property
    def gravity(self) -> tuple[float, float]:
        return self.pymunk.gravity

    @gravity.setter
    def gravity(self, gravity: tuple[float, float]) -> None:
        self.pymunk.gravity = gravity

    def damp(self, share_kept: float) -> None:
        """Every body keeps this share of its speed after a second."""
        self.pymunk.damping = share_kept

    def add_shapes(self, first_number: int, shapes: Sequence[pymunk.Shape]) -> None:
        lib.cpSpaceSetShapeIDCounter(self.pymunk._space, first_number)
        self.pymunk.add(*shapes)
        self.shapes.update(enumerate(shapes, first_number))

    def remove_shapes(self, shapes: Sequence[pymunk.Shape]) -> None:
        for shape in shapes:
            number = lib.cpShapeGetHashID(shape._shape)
            del self.shapes[number]
            if self.inherited:
                self.inherited = {key: impulse for key, impulse in self.inherited.items() if number not in key[:2]}
        self.pymunk.remove(*shapes)

    def add_body(self, body: pymunk.Body) -> None:
        _forget_overlaps(body)
        self.pymunk.add(body)

    def step(self, count: int) -> None:
        step, space, step_s = lib.cpSpaceStep, self.pymunk._space, self.step_s
        if self.pull:
            body, force = self.pull[0]._body, (0.0, self.pull[1])
            for _ in repeat(None, count):
                lib.cpBodySetForce(body, force)
                step(space, step_s)
        else:
            for _ in repeat(None, count):
                step(space, step_s)
        self.steps += count
        # As Space.step does: removed shapes are kept alive until the next step.
        self.pymunk._removed_shapes.clear()

    def warm_up(self, warm_up: WarmUp) -> None:
        self.pymunk.iterations = warm_up.iterations
        self.step(warm_up.steps)
        self.pymunk.iterations = self.solver.iterations

    def refine(self, parts: int, iterations: int) -> None:
        """From now on, cut each step into this many."""
        self.steps, self.step_s, self.tick_steps = parts * self.steps, self.step_s / parts, parts * self.tick_steps
        self.pymunk.iterations = iterations

    def impulses(self) -> Impulses:
        if self.inherited is not None:
            return self.inherited
        return {key: (contact.jnAcc, contact.jtAcc) for key, contact in self._contacts()}

    def renew(self, bodies: Sequence[pymunk.Body], constraints: Sequence[pymunk.Constraint]) -> None:
        """Move all bodies, in this order, and their shapes to a new pymunk space, with new constraints.

        pymunk solves contacts in an order that depends on all that its space has been through, and no copy
        can reproduce that. After this, motion depends only on the bodies' values and the contacts' impulses.
        """
        old, impulses = self.pymunk, self.impulses()
        old.remove(*old.constraints, *self.shapes.values(), *bodies)
        self.pymunk, self.inherited = _empty_space(self.solver), None
        self.pymunk.gravity = old.gravity
        for body in bodies:
            self.add_body(body)
        for number in sorted(self.shapes):
            self.add_shapes(number, [self.shapes[number]])
        self.pymunk.add(*constraints)
        lib.cpSpaceStep(self.pymunk._space, INSTANT_S)
        for key, contact in self._contacts():
            contact.jnAcc, contact.jtAcc = impulses.get(key, (0.0, 0.0))
        lib.cpSpaceSetCurrentTimeStep(self.pymunk._space, self.step_s)  # the step that those impulses belong to

    def read(self) -> Floats:
        """A reading: angle, x and y of each body. Moving bodies come first, in the order of `body_ids`."""
        return self._floats(_POSE).reshape(-1, 3)

    def body_ids(self) -> list[int]:
        self._buffer.clear()
        batch.get_space_bodies(self.pymunk, batch.BodyFields.BODY_ID, self._buffer)
        return memoryview(self._buffer.int_buf()).cast("P").tolist()

    def put_at_rest(self, reading: Floats) -> None:
        """Set the poses of all bodies, and stop them."""
        motion = np.zeros((len(reading), 6))
        motion[:, :3] = reading
        self._floats(_MOTION)
        np.frombuffer(self._buffer.float_buf())[:] = motion.ravel()
        batch.set_space_bodies(self.pymunk, _MOTION, self._buffer)

    def pressing_pairs(self) -> set[tuple[int, int]]:
        """The ids of bodies that press on each other, both ways round."""
        self._buffer.clear()
        batch.get_space_arbiters(self.pymunk, _CONTACT, self._buffer)
        ids = np.frombuffer(self._buffer.int_buf(), dtype=np.uintp).reshape(-1, 2)
        pressing = ids[np.frombuffer(self._buffer.float_buf()).reshape(-1, 2).any(axis=1)].tolist()
        return {(a, b) for a, b in pressing} | {(b, a) for a, b in pressing}

    def _contacts(self) -> Iterator[tuple[tuple[int, int, int], Any]]:
        """The points of contact in the last step, as pymunk's own C structures."""
        now = lib.cpSpaceGetTimestamp(self.pymunk._space)
        for arbiter in self.pymunk._get_arbiters():
            if arbiter.stamp == now:
                one, other = sorted((lib.cpShapeGetHashID(arbiter.a), lib.cpShapeGetHashID(arbiter.b)))
                for index in range(arbiter.count):
                    contact = arbiter.contacts[index]
                    yield (one, other, contact.hash), contact

    def _floats(self, fields: batch.BodyFields) -> Floats:
        self._buffer.clear()
        batch.get_space_bodies(self.pymunk, fields, self._buffer)
        return np.frombuffer(self._buffer.float_buf()).copy()


def _empty_space(solver: Solver) -> pymunk.Space:
    space = pymunk.Space()
    space.gravity = (0, -GRAVITY)
    space.iterations = solver.iterations
    space.collision_slop = solver.slop_cm
    space.solver_mode = pymunk.SolverMode.AUTO if solver.mode == "auto" else pymunk.SolverMode.BASELINE
    return space


def _forget_overlaps(body: pymunk.Body) -> None:
    """A body keeps a hidden velocity that pushes it out of overlaps in the next step. This clears it."""
    lib.cpBodyUpdatePosition(body._body, 0.0)


def values_of(body: pymunk.Body) -> BodyValues:
    local_centre, angle = body.center_of_gravity, body.angle
    # With the centre of gravity at the origin, the position is that centre. Setting the angle brings it up to date.
    body.center_of_gravity, body.angle = (0, 0), angle
    centre = body.position
    body.center_of_gravity, body.angle = local_centre, angle
    return BodyValues(body.mass, body.moment, local_centre, centre, angle, body.velocity, body.angular_velocity)


def set_values(body: pymunk.Body, values: BodyValues) -> None:
    if body.body_type == pymunk.Body.DYNAMIC:
        body.mass, body.moment = values.mass, values.moment
    body.center_of_gravity, body.position = (0, 0), values.centre
    body.center_of_gravity, body.angle = values.local_centre, values.angle
    body.velocity, body.angular_velocity = values.velocity, values.spin


def depth_of_overlap(one: pymunk.Shape, other: pymunk.Shape) -> float:
    """Shape.shapes_collide would do, but it fails on shapes that do not touch."""
    found = lib.cpShapesCollide(one._shape, other._shape)
    return max((-float(found.points[index].distance) for index in range(found.count)), default=0.0)
