"""The whole game by gamepad alone."""

import re
from types import SimpleNamespace

import pygame
import pytest
from pads import PadPlayer, VirtualPad
from paths import ROOT
from pytest import approx
from window import never, opened, play_until, run_in_window, seated

from archsim import Bump
from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.ending import Ending
from archsim.screen.scenes.menu import Menu
from archsim.screen.scenes.play.scene import PlayScene
from archsim.screen.ui.gamepad import Rumble
from archsim.table.memory import Memory
from archsim.table.modes import guide_cues
from archsim.table.praise import FEATHER_LIGHT

NOT_ON_A_PAD = re.compile(r"click|enter\b|mouse|wheel|Q and E|press \d|\bEsc\b", re.IGNORECASE)


def at_the_menu():
    return PadPlayer(opened()[0].app)


def placing(**options):
    person, _, game = seated(players=("Ann", "Ben"), **options)
    player = PadPlayer(person.app)
    play_until(player, game, lambda state: state.need == "place", move)
    return player, game


def holding():
    player, game = placing()
    player.tap("RB", "RB", "RB", "A")  # the cube
    player.pass_frames(5)
    return player, game


def move(player, _):
    play, steps = player.scene, len(player.scene.game.steps)
    while len(play.game.steps) == steps and (play.moment.holding or not play.table.live.busy):
        player.tap("X" if play.moment.holding and play.moment.state.removal else "A")


def where(player):
    poses = player.scene.table.live.poses
    return complex(*poses.pieces[poses.grip.piece, :2])


def ease_until_green(player, tilt=0.55j):
    player.tilt(tilt)
    player.wait(lambda: player.scene.moment.meter.state == "safe", 1 / 60, draw_every=100)
    player.tilt(0, frames=20)
    assert player.scene.moment.meter.state == "safe"


def motors_of(player):
    """What the pad's motors were last told."""
    motors = SimpleNamespace(now=Rumble(), quit=lambda: None)
    motors.rumble = lambda heavy, light, _: setattr(motors, "now", Rumble(heavy, light))
    motors.stop_rumble = lambda: setattr(motors, "now", Rumble())
    player.app.pad._pads[7] = motors
    return motors


@pytest.fixture
def words(monkeypatch):
    """All that has been drawn."""
    drawn, text = [], Canvas.text
    monkeypatch.setattr(Canvas, "text", lambda self, line, *a, **k: drawn.append(line) or text(self, line, *a, **k))
    return drawn


@pytest.mark.parametrize("steady", [(), (0, 1)])
def test_a_whole_game_its_replay_and_a_rematch(steady, words):
    person, _, game = seated(players=("Ann", "Ben"), steady=steady)
    player = PadPlayer(person.app)
    player.tap("↓")
    words.clear()
    play_until(player, game, never, move)
    assert isinstance(player.scene, Ending) and game.collapse
    player.tap("A")
    player.choose("Replay")
    player.pass_frames(30)
    start = int(player.scene.position)
    player.tap("LB", "LB", "RB")
    assert (player.scene.position, player.scene.playing) == (start - 2, False)
    player.tap("B", "A", "B")
    assert isinstance(player.scene, PlayScene) and player.scene.game is not game
    assert not [line for line in words if NOT_ON_A_PAD.search(line)]


def test_the_guide_starts_in_the_pads_words(words):
    player = at_the_menu()
    player.choose("Guide")
    for _ in range(2):
        player.tap("A")
        player.wait_for_turn()
    while player.scene.moment.prompt.points_at == "pool":
        player.tap("RB")
    player.tap("A")
    ease_until_green(player)
    player.tap("A")
    player.wait(lambda: player.scene.moment.card.done, 1 / 60)
    assert player.scene.moment.card.remark.tone == "good"
    assert "Press A" in " ".join(words) and not [line for line in words if NOT_ON_A_PAD.search(line)]
    player.tap("A")
    assert player.scene.moment.card.step == guide_cues.Stage.TURN


def test_every_cue_of_the_guide_has_words_for_a_pad():
    player = at_the_menu()
    player.tap("↓")
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("archsim/table/modes/guide*.py"))
    cues = re.findall(r'(?<!")"([^"\n]+)"(?!")', re.sub(r"\{.*?\}", "1", source))
    assert sum(bool(NOT_ON_A_PAD.search(cue)) for cue in cues) > 3
    assert not [cue for cue in cues if NOT_ON_A_PAD.search(player.app.worded(cue))]


