"""The expert's real hand. A weight that comes on or off slowly rolls the base to its new tilt without a swing."""

import cmath
import math

from archsim.game.bots.view import View
from archsim.physics.bodies.hand import sag_cm
from archsim.rules.actions import Hold, Place
from archsim.statics.forecast import Forecast
from archsim.toy.position.paths import Waypoint

HANDOVER_S = 2.0  # about one swing of the bundled toys; much quicker, and the base would still overshoot
PAUSE_S = 0.7  # The hand stays this long before it opens, so that the grip damps what motion is left.
# No hand is quite still. In stepped games, an eased arch needs this share of its weight as extra margin.
UNSTEADINESS = 0.002
LIFT_CM_S = 8.0  # on the way out of the cup


def eased_margin_g(now: Forecast, after: Forecast) -> float:
    """The margin at the end of a turn in which every weight is handed over slowly."""
    loads = after.statics.loads(after.contents)
    tilt = after.statics.eased_tilt(loads, now.tilt, 0.0)
    return after.statics.margin(loads, tilt) - UNSTEADINESS * after.statics.arch_g


def eased_on(view: View, place: Place) -> Hold:
    """The steady hand's way to the first touch, and then down with the cup until it bears the piece."""
    way_in = tuple(view.by_hand(place, beyond_cm=0).path)
    touch_s, x, y, angle_deg = way_in[-1]
    borne, roll_deg = _rolled(view, complex(x, y), view.forecast_of(place))
    borne -= 1j * sag_cm(view.geometry, place.piece)
    handover = (_waypoint(touch_s + HANDOVER_S + wait_s, borne, angle_deg + roll_deg) for wait_s in (0, PAUSE_S))
    return Hold(place.piece, (*way_in, *handover))


def eased_off(view: View, cup: int) -> Hold:
    """Takes the weight of the cup's outermost piece as the cup rises, and draws it out along the cup's axis."""
    geometry, spots = view.geometry, view.contents.spots[cup]
    piece = max(spots, key=lambda piece: spots[piece].position.imag)
    x, y, angle_deg = view.poses.pieces[piece].tolist()
    lifted, roll_deg = _rolled(view, complex(x, y), view.forecast().taking([piece]))
    # It is put away only if it is let go out of the cup's reach.
    to_mouth_cm = max(geometry.blocks[cup].height - spots[piece].position.imag, 0.0)
    out_cm = to_mouth_cm + 2 * (geometry.shapes[piece].radius + view.toy.play.reach_cm)
    away = lifted + cmath.rect(out_cm, view.frames[cup + 1][1] + math.radians(90 + roll_deg))
    path = (
        _waypoint(0.0, complex(x, y - sag_cm(geometry, piece)), angle_deg),
        _waypoint(HANDOVER_S, lifted, angle_deg + roll_deg),
        _waypoint(HANDOVER_S + out_cm / LIFT_CM_S, away, angle_deg + roll_deg),
    )
    return Hold(piece, path)


def _rolled(view: View, point: complex, after: Forecast) -> tuple[complex, float]:
    """Where a point of the toy goes as the base is eased to rest under these loads, and by what angle it turns."""
    (origin, tilt), radius_cm = view.frames[0], view.toy.base.rolling_radius_cm
    roll = after.statics.eased_tilt(after.statics.loads(after.contents), tilt, 0.0) - tilt
    axle = origin + 1j * cmath.rect(radius_cm, tilt)
    return axle - radius_cm * roll + (point - axle) * cmath.rect(1.0, roll), math.degrees(roll)


def _waypoint(time_s: float, position: complex, angle_deg: float) -> Waypoint:
    return time_s, position.real, position.imag, angle_deg
