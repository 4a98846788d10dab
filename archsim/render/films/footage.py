"""A film, read: what its joints do, where its thrust line runs, and which instants tell the story.

An instant counts stills, and may lie between two. What is to be drawn is in the room's frame, where down is down and
the table is turned about the origin; the table's sideways travel is left to whoever draws.
"""

import math
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from archsim.physics.bodies.space import BodyReadings
from archsim.physics.collapse import FallDetector, JointMovements
from archsim.physics.film import Film, FilmFrame
from archsim.statics.balance import Loads, Statics, down_at
from archsim.statics.faces import block_places
from archsim.statics.thrust import Chain, Thrust
from archsim.toy.geometry import Joints, geometry_of
from archsim.toy.position.contents import Contents
from archsim.toy.position.poses import Poses, placed, turned
from archsim.toy.shape.plane import Floats, Points

# Shares of a joint's depth.
MOVED = 0.015  # it is marked once it has opened or slipped this far. Less would mark the give of its contacts
TOUCHING = 0.1  # faces that are further apart make no joint any more
EDGE = 0.04  # a thrust line this near a corner passes through it
NO_GRIP = 0.001  # share of the arch's weight: with less friction to spare, a joint is about to slide
STAGES = (0.06, 0.22, 0.7)  # of a fall: how far a block has dropped out of place, as shares of the arch's size
LABEL_ROOM = 0.05  # share of the arch's length that a joint's number takes
HALVINGS = 10  # of the tick in which the last thrust line is lost


class Marks(NamedTuple):
    """What is drawn over an arch."""

    line: Points | None  # where the thrust line crosses each joint; None if no line fits
    hinges: dict[int, complex]  # by joint
    slides: list[int]
    inner: Points  # each joint's corners
    outer: Points

    def numbered(self) -> list[int]:
        """The marked joints, but for those that are too near the last for a number of their own."""
        room_cm = LABEL_ROOM * abs(np.diff(self.outer)).sum()
        joints: list[int] = []
        for joint in sorted({*self.hinges, *self.slides}):
            if not joints or abs(self.outer[joint] - self.outer[joints[-1]]) > room_cm:
                joints.append(joint)
        return joints


