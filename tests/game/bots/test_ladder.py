"""The ladder, and its lower rungs wherever a bot can play."""

import pytest

from archsim import Game, Hold, World, load_toy
from archsim.game.bare_game import BareGame
from archsim.game.bots.ladder import LADDER
from archsim.game.bots.loading import BOT_VERSIONS, BOTS
from archsim.physics.accuracy import SOLVERS
from archsim.physics.spare_worlds import spare_world
from archsim.physics.static_world import StaticWorld
from archsim.toy.spec.bundled import bundled_toys

PLAYERS = "bot:beginner,bot:casual"
PLAYABLE = [name for name in bundled_toys() if not load_toy(name).arch.solid]


def test_it_has_every_built_in_bot_with_words_that_fit_a_button():
    assert [rung.player for rung in LADDER] == list(BOTS) == list(BOT_VERSIONS)
    assert all(rung.title.isalpha() and 0 < len(rung.blurb) <= 60 for rung in LADDER)


@pytest.mark.parametrize("toy", PLAYABLE)
def test_they_play_legally_on_every_toy_in_both_engines(toy):
    game = Game(toy, PLAYERS, seed=0, accuracy="fast")
    while game.state.pieces_placed < 4:
        game.act(game.bot_action())
    assert any(isinstance(step.action, Hold) for step in game.steps)
    assert BareGame(StaticWorld(game.toy), PLAYERS, 0, 0).play().status in ("collapse", "draw")


def test_a_benchmark_plays_the_checked_game_even_in_a_world_that_fell_under_the_hand():
    toy = load_toy("twitchy")
    for seed in (3, 1):
        checked = BareGame(World(toy, "fast"), PLAYERS, seed, 0)
        checked.play()
        with spare_world(toy, SOLVERS["fast"]) as world:
            unchecked = BareGame(world, PLAYERS, seed, 0, trust_built_in_bots=True)
            unchecked.play()
        assert (unchecked.state, unchecked.summary()) == (checked.state, checked.summary())


def test_the_casual_bot_beats_the_random_one():
    toy, lost = load_toy("plastic"), 0
    for number in range(100):
        seat = number % 2
        game = BareGame(
            StaticWorld(toy), ["bot:casual", "bot:random"][:: 1 - 2 * seat], number // 2, 0, trust_built_in_bots=True
        )
        game.play()
        lost += game.outcome.loser == seat
    assert lost < 42
