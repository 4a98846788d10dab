from typing import get_args

import numpy as np
import pytest

from archsim.table.events import News, Noise
from archsim.table.waveforms import RATE, SOUNDS, samples, waveform


def test_every_event_has_a_sound_but_the_fall_which_is_heard_by_its_impacts():
    assert {*get_args(Noise), *get_args(News)} - set(SOUNDS) == {"fall"}


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_neither_clips_nor_pops(name):
    wave = waveform(name)
    assert 0.1 < abs(wave).max() < 0.7
    assert max(abs(wave[0]), abs(wave[-1]), abs(wave.mean())) < 0.005


def test_half_the_pitch_is_an_octave_down():
    def loudest_hz(pitch):
        return abs(np.fft.rfft(np.frombuffer(samples("tick", pitch), np.int16), RATE)).argmax()

    assert loudest_hz(0.5) == pytest.approx(loudest_hz(1) / 2, rel=0.01)
