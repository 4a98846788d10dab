"""A pymunk space that is stepped in bulk, read in bulk, and can be made to forget its past.

pymunk's batch interface is experimental and its C functions are private, so both are used here alone.
"""

import cmath
import math
import weakref
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import pymunk
import pymunk.batch as batch
from pymunk._chipmunk_cffi import ffi, lib

from archsim.physics.accuracy import TICK_S, Solver, WarmUp
from archsim.toy.geometry import GRAVITY
from archsim.toy.plane import Floats

PYMUNK_VERSION = pymunk.version
_POSE = batch.BodyFields.ANGLE | batch.BodyFields.POSITION
_MOTION = _POSE | batch.BodyFields.VELOCITY | batch.BodyFields.ANGULAR_VELOCITY
_CONTACT = batch.ArbiterFields.BODY_A_ID | batch.ArbiterFields.BODY_B_ID | batch.ArbiterFields.TOTAL_IMPULSE
_GET_BODY = ffi.addressof(lib, "pmSpaceBodyGetIteratorFuncBatched")
_SET_BODY = ffi.addressof(lib, "pmSpaceBodySetIteratorFuncBatched")
ANGLE, X, Y = 0, 1, 2  # the columns of a reading
PUSH_OUT = 4  # times as fast as usual, a sandbox pushes parts out of each other: it has no arch to unsettle
SANDBOX_ITERATIONS = 5  # enough for one body on a few fixed contacts
INSTANT_S = 1e-30  # a step this short finds the contacts and moves nothing

Table = list[list[float]]  # a reading. For so few numbers, plain Python is faster than numpy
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


