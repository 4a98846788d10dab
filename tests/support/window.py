"""Playing in the real frame loop with real pygame events, as a person would."""

import os
import time
from itertools import combinations
from unittest.mock import patch

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame
import tables

from archsim.cli import run
from archsim.screen.scenes.flow import Flow
from archsim.screen.scenes.play.scene import PlayScene
from archsim.screen.ui.app import App
from archsim.table.modes.match import usual_mode
from archsim.toy.position.poses import placed


class Person:
    def __init__(self, app=None):
        self.app = app or App((480, 270))
        pygame.event.clear()

    @property
    def scene(self):
        return self.app.scene

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, **fields))

    def click(self, point, button=1):
        pixel = self.app.canvas.pixel(point)
        self.post_motion(point)
        self.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button)
        self.post(pygame.MOUSEBUTTONUP, pos=pixel, button=button)
        self.app.frame(0)

    def labels(self):
        return [button.label for button in self.app.buttons]

    def click_button(self, label):
        self.click(self.app.buttons[self.labels().index(label)].box.centre)

    def press(self, *keys):
        for key in keys:
            self.post(pygame.KEYDOWN, key=key, mod=0)
            self.post(pygame.KEYUP, key=key, mod=0)
            self.app.frame(0)

    def key_down(self, key, **fields):
        self.post(pygame.KEYDOWN, **{"key": key, "mod": 0, **fields})
        self.app.frame(0)

    def key_up(self, key, **fields):
        self.post(pygame.KEYUP, **{"key": key, "mod": 0, **fields})
        self.app.frame(0)

    def hold(self, key, frames=12, frame_s=0.05):
        """Long enough for a key that repeats to do so."""
        self.key_down(key)
        for _ in range(frames):
            self.app.frame(frame_s)
        self.key_up(key)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.app.frame(0)

    def wait(self, until, frame_s=0.1, draw_every=30):
        """Most frames are not drawn, which only saves time."""
        for frame in range(20_000):
            if until():
                self.app.frame(0)
                return
            if frame % draw_every:
                self.scene.update(frame_s)
                time.sleep(0.0005)  # lets a bot's thread run
            else:
                self.app.frame(frame_s)
        raise AssertionError("the window never got there")

    def wait_for_turn(self, frame_s=0.1):
        """True when a person must act; False when the game has left the table."""
        play = self.scene
        if isinstance(play, PlayScene) and not play.table.live.awaits_person:
            self.app.frame(frame_s)  # one frame of the motion is drawn, and the rest passes unseen
            tables.wait_for_turn(play.table, frame_s)
            self.app.frame(0)
        return isinstance(self.scene, PlayScene)

    def point(self, point, frames=1):
        self.post_motion(point)
        self.pass_frames(frames)

    def post_motion(self, point):
        (x, y), (from_x, from_y) = map(self.app.canvas.pixel, (point, self.app.mouse))
        self.post(pygame.MOUSEMOTION, pos=(x, y), rel=(x - from_x, y - from_y), buttons=(0, 0, 0))

    def pass_frames(self, count, frame_s=1 / 60):
        """Only the first is drawn."""
        self.app.frame(frame_s)
        for _ in range(count - 1):
            self.app.clock_s += frame_s
            self.scene.update(frame_s)

    def leave_table(self):
        """Through the table's menu."""
        self.click_button("Menu")
        self._click_key(pygame.K_l)

    def let_camera_settle(self):
        for _ in range(2):
            self.app.clock_s += 0.4
            self.scene.update(0.4)

    def on_piece(self):
        """The stage point of the piece that is ready to be taken, once the camera has come to it."""
        self.let_camera_settle()
        moment = self.scene.moment
        pose = moment.waiting.pose if moment.waiting else moment.poses.pieces[moment.picked]
        return self.scene.painter.camera.on_stage(complex(*pose[:2]))

    def in_cup(self, cup, share=0.5):
        self.let_camera_settle()
        return self.scene.painter.cup_point(self.scene.moment.poses, cup, share)

    def move_by_mouse(self, action):
        play, state = self.scene, self.scene.game.state
        if state.need == "roll":
            self.click_button("Roll")
        elif state.need == "name_colour":
            self.click_button(action.colour)
        elif state.need == "place":
            self._click_key(self._piece_key(action))
            inside = self.in_cup(state.compartment, 0.5 if play.controls.task == "take" else 0.8)
            if play.controls.task == "take":
                self.click(self.on_piece())
                self.point(inside, frames=20)
            self.click(inside)
        else:
            if play.controls.task == "cup":
                self.click(self.in_cup(action.compartment))
            if play.controls.task == "lift":
                self.click(self.on_piece())
                self.click(self.app.mouse, button=pygame.BUTTON_RIGHT)

    def move_by_keyboard(self, action):
        play, state = self.scene, self.scene.game.state
        if state.need == "name_colour":
            self.press(*[pygame.K_RIGHT] * play.moment.colours.index(action.colour))
        elif state.need == "place":
            self.press(self._piece_key(action), pygame.K_q, pygame.K_RETURN, pygame.K_RIGHT)
        elif play.controls.task == "cup":
            self.press(*[pygame.K_RIGHT] * play.moment.cups.index(action.compartment))
        self.press(pygame.K_RETURN)
        if play.controls.task == "lift":
            self.press(pygame.K_RETURN)
        if play.table.live.steering:
            self.press(pygame.K_BACKSPACE)  # which lifts it out

    def _piece_key(self, place):
        toy = self.scene.game.toy
        return pygame.K_1 + toy.pieces.index(toy.all_pieces[place.piece])

    def _click_key(self, key):
        self.click(next(button for button in self.app.buttons if button.key == key).box.centre)


