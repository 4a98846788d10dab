"""Can a chain of loose blocks carry its loads? A linear programme in the force at one abutment.

Forces are in gram-force. Each joint must press on its inner edge and on its outer edge, and must not
slide either way. The margin is the largest reserve that all those conditions can have at once.
"""

from dataclasses import dataclass
from typing import Literal

import highspy
import numpy as np

from archsim.errors import ArchsimError
from archsim.toy.plane import Floats, Points

_CONDITIONS = 4  # a joint's rows: inner edge presses, outer edge presses, no slip out, no slip in


@dataclass(frozen=True)
class JointFailure:
    joint: int  # joint j is on the left of block j
    mode: Literal["hinge", "slide"]


@dataclass(frozen=True, eq=False)
class Thrust:
    """The best thrust line: the one that leaves the most in reserve."""

    margin_g: float  # negative if no line fits
    line: Floats  # (joints, 2): where it crosses each joint, in cm
    joint_margins_g: Floats
    critical: tuple[JointFailure, ...]  # the joints that limit the margin


class Chain:
    """Blocks between joints that are given by their inner and outer corners.

    The geometry fixes the programme's matrix and the loads only move its bounds, so each solve
    starts from the last one's basis.
    """

    def __init__(self, inner: Points, outer: Points, friction: float) -> None:
        self.inner, self.outer = inner, outer
        depth = abs(outer - inner)
        radial = (outer - inner) / depth
        normal = radial * -1j
        none = np.zeros(len(inner))
        # Each condition as a linear form in the force (x, y) and its moment about the origin.
        forms = [
            (outer.imag / depth, -outer.real / depth, 1 / depth),
            (-inner.imag / depth, inner.real / depth, -1 / depth),
            *(((side := friction * normal + sign * radial).real, side.imag, none) for sign in (-1, 1)),
        ]
        self._forms = np.array(forms).transpose(2, 0, 1).reshape(-1, 3)
        rows, blocks = len(self._forms), len(inner) - 1
        to_the_left = np.arange(blocks)[:, None] < np.arange(rows) // _CONDITIONS
        self._by_load = np.concatenate([to_the_left * column for column in self._forms.T])
        self._rows = np.arange(rows + 1, dtype=np.int32)
        self._unbounded = np.full(rows + 1, highspy.kHighsInf)
        self._lower = np.empty(rows + 1)
        self._highs = _programme(self._forms)

    def reserves(self, masses: Floats, moments: Points, gravity: complex | Points) -> Floats:
        """What the loads add to each condition. Leading axes are separate cases."""
        weights = masses * gravity
        loads = np.concatenate([weights.real, weights.imag, (moments.conj() * gravity).imag], axis=-1)
        reserves: Floats = loads @ self._by_load
        return reserves

    def margin(self, masses: Floats, moments: Points, gravity: complex) -> float:
        """`moments` is mass times centre of mass for each block; `gravity` is in units of g."""
        return self.solve(self.reserves(masses, moments, gravity), float(masses.sum()))

    def solve(self, reserves: Floats, weight: float) -> float:
        # Scaled by the weight, which also caps the margin of an arch that could take any thrust.
        np.multiply(reserves, -1 / weight, out=self._lower[:-1])
        self._lower[-1] = -1.0
        highs = self._highs
        highs.changeRowsBounds(len(self._rows), self._rows, self._lower, self._unbounded)  # type: ignore[attr-defined]
        highs.run()
        if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            raise ArchsimError(f"The equilibrium solver failed: {highs.getModelStatus().name}.")
        # Rounded, so that the basis it started from cannot tip a choice between equals.
        return round(-float(highs.getObjectiveValue()), 8) * weight

    def mechanism(self) -> Floats:
        """The last solve's dual. Its product with any reserves is an upper bound on their margin."""
        return np.array(self._highs.getSolution().row_dual[:-1])

    def thrust(self, masses: Floats, moments: Points, gravity: complex) -> Thrust:
        reserves = self.reserves(masses, moments, gravity)
        margin = self.solve(reserves, float(masses.sum()))
        abutment = np.array(self._highs.getSolution().col_value[:3]) * masses.sum()
        slack = (self._forms @ abutment + reserves).reshape(-1, _CONDITIONS)
        pressure = np.maximum(slack[:, 0] + slack[:, 1], 1e-9)
        line = self.inner + (self.outer - self.inner) * np.clip(slack[:, 1] / pressure, -0.5, 1.5)
        dual = self.mechanism().reshape(-1, _CONDITIONS)
        critical = tuple(
            JointFailure(int(joint), "slide" if dual[joint, 2:].max() > 1e-7 else "hinge")
            for joint in np.argsort(-dual.sum(axis=1).round(9), kind="stable")
            if dual[joint].max() > 1e-7
        )
        return Thrust(margin, np.column_stack([line.real, line.imag]), slack.min(axis=1), critical)


def _programme(forms: Floats) -> highspy.Highs:
    """Maximise s, where forms · (x, y, moment) − s is at least a bound in every row."""
    matrix = np.column_stack([np.vstack([forms, np.zeros(3)]), np.full(len(forms) + 1, -1.0)])
    rows, columns = matrix.shape
    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    for option, value in (("output_flag", False), ("presolve", "off"), ("solver", "simplex"), ("threads", 1)):
        highs.setOptionValue(option, value)
    free = np.full(columns, highspy.kHighsInf)
    highs.addVars(columns, -free, free)
    highs.changeColCost(columns - 1, -1.0)
    highs.addRows(
        rows,
        np.zeros(rows),
        np.full(rows, highspy.kHighsInf),
        matrix.size,
        np.arange(0, matrix.size, columns, dtype=np.int32),
        np.tile(np.arange(columns, dtype=np.int32), rows),
        matrix.ravel(),
    )
    return highs
