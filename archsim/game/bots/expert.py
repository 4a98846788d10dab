"""The computer player that looks ahead, and leaves the arch bad for the next player.

It ranks its options by its chance of losing the game: statics forecasts the rest of this turn, and the lookahead
judges the position that this leaves. Statics can be wrong, so a risky move is first rehearsed by stepping.
"""

import math
from collections.abc import Iterable
from statistics import fmean

from archsim.base.errors import IllegalAction
from archsim.game.bots.expert_search import LATER_LOSS, lookahead_for
from archsim.game.bots.packing import staying_in
from archsim.game.bots.view import View
from archsim.rules.actions import Action, Choose, Empty, NameColour, Place
from archsim.statics.forecast import Forecast, safest
from archsim.statics.piles import fullness
from archsim.toy.spec.colours import ARCH_RIVAL

# Stepped rehearsals of one decision: the budget of work. Each costs as much as a move; fewer find fewer ways out.
MOST_TRIALS = 6
# A placement with a smaller chance of a fall is taken on trust. Lower, and the expert steps moves that never fall.
WORTH_A_TRIAL = 0.01
EASE_CM_S, EASE_CM = 0.3, 1.0  # how it lowers a piece by hand, from the first touch on
WAYS_FOR_SMALL = 3  # If no chosen piece stays in the cup, each of the two smallest is tried in this many ways.
# Half the turns that would leave a cup this full end in a takeover, and each SPREAD more multiplies the odds by e.
# Read off stepped games. The expert finds room where a simpler player does not.
TOO_FULL_FOR_ME, TOO_FULL_FOR_OTHERS, SPREAD = 1.0, 0.88, 0.07
TAKEOVER_RISK = 0.5  # the chance that the arch falls once the neighbour chooses the cup and adds the penalty


class ExpertBot:
    """Takes the option with the least chance of losing the game. It keeps nothing between decisions."""

    def act(self, view: View) -> Action:
        decision = _Decision(view)
        if view.state.need == "place":
            return decision.placement()
        ranked = sorted(view.legal_actions(), key=decision.loss_after)
        return decision.rehearsed(ranked) if view.state.need == "empty" else ranked[0]


