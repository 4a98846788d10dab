import subprocess
import sys

import pygame
import pytest
from guests import hosted
from sofa import is_listening
from window import run_in_window

from archsim.cli import run

HERE = ["--listen", "127.0.0.1", "--port", "0"]


@pytest.fixture
def saved_match():
    with hosted() as party:
        party.join("Ben")
        party.join("Cy")
    return party.host.saves.file.path


def test_it_hosts_where_it_is_told_to_and_closing_the_window_stops_it():
    def host(person):
        for label in ("Friends", "Add a phone", "Host"):
            person.click_button(label)
        doorway = person.app.background.doorway
        place = f"http://127.0.0.1:{doorway.gathering.venue.port}/"
        assert doorway.url.startswith("https://example.org/arch/") and is_listening(place)
        return place

    assert not is_listening(run_in_window(["play", *HERE, "--public-url", "https://example.org/arch"], host))


@pytest.mark.parametrize("option", [["--listen", "sofa"], ["--port", "70000"], ["--public-url", "example.org"]])
def test_a_bad_venue_is_refused_before_the_window_opens(option, monkeypatch, capsys):
    monkeypatch.delattr("archsim.screen.launch.App")
    assert run(["play", *option]) == 2 and option[0] in capsys.readouterr().err


def test_a_person_may_be_named_guest():
    def start(person):
        person.press(pygame.K_ESCAPE)
        return person.scene.game.players, person.scene.table.mode.guests

    assert run_in_window(["--players", "Ann,guest"], start) == (("Ann", "guest"), frozenset())


def test_resume_hosts_a_hosted_save_again(saved_match):
    def look(person):
        return person.scene.game.players, is_listening(person.app.background.doorway.url)

    assert run_in_window(["play", "--resume", saved_match, *HERE], look) == (("Ben", "Cy"), True)


def test_resume_refuses_other_settings_and_names_the_command_that_needs_no_display(saved_match, no_display, capsys):
    assert run(["play", "--resume", str(saved_match), "--seed", "1"]) and "keeps its own" in capsys.readouterr().err
    assert run(["play", "--resume", str(saved_match)]) and "archsim host --resume" in capsys.readouterr().err


def test_the_server_is_not_imported_until_someone_hosts():
    script = (
        "import sys, archsim.cli, archsim.screen.launch as launch; launch.play = lambda *_: None;"
        f"archsim.cli.run(['play', *{HERE}]); sys.exit(len({{'aiohttp', 'segno'}} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
