"""What a frame of play costs at 1280×720 in software, beside an older checkout's.

python benchmarks/frames.py --against ../older-checkout

Each checkout plays the same scenes in a process of its own, and they take turns. A frame's cost is the processor time
of the thread that draws it, so other work on the machine counts little.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "software"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import numpy as np

from archsim import Bump, Game, load_toy
from archsim.files import data_folder
from archsim.screen.scenes.flow import Flow
from archsim.screen.scenes.play.scene import PlayScene
from archsim.screen.ui.app import App
from archsim.table.intents import LetGo, MoveHand, Pick, PutBack, Take, TurnPiece
from archsim.table.modes.match import usual_mode
from archsim.table.settings import TableSettings

HERE = Path(__file__).resolve().parent.parent
PEOPLE = ("Ann", "Ben")
SCENES = {
    "opening": "The first turns by hand, with their zooms",
    "by_hand": "The fiftieth piece in the hand",
    "bumped": "Bumped: 50 free bodies",
    "experts": "Experts playing on",
}
THINKING_FRAMES, EXPERTS_FRAMES, OPENING_PIECES = 45, 600, 3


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
    """Each scene yields the seconds that its frames took. It uses only what every checkout has."""

    def __init__(self, folder, toy):
        data_folder.root = lambda: Path(folder)  # the user's own saves and settings stay out of it
        self.toy, (self.nearly_full, self.full) = toy, last_piece(toy)
        self.app = App((1280, 720))
        self.flow = Flow(self.app, TableSettings(toy, PEOPLE))

    def open(self, game, players, forces=True):
        game = game.copy()
        game.players, self.flow.forces_shown = players, forces
        self.flow.play(usual_mode(self.flow.settings, self.app.memory), game)
        for _ in range(2):
            self.app.frame(0)  # makes the sprites, once for each size of window
        return self.app.scene

    def frames(self, going_on=lambda: True, most=10_000):
        for _ in range(most):
            if not (isinstance(self.app.scene, PlayScene) and going_on()):
                return
            start = time.thread_time()
            self.app.frame(1 / 60)
            spent = time.thread_time() - start
            if isinstance(self.app.scene, PlayScene):
                yield spent
            time.sleep(max(1 / 60 - spent, 0))

    def opening(self, turn):
        """Each move is thought over, and each piece is lowered to the middle of its cup and let go."""
        play = self.open(Game(self.toy, PEOPLE, turn), PEOPLE, forces=False)
        game, send = play.game, play.seat.send
        while not game.outcome and (game.state.pieces_placed < OPENING_PIECES or game.state.need != "roll"):
            yield from self.frames(most=THINKING_FRAMES)
            action = game.legal_actions()[0]
            if game.state.need == "place":
                send(Pick(action.piece))
                send(Take())
                floor = complex(*play.moment.poses.blocks[game.state.compartment, :2])
                way = (floor - complex(*play.moment.poses.grip.pose[:2])) / 120
                for spent in self.frames(most=60):
                    play.seat.stream(MoveHand(way.real, way.imag))
                    yield spent
                action = LetGo()
            send(action)
            yield from self.frames(lambda: play.moment.busy)
        yield from self.frames(most=THINKING_FRAMES)

    def by_hand(self, turn):
        """The piece is stirred about in the cup's mouth for five seconds, and put back."""
        play = self.open(self.nearly_full, PEOPLE)
        play.seat.send(Take())
        for frame, spent in enumerate(self.frames(lambda: play.moment.busy)):
            play.seat.stream(MoveHand(0.09 * math.cos(frame / 11 + turn), 0.06 * math.cos(frame / 17)))
            play.seat.stream(TurnPiece(0.75) if frame < 300 else PutBack())
            yield spent

    def bumped(self, turn):
        for way in (1, -1):
            play = self.open(self.full, PEOPLE)
            play.seat.send(Bump(play.moment.seat, (0.3 - 0.01 * turn) * way))
            yield from self.frames(lambda play=play: play.moment.busy)

    def experts(self, turn):
        self.open(self.full, ("bot:expert", "bot:expert"))
        return self.frames(most=EXPERTS_FRAMES)


def serve(toy):
    """Play each scene that is named on the input, and print its frames' times."""
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(folder, load_toy(toy))
        for line in sys.stdin:
            scene, turn = line.split()
            print(json.dumps(list(getattr(bench, scene)(int(turn)))), flush=True)
        bench.flow.settings.autosaves.flush()


def measure(checkouts, toy, rounds):
    """For each checkout, each scene's frame times."""
    command, times = [sys.executable, __file__, "--serve", "--toy", toy], [{} for _ in checkouts]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    players = [subprocess.Popen(command, env={**os.environ, "PYTHONPATH": str(path)}, **pipes) for path in checkouts]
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
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        return serve(options.toy)
    if options.against and not (options.against / "archsim" / "screen").is_dir():
        parser.error(f"{options.against} is not a checkout of archsim.")
    times = measure([HERE, *filter(None, [options.against])], options.toy, options.rounds)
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
