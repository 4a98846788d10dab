"""The sound of things that hit each other."""

from collections import deque

import numpy as np

from archsim.screen.ui.sound import Sounds
from archsim.toy.plane import Floats
from archsim.toy.poses import Poses

SOFTEST_CM_S = 4.0  # a smaller change of speed makes no sound
LOUDEST_CM_S = 160.0


class Impacts:
    """Sounds the impacts in a run of evenly spaced poses."""

    def __init__(self, sounds: Sounds) -> None:
        self._sounds = sounds
        self._recent: deque[Floats] = deque(maxlen=3)

    def start_again(self) -> None:
        """The next poses do not follow from the last."""
        self._recent.clear()

    def hear(self, poses: Poses, seconds: float) -> None:
        """Take the poses that come this long after the last."""
        self._recent.append(np.vstack([poses.blocks, poses.pieces])[:, :2])
        if len(self._recent) < 3:
            return
        earlier, before, now = self._recent
        # How much each part was slowed. Falling only speeds things up, so it is silent.
        slowed = np.nan_to_num(np.hypot(*(before - earlier).T) - np.hypot(*(now - before).T)) / seconds
        blocks = len(poses.blocks)
        for name, jolt in (("knock", slowed[:blocks].max()), ("click", slowed[blocks:].max())):
            if jolt > SOFTEST_CM_S:
                loudness = min(float(jolt) / LOUDEST_CM_S, 1.0) ** 0.6
                self._sounds.play("crash" if name == "knock" and loudness > 0.7 else name, loudness)
