"""A piece in a soft grip: an ordinary body, which springs pull towards a path."""

import math
from statistics import fmean
from typing import NamedTuple

import pymunk

from archsim.physics.bodies.one_body import BodyValues, values_of
from archsim.toy.geometry import GRAVITY, Geometry
from archsim.toy.position.paths import HandPath, Waypoint
from archsim.toy.position.poses import Grip

# The grip stretches this far under a piece of the toy's mean mass, so lowering the hand this far past the first touch
# hands that weight over. Stiffer leaves no room for care; softer feels like a rubber band.
SAG_CM = 0.4
# The pull stops growing here, at some seven times that weight. More could squeeze a piece through a wall.
MOST_STRETCH_CM, MOST_TWIST_RAD = 3.0, 1.0
# No corner of a held piece moves further in a step than this share of the thinnest wall: collisions are not swept.
WALL_SHARE, TOP_SPEED_CM_S = 0.4, 45.0
# The grip's natural frequency is at least SLOWEST radians a second, or the piece would lag behind the pointer,
# and at most FASTEST_PER_STEP radians a step, or it could not be stepped.
SLOWEST, FASTEST_PER_STEP = 20.0, 0.25
TOUCHING = 0.03  # A piece is in the air if all else pushes on it with less than this share of its weight.


class HandSnapshot(NamedTuple):
    piece: int
    cup: int
    path: tuple[Waypoint, ...]
    longest_s: float
    steps: int
    turns: float
    body: BodyValues


def sag_cm(geometry: Geometry, piece: int) -> float:
    """How far the grip stretches under this piece's weight. The grip is equally stiff for every piece."""
    return SAG_CM * geometry.piece_masses[piece] / fmean(geometry.piece_masses)


class Hand:
    """A soft grip on one piece. It bears the weight, so the path is where the piece would be if it touched nothing."""

    def __init__(
        self,
        geometry: Geometry,
        piece: int,
        cup: int,
        body: pymunk.Body,
        path: HandPath,
        step_s: float,
        longest_s: float,
    ) -> None:
        self.piece, self.cup, self.body, self.path = piece, cup, body, path
        self.steps = 0
        # A piece that is taken up where it lies may have rolled over any number of times.
        self.turns = math.tau * round((body.angle - path.at(0)[1]) / math.tau)
        self._step_s, self._longest_s = step_s, longest_s
        self._mass, self._moment, radius = body.mass, body.moment, geometry.shapes[piece].radius
        stiffness = self._mass * GRAVITY / sag_cm(geometry, piece)
        self._rate, self._turn_rate = (
            min(max(math.sqrt(ratio), SLOWEST), FASTEST_PER_STEP / step_s)
            for ratio in (stiffness / self._mass, stiffness * radius**2 / self._moment)
        )
        thinnest = min(geometry.toy.arch.wall_cm, geometry.toy.arch.floor_cm)
        self.top_speed = min(WALL_SHARE * thinnest / step_s, TOP_SPEED_CM_S)
        self._top_spin = self.top_speed / (3 * radius)

    @property
    def may_step(self) -> bool:
        """Whether the path reaches to the end of the next step."""
        elapsed_s = (self.steps + 1) * self._step_s
        return elapsed_s <= self._longest_s and self.path.known_until(elapsed_s)

    @property
    def opens(self) -> bool:
        return not self.may_step and (self.path.closed or (self.steps + 1) * self._step_s > self._longest_s)

    def pull(self) -> None:
        """Set the force for the next step: critically damped springs, held to a top speed."""
        self.steps += 1
        body, step_s = self.body, self._step_s
        stretch, twist = self._stretch()
        velocity, spin = complex(*body.velocity), body.angular_velocity
        wanted = velocity + step_s * self._rate * (self._rate * stretch - 2 * velocity)
        wanted_spin = spin + step_s * self._turn_rate * (self._turn_rate * twist - 2 * spin)
        force = self._mass * ((_within(wanted, self.top_speed) - velocity) / step_s + 1j * GRAVITY)
        body.force = (force.real, force.imag)
        body.torque = self._moment * (_within(wanted_spin, self._top_spin).real - spin) / step_s

    def grip(self) -> Grip:
        position, angle = self.path.at(self.steps * self._step_s)
        impulses: list[complex] = []
        self.body.each_arbiter(lambda arbiter: impulses.append(complex(*arbiter.total_impulse)))
        push_g = sum(impulses) / (self._step_s * GRAVITY)
        touching = sum(map(abs, impulses)) / (self._step_s * GRAVITY) > TOUCHING * self._mass
        return Grip(
            piece=self.piece,
            pose=(position.real, position.imag, math.degrees(angle + self.turns)),
            press_g=(-push_g.real, -push_g.imag),
            touching=touching,
            held_s=self.steps * self._step_s,
        )

    def snapshot(self) -> HandSnapshot:
        path, body = tuple(self.path), values_of(self.body)
        return HandSnapshot(self.piece, self.cup, path, self._longest_s, self.steps, self.turns, body)

    def _stretch(self) -> tuple[complex, float]:
        position, angle = self.path.at(self.steps * self._step_s)
        stretch = _within(position - complex(*self.body.position), MOST_STRETCH_CM)
        return stretch, _within(angle + self.turns - self.body.angle, MOST_TWIST_RAD).real


def _within(value: complex, limit: float) -> complex:
    size = abs(value)
    return value if size <= limit else value * (limit / size)
