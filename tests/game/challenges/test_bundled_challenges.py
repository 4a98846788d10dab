import random
from functools import cache
from typing import get_args

import pytest
from stored_moves import fumbled, nudged, play_stored_moves

from archsim.game.challenges.catalogue import bundled
from archsim.game.challenges.challenge import GoalKind, load_challenge

each = pytest.mark.parametrize("entry", bundled(), ids=lambda entry: entry.name)


@cache
def start_of(entry):
    return entry.attempt()


def test_there_are_twenty_of_every_kind_and_toy():
    challenges = [load_challenge(entry.path) for entry in bundled()]
    assert len({entry.key for entry in bundled()}) == len(challenges) >= 20
    assert {challenge.goal.kind for challenge in challenges} == set(get_args(GoalKind))
    toys = {"plastic", "classic", "brisk", "slender", "catenary", "gentle", "twitchy"}
    assert {challenge.toy for challenge in challenges} == toys


@each
def test_the_solution_earns_three_stars_and_the_careless_try_fails(entry):
    start = start_of(entry)
    assert play_stored_moves(start.copy(), start.challenge.solution).stars == 3
    careless = play_stored_moves(start.copy(), start.challenge.careless)
    assert careless.outcome
    assert careless.stars == 0


@each
def test_the_solution_has_room_for_a_hand(entry):
    start, rng = start_of(entry), random.Random(0)
    for by_hand in (False, False, False, True):
        assert play_stored_moves(start.copy(), fumbled(start.challenge.solution, rng, by_hand=by_hand)).solved


@each
def test_start_and_solution_have_room_for_other_rounding(entry):
    start, rng = start_of(entry), random.Random(0)
    for accuracy in ("standard", "fast"):
        other = nudged(start.challenge, rng, accuracy)
        assert other.toy != start.toy
        assert other.state.where == start.state.where
        assert other.world.tilt_deg == pytest.approx(start.world.tilt_deg, abs=0.01 if accuracy == "standard" else 1)
        assert play_stored_moves(other, start.challenge.solution).stars == 3
