"""Frame times at 1280×720 in software, with 50 pieces, the close-up, the thrust line and the physics running.

python benchmarks/frames.py --toy plastic
"""

import argparse
import math
import os
import tempfile
import time
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "software"

import numpy as np
import pygame

from archsim import Bump, Game
from archsim.files import data_folder
from archsim.screen.scenes.flow import Flow
from archsim.screen.scenes.play.scene import PlayScene
from archsim.screen.ui.app import App
from archsim.table.intents import PutBack
from archsim.table.modes.match import usual_mode
from archsim.table.settings import TableSettings

PEOPLE = ("Ann", "Ben")


def last_piece(toy):
    """A careful game with 49 pieces on a sound arch, and the fiftieth to place."""
    for seed in range(1000):
        game = Game(toy, ["bot:careful"] * 2, seed)
        while not (game.state.need == "place" and len(game.state.pool) == 1) and not game.state.removal:
            if not game.play_one():
                break
        if len(game.world.owners) == 49 and game.state.need == "place":
            ahead = game.copy()
            ahead.play_one()
            if not ahead.outcome and ahead.state.removal and ahead.world.thrust().margin_g > 1:
                return game, ahead
    raise SystemExit("No game put all 50 pieces on the arch.")


class Bench:
    def __init__(self, folder, toy):
        data_folder.root = lambda: Path(folder)  # the user's own saves and settings stay out of it
        self.app = App((1280, 720))
        self.flow = Flow(self.app, TableSettings(toy, PEOPLE))
        self.flow.forces_shown = True

    def open(self, game, players):
        game = game.copy()
        game.players = players
        self.flow.play(usual_mode(self.flow.settings, self.app.memory), game)
        for _ in range(2):
            self.app.frame(0)  # makes the sprites, once for each size of window
        return self.app.scene

    def frames(self, going_on):
        while isinstance(self.app.scene, PlayScene) and going_on():
            start = time.perf_counter()
            self.app.frame(1 / 60)
            spent = time.perf_counter() - start
            yield spent
            time.sleep(max(1 / 60 - spent, 0))

    def by_hand(self, game, turn):
        """The pointer stirs the piece about in the cup's mouth for five seconds, and it is put back."""
        play = self.open(game, PEOPLE)
        play.controls.take_or_let_go()
        middle = play.close_up.box.centre
        for frame, spent in enumerate(self.frames(lambda: play.moment.busy)):
            at = middle + 55 * complex(math.sin(frame / 11 + turn), math.sin(frame / 17))
            pygame.event.post(pygame.event.Event(pygame.MOUSEMOTION, pos=self.app.canvas.pixel(at), buttons=(0, 0, 0)))
            if play.moment.holding:
                play.controls.turn(0.1) if frame < 300 else play.seat.stream(PutBack())
            yield spent

    def bumped(self, game, way):
        play = self.open(game, PEOPLE)
        play.seat.send(Bump(0, 0.3 * way), 0)
        return self.frames(lambda: play.moment.busy)

    def experts(self, game):
        self.open(game, ("bot:expert", "bot:expert"))
        return self.frames(lambda: True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--toy", default="plastic")
    nearly_full, full = last_piece(parser.parse_args().toy)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(folder, full.toy)
        times = {
            "The fiftieth piece in the hand": [ms for turn in range(5) for ms in bench.by_hand(nearly_full, turn)],
            "Bumped: 50 free bodies": [ms for way in (1, -1) * 3 for ms in bench.bumped(full, way)],
            "Experts playing on, to the end": list(bench.experts(full)),
        }
        bench.flow.settings.autosaves.flush()
    print("| Scene | Frames | Median, ms | 99th percentile, ms | Under 16 ms |\n|---|---|---|---|---|")
    for name, spent in times.items():
        ms = 1000 * np.array(spent)
        print(f"| {name} | {len(ms)} | {np.median(ms):.1f} | {np.percentile(ms, 99):.1f} | {(ms < 16).mean():.1%} |")


if __name__ == "__main__":
    main()
