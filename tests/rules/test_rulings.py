"""The rulings that records keep, and their ranges."""

from dataclasses import asdict

import pytest

from archsim import InputError
from archsim.rules.rulings import FIRST_RELEASE, TODAY, Rules

LEAST = {"misses_allowed": 1, "idle_rounds": 1, "penalty_pieces": 0, "longest_hold_s": 1, "idle_holds_allowed": 0}


@pytest.mark.parametrize(("name", "least"), LEAST.items())
def test_each_number_is_whole_and_in_its_range(name, least):
    for allowed in (least, 100):
        assert getattr(Rules(**{name: allowed}), name) == allowed
    for refused in (least - 1, 101, 1.5):
        with pytest.raises(InputError, match=name):
            Rules(**{name: refused})


def test_whether_the_neighbour_chooses_is_true_or_false():
    with pytest.raises(InputError, match="neighbour_chooses must be True or False, not 'no'"):
        Rules(neighbour_chooses="no")


def test_the_first_rulings_differ_from_todays_only_in_what_follows_three_misses():
    shared = {"misses_allowed": 3, "idle_rounds": 2, "longest_hold_s": 90, "idle_holds_allowed": 20}
    assert asdict(TODAY) == shared | {"neighbour_chooses": True, "penalty_pieces": 2}
    assert asdict(FIRST_RELEASE) == shared | {"neighbour_chooses": False, "penalty_pieces": 0}
