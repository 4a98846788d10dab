import json

import pygame
import pytest
from processes import other_process, wait_for
from window import Person, never, opened, play_until, seated

from archsim import Bump, Game, Place, check_record, load_record, save_record
from archsim.screen.scenes.play.scene import PlayScene


@pytest.mark.parametrize("move", [Person.move_by_mouse, Person.move_by_keyboard])
def test_a_whole_game_from_the_menu_to_a_rematch(move):
    person, flow = opened()
    by_mouse = move is Person.move_by_mouse

    def choose(label):
        person.click_button(label) if by_mouse else person.press(pygame.K_RETURN)

    choose("Match")
    choose("Play")
    person.wait(lambda: person.scene.arranging)
    choose("Take out the supports")
    person.wait(lambda: isinstance(person.scene, PlayScene))
    game = person.scene.game
    play_until(person, game, never, move)
    assert game.outcome.status == "collapse"
    assert person.scene.slow_at is not None
    person.wait(lambda: person.scene.slow_at is None)
    flow.sitting.autosaves.flush()
    assert check_record(load_record(flow.save_file.path)) is None
    choose("Rematch")
    choose("Skip")
    assert (person.scene.game.first, person.scene.game.seed) == (1, 4)
    assert flow.mode.score_of(game, game.outcome.loser) == "0 won, 1 lost"


def test_a_damaged_save_is_set_aside_with_a_message(data_folder):
    _, flow, _ = seated()
    flow.sitting.autosaves.flush()
    flow.save_file.path.write_text(cut := flow.save_file.path.read_text()[:500])
    person, _ = opened()
    assert "set aside" in person.scene.message
    assert [(path.suffix, path.read_text()) for path in (data_folder / "games").glob("[!.]*")] == [(".damaged", cut)]


def test_a_save_that_cannot_be_written_is_reported_and_play_goes_on(data_folder):
    data_folder.write_text("a file in the way")
    person, flow, game = seated()
    play_until(person, game, lambda state: state.pieces_placed)
    flow.sitting.autosaves.flush()
    assert flow.sitting.autosaves.trouble.startswith("Not saved.")


def assert_continues_as(game):
    later, _ = opened()
    later.press(pygame.K_c)
    again = later.scene.game
    assert (again.state, again.world.poses()) == (game.state, game.world.poses())
    for twin in (game, again):
        twin.players = ("bot:random",) * 2
        twin.play()
    assert again.summary() == game.summary()


def test_closing_in_mid_swing_keeps_the_move_and_the_dice_to_come():
    person, flow, game = seated(players=("Ann", "Ben"))
    play_until(person, game, lambda state: state.need == "place" and state.pieces_placed > 2)
    steps = len(game.steps)
    person.press(pygame.K_RETURN)
    person.scene.close()
    assert [type(step.action) for step in game.steps[steps:]] == [Place]
    flow.sitting.autosaves.flush()
    assert_continues_as(game)


def test_a_killed_window_is_continued_from_its_last_move(data_folder, tmp_path):
    unwatched = Game(players=("bot:random",) * 2, seed=3)
    save_record(unwatched.record(), tmp_path / "new.json")
    with other_process(data_folder, "-m", "archsim", "--resume", str(tmp_path / "new.json")) as window:
        wait_for(
            lambda: any(load_record(path).state.pieces_placed for path in data_folder.glob("games/*.json")), window
        )
        window.kill()
        assert window.wait() != 0
    (path,) = data_folder.glob("games/*.json")
    saved = load_record(path)
    assert saved.state.pieces_placed and not saved.state.outcome
    while len(unwatched.steps) < len(saved.steps):
        unwatched.play_one()
    assert_continues_as(unwatched)


def saved_actions(flow):
    flow.sitting.autosaves.flush()
    return [[step.action for step in load_record(path).steps] for path in flow.sitting.autosaves.folder.glob("*.json")]


def test_two_windows_on_one_game_both_keep_their_moves():
    person, flow, game = seated(players=("Ann", "Ben"))
    flow.sitting.autosaves.flush()
    other, other_flow = opened()
    other.press(pygame.K_c)
    person.scene.attempt(Bump(0, 0.1))
    person.wait_for_turn()
    flow.sitting.autosaves.flush()
    play_until(other, other.scene.game, lambda state: state.pieces_placed)
    other_flow.sitting.autosaves.flush()
    play_until(person, game, lambda state: state.need != "roll")
    saved = saved_actions(flow)
    assert len(saved) == 2
    assert all([step.action for step in played.steps] in saved for played in (game, other.scene.game))


def test_continue_takes_up_the_moves_made_since_the_menu_opened():
    person, flow, game = seated(players=("Ann", "Ben"))
    flow.sitting.autosaves.flush()
    other, other_flow = opened()
    play_until(person, game, lambda state: state.pieces_placed)
    flow.sitting.autosaves.flush()
    other.press(pygame.K_c)
    assert other.scene.game.state == game.state
    play_until(other, other.scene.game, lambda state: state.pieces_placed > 1)
    assert saved_actions(other_flow) == [[step.action for step in other.scene.game.steps]]


def test_a_save_removed_since_the_menu_opened_is_reported():
    _, flow, _ = seated()
    flow.sitting.autosaves.flush()
    person, _ = opened()
    flow.save_file.path.unlink()
    person.press(pygame.K_c)
    assert "Cannot read" in person.scene.message
    assert "Continue" not in person.labels()


def test_undo_is_saved_in_the_same_file():
    person, flow, game = seated(players=("Ann",))
    play_until(person, game, lambda state: state.pieces_placed)
    person.press(pygame.K_u)
    assert person.scene.game.state.pieces_placed == 0
    assert saved_actions(flow) == [[step.action for step in person.scene.game.steps]]


def test_a_newer_save_is_left_alone():
    _, flow, _ = seated()
    flow.sitting.autosaves.flush()
    path = flow.save_file.path
    path.write_text(newer := json.dumps(json.loads(path.read_text()) | {"version": 99}))
    person, _ = opened()
    assert "newer" in person.scene.message
    assert path.read_text() == newer


def test_undo_replays_nothing_and_leaves_a_record_that_checks(monkeypatch):
    person, _, game = seated(players=("Ann",))
    play_until(person, game, lambda state: state.pieces_placed > 2)
    with monkeypatch.context() as patch:
        patch.delattr("archsim.physics.stepper.Stepper.stepping")
        person.press(pygame.K_u, pygame.K_u)
    earlier = person.scene.game
    assert earlier.steps == game.steps[: len(earlier.steps)] != game.steps
    play_until(person, earlier, lambda state: state.pieces_placed > 3)
    assert check_record(earlier.record()) is None


def test_undo_reaches_back_past_where_a_game_was_continued():
    person, flow, game = seated(players=("Ann",))
    play_until(person, game, lambda state: state.pieces_placed)
    flow.play(game.copy())
    person.app.frame(0)
    person.press(pygame.K_u)
    assert person.scene.game.state.pieces_placed == 0
