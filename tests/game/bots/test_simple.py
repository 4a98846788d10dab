"""The random bot's spread, and how both simple bots get a piece into a cup."""

from collections import Counter

import numpy as np
import pytest
from positions import LEFT, position, toy_for

from archsim import Game, load_toy
from archsim.toy.spec.colours import ARCH_RIVAL


def over_many_turns(game, count):
    """A bot's randomness is fixed by the decision, so ask about the same position in different turns."""
    actions = []
    for turn in range(count):
        game.state = game.state._replace(turns=turn)
        actions.append(game.bot_action())
    return actions


@pytest.mark.parametrize(
    ("need", "colour"), [("choose", "red"), ("choose", ARCH_RIVAL), ("empty", "red"), ("name_colour", ARCH_RIVAL)]
)
def test_the_random_bot_takes_every_legal_option_about_equally_often(need, colour):
    game = position("bot:random", toy_for(LEFT), [LEFT.green, LEFT.far_red, LEFT.near_red], need, colour)
    counts = Counter(over_many_turns(game, 200 * len(game.legal_actions())))
    assert set(counts) == set(game.legal_actions())
    assert all(140 < count < 260 for count in counts.values())


def test_the_random_bot_takes_any_piece_of_the_pool_at_any_angle_on_either_side_of_the_cup():
    game = position("bot:random", toy_for(LEFT), [LEFT.green, LEFT.orange], "place", "blue", compartment=6)
    places = over_many_turns(game, 200)
    assert {place.piece for place in places} == set(game.state.pool)
    assert {place.angle_deg // 45 for place in places} == set(range(8))
    assert {np.sign(place.across_cm) for place in places} == {-1, 1}


@pytest.mark.parametrize("bot", ["bot:random", "bot:careful"])
@pytest.mark.parametrize("cup", [0, 6, 12])
def test_a_bot_gets_its_pieces_into_an_upright_cup_and_a_leaning_one(bot, cup):
    light = load_toy(changes={f"pieces.{kind}.mass_g": 2 for kind in range(7)})
    game = Game(light, [bot, bot], seed=0, accuracy="fast")
    game.state = game.state._replace(need="place", compartment=cup, to_place=3)
    for _ in range(2):
        game.act(game.bot_action())
    assert (len(game.state.pieces_in(cup)), game.state.misses) == (2, 0)
