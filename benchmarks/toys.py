"""Do the shortcuts hold on toys that they were not tuned on? Seeded playable toys, by each loop against `fine`.

python benchmarks/toys.py --toys 100 --games 3 --cache results
"""

import argparse
import json
import math
import random
from pathlib import Path
from statistics import median

import numpy as np
from fidelity import agreement, lengths, with_interval
from joblib import Parallel, delayed
from loops import play

from archsim import InputError, load_toy
from archsim.statics.forecast import shared_statics
from archsim.toy.geometry import geometry_of

LOOPS = ("standard", "fast", "static")
CLEAR_MARGIN = 0.015  # of the arch's weight


def drawn(rng):
    """Changes to the default toy, over wide ranges. Most give no game."""

    def spread(low, high):
        return math.exp(rng.uniform(math.log(low), math.log(high)))

    blocks, radius, block_g = rng.choice([7, 9, 11, 13, 15, 17, 21, 25]), spread(12, 40), spread(4, 60)
    thickness, springing = max(radius * spread(0.08, 0.45), 2), radius * rng.uniform(0.25, 0.5)
    width, piece_g = radius * 2.4 / blocks, block_g * spread(0.08, 0.8)
    changes = {
        "arch.blocks": blocks,
        "arch.embrace_deg": rng.uniform(100, 180),
        "arch.radius_cm": radius,
        "arch.thickness_cm": thickness,
        "arch.keystone_ratio": rng.uniform(0.8, 1.5),
        "arch.block_mass_g": block_g,
        "arch.friction": spread(0.2, 1.0),
        "arch.wall_cm": rng.uniform(0.15, 0.3),
        "arch.floor_cm": rng.uniform(0.15, 0.5),
        "base.fixed": rng.random() < 0.1,
        "base.mass_g": blocks * block_g * spread(0.5, 6),
        "base.rolling_radius_cm": radius * spread(0.3, 1.5),
        "base.springing_cm": springing,
        "base.centre_of_mass_cm": springing * rng.uniform(0.25, 0.7),
        "base.rolling_resistance_cm": spread(0.02, 0.1),
        "play.piece_friction": spread(0.2, 0.9),
    }
    for kind in range(7):
        changes[f"pieces.{kind}.size_cm"] = max(min(width, thickness) * rng.uniform(0.25, 0.45), 0.5)
        changes[f"pieces.{kind}.mass_g"] = piece_g * spread(0.5, 2)
        changes[f"pieces.{kind}.count"] = 4
    return changes


def playable(number):
    """It stands with a clear margin, rights itself, and by the estimate lasts a while but can fall."""
    rng = random.Random(f"playable/{number}")
    while True:
        try:
            toy = load_toy(changes=drawn(rng))
        except InputError:
            continue
        statics = shared_statics(geometry_of(toy))
        rights_itself = toy.base.fixed or statics.offset(statics.empty).imag < 0
        if rights_itself and statics.margin(statics.empty, 0) > CLEAR_MARGIN * statics.arch_g:
            games = [play("static", seed, toy) for seed in range(1000, 1009)]
            if median(lengths(games)) >= 5 and sum(game["collapsed"] for game in games) >= 5:
                return toy


def games_of(number, loop, games, cache):
    path = cache / f"toy-{number}-{loop}.json" if cache else None
    rows = json.loads(path.read_text()) if path and path.exists() else []
    if len(rows) < games:
        toy = playable(number)
        rows += [play(loop, 100 * number + game, toy) for game in range(len(rows), games)]
        if path:
            path.write_text(json.dumps(rows))
    return rows[:games]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--toys", type=int, default=100)
    parser.add_argument("--games", type=int, default=3, help="on each toy")
    parser.add_argument("--against", default="fine")
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--cache", type=Path, help="keeps finished games; empty it when the physics changes")
    options = parser.parse_args()
    if options.cache:
        options.cache.mkdir(parents=True, exist_ok=True)
    with Parallel(options.jobs) as pool:
        played = {
            loop: pool(delayed(games_of)(number, loop, options.games, options.cache) for number in range(options.toys))
            for loop in dict.fromkeys((options.against, *LOOPS))
        }
    reference = played[options.against]
    print(
        "| Loop | Same losing turn, % | Length, % | Games that collapse | Falls in set-up | Toys with no game alike |"
    )
    print("|---|---|---|---|---|---|")
    for loop, toys in played.items():
        # A toy's games are not independent, so the intervals are over toys.
        same = np.array([agreement(own, theirs).mean() for own, theirs in zip(toys, reference, strict=True)])
        own, theirs = (np.array([lengths(games).mean() for games in each]) for each in (toys, reference))
        rows = [row for games in toys for row in games]
        collapse, set_up = (sum(row["status"] == status for row in rows) for status in ("collapse", "setup_fall"))
        figures = with_interval(same, ".1f"), with_interval(100 * (own - theirs) / theirs.mean())
        unlike = ", ".join(map(str, np.flatnonzero(same == 0))) or "none"
        print(f"| {loop} | {' | '.join(figures)} | {collapse / len(rows):.1%} | {set_up} | {unlike} |")


if __name__ == "__main__":
    main()
