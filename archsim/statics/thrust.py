"""Can a chain of loose blocks carry its loads? A linear programme in the force at one abutment.

Forces are in gram-force. The three unknowns are the x and y of the force that the left abutment puts on the arch,
and its moment about the origin. The force across any joint is that, plus the weights of the blocks to its left.

Each joint must press on its inner edge and on its outer edge, and must not slide either way. Those four
conditions are linear in the force across it. The margin is the largest reserve that all can have at once.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from archsim.statics.programme import MaximinProgramme, Solution
from archsim.toy.geometry import Joints
from archsim.toy.shape.plane import Floats, Points

# A joint's conditions, in the order of its rows.
_INNER_PRESSES, _OUTER_PRESSES, _NO_SLIP_OUT, _NO_SLIP_IN = range(4)
_CONDITIONS = 4
# A condition with a smaller share in the mechanism is taken to limit nothing, since that share could be rounding.
_BINDING = 1e-7
SHARE_DIGITS = 8  # A margin is rounded, so that the corner where a solve began cannot tip a choice between equals.

Mode = Literal["hinge", "slide"]
_MODES: tuple[Mode, ...] = ("hinge", "hinge", "slide", "slide")  # how a joint gives way when each condition fails


@dataclass(frozen=True)
class JointFailure:
    """A joint that gives way, and how."""

    joint: int  # joint j is on the left of block j
    mode: Mode


class Push(NamedTuple):
    """A force on one block from outside, such as a hand's."""

    block: int
    force_g: complex
    at: complex


@dataclass(frozen=True, eq=False)
class Thrust:
    """The best thrust line: the one that leaves the most in reserve."""

    margin_g: float  # negative if no line fits
    line: Floats  # (joints, 2): where it crosses each joint, in cm
    joint_margins_g: Floats
    critical: tuple[JointFailure, ...]  # the joints that limit the margin
    joint_modes: tuple[Mode, ...] = ()  # the way in which each joint has least to spare
    pressures_g: Floats = field(default_factory=lambda: np.zeros(0))  # the force square to each joint
    abutment: Floats = field(default_factory=lambda: np.zeros(3))  # the x, y and moment of the left one's force
    # For each joint's way: whether its right face would slide outwards, or its outer end would open.
    joint_outwards: tuple[bool, ...] = ()


class Chain:
    """Loose blocks between a row of joints. The joints fix the programme's matrix; the loads only move its bounds."""

    def __init__(self, joints: Joints, parted: bool = False) -> None:
        """A chain that has `parted` somewhere has nothing in reserve, whatever line might fit the rest."""
        self.inner, self.outer = joints.inner, joints.outer
        self.most_share = 0.0 if parted else 1.0
        self.conditions = _conditions(joints)
        self._by_load = _load_effects(self.conditions)
        self._by_mass = _mass_effects(self._by_load)
        self.programme = MaximinProgramme(self.conditions)

    def reserves(self, masses: Floats, moments: Points, gravity: complex) -> Floats:
        """What the loads add to each condition. `moments` is mass times centre of mass; `gravity` is in units of g."""
        along_x_and_y = np.concatenate((masses, moments.view(np.float64))).dot(self._by_mass).reshape(2, -1)
        reserves: Floats = np.dot((gravity.real, gravity.imag), along_x_and_y)
        return reserves

    def margin(self, masses: Floats, moments: Points, gravity: complex) -> float:
        weight = sum(masses.tolist())
        return self._margin(self.programme.solve(self.reserves(masses, moments, gravity / weight)), weight)

    @cached_property
    def by_sums(self) -> Floats:
        """The masses and then the moments' x and y, times this, give the constants for the programme's `best_within`.

        They come for gravity along x, and then for gravity along y, which also carries the programme's bounds.
        """
        bounds = np.zeros((len(self._by_mass), 2, len(self.programme.bounds)))  # (sum, gravity's axis, bound)
        bounds[: len(self.inner) - 1, 1] = -self.programme.bounds
        effects = np.concatenate((self._by_mass.reshape(len(bounds), 2, -1), bounds), axis=2)
        return effects.reshape(len(bounds), -1)

    def critical(self, masses: Floats, moments: Points, gravity: complex) -> tuple[JointFailure, ...]:
        """The joints that limit the margin."""
        return _critical(self.mechanism(masses, moments, gravity))

    def hinges(self, masses: Floats, moments: Points, gravity: complex) -> list[tuple[int, bool]] | None:
        """Each joint that limits the margin, from the left, and if it bears on its outer edge. None if one slides."""
        rows = [divmod(row, _CONDITIONS) for row in np.flatnonzero(self.mechanism(masses, moments, gravity) > _BINDING)]
        if any(_MODES[condition] == "slide" for _, condition in rows):
            return None
        return [(int(joint), bool(condition == _INNER_PRESSES)) for joint, condition in rows]

    def mechanism(self, masses: Floats, moments: Points, gravity: complex) -> Floats:
        """How the arch would give way, as a share for each condition.

        Its product with the reserves of any other loads is an upper bound on their margin.
        """
        return self.programme.solve(self.reserves(masses, moments, gravity / masses.sum()), afresh=True).duals()

    def thrust(
        self, masses: Floats, moments: Points, gravity: complex, push: Push | None = None, grips_g: Floats | None = None
    ) -> Thrust:
        """`grips_g` is a shear that each joint bears whatever its pressure, beside its friction."""
        reserves = self.reserves(masses, moments, gravity)
        if grips_g is not None:
            reserves.reshape(-1, _CONDITIONS)[:, [_NO_SLIP_OUT, _NO_SLIP_IN]] += grips_g[:, None]
        if push:
            load = np.array([push.force_g.real, push.force_g.imag, (push.at.conjugate() * push.force_g).imag])
            reserves += load @ self._by_load[push.block :: len(masses)]
        weight = float(masses.sum())
        solution = self.programme.solve(reserves / weight, afresh=True)
        abutment = solution.unknowns() * weight
        spare = (self.conditions @ abutment + reserves).reshape(-1, _CONDITIONS)  # (joint, condition)
        # The line crosses a joint where the forces on its two edges balance; at most half a joint outside it.
        pressure = np.maximum(spare[:, _INNER_PRESSES] + spare[:, _OUTER_PRESSES], 1e-9)
        line = self.inner + (self.outer - self.inner) * np.clip(spare[:, _OUTER_PRESSES] / pressure, -0.5, 1.5)
        tightest = spare.argmin(axis=1).tolist()
        modes = tuple(_MODES[condition] for condition in tightest)
        outwards = tuple(condition in (_OUTER_PRESSES, _NO_SLIP_IN) for condition in tightest)
        margin, critical = self._margin(solution, weight), _critical(solution.duals())
        points = np.column_stack([line.real, line.imag])
        return Thrust(margin, points, spare.min(axis=1), critical, modes, pressure, abutment, outwards)

    def _margin(self, solution: Solution, weight: float) -> float:
        """The programme works in shares of the weight, so an arch that could take any thrust gets 1."""
        return min(round(solution.least, SHARE_DIGITS), self.most_share) * weight


