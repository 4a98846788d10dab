"""Random bots' quick turns in the static engine pass through the very states that the referee gives."""

import pytest

from archsim import load_toy
from archsim.game.bare_game import BareGame
from archsim.physics.static_world import StaticWorld
from archsim.rules.rulings import FIRST_RELEASE, TODAY

LIGHT = {f"pieces.{kind}.mass_g": 0.2 for kind in range(7)}


def states_of(game):
    return [game.state for _ in iter(game.play_one, False)]


@pytest.mark.parametrize(
    ("toy", "changes", "seats", "rules", "reaches"),
    [
        ("classic", {}, 2, TODAY, lambda state: state.outcome and state.outcome.status == "collapse"),
        ("plastic", LIGHT, 3, TODAY, lambda state: state.misses > 3),
        ("classic", LIGHT, 5, FIRST_RELEASE, lambda state: state.idle_turns > 2),
        ("classic", {f"pieces.{kind}.count": 1 for kind in range(7)}, 2, TODAY, lambda state: state.removal),
        ("classic", {"arch.blocks": 7}, 2, TODAY, lambda state: state.turns > 3),
    ],
    ids=["falls", "takeovers", "idle turns", "a small pool", "one cup of a colour"],
)
def test_a_game_is_the_same_as_the_one_that_is_checked_action_by_action(toy, changes, seats, rules, reaches):
    toy, reached = load_toy(toy, changes), False
    for seed in range(25):
        worlds = StaticWorld(toy), StaticWorld(toy)
        checked, quick = (
            BareGame(world, ["bot:random"] * seats, seed, seed % seats, rules, trust_built_in_bots=trust)
            for world, trust in zip(worlds, (False, True), strict=True)
        )
        every, some = states_of(checked), states_of(quick)
        assert set(some) < set(every)
        assert (quick.state, quick.summary()) == (checked.state, checked.summary())
        assert worlds[0].poses() == worlds[1].poses()
        reached = reached or any(map(reaches, some))
    assert reached
