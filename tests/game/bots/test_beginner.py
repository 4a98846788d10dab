"""The beginner's hand is clumsy, and it uses that hand only where it may."""

from itertools import pairwise

import pytest
from positions import LEFT, position, toy_for

from archsim import Game, Hold, IllegalAction, Place, World, load_toy
from archsim.game import turn
from archsim.game.bare_game import BareGame
from archsim.game.bots import beginner
from archsim.physics.static_world import StaticWorld

BEGINNER = "bot:beginner"


def about_to_place(cup=6, seed=0, **changes):
    game = Game("plastic", [BEGINNER, BEGINNER], seed, accuracy="fast")
    game.state = game.state._replace(need="place", compartment=cup, to_place=2)._replace(**changes)
    return game


@pytest.mark.parametrize("seed", range(4))
def test_its_hand_wobbles_comes_in_fast_and_is_soon_done(seed):
    path = about_to_place(seed=seed).bot_action().path
    sideways = [after[1] - before[1] for before, after in pairwise(path)]
    assert sum(first * second < 0 for first, second in pairwise(sideways)) >= 5
    assert max(map(abs, sideways)) > 0.6
    assert max((before[2] - after[2]) / (after[0] - before[0]) for before, after in pairwise(path)) > 10
    assert path[-1][0] < 2
    assert len(repr(path)) < 400  # what a record has to store


@pytest.mark.parametrize("cup", [1, 6, 11])
def test_it_presses_with_more_than_the_weight_of_the_piece_and_still_gets_it_in(cup):
    game = about_to_place(cup)
    hold, world = game.bot_action(), World(game.toy, "fast")
    turn.begin(world, game.state, hold, game.referee.rules)
    pressed_g = []
    while not world.advance(0.02) and (grip := world.poses().grip):
        pressed_g.append(grip.press_g[1])
    assert max(map(abs, pressed_g)) > 1.5 * world.geometry.piece_masses[hold.piece]
    game.act(hold)
    assert list(game.state.pieces_in(cup)) == [hold.piece]


@pytest.mark.parametrize("changes", [{"misses": 3, "decider": 1}, {"idle_holds": 1}, {"idle_holds": 20}])
def test_it_takes_the_steady_hand_as_the_neighbour_and_after_a_hold_that_came_to_nothing(changes):
    assert isinstance(about_to_place().bot_action(), Hold)
    assert isinstance(about_to_place(**changes).bot_action(), Place)


def test_it_takes_the_steady_hand_if_its_own_would_start_inside_something(monkeypatch):
    game = about_to_place()
    monkeypatch.setattr(beginner, "HOVER_CM", -1000)  # in the table
    with pytest.raises(IllegalAction, match="no room"):
        beginner.clumsily(game.view(), Place(0))
    assert isinstance(game.bot_action(), Place)


def test_it_empties_a_cup_in_removal():
    game = position(BEGINNER, toy_for(LEFT), [LEFT.green], "empty", "green")
    game.act(game.bot_action())
    assert not game.state.pieces_in(LEFT.green)


@pytest.mark.parametrize("seed", range(3))
def test_in_the_static_engine_it_plays_as_the_random_bot_does(seed):
    own, random = (BareGame(StaticWorld(load_toy("plastic")), [bot, bot], seed, 0) for bot in (BEGINNER, "bot:random"))
    assert own.play().status == random.play().status == "collapse"
    assert own.state == random.state
