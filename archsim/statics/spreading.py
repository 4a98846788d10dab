"""An arch whose abutments move apart. It sags on three hinges, and falls when its thrust line needs a fourth."""

import cmath
import math

import numpy as np

from archsim.statics.balance import Loads, Statics
from archsim.statics.thrust import JointFailure
from archsim.toy.shape.plane import Floats, Points

# Shares of the arch's size. The abutments part by STEP at a time: more blurs the limit, and less is only slower.
STEP = 0.0002
FURTHEST = 3  # where the search gives up: a semicircle's blocks, laid end to end, could not span such a gap
Hinges = tuple[int, int, int]  # joints: on the left inner edge, the crown's outer edge, the right inner edge


def spread_limit(statics: Statics, loads: Loads) -> tuple[float, tuple[JointFailure, ...]] | None:
    """The parting at collapse, in cm, and the hinges. None if a joint slides first, which this cannot follow."""
    count = len(loads.masses)
    hinges = (count // 6, count // 2, count - count // 6)
    step = STEP * statics.geometry.size_cm
    for parted in (step * np.arange(1, round(FURTHEST / STEP))).tolist():
        tried: list[Hinges] = []
        while hinges not in tried:
            tried.append(hinges)
            forces = _forces(statics, loads, hinges, parted)
            if forces is None:
                return parted, tuple(JointFailure(joint, "hinge") for joint in tried[0])
            on_inner, on_outer, grip = forces
            left, crown, right = hinges
            # Where the line leaves the arch beside a hinge, that hinge moves there.
            if on_outer.min() < -1e-9:
                joint = int(on_outer.argmin())
                hinges = (joint, crown, right) if joint < crown else (left, crown, joint)
            elif on_inner[left + 1 : right].min() < -1e-9:
                hinges = (left, left + 1 + int(on_inner[left + 1 : right].argmin()), right)
        if grip.min() < 0:
            return None
        feet = [joint for joint in np.flatnonzero(on_inner < -1e-9).tolist() if not left < joint < right]
        if feet:
            return parted, tuple(JointFailure(joint, "hinge") for joint in (*feet, *hinges))
    return None


def _forces(statics: Statics, loads: Loads, hinges: Hinges, parted: float) -> tuple[Floats, Floats, Floats] | None:
    """At each joint: the force on its inner edge, on its outer edge, and friction to spare. None if it snaps."""
    inner, outer = statics.geometry.joints.inner, statics.geometry.joints.outer
    left, crown, right = hinges
    start, top, end = complex(inner[left]), complex(outer[crown]), complex(inner[right])
    near, far, chord = abs(top - start), abs(end - top), end + parted - start
    if abs(chord) >= near + far:
        return None
    opening = math.acos(max((near**2 + abs(chord) ** 2 - far**2) / (2 * near * abs(chord)), -1))
    sunk = start + cmath.rect(near, cmath.phase(chord) + opening)

    def displaced(points: Points) -> Points:
        """Point i belongs to block i. The last joint belongs to the right abutment."""
        result = points + parted
        result[:left] = points[:left]
        result[left:crown] = start + (points[left:crown] - start) * (sunk - start) / (top - start)
        result[crown:right] = sunk + (points[crown:right] - top) * (end + parted - sunk) / (end - top)
        return result

    inner, outer = displaced(inner), displaced(outer)
    weight = np.concatenate([[0], np.cumsum(loads.masses)])
    moment = np.concatenate([[0], np.cumsum(loads.masses * displaced(loads.moments / loads.masses).real)])
    # The thrust has no moment about any hinge.
    at, joints = np.array([start, sunk, end + parted]), list(hinges)
    sideways, upwards, turning = np.linalg.solve(
        np.column_stack([at.imag, -at.real, np.ones(3)]), moment[joints] - at.real * weight[joints]
    )
    force, depth = sideways + 1j * (upwards - weight), abs(outer - inner)
    on_inner = (turning - moment - (outer.conj() * force).imag) / depth
    on_outer = ((inner.conj() * force).imag - turning + moment) / depth
    shear = (force * (outer - inner).conj()).real / depth
    spare = statics.geometry.joints.friction * (on_inner + on_outer) - abs(shear)
    return on_inner / weight[-1], on_outer / weight[-1], spare
