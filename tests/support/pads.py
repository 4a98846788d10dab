"""A player who has only a gamepad. It is SDL's virtual one where that can be reached, and else posted events."""

import ctypes
from pathlib import Path

import pygame
import pytest
from window import Person

from archsim.screen.ui.gamepad import BUTTONS

NAMED = {name: button for button, (_, name) in BUTTONS.items()}
WAYS = {"←": -1, "→": 1, "↑": -1j, "↓": 1j}


class PadPlayer(Person):
    """Posts what SDL would."""

    def button(self, name, down, pad=7):
        kind = pygame.CONTROLLERBUTTONDOWN if down else pygame.CONTROLLERBUTTONUP
        self.post(kind, instance_id=pad, button=NAMED[name])

    def axis(self, axis, share, pad=7):
        self.post(pygame.CONTROLLERAXISMOTION, instance_id=pad, axis=axis, value=round(32767 * share))

    def tap(self, *names):
        for name in names:
            self.button(name, True)
            self.button(name, False)
            self.app.frame(0)

    def tilt(self, way, frames=1):
        self.axis(pygame.CONTROLLER_AXIS_LEFTX, complex(way).real)
        self.axis(pygame.CONTROLLER_AXIS_LEFTY, complex(way).imag)
        self.pass_frames(frames)

    def choose(self, label):
        """Walk to a button by the shortest way, and press A."""
        app = self.app
        start, goal = app.focus, app.buttons[self.labels().index(label)].box.centre
        routes, ahead = {start: []}, [start]
        for at in ahead:
            for name, way in WAYS.items():
                app.focus = at
                taken = at is None and any(button.key == BUTTONS[NAMED[name]][0] for button in app.buttons)
                if not taken:
                    app._move_focus(next((button for button in app.buttons if button.box.centre == at), None), way)
                if app.focus not in routes:
                    routes[app.focus] = [*routes[at], name]
                    ahead.append(app.focus)
        app.focus = start
        self.tap(*routes[goal])
        assert app.focus == goal
        self.tap("A")


class VirtualPad:
    """A device inside SDL, so that its mapping, its events and its hot-plugging are the real ones."""

    def __init__(self):
        package = Path(pygame.__file__).parent
        places = [package, package / ".dylibs", *package.parent.glob("pygame*.libs")]
        found = [path for place in places for name in ("libSDL2-2*", "SDL2.dll") for path in place.glob(name)]
        if not found:
            pytest.skip("pygame has no SDL of its own")
        self._sdl = sdl = ctypes.CDLL(str(found[0]))
        sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")  # a dummy window never has the focus
        sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self._index = sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)  # a game controller, with its axes and buttons
        assert self._index >= 0
        self._stick = ctypes.c_void_p(sdl.SDL_JoystickOpen(self._index))

    def button(self, name, down):
        self._sdl.SDL_JoystickSetVirtualButton(self._stick, NAMED[name], down)

    def axis(self, axis, share):
        self._sdl.SDL_JoystickSetVirtualAxis(self._stick, axis, ctypes.c_int16(round(32767 * share)))

    def unplug(self):
        self._sdl.SDL_JoystickDetachVirtual(self._index)
