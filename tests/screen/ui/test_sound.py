import pygame
import pytest
from window import opened

from archsim.screen.ui.sound import Sounds
from archsim.table.events import TableEvent
from archsim.table.waveforms import RATE, waveform


def test_without_an_audio_device_there_is_silence(monkeypatch, capfd):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none such")
    Sounds().play("crash")
    assert pygame.mixer.get_init() is None
    assert capfd.readouterr().err == ""


def test_an_event_is_played_at_its_loudness_and_pitch_unless_muted(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    sounds, channel = Sounds(), pygame.mixer.Channel(0)
    pygame.mixer.stop()
    sounds.play_event(TableEvent("bell", 0.25, 0.5))
    assert channel.get_volume() == 0.25
    assert channel.get_sound().get_length() == pytest.approx(2 * len(waveform("bell")) / RATE, rel=0.01)
    sounds.toggle()
    sounds.play("bell")
    assert not pygame.mixer.get_busy()


def test_a_button_ticks_by_mouse_and_by_key():
    (person, _), heard = opened(), []
    person.app.sounds.play = lambda name, *_: heard.append(name)
    person.click_button("Settings")
    person.press(pygame.K_ESCAPE)
    assert heard == ["button", "button"]
