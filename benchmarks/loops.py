"""The same seeded `bot:random` game, played by any of the loops that are compared."""

from contextlib import nullcontext
from dataclasses import replace

from plain_loop import MATCHED, PLAIN, PlainWorld

from archsim import load_toy
from archsim.game.bare_game import BareGame
from archsim.physics.accuracy import SOLVERS
from archsim.physics.spare_worlds import spare_world
from archsim.physics.static_world import StaticWorld

TOY = load_toy()
FINER = replace(SOLVERS["fine"], accuracy="finer", steps_per_s=4 * SOLVERS["fine"].steps_per_s)


def simulator_for(loop, toy):
    """As `bench` gets it; the baselines make a new world for each game."""
    if loop in ("plain", "matched"):
        return nullcontext(PlainWorld(toy, PLAIN if loop == "plain" else MATCHED))
    if loop == "static":
        return nullcontext(StaticWorld(toy))
    return spare_world(toy, FINER if loop == "finer" else SOLVERS[loop])


def play(loop, seed, toy=TOY):
    with simulator_for(loop, toy) as simulator:
        game = BareGame(simulator, ["bot:random"] * 2, seed, seed % 2, trust_built_in_bots=True)
        game.play()
    return game.summary()
