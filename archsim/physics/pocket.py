"""One cup in a space of its own, where a new piece settles without the arch being stepped."""

import math

import pymunk

from archsim.physics import parts
from archsim.physics.engine import Engine
from archsim.physics.pieces import STILL_CM
from archsim.physics.solver import Solver
from archsim.toy.contents import Contents, Spot
from archsim.toy.geometry import GRAVITY

MAX_BLOCKS = 30  # a pile that is still moving after this many goes to the whole world


class Pocket:
    def __init__(self, contents: Contents, cup: int, solver: Solver) -> None:
        self._contents, self._cup, self._geometry = contents, cup, contents.geometry
        self._block = self._geometry.blocks[cup]
        self._engine = Engine(solver)
        space = self._engine.space
        self._walls = parts.walls(self._block, space.static_body, self._geometry.toy.play.piece_friction)
        space.add(*self._walls)
        self._bodies: dict[int, tuple[pymunk.Body, list[pymunk.Shape]]] = {}
        self._left: dict[int, Spot] = {}

    def settle(self, cup_angle: float) -> bool:
        """Step the cup's pile to rest. If it leaves the cup or will not rest, change nothing and say so."""
        contents, engine, block = self._contents, self._engine, self._block
        before = dict(contents.spots[self._cup])
        self._lay_out(before)
        engine.space.gravity = (-GRAVITY * math.sin(cup_angle), -GRAVITY * math.cos(cup_angle))
        radii = [self._geometry.shapes[piece].radius for piece in self._bodies]
        spots = [before[piece] for piece in self._bodies]
        self._left = {}
        for _ in range(MAX_BLOCKS):
            engine.step(engine.block_steps)
            last, spots = spots, [Spot(complex(x, y), angle) for angle, x, y in engine.read()[:-1].tolist()]
            if any(abs(spot.position.real) > block.mouth_half_width for spot in spots):
                return False
            if all(
                abs(now.position - then.position) + abs(now.angle - then.angle) * radius < STILL_CM
                for now, then, radius in zip(spots, last, radii, strict=True)
            ):
                break
        else:
            return False
        self._left = dict(zip(self._bodies, spots, strict=True))
        for piece, spot in self._left.items():
            contents.put(piece, self._cup, spot)
        if not contents.overhung(self._cup):
            return True
        for piece, spot in before.items():
            contents.put(piece, self._cup, spot)
        return False

    def _lay_out(self, spots: dict[int, Spot]) -> None:
        space = self._engine.space
        if not self._bodies.keys() <= spots.keys():
            # All go, as removing only some would reorder the rest.
            for body, shapes in self._bodies.values():
                space.remove(*shapes, body)
            self._bodies, self._left = {}, {}
        for piece, spot in spots.items():
            if self._left.get(piece) == spot:
                continue
            new = piece not in self._bodies
            if new:
                self._bodies[piece] = parts.piece(self._geometry, piece)
            body, shapes = self._bodies[piece]
            body.angle, body.position = spot.angle, (spot.position.real, spot.position.imag)
            if new:
                space.add(body, *shapes)
            else:
                body.angular_velocity, body.velocity = 0, (0, 0)
