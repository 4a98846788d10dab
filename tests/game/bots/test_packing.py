"""How the careful bot and the expert get their pieces to stay in."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from archsim import Choose, Game, load_toy
from archsim.game.bare_game import BareGame
from archsim.game.bots import packing
from archsim.game.landing import Landing
from archsim.physics.static_world import StaticWorld
from archsim.rules.state import Dice
from archsim.statics.piles import fullness
from archsim.toy.position.contents import Spot
from archsim.toy.position.placing import release_spot
from archsim.toy.spec.colours import ARCH_RIVAL

STEADY = load_toy("plastic", {"base.fixed": True, "arch.friction": 1})
CUBES = [piece for piece, kind in enumerate(STEADY.all_pieces) if kind.shape == "cube"]
both_bots = pytest.mark.parametrize("bot", ["bot:careful", "bot:expert"])


def with_cubes(count, cup, seed=0, bot="bot:careful"):
    """A game in which this many cubes were packed into a cup, and one more piece is to follow."""
    game = Game(STEADY, [bot, bot], seed, accuracy="fast")
    game.state = game.state._replace(need="place", compartment=cup, to_place=count + 1, dice=Dice(5, "red"))
    for cube in CUBES[:count]:
        game.state = game.state._replace(turns=game.state.turns + 100 * seed + 1)
        game.act(next(packing.lowest_ways(game.view(), cube, packing.WAYS)))
    return game


@pytest.mark.parametrize("cup", [0, 12])
def test_cubes_go_side_by_side_into_a_cup_on_its_side_where_only_five_fit_in_single_file(cup):
    assert sum(len(with_cubes(7, cup, seed).world.owners) for seed in range(3)) >= 19


def test_the_ways_in_come_deepest_first():
    view = with_cubes(3, 4).view()
    heights = [
        release_spot(view.contents, view.frames, way.piece, 4, way.across_cm, None, way.angle_deg, True).position.imag
        for way in packing.lowest_ways(view, 0, 8)
    ]
    assert heights == pytest.approx(sorted(heights), abs=1e-4)
    assert heights[0] < heights[-1]


def test_a_piece_that_would_fall_out_of_a_crowded_cup_gives_way_to_the_smallest(monkeypatch):
    view, dropped = with_cubes(5, 0).view(), []

    def landing_of(contents, poses, cup, place):
        dropped.append(place.piece)
        return Landing(Spot(0j, 0.0), stays=place.piece not in CUBES)

    monkeypatch.setattr(packing, "landing_of", landing_of)
    assert STEADY.all_pieces[packing.staying_in(view, [CUBES[-1]]).piece].shape == "wedge"
    assert dropped.count(CUBES[-1]) == packing.DROPS


def test_a_large_piece_is_taken_only_if_the_rest_of_the_turn_still_fits():
    game = with_cubes(5, 0)
    assert packing.leaving_room(game.view(), CUBES[-1:]) == CUBES[-1:]
    game.state = game.state._replace(to_place=5)
    assert [STEADY.all_pieces[piece].shape for piece in packing.leaving_room(game.view(), CUBES[-1:])] == ["wedge"]


@both_bots
def test_a_neighbour_who_takes_over_moves_to_a_cup_with_room(bot):
    game = with_cubes(6, 0, bot=bot)
    game.state = game.state._replace(need="choose", misses=3, decider=1, to_place=5)
    assert fullness(game.world.contents, game.bot_action().compartment) == 0


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.sampled_from(["plastic", "classic"]))
def test_the_careful_bots_short_search_finds_the_cup_with_the_least_margin_for_its_victim(seed, toy):
    game = BareGame(StaticWorld(load_toy(toy)), "bot:careful,bot:careful", seed, 0)
    while game.play_one():
        state = game.state
        if state.need == "choose" and state.colour == ARCH_RIVAL and not state.misses:
            view, choice = game.view(), game.bot_action()
            assert isinstance(choice, Choose)
            assert view.margin_g(choice) == pytest.approx(min(map(view.margin_g, view.legal_actions())))
