"""Reading and setting one body, by pymunk's C functions where its own are too slow or round too much."""

from typing import NamedTuple

import pymunk
from pymunk._chipmunk_cffi import lib


class BodyValues(NamedTuple):
    """A body's state to the last bit. It avoids pymunk's `position`, which is rounded from the centre of gravity."""

    mass: float
    moment: float
    local_centre: tuple[float, float]
    centre: tuple[float, float]
    angle: float
    velocity: tuple[float, float]
    spin: float


def forget_overlaps(body: pymunk.Body) -> None:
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
