"""The computer player that looks ahead, and leaves the arch bad for the next player."""

from statistics import fmean

from archsim.game.bots.expert_search import LATER_LOSS, lookahead_for
from archsim.game.bots.simple import tucked_in
from archsim.game.bots.view import View
from archsim.rules.actions import Action, Choose, Empty, NameColour, Place
from archsim.statics.forecast import Forecast
from archsim.toy.names import ARCH_RIVAL

MOST_TRIALS = 6  # stepped rehearsals of one decision: the budget of work
WORTH_A_TRIAL = 0.01  # a smaller risk is taken on trust


class ExpertBot:
    def act(self, view: View) -> Action:
        thought = _Thought(view)
        if view.state.need == "place":
            return thought.placement()
        ranked = sorted(view.legal_actions(), key=thought.loss_after)
        return thought.rehearsed(ranked) if view.state.need == "empty" else ranked[0]


class _Thought:
    """Every value is the chance of losing the game."""

    def __init__(self, view: View) -> None:
        self._view, self._state, self._now = view, view.state, view.forecast()
        self._ahead = lookahead_for(view.geometry)
        self._pool = sorted(view.state.pool, key=view.geometry.piece_masses.__getitem__)

    def loss_after(self, action: Action) -> float:
        state = self._state
        if isinstance(action, Empty):
            return self._loss(self._now.emptying(action.compartment))
        if isinstance(action, NameColour):
            cups = self._view.referee.compartments(state._replace(need="empty", colour=action.colour))
            return self._loss(max((self._now.emptying(cup) for cup in cups), key=_margin, default=self._now))
        assert isinstance(action, Choose)
        turns = [self._now.placing_all(plan, action.compartment) for plan in self._plans(self._pool, state.to_place)]
        if self._view.at_own_risk:
            return min(map(self._loss, turns))
        return fmean([self._loss(max(turns, key=_margin)), self._loss(turns[len(turns) // 2])])

    def placement(self) -> Action:
        cup, pool = self._state.compartment or 0, self._pool

        def loss(piece: int) -> float:
            first, others = self._now.placing(piece, cup), [other for other in pool if other != piece]
            plans = self._plans(others, self._state.to_place - 1)
            return min(self._loss(first.placing_all(plan, cup)) for plan in {plans[0], plans[-1]})

        ranked = sorted(dict.fromkeys([pool[0], pool[len(pool) // 2], pool[-1]]), key=loss)
        if not self._view.at_own_risk or self._ahead.risk(self._view.margin_g(Place(ranked[0]))) < WORTH_A_TRIAL:
            return tucked_in(self._view, ranked[0])
        return self.rehearsed([tucked_in(self._view, ranked[attempt % len(ranked)]) for attempt in range(MOST_TRIALS)])

    def rehearsed(self, ranked: list[Action]) -> Action:
        """The best action that stands when it is stepped."""
        return next(
            (action for action in ranked[:MOST_TRIALS] if not self._view.try_action(action).collapse), ranked[0]
        )

    @staticmethod
    def _plans(pool: list[int], count: int) -> list[tuple[int, ...]]:
        """The lightest pieces, middling ones and the heaviest; each with its lightest last, to end the swing gently."""
        spare = len(pool) - count
        return [tuple(pool[start : start + count][::-1]) for start in dict.fromkeys((0, spare // 2, spare))]

    def _loss(self, turn: Forecast) -> float:
        """After the mover's turn goes as forecast."""
        view, referee = self._view, self._view.referee
        falls = float(self._ahead.risk(turn.margin))
        mine_next = (self._state.mover + 1) % referee.seats == view.seat
        masses = [view.geometry.piece_masses[piece] for piece in self._pool if piece not in turn.contents.owners]
        if masses and not self._state.removal:
            later = self._ahead.my_loss(turn, masses, referee.seats, mine_next)
        else:
            next_falls = self._removal_risk(Forecast(turn.contents, turn.tilt))
            later = next_falls if mine_next else (1 - next_falls) * LATER_LOSS
        if mine_next:
            later += (1 - later) * LATER_LOSS
        return (falls if view.at_own_risk else 0.0) + (1 - falls) * later

    def _removal_risk(self, position: Forecast) -> float:
        toy = self._view.toy
        by_colour: dict[str, float] = {}
        for cup, colour in enumerate(toy.arch.compartment_colours):
            if position.contents.spots[cup]:
                by_colour[colour] = min(
                    by_colour.get(colour, 1), float(self._ahead.risk(position.emptying(cup).margin))
                )
        named = [risk for colour, risk in by_colour.items() if colour != toy.arch.keystone_colour]
        by_colour[ARCH_RIVAL] = max(named, default=0)
        return fmean(by_colour.get(face, 0) for face in toy.dice.colours)


def _margin(forecast: Forecast) -> float:
    return forecast.margin
