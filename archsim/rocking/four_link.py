"""An arch's two mechanisms, one for each way that the table can push it, and the impacts between them.

The model is Oppenheim's (1992), with the impacts of De Lorenzis, DeJong and Ochsendorf (2007).
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from archsim.rocking.linkage import BlockMasses, Hinge, Linkage
from archsim.statics.balance import Statics, down_at
from archsim.toy.geometry import GRAVITY
from archsim.toy.shape.plane import Floats, Points

Rider = tuple[int, float, complex]  # a block, the grams that it carries, and their place in its frame

# The impact rule is unbounded: for many arches it gives over 1, which would make energy, and for a few under 0.
MOST_RESTITUTION = 0.95
# Times the distance to the unstable balance. From 1.5 to 5, the least shaking that fells an arch hardly changes.
FALLEN = 2.0
PATH_STEPS = 100
TABLE_ROWS = 4000
SLIDES = "a joint slides under a steady push, and the four-link knows only hinges"
_SEARCH_STEP = 0.002  # of the arch's size, in looking for the unstable balance
_STEEPEST = math.radians(89)


class DoesNotRock(Exception):
    """The four-link is no model of this arch. The message says why."""


@dataclass(frozen=True, eq=False)
class Mechanism:
    """How the arch opens one way."""

    linkage: Linkage
    onset_g: float  # the size of the steady push that opens it
    balance_cm: float  # how far along its path it is when gravity begins to pull it further
    path: Floats  # the links' angles when it is shut, and after each of PATH_STEPS even steps until it has fallen
    slopes: Points  # dX/ds and dY/ds, in the middle of each of TABLE_ROWS even stretches from shut to fallen
    restitution: float  # the share of its speed with which the other mechanism opens when this one shuts

    @property
    def fallen_cm(self) -> float:
        return FALLEN * self.balance_cm


@dataclass(frozen=True, eq=False)
class FourLink:
    """The mechanism that a table opens by speeding to the right, and then the other."""

    mechanisms: tuple[Mechanism, Mechanism]

    @property
    def onset_g(self) -> float:
        return min(mechanism.onset_g for mechanism in self.mechanisms)

    @property
    def falling_time_s(self) -> float:
        """In this time a small departure from the unstable balance grows by a factor of e."""
        return min(math.sqrt(way.balance_cm / (GRAVITY * way.slopes[0].imag)) for way in self.mechanisms)


def four_link(statics: Statics, riders: Iterable[Rider] = ()) -> FourLink:
    """Raises `DoesNotRock`. `riders` are pieces, which count as fixed where they lie."""
    if not statics.geometry.toy.base.fixed:
        raise DoesNotRock("it stands on a rocker, and the four-link needs a fixed base")
    masses, joints = _block_masses(statics, riders), statics.faces.joints
    right, left = (Linkage(joints, masses, _hinges(statics, masses, way)) for way in (1, -1))
    mechanisms = []
    for own, other in ((right, left), (left, right)):
        far = Linkage(joints, masses, tuple(hinge.far_side() for hinge in own.hinges))
        mechanisms.append(_mechanism(own, _restitution(own, other, far), statics.geometry.size_cm))
    return FourLink((mechanisms[0], mechanisms[1]))


def _block_masses(statics: Statics, riders: Iterable[Rider]) -> BlockMasses:
    blocks = statics.geometry.blocks
    masses = np.array([block.mass for block in blocks])
    first = masses * [block.centroid for block in blocks]
    second = np.array([block.moment + block.mass * abs(block.centroid) ** 2 for block in blocks])
    for block, grams, place in riders:
        masses[block] += grams
        first[block] += grams * place
        second[block] += grams * abs(place) ** 2
    origins, turns = np.array(statics.places).T
    centres, total = first / masses, masses.sum()
    return BlockMasses(masses / total, origins + centres * turns, (second - masses * abs(centres) ** 2) / total)


def _hinges(statics: Statics, masses: BlockMasses, way: int) -> tuple[Hinge, ...]:
    """Those of the least steady push that fells it. A push acts as a tilt of the table would."""
    loads, chain = (masses.shares, masses.shares * masses.centres), statics.chain
    stands, falls = 0.0, _STEEPEST
    if chain.margin(*loads, down_at(stands)) <= 0:
        raise DoesNotRock("no thrust line fits it even at rest")
    if chain.margin(*loads, down_at(way * falls)) >= 0:
        raise DoesNotRock("no steady push opens a hinge in it")
    while falls - stands > 1e-7:
        middle = (stands + falls) / 2
        stands, falls = (stands, middle) if chain.margin(*loads, down_at(way * middle)) < 0 else (middle, falls)
    hinges = chain.hinges(*loads, down_at(way * falls))
    if hinges is None:
        raise DoesNotRock(SLIDES)
    if len({joint for joint, _ in hinges}) != 4:
        raise DoesNotRock("it gives way without forming four hinges")
    return tuple(Hinge(*hinge) for hinge in hinges)


def _restitution(shutting: Linkage, opening: Linkage, far: Linkage) -> float:
    """The joints that shut are struck on their far edges, so momentum is kept along the mechanism hinged there."""
    before, after, kept = (linkage.velocities(np.zeros(3)) for linkage in (shutting, opening, far))
    share = -float(far.product(before, kept) / far.product(after, kept))
    return min(max(share, 0.0), MOST_RESTITUTION)


def _mechanism(linkage: Linkage, restitution: float, size_cm: float) -> Mechanism:
    shut = complex(linkage.slope(np.zeros(3)))
    balance_cm = _balance_cm(linkage, size_cm)
    path = _path(linkage, FALLEN * balance_cm)
    rows = (np.arange(TABLE_ROWS) + 0.5) / TABLE_ROWS * PATH_STEPS
    table = np.interp(rows, np.arange(PATH_STEPS + 1), linkage.slope(path))
    return Mechanism(linkage, abs(shut.imag / shut.real), balance_cm, path, table, restitution)


def _path(linkage: Linkage, length_cm: float) -> Floats:
    angles = [np.zeros(3)]
    for _ in range(PATH_STEPS):
        angles.append(linkage.opened_further(angles[-1], length_cm / PATH_STEPS))
    return np.array(angles)


def _balance_cm(linkage: Linkage, size_cm: float) -> float:
    """Where the centre of mass stops rising."""
    step_cm, angles = _SEARCH_STEP * size_cm, np.zeros(3)
    rise = float(linkage.slope(angles).imag)
    for steps in range(round(1 / _SEARCH_STEP)):
        angles, before = linkage.opened_further(angles, step_cm), rise
        rise = float(linkage.slope(angles).imag)
        if rise <= 0:
            return (steps + before / (before - rise)) * step_cm
    raise DoesNotRock("its four hinges never reach an unstable balance")
