"""What an engineer asks of an arch at rest: its geometric safety factor, and its least and greatest thrust.

Loose blocks can carry their weight along many thrust lines, and statics cannot tell which one they take. Each line
has one horizontal force all along it, which is its thrust.
"""

import copy
import math
from dataclasses import dataclass, replace

import numpy as np

from archsim.statics.balance import Loads, Statics, down_at
from archsim.statics.programme import MaximinProgramme
from archsim.statics.sliding import flat_thrust
from archsim.statics.thrust import Chain, JointFailure, Thrust
from archsim.toy.geometry import Joints
from archsim.toy.shape.plane import Floats, Points

LEAST_FACTOR, MOST_FACTOR = 0.01, 1000.0  # that are searched
MOST_THRUST = 1000.0  # times the weight. A line that carries so much is straight, and would carry any thrust
HALVINGS = 40
AT_LIMIT = 1 - 1e-5  # share of a joint's half depth, or of its grip, beyond which it has nothing to spare


@dataclass(frozen=True, eq=False)
class ThrustLine:
    """One way for an arch to carry its weight. Forces are in gram-force, and arrays have a value for each joint."""

    points: Points  # where it crosses the joints, in the base's frame
    reactions_g: tuple[complex, complex]  # of the left and the right support on the arch; x is level and y is up
    normal_g: Floats
    shear_g: Floats  # positive where the block on the right is pushed outwards
    eccentricity_cm: Floats  # from the joint's middle; positive outwards
    at_an_edge: list[int]  # the joints where it touches the inner or the outer face
    about_to_slide: list[int]  # those where it uses all the friction

    @property
    def thrust_g(self) -> float:
        return self.reactions_g[0].real


@dataclass(frozen=True, eq=False)
class Assessment:
    """The lines are None if the arch cannot stand."""

    # Heyman's: how many times deeper the joints are than they need be. 0 if no depth would do, infinite if any would.
    safety_factor: float
    limiting: tuple[JointFailure, ...]  # the joints that set that factor, or that give way if it is under 1
    central: ThrustLine | None = None  # the line that keeps furthest from the edges
    least: ThrustLine | None = None
    greatest: ThrustLine | None = None  # also None if the thrust has no limit


def assess(statics: Statics, loads: Loads, tilt: float) -> Assessment:
    """With the base at this tilt."""
    factor, last_line = _safety_factor(statics, loads, tilt)
    if factor < 1 or last_line is None:
        return Assessment(factor, flat_thrust(statics, loads, tilt).critical)
    joints, down = statics.faces.joints, down_at(tilt)
    central = _line(joints, loads, down, last_line.abutment)
    extremes = (_extreme(statics.chain, loads, down, central.thrust_g, way) for way in (-1, 1))
    least, greatest = (None if each is None else _line(joints, loads, down, each) for each in extremes)
    return Assessment(factor, last_line.critical if factor < math.inf else (), central, least, greatest)


def _safety_factor(statics: Statics, loads: Loads, tilt: float) -> tuple[float, Thrust | None]:
    """With the last line that fits. The weights stay as they are, and friction must still hold."""

    def line_at(factor: float) -> Thrust | None:
        thrust = flat_thrust(_pared(statics, factor), loads, tilt)
        return thrust if thrust.margin_g > 0 else None

    fits, fails = (1.0, MOST_FACTOR) if line_at(1) else (LEAST_FACTOR, 1.0)
    if line := line_at(fails):
        return math.inf, line
    if not (line := line_at(fits)):
        return 0.0, None
    for _ in range(HALVINGS):
        middle = math.sqrt(fits * fails)
        if found := line_at(middle):
            fits, line = middle, found
        else:
            fails = middle
    return fits, line


def _pared(statics: Statics, factor: float) -> Statics:
    """With every joint so many times shallower, about its middle."""
    faces, pared = statics.faces, copy.copy(statics)
    middles, across = (faces.joints.inner + faces.joints.outer) / 2, (faces.joints.outer - faces.joints.inner) / factor
    joints = replace(faces.joints, inner=middles - across / 2, outer=middles + across / 2)
    pared.faces, pared.chain = replace(faces, joints=joints), Chain(joints, faces.parted)
    return pared


def _extreme(chain: Chain, loads: Loads, down: complex, possible_g: float, way: int) -> Floats | None:
    """The left abutment's force when the thrust is greatest, or least if `way` is −1. None if it has no limit.

    One more condition asks for a thrust beyond some value, and that value is moved until no line fits.
    """
    weight, level = float(loads.masses.sum()), way * down * 1j
    programme = MaximinProgramme(np.vstack([chain.conditions, (level.real, level.imag, 0.0)]))
    reserves = chain.reserves(loads.masses, loads.moments, down / weight)
    if programme.solve(np.append(reserves, -MOST_THRUST)).least >= 0:
        return None
    fits, fails = way * possible_g / weight, MOST_THRUST
    for _ in range(HALVINGS):
        middle = (fits + fails) / 2
        fits, fails = (middle, fails) if programme.solve(np.append(reserves, -middle)).least >= 0 else (fits, middle)
    return programme.solve(np.append(reserves, -fits)).unknowns() * weight


def _line(joints: Joints, loads: Loads, down: complex, abutment: Floats) -> ThrustLine:
    """The force across a joint is the left abutment's, with all the weights on the joint's left."""
    forces = complex(*abutment[:2]) + down * np.cumsum([0, *loads.masses])
    moments = abutment[2] + (np.cumsum([0, *loads.moments]).conj() * down).imag
    middles, half_depths = (joints.inner + joints.outer) / 2, abs(joints.outer - joints.inner) / 2
    along_joint = forces / joints.outward
    normal, shear = -along_joint.imag, along_joint.real
    # A joint that carries nothing has no point at which it does so.
    pressing = np.where(normal > 1e-9 * loads.masses.sum(), normal, np.inf)
    eccentricity = ((middles.conj() * forces).imag - moments) / pressing
    hinges, slides = abs(eccentricity) > AT_LIMIT * half_depths, abs(shear) > AT_LIMIT * joints.friction * pressing
    at_limit = np.flatnonzero(hinges).tolist(), np.flatnonzero(slides).tolist()
    reactions = complex(forces[0] / (down * 1j)), complex(-forces[-1] / (down * 1j))
    return ThrustLine(middles + eccentricity * joints.outward, reactions, normal, shear, eccentricity, *at_limit)
