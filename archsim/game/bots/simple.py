"""What a computer player is, and the simplest one."""

import math
from typing import Protocol

from archsim.game.bots.view import View
from archsim.rules.actions import Action, Choose, Place
from archsim.rules.state import POOL


class Bot(Protocol):
    """A computer player. A new one is made, without arguments, for each seat of each game."""

    def act(self, view: View) -> Action:
        """Return an action for `view.state.need`. The dice are rolled for you."""
        ...


class RandomBot:
    """Any legal choice; any piece, at any angle, lowered anywhere through the cup's mouth."""

    def act(self, view: View) -> Action:
        state, rng = view.state, view.rng
        if state.need == "choose":  # Making an action for every cup would slow a static game by a hundredth.
            return Choose(rng.choice(view.referee.compartments(state)))
        if state.need != "place":
            return rng.choice(view.legal_actions())
        across, angle = rng.uniform(-1, 1), rng.uniform(0, 360)
        # Drawn from all pieces, so that two games whose pools differ a little mostly pick the same one.
        piece = rng.randrange(len(state.where))
        while state.where[piece] != POOL:
            piece = rng.randrange(len(state.where))
        return Place(piece, way_in(view, piece, across), None, angle)


def way_in(view: View, piece: int, side: float) -> float:
    """An offset from the cup's axis that clears the rim at any angle; `side` runs from -1 to 1.

    The more a cup leans, the more the way in is along its upper wall, over the pile.
    """
    block = view.geometry.blocks[view.state.chosen_compartment]
    room, lean = max(block.floor_half_width - view.geometry.shapes[piece].radius, 0.0), math.sin(block.angle)
    return room * (side * (1 - abs(lean)) + lean)
