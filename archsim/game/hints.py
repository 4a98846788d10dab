"""Advice for a player: whether a piece will stay in, and what a careful player would do."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from archsim.errors import IllegalAction, brief
from archsim.game.bots.simple import CarefulBot, one_of_each_kind
from archsim.game.bots.view import Trial, View
from archsim.game.danger import Outlook, foresee
from archsim.game.landing import landing_of
from archsim.rules.actions import Action, Place

# The ways in that are tried, for each kind of piece: so many offsets across the mouth, at each of these angles.
OFFSETS, ANGLES_DEG = 9, range(0, 360, 30)
# Stepped trials in one hint. Only ways that stay in a lone cup are stepped, so the first nearly always holds.
MOST_TRIALS = 24
WAYS_A_PIECE = 3  # before the next kind of piece has its turn


@dataclass(frozen=True)
class Hint:
    """What to do, and what is expected of it."""

    action: Action
    outlook: Outlook
    no_way_in: bool = False  # every way that was tried falls out, and so will this `Place`
    falls: bool = False  # this `Place` was stepped, and it fells the arch


def stays_in(view: View, place: Place) -> bool:
    """Whether the piece ends in the chosen cup of an arch that stands. It is stepped, so the answer is exact."""
    if not isinstance(place, Place):
        raise IllegalAction(f"Only a Place can stay in or fall out, not {brief(place)}.")
    return _landed(view, place, view.try_action(place))


def hint(view: View) -> Hint:
    """The careful player's choice. If its piece would fall out, the next best way that does not."""
    view = view.drawing_from(random.Random(view.state.turns))  # so that asking again gives the same hint
    careful = CarefulBot().act(view)
    if not isinstance(careful, Place):
        return Hint(careful, foresee(view, careful))
    felling = None
    for _, place in zip(range(MOST_TRIALS), _ways_in(view, careful), strict=False):
        trial = view.try_action(place)
        if _landed(view, place, trial):
            return Hint(place, foresee(view, place))
        if trial.collapse and not view.at_own_risk:
            return Hint(place, foresee(view, place), falls=True)
        if trial.collapse:
            felling = felling or place
    if felling:
        return Hint(felling, foresee(view, felling), falls=True)
    return Hint(careful, foresee(view, careful), no_way_in=True)


def _landed(view: View, place: Place, trial: Trial) -> bool:
    return not trial.collapse and trial.state.where[place.piece] == view.state.compartment


def _ways_in(view: View, first: Place) -> Iterator[Place]:
    """After the first, those that stay in a lone cup: the careful player's pieces first, and each one lowest first."""
    yield first
    mouth = view.geometry.blocks[view.state.compartment or 0].mouth_half_width
    offsets = np.linspace(-mouth, mouth, OFFSETS + 2)[1:-1].tolist()
    pieces = sorted(one_of_each_kind(view), key=lambda piece: view.margin_g(Place(piece)), reverse=view.at_own_risk)
    later = []
    for piece in pieces:
        places = [Place(piece, across, None, float(angle)) for across in offsets for angle in ANGLES_DEG]
        landings = {place: landing_of(view, place) for place in places}
        places.sort(key=lambda place: landings[place].spot.position.imag)
        staying = [place for place in places if landings[place].stays]
        yield from staying[:WAYS_A_PIECE]
        later += staying[WAYS_A_PIECE:]
    yield from later
