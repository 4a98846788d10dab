import pygame
from window import opened

from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.screen.scenes.how_to_play import CARDS, how_to_play


def test_each_card_has_a_picture_of_its_own_and_escape_goes_back():
    person, _ = opened()
    menu, canvas = person.scene, person.app.canvas
    person.app.show(how_to_play(person.app))
    person.app.frame(0)
    frames = [Box(70 + card % 3 * 400, 136 + card // 3 * 278, 340, 138) for card in range(len(CARDS))]
    pictures = [canvas.surface.subsurface(canvas.rectangle(frame)) for frame in frames]
    assert len({pygame.image.tobytes(picture, "RGB") for picture in pictures}) == 6
    for picture in pictures:
        assert pygame.mask.from_threshold(picture, theme.PAINTS["blue"], (90, 90, 110)).count() > 3  # the keystone
    person.press(pygame.K_ESCAPE)
    assert person.scene is menu
