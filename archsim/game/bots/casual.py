"""The computer player that goes by two rules of thumb, and works nothing out."""

from archsim.game.bots.simple import RandomBot, way_in
from archsim.game.bots.view import View
from archsim.rules.actions import Action, Choose, Empty, Place

GLANCE = 2  # It compares this many pieces from the pool.


class CasualBot:
    """Keeps weight off the low side, and takes the lighter of the pieces that it glances at."""

    def act(self, view: View) -> Action:
        if view.state.need == "place":
            return _placement(view)
        options = [action for action in view.legal_actions() if isinstance(action, Choose | Empty)]
        if not options:
            return RandomBot().act(view)
        # It loads the high side and empties the low one, but sends a victim to the low side.
        wants_low = view.state.removal or not view.at_own_risk
        on_that_side = [option for option in options if _is_low(view, option.compartment) == wants_low]
        return view.rng.choice(on_that_side or options)


def _placement(view: View) -> Place:
    rng, pool = view.rng, view.state.pool
    pick = min if view.at_own_risk else max
    piece = pick(rng.sample(pool, min(GLANCE, len(pool))), key=view.geometry.piece_masses.__getitem__)
    return Place(piece, way_in(view, piece, rng.uniform(-1, 1)), None, rng.uniform(0, 360))


def _is_low(view: View, cup: int) -> bool:
    """Cups are counted from the left, and a positive tilt lowers the left side."""
    return (view.referee.keystone - cup) * view.tilt_deg > 0
