"""The sound of things that hit each other."""

import math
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
VOICES = (1.0, 0.89, 1.12, 0.94, 1.06)  # Parts take these pitches in turn, so that no two neighbours sound alike.
# A sound is not repeated sooner than this unless it is twice as loud, or a fall would use up the mixer's channels.
GAPS_S = {"click": 0.02, "knock": 0.035, "crash": 0.09, "touch": 0.15}
# Blows that ring together share this much loudness, or their sum would clip. Each fades to 1/e in RING_S.
HEADROOM, RING_S = 1.6, 0.04


class Impacts:
    """Reports the impacts in a run of poses: cups knock, pieces click, and a held piece ticks."""

    def __init__(self, report: Callable[[TableEvent], object]) -> None:
        self._report = report
        self._last: Poses | None = None
        self._velocities: Points | None = None  # of the blocks, then the pieces
        self._time_s, self._speed, self._ringing = 0.0, 1.0, 0.0
        self._played: dict[str, tuple[float, float]] = {}  # when, and how loudly

    def start_again(self) -> None:
        """The next poses do not follow from the last."""
        self._last = self._velocities = None
        self._played.clear()

    def hear(self, poses: Poses, seconds: float, speed: float = 1.0) -> None:
        """Take the poses that come this long after the last. Shown at a `speed` below 1, they sound deep and slow."""
        if seconds <= 0:
            return
        last, before, self._last = self._last, self._velocities, poses
        self._time_s, self._speed = self._time_s + seconds, speed
        self._ringing *= math.exp(-seconds / RING_S)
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
                self._play("touch", max(_loudness(abs(before[blocks + grip.piece])), SOFTEST_TOUCH), grip.piece)
        knock, click = jolts[:blocks].max(), jolts[blocks:].max(initial=0)
        if knock > SOFTEST_CM_S:
            cup, loudness = int(jolts[:blocks].argmax()), _loudness(knock)
            if not (loudness > CRASH and self._play("crash", loudness, cup)):
                self._play("knock", loudness, cup)
        if click > SOFTEST_CM_S:
            self._play("click", _loudness(click), int(jolts[blocks:].argmax()))

    def _play(self, kind: EventKind, loudness: float, part: int) -> bool:
        """Say whether it was sounded. A harder blow is shorter, and so higher."""
        when_s, how_loud = self._played.get(kind, (-np.inf, 0.0))
        if self._time_s - when_s < GAPS_S[kind] and loudness <= 2 * how_loud:
            return False
        self._played[kind] = self._time_s, loudness
        pitch = VOICES[part % len(VOICES)] * (0.85 + 0.35 * loudness) * min(max(self._speed, 0.2), 1) ** 0.5
        loudness = min(loudness, max(HEADROOM - self._ringing, 0.0))
        self._ringing += loudness
        self._report(TableEvent(kind, loudness, pitch))
        return True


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
