"""What statics expects an action to do. Bots, hints and the static engine all ask here."""

import math
from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from threading import get_ident

from archsim.statics.balance import Statics
from archsim.statics.faces import BlockPlaces, lie_alike
from archsim.statics.piles import fullness, resting_place
from archsim.toy.geometry import Geometry
from archsim.toy.position.contents import Contents, Spot

_kept = lru_cache(maxsize=32)(Statics)


def shared_statics(geometry: Geometry, lie: BlockPlaces | None = None) -> Statics:
    """A solver gets faster as it is used, so all who can should share one."""
    return _kept(geometry, lie)


def recent_statics(geometry: Geometry, lie: BlockPlaces | None) -> Statics:
    """For frame after frame. A slipped arch trembles, and a solver made afresh for each lie would treble the cost."""
    latest = _latest_lie(geometry, get_ident())
    if lie and not (latest and lie_alike(geometry, lie, latest[0])):
        latest.append(lie)
    return shared_statics(geometry, latest[0] if lie else None)


@lru_cache(maxsize=8)
def _latest_lie(_geometry: Geometry, _thread: int) -> deque[BlockPlaces]:
    return deque(maxlen=1)


class Forecast:
    """A position that can be played on in thought. `margin` is the least met since it began."""

    def __init__(
        self, contents: Contents, tilt: float, margin: float = math.inf, lie: BlockPlaces | None = None
    ) -> None:
        self.contents, self.tilt, self.margin, self.lie = contents, tilt, margin, lie

    def placing(self, piece: int, cup: int, across: float = 0.0) -> "Forecast":
        contents = self.contents.copy()
        place = resting_place(contents, cup, piece, across, fullness(contents, cup))
        contents.put(piece, cup, Spot(place, 0.0))
        return self._swung(contents)

    def placing_all(self, pieces: Iterable[int], cup: int) -> "Forecast":
        forecast = self
        for piece in pieces:
            forecast = forecast.placing(piece, cup)
        return forecast

    def emptying(self, cup: int) -> "Forecast":
        contents = self.contents.copy()
        for piece in list(contents.spots[cup]):
            contents.take(piece)
        return self._swung(contents)

    def unchanged(self) -> "Forecast":
        return self._swung(self.contents)

    def _swung(self, contents: Contents) -> "Forecast":
        statics = shared_statics(contents.geometry, self.lie)
        margin, swing = statics.swing_margin(statics.loads(contents), self.tilt)
        return Forecast(contents, swing.rest, min(self.margin, margin), self.lie)
