import pygame
from window import opened

from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.how_to_play import CARDS


def test_each_rule_has_a_picture_of_its_own_with_the_toy_in_it():
    pictures = {
        title: Canvas(pygame.Surface((280, 160), depth=32), 1) for title in CARDS if title != "Mouse, keys or pad"
    }
    for title, canvas in pictures.items():
        CARDS[title][1](canvas)
        assert pygame.mask.from_threshold(canvas.surface, theme.PAINTS["blue"], (50, 60, 70)).count() > 3, title
    assert len({canvas.image().tobytes() for canvas in pictures.values()}) == len(pictures)


def test_the_pages_go_round_and_escape_goes_back(monkeypatch):
    person, _ = opened()
    menu, texts = person.scene, set()
    person.click_button("How to play")
    monkeypatch.setattr(Canvas, "text", lambda _, text, *__, **___: texts.add(text) or 10)
    person.press(*[pygame.K_PAGEDOWN] * 3, pygame.K_ESCAPE)
    assert texts >= set(CARDS) and person.scene is menu