class _Batch:
    """Some fields of all bodies at once, as `batch.get_space_bodies` gives them, but with one request for ever."""

    def __init__(self, fields: batch.BodyFields, columns: int) -> None:
        self._buffer, self._columns = _Buffer(), columns
        self._floats, self._request = self._buffer._float_arr, ffi.new("pmBatchedData *")
        self._request.fields = fields.value
        self._request.floatArray, self._request.intArray = self._floats, self._buffer._int_arr

    def get(self, space: pymunk.Space) -> Floats:
        """A view, which holds until the next call."""
        floats = self._floats
        floats.num = 0
        lib.cpSpaceEachBody(space._space, _GET_BODY, self._request)
        return np.ndarray((floats.num // self._columns, self._columns), buffer=ffi.buffer(floats.arr, 8 * floats.num))

    def put_back(self, space: pymunk.Space) -> None:
        self._floats.num = 0
        lib.cpSpaceEachBody(space._space, _SET_BODY, self._request)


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
        self._buffer, self._poses, self._motions = _Buffer(), _Batch(_POSE, 3), _Batch(_MOTION, 6)

    @property
    def gravity(self) -> tuple[float, float]:
        return self.pymunk.gravity

    @gravity.setter
    def gravity(self, gravity: tuple[float, float]) -> None:
        self.pymunk.gravity = gravity

    @property
    def iterations(self) -> int:
        """The solver's again once the space is renewed."""
        return int(lib.cpSpaceGetIterations(self.pymunk._space))

    @iterations.setter
    def iterations(self, iterations: int) -> None:
        lib.cpSpaceSetIterations(self.pymunk._space, iterations)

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
        usual = self.iterations
        self.iterations = max(warm_up.iterations, usual)
        self.step(warm_up.steps)
        self.iterations = usual

    def refine(self, parts: int, iterations: int) -> None:
        """From now on, cut each step into this many."""
        self.steps, self.step_s, self.tick_steps = parts * self.steps, self.step_s / parts, parts * self.tick_steps
        self.iterations = iterations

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
        self.pymunk, self.inherited = _empty_space(self.solver), None
        self.pymunk.gravity = old.gravity
        old.remove(*old.constraints)
        _move_house(old, self.pymunk, bodies, dict(sorted(self.shapes.items())))
        self.pymunk.add(*constraints)
        lib.cpSpaceStep(self.pymunk._space, INSTANT_S)
        for key, contact in self._contacts():
            contact.jnAcc, contact.jtAcc = impulses.get(key, (0.0, 0.0))
        lib.cpSpaceSetCurrentTimeStep(self.pymunk._space, self.step_s)  # the step that those impulses belong to

    def read(self) -> Table:
        """A reading: angle, x and y of each body. Moving bodies come first, in the order of `body_ids`."""
        table: Table = self._poses.get(self.pymunk).tolist()
        return table

    def body_ids(self) -> list[int]:
        self._buffer.clear()
        batch.get_space_bodies(self.pymunk, batch.BodyFields.BODY_ID, self._buffer)
        return memoryview(self._buffer.int_buf()).cast("P").tolist()

    def put_at_rest(self, reading: Table) -> None:
        """Set the poses of all bodies, and stop them."""
        rows = self._motions.get(self.pymunk)
        rows[:, :3], rows[:, 3:] = reading, 0
        self._motions.put_back(self.pymunk)

    def turn_all(self, angle: float, shift: complex) -> None:
        """Turn all but the last body about the origin, shift them, and stop them."""
        rows, turn = self._motions.get(self.pymunk), cmath.rect(1.0, angle)
        values: list[float] = []
        for own_angle, x, y, _, _, _ in rows[:-1].tolist():
            point = complex(x, y) * turn + shift
            values += own_angle + angle, point.real, point.imag, 0.0, 0.0, 0.0
        rows.ravel()[: len(values)] = values
        self._motions.put_back(self.pymunk)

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


class Part(NamedTuple):
    """A body, and its shapes."""

    body: pymunk.Body
    shapes: Sequence[pymunk.Shape]


class Sandbox:
    """A space that is filled for a moment and emptied again, behind pymunk's back, whose bookkeeping costs more.

    Nothing of its past is left once it is empty, so the same parts in the same order always move the same.
    """

    def __init__(self, solver: Solver) -> None:
        self._pymunk, self._step_s = _empty_space(solver), 1 / solver.steps_per_s
        self._pymunk.collision_bias **= PUSH_OUT
        self._pymunk.iterations = SANDBOX_ITERATIONS
        self.tick_steps = round(solver.steps_per_s * TICK_S)
        self._parts: list[Part] = []

    def fill(self, parts: Iterable[tuple[Part, tuple[complex, float]]], gravity: complex) -> None:
        """Each part at rest, at a position and an angle."""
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

    def step(self, count: int, part: Part) -> tuple[float, float]:
        """Returns this part's speed then, and how fast it turns."""
        step, space, step_s, body = lib.cpSpaceStep, self._pymunk._space, self._step_s, part.body._body
        for _ in repeat(None, count):
            step(space, step_s)
        velocity = lib.cpBodyGetVelocity(body)
        return math.hypot(velocity.x, velocity.y), abs(lib.cpBodyGetAngularVelocity(body))

    def empty(self) -> None:
        """The last part is the one that moved."""
        space, moved = self._pymunk._space, self._parts[-1].body
        for body, shapes in reversed(self._parts):
            for shape in shapes:
                lib.cpSpaceRemoveShape(space, shape._shape)
            lib.cpSpaceRemoveBody(space, body._body)
        self._parts.clear()
        lib.cpBodySetVelocity(moved._body, (0.0, 0.0))
        lib.cpBodySetAngularVelocity(moved._body, 0.0)
        _forget_overlaps(moved)


def _empty_space(solver: Solver) -> pymunk.Space:
    space = pymunk.Space()
    space.gravity = (0, -GRAVITY)
    space.iterations = solver.iterations
    space.collision_slop = solver.slop_cm
    space.solver_mode = pymunk.SolverMode.AUTO if solver.mode == "auto" else pymunk.SolverMode.BASELINE
    return space


def _move_house(old: pymunk.Space, new: pymunk.Space, bodies: Sequence[pymunk.Body], shapes: dict[int, Any]) -> None:
    """As pymunk's `remove` and `add` would, in a third of the time."""
    source, target, home = old._space, new._space, weakref.ref(new)
    for shape in shapes.values():
        lib.cpSpaceRemoveShape(source, shape._shape)
    for body in bodies:
        lib.cpSpaceRemoveBody(source, body._body)
        _forget_overlaps(body)
        lib.cpSpaceAddBody(target, body._body)
        vars(body)["_space"] = home
    for number, shape in shapes.items():
        lib.cpSpaceSetShapeIDCounter(target, number)
        lib.cpSpaceAddShape(target, shape._shape)
        vars(shape)["_space"] = home
    new._shapes, new._bodies, old._shapes, old._bodies = old._shapes, old._bodies, {}, {}


def _forget_overlaps(body: pymunk.Body) -> None:
    """A body keeps a hidden velocity that pushes it out of overlaps in the next step. This clears it."""
    lib.cpBodyUpdatePosition(body._body, 0.0)


def frame_of(body: pymunk.Body) -> tuple[complex, float]:
    position = lib.cpBodyGetPosition(body._body)
    return complex(position.x, position.y), lib.cpBodyGetAngle(body._body)


def values_of(body: pymunk.Body) -> BodyValues:
    local_centre, angle = body.center_of_gravity, body.angle
    # With the centre of gravity at the origin, the position is that centre. Setting the angle brings it up to date.
    body.center_of_gravity, body.angle = (0, 0), angle
    centre = body.position
    body.center_of_gravity, body.angle = local_centre, angle
    return BodyValues(body.mass, body.moment, local_centre, centre, angle, body.velocity, body.angular_velocity)


def set_values(body: pymunk.Body, values: BodyValues) -> None:
    own = body._body
    if body.body_type == pymunk.Body.DYNAMIC:
        lib.cpBodySetMass(own, values.mass)
        lib.cpBodySetMoment(own, values.moment)
    lib.cpBodySetCenterOfGravity(own, (0, 0))
    lib.cpBodySetPosition(own, values.centre)
    lib.cpBodySetCenterOfGravity(own, values.local_centre)
    lib.cpBodySetAngle(own, values.angle)
    lib.cpBodySetVelocity(own, values.velocity)
    lib.cpBodySetAngularVelocity(own, values.spin)


def set_mass(body: pymunk.Body, mass: float, moment: float, centre: complex) -> None:
    """pymunk keeps position and velocity at the centre of gravity, so both must follow it."""
    own, local = body._body, (centre.real, centre.imag)
    position, velocity = lib.cpBodyGetPosition(own), lib.cpBodyGetVelocityAtLocalPoint(own, local)
    lib.cpBodySetMass(own, mass)
    lib.cpBodySetMoment(own, moment)
    lib.cpBodySetCenterOfGravity(own, local)
    lib.cpBodySetPosition(own, position)
    lib.cpBodySetVelocity(own, velocity)


def set_turning(body: pymunk.Body, spin: float, pivot: complex) -> None:
    own = body._body
    centre = lib.cpBodyLocalToWorld(own, lib.cpBodyGetCenterOfGravity(own))
    lib.cpBodySetVelocity(own, (spin * (pivot.imag - centre.y), spin * (centre.x - pivot.real)))
    lib.cpBodySetAngularVelocity(own, spin)


def depth_of_overlap(one: pymunk.Shape, other: pymunk.Shape) -> float:
    """Shape.shapes_collide would do, but it fails on shapes that do not touch."""
    found = lib.cpShapesCollide(one._shape, other._shape)
    return max((-float(found.points[index].distance) for index in range(found.count)), default=0.0)
