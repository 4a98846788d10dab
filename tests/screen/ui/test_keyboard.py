import pygame
import pytest
from listening import Listener, listening
from window import lining_up, play_until, seated

from archsim.screen.ui.keyboard import meant_key


@pytest.mark.parametrize(
    ("place", "sign", "meant"),
    [
        ("U", "г", "u"),  # Russian
        ("COMMA", "б", ","),
        ("PERIOD", "ю", "."),
        ("SLASH", ".", "."),
        ("F", "φ", "f"),  # Greek
        ("Q", ";", "q"),
        ("Q", "/", "q"),  # Hebrew
        ("H", "\u0e49", "h"),  # Thai has marks that are no letters
        ("Q", "a", "a"),  # AZERTY
        ("M", ",", ","),
        ("COMMA", ";", "."),
        ("1", "&", "1"),
        ("2", "é", "2"),
        ("0", "à", "0"),
        ("F", "u", "u"),  # Dvorak
        ("E", ".", "."),
        ("Q", "'", "'"),
        ("E", "ğ", "ğ"),  # Turkish F
    ],
)
def test_a_layout_keeps_its_latin_letters_and_others_go_by_place(place, sign, meant):
    assert chr(meant_key(ord(sign), getattr(pygame, f"KSCAN_{place}"), 0)) == meant


def test_the_keypad_gives_digits_or_arrows(monkeypatch):
    keypad = [getattr(pygame, f"K_KP{digit}") for digit in range(10)]
    monkeypatch.setattr("sys.platform", "linux")
    assert [chr(meant_key(key, 0, pygame.KMOD_NUM)) for key in keypad] == list("0123456789")
    arrows = [pygame.K_DOWN, pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP]
    assert [meant_key(key, 0, 0) for key in keypad[2::2]] == arrows
    assert meant_key(pygame.K_KP_ENTER, 0, 0) == pygame.K_RETURN
    monkeypatch.setattr("sys.platform", "darwin")
    assert meant_key(pygame.K_KP4, 0, 0) == pygame.K_4


def test_a_russian_letter_presses_a_button_and_is_held_until_its_key_comes_up_on_any_layout():
    person, scene = listening()
    person.key_down(ord("г"), scancode=pygame.KSCAN_U)
    person.key_down(pygame.K_RSHIFT)
    assert (scene.pressed, person.app.held) == (["Undo"], {pygame.K_u, pygame.K_LSHIFT})
    person.key_up(pygame.K_u, scancode=pygame.KSCAN_U)
    assert person.app.held == {pygame.K_LSHIFT}


def test_a_key_is_held_while_either_of_its_twins_is_down():
    person, _ = listening()
    person.key_down(pygame.K_LSHIFT)
    person.press(pygame.K_RSHIFT)
    assert person.app.held == {pygame.K_LSHIFT}


def test_losing_the_focus_lets_go_of_every_key():
    person, scene = listening()
    person.key_down(pygame.K_LEFT)
    person.post(pygame.WINDOWFOCUSLOST)
    for _ in range(10):
        person.app.frame(0.1)
    assert (person.app.held, scene.keys) == (set(), [pygame.K_LEFT])


@pytest.mark.parametrize("key", [pygame.K_u, pygame.K_m, pygame.K_1, pygame.K_SPACE, pygame.K_RETURN, pygame.K_ESCAPE])
def test_a_held_command_acts_once(key):
    person, scene = listening()
    person.hold(key)
    assert scene.keys == [key]


def test_a_held_arrow_repeats_after_a_pause_and_through_a_press_of_shift():
    person, scene = listening()
    person.key_down(pygame.K_LEFT)
    person.press(pygame.K_LSHIFT)
    counts = []
    for _ in range(8):
        person.app.frame(0.07)
        counts.append(scene.keys.count(pygame.K_LEFT))
    assert counts == [1, 1, 1, 1, 2, 3, 4, 5]


def test_a_tap_that_ends_during_a_stall_moves_once():
    person, scene = listening()
    assert pygame.key.get_repeat() == (0, 0)
    person.key_down(pygame.K_LEFT)
    person.post(pygame.KEYUP, key=pygame.K_LEFT, mod=0)
    person.app.frame(3)
    assert scene.keys == [pygame.K_LEFT]


def test_a_key_does_not_repeat_into_the_next_scene():
    person, _ = listening()
    person.key_down(pygame.K_LEFT)
    person.app.show(Listener(person.app))
    for _ in range(10):
        person.app.frame(0.1)
    assert person.scene.keys == []


def test_one_press_of_u_undoes_one_move_however_often_the_system_repeats_it():
    person, _, game = seated(players=("Ann",))
    play_until(person, game, lambda state: state.pieces_placed >= 3)
    for _ in range(20):
        person.post(pygame.KEYDOWN, key=pygame.K_u, mod=0)
    person.app.frame(1)
    assert person.scene.game.state.pieces_placed == 2


def test_backspace_repeats_in_a_name():
    person, _ = lining_up()
    person.click_button("Name")
    person.type("Annabel")
    person.hold(pygame.K_BACKSPACE, frames=6, frame_s=0.07)
    assert person.scene.players()[0] == "Anna"