class Footage:
    """One film of a fall, at any instant."""

    def __init__(self, film: Film) -> None:
        self.film, self.geometry = film, geometry_of(film.toy)
        self.times_s: Floats = np.array([still.time_s for still in film.stills])
        self.down = int(abs(self.times_s - film.fell_at_s).argmin())  # the instant at which the fall was beyond doubt
        self.tilted = any(still.slope_deg for still in film.stills)
        self.shaken = any(still.table_cm for still in film.stills)
        self.loaded = any(still.load.grams for still in film.stills)
        self.spread = any(still.parted_cm for still in film.stills)  # then there is no table under the arch
        self._depths = abs(self.geometry.joints.outer - self.geometry.joints.inner)

    @cached_property
    def movements(self) -> JointMovements:
        """Since the first still. Axes: (still, joint)."""
        return FallDetector(self.geometry).joint_movements([_reading(still) for still in self.film.stills])

    @cached_property
    def pushes(self) -> tuple[Floats, Floats]:
        """The table's acceleration as it was stepped: when it changed, and its value in g from then on."""
        first, *later = self.film.stills
        changes = np.vstack([(first.time_s, first.push_g), *(still.push_changes for still in later)])
        return changes[:, 0], changes[:, 1]

    @cached_property
    def peak_g(self) -> float:
        return float(abs(self.pushes[1]).max())

    def push_g(self, time_s: float) -> float:
        """In the step that led up to this time."""
        times_s, pushes_g = self.pushes
        return float(pushes_g[max(int(np.searchsorted(times_s, time_s)) - 1, 0)])

    @cached_property
    def strayed_cm(self) -> Floats:
        """How far the most displaced block is from where it was built, in each still."""
        detector = FallDetector(self.geometry)
        return np.array([detector.displacement(_reading(still)) for still in self.film.stills])

    @cached_property
    def telling_instants(self) -> list[float]:
        """The last at which a thrust line fits, or the first of all if none does; and then each stage of the fall."""
        last = self._last_with_a_line()
        further_cm = self.strayed_cm - _between(self.strayed_cm, last)
        reach_cm = min(self.geometry.size_cm, further_cm[-1] / STAGES[-1])
        instants = [last]
        for share in STAGES:
            # It may have rocked as far before, and come back.
            short = np.flatnonzero(further_cm[:-1] < share * reach_cm)
            before = int(short[-1]) if short.size else 0
            reached = np.interp(share * reach_cm, further_cm[before : before + 2], (before, before + 1))
            instants.append(max(float(reached), instants[-1]))
        return instants

    def still(self, instant: float) -> FilmFrame:
        """In the table's frame, as filmed."""
        stills = self.film.stills
        index = min(int(instant), len(stills) - 2)
        old, new, share = stills[index], stills[index + 1], instant - index

        def mixed(one: Floats, other: Floats) -> Floats:
            return one + (other - one) * share

        def numbers(still: FilmFrame) -> Floats:
            return np.array([still.time_s, still.slope_deg, still.load.grams, still.parted_cm, still.table_cm])

        time_s, slope_deg, grams, parted_cm, table_cm = mixed(numbers(old), numbers(new)).tolist()
        poses = Poses(
            mixed(old.poses.base, new.poses.base),
            mixed(old.poses.blocks, new.poses.blocks),
            mixed(old.poses.pieces, new.poses.pieces),
        )
        # The rig lets go of the weight once the arch is down.
        load = new.load._replace(grams=grams if instant <= self.down else 0.0)
        return FilmFrame(time_s, poses, slope_deg, self.push_g(time_s), load, parted_cm, table_cm)

    def poses(self, instant: float) -> Poses:
        still = self.still(instant)
        return turned(still.poses, math.radians(still.slope_deg))

    def weight_hook(self, instant: float) -> complex:
        """The point from which the test's weight hangs."""
        block, _, place = self.still(instant).load
        return complex(placed(np.array([place]), self.poses(instant).blocks[block])[0])

    def corners(self) -> Points:
        """What a picture has to hold: the toy from the start until it is well on its way down."""
        outlines = []
        for instant in np.linspace(0, self.telling_instants[1], 12).tolist() + self.telling_instants[:3]:
            poses, parted_cm = self.poses(instant), self.still(instant).parted_cm
            outlines += [placed(b.hull, pose) for b, pose in zip(self.geometry.blocks, poses.blocks, strict=True)]
            outlines += [placed(self.geometry.base_outline + shift, poses.base) for shift in (0, parted_cm)]
            outlines.append(poses.pieces[:, 0] + 1j * poses.pieces[:, 1])
        points = np.concatenate(outlines)
        present: Points = points[~np.isnan(points)]
        return present

    def marks(self, instant: float) -> Marks:
        """A joint is marked if it has opened or slipped, or if the thrust line leaves it nothing to spare."""
        still = self.still(instant)
        statics = self._statics(still)
        joints, base = statics.faces.joints, self.poses(instant).base
        inner, outer = placed(joints.inner, base), placed(joints.outer, base)
        if instant > self.telling_instants[2]:
            return Marks(None, {}, [], inner, outer)
        opened, slides = self._moved_joints(instant)
        hinges = {joint: complex(inner[joint] if inside else outer[joint]) for joint, inside in opened.items()}
        thrust = self._thrust(instant)
        if thrust is None:
            return Marks(None, hinges, slides, inner, outer)
        line = placed(thrust.line[:, 0] + 1j * thrust.line[:, 1], base)
        at_edge = np.minimum(abs(line - inner), abs(line - outer)) < EDGE * self._depths
        for failure in thrust.critical:
            if failure.mode == "hinge" and at_edge[failure.joint]:
                hinges.setdefault(failure.joint, complex(line[failure.joint]))
            elif failure.mode == "slide" and thrust.margin_g < NO_GRIP * statics.arch_g:
                slides = sorted({*slides, failure.joint})
        return Marks(line, hinges, slides, inner, outer)

    def _moved_joints(self, instant: float) -> tuple[dict[int, bool], list[int]]:
        """The hinges, each with whether it turns on its inner corner; and the joints that have slid."""
        moves = self.movements
        opening, slip, apart = (
            _between(cm, instant) / self._depths for cm in (moves.opening_cm, moves.slip_cm, moves.apart_cm)
        )
        touching = (abs(apart) < TOUCHING) & (slip < 1)
        hinges = np.flatnonzero(touching & (opening > MOVED)).tolist()
        # A corner that turns also scuffs a little.
        slides = np.flatnonzero(touching & (slip > MOVED) & (slip > opening / 2)).tolist()
        return {joint: bool(moves.bears_inside[math.ceil(instant), joint]) for joint in hinges}, slides

    def _thrust(self, instant: float) -> Thrust | None:
        """Of the arch frozen as it lies, through any open hinges. None if no line fits."""
        if instant >= self.down:
            return None
        still = self.still(instant)
        statics = self._statics(still)
        if statics.faces.parted:
            return None
        opened, _ = self._moved_joints(instant)
        chain = Chain(_pinned(statics.faces.joints, opened)) if opened else statics.chain
        loads, felt = self._loads(statics, still), down_at(math.radians(still.slope_deg)) - still.push_g
        thrust = chain.thrust(loads.masses, loads.moments, felt * np.exp(-1j * math.radians(still.poses.tilt_deg)))
        return thrust if thrust.margin_g >= 0 else None

    def _statics(self, still: FilmFrame) -> Statics:
        geometry, lie = self.geometry, block_places(self.geometry, still.poses)
        if still.parted_cm:
            joints, shifts = geometry.joints, np.zeros(len(self._depths))
            shifts[-1] = still.parted_cm
            geometry = replace(
                geometry, joints=replace(joints, inner=joints.inner + shifts, outer=joints.outer + shifts)
            )
        return Statics(geometry, lie)

    def _loads(self, statics: Statics, still: FilmFrame) -> Loads:
        """With the weight, and with the pieces that have not left their cups."""
        first, now = (
            Contents.from_poses(self.geometry, poses, self.film.owners).burdens(range(len(self.geometry.blocks)))
            for poses in (self.film.stills[0].poses, still.poses)
        )
        burdens = [
            (cup, grams, place)
            for (cup, grams, place), (_, _, was) in zip(now, first, strict=True)
            if abs(place - was) < self._depths[cup]
        ]
        return statics.adding(statics.empty, [*burdens, still.load])

    def _last_with_a_line(self) -> float:
        last = next((index for index in reversed(range(self.down)) if self._thrust(index)), None)
        left_alone = not (self.tilted or self.shaken or self.loaded or self.spread)
        if last is None or (last == 0 and left_alone):  # an arch that falls at once is shown as built
            return 0.0
        fits, lost = float(last), last + 1.0
        for _ in range(HALVINGS):
            middle = (fits + lost) / 2
            fits, lost = (middle, lost) if self._thrust(middle) else (fits, middle)
        return fits


def _between(by_still: Floats, instant: float) -> Floats:
    index = min(int(instant), len(by_still) - 2)
    between: Floats = by_still[index] + (by_still[index + 1] - by_still[index]) * (instant - index)
    return between


def _reading(still: FilmFrame) -> BodyReadings:
    """As `FallDetector` takes it."""
    poses = still.poses
    rows = np.vstack([poses.base, poses.blocks, poses.base + np.array([still.parted_cm, 0, 0])])
    reading: BodyReadings = np.column_stack([np.radians(rows[:, 2]), rows[:, :2]]).tolist()
    return reading


def _pinned(joints: Joints, opened: dict[int, bool]) -> Joints:
    """An open joint bears on one corner only."""
    inner, outer = joints.inner.copy(), joints.outer.copy()
    for joint, inside in opened.items():
        edge = EDGE * (outer[joint] - inner[joint])
        if inside:
            outer[joint] = inner[joint] + edge
        else:
            inner[joint] = outer[joint] - edge
    return replace(joints, inner=inner, outer=outer)
