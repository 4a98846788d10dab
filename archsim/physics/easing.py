"""Fewer iterations for the idle part of a swing: nothing is loose, and the arch is far from its limit."""

import math

from archsim.physics.bodies.pieces import Pieces
from archsim.statics.balance import Statics
from archsim.statics.tally import Tally

# Contact forces then change slowly, and each step starts from the last one's. With fewer, the joints creep.
SHARE = 0.3  # of the usual iterations
AMPLE_MARGIN = 0.015  # of the arch's own weight
LOOK_AHEAD = math.radians(1.5)  # the margin must be ample this far to both sides, which a tick may not half cross
SOUND_CM = 0.1  # statics takes the blocks as built, so it is not trusted once one has moved further


class Easing:
    """For one wait."""

    def __init__(self, pieces: Pieces, statics: Statics) -> None:
        self._pieces, self._statics, self._space = pieces, statics, pieces.structure.space
        self._usual, self._eased = self._space.pymunk.iterations, False
        self._fewer = max(round(SHARE * self._usual), 1)
        self._tally: Tally | None = None
        self._last_tilt = pieces.structure.base.angle
        self._judged = math.inf, False  # a tilt, and whether the margin is ample around it

    def adjust(self, tilt: float, disturbed: bool, slip_cm: float) -> None:
        """After each tick."""
        calm = not (disturbed or self._pieces.free) and slip_cm < SOUND_CM
        slow, self._last_tilt = abs(tilt - self._last_tilt) < LOOK_AHEAD / 2, tilt
        if not calm:
            self._tally, self._judged = None, (math.inf, False)
        eased = calm and slow and self._is_ample(tilt)
        if eased != self._eased:
            self._eased = eased
            self._space.iterate(self._fewer if eased else self._usual)

    def _is_ample(self, tilt: float) -> bool:
        if abs(tilt - self._judged[0]) > LOOK_AHEAD / 2:
            tally = self._tally = self._tally or Tally.of(self._statics, self._pieces.contents)
            geometry, ample_g = self._pieces.geometry, AMPLE_MARGIN * self._statics.arch_g
            off_its_end = geometry.toy.base.fixed or abs(tilt) + LOOK_AHEAD < geometry.stop_angle
            felt = tally.felt_tilt(tilt)
            self._judged = tilt, off_its_end and tally.keeps(ample_g, felt - LOOK_AHEAD, felt + LOOK_AHEAD)
        return self._judged[1]
