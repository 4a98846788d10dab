"""A pymunk space that is stepped in blocks and read in bulk.

pymunk's batch interface is experimental and its C step is private, so both are used here alone.
"""

from itertools import repeat

import numpy as np
import pymunk
import pymunk.batch as batch
from pymunk._chipmunk_cffi import lib

from archsim.physics.accuracy import TICK_S, Solver
from archsim.toy.geometry import GRAVITY
from archsim.toy.plane import Floats

PYMUNK_VERSION = pymunk.version
_POSE = batch.BodyFields.ANGLE | batch.BodyFields.POSITION
_MOTION = _POSE | batch.BodyFields.VELOCITY | batch.BodyFields.ANGULAR_VELOCITY
_CONTACT = batch.ArbiterFields.BODY_A_ID | batch.ArbiterFields.BODY_B_ID | batch.ArbiterFields.TOTAL_IMPULSE
ANGLE, X, Y = 0, 1, 2  # the columns of a read


class _Buffer(batch.Buffer):
    """pymunk never frees a buffer's arrays, which would leak a little with every world."""

    def __del__(self) -> None:
        lib.pmFloatArrayFree(self._float_arr)
        lib.pmIntArrayFree(self._int_arr)


class Space:
    def __init__(self, solver: Solver) -> None:
        self.space = space = pymunk.Space()
        space.gravity = (0, -GRAVITY)
        space.iterations = solver.iterations
        space.collision_slop = solver.slop_cm
        space.solver_mode = pymunk.SolverMode.AUTO if solver.mode == "auto" else pymunk.SolverMode.BASELINE
        self.tick_steps = round(solver.steps_per_s * TICK_S)
        self.step_s = 1 / solver.steps_per_s
        self.steps = 0
        self.pull: tuple[pymunk.Body, float] | None = None  # a steady upward force on one body
        self._buffer = _Buffer()

    def step(self, count: int) -> None:
        step, space, step_s = lib.cpSpaceStep, self.space._space, self.step_s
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
        self.space._removed_shapes.clear()

    def warm_up(self, count: int, iterations: int) -> None:
        """Let contact forces that start at zero, or are stale, build up without a jolt."""
        usual, self.space.iterations = self.space.iterations, iterations
        self.step(count)
        self.space.iterations = usual

    def read(self) -> Floats:
        """Angle, x and y of each body. Moving bodies come first, in the order of `body_ids`."""
        return self._floats(_POSE).reshape(-1, 3)

    def body_ids(self) -> list[int]:
        self._buffer.clear()
        batch.get_space_bodies(self.space, batch.BodyFields.BODY_ID, self._buffer)
        return memoryview(self._buffer.int_buf()).cast("P").tolist()

    def put_at_rest(self, poses: Floats) -> None:
        """Set the poses of all bodies, laid out as `read` gives them, and stop them."""
        motion = np.zeros((len(poses), 6))
        motion[:, :3] = poses
        self._floats(_MOTION)
        np.frombuffer(self._buffer.float_buf())[:] = motion.ravel()
        batch.set_space_bodies(self.space, _MOTION, self._buffer)

    def pressing_pairs(self) -> set[tuple[int, int]]:
        """The ids of bodies that press on each other, both ways round."""
        self._buffer.clear()
        batch.get_space_arbiters(self.space, _CONTACT, self._buffer)
        ids = np.frombuffer(self._buffer.int_buf(), dtype=np.uintp).reshape(-1, 2)
        pressing = ids[np.frombuffer(self._buffer.float_buf()).reshape(-1, 2).any(axis=1)].tolist()
        return {(a, b) for a, b in pressing} | {(b, a) for a, b in pressing}

    def _floats(self, fields: batch.BodyFields) -> Floats:
        self._buffer.clear()
        batch.get_space_bodies(self.space, fields, self._buffer)
        return np.frombuffer(self._buffer.float_buf()).copy()


def depth_of_overlap(one: pymunk.Shape, other: pymunk.Shape) -> float:
    """Shape.shapes_collide would do, but it fails on shapes that do not touch."""
    found = lib.cpShapesCollide(one._shape, other._shape)
    return max((-float(found.points[index].distance) for index in range(found.count)), default=0.0)
