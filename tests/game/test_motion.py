"""Stored games must step again bit for bit, so that motion cannot drift without a new MODEL_VERSION.

After raising it, run this file as a script to store the new version's games.
"""

from dataclasses import replace

import pytest
from paths import FIXTURES

from archsim import Bump, Game, check_record, load_record, load_toy, save_record
from archsim.game.record import Origin

CURRENT = FIXTURES / f"motion-{Origin.here().model_version}"
HEAVY = {f"pieces.{kind}.mass_g": 9 for kind in range(7)}  # so that a game is short
GAMES = {
    "fast": (HEAVY, "fast"),
    "standard": (HEAVY, "standard"),
    "fine": (HEAVY, "fine"),
    "removal": ({f"pieces.{kind}.count": 1 for kind in range(7)}, "standard"),
}


def played(name):
    changes, accuracy = GAMES[name]
    game = Game(load_toy(changes=changes), "bot:random,bot:careful", seed=1, accuracy=accuracy)
    game.act(Bump(0, 0.3))
    game.play()
    return game.record()


@pytest.mark.parametrize("name", GAMES)
def test_a_stored_game_steps_the_same_wherever_its_origin_matches(name):
    record, here = load_record(CURRENT / f"{name}.json"), Origin.here()
    assert record.origin.model_version == here.model_version
    if replace(record.origin, archsim=here.archsim) != here:
        pytest.skip(f"stored with pymunk {record.origin.pymunk} on {record.origin.machine}")
    assert check_record(record) is None


if __name__ == "__main__":
    for name in GAMES:
        if not (CURRENT / f"{name}.json").exists():
            save_record(played(name), CURRENT / f"{name}.json")
