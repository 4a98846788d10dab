"""One cup in a space of its own, where its pile settles or is tried at other angles without the arch being stepped."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Self

import pymunk

from archsim.physics.accuracy import Solver
from archsim.physics.bodies import shapes
from archsim.physics.bodies.pieces import STILL_CM, shift_cm
from archsim.physics.bodies.sandbox import Sandbox, SandboxPart
from archsim.physics.spares import Spares
from archsim.statics.balance import down_at
from archsim.toy.geometry import GRAVITY, Geometry
from archsim.toy.position.contents import Spot

MAX_TICKS = 30  # a pile that still moves after this many is left to the whole world
SETTLING_TICKS = 12  # a piece that has been put down and still moves after this many is not lying safely
LOOKS_PER_TICK = 3
# A piece has stopped once it is slower than this at two looks in a row. One that starts to topple is faster by then.
STOPPED_CM_S = 0.05
# It must also move less than this between the two: a piece that has sunk into a wall is pushed out without any speed.
PUSHED_OUT_CM = 0.005
# A pile stands if no piece is pulled harder than a tilt of this many radians too much would pull it.
LEEWAY = 0.008
BALANCED = LEEWAY * GRAVITY
# While each trial leaves less than this share of the last one's pull, the solver is still finding the forces.
CONVERGING = 0.7
Pile = Iterable[tuple[int, Spot]]
_ORIGIN = Spot(0j, 0.0)


def drop(
    geometry: Geometry, solver: Solver, cup: int, cup_angle: float, pile: Pile, piece: int, release: Spot
) -> tuple[Spot, bool] | None:
    """Where a piece comes to rest on a pile that is held still, and True; or where it has left the cup, and False."""
    with filled(geometry, solver, cup, pile) as lone_cup:
        return lone_cup.drop(piece, release, cup_angle)


def filled(geometry: Geometry, solver: Solver, cup: int, pile: Pile) -> "LoneCup":
    """A cup with these pieces held still in it, for one `with` block."""
    lone_cup = _spares(geometry, solver).borrow()
    lone_cup.fill(cup, pile)
    return lone_cup


@lru_cache(maxsize=16)
def _spares(geometry: Geometry, solver: Solver) -> Spares["LoneCup"]:
    """Making a lone cup's shapes costs more than a drop."""
    spares: Spares[LoneCup] = Spares(lambda: LoneCup(geometry, solver, spares))
    return spares


class LoneCup:
    """The cup and the neighbours' adjoining walls stay put. It is empty between uses."""

    def __init__(self, geometry: Geometry, solver: Solver, spares: Spares["LoneCup"]) -> None:
        self._geometry, self._sandbox, self._spares = geometry, Sandbox(solver), spares
        self._walls: dict[int, SandboxPart] = {}
        self._pieces: dict[int, SandboxPart] = {}
        self._cup = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error is None:
            self._sandbox.empty()
            self._spares.give_back(self)

    def fill(self, cup: int, pile: Pile) -> None:
        if cup not in self._walls:
            body = pymunk.Body(1, 1)
            self._walls[cup] = SandboxPart(body, shapes.lone_cup_walls(self._geometry, cup, body))
        self._cup = cup
        self._sandbox.add(self._walls[cup], _ORIGIN)
        for piece, spot in pile:
            self._sandbox.add(self._part(piece), spot)

    def drop(self, piece: int, release: Spot, cup_angle: float) -> tuple[Spot, bool] | None:
        """Where a released piece comes to rest, and True; or where it has left the cup for good, and False."""
        self._sandbox.add(self._part(piece), release, loose=True)
        ended = self.settle(cup_angle)
        return ended and (ended[0][0], ended[1])

    def loosen(self, count: int) -> None:
        """Stop holding this many pieces, the last of the pile."""
        self._sandbox.loosen(count)

    def settle(self, cup_angle: float) -> tuple[list[Spot], bool] | None:
        """Step the loose pieces until they rest, or one has left the cup. Give their spots, and whether all stayed."""
        sandbox, geometry = self._sandbox, self._geometry
        sandbox.set_gravity(GRAVITY * down_at(cup_angle))
        parts, steps = sandbox.loose, max(sandbox.tick_steps // LOOKS_PER_TICK, 1)
        wall = geometry.blocks[self._cup].hull.item(2).real + geometry.toy.arch.wall_cm
        path: list[list[Spot]] = []
        stopped_at: list[Spot] | None = None
        for look in range(1, LOOKS_PER_TICK * MAX_TICKS):
            sandbox.step(steps)
            before, stopped_at = stopped_at, self._spots_if_stopped()
            if before and stopped_at and self._within(PUSHED_OUT_CM, before, stopped_at):
                return stopped_at, True
            if look % LOOKS_PER_TICK == 0:
                path.append(spots := stopped_at or [part.spot() for part in parts])
                for spot, part in zip(spots, parts, strict=True):
                    if abs(spot.position.real) > wall + part.radius_cm:
                        return spots, False
                # A wedged piece trembles, but is still by the whole world's test.
                if len(path) > 2 and all(self._within(STILL_CM, earlier, spots) for earlier in path[-3:-1]):
                    return spots, True
        return None

    def last_at_rest(self, cup_angle: float, within_cm: float) -> Spot | None:
        """Where the last loose piece soon comes to rest; None if it does not, or goes further than this."""
        sandbox, part = self._sandbox, self._sandbox.loose[-1]
        sandbox.set_gravity(GRAVITY * down_at(cup_angle))
        start = before = part.spot()
        for tick in range(SETTLING_TICKS):
            sandbox.step(sandbox.tick_steps)
            now = part.spot()
            if abs(now.position - start.position) > within_cm:
                return None
            if tick and shift_cm(before, now, part.radius_cm) < PUSHED_OUT_CM:
                return now
            before = now
        return None

    def stands(self, cup_angle: float) -> bool:
        """Whether the loose pieces' contacts can hold them all still at this angle."""
        self._sandbox.set_gravity(GRAVITY * down_at(cup_angle))
        before, pull = math.inf, self._sandbox.unbalanced()
        while BALANCED < pull < CONVERGING * before:
            before, pull = pull, self._sandbox.unbalanced()
        return pull <= BALANCED

    def _spots_if_stopped(self) -> list[Spot] | None:
        for part in self._sandbox.loose:
            if part.speed() >= STOPPED_CM_S:
                return None
        return [part.spot() for part in self._sandbox.loose]

    def _within(self, limit_cm: float, before: list[Spot], after: list[Spot]) -> bool:
        for one, other, part in zip(before, after, self._sandbox.loose, strict=True):
            if shift_cm(one, other, part.radius_cm) >= limit_cm:
                return False
        return True

    def _part(self, piece: int) -> SandboxPart:
        if piece not in self._pieces:
            self._pieces[piece] = SandboxPart(*shapes.piece(self._geometry, piece), self._geometry.shapes[piece].radius)
        return self._pieces[piece]
