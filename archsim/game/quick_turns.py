"""Random bots' ordinary turns in the static engine, played without a state, a view and an action for each piece.

There, those cost as much as everything else. A turn is ordinary if all its pieces stay in and the pool outlasts it.
Anything else is left to the referee, and the tests hold whole games against those that the referee plays alone.
"""

from functools import lru_cache
from typing import NamedTuple

from archsim.game.bots.simple import random_placement
from archsim.game.dice import dice_for, stream_for
from archsim.physics.simulator import Rest
from archsim.physics.static_world import StaticWorld
from archsim.rules.actions import Place
from archsim.rules.referee import Referee
from archsim.rules.state import POOL, State
from archsim.toy.spec.colours import ARCH_RIVAL


class Unjudged(NamedTuple):
    """A placement that has been made in the world, and that the referee has yet to rule on."""

    before: State
    place: Place
    rest: Rest


def play_ordinary_turns(world: StaticWorld, referee: Referee, seed: int, state: State) -> Unjudged:
    """From a roll that is due, up to the first piece that fells the arch, misses, or is the pool's last."""
    geometry, owners, options = world.contents.geometry, world.contents.owners, _cups_by_colour(referee)
    where, mover, turns, idle_turns = list(state.where), state.mover, state.turns, state.idle_turns
    in_pool, placed = where.count(POOL), state.pieces_placed
    while True:
        dice = dice_for(world.toy, seed, turns, removal=False)
        turns, idle_turns, count = turns + 1, idle_turns + 1, min(dice.number or 0, in_pool)
        cups = options[dice.colour]
        cup = cups[0] if len(cups) == 1 else stream_for(seed, turns, "choose", count, 0).choice(cups)
        for to_place in range(count, 0, -1):
            piece, across, angle = random_placement(stream_for(seed, turns, "place", to_place, 0), geometry, where, cup)
            world.place(piece, cup, across, None, angle, True)
            rest = world.wait_for_rest()
            if rest.collapse or piece not in owners or in_pool == 1:
                before = State("place", mover, mover, tuple(where), turns, False, dice, dice.colour, cup, to_place)
                before = before._replace(idle_turns=idle_turns, pieces_placed=placed)
                return Unjudged(before, Place(piece, across, None, angle), rest)
            where[piece] = cup
            in_pool, placed, idle_turns = in_pool - 1, placed + 1, 0
        mover = (mover + 1) % referee.seats


@lru_cache(maxsize=32)
def _cups_by_colour(referee: Referee) -> dict[str, list[int]]:
    """Those that may be chosen after each face of the colour die."""
    choosing = referee.start()._replace(need="choose")
    options = {face: referee.compartments(choosing._replace(colour=face)) for face in (*referee.colours, ARCH_RIVAL)}
    return options | {referee.colours[referee.keystone]: [referee.keystone]}
