"""The casual bot's two rules of thumb."""

from statistics import fmean

import pytest
from positions import LIGHT, SIDES, position, toy_for

from archsim.toy.spec.colours import ARCH_RIVAL

CASUAL = "bot:casual"


def over_many_turns(game, count=20):
    actions = []
    for turn in range(count):
        game.state = game.state._replace(turns=turn)
        actions.append(game.bot_action())
    return actions


@pytest.mark.parametrize("side", SIDES)
def test_it_loads_the_high_side(side):
    game = position(CASUAL, toy_for(side), [side.green], "choose", "red")
    assert {action.compartment for action in over_many_turns(game)} == {side.far_red}


@pytest.mark.parametrize("side", SIDES)
def test_it_sends_its_victim_to_the_low_side(side):
    game = position(CASUAL, toy_for(side), [side.green], "choose", ARCH_RIVAL)
    assert all(side.from_near_foot(action.compartment) < 6 for action in over_many_turns(game))


@pytest.mark.parametrize("side", SIDES)
def test_it_empties_the_low_side(side):
    game = position(CASUAL, toy_for(side), [side.green, side.far_red, side.near_red], "empty", "red")
    assert {action.compartment for action in over_many_turns(game)} == {side.near_red}


@pytest.mark.parametrize(("decider", "light_share"), [(0, 0.77), (1, 0.23)])
def test_it_favours_light_pieces_for_itself_and_heavy_ones_for_its_victim(decider, light_share):
    toy = toy_for(SIDES[0], light_pieces=8)
    game = position(CASUAL, toy, [], "place", "blue", compartment=6, decider=decider)
    assert fmean(place.piece >= LIGHT for place in over_many_turns(game, 300)) == pytest.approx(light_share, abs=0.08)
