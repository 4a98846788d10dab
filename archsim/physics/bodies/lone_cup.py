"""One cup in a space of its own, where a new piece settles on its pile without the arch being stepped."""

from collections.abc import Iterable
from functools import lru_cache

import pymunk

from archsim.physics.accuracy import Solver
from archsim.physics.bodies import shapes
from archsim.physics.bodies.one_body import frame_of
from archsim.physics.bodies.pieces import STILL_CM, shift_cm
from archsim.physics.bodies.sandbox import Sandbox, ShapedBody
from archsim.physics.spares import Spares
from archsim.statics.balance import down_at
from archsim.toy.geometry import GRAVITY, Geometry
from archsim.toy.position.contents import Spot

MAX_TICKS = 30  # a piece that still moves after this many is left to the whole world
LOOKS_PER_TICK = 3
# A piece has stopped once it is slower than this at two looks in a row. One that starts to topple is faster by then.
STOPPED_CM_S = 0.05
# It must also move less than this between the two: a piece that has sunk into a wall is pushed out without any speed.
PUSHED_OUT_CM = 0.005
Pile = Iterable[tuple[int, Spot]]


def drop(
    geometry: Geometry, solver: Solver, cup: int, cup_angle: float, pile: Pile, piece: int, release: Spot
) -> tuple[Spot, bool] | None:
    """Where a released piece comes to rest, and True; or where it has left the cup for good, and False."""
    spares = _spares(geometry, solver)
    lone_cup = spares.borrow()
    landing = lone_cup.drop(cup, cup_angle, pile, piece, release)
    spares.give_back(lone_cup)
    return landing


@lru_cache(maxsize=16)
def _spares(geometry: Geometry, solver: Solver) -> Spares["LoneCup"]:
    """Making a lone cup's shapes costs more than a drop."""
    return Spares(lambda: LoneCup(geometry, solver))


class LoneCup:
    """The cup, the neighbours' adjoining walls and the earlier pieces all stay put. It is empty between drops."""

    def __init__(self, geometry: Geometry, solver: Solver) -> None:
        self._geometry, self._sandbox = geometry, Sandbox(solver)
        self._walls: dict[int, ShapedBody] = {}
        self._pieces: dict[tuple[int, bool], ShapedBody] = {}  # by number, and whether it moves

    def drop(self, cup: int, cup_angle: float, pile: Pile, piece: int, release: Spot) -> tuple[Spot, bool] | None:
        if cup not in self._walls:
            body = pymunk.Body(body_type=pymunk.Body.STATIC)
            self._walls[cup] = ShapedBody(body, shapes.lone_cup_walls(self._geometry, cup, body))
        dropped = self._part(piece, moves=True)
        parts = [(self._walls[cup], Spot(0j, 0.0))]
        parts += [(self._part(earlier, moves=False), spot) for earlier, spot in pile]
        self._sandbox.fill([*parts, (dropped, release)], GRAVITY * down_at(cup_angle))
        landing = self._landing(cup, dropped, release, self._geometry.shapes[piece].radius)
        self._sandbox.empty()
        return landing

    def _part(self, piece: int, moves: bool) -> ShapedBody:
        if (piece, moves) not in self._pieces:
            body, outline = shapes.piece(self._geometry, piece)
            if not moves:
                body.body_type = pymunk.Body.STATIC
            self._pieces[piece, moves] = ShapedBody(body, outline)
        return self._pieces[piece, moves]

    def _landing(self, cup: int, part: ShapedBody, spot: Spot, radius: float) -> tuple[Spot, bool] | None:
        sandbox, geometry = self._sandbox, self._geometry
        beyond = geometry.blocks[cup].hull.item(2).real + geometry.toy.arch.wall_cm + radius
        steps, path = max(sandbox.tick_steps // LOOKS_PER_TICK, 1), [spot]
        stopped_at: Spot | None = None
        for look in range(1, LOOKS_PER_TICK * MAX_TICKS):
            speed, spin = sandbox.step(steps, part)
            speed += spin * radius
            before, stopped_at = stopped_at, Spot(*frame_of(part.body)) if speed < STOPPED_CM_S else None
            if before and stopped_at and shift_cm(before, stopped_at, radius) < PUSHED_OUT_CM:
                return stopped_at, True
            if look % LOOKS_PER_TICK == 0:
                path.append(spot := stopped_at or Spot(*frame_of(part.body)))
                if abs(spot.position.real) > beyond:
                    return spot, False
                # A wedged piece trembles, but is still by the whole world's test.
                if len(path) > 2 and max(shift_cm(path[-3], spot, radius), shift_cm(path[-2], spot, radius)) < STILL_CM:
                    return spot, True
        return None
