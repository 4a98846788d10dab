"""A hand that is steered as it goes: where the player wants it becomes a path, sixty points a second."""

import cmath
import math

from archsim.physics.bodies.hand import sag_cm
from archsim.toy.position.contents import Contents
from archsim.toy.position.paths import HandPath
from archsim.toy.position.poses import Poses, seen_from
from archsim.toy.shape.plane import distance_to

POINTS_A_SECOND = 60
# Each point closes this share of the gap to the goal, which hides the steps of pixels and of a wheel's notches.
SMOOTHING = 0.45
TOP_SPEED_CM_S, TOP_TURN_DEG_S = 45.0, 540.0
WITHDRAW_CM_S = 9.0
CAUGHT_S = 3.0  # a piece that is not out after this long is stuck
CLEAR_CM = 0.3  # beyond its cup's reach, so that it is surely put away
# A hand gets this far beyond a piece that is held back, and then presses with the weight of five. A heavy one has more.
LEASH_CM, LEASH_DEG = 2.0, 55.0


class Steering:
    """`goal` and `goal_deg` are in the table's frame. The path moves towards them, and never jumps.

    The hand cannot be sent further than `arm_cm` from its start.
    """

    def __init__(self, piece: int, cup: int, start: complex, angle_deg: float, arm_cm: float, *, lifting: bool) -> None:
        self.piece, self.cup, self.lifting = piece, cup, lifting
        self._start, self._arm_cm = start, arm_cm
        self.goal, self.goal_deg = start, angle_deg
        self.path = HandPath((0.0, start.real, start.imag, angle_deg))
        self.caught = False  # the last withdrawal failed
        self._position, self._angle_deg = start, angle_deg
        self._withdrawing_s: float | None = None

    @property
    def withdrawing(self) -> bool:
        return self._withdrawing_s is not None

    def move(self, by_cm: complex) -> None:
        if not self.withdrawing:
            self.goal = self._start + _within(self.goal + by_cm - self._start, self._arm_cm)

    def turn(self, degrees: float) -> None:
        self.goal_deg += degrees

    def withdraw(self) -> None:
        """Take the piece out along its cup's axis, and away."""
        self._withdrawing_s, self.caught = self._withdrawing_s or 0.0, False

    def let_go(self) -> None:
        self.path.close()

    def is_out_of_reach(self, contents: Contents, poses: Poses, by_cm: float = 0.0) -> bool:
        local = seen_from(poses.blocks[self.cup], complex(*poses.pieces[self.piece, :2]))
        reach = contents.geometry.toy.play.reach_cm + by_cm
        return (
            not contents.geometry.blocks[self.cup].holds(local) and distance_to(contents.edges(self.cup), local) > reach
        )

    def extend(self, contents: Contents, poses: Poses) -> None:
        """Add the next point; or open the hand, if it has carried the piece off."""
        if (self.lifting or self.withdrawing) and self.is_out_of_reach(contents, poses, CLEAR_CM):
            self.let_go()
            return
        self._keep_near(poses, max(LEASH_CM, 2.5 * sag_cm(contents.geometry, self.piece)))
        top_speed = TOP_SPEED_CM_S
        if self._withdrawing_s is not None:
            top_speed, piece = WITHDRAW_CM_S, complex(*poses.pieces[self.piece, :2])
            self.goal = piece + cmath.rect(1.2, math.radians(poses.blocks[self.cup, 2] + 90))
            self._withdrawing_s += 1 / POINTS_A_SECOND
            if self._withdrawing_s > CAUGHT_S:
                self.goal, self._withdrawing_s, self.caught = piece, None, True
        self._position += _step(self.goal - self._position, top_speed)
        self._angle_deg += _step(self.goal_deg - self._angle_deg, TOP_TURN_DEG_S).real
        # Rounded, to keep records small and to let a still hand be stored as one pause.
        pose = round(self._position.real, 3), round(self._position.imag, 3), round(self._angle_deg, 1)
        self.path.append((round(len(self.path) / POINTS_A_SECOND, 4), *pose))

    def _keep_near(self, poses: Poses, leash_cm: float) -> None:
        """Forget the way that a held-back piece cannot go, or the player would have to come all of it back."""
        if not (poses.grip and poses.grip.touching):
            return
        x, y, angle_deg = poses.pieces[self.piece].tolist()
        piece = complex(x, y)
        if abs(self._position - piece) > leash_cm:
            self.goal = piece + _within(self.goal - piece, leash_cm)
        # The piece's own angle may be whole turns from the path's.
        angle_deg += 360 * round((self._angle_deg - poses.grip.pose[2]) / 360)
        if abs(self._angle_deg - angle_deg) > LEASH_DEG:
            self.goal_deg = angle_deg + _within(self.goal_deg - angle_deg, LEASH_DEG).real


def _step(gap: complex, top_speed: float) -> complex:
    return _within(gap * SMOOTHING, top_speed / POINTS_A_SECOND)


def _within(gap: complex, longest: float) -> complex:
    return gap if abs(gap) <= longest else gap * longest / abs(gap)
