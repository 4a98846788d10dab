"""Clicks and crashes, synthesised. Without an audio device there is silence."""

from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray

from archsim.screen.ui.drivers import drivers_silenced
from archsim.table.events import TableEvent

Wave = NDArray[np.float64]
RATE = 44100  # samples a second


def _ring(seconds: float, pitches: tuple[float, ...], noise: float) -> Wave:
    time = np.arange(int(seconds * RATE)) / RATE
    tone = np.sin(2 * np.pi * np.outer(time, pitches)).mean(axis=1)
    hiss = np.random.default_rng(1).uniform(-1, 1, len(time)) * np.exp(-12 * time / seconds)
    wave: Wave = (tone * (1 - noise) + hiss * noise) * np.exp(-6 * time / seconds) * np.minimum(time * 2000, 1)
    return wave


def _clatter(knock: Wave, seconds: float, count: int) -> Wave:
    wave, rng = np.zeros(int(seconds * RATE) + len(knock)), np.random.default_rng(2)
    for start in rng.random(count) ** 1.6:
        at = int(start * seconds * RATE)
        wave[at : at + len(knock)] += knock * (1 - 0.7 * start) * rng.uniform(0.4, 1)
    return wave


@cache
def waveforms() -> dict[str, Wave]:
    click, knock = _ring(0.05, (1900, 3100, 4700), 0.35), _ring(0.13, (330, 720, 1260), 0.45)
    waves = {
        "click": click,
        "touch": _ring(0.03, (1300, 2300), 0.25),
        "knock": knock,
        "crash": _clatter(_ring(0.3, (90, 210, 640, 1500), 0.6), 0.5, 14),
        "dice": _clatter(click, 0.6, 9),
        "bell": _ring(1.2, (1320, 2650, 3560), 0.02),
    }
    return {name: 0.9 * wave / abs(wave).max() for name, wave in waves.items()}


class Sounds:
    """Plays the waveforms by name."""

    def __init__(self) -> None:
        self.muted, self.volume = False, 1.0
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        try:
            with drivers_silenced():
                pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
            pygame.mixer.set_num_channels(16)
        except (pygame.error, NotImplementedError):
            return
        for name, wave in waveforms().items():
            self._sounds[name] = pygame.mixer.Sound(buffer=(wave * 32767).astype(np.int16).tobytes())

    def toggle(self) -> None:
        self.muted = not self.muted
        if self._sounds:
            pygame.mixer.stop()

    def play(self, name: str, volume: float = 0.6) -> None:
        if not self.muted and name in self._sounds and (channel := self._sounds[name].play()):
            channel.set_volume(volume * self.volume)

    def play_event(self, event: TableEvent) -> None:
        """An event that has no waveform is silent."""
        self.play("touch" if event.kind == "tick" else event.kind, event.loudness)
