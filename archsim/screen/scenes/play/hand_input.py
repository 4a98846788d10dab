"""The pointer and the keys as movements of a real hand: pixels and presses in, centimetres and degrees out."""

import cmath
import math

import pygame

from archsim.render.art.close_up import CloseUp
from archsim.screen.scenes.play.shared_seat import SharedSeat
from archsim.screen.ui.app import ARROWS, App
from archsim.table.intents import MoveHand, Take, TurnPiece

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


class HandInput:
    """The hand moves as the pointer does, not to where it is."""

    def __init__(self, app: App, seat: SharedSeat, close_up: CloseUp) -> None:
        self._app, self._seat, self._close_up = app, seat, close_up
        self._pointer: complex | None = None  # where it last was, if that is known
        self._keys_s = 0.0
        self._taken_s = self._deaf_until_s = -math.inf  # on the window's clock
        self._dragged_cm: complex | None = None  # while the button that took the piece is down

    @property
    def _gain(self) -> float:
        return FINE if pygame.K_LSHIFT in self._app.held else 1.0

    @property
    def just_taken(self) -> bool:
        """So that a double click does not drop the piece."""
        return self._app.clock_s - self._taken_s < DOUBLE_CLICK_S

    def dragged(self) -> bool:
        """Whether the button that took the piece was kept down to move it, so that lifting it means letting go."""
        way_cm, self._dragged_cm = self._dragged_cm, None
        if way_cm is None or self._app.clock_s - self._taken_s <= DRAG_S:
            return False
        return abs(way_cm) * self._close_up.camera.zoom > DRAG_UNITS

    def take(self, by_pointer: bool) -> None:
        self._seat.send(Take())
        if not (grip := self._seat.moment.poses.grip):
            return
        self._pointer, self._keys_s = self._app.mouse if by_pointer else None, 0.0
        self._taken_s, self._dragged_cm = self._app.clock_s, 0j if by_pointer else None
        # From elsewhere, the pointer could run out of window before the piece is down.
        on_piece = self._close_up.camera.on_stage(complex(*grip.pose[:2]))
        if abs(on_piece - self._app.mouse) > NEAR_UNITS and self._close_up.box.holds(on_piece):
            self._app.move_pointer(on_piece)
            self._deaf_until_s = self._app.clock_s + POINTER_MOVED_S

    def point(self, mouse: complex) -> None:
        before, self._pointer = self._pointer, mouse
        may_have_jumped = self._app.stalled or self._app.clock_s < self._deaf_until_s
        if before is not None and not may_have_jumped:
            self._move((mouse - before).conjugate() / self._close_up.camera.zoom)

    def lose_pointer(self) -> None:
        self._pointer = None

    def turn(self, degrees: float) -> None:
        self._seat.stream(TurnPiece(degrees * self._gain))

    def tap(self, key: int) -> None:
        """A key that is down for less than a frame still moves the hand."""
        if key in TURN_KEYS:
            self.turn(TAP_DEG * TURN_KEYS[key])
        elif self._seat.moment.holding:
            self._move(complex(ARROWS[key]).conjugate() * TAP_CM)

    def follow_keys(self, seconds: float) -> None:
        held, seconds, moment = self._app.held, min(seconds, LONGEST_KEY_FRAME_S), self._seat.moment
        if turning := sum(way for key, way in TURN_KEYS.items() if key in held):
            self.turn(turning * KEY_DEG_S * seconds)
        grip = moment.poses.grip
        direction = sum(complex(way) for key, way in ARROWS.items() if key in held).conjugate()
        self._keys_s = self._keys_s + seconds if direction and grip and not grip.touching else 0.0
        if moment.holding and direction:
            speed = KEY_CM_S + (KEY_TOP_CM_S - KEY_CM_S) * min(self._keys_s / KEY_GATHER_S, 1) ** 2
            self._move(cmath.rect(speed * seconds, cmath.phase(direction)))

    def _move(self, way_cm: complex) -> None:
        way_cm *= self._gain
        self._seat.stream(MoveHand(way_cm.real, way_cm.imag))
        if self._dragged_cm is not None:
            self._dragged_cm += way_cm
