import os

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from archsim.lab.stress.results import Limit
from archsim.lab.stress.search.scan import climb, scan, sharing_trials, stood_above
from archsim.lab.workers.opening import open_pool


def falling_in(*bands):
    return lambda value: Limit(value, "hinge") if any(low <= value <= high for low, high in bands) else None


@given(st.floats(0.2, 3), st.floats(1.031, 1.1), st.floats(1.01, 1.35))
def test_a_band_of_falls_as_wide_as_a_rung_is_found_below_the_rest(least, width, gap):
    limit, runs = scan(falling_in((least, least * width), (least * width * gap, 99)), 0.1, 10)
    assert limit.value - limit.within < least <= limit.value
    assert limit.within < 0.004 * least
    assert limit.value == min(value for value, fell in runs if fell)


def test_values_that_stand_above_the_least_are_shown():
    limit, runs = scan(falling_in((1.45, 1.5), (1.55, 99)), 0.1, 10)
    assert limit.value == approx(1.45, rel=0.004)
    assert stood_above(runs)
    assert all(1.5 < value < 1.55 for value in stood_above(runs))


@pytest.mark.parametrize("least", [0.99, 0.3, 0.05])
def test_a_start_that_fells_it_is_no_floor(least):
    limit, _ = scan(falling_in((least, 99)), 1, 10)
    assert limit.value - limit.within <= least <= limit.value <= least + 0.013


def test_what_never_falls_is_tried_at_the_ceiling_and_no_further():
    limit, runs = scan(falling_in((4.01, 99)), 0.1, 4)
    assert (limit.value, runs[-1]) == (None, (4, False))


def test_a_band_near_the_ceiling_is_found_though_the_ceiling_stands():
    assert scan(falling_in((3.4, 3.51)), 0.1, 4).limit.value == approx(3.4, rel=0.004)


def test_the_limit_is_never_above_a_fall_that_is_already_known():
    limit, _ = climb(falling_in((3, 99)), 0.1, 10, enough=10, known={1.0: Limit(1.0, "slide")})
    assert (limit.value, limit.cause) == (1, "slide")


def test_trials_that_are_shared_among_workers_give_the_same_scan(tmp_path):
    falls = falling_in((1.45, 1.5), (1.55, 99))

    def trial(value):
        (tmp_path / str(os.getpid())).touch()
        return falls(value)

    with open_pool(3) as pool, sharing_trials(pool):
        assert scan(trial, 0.1, 10) == scan(falls, 0.1, 10)
    assert len(list(tmp_path.iterdir())) > 1


@given(st.floats(0.2, 3), st.floats(1.021, 1.1))
def test_a_climb_tries_every_rung_and_so_finds_a_band_far_below_the_rest(least, width):
    limit, runs = climb(falling_in((least, least * width), (9, 99)), 0.1, 10, enough=10, known={})
    assert least <= limit.value < 1.02 * least
    assert [value for value, _ in runs] == approx([0.1 * 1.02**rung for rung in range(len(runs))])


def test_a_climb_stops_just_past_enough_and_says_how_far_it_stood():
    limit, runs = climb(falling_in((3, 99)), 1, 10, enough=2, known={5: Limit(5)})
    assert limit.value is None
    assert 2 <= limit.stood_to < 2.04
    assert runs[-2:] == ((limit.stood_to, False), (5, True))


def test_a_climb_goes_down_if_its_first_rung_falls():
    assert climb(falling_in((0.5, 99)), 1, 10, enough=10, known={}).limit.value == approx(0.505, abs=0.0051)
