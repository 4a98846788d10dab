"""A game's fall as a show: its pace, its camera and its flourishes."""

from dataclasses import replace

import numpy as np

from archsim.render.art.painter import Painter
from archsim.render.films import flourishes
from archsim.render.films.clip import SHOT_S
from archsim.render.films.framing import Framing, standing_extent
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.theme import Colour
from archsim.table.moment import FallTrail
from archsim.toy.geometry import Geometry
from archsim.toy.position.poses import Poses

# Times are from the moment at which the fall was certain. The cups have all landed about 0.4 s after it.
SPEEDS = {-0.6: 1.0, -0.25: 0.5, -0.05: 0.2, 0.3: 0.22, 0.5: 0.6, 0.8: 1.2}
BEGINS_S, SPENT_S = -0.3, 0.6  # of the part that is worth waiting for


class SlowMotion:
    """Shots may be fractions: poses between two are blended, or slow motion would stutter."""

    def __init__(self, geometry: Geometry, fall: FallTrail, framing: Framing | None = None) -> None:
        self.fall, self._geometry = fall, geometry
        self.last_shot = len(fall.poses) - 1
        self.framing = framing or Framing(geometry, standing_extent(geometry, [self.poses(self.shot_at(-0.5))]), fall)
        self._sparkles = flourishes.sparkles_of(geometry, fall)

    def shot_at(self, seconds: float) -> float:
        return min(max(self.fall.fallen_at + seconds / SHOT_S, 0), self.last_shot)

    def after(self, shot: float, seconds: float) -> float:
        """The shot that is due when this one has been watched for so long."""
        speed = float(np.interp((shot - self.fall.fallen_at) * SHOT_S, list(SPEEDS), list(SPEEDS.values())))
        return min(shot + speed * seconds / SHOT_S, self.last_shot)

    def poses(self, shot: float) -> Poses:
        whole, share = divmod(max(shot, 0), 1)
        old, new = (self.fall.poses[min(int(whole) + on, self.last_shot)] for on in (0, 1))
        if not share:
            return old
        return replace(
            old,
            base=old.base + (new.base - old.base) * share,
            blocks=old.blocks + (new.blocks - old.blocks) * share,
            pieces=old.pieces + np.nan_to_num(new.pieces - old.pieces) * share,
        )

    def draw(self, canvas: Canvas, painter: Painter, shot: float, glove: Colour, plain: bool = False) -> None:
        """As the painter's camera sees it. A `plain` picture has no flourishes."""
        poses, view = self.poses(shot), (canvas, painter.camera, self._geometry)
        if not plain and self.fall.fallen_at < shot < self.last_shot:
            flourishes.draw_streaks(*view, poses, self.poses(shot - flourishes.STREAK_S / SHOT_S))
        painter.draw(canvas, poses)
        painter.hand(canvas, poses, glove)
        if plain or shot >= self.last_shot:
            return
        flourishes.draw_sparkles(*view, self._sparkles, shot)
        if self.shot_at(BEGINS_S) <= shot <= self.shot_at(flourishes.RING_AFTER_S):
            flourishes.mark_joint(*view, poses, self.fall.joint)
