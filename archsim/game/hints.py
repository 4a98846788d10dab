"""Advice for a player: whether a piece will stay in, and what a careful player would do."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Literal

import numpy as np

from archsim.base.errors import IllegalAction, brief
from archsim.game.bots.careful import CarefulBot
from archsim.game.bots.packing import one_of_each_kind
from archsim.game.bots.view import Trial, View
from archsim.game.danger import Outlook, foresee
from archsim.game.landing import landing_of
from archsim.rules.actions import Action, Place

# The ways in that are tried, for each kind of piece: so many offsets across the mouth, at each of these angles.
OFFSETS, ANGLES_DEG = 9, range(0, 360, 30)
# Stepped trials in one hint. Only ways that stay in a lone cup are stepped, so the first nearly always holds.
MOST_TRIALS = 24
MOST_FALLS = 7  # the safest ways come first, so after this many have felled the arch the rest are hopeless
WAYS_PER_PIECE = 3  # before the next kind of piece has its turn

Fate = Literal["stays", "misses", "fells"]


@dataclass(frozen=True)
class Hint:
    """What to do, and what is expected of it."""

    action: Action
    outlook: Outlook
    no_way_in: bool = False  # every way that was tried falls out, and so will this `Place`
    # This `Place` fells the arch. If the player moves at their own risk, so did every other way that was tried.
    falls: bool = False


def fate_of(view: View, place: Place) -> Fate:
    """Whether the piece stays in the chosen cup, misses it or fells the arch. It is stepped, so the answer is exact."""
    if not isinstance(place, Place):
        raise IllegalAction(f"Only a Place can stay in or fall out, not {brief(place)}.")
    trial = view.try_action(place)
    return "fells" if trial.collapse else "stays" if _landed(view, place, trial) else "misses"


def hint(view: View) -> Hint:
    """The careful player's choice. If its piece would fall out, the next best way that does not."""
    view = view.drawing_from(random.Random(view.state.turns))  # so that asking again gives the same hint
    careful = CarefulBot().act(view)
    if not isinstance(careful, Place):
        return Hint(careful, foresee(view, careful))
    felling = []
    for place in islice(chain([careful], _ways_in(view)), MOST_TRIALS):
        trial, outlook = view.try_action(place), foresee(view, place)
        if _landed(view, place, trial):
            return Hint(place, outlook)
        if trial.collapse and not outlook.may_miss:
            felling.append(Hint(place, outlook, falls=True))
            if not view.at_own_risk or len(felling) == MOST_FALLS:
                break
    if felling:
        return max(felling, key=lambda way: way.outlook.margin_g)
    return Hint(careful, foresee(view, careful), no_way_in=True)


def _landed(view: View, place: Place, trial: Trial) -> bool:
    return not trial.collapse and trial.state.where[place.piece] == view.state.compartment


def _ways_in(view: View) -> Iterator[Place]:
    """The placements that stay in a lone cup. The careful player's pieces come first, each with its best ways."""
    cup = view.state.chosen_compartment
    mouth = view.geometry.blocks[cup].mouth_half_width
    offsets = np.linspace(-mouth, mouth, OFFSETS + 2)[1:-1].tolist()
    pieces = sorted(one_of_each_kind(view), key=lambda piece: view.margin_g(Place(piece)), reverse=view.at_own_risk)
    later = []
    for piece in pieces:
        places = [Place(piece, across, None, float(angle)) for across in offsets for angle in ANGLES_DEG]
        landings = {place: landing_of(view.contents, view.poses, cup, place) for place in places}
        ways = sorted(
            (place for place in places if landings[place].stays), key=lambda way: landings[way].spot.position.imag
        )
        if ways and view.at_own_risk and foresee(view, ways[0]).warn:
            ways.sort(key=lambda way: -foresee(view, way).margin_g)
        yield from ways[:WAYS_PER_PIECE]
        later += ways[WAYS_PER_PIECE:]
    yield from later
