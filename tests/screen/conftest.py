import pytest

from archsim import Choose, Game, Roll


@pytest.fixture(scope="session")
def record():
    game = Game(seed=3)
    game.play()
    return game.record()


@pytest.fixture(scope="session")
def held_record():
    """Its last step is a hold of several seconds."""
    game = Game(players="Ann,Ben", seed=5)
    game.act(Roll())
    game.act(Choose(3))
    game.act(game.view().by_hand(game.legal_actions()[0], speed_cm_s=1))
    return game.record()