def _critical(mechanism: Floats) -> tuple[JointFailure, ...]:
    """The joints that take part, the one with the largest share first."""
    shares: dict[int, float] = {}
    slides = set()
    binding = (mechanism > _BINDING).nonzero()[0]
    for row, share in zip(binding.tolist(), mechanism.take(binding).tolist(), strict=True):
        joint, condition = divmod(row, _CONDITIONS)
        shares[joint] = shares.get(joint, 0.0) + share
        if _MODES[condition] == "slide":
            slides.add(joint)
    in_order = sorted(shares, key=lambda joint: -round(shares[joint], 9))
    return tuple(JointFailure(joint, "slide" if joint in slides else "hinge") for joint in in_order)


def _conditions(joints: Joints) -> Floats:
    """A row for each condition, joint by joint; the columns are the x, y and moment of the force across its joint.

    A row times that force is the condition's reserve. The force on one edge is the moment about the other edge,
    over the joint's depth. The grip to spare is friction times the normal force, less the shear.
    """
    inner, outer = joints.inner, joints.outer
    depth = abs(outer - inner)
    outward = (outer - inner) / depth
    normal = outward * -1j  # into the block on the right
    grip_out, grip_in = joints.friction * normal - outward, joints.friction * normal + outward
    no_moment = np.zeros(len(inner))
    matrix = np.empty((len(inner), _CONDITIONS, 3))  # (joint, condition, component)
    matrix[:, _INNER_PRESSES] = np.column_stack([outer.imag / depth, -outer.real / depth, 1 / depth])
    matrix[:, _OUTER_PRESSES] = np.column_stack([-inner.imag / depth, inner.real / depth, -1 / depth])
    matrix[:, _NO_SLIP_OUT] = np.column_stack([grip_out.real, grip_out.imag, no_moment])
    matrix[:, _NO_SLIP_IN] = np.column_stack([grip_in.real, grip_in.imag, no_moment])
    return matrix.reshape(-1, 3)


def _load_effects(conditions: Floats) -> Floats:
    """A row for the x of each block's weight, then for each y, then for each moment; a column for each condition.

    A weight counts just as the abutment's force does, but only at the joints to the right of its block.
    """
    joint_of = np.arange(len(conditions)) // _CONDITIONS
    blocks = np.arange(joint_of[-1])
    carried = blocks[:, None] < joint_of  # (block, condition)
    return np.concatenate([np.where(carried, component, 0.0) for component in conditions.T])


def _mass_effects(by_load: Floats) -> Floats:
    """As `_load_effects`, for masses: the columns for gravity along x, and then those for gravity along y.

    A row for each block's mass, then for the x and y of each block's mass times centre, in turn.
    """
    weight_x, weight_y, turning = np.split(by_load, 3)
    of_moments = np.zeros((len(turning), 2, 2, by_load.shape[1]))  # (block, moment's axis, gravity's axis, condition)
    of_moments[:, 0, 1], of_moments[:, 1, 0] = turning, -turning
    return np.vstack([np.hstack([weight_x, weight_y]), of_moments.reshape(2 * len(turning), -1)])
