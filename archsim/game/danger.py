"""How near the arch is to falling: now, joint by joint, and after a move that a player has in mind."""

import cmath
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from archsim.base.errors import IllegalAction, brief
from archsim.game import turn
from archsim.game.bots.view import View
from archsim.game.landing import landing_of
from archsim.rules.actions import Action, Bump, Hold, Place
from archsim.statics.faces import block_places
from archsim.statics.forecast import Forecast, recent_statics, shared_statics
from archsim.statics.thrust import Mode, Push, Thrust
from archsim.toy.geometry import Geometry
from archsim.toy.position.contents import Contents
from archsim.toy.position.poses import Poses, frame_of, seen_from
from archsim.toy.shape.plane import distance_to

# A forecast margin under this share of the arch's own weight is warned of. Tuned by benchmarks/danger.py:
# with less, falls come unannounced; with more, warnings are too common to heed.
WARNING_SHARE = 0.005
AT_EASE = 0.5  # a joint with this share of the empty arch's margin shows no strain
FORETOLD = 0.7  # The joints that a warning is about show at least this much strain.
TOUCH_REACH = 1.1  # A held piece touches a cup only if it is within this many times its radius.
LEAST_MARGIN_G = 1e-6  # Shares of the empty margin are divided by at least this, as some arches have none.


class WeakJoint(NamedTuple):
    """One of the joints that would give way together."""

    joint: int
    mode: Mode
    outwards: bool  # its right face would slide outwards, or its outer end would open


@dataclass(frozen=True)
class JointStrain:
    """One joint. Joint j is on the left of block j."""

    joint: int
    strain: float  # from 0, at ease, to 1, giving way; 0 if the arch would fall by other joints
    mode: Mode  # how it would give way
    outwards: bool  # as for a `WeakJoint`
    slip_cm: float  # how far the right face has slid along the left one; positive outwards
    ends: tuple[complex, complex]  # the inner and outer end of what the faces share, in the base's frame


@dataclass(frozen=True, eq=False)
class ArchStrain:
    """The arch at one moment."""

    margin_g: float
    share: float  # of the empty arch's margin, from 0 to 1
    thrust: Thrust  # in the base's frame
    joints: tuple[JointStrain, ...]

    @property
    def weakest(self) -> JointStrain:
        """Of those that are strained alike, the one that statics expects to move most."""
        first = [self.joints[failure.joint] for failure in self.thrust.critical]
        return max([*first, *self.joints], key=lambda joint: joint.strain)


@dataclass(frozen=True)
class Outlook:
    """What a move is expected to do. A tilt is positive with the left end down."""

    warn: bool
    margin_g: float  # the least on the way
    share: float  # of the empty arch's margin, from 0 to 1
    rest_deg: float
    at_risk: tuple[WeakJoint, ...]  # all that would give way; none for an arch that could take any thrust
    tips: bool  # an end of the base would strike the table
    may_miss: bool = False  # the piece fell out of a lone cup; `hints.fate_of` knows for certain


def read_joints(geometry: Geometry, poses: Poses, owners: Mapping[int, int]) -> ArchStrain:
    """The strain on the blocks where they are, from their pieces and the press of a held one. Speeds are left out."""
    statics = recent_statics(geometry, block_places(geometry, poses))
    held = poses.grip.piece if poses.grip else None
    carried = {piece: cup for piece, cup in owners.items() if piece != held and not math.isnan(poses.pieces[piece, 0])}
    loads = statics.loads(Contents.from_poses(geometry, poses, carried))
    thrust = statics.thrust(loads, math.radians(poses.tilt_deg), press_of(geometry, poses, carried))
    faces, weak = statics.faces, {each.joint: each.mode for each in _weak_joints(thrust)}
    strain = min(max(1 - thrust.margin_g / (AT_EASE * _empty_margin_g(geometry)), 0.0), 1.0)
    ends = zip(faces.joints.inner.tolist(), faces.joints.outer.tolist(), strict=True)
    columns = zip(thrust.joint_modes, thrust.joint_outwards, faces.slip_cm.tolist(), ends, strict=True)
    joints = tuple(
        JointStrain(joint, strain if joint in weak else 0.0, weak.get(joint, mode), outwards, slip_cm, its_ends)
        for joint, (mode, outwards, slip_cm, its_ends) in enumerate(columns)
    )
    return ArchStrain(thrust.margin_g, _share(geometry, thrust.margin_g), thrust, joints)


