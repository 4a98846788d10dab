"""The computer player that looks ahead, and leaves the arch bad for the next player.

It ranks its options by its chance of losing the game: statics forecasts the rest of this turn, and the lookahead
judges the position that this leaves. Statics can be wrong, so a risky move is first rehearsed by stepping.
"""

from statistics import fmean

from archsim.game.bots.expert_search import LATER_LOSS, lookahead_for
from archsim.game.bots.simple import tucked_in
from archsim.game.bots.view import View
from archsim.rules.actions import Action, Choose, Empty, NameColour, Place
from archsim.statics.forecast import Forecast
from archsim.toy.names import ARCH_RIVAL

# Stepped rehearsals of one decision: the budget of work. Each costs as much as a move; fewer find fewer ways out.
MOST_TRIALS = 6
# A placement with a smaller chance of a fall is taken on trust. Lower, and the expert steps moves that never fall.
WORTH_A_TRIAL = 0.01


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
        """The lightest piece, a middling one or the heaviest."""
        view, pool = self._view, self._pool
        ranked = sorted(dict.fromkeys([pool[0], pool[len(pool) // 2], pool[-1]]), key=self._loss_placing)
        if not view.at_own_risk or self._lookahead.risk(view.margin_g(Place(ranked[0]))) < WORTH_A_TRIAL:
            return tucked_in(view, ranked[0])
        # A piece that comes round again is lowered in another way.
        return self.rehearsed([tucked_in(view, ranked[trial % len(ranked)]) for trial in range(MOST_TRIALS)])

    def rehearsed(self, ranked: list[Action]) -> Action:
        """The best action that stands when it is stepped, or the best of all if none does."""
        standing = (action for action in ranked[:MOST_TRIALS] if not self._view.try_action(action).collapse)
        return next(standing, ranked[0])

    def _loss_choosing(self, cup: int) -> float:
        turns = [self._now.placing_all(plan, cup) for plan in _plans(self._pool, self._state.to_place)]
        if self._view.at_own_risk:
            return min(map(self._loss, turns))
        # My victim picks the pieces, and is as likely to take middling ones as the safest.
        return fmean([self._loss(max(turns, key=_margin)), self._loss(turns[len(turns) // 2])])

    def _loss_placing(self, piece: int) -> float:
        """If the rest of the turn is played with the lightest pieces or the heaviest, whichever suits me."""
        cup = self._state.compartment or 0
        placed = self._now.placing(piece, cup)
        plans = _plans([other for other in self._pool if other != piece], self._state.to_place - 1)
        return min(self._loss(placed.placing_all(plan, cup)) for plan in {plans[0], plans[-1]})

    def _loss_naming(self, colour: str) -> float:
        """My victim empties the safest cup of that colour, or passes if all are empty."""
        cups = self._view.referee.compartments(self._state._replace(need="empty", colour=colour))
        return self._loss(max((self._now.emptying(cup) for cup in cups), key=_margin, default=self._now))

    def _loss(self, turn: Forecast) -> float:
        """If the mover's turn goes as forecast. A fall in it is my loss only if I am the mover."""
        risk = self._lookahead.risk(turn.margin)
        return (risk if self._view.at_own_risk else 0.0) + (1 - risk) * self._later_loss(turn)

    def _later_loss(self, turn: Forecast) -> float:
        """If the arch still stands after this turn."""
        view, seats = self._view, self._view.referee.seats
        mine_next = (self._state.mover + 1) % seats == view.seat
        masses = [view.geometry.piece_masses[piece] for piece in self._pool if piece not in turn.contents.owners]
        if masses and not self._state.removal:
            loss = self._lookahead.my_loss(turn, masses, seats, mine_next)
        else:
            risk = self._removal_risk(Forecast(turn.contents, turn.tilt, lie=turn.lie))
            loss = risk if mine_next else (1 - risk) * LATER_LOSS
        # If I move next, that was only the risk of one turn, and the game goes on after it.
        return loss + (1 - loss) * LATER_LOSS if mine_next else loss

    def _removal_risk(self, position: Forecast) -> float:
        """Of a turn that empties the safest cup of the rolled colour. A rival names the worst colour."""
        toy = self._view.toy
        by_colour: dict[str, float] = {}
        for cup, colour in enumerate(toy.arch.compartment_colours):
            if position.contents.spots[cup]:
                risk = self._lookahead.risk(position.emptying(cup).margin)
                by_colour[colour] = min(by_colour.get(colour, 1), risk)
        nameable = [risk for colour, risk in by_colour.items() if colour != toy.arch.keystone_colour]
        by_colour[ARCH_RIVAL] = max(nameable, default=0)
        return fmean(by_colour.get(face, 0) for face in toy.dice.colours)


def _plans(pool: list[int], count: int) -> list[tuple[int, ...]]:
    """The lightest pieces, middling ones and the heaviest; each with its lightest last, to end the swing gently."""
    spare = len(pool) - count
    return [tuple(pool[start : start + count][::-1]) for start in dict.fromkeys((0, spare // 2, spare))]


def _margin(forecast: Forecast) -> float:
    return forecast.margin
