"""Why a fall that statics foresees would happen, in the words that stepping would have for it.

Stepping blames tipping only if the base strikes the table before any joint has given way. An arch that loses its
margin early in the swing has come apart by then, and so has slid or hinged, wherever the base was heading.
"""

import math

from archsim.physics.accuracy import TICK_S
from archsim.physics.collapse import GIVEN_WAY, Collapse
from archsim.statics.balance import Statics, down_at
from archsim.statics.quick_loads import QuickLoads
from archsim.statics.thrust import JointFailure
from archsim.toy.geometry import GRAVITY

STRETCHES = 6  # A swing that ends on the table is followed in this many parts.
# A mechanism moves only a few blocks, so this share of the arch's mass resists it. It is fitted to stepped games:
# with more, tipping is blamed too often.
MOVING_SHARE = 0.1


def foreseen_collapse(statics: Statics, loads: QuickLoads, start: float) -> Collapse:
    """For loads that leave no margin somewhere in the swing from this tilt."""
    swing, sums = loads.swing(start), loads.as_loads()
    tilt, struck = swing.steepest_tilt(start), swing.tips and swing.furthest != start
    if struck and (earlier := _tilt_on_giving_way(statics, loads, start, swing.furthest)) is not None:
        tilt, struck = earlier, False
    critical = statics.chain.critical(sums.masses, sums.moments, down_at(tilt))
    first = critical[0] if critical else JointFailure(0, "slide")
    return Collapse("tip" if struck else first.mode, first.joint, math.degrees(tilt), critical)


def _tilt_on_giving_way(statics: Statics, loads: QuickLoads, start: float, stop: float) -> float | None:
    """The margin that is lacking is the force that drives the joints apart. None if the base reaches its stop first."""
    sums, stretch = loads.as_loads(), (stop - start) / STRETCHES
    moving_g, given_way_cm = MOVING_SHARE * float(sums.masses.sum()), GIVEN_WAY * statics.geometry.thickness_cm
    moved_cm = speed_cm_s = rolling = 0.0
    for part in range(1, STRETCHES + 1):
        tilt = start + part * stretch
        before, rolling = rolling, loads.rolling_speed(start, tilt)
        seconds = 2 * abs(stretch) / max(before + rolling, 1e-9)
        if part == STRETCHES:  # stepping reads the joints once a tick, and so sees them give way this much later
            seconds = max(seconds - TICK_S / 2, 0)
        lacking_g = -statics.margin(sums, loads.felt_tilt(tilt - stretch / 2))
        speed_before, speed_cm_s = speed_cm_s, max(speed_cm_s + GRAVITY * lacking_g / moving_g * seconds, 0)
        moved_cm += (speed_before + speed_cm_s) / 2 * seconds
        if moved_cm >= given_way_cm:
            return tilt - stretch / 2
    return None
