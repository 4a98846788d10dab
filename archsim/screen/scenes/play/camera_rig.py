"""Moving the camera to what is in focus."""

from archsim.render.art.camera import Camera, FollowingCamera
from archsim.render.paint.boxes import Box
from archsim.screen.scenes.play.layout import Layout
from archsim.table.focus import Region, cup_region, region_in_focus, whole_region
from archsim.table.moment import Moment
from archsim.toy.geometry import Geometry

GLIDE_S, FALL_GLIDE_S = 0.55, 0.2
SLACK = 6.0  # stage units by which a cup may lie off its place at rest, and the camera stay where it is
LOST = 0.3  # A cup that swings this share of the clear box's height from its place is watched from afar.


def camera_on(region: Region, layout: Layout) -> Camera:
    """A cup is in the middle of the clear box, and the whole toy stands at the foot of its own."""
    box = layout.whole if region.cup is None else layout.clear
    zoom = min(box.width / (region.right - region.left), box.height / (region.top - region.bottom))
    zoom = int(zoom * 100) / 100  # so that regions of one size get the very same zoom, and share their sprites
    if region.cup is None:
        return Camera(box.at(0.5, 1), zoom)
    return Camera(box.centre - zoom * complex(region.left + region.right, -region.bottom - region.top) / 2, zoom)


class CameraRig:
    """It stays still under a hand, and while the toy swings it only ever pulls back. Each move ends exactly."""

    def __init__(self, geometry: Geometry, moment: Moment, layout: Layout, still: bool) -> None:
        """One that is `still` cuts, and never glides."""
        self._geometry, self._layout, self._still = geometry, layout, still
        self.region = region_in_focus(geometry, moment)
        self.camera = self._start = self._goal = camera_on(self.region, layout)
        self._glided_s = 0.0
        self._follower: FollowingCamera | None = None

    @property
    def moving(self) -> bool:
        return self.camera != self._goal

    def extremes(self, moment: Moment) -> tuple[Camera, Camera]:
        """On the whole toy, and on a cup."""
        whole, cup = whole_region(self._geometry, moment.poses), cup_region(self._geometry, moment.poses, (), 0)
        return camera_on(whole, self._layout), camera_on(cup, self._layout)

    def come_from(self, camera: Camera) -> None:
        """Begin where the scene before left off."""
        if not self._still:
            self.camera = self._start = camera

    def settle(self) -> None:
        """End the move now."""
        self.camera = self._start = self._goal

    def fit(self, layout: Layout) -> None:
        if layout != self._layout:
            self._layout, self._goal, self._follower = layout, camera_on(self.region, layout), None
            self.settle()

    def follow(self, moment: Moment, looking_in: bool, seconds: float) -> None:
        if moment.holding:
            self.settle()
            return
        if moment.fallen and not self._still:
            self._follow_fall(moment, seconds)
        else:
            self._aim(moment, region_in_focus(self._geometry, moment, looking_in))
        self._glided_s += seconds
        share = 1.0 if self._still else self._glided_s / (FALL_GLIDE_S if moment.fallen else GLIDE_S)
        self.camera = self._start.glide(self._goal, share)

    def _aim(self, moment: Moment, region: Region) -> None:
        goal = camera_on(region, self._layout)
        off = abs(goal.foot - self._goal.foot)
        if moment.busy and region.cup is not None:
            if self.region.cup is None or off < LOST * self._layout.clear.height:
                return
            region = whole_region(self._geometry, moment.poses, moment.state.where)
            goal = camera_on(region, self._layout)
        elif (moment.busy and goal.zoom > self._goal.zoom) or (goal.zoom == self._goal.zoom and off < SLACK):
            return
        self.region, self._start, self._goal, self._glided_s = region, self.camera, goal, 0.0

    def _follow_fall(self, moment: Moment, seconds: float) -> None:
        if self._follower is None:
            self.region, stage = whole_region(self._geometry, moment.poses), self._layout.stage
            room = Box(stage.x, self._layout.whole.y, stage.width, self._layout.whole.height)
            self._follower = FollowingCamera(self._geometry, camera_on(self.region, self._layout), room)
            self._start, self._glided_s = self.camera, 0.0
        self._goal = self._follower.follow(moment.poses, seconds)
