"""Worlds that are used again. Making and freeing one costs as much as a twentieth of a `fast` game."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from archsim.physics.accuracy import Solver
from archsim.physics.world import World
from archsim.toy.spec.model import Toy


@contextmanager
def spare_world(toy: Toy, solver: Solver) -> Iterator[World]:
    """One that has just been set up, for a game whose fall is not played out. It must not be kept."""
    spares = _spares(toy, solver)
    try:
        world = spares.pop()
    except IndexError:
        world = World(toy, solver)
    yield world
    world.start_again()
    spares.append(world)


@lru_cache(maxsize=16)
def _spares(_toy: Toy, _solver: Solver) -> list[World]:
    return []
