"""One cup in a space of its own, where a new piece settles on its pile without the arch being stepped."""

from collections.abc import Iterable
from functools import lru_cache

import pymunk

from archsim.physics.accuracy import Solver
from archsim.physics.bodies import shapes
from archsim.physics.bodies.one_body import frame_of
from archsim.physics.bodies.pieces import STILL_CM, shift_cm
from archsim.physics.bodies.sandbox import Sandbox, ShapedBody
from archsim.statics.balance import down_at
from archsim.toy.geometry import GRAVITY, Geometry
from archsim.toy.position.contents import Spot

MAX_TICKS = 30  # a piece that still moves after this many is left to the whole world
LOOKS_A_TICK = 3
STOPPED_CM_S = 0.05  # at two looks in a row. A piece that starts to topple is faster by then
PUSHED_OUT_CM = 0.005  # between them. A piece that has sunk into a wall is pushed out without any speed
Pile = Iterable[tuple[int, Spot]]


def drop(
    geometry: Geometry, solver: Solver, cup: int, cup_angle: float, pile: Pile, piece: int, release: Spot
) -> tuple[Spot, bool] | None:
    """Where a released piece comes to rest, and True; or where it has left the cup for good, and False."""
    idle = _idle(geometry, solver)
    try:
        lone_cup = idle.pop()
    except IndexError:
        lone_cup = LoneCup(geometry, solver)
    landing = lone_cup.drop(cup, cup_angle, pile, piece, release)
    idle.append(lone_cup)  # not if it was interrupted
    return landing


@lru_cache(maxsize=16)
def _idle(_geometry: Geometry, _solver: Solver) -> list["LoneCup"]:
    """Making shapes costs more than a drop, so every game and thread borrows from here."""
    return []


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
        steps, path = max(sandbox.tick_steps // LOOKS_A_TICK, 1), [spot]
        stopped_at: Spot | None = None
        for look in range(1, LOOKS_A_TICK * MAX_TICKS):
            speed, spin = sandbox.step(steps, part)
            speed += spin * radius
            before, stopped_at = stopped_at, Spot(*frame_of(part.body)) if speed < STOPPED_CM_S else None
            if before and stopped_at and shift_cm(before, stopped_at, radius) < PUSHED_OUT_CM:
                return stopped_at, True
            if look % LOOKS_A_TICK == 0:
                path.append(spot := stopped_at or Spot(*frame_of(part.body)))
                if abs(spot.position.real) > beyond:
                    return spot, False
                # A wedged piece trembles, but is still by the whole world's test.
                if len(path) > 2 and max(shift_cm(path[-3], spot, radius), shift_cm(path[-2], spot, radius)) < STILL_CM:
                    return spot, True
        return None
