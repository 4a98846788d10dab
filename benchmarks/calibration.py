"""Is the default toy a game at all? Stepped games against the design targets.

python benchmarks/calibration.py --games 300
"""

import argparse

import numpy as np
from joblib import Parallel, delayed

from archsim import Game, Place, World


def play(bot, seed, accuracy):
    game = Game(players=[bot] * 2, seed=seed, first=seed % 2, accuracy=accuracy)
    waits, swings = [], []
    while not game.outcome:
        action, time_s, tilt = game.bot_action(), game.world.time_s, game.world.tilt_deg
        game.act(action)
        if isinstance(action, Place) and not game.collapse:
            waits.append(game.world.time_s - time_s)
            swings.append(abs(game.world.tilt_deg - tilt))
    return game.summary() | {"waits": waits, "swings": swings}


def drift(pieces):
    """The furthest that any part moves in 10 minutes. Every piece is a free body, and nothing sleeps."""
    world = World(accuracy="fine")
    for count in range(pieces):
        offset = count // 2 % 7
        world.place(2 * count, 6 + offset * (-1) ** count)
        world.wait_for_rest()
    if len(world.owners) != pieces or world.collapse:
        raise SystemExit("The arch could not be loaded.")
    before = world.poses()
    if world.advance(600):
        return np.inf
    after = world.poses()
    moves = np.vstack([after.base - before.base, after.blocks - before.blocks, after.pieces - before.pieces])
    return np.nanmax(np.hypot(moves[:, 0], moves[:, 1]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--accuracy", default="standard")
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--no-soak", action="store_true")
    options = parser.parse_args()
    with Parallel(options.jobs) as pool:
        random, careful = (
            pool(delayed(play)(bot, seed, options.accuracy) for seed in range(options.games))
            for bot in ("bot:random", "bot:careful")
        )
        drifts = [] if options.no_soak else pool(delayed(drift)(pieces) for pieces in (0, 25))

    def column(games, key):
        return np.hstack([game[key] for game in games])

    pieces, inf = column(random, "pieces_placed"), np.inf
    early = column(random, "collapsed") & (pieces <= 5)
    figures = [
        ("Random games that collapse, %", 100 * column(random, "collapsed").mean(), 90, 100),
        ("Median pieces placed", np.median(pieces), 16, 32),
        ("Collapses with 5 pieces or fewer, %", 100 * early.mean(), 0, 5),
        ("Spilled pieces a game", column(random, "spills").mean(), 0, 1),
        (
            "Careful against random, mean pieces",
            column(careful, "pieces_placed").mean() / pieces.mean(),
            1.4,
            inf,
        ),
        ("Careful games that reach removal, %", 100 * column(careful, "removal").mean(), 5, 30),
        ("Mean change of tilt a piece, degrees", column(random, "swings").mean(), 0.5, inf),
        ("Random placements at rest within 3 s, %", 100 * (column(random, "waits") <= 3).mean(), 95, 100),
        ("Careful placements at rest within 3 s, %", 100 * (column(careful, "waits") <= 3).mean(), 95, 100),
    ]
    figures += [
        (f"Drift in 10 min, {n}, cm", cm, 0, 0.02) for n, cm in zip(("empty", "25 pieces"), drifts, strict=False)
    ]
    print("| Figure | Measured | Target | |\n|---|---|---|---|")
    for name, value, low, high in figures:
        target = f"at least {low}" if high == inf else f"{low} to {high}"
        print(f"| {name} | {value:.3g} | {target} | {'met' if low <= value <= high else 'MISSED'} |")


if __name__ == "__main__":
    main()
