"""Worlds that are used again. Making and freeing one costs as much as a twentieth of a `fast` game."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from archsim.physics.accuracy import Solver
from archsim.physics.spares import Spares
from archsim.physics.world import World
from archsim.toy.spec.model import Toy


@contextmanager
def spare_world(toy: Toy, solver: Solver) -> Iterator[World]:
    """A world that has just been set up, for a game whose fall is not played out. It must not be kept."""
    spares = _spares(toy, solver)
    world = spares.borrow()
    yield world
    world.start_again()
    spares.give_back(world)


@lru_cache(maxsize=16)
def _spares(toy: Toy, solver: Solver) -> Spares[World]:
    return Spares(lambda: World(toy, solver))
