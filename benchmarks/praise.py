"""Which hands are praised? Scripted ones lower a piece straight down, early in random games.

python benchmarks/praise.py --toy plastic
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import numpy as np

from archsim import Game, load_toy
from archsim.table.intents import Pick
from archsim.table.memory import Memory
from archsim.table.modes.match import Practice
from archsim.table.praise import LIMITS, last_touch, praise_for
from archsim.table.settings import TableSettings
from archsim.table.table import Table

sys.path.append(str(Path(__file__).parent.parent / "tests/support"))
from tables import do, lower

HANDS = {
    "dropped": {"speed_cm_s": 0, "until": 0},
    "10 cm/s": {"speed_cm_s": 10},
    "3 cm/s": {"speed_cm_s": 3},
    "1.5 cm/s": {"speed_cm_s": 1.5},
    "0.5 cm/s": {"speed_cm_s": 0.5},
}


def position(toy, seed):
    game = Game(toy, seed=seed)
    while not game.outcome and not (game.state.pieces_placed >= seed % 8 and game.state.need == "place"):
        game.act(game.bot_action())
    game.players = ("Ann", "Ben")
    return game


def touch(game, hand):
    mode = Practice(TableSettings(game.toy, game.players), Memory())
    mode.saved = False
    table, pool = Table(mode, game.copy()), game.state.pool
    do(table, Pick(pool[7 * game.seed % len(pool)]))
    lower(table, **hand)
    return last_touch(table.live)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--toy", default="plastic")
    parser.add_argument("--count", type=int, default=20)
    options = parser.parse_args()
    games = [position(load_toy(options.toy), seed) for seed in range(options.count)]
    games = [game for game in games if game.referee.may_hold(game.state)]
    print(f"| Hand | Stayed in | Median jolt | Peak | Swing | {' | '.join(LIMITS)} |\n" + "|---" * 7 + "|")
    for name, hand in HANDS.items():
        touches = [each for game in games if (each := touch(game, hand))]
        figures = [f"{median:.2f}" for median in np.median(touches or [[np.nan] * 3], axis=0)]
        counts = [str([praise_for(each) for each in touches].count(word)) for word in LIMITS]
        print(f"| {name} | {len(touches)} of {len(games)} | {' | '.join(figures + counts)} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["XDG_DATA_HOME"]:
        main()
