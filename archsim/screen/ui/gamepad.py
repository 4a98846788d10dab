"""Gamepads, by SDL's standard mapping: buttons become keys, sticks stay analogue, and the one in use rumbles."""

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

import pygame

from archsim.screen.ui.drivers import drivers_silenced
from archsim.screen.ui.keyboard import ARROWS, Keyboard

if TYPE_CHECKING:
    from pygame._sdl2.controller import Controller

BUTTONS = {  # the key that each stands for, and its name
    pygame.CONTROLLER_BUTTON_A: (pygame.K_RETURN, "A"),
    pygame.CONTROLLER_BUTTON_B: (pygame.K_ESCAPE, "B"),
    pygame.CONTROLLER_BUTTON_X: (pygame.K_BACKSPACE, "X"),
    pygame.CONTROLLER_BUTTON_Y: (pygame.K_h, "Y"),
    pygame.CONTROLLER_BUTTON_BACK: (pygame.K_b, "Select"),
    pygame.CONTROLLER_BUTTON_START: (pygame.K_MENU, "Start"),
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: (pygame.K_PAGEUP, "LB"),
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: (pygame.K_PAGEDOWN, "RB"),
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: (pygame.K_LEFT, "←"),
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: (pygame.K_RIGHT, "→"),
    pygame.CONTROLLER_BUTTON_DPAD_UP: (pygame.K_UP, "↑"),
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: (pygame.K_DOWN, "↓"),
}
BUTTON_NAMES = dict(BUTTONS.values())  # by key
PAD_EVENTS = (
    pygame.CONTROLLERAXISMOTION,
    pygame.CONTROLLERBUTTONDOWN,
    pygame.CONTROLLERBUTTONUP,
    pygame.CONTROLLERDEVICEADDED,
    pygame.CONTROLLERDEVICEREMOVED,
)
FULL_TILT, DEAD_ZONE = 32767, 0.2
ARROW_DOWN, ARROW_UP = 0.6, 0.35  # The stick presses an arrow at the one tilt, and releases it at the other.
REPEAT_AFTER_S, REPEAT_EVERY_S = 0.4, 0.13
RUMBLE_MS, RENEW_S = 150, 0.05  # Each rumble runs out by itself, so a stall cannot leave the motors on.
_STICK = -1  # its place among the buttons


class Rumble(NamedTuple):
    """The strength of the two motors, from 0 to 1."""

    heavy: float = 0.0
    light: float = 0.0


