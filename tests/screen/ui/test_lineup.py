import pygame
from window import lining_up, seated


def test_seats_are_named_added_and_removed_by_keyboard_alone():
    person, _ = lining_up()
    person.press(pygame.K_a, pygame.K_TAB, pygame.K_RETURN)
    person.type("Žofie 山田m")
    person.press(pygame.K_m, pygame.K_BACKSPACE, pygame.K_RETURN)
    person.press(pygame.K_DOWN, pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_RETURN)
    assert person.scene.players() == ("Žofie 山田", "bot:random", "Player 3")
    assert person.scene.first != 0
    assert not person.app.sounds.muted
    person.press(*[pygame.K_a] * 9)
    assert len(person.scene.seats) == 8


def test_the_steady_hand_follows_its_seat_when_another_is_removed():
    person, flow = lining_up(players=("Ann", "Ben", "bot:random"))
    assert person.labels().count("Real hand") == 2
    person.click([button for button in person.app.buttons if button.label == "Real hand"][1].box.centre)
    person.click_button("×")
    person.click_button("Play")
    assert (flow.settings.players, flow.settings.steady) == (("Ben", "bot:random"), {0})
    flow.menu()
    person.app.frame(0)
    person.click_button("Match")
    assert "Steady hand" in person.labels()


def test_the_hand_is_switched_by_keyboard_alone_and_a_bot_has_none():
    person, flow = lining_up()
    person.press(*[pygame.K_TAB] * 4, pygame.K_RETURN)
    assert person.scene.switched_seats() == {0}
    person.press(pygame.K_LEFT, pygame.K_LEFT, pygame.K_RETURN)
    person.click_button("Play")
    assert flow.settings.steady == set()


def test_a_continued_game_takes_the_hands_of_the_form():
    person, flow, _ = seated()
    flow.settings.autosaves.flush()
    flow.menu()
    person.app.frame(0)
    person.click_button("Match")
    person.click_button("Real hand")
    person.press(pygame.K_ESCAPE, pygame.K_c)
    assert flow.settings.steady == {0}
