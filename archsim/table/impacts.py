"""The sound of things that hit each other."""

from collections.abc import Callable

import numpy as np

from archsim.table.events import EventKind, TableEvent
from archsim.toy.geometry import GRAVITY
from archsim.toy.position.poses import Poses
from archsim.toy.shape.plane import Floats, Points

SOFTEST_CM_S = 4.0  # a smaller change of speed makes no sound
LOUDEST_CM_S = 160.0
SOFTEST_TOUCH = 0.25  # of the loudest
CRASH = 0.7  # of the loudest: a knock from here up is a crash
# A sound is not repeated sooner than this unless it is twice as loud, or a fall would use up the mixer's channels.
GAPS_S = {"click": 0.02, "knock": 0.035, "crash": 0.8, "touch": 0.15}


class Impacts:
    """Reports the impacts in a run of poses: cups knock, pieces click, and a held piece ticks."""

    def __init__(self, report: Callable[[TableEvent], object]) -> None:
        self._report = report
        self._last: Poses | None = None
        self._velocities: Points | None = None  # of the blocks, then the pieces
        self._time_s = 0.0
        self._played: dict[str, tuple[float, float]] = {}  # when, and how loudly

    def start_again(self) -> None:
        """The next poses do not follow from the last."""
        self._last = self._velocities = None
        self._played.clear()

    def hear(self, poses: Poses, seconds: float) -> None:
        """Take the poses that come this long after the last."""
        if seconds <= 0:
            return
        last, before, self._last = self._last, self._velocities, poses
        self._time_s += seconds
        if last is None:
            return
        self._velocities = (_places(poses) - _places(last)) / seconds
        if before is None:
            return
        jolts, blocks = _jolts(before, self._velocities, seconds), len(poses.blocks)
        if grip := poses.grip or last.grip:
            # The hand starts and stops its piece in the air, which makes no sound.
            jolts[blocks + grip.piece] = 0
            if poses.grip and last.grip and poses.grip.touching and not last.grip.touching:
                self._play("touch", max(_loudness(abs(before[blocks + grip.piece])), SOFTEST_TOUCH))
        knock, click = jolts[:blocks].max(), jolts[blocks:].max(initial=0)
        if knock > SOFTEST_CM_S:
            self._play("knock", _loudness(knock))
        if _loudness(knock) > CRASH:
            self._play("crash", _loudness(knock))
        if click > SOFTEST_CM_S:
            self._play("click", _loudness(click))

    def _play(self, kind: EventKind, loudness: float) -> None:
        when_s, how_loud = self._played.get(kind, (-np.inf, 0.0))
        if self._time_s - when_s >= GAPS_S[kind] or loudness > 2 * how_loud:
            self._played[kind] = self._time_s, loudness
            self._report(TableEvent(kind, loudness))


def _places(poses: Poses) -> Points:
    rows = np.vstack([poses.blocks, poses.pieces])
    return rows[:, 0] + 1j * rows[:, 1]


def _jolts(before: Points, after: Points, seconds: float) -> Floats:
    """How much each part was struck. A bounce may keep its speed, and flight changes it with no sound."""
    change, fall = after - before, -1j * GRAVITY * seconds
    slowed = np.minimum(abs(before) - abs(after), abs(change - fall))
    jolts: Floats = np.nan_to_num(np.maximum(slowed, abs(change) - abs(fall)))
    return jolts


def _loudness(jolt_cm_s: float) -> float:
    return float(min(max(jolt_cm_s, 0) / LOUDEST_CM_S, 1.0) ** 0.6)
