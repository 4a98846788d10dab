import pygame
from window import opened

from archsim.screen.scenes.building import Building
from archsim.table.modes.match import usual_mode


def arranging():
    person, flow = opened()
    flow.build(usual_mode(flow.settings, person.app.memory))
    person.wait(lambda: person.scene.arranging)
    return person


def test_two_colours_are_swapped_before_the_supports_come_out():
    person = arranging()
    for cup in (0, 2):
        person.click(person.scene.painter.cup_point(person.scene.poses, cup, 0.5))
    person.click_button("Skip")
    assert person.scene.game.referee.colours[:3] == ("green", "yellow", "red")


def test_arrows_and_enter_are_enough_to_swap_and_go_on():
    person = arranging()
    person.press(pygame.K_RIGHT, pygame.K_RETURN, pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_RETURN, pygame.K_RETURN)
    person.wait(lambda: not isinstance(person.scene, Building))
    assert person.scene.game.referee.colours[:3] == ("green", "yellow", "red")
