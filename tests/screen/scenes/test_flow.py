import json

import numpy as np
import pygame
import pytest
from PIL import Image
from window import Person

from archsim import Bump, Game, Place, check_record, load_record, load_toy, save_record
from archsim.cli import run
from archsim.screen.draw import prompts
from archsim.screen.playback.clip import Clip
from archsim.screen.playback.impacts import Impacts
from archsim.screen.scenes.building import Building
from archsim.screen.scenes.ending import Ending
from archsim.screen.scenes.flow import Flow
from archsim.screen.scenes.menu import Menu
from archsim.screen.scenes.play.scene import Play
from archsim.screen.scenes.sitting import Sitting
from archsim.screen.scenes.viewer import Viewer
from archsim.screen.ui.sound import Sounds

FEW_PIECES = {f"pieces.{kind}.count": 1 for kind in range(7)}  # so that removal comes soon


def opened(players=("Ann", "bot:random"), seed=3, changes=None):
    person = Person()
    flow = Flow(person.app, Sitting(load_toy(changes=changes), players, seed=seed))
    flow.menu()
    person.app.frame(0)
    return person, flow


def seated(**options):
    person, flow = opened(**options)
    person.press(pygame.K_RETURN, pygame.K_ESCAPE)
    return person, flow, person.scene.game


def play_until(person, game, done, move=Person.move_by_keyboard, frame_s=0.1):
    while person.wait_for_turn(frame_s) and not done(game.state):
        before = len(game.steps)
        move(person, game.legal_actions()[-1])
        assert person.scene.live.busy or len(game.steps) > before


def never(state):
    return False


@pytest.mark.parametrize("move", [Person.move_by_mouse, Person.move_by_keyboard])
def test_a_whole_game_from_the_menu_to_a_rematch(move):
    person, flow = opened()
    by_mouse = move is Person.move_by_mouse

    def choose(label):
        person.click_button(label) if by_mouse else person.press(pygame.K_RETURN)

    choose("Play")
    person.wait(lambda: person.scene.arranging)
    choose("Take out the supports")
    person.wait(lambda: isinstance(person.scene, Play))
    game = person.scene.game
    play_until(person, game, never, move)
    assert game.outcome.status == "collapse"
    assert person.scene.slow_at is not None
    person.wait(lambda: person.scene.slow_at is None)
    flow.sitting.autosaves.flush()
    assert check_record(load_record(flow.path)) is None
    choose("Rematch")
    choose("Skip")
    assert (person.scene.game.first, person.scene.game.seed) == (1, 4)
    assert flow.sitting.score_of(game, game.outcome.loser) == "0 won, 1 lost"


@pytest.mark.parametrize("move", [Person.move_by_mouse, Person.move_by_keyboard])
def test_the_removal_phase_is_played_to_a_draw(move):
    person, _, game = seated(players=("Ann", "Ben"), seed=1, changes=FEW_PIECES)
    play_until(person, game, never, move)
    assert game.outcome.status == "draw"
    assert {"NameColour", "Empty"} <= {type(step.action).__name__ for step in game.steps}
    assert isinstance(person.scene, Ending)


def test_the_frame_rate_changes_nothing():
    endings = []
    for frame_s in (0.013, 0.1):
        person, _, game = seated(players=("bot:random", "bot:careful"), changes=FEW_PIECES)
        person.wait(lambda game=game: game.state.removal, frame_s, draw_every=200)
        endings.append(next(step.poses for step in game.steps if step.state.removal))
    unwatched = Game(game.toy, game.players, game.seed)
    unwatched.play()
    assert endings[0] == endings[1] == next(step.poses for step in unwatched.steps if step.state.removal)


def test_a_stalled_frame_is_not_caught_up():
    person, _, game = seated()
    play_until(person, game, lambda state: state.need == "place")
    person.press(pygame.K_RETURN)
    person.wait(lambda: not person.scene.live.carry)
    before = game.world.time_s
    person.app.frame(60)
    assert 0 < game.world.time_s - before < 0.12


