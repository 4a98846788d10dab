"""Is a toy a game at all? Stepped games against its design targets.

python benchmarks/calibration.py --toy plastic --games 300
"""

import argparse
from collections import Counter

import numpy as np
from joblib import Parallel, delayed

from archsim import Game, Place, World, load_toy
from archsim.toy.spec.bundled import bundled_toys

# What is asked of any toy: the least and the most. A figure that has no target is only reported.
TARGETS = {
    "Random games that collapse, %": (90, 100),
    "Median pieces placed": (16, 32),
    "Collapses with 5 pieces or fewer, %": (0, 5),
    "Spilled pieces a game": (0, 1),
    "Careful against random, mean pieces": (1.4, np.inf),
    "Careful games that reach removal, %": (5, 30),
    "Mean change of tilt a piece, degrees": (0.5, np.inf),
    "Random placements at rest within 3 s, %": (95, 100),
    "Careful placements at rest within 3 s, %": (95, 100),
    "Drift in 10 min, empty, cm": (0, 0.02),
    "Drift in 10 min, 25 pieces, cm": (0, 0.02),
}
PLASTIC_TARGETS = TARGETS | {
    "Random games that collapse, %": (95, 100),
    "Median pieces placed": (20, 30),
    "Falls that begin at the commonest mirrored pair, %": (0, 45),
    "Falls after the base rolled onto its end, %": (0, 10),
    "Careful games that reach removal, %": (5, 35),
    "Random placements that miss, %": (0, 5),
    "Careful placements that miss, %": (0, 5),
    "Arches felled by 2 cm of overshoot on three pieces, %": (0, 2),
}


def play(toy, bot, seed, accuracy):
    game = Game(toy, [bot] * 2, seed, seed % 2, accuracy)
    waits, swings, missed = [], [], []
    while not game.outcome:
        action, time_s, tilt = game.bot_action(), game.world.time_s, game.world.tilt_deg
        game.act(action)
        if isinstance(action, Place) and not game.collapse:
            waits.append(game.world.time_s - time_s)
            swings.append(abs(game.world.tilt_deg - tilt))
            missed.append(action.piece not in game.world.owners)
    return game.summary() | {"waits": waits, "swings": swings, "missed": missed}


def felled_by_overshoot(toy, seed, accuracy):
    """A random game's first three pieces, each by a hand that goes on 2 cm past the first touch."""
    game, held = Game(toy, ["bot:random"] * 2, seed, seed % 2, accuracy), 0
    while held < 3 and not game.outcome:
        action = game.bot_action()
        if isinstance(action, Place):
            action, held = game.view().by_hand(action, speed_cm_s=10, beyond_cm=2), held + 1
        game.act(action)
    return game.collapse is not None


def drift(toy, pieces):
    """The furthest that any part moves in 10 minutes. Every piece is a free body, and nothing sleeps."""
    world, keystone = World(toy, "fine"), toy.arch.keystone
    for count in range(pieces):
        offset = count // 2 % (keystone + 1)
        world.place(2 * count, keystone + offset * (-1) ** count)
        world.wait_for_rest()
    if len(world.owners) != pieces or world.collapse:
        raise SystemExit("The arch could not be loaded.")
    before = world.poses()
    if world.advance(600):
        return np.inf
    after = world.poses()
    moves = np.vstack([after.base - before.base, after.blocks - before.blocks, after.pieces - before.pieces])
    return np.nanmax(np.hypot(moves[:, 0], moves[:, 1]))


def column(games, key):
    return np.hstack([game[key] for game in games])


def first_joints(toy, games):
    """How many falls began at each mirrored pair of joints, from the feet to the keystone's."""
    blocks = toy.arch.blocks
    falls = Counter(min(game["joint"], blocks - game["joint"]) for game in games if game["collapsed"])
    return [falls[pair] for pair in range(blocks // 2 + 1)]


def figures_of(toy, random, careful):
    pieces, collapsed = column(random, "pieces_placed"), column(random, "collapsed")
    falls = max(collapsed.sum(), 1)
    return {
        "Random games that collapse, %": 100 * collapsed.mean(),
        "Median pieces placed": np.median(pieces),
        "Collapses with 5 pieces or fewer, %": 100 * (collapsed & (pieces <= 5)).mean(),
        "Falls that begin at the commonest mirrored pair, %": 100 * max(first_joints(toy, random)) / falls,
        "Falls after the base rolled onto its end, %": 100 * (column(random, "cause") == "tip").sum() / falls,
        "Spilled pieces a game": column(random, "spills").mean(),
        "Careful against random, mean pieces": column(careful, "pieces_placed").mean() / pieces.mean(),
        "Careful games that reach removal, %": 100 * column(careful, "removal").mean(),
        "Random placements that miss, %": 100 * column(random, "missed").mean(),
        "Careful placements that miss, %": 100 * column(careful, "missed").mean(),
        "Mean change of tilt a piece, degrees": column(random, "swings").mean(),
        "Random placements at rest within 3 s, %": 100 * (column(random, "waits") <= 3).mean(),
        "Careful placements at rest within 3 s, %": 100 * (column(careful, "waits") <= 3).mean(),
    }


def print_table(figures, targets):
    print("| Figure | Measured | Target | |\n|---|---|---|---|")
    for name, value in figures.items():
        target = verdict = ""
        if name in targets:
            low, high = targets[name]
            target = f"at least {low}" if high == np.inf else f"{low} to {high}"
            verdict = "met" if low <= value <= high else "MISSED"
        print(f"| {name} | {value:.3g} | {target} | {verdict} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--toy", default="classic", help="a bundled toy's name, or a file")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--accuracy", default="standard")
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--no-soak", action="store_true")
    options = parser.parse_args()
    toy, seeds = load_toy(options.toy), range(options.first_seed, options.first_seed + options.games)
    with Parallel(options.jobs) as pool:
        random, careful = (
            pool(delayed(play)(toy, bot, seed, options.accuracy) for seed in seeds)
            for bot in ("bot:random", "bot:careful")
        )
        figures = figures_of(toy, random, careful)
        felled = pool(delayed(felled_by_overshoot)(toy, seed, options.accuracy) for seed in seeds)
        figures["Arches felled by 2 cm of overshoot on three pieces, %"] = 100 * np.mean(felled)
        if not options.no_soak:
            empty, loaded = pool(delayed(drift)(toy, pieces) for pieces in (0, 25))
            figures |= {"Drift in 10 min, empty, cm": empty, "Drift in 10 min, 25 pieces, cm": loaded}
    print_table(figures, PLASTIC_TARGETS if toy == load_toy(bundled_toys()["plastic"]) else TARGETS)
    print("\nRandom games' first joint to fail, by pair from the feet to the keystone:", first_joints(toy, random))
    print("Their causes:", dict(Counter(game["cause"] for game in random if game["collapsed"])))


if __name__ == "__main__":
    main()
