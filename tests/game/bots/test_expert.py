"""What only the expert does: looking ahead, and rehearsing."""

from types import SimpleNamespace

import pytest
from positions import LEFT, MOSTLY_GREEN, SIDES, finish_turn, position, toy_for

from archsim import Choose, Empty, Game, Place, load_toy
from archsim.game.bots.expert import MOST_TRIALS
from archsim.game.bots.view import View
from archsim.game.dice import dice_for
from archsim.toy.spec.colours import ARCH_RIVAL

EXPERT = "bot:expert"
both_sides = pytest.mark.parametrize("side", SIDES, ids=["left", "right"])


def green_then_fells_it(game, side):
    """Play out the turn, which must stand, and then do what a roll of green would force."""
    assert not finish_turn(game)
    game.world.place(game.state.pool[0], side.green)
    return game.world.wait_for_rest().collapse is not None


@both_sides
def test_of_two_safe_cups_it_takes_the_one_that_the_next_players_likely_roll_makes_fatal(side):
    game = position(EXPERT, toy_for(side, MOSTLY_GREEN), [], "choose", "red")
    assert game.bot_action() == Choose(side.near_red)
    assert green_then_fells_it(game, side)


@both_sides
def test_for_a_victim_who_will_survive_it_takes_a_cup_that_makes_its_own_likely_roll_safe(side):
    game = position(EXPERT, toy_for(side, MOSTLY_GREEN), [], "choose", ARCH_RIVAL)
    assert side.from_near_foot(game.bot_action().compartment) >= 5
    assert not green_then_fells_it(game, side)


@both_sides
def test_of_two_safe_cups_it_empties_the_one_that_makes_the_next_players_likely_cup_a_counterweight(side):
    game = position(EXPERT, toy_for(side, MOSTLY_GREEN), [2, 10, 11, 1], "empty", "red")
    assert game.bot_action() == Empty(side.near_red)
    assert not finish_turn(game)


def rehearsals(monkeypatch, stands, misses=None):
    """The actions that are rehearsed from now on. Only those with these two indices stand, and one of them misses."""
    tried = []

    def try_action(view, action):
        index = len(tried)
        tried.append(action)
        state = view.state._replace(misses=int(index == misses))
        return SimpleNamespace(collapse=None if index in (stands, misses) else "fell", state=state)

    monkeypatch.setattr(View, "try_action", try_action)
    return tried


@pytest.mark.parametrize(
    ("stands", "misses", "trials", "played"),
    [(0, None, 1, 0), (3, None, 4, 3), (3, 1, 4, 3), (None, 1, MOST_TRIALS, 1)],
)
def test_it_rehearses_a_risky_placement_until_one_stands_and_stays_in_or_its_budget_is_spent(
    monkeypatch, stands, misses, trials, played
):
    game = position(EXPERT, toy_for(LEFT), [LEFT.green], "place", "red", compartment=LEFT.near_red)
    tried = rehearsals(monkeypatch, stands, misses)
    action = game.bot_action()
    assert len(set(tried)) == len(tried) == trials
    assert action == tried[played]


def test_once_the_rules_allow_no_more_holds_it_rehearses_none(monkeypatch):
    game = position(EXPERT, toy_for(LEFT), [LEFT.green], "place", "red", compartment=LEFT.near_red, idle_holds=20)
    tried = rehearsals(monkeypatch, stands=None)
    assert game.bot_action() == tried[0]
    assert [type(action) for action in tried] == [Place] * MOST_TRIALS


def test_it_empties_another_cup_if_the_best_one_falls_in_rehearsal(monkeypatch):
    game = position(EXPERT, toy_for(LEFT), [LEFT.green, LEFT.far_red, LEFT.near_red], "empty", "red", idle_holds=20)
    tried = rehearsals(monkeypatch, stands=1)
    assert game.bot_action() == Empty(LEFT.far_red)
    assert tried == [Empty(LEFT.near_red), Empty(LEFT.far_red)]


@pytest.mark.parametrize(("cup", "decider"), [(LEFT.far_red, 0), (LEFT.near_red, 1)], ids=["safe", "for a victim"])
def test_it_does_not_rehearse_a_placement_that_cannot_lose_it_the_game(monkeypatch, cup, decider):
    game = position(EXPERT, toy_for(LEFT), [LEFT.green], "place", "red", compartment=cup, decider=decider)
    tried = rehearsals(monkeypatch, stands=None)
    assert isinstance(game.bot_action(), Place)
    assert tried == []


def test_it_plays_the_odds_whatever_the_dice_to_come():
    """One that saw orange coming would load the far side."""
    toy = toy_for(LEFT, ("green",) * 12 + ("orange",) * 4)
    for coming in ("green", "orange"):
        seed = next(seed for seed in range(100) if dice_for(toy, seed, 0, False).colour == coming)
        assert position(EXPERT, toy, [], "choose", "red", seed).bot_action() == Choose(LEFT.near_red)


def test_asked_twice_it_places_the_same_way():
    game = position(EXPERT, toy_for(LEFT), [], "place", "red", compartment=LEFT.near_red)
    assert game.bot_action() == game.bot_action()


@pytest.mark.parametrize("seats", [1, 3, 8])
def test_it_plays_through_removal_legally_with_any_number_of_seats(seats):
    few_and_light = {f"pieces.{kind}.{key}": 1 for kind in range(7) for key in ("count", "mass_g")}
    game = Game(load_toy(changes=few_and_light), [EXPERT] * seats, seed=1, accuracy="fast")
    assert game.play().status == "draw"
    assert game.state.pieces_placed == 7
