import shutil
from pathlib import Path

import pygame
import pytest
from window import Person, opened, run_in_window

from archsim import Choose, Place
from archsim.cli import run
from archsim.game.challenges.catalogue import bundled
from archsim.screen.scenes.challenges import ChallengeList
from archsim.screen.scenes.ending import Ending
from archsim.screen.scenes.play.scene import PlayScene

FIXTURE = Path(__file__).parents[2] / "fixtures" / "challenge-v1.json"


def at_the_list(**stars):
    person, flow = opened()
    person.app.memory.remember(steady_hand=True, steady_records={"stars": stars})
    flow.challenges()
    person.app.frame(0)
    return person


def put(person, cups, move=Person.move_by_keyboard):
    for cup in cups:
        if person.wait_for_turn():
            move(person, Choose(cup))
            person.wait_for_turn()
            move(person, Place(person.scene.game.state.pool[0]))
    person.wait_for_turn()


@pytest.mark.parametrize("move", [Person.move_by_keyboard, Person.move_by_mouse])
def test_a_solved_challenge_leads_to_the_next_and_then_back_to_the_list(move):
    person = at_the_list()
    person.click_button("Play")
    put(person, [10, 10, 10, 3], move)
    assert person.scene.verdict.stars == 2
    person.click_button("Next")
    assert person.scene.game.challenge.title == "Long lever"
    person.press(pygame.K_ESCAPE)
    person.click_button("Leave the table")
    assert isinstance(person.scene, ChallengeList) and person.scene.chosen == 1


def test_r_retries_in_play_and_in_the_slow_motion():
    person = at_the_list()
    person.press(pygame.K_RETURN)
    start = person.scene.table.live.poses
    put(person, [3])
    person.press(pygame.K_r)
    assert person.scene.table.live.poses == start
    put(person, [3] * 4)
    assert isinstance(person.scene, Ending)
    assert (person.scene.verdict.headline, person.app.memory.now.stars) == ("The arch fell", {})
    person.press(pygame.K_r)
    assert isinstance(person.scene, PlayScene)
    assert person.scene.table.live.poses == start


def test_titles_are_there_at_once_and_every_frame_brings_a_picture():
    person, flow = opened()
    flow.challenges()
    person.scene.draw(person.app.canvas)
    assert "Long lever" in person.labels() and all(person.labels()) and not person.scene.opened
    for frame in range(3):
        person.app.frame(0)
        assert len(person.scene.opened) > frame


def test_another_cup_can_be_chosen():
    person = at_the_list()
    person.press(pygame.K_RETURN, pygame.K_RETURN, pygame.K_c, pygame.K_RIGHT, pygame.K_RETURN)
    assert person.scene.game.state.compartment == 10


def test_the_next_unsolved_is_the_default_and_arrows_move_on():
    person = at_the_list(**{entry.key: 1 for entry in bundled()[:2]})
    assert person.scene.chosen == 2
    person.press(pygame.K_DOWN, pygame.K_LEFT, pygame.K_RETURN)
    assert person.scene.game.challenge.title == "Dead level"


def test_own_files_are_listed_and_a_bad_one_says_why(data_folder):
    (data_folder / "challenges").mkdir(parents=True)
    shutil.copy(FIXTURE, data_folder / "challenges" / "a.json")
    (data_folder / "challenges" / "b.json").write_text(FIXTURE.read_text(encoding="utf-8").replace("classic", "clasic"))
    person = at_the_list()
    person.press(*[pygame.K_DOWN] * 9, pygame.K_RETURN)
    assert "Did you mean classic?" in person.scene.opened[len(bundled()) + 1]
    person.press(pygame.K_LEFT, pygame.K_RETURN)
    assert person.scene.game.challenge.title == "Café <b>scales</b>"
    person.scene.game.abandon(0, RuntimeError())
    person.app.frame(0)
    person.click_button("Next")
    assert person.scene.chosen == len(bundled()) + 1 and "classic?" in person.scene.opened[person.scene.chosen]


@pytest.mark.parametrize(("wanted", "title"), [(FIXTURE, "Café <b>scales</b>"), ("pisa", "Pisa")])
def test_the_command_goes_straight_to_one(wanted, title):
    assert run_in_window(["play", "--challenge", wanted], lambda person: person.scene.game.challenge.title) == title


@pytest.mark.parametrize(("options", "message"), [(["piza"], "Did you mean pisa"), (["pisa", "--seed", "0"], "leave")])
def test_the_command_refuses_before_a_window_opens(options, message, capsys):
    assert run(["play", "--challenge", *options]) == 2
    assert message in capsys.readouterr().err
