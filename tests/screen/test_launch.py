import pygame
import pytest
from tables import settings_for
from window import play_until, run_in_window

from archsim import load_record, load_toy, save_record
from archsim.cli import run
from archsim.screen.launch import PlayRequest
from archsim.screen.scenes.building import Building
from archsim.screen.scenes.ending import Ending
from archsim.screen.scenes.menu import Menu
from archsim.table.memory import Memory
from archsim.table.modes.daily import Daily, result_of
from archsim.table.table import Table


@pytest.fixture
def unfinished(record, tmp_path):
    """A game of bots, saved after its first pieces."""
    save_record(record.up_to(6), tmp_path / "game.json")
    return tmp_path / "game.json"


def test_no_command_opens_the_menu():
    def look(person):
        assert isinstance(person.scene, Menu)
        person.click_button("Friends")
        return person.scene.players()

    assert run_in_window([], look) == ("Player 1", "bot:beginner")


@pytest.mark.parametrize(
    ("options", "name", "changes"),
    [
        ("", "neon", {}),
        ("play --seed 3", "neon", {}),
        ("--toy classic", "classic", {}),
        ("--set arch.friction=0.45", "classic", {"arch.friction": 0.45}),
        ("--toy plastic --set arch.friction=0.45", "plastic", {"arch.friction": 0.45}),
    ],
)
def test_the_window_has_the_neon_toy_unless_another_is_asked_for(options, name, changes):
    def start(person):
        person.press(pygame.K_ESCAPE)
        return person.scene.game.toy

    assert run_in_window([*options.split(), "--players", "Ann,Ben"], start) == load_toy(name, changes)


def test_a_file_called_neon_is_not_taken_for_the_windows_toy(tmp_path, monkeypatch):
    neon = load_toy("neon")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "neon").write_text("A shopping list")
    opening = PlayRequest.checked(toy=None, players=None, seed=None, first=None, accuracy=None, saved=None)
    assert (opening.scene, opening.game.toy) == ("menu", neon)


@pytest.mark.parametrize(("asked", "played"), [([], "classic"), (["--toy", "plastic"], "plastic")])
def test_without_a_display_the_toy_is_classic_unless_another_is_asked_for(no_display, capsys, asked, played):
    options = ["--seed", "3", "--first", "1", "--accuracy", "fast"]
    assert run(["simulate", "--toy", played, *options]) == 0
    simulated = capsys.readouterr().out
    assert run(["play", *asked, *options]) == 0
    assert capsys.readouterr().out == simulated


def test_every_option_reaches_the_game_and_closing_saves_the_move_under_way(data_folder):
    def place_a_piece(person):
        assert isinstance(person.scene, Building)
        person.press(pygame.K_ESCAPE)
        play_until(person, person.scene.game, lambda state: state.need == "place")
        person.press(pygame.K_RETURN, pygame.K_RETURN)  # take it, and let go
        assert person.scene.game.state.pieces_placed == 0

    options = "--players Ann,Ben --seed 3 --first 1 --accuracy fast --set arch.friction=0.45"
    run_in_window(["play", *options.split()], place_a_piece)
    (saved,) = map(load_record, data_folder.glob("games/*.json"))
    assert (saved.players, saved.seed, saved.first, saved.solver.accuracy) == (("Ann", "Ben"), 3, 1, "fast")
    assert (saved.toy.arch.friction, saved.state.pieces_placed) == (0.45, 1)


def test_a_resumed_game_goes_on_as_it_did_and_leaves_its_file_alone(record, unfinished, data_folder):
    def watch_a_little(person):
        game = person.scene.game
        assert game.state == record.steps[5].state
        person.wait(lambda: len(game.steps) > 8)

    before = unfinished.read_bytes()
    run_in_window(["--resume", unfinished], watch_a_little)
    (saved,) = map(load_record, data_folder.glob("games/*.json"))
    assert saved.steps[8].poses == record.steps[8].poses
    assert unfinished.read_bytes() == before


def test_a_finished_game_is_resumed_at_its_ending(record, tmp_path):
    save_record(record, tmp_path / "game.json")
    assert isinstance(run_in_window(["--resume", tmp_path / "game.json"], lambda person: person.scene), Ending)


def test_without_a_display_bots_finish_a_resumed_game_of_people(no_display, record, unfinished, capsys):
    assert run(["simulate", "--seed", str(record.seed)]) == 0
    whole_game = capsys.readouterr().out
    unfinished.write_text(unfinished.read_text().replace("bot:random", "Ann", 1))
    assert load_record(unfinished).players == ("Ann", "bot:random")
    assert run(["--resume", str(unfinished)]) == 0
    printed = capsys.readouterr()
    assert "no display" in printed.err
    assert printed.out == whole_game


def test_without_a_display_the_bots_named_keep_their_seats(no_display, capsys):
    assert run(["--players", "Ann,bot:careful,Cy", "--seed", "3", "--set", "arch.friction=0.1"]) == 0
    assert capsys.readouterr().out.startswith("Seed 3, standard accuracy: bot:random, bot:careful, bot:random.")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--resume game.json --seed 0", "keeps its own"),
        ("--resume game.json --first 0", "keeps its own"),
        ("--resume game.json --accuracy fast", "keeps its own"),
        ("--resume game.json --set arch.friction=0.4", "keeps its own"),
        ("--resume game.json --toy classic", "keeps its own"),
        ("--resume game.json --players Ann,Ben", "cannot be changed"),
        ("--resume gone.json", "Cannot read gone.json"),
        ("--players Ann,Ben --first 2", "0 to 1"),
        ("--players Ann,bot:gone:Bot", "Cannot load"),
        ("--set arch.solid=true", "stress tests only"),
    ],
)
def test_bad_options_are_refused_before_a_window_opens(unfinished, monkeypatch, capsys, options, cause):
    monkeypatch.chdir(unfinished.parent)
    monkeypatch.setattr("archsim.screen.launch.App", lambda: pytest.fail("a window was opened"))
    assert run(options.split()) == 2
    assert cause in capsys.readouterr().err


def test_replay_opens_the_viewer_and_escape_closes_it(record, unfinished, capsys):
    def watch_to_the_end(person):
        viewer = person.scene
        person.wait(lambda: not viewer.playing)
        person.press(pygame.K_ESCAPE)
        assert not person.app.running
        return viewer.clip.shots[int(viewer.position)].poses

    assert run_in_window(["replay", unfinished], watch_to_the_end) == record.steps[5].poses
    assert "Unfinished" in capsys.readouterr().out


def test_without_a_display_replay_tells_the_game(no_display, unfinished, capsys):
    assert run(["replay", str(unfinished)]) == 0
    printed = capsys.readouterr()
    assert "Unfinished" in printed.out
    assert "--export" in printed.err


def test_resuming_the_waiting_daily_game_carries_it_on_as_the_one_that_scores():
    table = Table(Daily(settings_for(), Memory(), "Ann"))
    table.mode.settings.autosaves.flush()
    mode = run_in_window(["--resume", table.save_file.path], lambda person: person.scene.table.mode)
    assert mode.title(table.game) == table.moment(0).title and result_of(Memory()).waits
