"""What statics expects a move to do. Bots, hints and warnings all ask a `Forecast`.

Two faster forms serve callers that cannot afford one, and the tests hold each against it: `BulkForecast` for the
expert's thousands of turns, and `StaticWorld`, which asks only whether the arch stands.
"""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from threading import get_ident
from typing import NamedTuple

from archsim.statics.balance import Statics
from archsim.statics.faces import BlockPlaces, barely_differ
from archsim.statics.piles import fullness, resting_place
from archsim.statics.quick_loads import QuickLoads
from archsim.statics.rocker import Swing
from archsim.statics.thrust import Thrust
from archsim.toy.geometry import Geometry
from archsim.toy.position.contents import Contents, Spot

_cached_statics = lru_cache(maxsize=32)(Statics)


def shared_statics(geometry: Geometry, places: BlockPlaces | None = None) -> Statics:
    """A solver gets faster as it is used, so all who can should share one."""
    return _cached_statics(geometry, places)


def recent_statics(geometry: Geometry, places: BlockPlaces | None) -> Statics:
    """For callers that ask every frame: the last solver is used again while the blocks only tremble.

    A slipped arch is never quite still, and a new solver for each frame would treble the cost.
    """
    latest = _latest_places(geometry, get_ident())
    if places and not (latest and barely_differ(geometry, places, latest[0])):
        latest.append(places)
    return shared_statics(geometry, latest[0] if places else None)


@lru_cache(maxsize=8)
def _latest_places(_geometry: Geometry, _thread: int) -> deque[BlockPlaces]:
    return deque(maxlen=1)


class LoadChange(NamedTuple):
    """One piece put on or one cup emptied, and the swing of the base that follows."""

    loads: QuickLoads
    start: float  # the tilt
    swing: Swing

    @property
    def steepest_tilt(self) -> float:
        return self.swing.steepest_tilt(self.start)

    def margin_g(self, at_most: float = math.inf) -> float:
        """The lesser margin of the two ends of the swing. It is at most 0 if the base strikes the table."""
        if self.swing.tips:
            at_most = min(at_most, 0.0)
        return self.loads.margin(self.swing.worst_tilts(self.start), at_most)


@dataclass(eq=False)
class Forecast:
    """A position that can be played on in thought. Each move gives a new forecast and leaves this one as it is."""

    contents: Contents
    tilt: float  # in radians, once the base is at rest
    places: BlockPlaces | None = None  # None if the blocks are where they were built
    changes: tuple[LoadChange, ...] = ()  # those that led here

    @property
    def statics(self) -> Statics:
        return shared_statics(self.contents.geometry, self.places)

    @cached_property
    def margin_g(self) -> float:
        """The least on the way here; infinite before the first move."""
        least_g = math.inf
        for change in reversed(self.changes):  # The last is mostly the worst, and the others then take less solving.
            least_g = change.margin_g(at_most=least_g)
        return least_g

    def worst_thrust(self) -> Thrust:
        """At the moment on the way here that has the least margin."""
        worst = min(self.changes, key=lambda change: (change.margin_g(), change.steepest_tilt))
        return self.statics.thrust(worst.loads.as_loads(), worst.steepest_tilt)

    def afresh(self) -> "Forecast":
        """The same position, with the margins on the way to it forgotten."""
        return replace(self, changes=())

    def placing(self, piece: int, cup: int, across_cm: float = 0.0) -> "Forecast":
        return self.placing_all((piece,), cup, across_cm)

    def placing_all(self, pieces: Iterable[int], cup: int, across_cm: float = 0.0) -> "Forecast":
        """Each piece in turn is guessed to come to rest on top of the cup's pile."""
        contents, loads, tilt, changes = self.contents.copy(), self._loads, self.tilt, self.changes
        for piece in pieces:
            place = resting_place(contents, cup, piece, across_cm, fullness(contents, cup))
            contents.put(piece, cup, Spot(place, 0.0))
            loads = loads.copy()
            loads.add(cup, contents.geometry.piece_masses[piece], place)
            swing = loads.swing(tilt)
            tilt, changes = swing.rest, (*changes, LoadChange(loads, tilt, swing))
        following = Forecast(contents, tilt, self.places, changes)
        following._loads = loads
        return following

    def placing_at(self, piece: int, cup: int, spot: Spot) -> "Forecast":
        contents = self.contents.copy()
        contents.put(piece, cup, spot)
        return self._changed_to(contents)

    def emptying(self, cup: int) -> "Forecast":
        return self.taking(self.contents.spots[cup])

    def taking(self, pieces: Iterable[int]) -> "Forecast":
        contents = self.contents.copy()
        for piece in pieces:
            contents.take(piece)
        return self._changed_to(contents)

    def unchanged(self) -> "Forecast":
        """The base is let go under the loads that it has."""
        return self._changed_to(self.contents)

    @cached_property
    def _loads(self) -> QuickLoads:
        return QuickLoads.of(self.statics, self.contents)

    def _changed_to(self, contents: Contents) -> "Forecast":
        loads = QuickLoads.of(self.statics, contents)
        change = LoadChange(loads, self.tilt, loads.swing(self.tilt))
        return Forecast(contents, change.swing.rest, self.places, (*self.changes, change))


def safest(forecasts: Iterable[Forecast]) -> Forecast:
    """The one with the largest margin; the first of equals."""
    return max(forecasts, key=lambda forecast: forecast.margin_g)