def test_every_page_is_entered_and_left():
    player = at_the_menu()
    for label in [label for label in player.labels() if label not in ("Play", "Guide", "Quit")]:
        before = player.labels()
        player.choose(label)
        assert player.labels() != before, label
        player.tap("B")
        assert isinstance(player.scene, Menu) and player.labels() == before, label
    player.choose("Settings")
    player.choose("Fast")
    assert player.app.memory.now.pointer_sensitivity == 1.5
    player.tap("B")
    player.choose("Challenges")
    player.tap("→", "A")
    assert player.scene.table.mode.entry.name == "long-lever"


def test_the_stick_moves_the_focus_once_for_a_flick_and_again_while_it_is_held():
    player = at_the_menu()
    player.choose("Challenges")
    for wobble in (0.3, 0.7, 0.55, 0.9, 0):
        player.tilt(wobble)
    assert player.scene.chosen == 1
    player.tilt(1)
    for _ in range(6):
        player.app.frame(0.1)
    assert player.scene.chosen in (4, 5)


def test_a_name_is_spelt():
    player = at_the_menu()
    player.choose("Friends")
    form = player.scene
    player.choose("Name")
    for letter in "JOX":
        player.choose(letter)
    player.tap("X", "Y")
    player.choose("B")
    player.tap("Start")
    assert player.scene is form and form.players()[0] == "Jo B"
    player.tap("A", "A", "B")
    assert player.scene is form and form.players()[0] == "Jo B"


@pytest.mark.parametrize("quiz", ["Arrogance", "Five categories"])
def test_a_quiz_is_played(quiz):
    def play(person):
        player = PadPlayer(person.app)
        player.choose("Quizzes")
        player.choose(quiz)
        player.tap("A")
        game = player.scene.game
        for _ in range(60):
            player.pass_frames(50, 0.1)
            player.app.frame(0)
            labels = [label for label in player.labels() if label not in ("Sound", "Menu", "Bell", "−")]
            liked = [label for label in ("Challenge", "Lock it in", "Failed: pay out", "Give up") if label in labels]
            player.choose((liked or labels)[0])
            if len(game.moves) >= 12 or game.phase == "over":
                break
        player.tap("Start")
        return len(game.moves), "Continue" in player.labels() or game.phase == "over"

    moves, left = run_in_window(["play"], play)
    assert moves >= 12 and left


def test_hint_bump_and_menu():
    player, game = placing()
    hints = player.scene.moment.hints_left
    player.tap("Y")
    player.wait(lambda: player.scene.moment.ready.hinted)
    assert player.scene.moment.hints_left == hints - 1
    player.tap("Start")
    assert "Back to the game" in player.labels()
    player.tap("Start", "Select")
    player.choose("Gentle")
    player.choose("Bump left")
    player.wait_for_turn()
    assert game.steps[-1].action == Bump(0, -0.3)


@pytest.mark.parametrize(("tilt", "sensitivity", "speed"), [(0.19, 1, 0), (0.5, 1, 0.51), (0.5, 0.4, 0.205), (1, 1, 8)])
def test_the_stick_has_a_dead_zone_and_a_curve(tilt, sensitivity, speed):
    Memory().remember(pointer_sensitivity=sensitivity)
    player, _ = holding()
    start = where(player)
    player.tilt(tilt, frames=12)
    player.tilt(0, frames=20)
    assert where(player) - start == approx(speed / 5, abs=0.01)


@pytest.mark.parametrize(
    ("axis", "degrees"),
    [
        (pygame.CONTROLLER_AXIS_TRIGGERLEFT, 30),
        (pygame.CONTROLLER_AXIS_TRIGGERRIGHT, -30),
        (pygame.CONTROLLER_AXIS_RIGHTX, -30),
    ],
)
def test_the_triggers_and_the_right_stick_turn(axis, degrees):
    player, _ = holding()
    start = player.scene.moment.poses.grip.pose[2]
    for share, frames in ((1, 12), (0, 20)):
        player.axis(axis, share)
        player.pass_frames(frames)
    assert player.scene.moment.poses.grip.pose[2] - start == approx(degrees, abs=0.5)


