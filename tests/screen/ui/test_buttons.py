import pygame
import pytest
from window import Person

from archsim.render.paint.boxes import Box

BOX = Box(100, 100, 200, 50)


@pytest.mark.parametrize(("focus", "shown"), [(None, {"Menu"}), (BOX.centre, {"Menu", "Esc"})])
def test_a_button_shows_its_key_only_while_it_is_pointed_at(monkeypatch, focus, shown):
    app, texts = Person().app, set()
    app.focus = focus
    monkeypatch.setattr(app.canvas, "text", lambda text, *_, **__: texts.add(text) or 10)
    app.button(BOX, "Menu", print, pygame.K_ESCAPE)
    assert texts == shown
