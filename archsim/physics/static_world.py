"""The static engine: a world in which nothing is stepped and every result is an estimate."""

import cmath
import math
from collections.abc import Iterable

import numpy as np

from archsim.base.errors import IllegalAction
from archsim.physics.simulator import Motion, Rest
from archsim.physics.static_fall import foreseen_collapse
from archsim.statics.forecast import shared_statics
from archsim.statics.piles import fullness, resting_place
from archsim.statics.quick_loads import QuickLoads
from archsim.toy.geometry import geometry_of
from archsim.toy.position.contents import Contents, Spot
from archsim.toy.position.placing import Frame
from archsim.toy.position.poses import Poses, as_built, frame_of
from archsim.toy.shape.plane import moved
from archsim.toy.spec.model import Toy

OVERFLOWING = 1.0  # a piece put on a pile this full is taken to fall off
_STANDS = Rest(None, True, 0.0)


class StaticWorld:
    """Plays out what a `Forecast` expects, but faster, since it never works out how large a margin is.

    The arch falls when no margin is left at some point of the base's swing. Unlike a forecast, it lets the arch
    survive the knock of a base that strikes the table.
    """

    def __init__(self, toy: Toy) -> None:
        self.toy = toy
        self.contents = Contents(geometry_of(toy))
        self._statics = shared_statics(self.contents.geometry)
        self._loads = QuickLoads.of(self._statics, self.contents)
        self._tilt = 0.0
        self.set_up = self.wait_for_rest()

    def copy(self) -> "StaticWorld":
        twin = object.__new__(StaticWorld)
        vars(twin).update(vars(self), contents=self.contents.copy(), _loads=self._loads.copy())
        return twin

    @property
    def tilt_deg(self) -> float:
        return math.degrees(self._tilt)

    def poses(self) -> Poses:
        level, radius = as_built(self.contents.geometry), self.toy.base.rolling_radius_cm
        for piece, cup in self.contents.owners.items():
            point = moved(np.array([self.contents.spots[cup][piece].position]), *frame_of(level.blocks[cup]))[0]
            level.pieces[piece] = point.real, point.imag, level.blocks[cup, 2]
        for rows in (level.base[None], level.blocks, level.pieces):
            points = moved(rows[:, 0] + 1j * (rows[:, 1] - radius), radius * (1j - self._tilt), self._tilt)
            rows[:] = np.column_stack([points.real, points.imag, rows[:, 2] + self.tilt_deg])
        return level

    def frames(self) -> list[Frame]:
        radius, tilt = self.toy.base.rolling_radius_cm, self._tilt
        turn = cmath.rect(1.0, tilt)
        base = radius * (1j - tilt - 1j * turn)
        blocks = self.contents.geometry.blocks
        return [(base, tilt), *[(base + block.position * turn, block.angle + tilt) for block in blocks]]

    def place(
        self,
        piece: int,
        compartment: int,
        across_cm: float,
        up_cm: float | None,
        angle_deg: float,
        lower: bool,
    ) -> None:
        full = fullness(self.contents, compartment)
        if full < OVERFLOWING:
            place = resting_place(self.contents, compartment, piece, across_cm, full)
            self.contents.put(piece, compartment, Spot(place, 0.0))
            self._loads.add(compartment, self.contents.geometry.piece_masses[piece], place)

    def take_out(self, pieces: Iterable[int]) -> None:
        for piece in pieces:
            self.contents.take(piece)
        self._loads = QuickLoads.of(self._statics, self.contents)

    def hold(self, piece: int, compartment: int, path: object, longest_s: float) -> None:
        raise IllegalAction("The static engine cannot judge a held piece.")

    def bump(self, speed_cm_s: float) -> None:
        raise IllegalAction("The static engine cannot judge a bump.")

    def coming_to_rest(self) -> Motion[Rest]:
        yield from ()
        return self.wait_for_rest()

    def wait_for_rest(self) -> Rest:
        swing = self._loads.swing(self._tilt)
        if self._loads.has_margin(0.0, *swing.worst_tilts(self._tilt)):
            self._tilt = swing.rest
            return _STANDS
        return Rest(foreseen_collapse(self._statics, self._loads, self._tilt), False, 0.0)
