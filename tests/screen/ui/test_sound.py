import pygame

from archsim.screen.ui.sound import Sounds


def test_without_an_audio_device_there_is_silence(monkeypatch, capfd):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none such")
    Sounds().play("crash")
    assert pygame.mixer.get_init() is None
    assert capfd.readouterr().err == ""
