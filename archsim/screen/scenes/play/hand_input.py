"""Every source of a real hand's movement: pixels, keys and sticks in, centimetres and degrees out."""

import math

import pygame

from archsim.physics.bodies.hand import sag_cm
from archsim.render.art.camera import Camera
from archsim.render.paint.boxes import Box
from archsim.screen.scenes.play.shared_seat import SharedSeat
from archsim.screen.ui.app import App
from archsim.screen.ui.keyboard import ARROWS
from archsim.table.intents import MoveHand, Take, TurnPiece
from archsim.toy.geometry import Geometry

FINE = 0.2  # of every movement, while Shift is down
# A held arrow starts slowly, so that a tap is a nudge, and gathers speed only while the piece touches nothing.
KEY_CM_S, KEY_TOP_CM_S, KEY_GATHER_S = 0.9, 7.0, 0.6
# Down is slower, and slower still as the ring fills, or green would be over before anyone could stop.
KEY_DOWN_CM_S, KEY_EASING_WEIGHTS_S, EASING_BURDENS = 2.0, 0.7, (0.65, 2.0)
TAP_CM, TAP_DEG, KEY_DEG_S, NOTCH_DEG = 0.02, 2.0, 110.0, 7.5
# Half of the stick's travel is given to the speeds that earn praise.
STICK_EASING_CM_S, STICK_TOP_CM_S, TWIST_DEG_S = 1.0, 8.0, 150.0
LONGEST_KEY_FRAME_S = 1 / 30
TURN_KEYS = {pygame.K_q: 1, pygame.K_e: -1}
DRAG_S, DRAG_CM = 0.35, 0.5  # a click that is shorter, or moves less, is no drag
DOUBLE_CLICK_S = 0.3
ARRIVED_S = 0.6  # by then, a hand that is left alone has come to where it was sent


class HandInput:
    """The hand moves as the pointer does, not to where it is. Each source ends in `move` and `turn`."""

    def __init__(self, app: App, seat: SharedSeat, geometry: Geometry) -> None:
        self._app, self._seat, self._geometry = app, seat, geometry
        self._grasped = False  # the pointer steers the piece
        self._camera, self._bounds = Camera(0j, 1.0), Box(0, 0, 0, 0)
        self._sent_to, self._moved_s = 0j, -math.inf  # in the table's frame; times are on the window's clock
        self._pushed_s, self._taken_s = 0.0, -math.inf
        self._dragged_cm: complex | None = None  # while the button that took the piece is down

    @property
    def has_pointer(self) -> bool:
        return self._grasped and self._seat.moment.holding

    @property
    def just_taken(self) -> bool:
        """So that a double click does not drop the piece."""
        return self._app.clock_s - self._taken_s < DOUBLE_CLICK_S

    @property
    def _gain(self) -> float:
        return FINE if pygame.K_LSHIFT in self._app.held else 1.0

    def dragged(self) -> bool:
        """Whether the button that took the piece was kept down to move it, so that lifting it means letting go."""
        way_cm, self._dragged_cm = self._dragged_cm, None
        return way_cm is not None and self._app.clock_s - self._taken_s > DRAG_S and abs(way_cm) > DRAG_CM

    def take(self, camera: Camera, bounds: Box, by_pointer: bool) -> None:
        """The hand will not be sent out of the `bounds` on the stage."""
        self._seat.send(Take())
        self._camera, self._bounds, self._moved_s, self._pushed_s = camera, bounds, -math.inf, 0.0
        self.free_pointer() if self._app.pad.in_use else self.grasp_pointer()
        self._dragged_cm = 0j if by_pointer else None

    def grasp_pointer(self) -> None:
        self._grasped, self._taken_s = True, self._app.clock_s

    def free_pointer(self) -> None:
        self._grasped, self._dragged_cm = False, None

    def point(self, way: complex) -> None:
        """The pointer has moved this far on the stage. After a stall, that would be a yank."""
        if self.has_pointer and not self._app.stalled:
            self.move(way.conjugate() * self._app.memory.now.pointer_sensitivity / self._camera.zoom)

    def tap(self, key: int) -> None:
        """A key that is down for less than a frame still moves the hand."""
        if key in TURN_KEYS:
            self.turn(TAP_DEG * TURN_KEYS[key])
        else:
            self.move(complex(ARROWS[key]).conjugate() * TAP_CM)

    def follow_keys(self, seconds: float) -> None:
        held, seconds, grip = self._app.held, min(seconds, LONGEST_KEY_FRAME_S), self._seat.moment.poses.grip
        if turning := sum(way for key, way in TURN_KEYS.items() if key in held):
            self.turn(turning * KEY_DEG_S * seconds)
        direction = sum(complex(way) for key, way in ARROWS.items() if key in held).conjugate()
        self._pushed_s = self._pushed_s + seconds if direction and grip and not grip.touching else 0.0
        if direction:
            speed = KEY_CM_S + (KEY_TOP_CM_S - KEY_CM_S) * min(self._pushed_s / KEY_GATHER_S, 1) ** 2
            velocity = speed * direction / abs(direction)
            self.move(seconds * complex(velocity.real, max(velocity.imag, -self._fastest_down_cm_s())))

    def _fastest_down_cm_s(self) -> float:
        meter, grip = self._seat.moment.meter, self._seat.moment.poses.grip
        if meter and grip and meter.borne > EASING_BURDENS[0] and meter.burden < EASING_BURDENS[1]:
            return KEY_EASING_WEIGHTS_S * sag_cm(self._geometry, grip.piece)
        return KEY_DOWN_CM_S

    def stick_way(self, seconds: float) -> complex:
        """How far the gamepad's stick sends a hand in this frame, with y up."""
        tilt = self._app.pad.stick.conjugate()
        speed = STICK_EASING_CM_S + (STICK_TOP_CM_S - STICK_EASING_CM_S) * abs(tilt) ** 3
        return tilt * speed * self._app.memory.now.pointer_sensitivity * min(seconds, LONGEST_KEY_FRAME_S)

    def follow_twist(self, seconds: float) -> None:
        if twist := self._app.pad.twist:
            self.turn(twist * abs(twist) * TWIST_DEG_S * min(seconds, LONGEST_KEY_FRAME_S))

    def turn(self, degrees: float) -> None:
        self._seat.stream(TurnPiece(degrees * self._gain))

    def move(self, way_cm: complex) -> None:
        """With y up. It does nothing unless a piece is held."""
        moment, now_s = self._seat.moment, self._app.clock_s
        if not (moment.holding and moment.poses.grip):
            return
        # A hand whose piece is held back does not get to where it was sent.
        if moment.poses.grip.touching or now_s - self._moved_s > ARRIVED_S:
            self._sent_to = complex(*moment.poses.grip.pose[:2])
        way_cm = self._kept_in_bounds(way_cm * self._gain)
        self._sent_to, self._moved_s = self._sent_to + way_cm, now_s
        self._seat.stream(MoveHand(way_cm.real, way_cm.imag))
        if self._dragged_cm is not None:
            self._dragged_cm += way_cm

    def _kept_in_bounds(self, way_cm: complex) -> complex:
        start, end = (self._camera.on_stage(self._sent_to + way) for way in (0, way_cm))
        box = self._bounds
        x = min(max(end.real, min(box.x, start.real)), max(box.right, start.real))
        y = min(max(end.imag, min(box.y, start.imag)), max(box.bottom, start.imag))
        return self._camera.in_world(complex(x, y)) - self._sent_to
