"""The idle part of a swing takes fewer iterations: nothing is loose, and the arch is far from its limit."""

import math

from archsim.physics.bodies.pieces import Pieces
from archsim.statics.balance import Statics
from archsim.statics.tally import Tally

# Forces then change slowly, and each step starts from the last one's. With fewer, or longer steps, joints creep.
SHARE_OF_ITERATIONS = 0.3
AMPLE_MARGIN = 0.006  # of the arch's own weight; more than calls for a longer quiet
LOOK_AHEAD = math.radians(1.0)  # the margin must be ample this far to both sides, which a tick may not half cross
SOUND_CM = 0.1  # statics takes the blocks as built, so it is not trusted once one has moved further


class Easing:
    """For one wait."""

    def __init__(self, pieces: Pieces, statics: Statics) -> None:
        self._pieces, self._statics = pieces, statics
        self._tally: Tally | None = None
        self._last_tilt = math.inf
        self._judged = math.inf, False  # a tilt, and whether the margin is ample around it

    def is_idle(self, tilt: float, slip_cm: float) -> bool:
        """Asked before each tick."""
        slow, self._last_tilt = abs(tilt - self._last_tilt) < LOOK_AHEAD / 2, tilt
        if self._pieces.free or slip_cm > SOUND_CM:
            self._tally, self._judged = None, (math.inf, False)
            return False
        return slow and self._is_ample(tilt)

    def _is_ample(self, tilt: float) -> bool:
        if abs(tilt - self._judged[0]) > LOOK_AHEAD / 2:
            tally = self._tally = self._tally or Tally.of(self._statics, self._pieces.contents)
            geometry, ample_g = self._pieces.geometry, AMPLE_MARGIN * self._statics.arch_g
            off_its_end = geometry.toy.base.fixed or abs(tilt) + LOOK_AHEAD < geometry.stop_angle
            felt = tally.felt_tilt(tilt)
            self._judged = tilt, off_its_end and tally.keeps(ample_g, felt - LOOK_AHEAD, felt + LOOK_AHEAD)
        return self._judged[1]
