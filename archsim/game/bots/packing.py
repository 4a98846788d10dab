"""Getting pieces into a cup so that they stay."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from archsim.game.bots.simple import way_in
from archsim.game.bots.view import View
from archsim.game.landing import landing_of
from archsim.rules.actions import Place
from archsim.statics.piles import fullness
from archsim.toy.position.placing import lowered_positions

# Shares of a cup that its pile fills. Under ROOMY any way in will do. Over CROWDED a piece may well fall out, and
# a pile that would pass FULL seldom takes all its pieces.
ROOMY, CROWDED, FULL = 0.25, 0.55, 1.0
WAYS = 16  # of lowering a piece, which are compared; with fewer, piles stand taller and spill
UPPER_WALL = 0.7  # In a cup on its side, the ways in keep this much to the upper wall, where they pass over the pile.
DROPS = 2  # ways in that are tried in the cup alone, for each piece; each costs about as much as a move


def one_of_each_kind(view: View) -> list[int]:
    kinds = view.toy.all_pieces
    return list({id(kinds[piece]): piece for piece in view.state.pool}.values())


def have_room(view: View, pieces: Iterable[int], cup: int) -> bool:
    return fullness(view.contents, cup, pieces) <= FULL


def smallest_first(view: View) -> list[int]:
    return sorted(view.state.pool, key=lambda piece: view.geometry.shapes[piece].area)


def leaving_room(view: View, pieces: Iterable[int]) -> list[int]:
    """Those after which the rest of the turn still fits in the chosen cup; or else the pool's smallest piece."""
    state, smallest = view.state, smallest_first(view)
    rest = smallest[: state.to_place - 1]
    return [piece for piece in pieces if have_room(view, [piece, *rest], state.chosen_compartment)] or smallest[:1]


def staying_in(view: View, ranked: Sequence[int], effort: int = 1) -> Place:
    """The first of these pieces that is found to stay in the chosen cup, or else the pool's smallest.

    `effort` multiplies the ways that are tried.
    """
    cup = view.state.chosen_compartment
    full = fullness(view.contents, cup)
    if view.is_estimate or (full < ROOMY / effort and not view.state.misses):
        return Place(ranked[0], way_in(view, ranked[0], view.rng.uniform(-1, 1)))
    if full < CROWDED and not view.state.misses:
        return next(lowest_ways(view, ranked[0], WAYS * effort))
    for piece in dict.fromkeys([*ranked, smallest_first(view)[0]]):
        ways = lowest_ways(view, piece, WAYS * effort)
        for place in islice(ways, DROPS * effort):
            spot, stays = landing_of(view.contents, view.poses, cup, place)
            if stays and spot.position.imag < view.geometry.blocks[cup].height + view.geometry.shapes[piece].radius:
                return place
    return next(ways)  # The lone cup is only a guess, so a way that it has not ruled out may yet stay.


def lowest_ways(view: View, piece: int, count: int) -> Iterator[Place]:
    """Some ways to lower this piece into the chosen cup, with the one that goes deepest first."""
    cup, rng = view.state.chosen_compartment, view.rng
    block = view.geometry.blocks[cup]
    # This is more room than the piece has at most angles. A way that catches on a wall ends high, and so comes last.
    half_width = min((block.floor_half_width + block.mouth_half_width) / 2, block.mouth_half_width)
    room = max(half_width - view.geometry.shapes[piece].narrowest / 2, 0.0)
    lean = UPPER_WALL * math.sin(block.angle)
    offsets = [room * (rng.uniform(-1, 1) * (1 - abs(lean)) + lean) for _ in range(count)]
    angles = rng.choices(range(0, 360, 45), k=count)
    heights = lowered_positions(view.contents, view.frames, piece, cup, offsets, angles).imag
    order = heights.round(5).argsort(kind="stable")  # Rounded, so that the first of equals wins on every machine.
    return (Place(piece, offsets[way], None, angles[way]) for way in order)
