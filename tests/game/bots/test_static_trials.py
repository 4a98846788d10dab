"""Under the static engine a bot's trials are estimates too."""

from archsim import World, load_toy
from archsim.game.bare_game import BareGame
from archsim.physics.static_world import StaticWorld


def test_a_trial_steps_nothing_and_foretells_the_game(monkeypatch):
    for way_to_a_world in ("__init__", "from_poses", "from_snapshot"):
        monkeypatch.setattr(World, way_to_a_world, None)
    game = BareGame(StaticWorld(load_toy(None)), "bot:expert,bot:random", 2, 0)
    while not game.outcome:
        view, action = game.view(), game.bot_action()
        game.act(action)
        if view.state.need in ("place", "empty"):
            trial = view.try_action(action)
            assert (trial.state, trial.collapse) == (game.state, game.collapse)
            assert view.try_action(action).state == game.state
    assert game.outcome.status == "collapse"
