"""The first scene and those that it opens."""

import json
import shutil

import pygame
import pytest
from paths import FIXTURES
from window import lining_up, opened, play_until, run_in_window, seated

from archsim import load_toy, save_record
from archsim.game.bots.ladder import LADDER
from archsim.screen.scenes.menu import Menu
from archsim.screen.scenes.play.scene import PlayScene
from archsim.screen.scenes.viewer import Viewer
from archsim.table.memory import Memory
from archsim.table.modes.guide import Guide
from archsim.table.toys import BLURBS, toy_name
from archsim.toy.spec.bundled import bundled_toys

DOORS = ["Friends", "Ladder", "Daily", "Challenges", "Solo", "Earlier games", "How to play", "Settings"]


def test_play_is_the_guide_then_the_weakest_bot_and_then_the_game_that_waits():
    def play(person):
        note = person.scene.next_up.note
        assert [button.label for button in person.app.buttons if button.primary] == ["Play"]
        person.press(pygame.K_RETURN)
        return note, person.scene.table

    assert isinstance(run_in_window([], play)[1].mode, Guide)
    note, ladder = run_in_window([], play)
    assert (note, ladder.game.players) == ("Against Beginner", ("Player 1", LADDER[0].player))
    note, again = run_in_window([], play)
    assert (note, again.game.seed) == ("Carry on against Beginner", ladder.game.seed)


@pytest.mark.parametrize("reduced", [False, True])
def test_the_arch_rocks_both_ways_and_stands_unless_motion_is_reduced(reduced):
    person, _ = opened()
    person.app.memory.remember(reduced_motion=reduced)
    world, tilts = person.scene.arch.world, []
    for _ in range(200):
        person.scene.update(0.1)
        tilts.append(world.tilt_deg)
    assert world.owners and not world.collapse
    assert len(set(tilts)) == 1 if reduced else min(tilts) < -1 and max(tilts) > 1


@pytest.mark.parametrize("by_mouse", [True, False])
def test_every_door_opens_and_leads_back(by_mouse):
    def choose(person, label):
        if by_mouse:
            person.click_button(label)
        else:
            person.press(*[pygame.K_TAB] * (person.labels().index(label) + 1), pygame.K_RETURN)

    def tour(person):
        for way in [*([door] for door in DOORS), ["Quizzes", "Arrogance"], ["Quizzes", "Five categories"]]:
            for label in way:
                choose(person, label)
            assert not isinstance(person.scene, Menu), way
            way_out = next(button for button in person.app.buttons if button.key == pygame.K_ESCAPE)
            person.click(way_out.box.centre) if by_mouse else person.press(pygame.K_ESCAPE)
            assert isinstance(person.scene, Menu), way

    run_in_window([], tour)


def test_the_text_size_acts_at_once_and_keeps_the_focus():
    person, _ = opened()
    person.click_button("Settings")
    before = person.app.canvas.scale
    person.press(*[pygame.K_TAB] * (person.labels().index("Large") + 1), pygame.K_RETURN)
    assert person.app.canvas.scale == pytest.approx(1.15 * before)
    person.press(pygame.K_RIGHT, pygame.K_RETURN)
    assert Memory().now.text_size == 1.3


def test_the_records_are_each_hands_own():
    person, _ = opened()
    person.app.memory.count("Ann", won=1, nth_feather=1)
    person.app.memory.count("Ann", lost=2, steady=True)
    person.click_button("Settings")
    person.click_button("Records")
    shown = [(name, hand, own.lost, own.feathers) for name, hand, own in person.scene.people]
    assert shown == [("Ann", "Steady hand", 2, 0), ("Ann", "Real hand", 0, 1)]


def test_names_toy_terms_and_settings_are_there_the_next_time():
    def choose(person):
        for label in (
            "Settings",
            "Low",
            "Steady",
            "Quick",
            "Reduced",
            "Back",
            "Friends",
            "5",
            "15 s",
            "Neon",
            "Brisk",
            "Name",
        ):
            person.click_button(label)
        person.type("Zoë")
        person.press(pygame.K_RETURN, pygame.K_ESCAPE)

    def start(person):
        person.press(pygame.K_f, pygame.K_RETURN)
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
    assert (game.players, game.toy, terms) == (("Zoë", "bot:beginner"), load_toy("brisk"), (5, 15, 0.3, {0}))
    assert run_in_window(["--toy", "gentle"], start)[0].toy == load_toy("gentle")


def rename_the_first_seat(person, name):
    person.click_button("Name")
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
        person.click_button("Guide")
        data_folder.unlink()

    def rename(person):
        person.click_button("Friends")
        rename_the_first_seat(person, "Zoë")

    run_in_window([], use)
    assert Memory().now.guide_offered
    run_in_window([], rename)
    assert Memory().now.players[0] == "Zoë"


def test_an_added_seat_gets_a_name_of_its_own_and_the_hand_that_is_set():
    person, _ = lining_up(players=("Player 2", "Player 3"))
    person.app.memory.remember(steady_hand=True)
    person.press(pygame.K_a)
    assert (person.scene.players(), person.scene.steady_seats()) == (("Player 2", "Player 3", "Player 4"), {2})


def test_the_menu_says_that_the_memory_was_damaged(data_folder):
    data_folder.mkdir()
    (data_folder / "memory.json").write_text("{")
    message, labels = run_in_window([], lambda person: (person.scene.message, person.labels()))
    assert "set aside" in message and "Play" in labels


def test_a_remembered_name_never_runs_code(data_folder):
    data_folder.mkdir()
    remembered = json.loads((FIXTURES / "memory-v1.json").read_text(encoding="utf-8"))
    (data_folder / "memory.json").write_text(json.dumps(remembered | {"players": ["bot:os:system"], "toy": "../x"}))

    def line_up(person):
        person.press(pygame.K_f)
        return person.scene.players()

    assert run_in_window([], line_up) == ("Player 1", "bot:beginner")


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
    assert not any("json" in listed.headline + listed.facts for listed in person.scene.listed.values())
    person.click_button("Carry on")
    assert isinstance(person.scene, PlayScene)
    assert person.scene.game.state == game.state
    assert (data_folder / "games" / "bad.json").read_text() == "{"
