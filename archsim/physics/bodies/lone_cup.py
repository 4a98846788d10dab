"""One cup in a space of its own, where a new piece settles on its pile without the arch being stepped."""

import math

import pymunk

from archsim.physics.accuracy import Solver
from archsim.physics.bodies import shapes as parts
from archsim.physics.bodies.pieces import STILL_CM
from archsim.physics.bodies.space import Space
from archsim.toy.contents import Contents, Spot
from archsim.toy.geometry import GRAVITY

MAX_BLOCKS = 30  # a piece that still moves after this many is left to the whole world


class LoneCup:
    """The cup, the neighbours' adjoining walls and the earlier pieces all stay put."""

    def __init__(self, contents: Contents, cup: int, solver: Solver) -> None:
        self._contents, self._cup, self._geometry = contents, cup, contents.geometry
        self._engine = Space(solver)
        space = self._engine.space
        self._walls = parts.lone_cup_walls(self._geometry, cup, space.static_body)
        space.add(*self._walls)
        self._pile: dict[int, tuple[Spot, pymunk.Body, list[pymunk.Shape]]] = {}

    def drop(self, piece: int, cup_angle: float) -> tuple[Spot, bool] | None:
        """Where a released piece comes to rest, and True; or where it has left the cup for good, and False."""
        engine, space = self._engine, self._engine.space
        spots = dict(self._contents.spots[self._cup])
        spot = spots.pop(piece)
        self._lay_out(spots)
        body, shapes = self._add(piece, spot, pymunk.Body.DYNAMIC)
        space.gravity = (-GRAVITY * math.sin(cup_angle), -GRAVITY * math.cos(cup_angle))
        radius = self._geometry.shapes[piece].radius
        beyond = self._geometry.blocks[self._cup].hull[2].real + self._geometry.toy.arch.wall_cm + radius
        path = [spot]
        for _ in range(2 * MAX_BLOCKS):
            engine.step(engine.tick_steps // 2)
            path.append(spot := Spot(complex(*body.position), body.angle))
            if abs(spot.position.real) > beyond:
                space.remove(*shapes, body)
                return spot, False
            # Dead still for a moment; or, for a wedged piece that trembles, still by the whole world's test.
            if _shift(path[-2], spot, radius) < STILL_CM / 10 or (
                len(path) > 4 and all(_shift(old, spot, radius) < STILL_CM for old in path[-5:-1:2])
            ):
                body.body_type = pymunk.Body.STATIC
                self._pile[piece] = spot, body, shapes
                return spot, True
        space.remove(*shapes, body)
        return None

    def _lay_out(self, spots: dict[int, Spot]) -> None:
        for piece, (spot, body, shapes) in list(self._pile.items()):
            if spots.get(piece) != spot:
                self._engine.space.remove(*shapes, body)
                del self._pile[piece]
        for piece, spot in spots.items():
            if piece not in self._pile:
                self._pile[piece] = spot, *self._add(piece, spot, pymunk.Body.STATIC)

    def _add(self, piece: int, spot: Spot, kind: int) -> tuple[pymunk.Body, list[pymunk.Shape]]:
        body, shapes = parts.piece(self._geometry, piece)
        body.body_type = kind
        body.angle, body.position = spot.angle, (spot.position.real, spot.position.imag)
        self._engine.space.add(body, *shapes)
        return body, shapes


def _shift(before: Spot, after: Spot, radius: float) -> float:
    return abs(after.position - before.position) + abs(after.angle - before.angle) * radius
