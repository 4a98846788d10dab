"""Plays the game's sounds. Without an audio device there is silence."""

import math

import pygame

from archsim.screen.ui.drivers import drivers_silenced
from archsim.table.events import TableEvent
from archsim.table.waveforms import RATE, SOUNDS, samples

CHANNELS = 24


class Sounds:
    """Plays the waveforms by name."""

    def __init__(self) -> None:
        self.muted, self.volume = False, 1.0
        self._sounds: dict[tuple[str, int], pygame.mixer.Sound] = {}  # by name and semitone
        try:
            with drivers_silenced():
                pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
            pygame.mixer.set_num_channels(CHANNELS)
            self._audible = True
        except (pygame.error, NotImplementedError):
            self._audible = False

    def toggle(self) -> None:
        self.muted = not self.muted
        if self._audible:
            pygame.mixer.stop()

    def play(self, name: str, volume: float = 0.6, pitch: float = 1.0) -> None:
        """A name that has no waveform is silent."""
        if self.muted or not self._audible or name not in SOUNDS:
            return
        key = name, round(12 * math.log2(pitch))
        if key not in self._sounds:
            self._sounds[key] = pygame.mixer.Sound(buffer=samples(name, 2 ** (key[1] / 12)))
        if channel := self._sounds[key].play():
            channel.set_volume(volume * self.volume)

    def play_event(self, event: TableEvent) -> None:
        self.play(event.kind, event.loudness, event.pitch)
