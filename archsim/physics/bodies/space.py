"""A pymunk space that is stepped in bulk, read in bulk, and can be made to forget its past.

pymunk's batch interface is experimental and its C functions are private: only this, `sandbox` and `one_body` use them.
"""

import cmath
import math
import weakref
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

import numpy as np
import pymunk
import pymunk.batch as batch
from pymunk._chipmunk_cffi import ffi, lib

from archsim.physics.accuracy import TICK_S, Solver, WarmUp
from archsim.physics.bodies.one_body import forget_overlaps
from archsim.toy.geometry import GRAVITY
from archsim.toy.shape.plane import Floats

PYMUNK_VERSION = pymunk.version
_POSE = batch.BodyFields.ANGLE | batch.BodyFields.POSITION
_MOTION = _POSE | batch.BodyFields.VELOCITY | batch.BodyFields.ANGULAR_VELOCITY
_CONTACT = batch.ArbiterFields.BODY_A_ID | batch.ArbiterFields.BODY_B_ID | batch.ArbiterFields.TOTAL_IMPULSE
_GET_BODY = ffi.addressof(lib, "pmSpaceBodyGetIteratorFuncBatched")
_SET_BODY = ffi.addressof(lib, "pmSpaceBodySetIteratorFuncBatched")
ANGLE, X, Y = 0, 1, 2  # the columns of a reading
NO_ARM = 1e-12  # share of a length that is only rounding; a force this near a centre of mass turns nothing
INSTANT_S = 1e-30  # a step this short finds the contacts and moves nothing

BodyReadings = list[list[float]]  # a reading. For so few numbers, plain Python is faster than numpy
# By the numbers of two shapes and the corners that touch: the last step's impulse across and along the contact.
Impulses = dict[tuple[int, int, int], tuple[float, float]]


class _Buffer(batch.Buffer):
    """pymunk never frees a buffer's arrays, which would leak a little with every world."""

    def __del__(self) -> None:
        lib.pmFloatArrayFree(self._float_arr)
        lib.pmIntArrayFree(self._int_arr)


