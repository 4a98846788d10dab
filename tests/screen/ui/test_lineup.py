import pygame
from window import lining_up


def test_seats_are_named_added_and_removed_by_keyboard_alone():
    person, _ = lining_up()
    person.press(pygame.K_a, *[pygame.K_TAB] * (person.labels().index("Name") + 1), pygame.K_RETURN)
    person.type("Žofie 山田m")
    person.press(pygame.K_m, pygame.K_BACKSPACE, pygame.K_RETURN)
    person.press(*[pygame.K_TAB] * 5, pygame.K_RETURN)
    assert person.scene.players() == ("Žofie 山田", "bot:random", "Player 3")
    assert person.scene.first != 0
    assert not person.app.sounds.muted
    person.press(*[pygame.K_a] * 9)
    assert len(person.scene.seats) == 8


def test_the_steady_hand_follows_its_seat_when_another_is_removed():
    person, flow = lining_up(players=("Ann", "Ben", "bot:random"))
    assert person.labels().count("Real hand") == 2
    person.click([button for button in person.app.buttons if button.label == "Real hand"][1].box.centre)
    person.click_button("Remove")
    person.click_button("Play")
    assert (flow.settings.players, flow.settings.steady) == (("Ben", "bot:random"), {0})
    flow.menu()
    person.app.frame(0)
    person.click_button("Friends")
    assert "Steady hand" in person.labels()


def test_a_seat_is_given_to_a_bot_by_keyboard_alone_and_the_bot_has_no_hand():
    person, flow = lining_up()
    person.click_button("Real hand")
    person.press(pygame.K_TAB, pygame.K_TAB, pygame.K_RETURN, pygame.K_DOWN, pygame.K_DOWN, pygame.K_RETURN)
    person.click_button("Play")
    assert (flow.settings.players, flow.settings.steady) == (("bot:beginner", "bot:random"), set())


def test_a_person_gets_their_name_and_hand_back_from_a_bot():
    person, _ = lining_up()
    for label in ("Real hand", "Who sits here?", "Expert", "Who sits here?", "Person"):
        person.click_button(label)
    assert (person.scene.players()[0], person.scene.steady_seats()) == ("Ann", {0})
