import statistics
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from archsim.lab.bench.statistics import RunningMean, median, share, survival


def test_intervals_match_textbook_values():
    assert [share(8, 10).low, share(8, 10).high] == approx([0.4902, 0.9433], abs=1e-4)
    mean = RunningMean()
    for value in range(1, 11):
        mean.add(value)
    assert mean.estimate().high == approx(7.666, abs=1e-3)
    curve = survival(Counter({1: 1, 3: 1}), Counter({2: 1, 4: 1}))
    assert [point.standing for point in curve] == approx([1, 0.75, 0.75, 0.375, 0.375])
    assert (curve[1].low, curve[1].high) == approx((0.128, 0.961), abs=1e-3)


@given(st.lists(st.integers(0, 50), min_size=1))
def test_without_censoring_the_median_is_the_ordinary_one(pieces):
    curve = survival(Counter(pieces), Counter())
    assert median(curve).pieces == statistics.median(pieces)
    assert all(point.low - 1e-12 <= point.standing <= point.high + 1e-12 for point in curve)
