import time

import pygame
import pytest
from window import Person, run_in_window

from archsim.files import autosaves
from archsim.party.launch import open_quiz

TWELVE = tuple("ABCDEFGHIJKL")


def opened(kind, remembered=None, leave=lambda: None):
    person = Person()
    if remembered is not None:
        person.app.memory.remember(quiz_players=remembered)
    open_quiz(kind, person.app, leave)
    person.app.frame(0)
    return person


@pytest.mark.parametrize("kind", ["arrogance", "trivia"])
@pytest.mark.parametrize("way_out", ["back", "closing in a game"])
def test_the_save_is_written_before_leaving(kind, way_out, data_folder, monkeypatch):
    write, left = autosaves.write_atomically, []
    monkeypatch.setattr(
        autosaves, "write_atomically", lambda *given, **named: (time.sleep(0.1), write(*given, **named))
    )
    person = opened(kind, leave=lambda: left.append(True))
    person.press(pygame.K_RETURN)
    if way_out == "back":
        person.press(pygame.K_ESCAPE)
        assert not left
        person.press(pygame.K_ESCAPE)
        assert left == [True]
    else:
        person.scene.close()
    assert len(list(data_folder.glob(f"{kind}/*.json"))) == 1


def test_a_name_typed_in_one_quiz_is_there_in_the_other():
    person = opened("trivia")
    person.click_button("Name")
    person.type("Zoë")
    person.click_button("Back")
    assert opened("arrogance").scene.players() == ("Zoë", "Player 2", "Player 3")


def test_named_players_win_and_are_remembered_and_the_command_has_no_back():
    opened("trivia", ("Old", "Older"))

    def use(person):
        assert "Back" not in person.labels()
        person.press(pygame.K_RETURN)
        return person.scene.game.players

    teams = run_in_window(["party", "arrogance", "--players", ",".join(TWELVE)], use)
    assert teams[0] == "A & G"
    assert Person().app.memory.now.quiz_players == TWELVE
    assert run_in_window(["party", "arrogance"], use) == teams


@pytest.mark.parametrize("names", [TWELVE, ("Ann",), ("Ann", "bot:random"), ("Ann", ""), ("Ann", "B\x1b")])
def test_remembered_names_that_do_not_suit_are_passed_over_and_kept(names):
    person = opened("trivia", names)
    assert not person.scene.message
    person.press(pygame.K_RETURN)
    assert person.scene.game.players == ("Player 1", "Player 2", "Player 3")
    assert person.app.memory.now.quiz_players == names