def test_seats_are_named_added_and_removed_by_keyboard_alone():
    person, _ = opened()
    person.press(pygame.K_a, pygame.K_TAB, pygame.K_RETURN)
    person.type("Žofie 山田m")
    person.press(pygame.K_m, pygame.K_BACKSPACE, pygame.K_RETURN)
    person.press(pygame.K_DOWN, pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_RETURN)
    assert person.scene.players() == ("Žofie 山田", "bot:random", "Player 3")
    assert person.scene.first != 0
    assert not person.app.sounds.muted
    person.press(*[pygame.K_a] * 9)
    assert len(person.scene.seats) == 8


def test_two_colours_are_swapped_before_the_supports_come_out():
    person, _ = opened()
    person.click_button("Play")
    person.wait(lambda: person.scene.arranging)
    assert isinstance(person.scene, Building)
    for cup in (0, 2):
        person.click(person.scene.painter.cup_point(person.scene.poses, cup, 0.5))
    person.click_button("Skip")
    assert person.scene.game.referee.colours[:3] == ("green", "yellow", "red")


def test_an_illegal_move_says_why_and_changes_nothing():
    person, _, game = seated()
    play_until(person, game, lambda state: state.need == "choose")
    play, steps = person.scene, len(game.steps)
    person.click(play.painter.cup_point(play.live.poses, 6, 0.5))
    assert "must be" in play.notice or "keystone" in play.notice
    assert len(game.steps) == steps
    play_until(person, game, lambda state: state.need == "place")
    person.click(640 + 450j)
    assert "Too far away" in play.notice
    person.press(pygame.K_x)
    person.click(play.painter.cup_point(play.live.poses, game.state.compartment, 0.1))
    assert "no room" in play.notice
    assert not play.live.busy


def test_the_table_is_bumped_once_a_turn():
    person, _, game = seated()
    for label in ("Bump", "Gentle", "Bump left"):
        person.click_button(label)
    person.wait_for_turn()
    assert game.steps[-1].action == Bump(0, -0.3)
    assert "Bump" not in person.labels()


def test_a_hint_readies_a_move_and_undo_takes_it_back_in_practice():
    person, _, game = seated(players=("Ann",))
    play_until(person, game, lambda state: state.need == "place")
    before = game.steps[-1]
    person.press(pygame.K_f, pygame.K_h)
    person.wait(lambda: "Hint" in person.scene.notice)
    person.press(pygame.K_RETURN)
    person.wait(lambda: game.state.pieces_placed == 1)
    person.click_button("Undo")
    assert person.scene.game.state == before.state
    assert person.scene.game.world.poses() == before.poses


@pytest.mark.parametrize("closed", [True, False], ids=["closed in mid-swing", "killed"])
def test_continuing_gives_the_same_position_and_the_same_dice(closed):
    person, flow, game = seated(players=("Ann", "Ben"))
    play_until(person, game, lambda state: state.need == "place" and state.pieces_placed > 2)
    if closed:
        person.press(pygame.K_RETURN)
        person.scene.close()
        assert isinstance(game.steps[-1].action, Place)
    flow.sitting.autosaves.flush()
    later, _ = opened()
    later.press(pygame.K_c)
    again = later.scene.game
    assert (again.state, again.world.poses()) == (game.state, game.world.poses())
    for twin in (game, again):
        twin.players = ("bot:random",) * 2
        twin.play()
    assert again.summary() == game.summary()


def test_a_damaged_save_is_set_aside_with_a_message(data_folder):
    _, flow, _ = seated()
    flow.sitting.autosaves.flush()
    flow.path.write_text(cut := flow.path.read_text()[:500])
    person, _ = opened()
    assert "set aside" in person.scene.message
    assert [(path.suffix, path.read_text()) for path in (data_folder / "games").iterdir()] == [(".damaged", cut)]


