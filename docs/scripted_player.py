"""A scripted player at the real window, for the manual's pictures. It uses the mouse and the keys, as a person does."""

import cmath
import math
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame
from PIL import Image

from archsim.files import data_folder
from archsim.screen.scenes.flow import Flow
from archsim.screen.scenes.play.scene import PlayScene
from archsim.screen.ui.app import App
from archsim.table.settings import TableSettings
from archsim.table.toys import playable

FRAME_S, PATIENCE_S = 1 / 60, 60
FRAMES_A_DRAWING = 5
CARRYING_CM_S, EASING_CM_S = 4.0, 0.8


class Player:
    """While `film` is a list, every drawing is added to it."""

    def __init__(self, size: tuple[int, int], players: tuple[str, ...]) -> None:
        self.app = App(size)
        self.flow = Flow(self.app, TableSettings(playable("neon"), players))
        self.film: list[Image.Image] | None = None
        self._frames = 0

    @property
    def play(self) -> PlayScene:
        assert isinstance(self.app.scene, PlayScene), "The game has left the table."
        return self.app.scene

    def frame(self) -> None:
        self._frames += 1
        if self._frames % FRAMES_A_DRAWING:
            with patch.object(self.app.scene, "draw"):  # which only saves time
                self.app.frame(FRAME_S)
            return
        self.app.frame(FRAME_S)
        if self.film is not None:
            self.film.append(self.app.canvas.image())

    def picture(self) -> Image.Image:
        self.app.frame(0)
        return self.app.canvas.image()

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / FRAME_S)):
            self.frame()

    def wait_until(self, done: Callable[[], object]) -> None:
        self.steer(lambda: 0j, done)

    def wait_for_turn(self) -> None:
        self.wait_until(lambda: self.play.controls.task != "wait" or self.flow.table.mode.paused)

    def click(self, at: complex) -> None:
        self.app.frame(0)
        self._post(pygame.MOUSEMOTION, pos=self.app.canvas.pixel(at), rel=(0, 0))
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._post(kind, pos=self.app.canvas.pixel(at), button=pygame.BUTTON_LEFT)
        self.app.frame(0)

    def click_button(self, label: str) -> None:
        self.app.frame(0)
        self.click({button.label: button for button in self.app.buttons}[label].box.centre)
        self._post(pygame.MOUSEMOTION, pos=(0, 0), rel=(0, 0))  # or the next button there would show its key

    def click_cup(self, cup: int) -> None:
        self.click(self.play.painter.cup_point(self.play.moment.poses, cup, 0.5))

    def pick(self, shape: str) -> None:
        play = self.play
        piece = next(piece for piece in play.moment.pool if play.game.toy.all_pieces[piece].shape == shape)
        self.click(play.tray.slot(play.layout.tray, piece).centre)

    def turn_wheel(self, notches: int) -> None:
        for _ in range(abs(notches)):
            self._post(pygame.MOUSEWHEEL, y=math.copysign(1, notches))
            self.frame()

    def take(self) -> None:
        self.wait_until(lambda: not self.play.rig.moving)
        self.click(self.play.painter.camera.on_stage(self.play.moment.piece_at_cup))
        self.wait_until(lambda: self.play.moment.meter)

    def carry_in(self, speed_cm_s: float = CARRYING_CM_S) -> None:
        """Along the cup's axis, until the piece touches."""
        moment = self.play.moment
        inwards = cmath.rect(speed_cm_s, math.radians(moment.poses.blocks[moment.cup_in_play, 2] - 90))
        self.steer(lambda: inwards, lambda: self.play.moment.poses.grip.touching)

    def ease(self) -> None:
        """Down until the ring is green, giving way to any sideways push."""

        def velocity() -> complex:
            grip = self.play.moment.poses.grip
            press = complex(*grip.press_g) / self.play.painter.geometry.piece_masses[grip.piece]
            return EASING_CM_S * (-1.05j - press)

        self.steer(velocity, lambda: self.play.moment.meter.state == "safe")

    def let_go(self) -> None:
        self.click(self.app.mouse)

    def steer(self, velocity_cm_s: Callable[[], complex], done: Callable[[], object]) -> None:
        for _ in range(round(PATIENCE_S / FRAME_S)):
            if done():
                return
            if velocity := velocity_cm_s():
                way = velocity * FRAME_S * self.play.painter.camera.zoom * self.app.canvas.scale
                self._post(pygame.MOUSEMOTION, pos=self.app.canvas.pixel(self.app.mouse), rel=(way.real, -way.imag))
            else:
                time.sleep(0.001)  # lets a bot's thread run
            self.frame()
        raise SystemExit("The window never got where the script expects it.")

    def _post(self, kind: int, **fields: object) -> None:
        pygame.event.post(pygame.event.Event(kind, **fields))


@contextmanager
def new_player(size: tuple[int, int], players: tuple[str, ...]) -> Iterator[Player]:
    """With an empty data folder, so that the user's own saves and settings stay out of it."""
    with tempfile.TemporaryDirectory() as folder, patch.object(data_folder, "root", lambda: Path(folder)):
        player = Player(size, players)
        try:
            yield player
        finally:
            player.flow.settings.autosaves.flush()
            player.app.memory.flush()
