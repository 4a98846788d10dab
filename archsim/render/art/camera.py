"""Where the table's frame, in cm with y up, lies on the stage."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple, Self

import numpy as np

from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import WIDTH
from archsim.toy.geometry import Geometry, geometry_of
from archsim.toy.position.poses import Poses, placed
from archsim.toy.shape.plane import Points
from archsim.toy.spec.model import Toy

TABLE_Y = 602.0
FULL_WIDTH = Box(16, 92, 1248, TABLE_Y - 92)  # the stage between two lines of words and the table
EASE_S = 0.22  # each of a follower's two stages lags by this long
LEAD_S = 0.45  # a follower makes room for where things are heading, this far ahead
SLACK = 24.0  # stage units that a follower tries to leave free inside its box


def eased(share: float) -> float:
    """The share of the way that a gentle move has come in this share of its time."""
    share = min(max(share, 0.0), 1.0)
    return share**2 * (3 - 2 * share)


class Extent(NamedTuple):
    """How far things reach to the left, to the right and above the table, in cm."""

    left: float
    right: float
    top: float

    @classmethod
    def of(cls, geometry: Geometry, poses: Poses) -> Self:
        hulls = np.array([block.hull for block in geometry.blocks])
        x, y, angle = poses.blocks.T[:, :, None]
        corners = x + 1j * y + hulls * np.exp(1j * np.radians(angle))
        shown = ~np.isnan(poses.pieces[:, 0])
        centres = poses.pieces[shown, 0] + 1j * poses.pieces[shown, 1]
        radii = np.array([shape.radius for shape in geometry.shapes])[shown]
        base = placed(geometry.base_hull, poses.base)
        points = np.concatenate([base, corners.ravel(), centres - radii, centres + (1 + 1j) * radii])
        return cls(float(points.real.min()), float(points.real.max()), float(points.imag.max()))

    @classmethod
    def of_all(cls, geometry: Geometry, run: Iterable[Poses]) -> "Extent":
        return reduce(Extent.joined, (cls.of(geometry, poses) for poses in run))

    def joined(self, other: "Extent") -> "Extent":
        return Extent(min(self.left, other.left), max(self.right, other.right), max(self.top, other.top))


@dataclass(frozen=True)
class Camera:
    """A view of the table."""

    foot: complex  # the stage point at which the level toy touches the table
    zoom: float  # stage units a cm

    @classmethod
    def on_toy(cls, toy: Toy, foot: complex = complex(WIDTH / 2, TABLE_Y), room: complex = 870 + 522j) -> Self:
        """The standing toy, with headroom for its piles, as large as fits in the width and height of `room`."""
        geometry = geometry_of(toy)
        outer = geometry.joints.outer
        top = float(outer.imag.max())
        half_width = max(float(geometry.base_outline.real.max()), float(abs(outer.real).max()), geometry.size_cm)
        return cls(foot, min(room.imag / (1.12 * top), room.real / (2 * half_width)))

    @classmethod
    def around(cls, points: Points, box: Box) -> Self:
        """These points of the table's frame, as large as fits in the box. Spare height goes mostly above them."""
        low, high = complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())
        zoom = min(box.width / (high - low).real, box.height / (high - low).imag)
        middle = box.centre + 0.3j * (box.height - (high - low).imag * zoom)
        return cls(middle - ((low + high) / 2).conjugate() * zoom, zoom)

    def towards(self, other: "Camera", share: float) -> "Camera":
        """This share of the straight way to another camera."""
        return Camera(self.foot + (other.foot - self.foot) * share, self.zoom + (other.zoom - self.zoom) * share)

    def glide(self, other: "Camera", share: float) -> "Camera":
        """This share of the time into a move that starts and stops gently. From 1 on, it is `other`."""
        return other if share >= 1 else self.towards(other, eased(share))

    def keeping(self, extent: Extent, box: Box) -> "Camera":
        """Pulled back and moved sideways just enough to have the extent in the box. The table stays where it is."""
        zoom = min(self.zoom, box.width / (extent.right - extent.left), (self.foot.imag - box.y) / extent.top)
        x = min(max(self.foot.real, box.x - extent.left * zoom), box.x + box.width - extent.right * zoom)
        return Camera(complex(x, self.foot.imag), zoom)

    def centring(self, extent: Extent, box: Box) -> "Camera":
        """As `keeping`, with the extent in the middle of the box's width."""
        zoom = self.keeping(extent, box).zoom
        return Camera(complex(box.centre.real - (extent.left + extent.right) / 2 * zoom, self.foot.imag), zoom)

    def on_stage(self, point: complex) -> complex:
        return self.foot + point.conjugate() * self.zoom

    def outline_on_stage(self, points: Points) -> Points:
        return self.foot + points.conj() * self.zoom

    def in_world(self, point: complex) -> complex:
        return ((point - self.foot) / self.zoom).conjugate()


class FollowingCamera:
    """A camera that eases back to keep all that it is shown in the middle of a box, and lets nothing leave the box.

    It comes no closer than it started, and gives up no room that it once needed, so it does not pump in and out.
    """

    def __init__(self, geometry: Geometry, camera: Camera, box: Box = FULL_WIDTH) -> None:
        self.camera, self.box = camera, box
        self._geometry, self._start, self._leader = geometry, camera, camera
        self._last: Extent | None = None
        self._needed: Extent | None = None

    def follow(self, poses: Poses, seconds: float) -> Camera:
        """The camera for poses that come this long after the last."""
        now = Extent.of(self._geometry, poses)
        self._needed = now.joined(self._needed or now).joined(self._heading(now, seconds))
        self._last = now
        wanted = self._start.centring(self._needed, self.box.grown(-SLACK))
        # Easing after a camera that itself eases starts the move without a jerk.
        share = 1 - math.exp(-seconds / EASE_S)
        self._leader = self._leader.towards(wanted, share).keeping(now, self.box)
        self.camera = self.camera.towards(self._leader, share).keeping(now, self.box)
        return self.camera

    def _heading(self, now: Extent, seconds: float) -> Extent:
        if self._last is None or seconds <= 0:
            return now
        # Nothing keeps its speed for long, and a piece that appears has none, so the lead is limited.
        most = 0.15 * (now.right - now.left)
        left, right = (
            min(max((new - old) * LEAD_S / seconds, -most), most)
            for new, old in ((now.left, self._last.left), (now.right, self._last.right))
        )
        return Extent(now.left + left, now.right + right, now.top)
