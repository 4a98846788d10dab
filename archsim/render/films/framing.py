"""The camera for a motion whose end is known. It depends only on the shot, so a replay can be scrubbed."""

from collections.abc import Sequence

from archsim.render.art.camera import SLACK, Camera, Extent
from archsim.render.films.clip import SHOT_S
from archsim.render.paint.boxes import Box
from archsim.toy.geometry import Geometry
from archsim.toy.position.poses import Poses

PULL_BACK_S, EARLY_S = 0.7, 0.08  # it starts this long before the collapse is certain
SAMPLED = 6  # a fall is measured at every so many shots


class Framing:
    """Stands still while the arch does, and then pulls back once, to where the whole fall fits in the box."""

    def __init__(self, geometry: Geometry, standing: Camera, box: Box) -> None:
        self._geometry, self._standing, self.box = geometry, standing, box
        self._fall: tuple[int, Camera] | None = None

    @property
    def knows_fall(self) -> bool:
        return self._fall is not None

    def expect_fall(self, fallen_at: int, fall: Sequence[Poses]) -> None:
        """Take the poses from the shot at which the collapse was certain."""
        extent = Extent.of_all(self._geometry, fall[::-SAMPLED])
        self._fall = fallen_at, self._standing.centring(extent, self.box.grown(-SLACK))

    def camera(self, shot: float, poses: Poses) -> Camera:
        camera = self._standing
        if self._fall:
            fallen_at, wide = self._fall
            camera = camera.glide(wide, ((shot - fallen_at) * SHOT_S + EARLY_S) / PULL_BACK_S)
        return camera.keeping(Extent.of(self._geometry, poses), self.box)
