"""What a frame of play costs at 1280×720 in software, beside an older checkout's.

python benchmarks/frames.py --against ../older-checkout

Each checkout plays the same scenes with its own `Bench`, in a process of its own, and they take turns. A frame's cost
is the processor time of the thread that draws it, so other work on the machine counts little.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import time
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "software"

import numpy as np

from archsim import Bump, Game
from archsim.files import data_folder
from archsim.screen.scenes.flow import Flow
from archsim.screen.scenes.play.scene import PlayScene
from archsim.screen.ui.app import App
from archsim.table.intents import PutBack
from archsim.table.modes.match import usual_mode
from archsim.table.settings import TableSettings

HERE = Path(__file__).resolve().parent
PEOPLE = ("Ann", "Ben")
SCENES = {
    "opening": "The first turns by hand, with their zooms",
    "by_hand": "The fiftieth piece in the hand",
    "bumped": "Bumped: 50 free bodies",
    "experts": "Experts playing on",
}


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
    """Each scene yields the seconds that its frames took, with the forces shown."""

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
        """The piece is stirred about in the cup's mouth for five seconds, and put back."""
        play = self.open(game, PEOPLE)
        play.controls.go_on()
        for frame, spent in enumerate(self.frames(lambda: play.moment.busy)):
            play.controls.hand.move(complex(math.cos(frame / 11 + turn) / 11, -math.cos(frame / 17) / 17))
            if play.moment.holding:
                play.controls.turn(0.05) if frame < 300 else play.seat.stream(PutBack())
            yield spent

    def bumped(self, game, way):
        play = self.open(game, PEOPLE)
        play.seat.send(Bump(play.moment.seat, 0.3 * way))
        return self.frames(lambda: play.moment.busy)

    def experts(self, game):
        self.open(game, ("bot:expert", "bot:expert"))
        return self.frames(lambda: True)


def measure(checkouts, toy, rounds):
    """For each checkout, each scene's frame times."""
    times, players = [{} for _ in checkouts], []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    for checkout in checkouts:
        command = [sys.executable, HERE / "frames_player.py", checkout / "benchmarks" / "frames.py", toy]
        environment = {**os.environ, "PYTHONPATH": str(checkout), "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        players.append(subprocess.Popen(command, env=environment, **pipes))
    for turn in range(rounds):
        for scene in SCENES:
            for player, spent in zip(players, times, strict=True):
                print(scene, turn, file=player.stdin, flush=True)
                spent.setdefault(scene, []).extend(json.loads(player.stdout.readline()))
    for player in players:
        player.communicate()
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--against", type=Path, help="the folder of an older checkout")
    parser.add_argument("--toy", default="plastic")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if options.against and not (options.against / "benchmarks" / "frames.py").is_file():
        parser.error(f"{options.against} is not a checkout of archsim.")
    times = measure([HERE.parent, *filter(None, [options.against])], options.toy, options.rounds)
    for spent in times:
        spent["all"] = [seconds for scene in SCENES for seconds in spent[scene]]
    print("| Scene | Frames | Median, ms | 99th percentile, ms |\n|---|---|---|---|")
    for scene, name in {**SCENES, "all": "All of them"}.items():
        cells = []
        for rank in (50, 99):
            now, *older = (1000 * np.percentile(spent[scene], rank) for spent in times)
            cells.append(f"{now:.1f}" + "".join(f" against {ms:.1f}: {now / ms:.2f}×" for ms in older))
        print(f"| {name} | {len(times[0][scene])} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
