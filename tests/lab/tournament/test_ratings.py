import math
from collections import Counter
from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from archsim.lab.tournament.ratings import rate, score_interval


def test_a_lead_of_400_points_is_odds_of_ten_to_one():
    assert rate(2, {(1.0,): 10**7, (0.0,): 10**6}).points == approx([200, -200], abs=0.01)


def test_the_error_is_that_of_the_seeds_mean_scores():
    scores = np.repeat([0, 0.5, 1], [10_000, 60_000, 30_000])
    low, high = score_interval(Counter(scores.tolist()))
    assert ((low + high) / 2, (high - low) / 2) == approx((0.6, 1.96 * scores.std() / math.sqrt(len(scores))), rel=1e-3)


def test_seeds_that_the_dice_decide_narrow_the_interval_of_the_same_total():
    by_dice, by_luck = rate(2, {(0.5,): 84, (1.0,): 16}), rate(2, {(0.0,): 42, (1.0,): 58})
    assert by_dice.points == approx(by_luck.points)
    assert (by_dice.clear_leads(), by_luck.clear_leads()) == ({(0, 1)}, set())
    assert by_dice.lead(0, 1)[1] < by_luck.lead(0, 1)[1] / 2


def test_games_of_one_seed_that_go_together_widen_the_interval():
    together = rate(3, {(1.0, 1.0, 0.5): 50, (0.0, 0.0, 0.5): 50})
    apart = rate(3, {(one, other, 0.5): 25 for one in (0.0, 1.0) for other in (0.0, 1.0)})
    assert together.interval(0)[1] == approx(math.sqrt(2) * apart.interval(0)[1], rel=0.02)


def test_a_clean_sweep_is_finite_and_clear_once_it_is_long_enough():
    assert rate(2, {(1.0,): 3}).clear_leads() == set()
    for seeds in (10, 10**7):
        ratings = rate(3, {(1.0, 1.0, 1.0): seeds})
        assert np.isfinite([ratings.interval(player) for player in range(3)]).all()
        assert ratings.clear_leads() >= {(0, 2)}
    assert rate(2, {(1.0,): 10}).clear_leads() == {(0, 1)}


def test_many_comparisons_need_more_evidence_each():
    even = (0.5,) * 9
    ratings = rate(5, {(1.0, *even): 22, (0.0, *even): 8})
    lead, error = ratings.lead(0, 1)
    assert lead / error > 1.96
    assert ratings.clear_leads() == set()


@given(st.data(), st.integers(2, 5))
def test_any_results_give_finite_ratings_that_do_not_depend_on_the_order_of_the_players(data, players):
    pairs = list(combinations(range(players), 2))
    seed = st.tuples(*[st.sampled_from([None, 0.0, 0.25, 0.5, 1.0])] * len(pairs))
    seeds = data.draw(st.dictionaries(seed, st.sampled_from([1, 7, 10**6]), max_size=4))
    mirrored_at = [pairs.index((players - 1 - other, players - 1 - one)) for one, other in pairs]
    mirrored = {tuple(None if each[at] is None else 1 - each[at] for at in mirrored_at): seeds[each] for each in seeds}
    ratings, reverse = rate(players, seeds), rate(players, mirrored)
    assert ratings.points.sum() == approx(0, abs=0.01)
    for player in range(players):
        low, high = ratings.interval(player)
        assert -math.inf < low < ratings.points[player] < high < math.inf
        assert (low, high) == approx(reverse.interval(players - 1 - player), abs=0.1)
