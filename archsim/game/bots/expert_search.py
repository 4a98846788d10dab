"""The expert's lookahead: the next player's turn, then its own, over every roll and choice at once.

A turn is a cup, a mass (the pool's lightest pieces, or its heaviest) and a number of pieces. Statics gives each
turn a margin, and a margin gives a risk: the chance that the arch falls. The expert takes its best option; an
opponent mostly takes theirs, and else any. The dice are averaged over, never seen.

A turn's arrays end in the axes (CUP, MASS, NUMBER). A choice leaves its axis in place with length 1.
"""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archsim.statics.bulk_forecast import CUP, MASS, BulkForecast
from archsim.statics.forecast import Forecast
from archsim.statics.piles import fullness
from archsim.toy.geometry import Geometry
from archsim.toy.position.contents import Contents
from archsim.toy.shape.plane import Floats
from archsim.toy.spec.colours import ARCH_RIVAL
from archsim.toy.spec.model import Toy

# Larger rolls are thought of as this many pieces, and so as too safe. The work grows with its square.
MOST_PIECES = 5
# Shares of the arch's weight. In stepped games half the arches fall at a forecast margin of EVEN_ODDS, and each
# DOUBT more divides the odds of a fall by e. Lower values make the expert rash; higher ones make it timid.
EVEN_ODDS, DOUBT = 0.002, 0.002
# The chance that an opponent finds the best choice, and does not pick at random. An estimate: at 1 the expert
# would set no traps for a careless player, and at 0 it would count on blunders.
CAREFUL = 0.7
# The chance of losing a game that outlasts the lookahead. It is low because a real hand wins most removals, and with
# more the expert sets traps that it then falls into.
LATER_LOSS = 0.15
# Half the turns that would leave a cup this full end in a takeover, and each SPREAD more multiplies the odds by e.
TOO_FULL, SPREAD = 1.0, 0.07
TAKEOVER_RISK = 0.6  # the chance that the arch falls once the neighbour chooses the cup and adds the penalty


class _DieFace(NamedTuple):
    """A colour on the die."""

    sides: int  # how many show it
    cups: NDArray[np.intp]  # those that it allows
    rival: bool  # the left neighbour picks the cup