class _Batch:
    """Some fields of all bodies at once, as `batch.get_space_bodies` gives them, from a request that is made once."""

    def __init__(self, fields: batch.BodyFields, columns: int) -> None:
        self._buffer, self._columns = _Buffer(), columns
        self._floats, self._request = self._buffer._float_arr, ffi.new("pmBatchedData *")
        self._request.fields = fields.value
        self._request.floatArray, self._request.intArray = self._floats, self._buffer._int_arr

    def get(self, space: pymunk.Space) -> Floats:
        """A view of the buffer, which is valid only until the next call."""
        floats = self._floats
        floats.num = 0
        lib.cpSpaceEachBody(space._space, _GET_BODY, self._request)
        return np.ndarray((floats.num // self._columns, self._columns), buffer=ffi.buffer(floats.arr, 8 * floats.num))

    def put_back(self, space: pymunk.Space) -> None:
        self._floats.num = 0
        lib.cpSpaceEachBody(space._space, _SET_BODY, self._request)


class Space:
    """Each shape has a number that never changes, so that a contact can be found again in another space.

    The solver's lengths are multiplied by `scale`, and its times by the root of that, the `pace`. An arch that is
    `scale` times as large then goes through the same steps, only more slowly.
    """

    def __init__(self, solver: Solver, scale: float = 1.0) -> None:
        self.solver, self.scale, self.pace = solver, scale, math.sqrt(scale)
        self.pymunk = empty_space(solver, scale)
        self.tick_steps = round(solver.steps_per_s * TICK_S)
        self.step_s = self.pace / solver.steps_per_s
        self.steps = 0
        self.stride = 1  # so many steps are taken as one
        self.pull: tuple[pymunk.Body, float, complex] | None = None  # a steady upward force, at a place on one body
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
        """Iterations in each step. Renewing the space sets them back to the solver's."""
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
        forget_overlaps(body)
        self.pymunk.add(body)

    def step(self, count: int) -> None:
        step, space, step_s = lib.cpSpaceStep, self.pymunk._space, self.step_s * self.stride
        strides = (self.steps + count) // self.stride - self.steps // self.stride
        if self.pull:
            pulled, upwards, place = self.pull
            body, force, arm = pulled._body, (0.0, upwards), place - complex(*pulled.center_of_gravity)
            has_arm = abs(arm) > NO_ARM * abs(place)
            for _ in repeat(None, strides):
                lib.cpBodySetForce(body, force)
                if has_arm:
                    lib.cpBodySetTorque(body, (arm * cmath.rect(upwards, lib.cpBodyGetAngle(body))).real)
                step(space, step_s)
        else:
            for _ in repeat(None, strides):
                step(space, step_s)
        self.steps += count
        # As Space.step does: removed shapes are kept alive until the next step.
        self.pymunk._removed_shapes.clear()

    def step_pushed(self, down: complex, pushes: Sequence[float]) -> None:
        """A step for each of the table's accelerations. In its frame they show as gravity, beside `down`."""
        step, set_gravity, space, step_s = lib.cpSpaceStep, lib.cpSpaceSetGravity, self.pymunk._space, self.step_s
        for push in pushes:
            set_gravity(space, (down.real - push, down.imag))
            step(space, step_s)
        self.steps += len(pushes)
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

    def set_stride(self, stride: int) -> None:
        """Take this many steps as one, until the space is renewed. A power of two keeps the impulses exact."""
        if stride != self.stride:
            longer, self.stride = stride / self.stride, stride
            for _, contact in self._contacts():
                contact.jnAcc, contact.jtAcc = longer * contact.jnAcc, longer * contact.jtAcc
            lib.cpSpaceSetCurrentTimeStep(self.pymunk._space, stride * self.step_s)

    def impulses(self) -> Impulses:
        if self.inherited is not None:
            return self.inherited
        stride = self.stride
        return {key: (contact.jnAcc / stride, contact.jtAcc / stride) for key, contact in self._contacts()}

    def renew(self, bodies: Sequence[pymunk.Body], constraints: Sequence[pymunk.Constraint]) -> None:
        """Move all bodies, in this order, and their shapes to a new pymunk space, with new constraints.

        pymunk solves contacts in an order that depends on all that its space has been through, and no copy
        can reproduce that. After this, motion depends only on the bodies' values and the contacts' impulses.
        """
        old, impulses = self.pymunk, self.impulses()
        self.pymunk, self.inherited, self.stride = empty_space(self.solver, self.scale), None, 1
        self.pymunk.gravity = old.gravity
        old.remove(*old.constraints)
        _move_to_new_space(old, self.pymunk, bodies, dict(sorted(self.shapes.items())))
        self.pymunk.add(*constraints)
        lib.cpSpaceStep(self.pymunk._space, INSTANT_S)
        for key, contact in self._contacts():
            contact.jnAcc, contact.jtAcc = impulses.get(key, (0.0, 0.0))
        lib.cpSpaceSetCurrentTimeStep(self.pymunk._space, self.step_s)  # the step that those impulses belong to

    def read(self) -> BodyReadings:
        """A reading: angle, x and y of each body. Moving bodies come first, in the order of `body_ids`."""
        table: BodyReadings = self._poses.get(self.pymunk).tolist()
        return table

    def body_ids(self) -> list[int]:
        self._buffer.clear()
        batch.get_space_bodies(self.pymunk, batch.BodyFields.BODY_ID, self._buffer)
        return memoryview(self._buffer.int_buf()).cast("P").tolist()

    def put_at_rest(self, reading: BodyReadings) -> None:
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


def empty_space(solver: Solver, scale: float = 1.0) -> pymunk.Space:
    space = pymunk.Space()
    space.gravity = (0, -GRAVITY)
    space.iterations = solver.iterations
    space.collision_slop = solver.slop_cm * scale
    space.collision_bias **= 1 / math.sqrt(scale)  # it is a share of the overlap that is left after a second
    space.solver_mode = pymunk.SolverMode.AUTO if solver.mode == "auto" else pymunk.SolverMode.BASELINE
    return space


def _move_to_new_space(
    old: pymunk.Space, new: pymunk.Space, bodies: Sequence[pymunk.Body], shapes: dict[int, Any]
) -> None:
    """As pymunk's `remove` and `add` would, in a third of the time."""
    source, target, home = old._space, new._space, weakref.ref(new)
    for shape in shapes.values():
        lib.cpSpaceRemoveShape(source, shape._shape)
    for body in bodies:
        lib.cpSpaceRemoveBody(source, body._body)
        forget_overlaps(body)
        lib.cpSpaceAddBody(target, body._body)
        vars(body)["_space"] = home
    for number, shape in shapes.items():
        lib.cpSpaceSetShapeIDCounter(target, number)
        lib.cpSpaceAddShape(target, shape._shape)
        vars(shape)["_space"] = home
    new._shapes, new._bodies, old._shapes, old._bodies = old._shapes, old._bodies, {}, {}


def depth_of_overlap(one: pymunk.Shape, other: pymunk.Shape) -> float:
    """How far two shapes overlap, in cm. `Shape.shapes_collide` fails on shapes that do not touch."""
    found = lib.cpShapesCollide(one._shape, other._shape)
    return max((-float(found.points[index].distance) for index in range(found.count)), default=0.0)
