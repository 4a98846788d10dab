"""The computer player that works out the present turn by statics, and nothing beyond it."""

import math

from archsim.game.bots.packing import have_room, leaving_room, smallest_first, staying_in
from archsim.game.bots.view import View
from archsim.rules.actions import Action, Choose, Place


class CarefulBot:
    """Takes the largest static margin for itself, and the smallest for its victim, among the moves that have room."""

    def act(self, view: View) -> Action:
        state = view.state
        if state.need == "place":
            return _placement(view)
        if state.need != "choose":
            return (max if view.at_own_risk else min)(view.legal_actions(), key=view.margin_g)
        cups = view.referee.compartments(state)
        if view.at_own_risk or view.referee.taken_over(state):
            return Choose(_cup_for_my_hand(view, cups))
        return Choose(_cup_for_a_victim(view, cups))


def _placement(view: View) -> Place:
    pool, cup = _lightest_first(view), view.state.chosen_compartment
    pieces = leaving_room(view, dict.fromkeys([pool[0], pool[-1]]))
    if len(pieces) > 1:
        now = view.forecast()
        pieces.sort(key=lambda piece: now.placing(piece, cup).margin_g, reverse=view.at_own_risk)
    return staying_in(view, pieces)


def _cup_for_my_hand(view: View, cups: list[int]) -> int:
    """I place the pieces, for myself or for a neighbour who has missed too often."""
    count, pool, now = view.state.to_place, _lightest_first(view), view.forecast()
    plans = dict.fromkeys(tuple(pieces[:count]) for pieces in (pool, pool[::-1], smallest_first(view)))
    turns = [(plan, cup) for cup in cups for plan in plans if have_room(view, plan, cup)]
    turns = turns or [(tuple(pool[:count]), cup) for cup in cups]
    if turns[0][1] == turns[-1][1]:
        return turns[0][1]
    return (max if view.at_own_risk else min)(turns, key=lambda turn: now.placing_all(*turn).margin_g)[1]


def _cup_for_a_victim(view: View, cups: list[int]) -> int:
    """The cup in which the better of the lightest pieces and the heaviest leaves least."""
    count, pool, now = view.state.to_place, _lightest_first(view), view.forecast()
    least_g, worst = math.inf, cups[0]
    for light_g, cup in sorted((now.placing_all(pool[:count], cup).margin_g, cup) for cup in cups):
        if light_g >= least_g:  # The victim gets at least this much here, and in every cup that follows.
            break
        margin_g = max(light_g, now.placing_all(pool[::-1][:count], cup).margin_g)
        least_g, worst = min((least_g, worst), (margin_g, cup))
    return worst


def _lightest_first(view: View) -> list[int]:
    return sorted(view.state.pool, key=view.geometry.piece_masses.__getitem__)
