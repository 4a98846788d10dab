from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stored_moves import play_stored_moves

from archsim import Bump, Choose, Empty, Place, Roll
from archsim.base.errors import IllegalAction, InputError
from archsim.game.challenges import words
from archsim.game.challenges.attempt import Attempt
from archsim.game.challenges.challenge import Challenge, StoredMove, load_challenge
from archsim.game.challenges.prospects import star_states

FIXTURE = Path(__file__).parents[2] / "fixtures" / "challenge-v1.json"
STARS = [{"measure": "misses", "at_most": 0}, {"measure": "tilt_deg", "at_most": 1}]


def attempt(**keys):
    usual = {"title": "T", "tip": "T", "toy": "plastic", "pool": {"cube": 2}, "cups": [2, 6, 10], "stars": STARS}
    return Attempt(Challenge.model_validate(usual | {"goal": {"kind": "place"}} | keys))


def cube(cup, across_cm=0):
    return StoredMove(piece="cube", cup=cup, across_cm=across_cm)


MISS = cube(6, 4.0)  # into the next cup


@pytest.mark.parametrize(
    ("moves", "stars"),
    [([cube(2), cube(10)], 3), ([cube(2), cube(2)], 2), ([MISS, cube(6), cube(6)], 2), ([MISS, cube(2), cube(2)], 1)],
)
def test_each_criterion_adds_a_star(moves, stars):
    played = play_stored_moves(attempt(), moves)
    assert (played.stars, played.moves) == (stars, 2)


def test_misses_add_up_over_the_attempt_and_the_third_ends_it():
    played = play_stored_moves(attempt(), [MISS, MISS, cube(6)])
    assert not played.outcome
    assert words.progress(played) == "1 of 2"
    play_stored_moves(played, [MISS])
    assert (played.outcome.reason, played.stars) == ("too many pieces missed", 0)


def test_only_its_own_cups_and_no_dice_or_bumps():
    game = attempt()
    assert game.legal_actions() == [Choose(2), Choose(6), Choose(10)]
    for action in (Choose(3), Roll(), Bump(0, 0.1), Empty(2), Place(0)):
        with pytest.raises(IllegalAction):
            game.act(action)


def test_taking_a_choice_back_is_no_move():
    game = attempt()
    game.act(Choose(2))
    game.act(Choose(2))
    assert (game.state.need, game.moves) == ("choose", 0)


def test_a_piece_that_is_knocked_off_fails_the_attempt():
    game = attempt(start=[{"piece": "gem", "cup": 2}])
    game.world.take_out(game.state.pieces_in(2))
    assert play_stored_moves(game, [cube(6)]).outcome.reason == "a piece fell off the arch"


def test_a_hook_counts_on_a_rim_but_not_on_the_floor():
    start = [{"piece": "cube", "cup": 2}, {"piece": "cube", "cup": 3}]
    game = attempt(start=start, pool={"hook": 4}, goal={"kind": "hang", "count": 3})
    play_stored_moves(game, [StoredMove(piece="hook", cup=6, across_cm=2.52, angle_deg=-20)])
    assert (game.progress(), game.misses) == ((1, 3), 0)
    play_stored_moves(game, [StoredMove(piece="hook", cup=6)])
    assert game.progress() == (1, 3)


def test_a_fall_of_ones_own_is_no_trap():
    goal = {"kind": "trap", "bot_pool": {"gem": 1}, "bot_cups": [1]}
    game = attempt(toy="twitchy", pool={"cube": 6}, goal=goal)
    assert len(game.state.pool) == 6
    play_stored_moves(game, [cube(2, 0.5 * (-1) ** n) for n in range(6)])
    assert game.collapse
    assert not game.solved


def test_the_swing_is_the_furthest_tilt_on_the_way():
    game = play_stored_moves(attempt(), [cube(2), cube(10)])
    assert game.measure("swing_deg") > max(abs(step.poses.tilt_deg) for step in game.steps) + 0.1 > 2


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"start": [{"piece": "cube", "cup": 1}] * 8}, r"start\.\d: this cube fells the arch"),
        ({"start": [{"piece": "cube", "cup": 6, "across_cm": 4}]}, r"start\.0: .* does not stay"),
        ({"start": [{"piece": "cube", "cup": 6, "across_cm": 90}]}, r"start\.0: Too far"),
        ({"goal": {"kind": "level", "within_deg": 1}}, "already meets"),
    ],
)
def test_a_start_that_cannot_be_played_is_refused(keys, message):
    with pytest.raises(InputError, match=message):
        attempt(**keys)


@settings(max_examples=8)
@given(st.randoms(use_true_random=False))
def test_any_legal_play_comes_to_an_end(rng):
    game = Attempt(load_challenge(FIXTURE))
    for _ in range(12):
        if not game.outcome:
            game.act(rng.choice(game.legal_actions()))
    assert game.outcome
    assert game.solved == (not game.collapse and 10 not in game.state.where)


def stars_at_most(**limits):
    return [{"measure": measure, "at_most": limit} for measure, limit in limits.items()]


def test_a_tilt_star_is_open_while_the_pieces_that_are_left_could_bring_it_back():
    game = play_stored_moves(attempt(pool={"cube": 4}, cups=[3, 9]), [cube(3), cube(3)])
    assert game.measure("tilt_deg") > 1 and star_states(game) == ("open", "open", "open")
    assert star_states(play_stored_moves(game, [cube(3)])) == ("open", "open", "lost")


def test_a_star_for_few_moves_or_little_mass_is_lost_before_its_figure_is_passed():
    assert star_states(attempt(stars=stars_at_most(moves=1, added_g=9.5))) == ("open", "lost", "lost")
    assert star_states(attempt(stars=stars_at_most(moves=2, added_g=9.6))) == ("open", "open", "open")


def test_all_is_lost_once_too_few_hooks_are_left():
    game = attempt(pool={"hook": 2}, goal={"kind": "hang", "count": 2})
    play_stored_moves(game, [StoredMove(piece="hook", cup=6)])
    assert not game.outcome and star_states(game) == ("lost",) * 3


def test_a_swing_loses_its_star_as_it_happens():
    game = attempt(stars=stars_at_most(misses=0, swing_deg=1))
    game.act(Choose(2))
    game.world.watched = True
    assert ("open", "open", "lost") in [star_states(game) for _ in game.acting(Place(0))]


def test_only_the_real_hand_earns_a_star_for_easing():
    start = Attempt(load_challenge(FIXTURE.with_name("challenge-v1-easing.json")))
    assert (star_states(start)[2], star_states(start, steady=True)[2]) == ("open", "lost")
    assert play_stored_moves(start.copy(), start.challenge.solution).stars == 3
    unrocked = play_stored_moves(start.copy(), [cube(6)])
    assert (unrocked.measure("rock_deg"), unrocked.stars) == (0, 2)
