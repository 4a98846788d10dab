"""What a computer player is, and the simplest one."""

import math
from collections.abc import Sequence
from random import Random
from typing import Protocol

from archsim.game.bots.view import View
from archsim.rules.actions import Action, Choose, Place
from archsim.rules.state import POOL
from archsim.toy.geometry import Geometry


class Bot(Protocol):
    """A computer player. A new one is made, without arguments, for each seat of each game."""

    def act(self, view: View) -> Action:
        """Return an action for `view.state.need`. The dice are rolled for you."""
        ...


class RandomBot:
    """Any legal choice; any piece, at any angle, lowered anywhere through the cup's mouth."""

    def act(self, view: View) -> Action:
        state, rng = view.state, view.rng
        if state.need == "choose":
            return Choose(rng.choice(view.referee.compartments(state)))
        if state.need != "place":
            return rng.choice(view.legal_actions())
        piece, across, angle = random_placement(rng, view.geometry, state.where, state.chosen_compartment)
        return Place(piece, across, None, angle)


def way_in(view: View, piece: int, side: float) -> float:
    """An offset from the cup's axis that clears the rim at any angle; `side` runs from -1 to 1.

    The more a cup leans, the more the way in is along its upper wall, over the pile.
    """
    return _way_in(view.geometry, view.state.chosen_compartment, piece, side)


def random_placement(rng: Random, geometry: Geometry, where: Sequence[int], cup: int) -> tuple[int, float, float]:
    """A piece from the pool, its offset from the cup's axis, and its angle in degrees."""
    side, angle_deg = rng.uniform(-1, 1), rng.uniform(0, 360)
    # Drawn from all pieces, so that two games whose pools differ a little mostly pick the same one.
    piece = rng.randrange(len(where))
    while where[piece] != POOL:
        piece = rng.randrange(len(where))
    return piece, _way_in(geometry, cup, piece, side), angle_deg


def _way_in(geometry: Geometry, cup: int, piece: int, side: float) -> float:
    block = geometry.blocks[cup]
    room, lean = block.floor_half_width - geometry.shapes[piece].radius, math.sin(block.angle)
    return room * (side * (1 - abs(lean)) + lean) if room > 0 else 0.0
