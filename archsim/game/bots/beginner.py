"""The computer player with a clumsy hand. Whatever it fells, it fells by pushing on it."""

import cmath
import math
from itertools import cycle, pairwise

from archsim.base.errors import IllegalAction
from archsim.game.bots.simple import RandomBot
from archsim.game.bots.view import View
from archsim.rules.actions import Action, Hold, Place
from archsim.toy.position.paths import Waypoint
from archsim.toy.position.placing import check_free, way_down
from archsim.toy.position.poses import frame_of

# The hand starts this far above the steady hand's start, which rounding could push into a rim. Much higher, and
# the piece would be out of the camera's sight.
HOVER_CM = 0.1
SWAYS, SWAY_S = 4, 0.13  # from side to side over the cup's mouth
SWAY_CM, SWAY_DEG = 0.9, 25.0  # the widest; enough to be seen in a small window
TREMORS, TREMOR_CM, TREMOR_DEG = 4, 0.3, 12.0  # what is left of that on the way down
DIVE_CM_S = (11.0, 16.0)
# The hand goes on this far past the first touch. The grip hands over an average piece's weight in 0.4 cm, and the
# rest is a push on the arch. With less it plays nearly as well as the random bot; with more, games end at once.
PRESS_CM = (1.5, 3.0)
PRESS_S = 0.15  # It keeps pressing for this long before it lets go.


class BeginnerBot:
    """Chooses as the random bot does, and places with a hand that wobbles, comes in fast and presses too far."""

    def act(self, view: View) -> Action:
        action, state = RandomBot().act(view), view.state
        # After a hold that came to nothing it would draw the same numbers, and make the same one again.
        by_hand = not view.is_estimate and view.referee.may_hold(state) and not state.idle_holds
        if not isinstance(action, Place) or not by_hand:
            return action
        try:
            return clumsily(view, action)
        except IllegalAction:
            return action


def clumsily(view: View, place: Place) -> Hold:
    """Raises `IllegalAction` if something is in the way where the hand would start."""
    rng, cup = view.rng, view.state.chosen_compartment
    frames = [frame_of(pose) for pose in (view.poses.base, *view.poses.blocks)]
    mouth, corner, touch = way_down(view.contents, frames, place.piece, cup, place.across_cm, place.angle_deg)
    cup_angle = frames[cup + 1][1]
    across, angle_deg = cmath.rect(1.0, cup_angle), place.angle_deg + math.degrees(cup_angle)
    hover = mouth + 1j * across * HOVER_CM
    path = [_waypoint(0.0, hover, angle_deg)]
    _, x, y, start_deg = path[0]
    check_free(view.contents, frames, place.piece, complex(x, y), math.radians(start_deg))

    sides = cycle(rng.sample((-1, 1), 2))

    def wobble(seconds: float, to: complex, most_cm: float, most_deg: float) -> None:
        off = across * next(sides) * rng.uniform(0.4, 1) * most_cm
        path.append(_waypoint(path[-1][0] + seconds, to + off, angle_deg + rng.uniform(-1, 1) * most_deg))

    for _ in range(SWAYS):
        wobble(SWAY_S, hover, SWAY_CM, SWAY_DEG)
    speed, pressed = rng.uniform(*DIVE_CM_S), touch - 1j * rng.uniform(*PRESS_CM)
    dive = [hover + (corner - hover) * leg / TREMORS for leg in range(TREMORS + 1)]
    for start, end in pairwise([*dive, pressed]):
        seconds = max(abs(end - start) / speed, 0.01)  # times must still rise once they are rounded
        wobble(seconds, end, TREMOR_CM, TREMOR_DEG)
    wobble(PRESS_S, pressed, TREMOR_CM, TREMOR_DEG)
    return Hold(place.piece, tuple(path))


def _waypoint(time_s: float, position: complex, angle_deg: float) -> Waypoint:
    """Rounded, since a record stores every digit."""
    return round(time_s, 3), round(position.real, 2), round(position.imag, 2), round(angle_deg, 1)