def test_the_stick_aims_the_steady_hand():
    player, _ = placing(steady=(0, 1))
    player.tap("A")
    start = player.scene.moment.ready.aim.position
    player.tilt(-1, frames=6)
    assert player.scene.moment.ready.aim.position - start == approx(-0.8, abs=0.01)


def test_half_a_tilt_earns_the_best_praise():
    player, _ = holding()
    ease_until_green(player, 0.5j)
    player.tap("A")
    player.wait(lambda: not player.scene.moment.busy, 1 / 60)
    assert player.scene.moment.praise == FEATHER_LIGHT


def test_b_puts_the_piece_back():
    player, game = holding()
    player.tap("B")
    player.wait_for_turn()
    assert (game.steps[-1].put_away, game.state.misses) == (True, 0)


def test_a_second_pad_that_drifts_takes_nothing_over():
    player, _ = holding()
    player.tilt(1j)
    player.axis(pygame.CONTROLLER_AXIS_LEFTY, -0.25, pad=8)
    player.app.frame(0)
    assert player.app.pad.stick == 1j


@pytest.mark.parametrize("end", ["menu", "focus", "keyboard", "exit"])
def test_contact_rumbles_until(end):
    player, _ = holding()
    motors = motors_of(player)
    player.app.frame(0.06)
    assert motors.now.light == 0
    ease_until_green(player)
    player.app.frame(0.06)
    assert motors.now.light > 0.05
    if end == "menu":
        player.tap("Start")
    elif end == "keyboard":
        player.press(pygame.K_LSHIFT)
    elif end == "focus":
        player.post(pygame.WINDOWFOCUSLOST)
        player.tap("A")
        assert player.scene.moment.holding
    else:
        player.app.quit()
        player.app.run()
    assert motors.now == Rumble()


def test_the_rumble_grows_with_the_strain_of_pressing_but_not_with_a_warning_at_rest():
    def play(person):
        player = PadPlayer(person.app)
        motors, scene = motors_of(player), player.scene
        player.tap("Start", "Start")
        player.app.frame(0.06)
        assert scene.moment.strain.weakest.strain > 0.6 and motors.now == Rumble()
        while not scene.moment.holding:
            player.tap("A")
        player.tilt(0.6j)
        player.wait(lambda: scene.moment.strain.weakest.strain > 0.7, 1 / 60)
        player.app.frame(0.06)
        return scene.moment.fallen, motors.now.heavy

    fallen, heavy = run_in_window(["play", "--challenge", "last-straw"], play)
    assert not fallen and heavy > 0.3


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_the_fall_rumbles_and_is_cut_short_if_the_ending_will_show_it(reduced_motion):
    Memory().remember(reduced_motion=reduced_motion)
    player, game = placing()
    motors, play, felt = motors_of(player), player.scene, []
    while player.scene is play:
        if not play.moment.busy:
            move(player, None)
        play.update(0.05)
        player.app.pad.rumble(player.scene.rumble, 0.05)
        if game.collapse:
            felt.append(motors.now.heavy)
    assert max(felt) == 1 and felt[-1] == 0
    assert len(felt) > 20 if reduced_motion else len(felt) == approx(16, abs=1)
    assert isinstance(player.scene, Ending) and not play.table.live.busy


def test_a_pad_is_plugged_in_and_pulled_out_in_mid_hold():
    player, _ = placing()
    pad = VirtualPad()
    try:
        player.pass_frames(1)
        for down in (True, False):
            pad.button("A", down)
            player.pass_frames(5)
        start = where(player)
        pad.axis(pygame.CONTROLLER_AXIS_LEFTX, 0.6)
        player.pass_frames(20)
    finally:
        pad.unplug()
    player.pass_frames(20)
    stopped = where(player)
    player.pass_frames(60)
    assert (stopped - start).real > 0.2 and where(player) == approx(stopped, abs=0.005)
    assert player.scene.moment.holding and not player.app.pad.in_use


def test_a_failing_driver_is_silent(monkeypatch, capfd):
    def fail():
        raise pygame.error("no joysticks here")

    monkeypatch.setattr("pygame._sdl2.controller.init", fail)
    person, _ = opened()
    capfd.readouterr()
    person.app.pad._started = False
    person.press(pygame.K_o)
    assert "Records" in person.labels() and capfd.readouterr() == ("", "")
