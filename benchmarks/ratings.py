"""How often a tournament's intervals hold the true rating, and how often it calls one of equal players better.

The games are made up, so that the truth is known. Half of the time, the dice alone say which seat wins, in all the
games of a seed alike, unless the players' gap overrules them.

python benchmarks/ratings.py
"""

from collections import Counter
from itertools import combinations, product

import numpy as np

from archsim.lab.tournament.ratings import POINTS_A_LOGIT, rate

TOURNAMENTS = 1000
FIELDS = ((0, 0), (100, -100), (0, 0, 0), (200, 0, -200), (0, 0, 0, 0, 0), (300, 150, 0, -150, -300))


def made_up_seeds(points, seeds, rng):
    gaps = np.array([one - other for one, other in combinations(points, 2)])
    chances = 1 / (1 + np.exp(-gaps / POINTS_A_LOGIT))
    dice = rng.random((seeds, 1, 1))
    by_seat = np.concatenate([dice, 1 - dice], axis=1)
    luck = np.where(rng.random((seeds, 2, len(gaps))) < 0.5, by_seat, rng.random((seeds, 2, len(gaps))))
    return Counter(map(tuple, (luck < chances).mean(axis=1).tolist()))


def main():
    rng = np.random.default_rng(0)
    print("| True ratings | Games a pair | Intervals that hold the truth | Tournaments with a false claim |")
    print("|---|---|---|---|")
    for points, games in product(FIELDS, (20, 100, 400)):
        held = false_claims = 0
        for _ in range(TOURNAMENTS):
            ratings = rate(len(points), made_up_seeds(points, games // 2, rng))
            for player, truth in enumerate(points):
                low, high = ratings.interval(player)
                held += low <= truth <= high
            false_claims += any(points[better] <= points[worse] for better, worse in ratings.clear_leads())
        print(f"| {points} | {games} | {held / TOURNAMENTS / len(points):.1%} | {false_claims / TOURNAMENTS:.1%} |")


if __name__ == "__main__":
    main()
