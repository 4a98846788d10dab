"""How often the warning for the coming placement precedes a fall, and how often anything else.

python benchmarks/danger.py [TOY...] --games 300

The threshold was tuned on seeds from 1000, so seeds from 0 are a fair test.
`--first-seed 1000 --sweep` shows that choice.
"""

import argparse
import time

import numpy as np
from joblib import Parallel, delayed

from archsim import Game, Place
from archsim.game.danger import foresee
from archsim.lab.bench.statistics import share

SEATINGS = ("bot:random,bot:random", "bot:random,bot:careful", "bot:careful,bot:careful")
SWEEP = (0.0, 0.002, 0.004, 0.005, 0.006, 0.008, 0.01)  # shares of the arch's weight
RESAMPLES = 2000
JOINTS = [("first", bool), ("shown", int), ("moved", int)]  # the first to fail was shown; how many were, and moved
PLACEMENT = np.dtype([("fell", bool), ("warned", bool), ("margin", float), *JOINTS, ("off_deg", float), ("s", float)])


def placements(toy, seed):
    game, seen = Game(toy, SEATINGS[seed % len(SEATINGS)], seed), []
    arch_g = sum(block.mass for block in game.world.geometry.blocks)
    while not game.outcome:
        action = game.bot_action()
        if not isinstance(action, Place):
            game.act(action)
            continue
        view, start = game.view(), time.process_time()
        outlook = foresee(view, action)
        spent_s = time.process_time() - start
        game.act(action)
        fall = game.collapse
        shown, moved = {weak.joint for weak in outlook.at_risk}, [each.joint for each in fall.joints] if fall else []
        named = bool(fall and fall.joint in shown), len(shown), len(shown.intersection(moved))
        off_deg = abs(outlook.rest_deg - game.world.tilt_deg)
        seen.append((bool(fall), outlook.warn, outlook.margin_g / arch_g, *named, off_deg, spent_s))
    return np.array(seen, PLACEMENT)


def needless(games):
    """Warnings come in runs, so the interval is from resampling whole games."""
    warned, stood = np.array([((game["warned"] & ~game["fell"]).sum(), (~game["fell"]).sum()) for game in games]).T
    picks = np.random.default_rng(0).integers(len(games), size=(RESAMPLES, len(games)))
    low, high = np.percentile(warned[picks].sum(axis=1) / stood[picks].sum(axis=1), [2.5, 97.5])
    return f"{warned.sum() / stood.sum():.1%} of {stood.sum():,} ({low:.1%} to {high:.1%})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("toys", nargs="*", default=["classic", "plastic"])
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--sweep", action="store_true", help="also show what other thresholds would give")
    parser.add_argument("--jobs", type=int, default=-1)
    options = parser.parse_args()
    print(
        "| Toy | Falls warned of | Other placements warned of | First joint shown | Joints shown | Of those, moved "
        "| Tilt error: median, 95% | Time: median, 95% |"
    )
    print("|---|---|---|---|---|---|---|---|")
    for toy in options.toys:
        seeds = range(options.first_seed, options.first_seed + options.games)
        games = Parallel(options.jobs)(delayed(placements)(toy, seed) for seed in seeds)
        seen = np.concatenate(games)
        falls, others = seen[seen["fell"]], seen[~seen["fell"]]
        caught = share(int(falls["warned"].sum()), len(falls))
        off_deg, ms = np.percentile(others["off_deg"], [50, 95]), np.percentile(seen["s"] * 1000, [50, 95])
        print(
            f"| `{toy}` | {caught.share:.1%} of {len(falls)} ({caught.low:.1%} to {caught.high:.1%}) "
            f"| {needless(games)} | {falls['first'].mean():.0%} | {falls['shown'].mean():.1f} "
            f"| {falls['moved'].sum() / falls['shown'].sum():.0%} | {off_deg[0]:.2f}°, {off_deg[1]:.2f}° "
            f"| {ms[0]:.1f}, {ms[1]:.1f} ms |",
            flush=True,
        )
        for limit in SWEEP if options.sweep else ():
            of_falls, of_others = ((rows["margin"] <= limit).mean() for rows in (falls, others))
            print(f"| at {limit:.1%} | {of_falls:.1%} | {of_others:.1%} |")


if __name__ == "__main__":
    main()
