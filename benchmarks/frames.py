"""Frame times at 1280×720 in software, with all 50 pieces on the arch, the overlay on and the physics running.

python benchmarks/frames.py
"""

import os
import tempfile
import time
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "software"

import numpy as np

from archsim import Bump, Game, resume
from archsim.screen.scenes.flow import Flow
from archsim.screen.scenes.play.scene import Play
from archsim.screen.scenes.sitting import Sitting
from archsim.screen.ui.app import App


def full_arch():
    for seed in range(1000):
        game = Game(players=["bot:careful"] * 2, seed=seed)
        while game.play_one() and not game.state.removal:
            pass
        if len(game.world.owners) == 50 and not game.outcome and game.world.thrust().margin_g > 4:
            return game.record()
    raise SystemExit("No game put all 50 pieces on the arch.")


def main():
    record, app = full_arch(), App((1280, 720))
    times = {"Bumped: 50 free bodies, every frame stepping": [], "Experts playing on, to the end": []}
    with tempfile.TemporaryDirectory() as folder:
        flow = Flow(app, Sitting(record.toy, record.players, overlay=True))
        flow.sitting.autosaves.folder = Path(folder)
        for way in (1, -1) * 12:
            for name, spent in times.items():
                bumped = name.startswith("Bumped")
                if not bumped and spent:
                    continue
                game = resume(record)
                game.players = ("Ann", "Ben") if bumped else ("bot:expert", "bot:expert")
                flow.play(game)
                app.frame(0)  # makes the sprites, once for each size of window
                play = app.scene
                if bumped:
                    play.attempt(Bump(0, 0.6 * way))
                while isinstance(app.scene, Play) and (play.live.busy or not bumped):
                    start = time.perf_counter()
                    app.frame(1 / 60)
                    spent.append(time.perf_counter() - start)
                    time.sleep(max(1 / 60 - spent[-1], 0))
        flow.sitting.autosaves.flush()
    print("| Scene | Frames | Median, ms | 99th percentile, ms | Under 16 ms |\n|---|---|---|---|---|")
    for name, spent in times.items():
        ms = 1000 * np.array(spent)
        print(f"| {name} | {len(ms)} | {np.median(ms):.1f} | {np.percentile(ms, 99):.1f} | {(ms < 16).mean():.1%} |")


if __name__ == "__main__":
    main()
