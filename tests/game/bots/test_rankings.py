"""What the careful bot and the expert have in common: each spares itself and not its victim."""

from functools import partial
from types import SimpleNamespace

import positions
import pytest
from positions import LIGHT, SIDES, finish_turn, toy_for

from archsim import Choose, Empty, NameColour, Rules
from archsim.game.bots.view import View
from archsim.toy.spec.colours import ARCH_RIVAL

# No real hand is left, since with one the expert could survive the wrong move too.
position = partial(positions.position, idle_holds=Rules().idle_holds_allowed)
pytestmark = [
    pytest.mark.parametrize("bot", ["bot:careful", "bot:expert"]),
    pytest.mark.parametrize("side", SIDES, ids=["left", "right"]),
]


@pytest.fixture(autouse=True)
def every_rehearsal_stands(monkeypatch):
    """Or else a rehearsal would put a wrong ranking right."""
    monkeypatch.setattr(View, "try_action", lambda view, _: SimpleNamespace(collapse=None, state=view.state))


def test_it_chooses_the_cup_that_balances_the_arch_for_itself(bot, side):
    game = position(bot, toy_for(side), [side.green], "choose", "red")
    assert game.bot_action() == Choose(side.far_red)
    assert not finish_turn(game)


def test_it_chooses_a_cup_that_fells_the_arch_for_its_victim(bot, side):
    game = position(bot, toy_for(side), [side.green], "choose", ARCH_RIVAL)
    assert side.from_near_foot(game.bot_action().compartment) <= 3
    assert finish_turn(game)
    assert game.outcome.loser == 0


def test_it_puts_a_light_piece_on_the_low_side_for_itself(bot, side):
    game = position(bot, toy_for(side, light_pieces=3), [side.green], "place", "red", compartment=side.near_red)
    assert game.bot_action().piece >= LIGHT
    assert not finish_turn(game)


def test_it_puts_a_heavy_piece_on_the_low_side_for_a_victim_who_has_missed_three_times(bot, side):
    toy = toy_for(side, light_pieces=3)
    game = position(bot, toy, [side.green], "place", "red", compartment=side.near_red, misses=3, decider=1)
    assert game.bot_action().piece < LIGHT
    assert finish_turn(game)


def test_it_empties_the_cup_on_the_low_side_and_not_the_counterweight(bot, side):
    game = position(bot, toy_for(side), [side.green, side.far_red, side.near_red], "empty", "red")
    assert game.bot_action() == Empty(side.near_red)
    assert not finish_turn(game)


def test_it_names_the_colour_of_the_counterweight(bot, side):
    game = position(bot, toy_for(side), [side.green, side.orange, side.near_red], "name_colour", ARCH_RIVAL)
    assert game.bot_action() == NameColour("orange")
    assert finish_turn(game)
    assert game.outcome.loser == 0