class Lookahead:
    """Judges positions of one toy while there are pieces to place. "I" am the expert."""

    def __init__(self, geometry: Geometry) -> None:
        self._bulk = BulkForecast(geometry)
        self._faces = _faces(geometry.toy)
        numbers = np.minimum(geometry.toy.dice.numbers, MOST_PIECES)
        self._number_chances = np.bincount(numbers - 1, minlength=MOST_PIECES) / len(numbers)

    def risk(self, margin_g: float) -> float:
        """The chance that the arch falls at this forecast margin."""
        return float(self._risks(margin_g))

    def my_loss(self, forecast: Forecast, pool: list[int], seats: int, mine_next: bool, eased: bool = False) -> float:
        """The chance that I lose from here, with this pool, lightest first, and the next player about to roll.

        If that player is me, it is only the chance that I lose in that turn. With `eased`, I have a real hand.
        """
        masses = [forecast.contents.geometry.piece_masses[piece] for piece in pool]
        last = np.minimum(np.arange(MOST_PIECES), len(pool) - 1)
        added_g = np.cumsum([masses, masses[::-1]], axis=1)[:, last]  # (MASS, NUMBER)
        position, takeovers = self._bulk.position(forecast), _takeover_risks(forecast.contents, pool)[..., last]
        margins = self._bulk.margins(position, added_g, eased and mine_next)
        if mine_next:
            return float(self._risk_of_my_turn(margins, takeovers))
        # Every turn of mine after every turn of theirs: (their CUP, MASS, NUMBER, my CUP, MASS, NUMBER).
        my_margins = self._bulk.margins(self._bulk.after(position, added_g), added_g, eased)
        # With more seats, the position is as likely to come to any of the others.
        if_it_stands = LATER_LOSS + (1 - LATER_LOSS) * self._risk_of_my_turn(my_margins, takeovers) / (seats - 1)
        their_risks = _either(self._risks(margins), takeovers)
        return self._loss_over_their_turn(their_risks, (1 - their_risks) * if_it_stands)

    def _risk_of_my_turn(self, margins: Floats, takeovers: Floats) -> Floats:
        """My risk before I roll. It keeps only the leading axes."""
        by_cup = _either(self._risks(margins.max(axis=MASS, keepdims=True)), takeovers)

        def risk_on(face: _DieFace) -> Floats:
            risks = by_cup.take(face.cups, axis=CUP)
            if face.rival:
                return _opponent(risks.max(axis=CUP, keepdims=True), risks.mean(axis=CUP, keepdims=True))
            return np.asarray(risks.min(axis=CUP, keepdims=True))

        return self._over_dice(risk_on)

    def _loss_over_their_turn(self, their_risks: Floats, my_losses: Floats) -> float:
        """My loss before they roll, from their risk and my loss in each turn that they could play."""
        their_least = their_risks.min(axis=MASS, keepdims=True)
        if_careful = _where_least(their_risks, my_losses, MASS)
        if_careless = my_losses.mean(axis=MASS, keepdims=True)

        def loss_on(face: _DieFace) -> Floats:
            careful, careless = if_careful.take(face.cups, axis=CUP), if_careless.take(face.cups, axis=CUP)
            if face.rival:  # I pick the cup, as I would with two seats, and they only the pieces
                return np.asarray(_opponent(careful, careless).min(axis=CUP, keepdims=True))
            in_safest_cup = _where_least(their_least.take(face.cups, axis=CUP), careful, CUP)
            return _opponent(in_safest_cup, careless.mean(axis=CUP, keepdims=True))

        return float(self._over_dice(loss_on))

    def _over_dice(self, value_on: Callable[[_DieFace], Floats]) -> Floats:
        """The mean over both dice of a value for which the cup and the mass have been chosen."""
        by_face = [face.sides * value_on(face).squeeze(axis=(CUP, MASS)) for face in self._faces]
        by_number = np.sum(by_face, axis=0, dtype=np.float64)
        return np.asarray(by_number @ self._number_chances / sum(face.sides for face in self._faces))

    def _risks(self, margins_g: Floats | float) -> Floats:
        """The logistic curve, written with tanh because that cannot overflow."""
        return np.asarray(0.5 - 0.5 * np.tanh((margins_g / self._bulk.arch_g - EVEN_ODDS) / (2 * DOUBT)))


def takeover_risk(full: Floats | float) -> Floats:
    """The chance that a turn which would leave its cup this full ends in a takeover and a fall."""
    return np.asarray(TAKEOVER_RISK * (0.5 + 0.5 * np.tanh((full - TOO_FULL) / (2 * SPREAD))))


def _takeover_risks(contents: Contents, pool: list[int]) -> Floats:
    """For a turn with the pool's smallest pieces. The axes are (CUP, 1, NUMBER)."""
    smallest = sorted(pool, key=lambda piece: contents.geometry.shapes[piece].area)
    cups, numbers = range(len(contents.spots)), range(1, MOST_PIECES + 1)
    full = [[fullness(contents, cup, smallest[:number]) for number in numbers] for cup in cups]
    return takeover_risk(np.array(full)[:, None, :])


def _either(risk: Floats, other_risk: Floats) -> Floats:
    return 1 - (1 - risk) * (1 - other_risk)


def _faces(toy: Toy) -> list[_DieFace]:
    colours, faces = np.array(toy.arch.compartment_colours), []
    for colour, sides in Counter(toy.dice.colours).items():
        rival = colour == ARCH_RIVAL
        allowed = colours != toy.arch.keystone_colour if rival else colours == colour
        faces.append(_DieFace(sides, np.flatnonzero(allowed), rival))
    return faces


def _where_least(keys: Floats, values: Floats, axis: int) -> Floats:
    """The values at the places along an axis where the keys are least."""
    return np.take_along_axis(values, keys.argmin(axis=axis, keepdims=True), axis=axis)


def _opponent(best_choice: Floats, random_choice: Floats) -> Floats:
    return CAREFUL * best_choice + (1 - CAREFUL) * random_choice


@lru_cache(maxsize=16)
def lookahead_for(geometry: Geometry) -> Lookahead:
    return Lookahead(geometry)
