"""The first scene and those that it opens."""

import json
import shutil

import pygame
import pytest
from paths import FIXTURES
from window import lining_up, opened, play_until, run_in_window, seated

from archsim import load_toy, save_record
from archsim.screen.scenes.menu import Menu
from archsim.screen.scenes.play.scene import PlayScene
from archsim.screen.scenes.viewer import Viewer
from archsim.table.memory import Memory
from archsim.table.toys import BLURBS, toy_name
from archsim.toy.spec.bundled import bundled_toys

DOORS = ["Match", "Ladder", "Challenges", "Solo", "Daily game", "Guided game", "Arrogance", "Five categories"]
DOORS += ["Toy: neon", "Earlier games", "How to play", "Settings and results"]


def test_the_guided_game_is_offered_once():
    def skip(person):
        offered = person.labels()
        person.press(pygame.K_ESCAPE)
        return offered

    assert run_in_window([], skip) == ["Show me", "Skip"]
    assert "Match" in run_in_window([], skip)


@pytest.mark.parametrize("by_mouse", [True, False])
def test_every_door_opens_and_leads_back(by_mouse):
    def tour(person):
        person.press(pygame.K_ESCAPE)
        for label in DOORS:
            if by_mouse:
                person.click_button(label)
            else:
                person.press(*[pygame.K_TAB] * (person.labels().index(label) + 1), pygame.K_RETURN)
            assert not isinstance(person.scene, Menu), label
            way_out = next(button for button in person.app.buttons if button.key == pygame.K_ESCAPE)
            person.click(way_out.box.centre) if by_mouse else person.press(pygame.K_ESCAPE)
            assert isinstance(person.scene, Menu), label

    run_in_window([], tour)


def test_names_toy_terms_and_settings_are_there_the_next_time():
    def choose(person):
        person.press(pygame.K_ESCAPE, pygame.K_t)
        person.click_button("Brisk")
        person.press(pygame.K_o)
        for label in ("Low", "Steady", "Quick", "Reduced", "Back", "Match", "5", "15 s", ""):
            person.click_button(label)
        person.type("Zoë")
        person.press(pygame.K_RETURN, pygame.K_ESCAPE)

    def start(person):
        person.press(pygame.K_RETURN, pygame.K_RETURN)
        assert person.scene.arranging  # with reduced motion, no cups drop
        person.press(pygame.K_ESCAPE)
        play = person.scene
        return play.game, (
            play.table.mode.best_of,
            play.table.mode.clock_s,
            person.app.sounds.volume,
            play.table.mode.settings.steady,
        )

    run_in_window([], choose)
    game, terms = run_in_window([], start)
    assert (game.players, game.toy, terms) == (("Zoë", "bot:careful"), load_toy("brisk"), (5, 15, 0.3, {0}))
    assert run_in_window(["--toy", "gentle"], start)[0].toy == load_toy("gentle")


def rename_the_first_seat(person, name):
    person.click_button("")
    person.type(name)


def test_a_form_that_is_left_untouched_keeps_another_windows_names():
    one, other = lining_up()[0], lining_up()[0]
    rename_the_first_seat(one, "Zoë")
    one.press(pygame.K_RETURN, pygame.K_ESCAPE)
    other.press(pygame.K_ESCAPE)
    assert Memory().now.players == ("Zoë", "bot:random")


def test_closing_the_window_keeps_typed_names_and_what_could_not_be_written_before(data_folder):
    def use(person):
        shutil.rmtree(data_folder, ignore_errors=True)
        data_folder.write_text("a file in the way")
        person.press(pygame.K_ESCAPE)
        data_folder.unlink()

    def rename(person):
        person.click_button("Match")
        rename_the_first_seat(person, "Zoë")

    run_in_window([], use)
    assert Memory().now.guide_offered
    run_in_window([], rename)
    assert Memory().now.players[0] == "Zoë"


def test_an_added_seat_gets_a_name_of_its_own():
    person, _ = lining_up(players=("Player 2", "Player 3"))
    person.press(pygame.K_a)
    assert person.scene.players() == ("Player 2", "Player 3", "Player 4")


def test_the_offer_does_not_hide_that_the_memory_was_damaged(data_folder):
    data_folder.mkdir()
    (data_folder / "memory.json").write_text("{")
    message, labels = run_in_window([], lambda person: (person.scene.message, person.labels()))
    assert "set aside" in message and "Match" in labels


def test_a_remembered_name_never_runs_code(data_folder):
    data_folder.mkdir()
    remembered = json.loads((FIXTURES / "memory-v1.json").read_text(encoding="utf-8"))
    (data_folder / "memory.json").write_text(json.dumps(remembered | {"players": ["bot:os:system"], "toy": "../x"}))

    def line_up(person):
        person.press(pygame.K_RETURN)
        return person.scene.players()

    assert run_in_window([], line_up) == ("Player 1", "bot:careful")


def test_every_bundled_toy_with_cups_is_in_the_menu_and_is_known_in_any_order_of_colours():
    assert set(BLURBS) == {name for name in bundled_toys() if not load_toy(name).arch.solid}
    assert toy_name(load_toy("gentle", {"arch.colours": load_toy().arch.colours[::-1]})) == "gentle"
    assert toy_name(load_toy("gentle", {"arch.friction": 0.5})) == "your own"


def test_earlier_games_are_watched_or_continued_and_a_bad_file_is_only_listed(record, data_folder):
    person, flow, game = seated(players=("Ann", "Ben"))
    play_until(person, game, lambda state: state.pieces_placed)
    flow.settings.autosaves.flush()
    (data_folder / "games" / "bad.json").write_text("{")
    shutil.copy(FIXTURES / "record-v1.json", data_folder / "games" / "old.json")
    save_record(record, data_folder / "games" / "new.json")
    person, _ = opened()
    person.press(pygame.K_w)
    person.pass_frames(5)
    person.press(pygame.K_RETURN)
    assert isinstance(person.scene, Viewer)
    person.press(pygame.K_ESCAPE)
    assert person.labels().count("Watch") == 3
    person.click_button("Continue")
    assert isinstance(person.scene, PlayScene)
    assert person.scene.game.state == game.state
    assert (data_folder / "games" / "bad.json").read_text() == "{"
