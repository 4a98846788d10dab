import os
from unittest.mock import patch

import pygame
import pytest
from listening import listening
from window import Person, lining_up

from archsim.render.paint import theme


def test_text_input_is_on_only_while_a_name_is_typed(text_input):
    person, _ = lining_up()
    assert not text_input.on
    name = person.app.buttons[person.labels().index("Name")].box
    for finish in (lambda: person.press(pygame.K_RETURN), lambda: person.click_button("Back")):
        person.click(name.centre)
        assert text_input.on
        assert text_input.rectangle.collidepoint(person.app.canvas.pixel(name.centre))
        assert text_input.rectangle.width == person.app.canvas.size(name.width)
        finish()
        assert not text_input.on


def test_full_screen_leaves_its_size_to_the_monitor_that_the_window_is_on_and_comes_back():
    person, scene = listening()
    monitor = pygame.display.get_desktop_sizes()[0]
    with patch("pygame.display.set_mode", wraps=pygame.display.set_mode) as set_mode:
        person.press(pygame.K_F11)
    set_mode.assert_called_once_with((0, 0), pygame.FULLSCREEN)  # the dummy driver has no second monitor to try
    assert (person.app.canvas.surface.get_size(), scene.losses) == (monitor, 1)
    person.press(pygame.K_F11)
    assert person.app.canvas.surface.get_size() == (480, 270)


def test_full_screen_waits_for_its_key_to_come_up():
    person, _ = listening()
    person.key_down(pygame.K_F11)
    assert person.app.canvas.surface.get_size() == (480, 270)
    person.key_up(pygame.K_F11)
    assert person.app.canvas.surface.get_size() == pygame.display.get_desktop_sizes()[0]


@pytest.mark.parametrize(("users", "used"), [(None, "permonitorv2"), ("unaware", "unaware")])
def test_dpi_awareness_is_asked_for_before_the_display_starts_unless_the_user_chose(monkeypatch, users, used):
    name, start, seen = "SDL_WINDOWS_DPI_AWARENESS", pygame.display.init, []
    monkeypatch.setattr(pygame.display, "init", lambda: (seen.append(os.environ.get(name)), start()))
    with patch.dict(os.environ):
        os.environ.pop(name, None)
        if users:
            os.environ[name] = users
        Person()
    assert seen == [used]


def test_the_window_has_an_icon_of_its_own():
    with patch("pygame.display.set_icon") as set_icon:
        Person()
    (icon,) = set_icon.call_args.args
    assert icon.get_size() == (64, 64) and icon.get_at((32, 16))[:3] == theme.PAINTS["yellow"]
