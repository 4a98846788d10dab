"""A person's real hand: the pointer and the keys steer a piece that is a body like any other."""

import cmath
import math

import numpy as np
import pygame

from archsim.base.errors import IllegalAction
from archsim.physics.bodies.hand import sag_cm
from archsim.render.art.close_up import CloseUp
from archsim.rules.actions import Place
from archsim.screen.ui.app import ARROWS, App
from archsim.table.live_game import LiveGame
from archsim.table.steering import Steering
from archsim.toy.position.placing import check_free
from archsim.toy.position.poses import frame_of, placed, seen_from
from archsim.toy.shape.plane import Floats

FINE = 0.2  # of every movement, while Shift is down
# A held arrow starts slowly, so that a tap is a nudge, and gathers speed only while the piece touches nothing.
KEY_CM_S, KEY_TOP_CM_S, KEY_GATHER_S = 0.9, 7.0, 0.6
TAP_CM, TAP_DEG, KEY_DEG_S, NOTCH_DEG = 0.02, 2.0, 110.0, 7.5
LONGEST_KEY_FRAME_S = 1 / 30
TURN_KEYS = {pygame.K_q: 1, pygame.K_e: -1}
DRAG_S, DRAG_UNITS = 0.35, 25  # a click that is shorter, or moves less, is no drag
DOUBLE_CLICK_S = 0.3
# A pointer that is further from the piece than this is moved onto it, and the news of that move takes a while.
NEAR_UNITS, POINTER_MOVED_S = 30, 0.1


class RealHand:
    """Until it is taken, the chosen piece waits over its cup's mouth, and time stands still."""

    def __init__(self, app: App, live: LiveGame, close_up: CloseUp) -> None:
        self._app, self._live, self._close_up = app, live, close_up
        self.across_cm, self.angle_deg = 0.0, 0.0  # of the waiting piece: in its cup's frame, and as it is seen
        self._pointer: complex | None = None  # where it last was, if that is known
        self._keys_s = 0.0
        self._taken_s = self._deaf_until_s = -math.inf  # on the window's clock
        self._dragged_from: complex | None = None  # where the hand was, while the button that took the piece is down
        self._waiting: tuple[object, Floats] | None = None

    @property
    def _gain(self) -> float:
        return FINE if pygame.K_LSHIFT in self._app.held else 1.0

    def waiting_pose(self, piece: int) -> Floats:
        """In the cup's mouth, or as far out as it must be to touch nothing."""
        key = piece, self.across_cm, self.angle_deg, len(self._live.game.steps)
        if not self._waiting or self._waiting[0] != key:
            self._waiting = key, self._clear_pose(piece)
        return self._waiting[1]

    def _clear_pose(self, piece: int) -> Floats:
        world, poses, cup = self._live.game.world, self._live.poses, self._live.game.state.compartment or 0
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
        cup_deg = float(self._live.poses.blocks[self._live.game.state.compartment or 0, 2])
        return Place(piece, round(self.across_cm, 1), None, 5 * round((self.angle_deg - cup_deg) / 5))

    def line_up_with(self, point: complex) -> None:
        cup = self._live.game.state.compartment or 0
        limit = float(self._live.game.world.geometry.blocks[cup].hull[2].real)
        self.across_cm = min(max(seen_from(self._live.poses.blocks[cup], point).real, -limit), limit)

    def dragged(self) -> bool:
        """Whether the button that took the piece was kept down to move it, so that lifting it means letting go."""
        start, steering, self._dragged_from = self._dragged_from, self._live.steering, None
        if start is None or not steering or self._app.clock_s - self._taken_s <= DRAG_S:
            return False
        return abs(steering.goal - start) * self._close_up.camera.zoom > DRAG_UNITS

    @property
    def just_taken(self) -> bool:
        """So that a double click does not drop the piece."""
        return self._app.clock_s - self._taken_s < DOUBLE_CLICK_S

    def line_up(self, place: Place) -> None:
        self.across_cm = place.across_cm
        self.angle_deg = place.angle_deg + float(self._live.poses.blocks[self._live.game.state.compartment or 0, 2])

    def take(self, piece: int, by_pointer: bool) -> None:
        """From over the cup's mouth or, in removal, from where it lies. Raises `IllegalAction`."""
        game = self._live.game
        if lifting := game.state.removal:
            x, y, angle_deg = self._live.poses.pieces[piece].tolist()
            # Below it by its sag, so that the hand starts by bearing nothing.
            cup, start = game.state.where[piece], complex(x, y - sag_cm(game.world.geometry, piece))
        else:
            x, y, angle_deg = self.waiting_pose(piece).tolist()
            cup, start = game.state.compartment or 0, complex(x, y)
        self._live.hold(Steering(piece, cup, start, angle_deg, lifting=lifting))
        self._pointer, self._keys_s = self._app.mouse if by_pointer else None, 0.0
        self._taken_s, self._dragged_from = self._app.clock_s, start if by_pointer else None
        # From elsewhere, the pointer could run out of window before the piece is down.
        on_piece = self._close_up.camera.on_stage(start)
        if abs(on_piece - self._app.mouse) > NEAR_UNITS and self._close_up.box.holds(on_piece):
            self._app.move_pointer(on_piece)
            self._deaf_until_s = self._app.clock_s + POINTER_MOVED_S

    def point(self, mouse: complex) -> None:
        """The hand moves as the pointer does, not to where it is."""
        steering, before, self._pointer = self._live.steering, self._pointer, mouse
        may_have_jumped = self._app.stalled or self._app.clock_s < self._deaf_until_s
        if before is not None and steering and not (may_have_jumped or steering.withdrawing):
            steering.goal += (mouse - before).conjugate() / self._close_up.camera.zoom * self._gain

    def lose_pointer(self) -> None:
        self._pointer = None

    def turn(self, degrees: float) -> None:
        if self._live.steering:
            self._live.steering.goal_deg += degrees * self._gain
        else:
            self.angle_deg = (self.angle_deg + degrees * self._gain) % 360

    def tap(self, key: int) -> None:
        """A key that is down for less than a frame still moves the hand."""
        if key in TURN_KEYS:
            self.turn(TAP_DEG * TURN_KEYS[key])
        elif self._live.steering:
            self._live.steering.goal += complex(ARROWS[key]).conjugate() * TAP_CM * self._gain

    def follow_keys(self, seconds: float) -> None:
        held, seconds = self._app.held, min(seconds, LONGEST_KEY_FRAME_S)
        self.turn(sum(way for key, way in TURN_KEYS.items() if key in held) * KEY_DEG_S * seconds)
        steering, grip = self._live.steering, self._live.poses.grip
        direction = sum(complex(way) for key, way in ARROWS.items() if key in held).conjugate()
        self._keys_s = self._keys_s + seconds if direction and grip and not grip.touching else 0.0
        if steering and direction and not steering.withdrawing:
            speed = KEY_CM_S + (KEY_TOP_CM_S - KEY_CM_S) * min(self._keys_s / KEY_GATHER_S, 1) ** 2
            steering.goal += cmath.rect(speed * self._gain * seconds, cmath.phase(direction))
