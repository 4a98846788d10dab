"""The rocker in closed form: where it rests, how far it swings and how fast. Angles in radians, anticlockwise.

The whole toy is one rigid body that rolls on a circle. Its `offset` is its centre of mass as seen from that
circle's centre, in the base's frame. Its weight turns it about the point of contact with the lever

    lever = radius · sin(slope) − |offset| · sin(tilt + slope − balanced)

where `slope` is the table's, and `balanced` is the tilt that puts the offset straight down on a level table.
Rolling resistance is a length too: the rocker stays put while |lever| ≤ resistance.
"""

import cmath
import math
from typing import NamedTuple

from archsim.toy.geometry import GRAVITY, Geometry

_LEAST_OFFSET_CM = 1e-9  # A toy that balances at every tilt has no offset, which would divide by zero.


class Swing(NamedTuple):
    """What the rocker does once it is let go."""

    furthest: float  # the tilt at the end of the first half swing
    rest: float
    tips: bool  # an end of the base meets the table

    def worst_tilts(self, start: float) -> tuple[float, ...]:
        """Where the margin must be checked: the far end, and also the start if the base leans more there."""
        return (self.furthest, start) if abs(self.furthest) < abs(start) else (self.furthest,)

    def steepest_tilt(self, start: float) -> float:
        """The end of the swing at which the base leans most."""
        return max(start, self.furthest, key=abs)


class Rocker:
    """The base as a pendulum with dry friction. A fixed base stays level."""

    def __init__(self, geometry: Geometry) -> None:
        self._geometry, self._base, self._stop = geometry, geometry.toy.base, geometry.stop_angle
        base = self._base
        from_axle = abs(1j * base.rolling_radius_cm - base.centre_of_mass)
        # In g·cm²: the base's inertia about the centre of its circle, plus each block's about its own centre.
        self.own_inertia = geometry.base_moment + base.mass_g * from_axle**2 + sum(b.moment for b in geometry.blocks)

    def eased_tilt(self, offset: complex, tilt: float, slope: float) -> float:
        """Let down slowly, it rolls the way the lever turns it until |lever| = resistance, or to its stop."""
        base = self._base
        if base.fixed:
            return 0.0
        balanced, downhill = _balanced(offset), base.rolling_radius_cm * math.sin(slope)
        lever = downhill - abs(offset) * math.sin(tilt + slope - balanced)
        if abs(lever) <= base.rolling_resistance_cm:
            return tilt
        # The lever's equation, solved for the tilt.
        sine = (downhill - math.copysign(base.rolling_resistance_cm, lever)) / max(abs(offset), _LEAST_OFFSET_CM)
        if abs(sine) < 1:
            rest = balanced - slope + math.asin(sine)
            on_its_way = (rest - tilt) * lever >= 0
            if on_its_way and abs(rest) < self._stop:
                return rest
        return math.copysign(self._stop, lever)

    def swing(self, offset: complex, tilt: float) -> Swing:
        """What it does when let go on a level table. The lever is taken to grow in proportion to the angle.

        Resistance holds it within `slack` = asin(resistance / |offset|) of balance. From further `away`, each half
        swing ends on the other side and 2 · slack nearer, until one ends within the slack:

            after n half swings, tilt = balanced + (−1)ⁿ · (away − 2 · n · slack · sign(away))
        """
        if self._base.fixed:
            return Swing(0.0, 0.0, False)
        balanced, stop = _balanced(offset), self._stop
        sine = self._base.rolling_resistance_cm / (abs(offset) or _LEAST_OFFSET_CM)
        slack = math.asin(sine) if sine < 1 else math.pi / 2
        away = tilt - balanced
        # Resistance also holds a top-heavy toy that stands nearly upright, half a turn from balance.
        if not slack < abs(away) < math.pi - slack:
            return Swing(tilt, tilt, abs(tilt) >= stop)
        furthest = balanced - away + math.copysign(2 * slack, away)
        if abs(furthest) >= stop:
            return Swing(math.copysign(stop, furthest), min(max(balanced, -stop), stop), True)
        if slack == 0:  # it swings about the balance for ever
            return Swing(furthest, balanced, False)
        half_swings = math.ceil((abs(away) - slack) / (2 * slack))
        left = away - math.copysign(2 * slack * half_swings, away)
        return Swing(furthest, balanced - left if half_swings % 2 else balanced + left, False)

    def swing_s(self, offset: complex, gyration: float, tilt: float) -> float:
        """How long it goes on swinging when let go at this tilt. Without resistance, that is for ever."""
        depth, balanced = max(abs(offset), _LEAST_OFFSET_CM), _balanced(offset)
        slack, away = math.asin(min(self._base.rolling_resistance_cm / depth, 1.0)), abs(tilt - balanced)
        if self._base.fixed or not slack < away < math.pi - slack:
            return 0.0
        half_period_s = math.pi * math.sqrt(self._about_contact(-1j * depth, gyration) / (GRAVITY * depth))
        return half_period_s * math.ceil(min((away - slack) / (2 * slack), 1e18)) if slack else math.inf

    def angular_acceleration(self, offset: complex, gyration: float, tilt: float) -> float:
        """In radians a second squared, under the toy's weight alone.

        `gyration` is the toy's squared radius of gyration about the centre of the circle, in cm².
        """
        if self._base.fixed:
            return 0.0
        turned = offset * cmath.rect(1.0, tilt)
        return -GRAVITY * turned.real / self._about_contact(turned, gyration)

    def speed(self, offset: complex, gyration: float, start: float, tilt: float) -> float:
        """In radians a second as it passes a tilt: the height that it has lost since `start`, less the resistance."""
        turned = offset * cmath.rect(1.0, tilt)
        lost = (offset * cmath.rect(1.0, start) - turned).imag - self._base.rolling_resistance_cm * abs(tilt - start)
        return math.sqrt(2 * GRAVITY * max(lost, 0) / self._about_contact(turned, gyration))

    def _about_contact(self, turned_offset: complex, gyration: float) -> float:
        radius = self._base.rolling_radius_cm
        return gyration + radius * (radius + 2 * turned_offset.imag)

    def period_s(self, empty_offset: complex) -> float:
        """The period of the empty toy's small swings: 2π · √(inertia / (weight · depth)); infinite if it has none.

        The inertia is about the point of contact, which is the origin of the base's frame. The depth is that of
        the centre of mass below the circle's centre.
        """
        base, blocks, depth = self._base, self._geometry.blocks, -empty_offset.imag
        if base.fixed or depth <= 0:
            return math.inf
        inertia = self._geometry.base_moment + base.mass_g * abs(base.centre_of_mass) ** 2
        for block in blocks:
            centre_of_mass = block.position + block.centroid * cmath.rect(1.0, block.angle)
            inertia += block.moment + block.mass * abs(centre_of_mass) ** 2
        weight = (base.mass_g + sum(block.mass for block in blocks)) * GRAVITY
        return 2 * math.pi * math.sqrt(inertia / (weight * depth))


def _balanced(offset: complex) -> float:
    return -cmath.phase(offset * 1j)