def foretold(reading: ArchStrain, outlook: Outlook | None) -> ArchStrain:
    """While a move is warned of, the strain is shown on the joints that this move would break."""
    if not (outlook and outlook.warn and outlook.at_risk):
        return reading
    joints, strain = [replace(joint, strain=0.0) for joint in reading.joints], max(reading.weakest.strain, FORETOLD)
    for joint, mode, outwards in outlook.at_risk:
        joints[joint] = replace(joints[joint], strain=strain, mode=mode, outwards=outwards)
    return replace(reading, joints=tuple(joints))


def foresee(view: View, action: Action) -> Outlook:
    """For `Choose` and `NameColour` it assumes that the mover then does the best they can.

    Raises `IllegalAction` where the action itself would.
    """
    view.referee.check(view.state, action)
    action = turn.plain(action)
    if isinstance(action, Hold | Bump):
        raise IllegalAction(f"{brief(action)} cannot be foreseen: only stepping tells what it does.")
    if not isinstance(action, Place):
        return _outlook(view.forecast_of(action))
    # Dropping the piece in a lone cup costs more than the bots' guess at its place, and is nearer the truth.
    cup = view.state.chosen_compartment
    landing = landing_of(view.contents, view.poses, cup, action)
    outlook = _outlook(view.forecast().placing_at(action.piece, cup, landing.spot))
    # A piece that falls out may weigh on a neighbour until it is fetched, but leaves the tilt as it was.
    return outlook if landing.stays else replace(outlook, rest_deg=view.tilt_deg, may_miss=True)


def press_of(geometry: Geometry, poses: Poses, carried: Mapping[int, int]) -> Push | None:
    """A held piece's force, on the cup whose walls or pile are nearest. None if it presses on the base or the table."""
    grip = poses.grip
    if grip is None or not any(grip.press_g):
        return None
    at = frame_of(poses.pieces[grip.piece])[0]
    in_cups = (at - poses.blocks[:, 0] - 1j * poses.blocks[:, 1]) * np.exp(-1j * np.radians(poses.blocks[:, 2]))
    blocks = geometry.blocks
    middle = int(abs(in_cups - 0.5j * blocks[0].height).argmin())
    near = range(max(middle - 1, 0), min(middle + 2, len(blocks)))
    gaps = [(distance_to(blocks[cup].edges, in_cups[cup]), cup) for cup in near]
    for piece, cup in carried.items():
        gaps.append((abs(at - complex(*poses.pieces[piece, :2])) - geometry.shapes[piece].radius, cup))
    inside = [cup for cup in near if blocks[cup].holds(in_cups[cup])]
    gap, cup = (0.0, inside[0]) if inside else min(gaps)
    if gap > TOUCH_REACH * geometry.shapes[grip.piece].radius:
        return None
    force = complex(*grip.press_g) * cmath.rect(1.0, -math.radians(poses.tilt_deg))
    return Push(cup, force, seen_from(poses.base, at))


def _outlook(forecast: Forecast) -> Outlook:
    return Outlook(
        warn=forecast.margin_g <= WARNING_SHARE * forecast.statics.arch_g,
        margin_g=forecast.margin_g,
        share=_share(forecast.contents.geometry, forecast.margin_g),
        rest_deg=math.degrees(forecast.tilt),
        at_risk=_weak_joints(forecast.worst_thrust()),
        tips=any(change.swing.tips for change in forecast.changes),
    )


def _weak_joints(thrust: Thrust) -> tuple[WeakJoint, ...]:
    """An arch falls by several joints at once, which all have the same margin."""
    return tuple(WeakJoint(each.joint, each.mode, thrust.joint_outwards[each.joint]) for each in thrust.critical)


def _share(geometry: Geometry, margin_g: float) -> float:
    return min(max(margin_g / _empty_margin_g(geometry), 0.0), 1.0)


@lru_cache(maxsize=32)
def _empty_margin_g(geometry: Geometry) -> float:
    statics = shared_statics(geometry)
    return max(statics.margin(statics.empty, 0.0), LEAST_MARGIN_G)
