import pytest

from archsim import Game


@pytest.fixture(scope="session")
def record():
    game = Game(seed=3)
    game.play()
    return game.record()
