"""The two simple computer players."""

import math
from typing import Protocol

from archsim.game.bots.view import View
from archsim.rules.actions import Action, Choose, Place
from archsim.rules.state import POOL
from archsim.statics.piles import fullness
from archsim.toy.position.placing import lowered_positions

# Ways to lower a piece that are compared, in a roomy cup and in one whose pile fills more than the share CROWDED,
# where a good place takes more looking for. With fewer, piles stand taller and spill.
TRIES, TRIES_IF_CROWDED, CROWDED = 4, 12, 0.45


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


class CarefulBot:
    """Takes the largest static margin for itself, and the smallest for its victim."""

    def act(self, view: View) -> Action:
        pick = max if view.at_own_risk else min
        if view.state.need != "place":
            return pick(view.legal_actions(), key=view.margin_g)
        return tucked_in(view, pick(one_of_each_kind(view), key=lambda piece: view.margin_g(Place(piece))))


def one_of_each_kind(view: View) -> list[int]:
    kinds = view.toy.all_pieces
    return list({id(kinds[piece]): piece for piece in view.state.pool}.values())


def tucked_in(view: View, piece: int) -> Place:
    """Of a few ways to lower this piece, the one that leaves it lowest and well inside the cup."""
    cup = view.state.chosen_compartment
    tries = TRIES_IF_CROWDED if fullness(view.contents, cup) > CROWDED else TRIES
    ways = [(way_in(view, piece, view.rng.uniform(-1, 1)), view.rng.randrange(0, 360, 45)) for _ in range(tries)]
    heights = lowered_positions(view.contents, view.frames, piece, cup, *zip(*ways, strict=True)).imag
    across, angle = ways[heights.round(5).argmin()]  # Rounded, so that the first of equals wins.
    return Place(piece, across, None, angle)


def way_in(view: View, piece: int, side: float) -> float:
    """An offset from the cup's axis that clears the rim at any angle; `side` runs from -1 to 1.

    The more a cup leans, the more the way in is along its upper wall, over the pile.
    """
    block = view.geometry.blocks[view.state.chosen_compartment]
    room, lean = max(block.floor_half_width - view.geometry.shapes[piece].radius, 0.0), math.sin(block.angle)
    return room * (side * (1 - abs(lean)) + lean)