class _Decision:
    """A "risk" is the chance that the arch falls in one turn; a "loss" is my chance of losing the game."""

    def __init__(self, view: View) -> None:
        self._view, self._state, self._now = view, view.state, view.forecast()
        self._lookahead = lookahead_for(view.geometry)
        self._pool = sorted(view.state.pool, key=view.geometry.piece_masses.__getitem__)  # lightest first

    def loss_after(self, action: Action) -> float:
        if isinstance(action, Empty):
            return self._loss(self._now.emptying(action.compartment))
        if isinstance(action, NameColour):
            return self._loss_naming(action.colour)
        assert isinstance(action, Choose)
        return self._loss_choosing(action.compartment)

    def placement(self) -> Action:
        """Place the lightest piece, a middling one or the heaviest, whichever is best for me."""
        view, pool = self._view, self._pool
        ranked = sorted(dict.fromkeys([pool[0], pool[len(pool) // 2], pool[-1]]), key=self._loss_placing)
        if not view.at_own_risk or self._lookahead.risk(view.margin_g(Place(ranked[0]))) < WORTH_A_TRIAL:
            return staying_in(view, ranked)
        # A piece that comes round again is lowered in another way.
        turns = [trial % len(ranked) for trial in range(MOST_TRIALS)]
        places = [staying_in(view, ranked[turn:] + ranked[:turn]) for turn in turns]
        return self._first_to_stand(places) or self._eased_on(places[0]) or places[0]

    def rehearsed(self, ranked: list[Action]) -> Action:
        """The best action that stands when it is stepped, or the best of all if none does."""
        return self._first_to_stand(ranked[:MOST_TRIALS]) or ranked[0]

    def _first_to_stand(self, actions: Iterable[Action]) -> Action | None:
        return next((action for action in actions if not self._view.try_action(action).collapse), None)

    def _eased_on(self, place: Place) -> Action | None:
        """The last resort, where a real hand is allowed: a weight that comes on slowly swings the base half as far."""
        try:
            return self._first_to_stand([self._view.by_hand(place, EASE_CM_S, EASE_CM)])
        except IllegalAction:
            return None

    def _loss_choosing(self, cup: int) -> float:
        turns = [self._now.placing_all(plan, cup) for plan in _plans(self._pool, self._state.to_place)]
        if self._view.at_own_risk:
            return min(self._loss(turn, _takeover_risk(turn, cup, TOO_FULL_FOR_ME)) for turn in turns)
        if self._view.referee.taken_over(self._state):  # I pick the pieces, and my misses let my victim off.
            return min(self._loss(turn) + _takeover_risk(turn, cup, TOO_FULL_FOR_ME) for turn in turns)
        # My victim picks the pieces, and is as likely to take middling ones as the safest.
        likely = safest(turns), turns[len(turns) // 2]
        return fmean(self._loss(turn, _takeover_risk(turn, cup, TOO_FULL_FOR_OTHERS)) for turn in likely)

    def _loss_placing(self, piece: int) -> float:
        """My loss if the rest of the turn is played with the lightest pieces or the heaviest, whichever suits me."""
        cup = self._state.chosen_compartment
        placed = self._now.placing(piece, cup)
        plans = _plans([other for other in self._pool if other != piece], self._state.to_place - 1)
        return min(self._loss(placed.placing_all(plan, cup)) for plan in {plans[0], plans[-1]})

    def _loss_naming(self, colour: str) -> float:
        """My victim empties the safest cup of that colour, or passes if all are empty."""
        emptyings = [self._now.emptying(cup) for cup in self._view.cups_to_empty(colour)]
        return self._loss(safest(emptyings) if emptyings else self._now)

    def _loss(self, turn: Forecast, other_risk: float = 0.0) -> float:
        """My loss if the mover's turn goes as forecast. A fall in it is my loss only if I am the mover."""
        risk = 1 - (1 - self._lookahead.risk(turn.margin_g)) * (1 - other_risk)
        return (risk if self._view.at_own_risk else 0.0) + (1 - risk) * self._later_loss(turn)

    def _later_loss(self, turn: Forecast) -> float:
        """My loss if the arch still stands after this turn."""
        view, seats = self._view, self._view.referee.seats
        mine_next = (self._state.mover + 1) % seats == view.seat
        masses = [view.geometry.piece_masses[piece] for piece in self._pool if piece not in turn.contents.owners]
        if masses and not self._state.removal:
            loss = self._lookahead.my_loss(turn, masses, seats, mine_next)
        else:
            risk = self._removal_risk(turn.afresh())
            loss = risk if mine_next else (1 - risk) * LATER_LOSS
        # If I move next, that was only the risk of one turn, and the game goes on after it.
        return loss + (1 - loss) * LATER_LOSS if mine_next else loss

    def _removal_risk(self, position: Forecast) -> float:
        """The risk of a turn that empties the safest cup of the rolled colour. A rival names the worst colour."""
        toy = self._view.toy
        by_colour: dict[str, float] = {}
        for cup, colour in enumerate(toy.arch.compartment_colours):
            if position.contents.spots[cup]:
                risk = self._lookahead.risk(position.emptying(cup).margin_g)
                by_colour[colour] = min(by_colour.get(colour, 1), risk)
        nameable = [risk for colour, risk in by_colour.items() if colour != toy.arch.keystone_colour]
        by_colour[ARCH_RIVAL] = max(nameable, default=0)
        return fmean(by_colour.get(face, 0) for face in toy.dice.colours)


def _plans(pool: list[int], count: int) -> list[tuple[int, ...]]:
    """The lightest pieces, middling ones and the heaviest; each with its lightest last, to end the swing gently."""
    spare = len(pool) - count
    return [tuple(pool[start : start + count][::-1]) for start in dict.fromkeys((0, spare // 2, spare))]


def _takeover_risk(turn: Forecast, cup: int, too_full: float) -> float:
    return TAKEOVER_RISK * (0.5 + 0.5 * math.tanh((fullness(turn.contents, cup) - too_full) / (2 * SPREAD)))