def _window(players=("Ann", "bot:random"), seed=3, changes=None, steady=()):
    person = Person()
    person.app.memory.remember(guide_offered=True, steady_seats=tuple(steady))
    return person, Flow(person.app, tables.settings_for(players, changes, steady, seed))


def opened(**options):
    person, flow = _window(**options)
    flow.menu()
    person.app.frame(0)
    return person, flow


def lining_up(**options):
    person, flow = opened(**options)
    person.click_button("Friends")
    return person, flow


def seated(**options):
    person, flow = _window(**options)
    flow.play(usual_mode(flow.settings, person.app.memory))
    person.app.frame(0)
    return person, flow, person.scene.game


def play_until(person, game, done, move=Person.move_by_keyboard, frame_s=0.1):
    while person.wait_for_turn(frame_s) and not done(game.state):
        before = len(game.steps)
        move(person, game.legal_actions()[-1])
        assert person.scene.table.live.busy or len(game.steps) > before


def in_view(painter, poses, box):
    """Whether every corner of the toy is in the box, or under it on the table."""
    geometry = painter.geometry
    parts = [(geometry.base_outline, poses.base)]
    parts += zip([block.hull for block in geometry.blocks], poses.blocks, strict=True)
    parts += zip([shape.outline for shape in geometry.shapes], poses.pieces, strict=True)
    corners = [corner for outline, pose in parts for corner in painter.camera.outline_on_stage(placed(outline, pose))]
    return not any(c.real < box.x - 0.01 or c.real > box.x + box.width + 0.01 or c.imag < box.y for c in corners)


def check_buttons(app, way):
    """They are inside the stage, large enough and apart, and the arrows reach them. `way` names the scene."""
    stage = app.canvas.box
    for button in app.buttons:
        box = button.box
        assert stage.holds(box.at(0, 0)) and stage.holds(box.at(1, 1)), (way, button.label)
        assert min(box.width, box.height) >= 30, (way, button.label)
    for one, other in combinations(app.buttons, 2):
        assert not one.box.overlaps(other.box), (way, one.label, other.label)
    assert reached_by_arrows(app) == {button.box.centre for button in app.buttons}, way


def reached_by_arrows(app):
    reached, ahead = set(), [None]
    while ahead:
        start = ahead.pop()
        for way in (1, -1, 1j, -1j):
            app.focus = start
            app._move_focus(next((button for button in app.buttons if button.box.centre == start), None), way)
            if app.focus not in reached:
                reached.add(app.focus)
                ahead.append(app.focus)
    app.focus = None
    return reached


def never(state):
    return False


def run_in_window(arguments, use):
    """Run a command. In its first frame a person takes over, does `use`, and closes the window."""
    real_frame, results = App.frame, []

    def first_frame(app, seconds):
        with patch.object(App, "frame", real_frame):
            person = Person(app)
            app.frame(0)
            results.append(use(person))
            person.post(pygame.QUIT)
            app.frame(0)

    with patch.object(App, "frame", first_frame):
        assert run([str(argument) for argument in arguments]) == 0
    (result,) = results
    return result
