"""One cup in a space of its own, where a new piece settles on its pile without the arch being stepped."""

import pymunk

from archsim.physics.accuracy import Solver
from archsim.physics.bodies import shapes
from archsim.physics.bodies.pieces import STILL_CM
from archsim.physics.bodies.space import Space
from archsim.statics.balance import down_at
from archsim.toy.contents import Spot
from archsim.toy.geometry import GRAVITY, Geometry

MAX_TICKS = 30  # a piece that still moves after this many is left to the whole world


class LoneCup:
    """The cup, the neighbours' adjoining walls and the earlier pieces all stay put.

    The pile only ever grows, in its own order, so a drop comes out the same in a cup that was made afresh.
    """

    def __init__(self, geometry: Geometry, cup: int, solver: Solver) -> None:
        self._geometry, self._cup = geometry, cup
        self._space = Space(solver)
        self._space.add_shapes(0, shapes.lone_cup_walls(geometry, cup, self._space.pymunk.static_body))
        self._pile: list[tuple[int, Spot]] = []
        self._dropped: dict[int, tuple[pymunk.Body, list[pymunk.Shape]]] = {}  # kept, to join the pile

    def can_grow_into(self, pile: list[tuple[int, Spot]]) -> bool:
        return pile[: len(self._pile)] == self._pile

    def drop(self, pile: list[tuple[int, Spot]], piece: int, spot: Spot, cup_angle: float) -> tuple[Spot, bool] | None:
        """Where a released piece comes to rest, and True; or where it has left the cup for good, and False."""
        space = self._space
        for earlier, its_spot in pile[len(self._pile) :]:
            body, outline = self._dropped.get(earlier) or shapes.piece(self._geometry, earlier)
            body.body_type = pymunk.Body.STATIC
            self._add(earlier, its_spot, body, outline)
        self._pile = pile
        body, outline = self._dropped[piece] = shapes.piece(self._geometry, piece)
        self._add(piece, spot, body, outline)
        down = GRAVITY * down_at(cup_angle)
        space.pymunk.gravity = (down.real, down.imag)
        landing = self._landing(body, spot, self._geometry.shapes[piece].radius)
        space.remove_shapes(outline)
        space.pymunk.remove(body)
        return landing

    def _landing(self, body: pymunk.Body, spot: Spot, radius: float) -> tuple[Spot, bool] | None:
        beyond = self._geometry.blocks[self._cup].hull[2].real + self._geometry.toy.arch.wall_cm + radius
        path = [spot]
        for _ in range(2 * MAX_TICKS):
            self._space.step(self._space.tick_steps // 2)
            path.append(spot := Spot(complex(*body.position), body.angle))
            if abs(spot.position.real) > beyond:
                return spot, False
            # Dead still for a moment; or, for a wedged piece that trembles, still by the whole world's test.
            if _shift(path[-2], spot, radius) < STILL_CM / 10 or (
                len(path) > 4 and all(_shift(old, spot, radius) < STILL_CM for old in path[-5:-1:2])
            ):
                return spot, True
        return None

    def _add(self, piece: int, spot: Spot, body: pymunk.Body, outline: list[pymunk.Shape]) -> None:
        body.angle, body.position = spot.angle, (spot.position.real, spot.position.imag)
        self._space.add_body(body)
        self._space.add_shapes(shapes.piece_number(piece), outline)


def _shift(before: Spot, after: Spot, radius: float) -> float:
    return abs(after.position - before.position) + abs(after.angle - before.angle) * radius
