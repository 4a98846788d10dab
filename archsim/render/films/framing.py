"""The camera for a motion whose end is known. It depends only on the shot, so a replay can be scrubbed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from archsim.render.art.camera import Camera, Extent
from archsim.render.films.clip import SHOT_S
from archsim.render.paint.boxes import Box
from archsim.table.moment import FallTrail
from archsim.toy.geometry import Geometry
from archsim.toy.position.poses import Poses

SAMPLED = 6  # A fall is measured at every so many shots.
LEAD_S = 0.2  # The camera makes room for what comes this much later, and eases over as long.
HEADROOM = 1.1
# The most that is shown, in widths of the standing toy. Any more, and the parts would be specks.
WIDEST, WIDEST_UPRIGHT = 3.2, 1.9


def framed(extent: Extent, box: Box) -> Camera:
    """The extent as large as fits in the box, standing on its lower edge."""
    zoom = min(box.width / (extent.right - extent.left), max(box.height, 1) / extent.top)
    return Camera(box.at(0.5, 1) - (extent.left + extent.right) / 2 * zoom, zoom)


def standing_extent(geometry: Geometry, at_rest: Sequence[Poses]) -> Extent:
    """Centred on the base, with room for the arch to rock."""
    extents = [Extent.of(geometry, poses) for poses in at_rest]
    half = HEADROOM * max(max(-extent.left, extent.right) for extent in extents)
    return Extent(-half, half, HEADROOM * max(extent.top for extent in extents))


class Framing:
    """Pulls back from the standing toy as its cups fly apart. Small pieces may leave the picture."""

    def __init__(self, geometry: Geometry, standing: Extent, fall: FallTrail) -> None:
        self._standing = standing
        self._shots = np.arange(fall.fallen_at - 2 * round(LEAD_S / SHOT_S), len(fall.poses) + SAMPLED, SAMPLED)
        sampled = [fall.poses[shot] for shot in self._shots.clip(0, len(fall.poses) - 1)]
        extents = np.array([Extent.of(geometry, replace(poses, pieces=poses.pieces * np.nan)) for poses in sampled])
        self._wreck_top = float(extents[-1, 2])
        self._bulk = float(np.median(sampled[-1].blocks[:, 0]))
        lead = round(LEAD_S / SHOT_S / SAMPLED)
        # Room that was once needed is kept, so the camera never pumps in and out.
        reach = np.maximum.accumulate(np.vstack([standing, extents * 1.04]) * (-1, 1, 1))[1:]
        reach = np.pad(reach, ((0, lead), (0, 0)), "edge")
        self._extents = np.mean([reach[ahead : ahead + len(sampled)] for ahead in range(lead + 1)], axis=0) * (-1, 1, 1)

    def camera(self, shot: float, box: Box, upright: bool) -> Camera:
        extent = Extent(*(float(np.interp(shot, self._shots, side)) for side in self._extents.T))
        return framed(self._limited(extent, upright), box)

    def on_wreck(self, box: Box, upright: bool) -> Camera:
        """What is left lies low, so it needs less height than the fall did."""
        left, right, _ = self._extents[-1].tolist()
        return framed(self._limited(Extent(left, right, self._wreck_top), upright), box)

    def _limited(self, extent: Extent, upright: bool) -> Extent:
        """If it is too wide, the part in which most cups come to lie."""
        widest = (WIDEST_UPRIGHT if upright else WIDEST) * (self._standing.right - self._standing.left)
        left = max(min(self._bulk - widest / 2, extent.right - widest, self._standing.left), extent.left)
        left = min(max(left, self._standing.right - widest), self._standing.left)
        return Extent(left, min(extent.right, left + widest), extent.top)
