import json

import pygame
import pytest
from processes import other_process, wait_for
from window import Person, never, opened, play_until, seated

from archsim import Bump, Choose, Game, Hold, Place, Roll, check_record, load_record, save_record
from archsim.screen.scenes.play.scene import PlayScene


@pytest.mark.parametrize("move", [Person.move_by_mouse, Person.move_by_keyboard])
def test_a_whole_game_from_the_menu_to_a_rematch(move):
    person, flow = opened(changes={"pieces.6.mass_g": 20})  # the person's pieces are heavy, so that it ends soon
    by_mouse = move is Person.move_by_mouse

    def choose(label):
        person.click_button(label) if by_mouse else person.press(pygame.K_RETURN)

    person.click_button("Friends") if by_mouse else person.press(pygame.K_f)
    choose("Play")
    person.wait(lambda: person.scene.arranging)
    choose("Take out the supports")
    person.wait(lambda: isinstance(person.scene, PlayScene))
    game = person.scene.game
    play_until(person, game, never, move)
    assert game.outcome.status == "collapse"
    assert {Roll, Choose, Hold, Place} <= {type(step.action) for step in game.steps}
    assert person.scene.slow_at is not None
    person.wait(lambda: person.scene.slow_at is None)
    flow.settings.autosaves.flush()
    assert check_record(load_record(flow.table.save_file.path)) is None
    choose("Rematch")
    choose("Skip")
    assert (person.scene.game.first, person.scene.game.seed) == (1, 4)
    assert flow.table.mode.score_of(game, game.outcome.loser) == "0 wins"


def test_a_damaged_save_is_set_aside_with_a_message(data_folder):
    _, flow, _ = seated()
    flow.settings.autosaves.flush()
    flow.table.save_file.path.write_text(cut := flow.table.save_file.path.read_text()[:500])
    person, _ = opened()
    assert "set aside" in person.scene.message
    assert [(path.suffix, path.read_text()) for path in (data_folder / "games").glob("[!.]*")] == [(".damaged", cut)]


def test_a_save_that_cannot_be_written_is_reported_and_play_goes_on(data_folder):
    data_folder.write_text("a file in the way")
    person, flow, game = seated()
    play_until(person, game, lambda state: state.pieces_placed)
    flow.settings.autosaves.flush()
    assert flow.settings.autosaves.trouble.startswith("Not saved.")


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
    person.move_by_keyboard(game.legal_actions()[-1])
    person.scene.close()
    assert [type(step.action) for step in game.steps[steps:]] == [Place]
    flow.settings.autosaves.flush()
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
    flow.settings.autosaves.flush()
    return [[step.action for step in load_record(path).steps] for path in flow.settings.autosaves.folder.glob("*.json")]


def test_two_windows_on_one_game_both_keep_their_moves():
    person, flow, game = seated(players=("Ann", "Ben"))
    flow.settings.autosaves.flush()
    other, other_flow = opened()
    other.press(pygame.K_c)
    person.scene.seat.send(Bump(0, 0.1))
    person.wait_for_turn()
    flow.settings.autosaves.flush()
    play_until(other, other.scene.game, lambda state: state.pieces_placed)
    other_flow.settings.autosaves.flush()
    play_until(person, game, lambda state: state.need != "roll")
    saved = saved_actions(flow)
    assert len(saved) == 2
    assert all([step.action for step in played.steps] in saved for played in (game, other.scene.game))


def test_continue_takes_up_the_moves_made_since_the_menu_opened():
    person, flow, game = seated(players=("Ann", "Ben"))
    flow.settings.autosaves.flush()
    other, other_flow = opened()
    play_until(person, game, lambda state: state.pieces_placed)
    flow.settings.autosaves.flush()
    other.press(pygame.K_c)
    assert other.scene.game.state == game.state
    play_until(other, other.scene.game, lambda state: state.pieces_placed > 1)
    assert saved_actions(other_flow) == [[step.action for step in other.scene.game.steps]]


def test_a_save_removed_since_the_menu_opened_is_reported():
    _, flow, _ = seated()
    flow.settings.autosaves.flush()
    person, _ = opened()
    flow.table.save_file.path.unlink()
    person.press(pygame.K_c)
    assert "Cannot read" in person.scene.message
    assert not person.scene.next_up.waiting


def test_a_newer_save_is_left_alone():
    _, flow, _ = seated()
    flow.settings.autosaves.flush()
    path = flow.table.save_file.path
    path.write_text(newer := json.dumps(json.loads(path.read_text()) | {"version": 99}))
    person, _ = opened()
    assert "newer" in person.scene.message
    assert path.read_text() == newer
