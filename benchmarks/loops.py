"""The same seeded `bot:random` game, played by any of the loops that are compared."""

from dataclasses import replace

from plain_loop import MATCHED, PLAIN, PlainWorld

from archsim import World, load_toy
from archsim.game.playout import Playout
from archsim.physics.accuracy import SOLVERS
from archsim.physics.static_world import StaticWorld

TOY = load_toy()
FINER = replace(SOLVERS["fine"], accuracy="finer", steps_per_s=4 * SOLVERS["fine"].steps_per_s)


def simulator_for(loop, toy):
    if loop in ("plain", "matched"):
        return PlainWorld(toy, PLAIN if loop == "plain" else MATCHED)
    return StaticWorld(toy) if loop == "static" else World(toy, FINER if loop == "finer" else loop)


def play(loop, seed, toy=TOY):
    match = Playout(simulator_for(loop, toy), ["bot:random"] * 2, seed, seed % 2)
    match.play_out()
    return match.summary()
