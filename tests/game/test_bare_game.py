"""The benchmarks' savings change no game: bots that are not checked, and worlds that are used again."""

import pytest

from archsim import Roll, World, load_toy
from archsim.game.bare_game import BareGame
from archsim.physics.accuracy import SOLVERS
from archsim.physics.spare_worlds import spare_world
from archsim.physics.static_world import StaticWorld

FEW_PIECES = load_toy(changes={f"pieces.{kind}.count": 2 for kind in range(7)})  # so that some reach removal


@pytest.mark.parametrize(
    ("simulator", "players", "games"),
    [
        (StaticWorld, "bot:random,bot:random,bot:random", 40),
        (StaticWorld, "bot:careful,bot:expert", 3),
        (StaticWorld, "bot:random", 3),
        (lambda toy: World(toy, "fast"), "bot:random,bot:careful", 4),
    ],
)
def test_trusting_the_built_in_bots_ends_in_the_same_state(simulator, players, games):
    for seed in range(games):
        checked, unchecked = (
            BareGame(simulator(FEW_PIECES), players, seed, 0, trust_built_in_bots=trust) for trust in (False, True)
        )
        checked.play()
        unchecked.play()
        assert unchecked.outcome
        assert (unchecked.state, unchecked.summary()) == (checked.state, checked.summary())


class RollsOutOfTurn:
    def act(self, view):
        return Roll()


def test_a_users_own_bot_is_checked_even_beside_a_built_in_one():
    game = BareGame(StaticWorld(FEW_PIECES), ["bot:random", RollsOutOfTurn()], 0, 0, trust_built_in_bots=True)
    assert "in seat 1 played illegally" in game.play().reason


@pytest.mark.parametrize("accuracy", ["fast", "standard"])
def test_a_world_that_is_used_again_moves_as_a_new_one_does(accuracy):
    toy = load_toy(changes={f"pieces.{kind}.mass_g": 6 for kind in range(7)})
    used = set()
    for seed in range(4):
        new = World(toy, accuracy)
        with spare_world(toy, SOLVERS[accuracy]) as spare:
            used.add(id(spare))
            for world in (new, spare):
                BareGame(world, "bot:random,bot:careful", seed, 0, trust_built_in_bots=True).play()
            assert spare.poses().blocks.tolist() == new.poses().blocks.tolist()
    assert len(used) == 1