class Gamepad:
    """All pads serve the one seat, and the last that was touched has the say."""

    def __init__(self) -> None:
        self.in_use = False  # it was touched more lately than the keyboard and the mouse
        self.keys = Keyboard(REPEAT_AFTER_S, REPEAT_EVERY_S)
        self._pads: dict[int, Controller] = {}  # by SDL's instance id
        self._active: int | None = None
        self._axes: dict[int, float] = {}
        self._arrow: int | None = None  # that the stick is pressing
        self._started, self._listening = False, True
        self._renew_in_s: float | None = None  # None while the motors are off

    @property
    def held(self) -> set[int]:
        """The buttons that are down, as keys."""
        return self.keys.held - {self._arrow}

    @property
    def stick(self) -> complex:
        """The left one, with y down. Its length is 0 in the dead zone, and grows from there to 1."""
        return _past_dead_zone(self._tilt)

    @property
    def twist(self) -> float:
        """From the triggers and the right stick: from -1 to 1, anticlockwise."""
        axes = pygame.CONTROLLER_AXIS_TRIGGERLEFT, pygame.CONTROLLER_AXIS_TRIGGERRIGHT, pygame.CONTROLLER_AXIS_RIGHTX
        left, right, stick = (_past_dead_zone(self._axes.get(axis, 0)).real for axis in axes)
        return min(max(left - right - stick, -1), 1)

    @property
    def _tilt(self) -> complex:
        return complex(self._axes.get(pygame.CONTROLLER_AXIS_LEFTX, 0), self._axes.get(pygame.CONTROLLER_AXIS_LEFTY, 0))

    def start(self) -> None:
        """Look for pads, once. Where SDL cannot, there are none."""
        if self._started:
            return
        self._started = True
        with suppress(pygame.error, ImportError), drivers_silenced():
            from pygame._sdl2 import controller

            controller.init()
            for index in range(controller.get_count()):
                self._open(index)

    def close(self) -> None:
        self.rumble(Rumble(), 0)
        for instance in list(self._pads):
            self._forget(instance)

    def listen(self, listening: bool) -> None:
        """A window without the focus leaves the pad to other programs."""
        self._listening = listening
        if not listening:
            self._release_all()

    def handle(self, event: pygame.event.Event, steering: bool) -> int | None:
        """The key that has gone down, if any. While it is `steering`, the stick presses no arrows."""
        if event.type == pygame.CONTROLLERDEVICEADDED:
            self._open(event.device_index)
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._forget(event.instance_id)
        elif self._has_the_say(event):
            if event.type == pygame.CONTROLLERAXISMOTION:
                self._axes[event.axis] = event.value / FULL_TILT
                return self._follow_stick(steering)
            if event.type == pygame.CONTROLLERBUTTONUP:
                self.keys.lift(event.button)
            elif event.button in BUTTONS:
                return self.keys.hold(event.button, BUTTONS[event.button][0])
        return None

    def rumble(self, wanted: Rumble, seconds: float) -> None:
        """Call it in every frame."""
        pad = None if self._active is None else self._pads.get(self._active)
        if pad is None:
            return
        with suppress(pygame.error):  # not every pad has motors
            if any(wanted) and self.in_use and self._listening:
                self._renew_in_s = (self._renew_in_s or 0) - seconds
                if self._renew_in_s <= 0:
                    self._renew_in_s = RENEW_S
                    pad.rumble(*wanted, RUMBLE_MS)
            elif self._renew_in_s is not None:
                self._renew_in_s = None
                pad.stop_rumble()

    def _has_the_say(self, event: pygame.event.Event) -> bool:
        """A pad that lies on the table with a drifting stick takes nothing over."""
        touched = event.type == pygame.CONTROLLERBUTTONDOWN or abs(getattr(event, "value", 0)) > ARROW_UP * FULL_TILT
        if touched and self._listening:
            if event.instance_id != self._active:
                self._release_all()
            self._active, self.in_use = event.instance_id, True
        return self._listening and self.in_use and event.instance_id == self._active

    def _follow_stick(self, steering: bool) -> int | None:
        along = {key: (self._tilt / way).real for key, way in ARROWS.items()}
        if self._arrow is not None and along[self._arrow] > ARROW_UP:
            return None
        self.keys.lift(_STICK)
        furthest = max(along, key=along.__getitem__)
        self._arrow = furthest if along[furthest] > ARROW_DOWN else None
        return None if steering or self._arrow is None else self.keys.hold(_STICK, self._arrow)

    def put_down(self) -> None:
        """The keyboard or the mouse has taken over."""
        self.in_use = False
        self._release_all()

    def _release_all(self) -> None:
        self.rumble(Rumble(), 0)
        self.keys.release_all()
        self._axes, self._arrow = {}, None

    def _open(self, index: int) -> None:
        with suppress(pygame.error, ImportError), drivers_silenced():  # it may be gone again already
            from pygame._sdl2 import controller

            if controller.is_controller(index):
                pad = controller.Controller(index)
                self._pads[pad.as_joystick().get_instance_id()] = pad

    def _forget(self, instance: int) -> None:
        if instance == self._active:
            self.put_down()
            self._active = None
        if pad := self._pads.pop(instance, None):
            with suppress(pygame.error):
                pad.quit()


def _past_dead_zone(tilt: complex) -> complex:
    length = abs(tilt)
    return tilt / length * min((length - DEAD_ZONE) / (1 - DEAD_ZONE), 1) if length > DEAD_ZONE else 0j