def test_a_save_that_cannot_be_written_is_reported_and_play_goes_on(data_folder):
    data_folder.write_text("a file in the way")
    person, flow, game = seated()
    play_until(person, game, lambda state: state.pieces_placed)
    flow.sitting.autosaves.flush()
    assert flow.sitting.autosaves.trouble.startswith("Not saved.")


@pytest.fixture(scope="module")
def record():
    game = Game(seed=3)
    game.play()
    return game.record()


def test_a_replay_is_paused_stepped_scrubbed_and_sped_up(record):
    person, flow = opened()
    flow.watch(record)
    viewer = person.scene
    assert isinstance(viewer, Viewer)
    person.wait(lambda: viewer.clip.complete)
    person.press(pygame.K_HOME, pygame.K_RIGHT, pygame.K_RIGHT)
    assert (viewer.playing, viewer.clip.shots[int(viewer.position)].step) == (False, 2)
    person.click(640 + 633j)
    assert viewer.position == pytest.approx(len(viewer.clip.shots) / 2, rel=0.01)
    before = int(viewer.position)
    person.click_button("Step on")
    person.press(pygame.K_UP, pygame.K_SPACE)
    person.app.frame(0.1)
    assert viewer.position == pytest.approx(before + 2 + 24)
    person.press(pygame.K_ESCAPE)
    assert isinstance(person.scene, Menu)


def test_a_record_from_elsewhere_is_shown_from_its_poses(record, tmp_path):
    save_record(record, tmp_path / "game.json")
    data = json.loads((tmp_path / "game.json").read_text())
    data["steps"][0]["poses"]["base"][0] += 1e-6
    (tmp_path / "game.json").write_text(json.dumps(data))
    foreign = load_record(tmp_path / "game.json")
    clip = Clip(foreign)
    clip.extend()
    for step, next_start in zip(foreign.steps, clip.starts[1:], strict=False):
        assert clip.shots[next_start - 1].poses == step.poses
    assert clip.fallen_at


@pytest.mark.parametrize(("name", "least_frames"), [("game.gif", 50), ("game.PNG", 1)])
def test_a_record_is_exported(record, tmp_path, name, least_frames):
    save_record(record, tmp_path / "game.json")
    assert run(["replay", str(tmp_path / "game.json"), "--export", str(tmp_path / name)]) == 0
    with Image.open(tmp_path / name) as image:
        assert image.n_frames >= least_frames
        assert len(np.unique(np.asarray(image.convert("RGB")).reshape(-1, 3), axis=0)) > 100
    assert run(["replay", str(tmp_path / "game.json"), "--export", str(tmp_path / "game.mp4")]) == 2


def test_the_fall_is_explained_by_its_side_and_joint(record):
    collapse, said = record.steps[-1].collapse, prompts.explanation(record.toy, record.steps[-1])
    assert ("weight on the left" if collapse.tilt_deg > 0 else "weight on the right") in said
    assert {0: "left foot", 13: "right foot"}.get(collapse.joint, "between") in said


def test_a_crash_is_louder_than_a_placement_and_rest_is_silent(record):
    clip, sounds, heard = Clip(record), Sounds(), []
    clip.extend()
    sounds.play = lambda name, volume: heard.append(volume)

    def loudest(shots):
        heard.clear()
        impacts = Impacts(sounds)
        for shot in shots:
            impacts.hear(shot.poses, 1 / 120)
        return max(heard, default=0)

    placements = [n for n, step in enumerate(record.steps[:-1]) if isinstance(step.action, Place)]
    clicks = [loudest(clip.shots[clip.starts[n] : clip.starts[n + 1]]) for n in placements]
    assert loudest(clip.shots[:60]) == 0 < max(clicks) < loudest(clip.shots[clip.starts[-1] :])


def test_without_an_audio_device_there_is_silence(monkeypatch, capfd):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none such")
    Sounds().play("crash")
    assert pygame.mixer.get_init() is None
    assert capfd.readouterr().err == ""
