"""A person's real hand, up to the moment at which it takes its piece and is steered."""

import math

import numpy as np

from archsim.base.errors import IllegalAction
from archsim.physics.bodies.hand import sag_cm
from archsim.rules.actions import Place
from archsim.table.focus import close_up_cm
from archsim.table.hands.steering import Steering
from archsim.table.live_game import LiveGame
from archsim.toy.position.placing import check_free
from archsim.toy.position.poses import frame_of, placed, seen_from
from archsim.toy.shape.plane import Floats

ARM = 1.25  # how far a hand goes, in widths of the close-up of a cup: about to the corners of a wide window


class RealHand:
    """Until it is taken, the picked piece waits over its cup's mouth, and time stands still."""

    def __init__(self, live: LiveGame) -> None:
        self._live = live
        self.across_cm, self.angle_deg = 0.0, 0.0  # of the waiting piece: in its cup's frame, and as it is seen
        self._waiting: tuple[object, Floats] | None = None

    def waiting_pose(self, piece: int) -> Floats:
        """In the cup's mouth, or as far out as it must be to touch nothing."""
        key = piece, self.across_cm, self.angle_deg, len(self._live.game.steps)
        if not self._waiting or self._waiting[0] != key:
            self._waiting = key, self._clear_pose(piece)
        return self._waiting[1]

    def _clear_pose(self, piece: int) -> Floats:
        world, poses, cup = self._live.game.world, self._live.poses, self._live.game.state.chosen_compartment
        frames = [frame_of(pose) for pose in (poses.base, *poses.blocks)]
        up = max(world.geometry.blocks[cup].height, float(world.contents.edges(cup)[0].imag.max())) + 0.2
        while True:
            at = complex(placed(np.array([complex(self.across_cm, up)]), poses.blocks[cup])[0])
            try:
                check_free(world.contents, frames, piece, at, math.radians(self.angle_deg))
            except IllegalAction:
                if at.imag < 0 or up > 500:  # a cup that faces the table; taking the piece is refused with the reason
                    break
                up += 0.15
            else:
                break
        return np.array([at.real, at.imag, self.angle_deg])

    def waiting_place(self, piece: int) -> Place:
        """The steady hand's placement from where the piece waits, for a forecast."""
        cup_deg = float(self._live.poses.blocks[self._live.game.state.chosen_compartment, 2])
        return Place(piece, round(self.across_cm, 1), None, 5 * round((self.angle_deg - cup_deg) / 5))

    def line_up_with(self, point: complex) -> None:
        cup = self._live.game.state.chosen_compartment
        limit = float(self._live.game.world.geometry.blocks[cup].hull[2].real)
        self.across_cm = min(max(seen_from(self._live.poses.blocks[cup], point).real, -limit), limit)

    def line_up(self, place: Place) -> None:
        self.across_cm = place.across_cm
        self.angle_deg = place.angle_deg + float(self._live.poses.blocks[self._live.game.state.chosen_compartment, 2])

    def turn(self, degrees: float) -> None:
        self.angle_deg = (self.angle_deg + degrees) % 360

    def take(self, piece: int) -> Steering:
        """From over the cup's mouth or, in removal, from where it lies."""
        game = self._live.game
        arm_cm = ARM * close_up_cm(game.world.geometry)
        if not game.state.removal:
            x, y, angle_deg = self.waiting_pose(piece).tolist()
            return Steering(piece, game.state.chosen_compartment, complex(x, y), angle_deg, arm_cm, lifting=False)
        x, y, angle_deg = self._live.poses.pieces[piece].tolist()
        # The hand starts below the piece by its sag, so that it bears nothing at first.
        start = complex(x, y - sag_cm(game.world.geometry, piece))
        return Steering(
            piece, game.state.where[piece], start, angle_deg, arm_cm + 2 * game.toy.play.reach_cm, lifting=True
        )
