"""The same seeded `bot:random` game, played by any of the loops that are compared."""

from plain_loop import PlainWorld

from archsim import World, load_toy
from archsim.game.match import Match
from archsim.physics.static_world import StaticWorld

TOY = load_toy()


def simulator_for(loop, toy):
    if loop == "static":
        return StaticWorld(toy)
    return PlainWorld(toy) if loop == "plain" else World(toy, loop)


def play(loop, seed, toy=TOY):
    match = Match(simulator_for(loop, toy), ["bot:random"] * 2, seed, seed % 2)
    match.play()
    return match.summary()
