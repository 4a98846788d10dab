import pygame
from window import opened


def test_seats_are_named_added_and_removed_by_keyboard_alone():
    person, _ = opened()
    person.press(pygame.K_a, pygame.K_TAB, pygame.K_RETURN)
    person.type("Žofie 山田m")
    person.press(pygame.K_m, pygame.K_BACKSPACE, pygame.K_RETURN)
    person.press(pygame.K_DOWN, pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_RETURN)
    assert person.scene.players() == ("Žofie 山田", "bot:random", "Player 3")
    assert person.scene.first != 0
    assert not person.app.sounds.muted
    person.press(*[pygame.K_a] * 9)
    assert len(person.scene.seats) == 8
