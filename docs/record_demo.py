"""Record the README's GIF from the real play screen, with a scripted hand.

python docs/record_demo.py [SEED]
"""

import cmath
import math
import os
import sys
import tempfile
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")

import pygame

from archsim import Game
from archsim.files import data_folder
from archsim.game.danger import read_joints
from archsim.render.films.gif import gif_of
from archsim.screen.scenes.flow import Flow
from archsim.screen.scenes.play.scene import PlayScene
from archsim.screen.ui.app import App
from archsim.table.intents import Pick
from archsim.table.modes.match import usual_mode
from archsim.table.settings import TableSettings

SIZE, FRAMES_A_PICTURE = (800, 450), 4


def tense_position(seed):
    """The start of a turn with several pieces for a high cup of a strained arch."""
    while True:
        game = Game("plastic", "bot:random,bot:careful", seed)
        while game.play_one() and not game.outcome:
            state, world = game.state, game.world
            ready = state.need == "place" and state.to_place > 1 and abs(state.compartment - 6) < 3 and not state.misses
            if (
                ready
                and state.pieces_placed > 17
                and 0.3 < read_joints(world.geometry, world.poses(), world.owners).share < 0.5
            ):
                game.players = ("Ann", "Ben")
                return game
        seed += 1


class Recorder:
    def __init__(self, game, folder):
        data_folder.root = lambda: Path(folder)  # the user's own saves and settings stay out of it
        self.app, self.game, self.frames, self.pictures = App(SIZE), game, 0, []
        flow = Flow(self.app, TableSettings(game.toy, game.players))
        flow.play(usual_mode(flow.settings, self.app.memory), game)
        self.play, self.flow = self.app.scene, flow

    def wait(self, seconds):
        for _ in range(max(round(60 * seconds), 1)):
            self.app.frame(1 / 60)
            self.frames += 1
            if self.frames % FRAMES_A_PICTURE == 0 and self.app.scene is self.play:
                self.pictures.append(self.app.canvas.image())

    def post(self, kind, at, **fields):
        pygame.event.post(pygame.event.Event(kind, pos=self.app.canvas.pixel(at), **fields))
        self.wait(0)

    def put_on(self, shape, share, speed):
        """Lower a piece until the arch has this many times its weight. After the touch the pointer has this speed."""
        game, play = self.game, self.play
        piece = next(piece for piece in game.state.pool if game.toy.all_pieces[piece].shape == shape)
        play.seat.send(Pick(piece))
        self.wait(0.7)
        at = play.painter.camera.on_stage(play.moment.piece_at_cup)
        self.post(pygame.MOUSEBUTTONDOWN, at, button=1)
        touched = False
        while (
            play.moment.holding and -play.moment.poses.grip.press_g[1] < share * game.world.geometry.piece_masses[piece]
        ):
            poses = play.moment.poses
            touched |= poses.grip.touching
            inwards = cmath.rect(1, math.radians(90 - poses.blocks[game.state.compartment, 2]))
            way = 1j * speed if touched else 2.6 * inwards
            play.controls.turn(0 if touched else 0.03)
            play.controls.hand.point(way)
            self.wait(0)
        if play.moment.holding:
            self.wait(0.5)
            self.post(pygame.MOUSEBUTTONDOWN, at, button=1)
        while play.moment.busy and isinstance(self.app.scene, PlayScene):
            self.wait(0)


def main():
    with tempfile.TemporaryDirectory() as folder:
        recorder = Recorder(tense_position(int(sys.argv[1]) if sys.argv[1:] else 0), folder)
        recorder.put_on("hook", share=0.9, speed=0.4)
        recorder.put_on("cube", share=9, speed=1.2)
        recorder.flow.settings.autosaves.flush()
    if not recorder.game.collapse:
        raise SystemExit("The arch did not fall. Try another seed.")
    Path(__file__).with_name("demo.gif").write_bytes(gif_of(recorder.pictures, 1000 * FRAMES_A_PICTURE // 60))


if __name__ == "__main__":
    main()
