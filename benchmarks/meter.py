"""Does a green meter mean that the piece stays, and does a gentle hand get to see it?

python benchmarks/meter.py [TOY...] --count 300

Each hold is at a placement of a random game; every other one is among the game's last three. The hand lets go in the
first green frame. For comparison, the same hands go by the size of the piece's force alone.
"""

import argparse
import random
import sys
import time
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed

from archsim import Game, Place
from archsim.table.hands.burden import PRESSING, RESTING
from archsim.table.hands.meter import meter_of

sys.path.append(str(Path(__file__).parent.parent / "tests/support"))
from steered_hands import gentle, let_go, rough, taken

SIGNALS = {
    "meter": lambda meter: meter.state == "safe",
    "force alone": lambda meter: RESTING < meter.burden <= PRESSING,
}
HANDS = {"gentle": lambda live, rng: gentle(live), "rough": rough}


def position(toy, seed):
    game, positions = Game(toy, seed=seed), []
    while not game.outcome and not game.state.removal:
        action = game.bot_action()
        if isinstance(action, Place) and game.referee.may_hold(game.state):
            positions.append((game.copy(), action.piece))
        game.act(action)
    return random.Random(seed).choice(positions[-3:] if seed % 2 else positions)


def hold(game, piece, hand, signal, seed):
    """Whether the signal came, whether the piece stayed, and whether the arch fell."""
    rng = random.Random(seed)
    live = taken(game.copy(), piece, rng.uniform(-0.5, 0.5), rng.uniform(0, 360))
    green = any(map(SIGNALS[signal], HANDS[hand](live, rng)))
    return green, let_go(live), bool(live.game.collapse)


def holds(toy, seed):
    game, piece = position(toy, seed)
    return [[hold(game, piece, hand, signal, seed) for signal in SIGNALS] for hand in HANDS]


def costs(toy, seed):
    """Of a frame's stepping and of its meter, in seconds. The meter is read first here, so that nothing is cached."""
    live, spent = taken(*position(toy, seed)), []
    update = live.update

    def timed_update(seconds):
        start = time.process_time()
        update(seconds)
        stepped = time.process_time()
        meter_of(live)
        spent.append((stepped - start, time.process_time() - stepped))

    live.update = timed_update
    list(gentle(live))
    return spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("toys", nargs="*", default=["classic", "plastic"])
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=-1)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.count)
    for toy in options.toys:
        results = np.array(Parallel(options.jobs)(delayed(holds)(toy, seed) for seed in seeds))
        print(f"`{toy}`\n\n| Hand | Signal | Green, and stayed | Missed, fell | Stayed, and had been green |")
        print("|---|---|---|---|---|")
        for hand, by_signal in zip(HANDS, results.transpose(1, 2, 3, 0), strict=True):
            for signal, (green, stayed, fell) in zip(SIGNALS, by_signal, strict=True):
                both, failed = (green & stayed).sum(), f"{(green & ~stayed & ~fell).sum()}, {(green & fell).sum()}"
                print(f"| {hand} | {signal} | {both} of {green.sum()} | {failed} | {both} of {stayed.sum()} |")
        stepping, metering = np.concatenate([costs(toy, seed) for seed in seeds[:6]]).T
        print(f"\nThe meter costs {metering.sum() / stepping.sum():.2f} times the stepping of the same frames.")
        print("It takes {:.2f} ms at the median, {:.2f} ms at 99%.\n".format(*np.percentile(metering, [50, 99]) * 1000))


if __name__ == "__main__":
    main()
