"""A guessed thrust line proves most safe positions safe, and no others."""

import random

import numpy as np
import pytest

from archsim import load_toy
from archsim.statics.balance import Statics
from archsim.statics.trial_lines import WORTH_GUESSING, TrialLines
from archsim.toy.geometry import geometry_of


def sums_of(loads):
    return np.concatenate((loads.masses, loads.moments.view(np.float64)))


@pytest.mark.parametrize(
    ("toy", "changes", "share_proved"),
    [("classic", {}, 0.7), ("plastic", {}, 0.7), ("catenary", {}, 0.3), ("classic", {"arch.friction": 0.1}, 0)],
)
def test_it_never_proves_more_than_the_true_margin_and_proves_most_that_stand(monkeypatch, toy, changes, share_proved):
    monkeypatch.setattr("archsim.statics.trial_lines.WORTH_GUESSING", 1)
    statics, rng, proved = Statics(geometry_of(load_toy(toy, changes))), random.Random(0), []
    lines, cups, piece_g = TrialLines(statics), len(statics.places), np.mean(statics.geometry.piece_masses)
    for _ in range(300):
        burdens = [(rng.randrange(cups), piece_g, complex(rng.uniform(-1, 1), 1)) for _ in range(rng.randrange(12))]
        loads, tilt = statics.adding(statics.empty, burdens), rng.uniform(-0.25, 0.25)
        margin_g = statics.margin(loads, tilt)
        assert not lines.prove(sums_of(loads), tilt, margin_g + 1e-5)
        if margin_g > 0:
            proved.append(lines.prove(sums_of(loads), tilt, 0.0))
    assert sum(proved) >= share_proved * len(proved)


def test_no_line_is_guessed_for_a_tilt_that_is_seldom_asked_about():
    statics = Statics(geometry_of(load_toy()))
    lines = TrialLines(statics)
    answers = [lines.prove(sums_of(statics.empty), 0.0, 0.0) for _ in range(WORTH_GUESSING)]
    assert answers == [False] * (WORTH_GUESSING - 1) + [True]


def test_it_stops_guessing_once_its_guesses_fill_their_room(monkeypatch):
    monkeypatch.setattr("archsim.statics.trial_lines.WORTH_GUESSING", 1)
    monkeypatch.setattr("archsim.statics.trial_lines.MOST_BYTES", 1)
    statics = Statics(geometry_of(load_toy()))
    lines = TrialLines(statics)
    assert [lines.prove(sums_of(statics.empty), tilt, 0.0) for tilt in (0.0, -0.03, 0.0)] == [True, False, True]
