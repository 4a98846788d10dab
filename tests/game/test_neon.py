"""The pace of the window's toy. These few seeded games catch a gross change; the manual has the measured figures."""

from collections import Counter
from itertools import pairwise
from statistics import median

from archsim import bench, load_toy


def games(count, bot):
    return bench(count, "neon", players=f"{bot},{bot}", jobs=1).rows()


def test_care_lengthens_a_short_game_and_falls_begin_in_many_places():
    random, careful = games(60, "bot:random"), games(30, "bot:careful")
    random_median, careful_median = (median(row["pieces_placed"] for row in rows) for rows in (random, careful))
    assert 20 <= careful_median <= 28 and careful_median >= 1.4 * random_median
    assert sum(row["pieces_placed"] <= 5 for row in random) <= 0.05 * len(random)
    pairs = Counter(min(row["joint"], 13 - row["joint"]) for row in random + careful if row["collapsed"])
    assert max(pairs.values()) <= pairs.total() / 2


def test_it_is_light_with_big_pieces_and_no_two_neighbours_alike():
    toy = load_toy("neon")
    assert toy.base.mass_g <= 350 and min(kind.size_cm for kind in toy.pieces) >= 2
    assert all(left != right for left, right in pairwise(toy.arch.compartment_colours))
