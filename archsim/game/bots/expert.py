"""The computer player that looks ahead, and leaves the arch bad for the next player.

It ranks its options by its chance of losing the game: statics forecasts the rest of this turn, and the lookahead
judges the position that this leaves. Statics can be wrong, so a risky move is first rehearsed by stepping, and made
by hand if that alone saves the arch.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import cycle, islice
from statistics import fmean

from archsim.base.errors import IllegalAction
from archsim.game.bots.easing import eased_margin_g, eased_off, eased_on
from archsim.game.bots.expert_search import LATER_LOSS, lookahead_for, takeover_risk
from archsim.game.bots.packing import leaving_room, staying_in
from archsim.game.bots.view import View
from archsim.rules.actions import Action, Choose, Empty, NameColour, Place
from archsim.statics.forecast import Forecast, safest
from archsim.statics.piles import fullness
from archsim.toy.spec.colours import ARCH_RIVAL

# Stepped rehearsals of one decision: the budget of work. Each costs as much as a move; fewer find fewer ways out.
MOST_TRIALS = 6
# A placement with a smaller chance of a fall is taken on trust. Lower, and the expert steps moves that never fall.
WORTH_A_TRIAL = 0.01
HOPELESS = 0.99  # With a larger chance of a fall, letting go is not rehearsed, which leaves more trials for the hand.
EFFORT = 4  # It tries this many times as many ways into a cup as the careful bot does.


class ExpertBot:
    """Takes the option with the least chance of losing the game. It keeps nothing between decisions."""

    def act(self, view: View) -> Action:
        decision = _Decision(view)
        if view.state.need == "place":
            return decision.placement()
        ranked = sorted(view.legal_actions(), key=decision.loss_after)
        return decision.emptying(ranked) if view.state.need == "empty" else ranked[0]


class _Decision:
    """A "risk" is the chance that the arch falls in one turn; a "loss" is my chance of losing the game."""

    def __init__(self, view: View) -> None:
        self._view, self._state, self._now = view, view.state, view.forecast()
        self._lookahead = lookahead_for(view.geometry)
        self._pool = sorted(view.state.pool, key=view.geometry.piece_masses.__getitem__)  # lightest first
        # Would I have a real hand, in this turn if it is mine or else in my next?
        self._has_hand = not view.is_estimate and view.referee.may_hold(view.state._replace(need="place", misses=0))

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
        ranked = leaving_room(view, dict.fromkeys([pool[0], pool[len(pool) // 2], pool[-1]]))
        if len(ranked) > 1:
            ranked.sort(key=self._loss_placing)
        best = staying_in(view, ranked, EFFORT)
        if not view.at_own_risk or self._risk_of_letting_go(best) < WORTH_A_TRIAL:
            return best
        return self._rehearsed(self._ways_to_place(best, ranked)) or best

    def emptying(self, ranked: list[Action]) -> Action:
        return self._rehearsed(self._ways_to_empty(ranked)) or ranked[0]

    def _rehearsed(self, actions: Iterator[Action]) -> Action | None:
        """The first that stands and gets on with the turn; or else one that at least stands."""
        state, standing = self._state, None
        for action in islice(actions, MOST_TRIALS):
            with suppress(IllegalAction):  # something is in the way where the hand would start
                trial = self._view.try_action(action)
                if trial.collapse:
                    continue
                if trial.state.misses <= state.misses and trial.state.idle_holds <= state.idle_holds:
                    return action
                standing = standing or action
        return standing

    def _ways_to_place(self, place: Place, ranked: list[int]) -> Iterator[Action]:
        """Each piece is let go, and then eased on. One that comes round again is lowered in another way."""
        others = cycle([*ranked[1:], ranked[0]])
        while True:
            if not self._has_hand or self._risk_of_letting_go(place) < HOPELESS:
                yield place
            if self._has_hand:
                yield eased_on(self._view, place)
            place = staying_in(self._view, [next(others)], EFFORT)

    def _ways_to_empty(self, ranked: list[Action]) -> Iterator[Action]:
        """Each cup is emptied at once, and then a piece at a time."""
        for action in ranked:
            assert isinstance(action, Empty)
            if not self._has_hand or self._risk_of_letting_go(action) < HOPELESS:
                yield action
            if self._has_hand:
                yield eased_off(self._view, action.compartment)

    def _risk_of_letting_go(self, action: Place | Empty) -> float:
        return self._lookahead.risk(self._view.forecast_of(action).margin_g)

    def _risk(self, before: Forecast, turn: Forecast, mine: bool) -> float:
        """The chance that the arch falls in a turn. If it is mine, I can ease the weights on or off."""
        risk = self._lookahead.risk(turn.margin_g)
        if mine and self._has_hand and risk > WORTH_A_TRIAL:
            return min(risk, self._lookahead.risk(eased_margin_g(before, turn)))
        return risk

    def _loss_choosing(self, cup: int) -> float:
        turns = [self._now.placing_all(plan, cup) for plan in _plans(self._pool, self._state.to_place)]
        takeovers = {turn: float(takeover_risk(fullness(turn.contents, cup))) for turn in turns}
        if self._view.at_own_risk:
            return min(self._loss(turn, takeovers[turn]) for turn in turns)
        if self._view.referee.taken_over(self._state):  # I pick the pieces, and my misses let my victim off.
            return min(self._loss(turn) + takeovers[turn] for turn in turns)
        # My victim picks the pieces, and mostly the safest.
        turn = safest(turns)
        return self._loss(turn, takeovers[turn])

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
        risk = 1 - (1 - self._risk(self._now, turn, self._view.at_own_risk)) * (1 - other_risk)
        return (risk if self._view.at_own_risk else 0.0) + (1 - risk) * self._later_loss(turn)

    def _later_loss(self, turn: Forecast) -> float:
        """My loss if the arch still stands after this turn."""
        view, seats = self._view, self._view.referee.seats
        mine_next = (self._state.mover + 1) % seats == view.seat
        pool = [piece for piece in self._pool if piece not in turn.contents.owners]
        if pool and not self._state.removal:
            loss = self._lookahead.my_loss(turn, pool, seats, mine_next, self._has_hand)
        elif mine_next:
            loss = self._my_removal_risk(turn.afresh())
        else:
            loss = self._loss_over_their_removal(turn.afresh())
        # If I move next, that was only the risk of one turn, and the game goes on after it.
        return loss + (1 - loss) * LATER_LOSS if mine_next else loss

    def _my_removal_risk(self, position: Forecast) -> float:
        """My risk before I roll, if I empty the safest cup of the colour. A rival names the worst colour."""
        risks = {
            colour: min((self._risk(position, turn, mine=True) for turn in turns), default=0.0)
            for colour, turns in self._emptyings(position).items()
        }
        return self._over_colours(risks, named=max)

    def _loss_over_their_removal(self, position: Forecast) -> float:
        """My loss if the next player empties the safest cup of the colour, or passes, and then it is my turn."""
        others, losses = max(self._view.referee.seats - 1, 1), {}
        for colour, turns in self._emptyings(position).items():
            theirs = safest(turns) if turns else position
            if_it_stands = LATER_LOSS + (1 - LATER_LOSS) * self._my_removal_risk(theirs.afresh()) / others
            losses[colour] = (1 - self._lookahead.risk(theirs.margin_g)) * if_it_stands
        return self._over_colours(losses, named=min)

    def _emptyings(self, position: Forecast) -> dict[str, list[Forecast]]:
        by_colour: dict[str, list[Forecast]] = {colour: [] for colour in self._view.referee.colours}
        for cup, colour in enumerate(self._view.referee.colours):
            if position.contents.spots[cup]:
                by_colour[colour].append(position.emptying(cup))
        return by_colour

    def _over_colours(self, values: dict[str, float], named: Callable[[list[float]], float]) -> float:
        """The mean over the colour die. On ARCH RIVAL it is the value that is `named`."""
        on_rival = named([values[colour] for colour in self._view.referee.nameable_colours()])
        return fmean(on_rival if face == ARCH_RIVAL else values[face] for face in self._view.toy.dice.colours)


def _plans(pool: list[int], count: int) -> list[tuple[int, ...]]:
    """The lightest pieces, middling ones and the heaviest; each with its lightest last, to end the swing gently."""
    spare = len(pool) - count
    return [tuple(pool[start : start + count][::-1]) for start in dict.fromkeys((0, spare // 2, spare))]
