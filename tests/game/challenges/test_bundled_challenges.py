import random
import re
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import get_args

import pytest
from stored_moves import blind_moves, fumbled, nudged, play_stored_moves

from archsim.base.errors import IllegalAction
from archsim.game.challenges import words
from archsim.game.challenges.catalogue import bundled
from archsim.game.challenges.challenge import GoalKind, load_challenge
from archsim.game.challenges.prospects import star_states

each = pytest.mark.parametrize("entry", bundled(), ids=lambda entry: entry.name)


@cache
def start_of(entry):
    return entry.attempt()


def test_there_are_twenty_of_every_kind_and_toy():
    challenges = [load_challenge(entry.path) for entry in bundled()]
    assert len({entry.key for entry in bundled()}) == len(challenges) >= 20
    assert {challenge.goal.kind for challenge in challenges} == set(get_args(GoalKind))
    toys = {"neon", "plastic", "classic", "brisk", "slender", "catenary", "gentle", "twitchy"}
    assert {challenge.toy for challenge in challenges} == toys


@each
def test_the_solution_earns_three_stars_and_the_careless_try_fails(entry):
    start = start_of(entry)
    assert play_stored_moves(start.copy(), start.challenge.solution).stars == 3
    careless = play_stored_moves(start.copy(), start.challenge.careless)
    assert careless.outcome
    assert careless.stars == 0


@each
def test_the_steady_hand_earns_every_star_that_does_not_take_easing(entry):
    start = start_of(entry)
    moves = [move.model_copy(update={"by_hand": False}) for move in start.challenge.solution]
    easing = sum(star.takes_real_hand for star in start.challenge.stars)
    assert play_stored_moves(start.copy(), moves).stars == 3 - easing


@each
def test_a_star_that_is_lost_is_never_earned(entry):
    start, rng = start_of(entry), random.Random(0)
    for moves in (start.challenge.solution, start.challenge.careless, blind_moves(start.challenge, rng)):
        attempt = start.copy()
        history = [star_states(attempt)]
        for move in moves:
            with suppress(IllegalAction):  # after a miss, the emptying cannot begin
                history.append(star_states(play_stored_moves(attempt, [move])))
        assert history[0] == ("open",) * 3 and history[-1].count("earned") == attempt.stars
        for earlier, later in pairwise(history):
            assert all(was in ("open", now) for was, now in zip(earlier, later, strict=True))


@each
def test_grams_are_named_only_where_the_goal_is_a_mass(entry):
    challenge = load_challenge(entry.path)
    said = " ".join([challenge.tip, words.goal(challenge), *map(words.criterion, challenge.stars)])
    assert bool(re.search(r"\d g\b", said)) == (challenge.goal.kind == "load")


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
