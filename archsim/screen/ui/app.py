"""The frame loop, which hands input to the scene that is on and to its buttons."""

import gc
import sys
from collections.abc import Callable

import pygame

from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.ui.buttons import Button, draw_button, draw_key_cap, key_name
from archsim.screen.ui.gamepad import BUTTON_NAMES, PAD_EVENTS, Gamepad, Rumble
from archsim.screen.ui.keyboard import ARROWS, Keyboard
from archsim.screen.ui.pad_words import for_pad
from archsim.screen.ui.sound import Sounds
from archsim.screen.ui.window import Window
from archsim.table.memory import Memory

MAX_FRAME_S = 0.1  # after a stall, the picture runs late rather than jumping ahead
CONFIRM = (pygame.K_RETURN, pygame.K_SPACE)
NUDGE_PX = 3  # a mouse that moves no further has been jogged, and does not take over from a gamepad
_PRESSES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.CONTROLLERBUTTONDOWN)
_MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
_POINTER_LOSSES = (pygame.WINDOWLEAVE, pygame.WINDOWFOCUSLOST, pygame.WINDOWRESIZED, pygame.WINDOWSIZECHANGED)


class Scene:
    """What fills the window; this one is empty. It declares its buttons afresh each time that it draws."""

    typing = False  # letters go to a text field, not to shortcuts

    def __init__(self, app: "App") -> None:
        self.app = app

    @property
    def captures_pointer(self) -> bool:
        """Whether the pointer is hidden and kept in the window. The scene then gets all its events, buttons none."""
        return False

    @property
    def steers(self) -> bool:
        """Whether it follows the gamepad's stick by itself. Otherwise the stick presses the arrows."""
        return False

    @property
    def rumble(self) -> Rumble:
        return Rumble()

    def update(self, seconds: float) -> None:
        """Let time pass."""

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop()

    def key(self, key: int) -> bool:
        """Handle a key, before the buttons are asked; say whether it was used."""
        return False

    def repeats(self, key: int) -> bool:
        """Whether a key acts again and again while it is held. Only movement and typing should."""
        if self.typing:
            return key == pygame.K_BACKSPACE
        return (key in ARROWS or key == pygame.K_TAB) and all(button.key != key for button in self.app.buttons)

    def pointer(self, event: pygame.event.Event) -> None:
        """Handle a mouse event that no button took."""

    def pointer_lost(self) -> None:
        """The pointer left, or the window lost the focus or changed size."""

    def typed(self, text: str) -> None:
        """Take text from the keyboard."""

    def stop_typing(self) -> None:
        """The mouse was clicked."""

    def close(self) -> None:
        """The window is closing."""


class Background:
    """What goes on behind every scene; this one does nothing."""

    def update(self, seconds: float) -> None:
        """Called in every frame, after the scene's own."""

    def close(self) -> None:
        """The window is closing."""


class App:
    """Owns the window, and passes its frames and its input to the scene that is on."""

    def __init__(self, size: tuple[int, int] | None = None, memory: Memory | None = None) -> None:
        self._window = Window(size)
        sys.setswitchinterval(0.0002)  # a thinking bot must hand the interpreter back promptly
        gc.freeze()  # or a full collection of all that is imported would now and then cost a frame
        self.sounds, self.memory = Sounds(), memory or Memory()
        self.sounds.volume = self.memory.now.volume
        self.scene, self.background = Scene(self), Background()
        self._fit_canvas()
        self.running = True
        self.clock_s = 0.0
        self.stalled = False  # this frame or the last came late, so the pointer may have jumped
        self.mouse = -1000 - 1000j
        self.buttons: list[Button] = []
        self.focus: complex | None = None  # the centre of the button that has it
        self._text_field: Box | None = None
        self._keyboard, self.pad = Keyboard(), Gamepad()
        self._last_frame_late = False
        self._toggle_asked = False  # of full screen
        self._pointer_present = False

    @property
    def held(self) -> set[int]:
        """The keys that are down, as `keyboard.meant_key` names them: either Shift is K_LSHIFT. A pad's count too."""
        return self._keyboard.held | self.pad.held

    def worded(self, advice: str) -> str:
        """For whatever the player last used."""
        return for_pad(advice) if self.pad.in_use else advice

    def show(self, scene: Scene) -> None:
        self.scene, self.focus, self.buttons = scene, None, []
        self._fit_canvas()
        self._keyboard.stop_repeating()
        self.pad.keys.stop_repeating()

    def quit(self) -> None:
        self.running = False

    def run(self) -> None:
        clock = pygame.time.Clock()
        try:
            while self.running:
                self.frame(clock.tick(60) / 1000)
        finally:
            self.pad.close()
            self.scene.close()
            self.background.close()
            self.memory.flush()
            pygame.display.quit()

    def frame(self, seconds: float) -> None:
        captured = False  # if anything goes wrong, the pointer is given back first
        try:
            self._play_frame(seconds)
            captured = self.scene.captures_pointer
        finally:
            self._window.capture_pointer(captured)

    def _play_frame(self, seconds: float) -> None:
        late = seconds > MAX_FRAME_S
        self.stalled, self._last_frame_late = late or self._last_frame_late, late
        seconds = min(seconds, MAX_FRAME_S)
        changed = False
        for event in pygame.event.get():
            if changed and event.type in _PRESSES:
                self._draw()  # so that this press meets the buttons as the last one left them
            changed |= self._handle(event)
        self._toggle_if_asked()
        for keys in (self._keyboard, self.pad.keys):
            repeated = keys.repeat(seconds)
            if repeated is not None and self.scene.repeats(repeated):
                self._key(repeated, pygame.K_LSHIFT in self.held)
        self.clock_s += seconds
        self.scene.update(seconds)
        self.background.update(seconds)
        self.pad.rumble(self.scene.rumble, seconds)
        self._draw()
        pygame.display.flip()
        self.pad.start()  # only now, so that the first picture never waits for a driver

    def button(
        self,
        box: Box,
        label: str,
        press: Callable[[], object],
        key: int | None = None,
        *,
        primary: bool = False,
        on: bool = False,
        enabled: bool = True,
        size: float = 17,
        named: bool = True,
        note: str = "",
        words: Box | None = None,
        colour: theme.Colour | None = None,
    ) -> None:
        """Draw a button, which works until the next drawing. If it is `named`, pointing at it shows its key.

        A `note` is a smaller line under the label. `words` is the part of the box that holds both, if not all of it.
        """
        button = Button(box, label, press, key, primary, note, words, colour)
        if enabled:
            self.buttons.append(button)
        hovered, focused = self._pointer_present and box.holds(self.mouse), self.focus == box.centre
        draw_button(self.canvas, button, size, on=on, enabled=enabled, hovered=hovered, focused=focused)
        if enabled and self.pad.in_use:
            confirms = self.focus is None and (primary or key == pygame.K_RETURN)
            name = "" if key is None or key == pygame.K_RETURN else BUTTON_NAMES.get(key, "")
            draw_key_cap(self.canvas, "A" if confirms else name, box)
        elif enabled and key is not None and named and (hovered or focused):
            draw_key_cap(self.canvas, key_name(key), box)

    def hotspot(self, box: Box, label: str, press: Callable[[], object], key: int | None = None) -> bool:
        """A button that the scene draws for itself. Says whether the pointer is over it."""
        self.buttons.append(Button(box, label, press, key))
        if self.focus == box.centre:
            self.canvas.panel(box.grown(4), theme.WHITE, 18, 3)
        return self._pointer_present and box.holds(self.mouse)

    def text_field(self, box: Box) -> None:
        """Say, while drawing, where text is being typed. Without this the keyboard sends no text."""
        self._text_field = box

    def dialogue(self, box: Box) -> None:
        """Start a panel that takes all input from what lies under it."""
        self.buttons = []
        self.canvas.shade()
        self.canvas.card(box, radius=24)

    def toggle_full_screen(self) -> None:
        """Takes effect when the key that asked comes up: the new window would take a held key for a new press."""
        self._toggle_asked = not self._toggle_asked

    def _toggle_if_asked(self) -> None:
        if self._toggle_asked and self.held.isdisjoint((pygame.K_F11, *CONFIRM)):
            self._toggle_asked = False
            self._window.toggle_full_screen()
            self._keyboard.release_all()
            self._lose_pointer()

    def _fit_canvas(self) -> None:
        self.canvas = Canvas.of_window(self._window.surface, self.memory.now.text_size)

    def _draw(self) -> None:
        self._fit_canvas()
        self.buttons, self._text_field = [], None
        self.scene.draw(self.canvas)
        self._window.take_text_at(self.canvas.rectangle(self._text_field) if self._text_field else None)

    def _handle(self, event: pygame.event.Event) -> bool:
        """Say whether the buttons may have changed."""
        if event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
            self.pad.listen(event.type == pygame.WINDOWFOCUSGAINED)
        if event.type == pygame.QUIT:
            self.quit()
        elif event.type == pygame.KEYDOWN:
            self.pad.put_down()
            return self._key_down(self._keyboard, self._keyboard.press(event), bool(event.mod & pygame.KMOD_SHIFT))
        elif event.type in PAD_EVENTS:
            key = self.pad.handle(event, self.scene.steers)
            self._pointer_present &= not self.pad.in_use
            return self._key_down(self.pad.keys, key, False)
        elif event.type == pygame.KEYUP:
            self._keyboard.release(event)
        elif event.type == pygame.TEXTINPUT:
            self.scene.typed(event.text)
            return True
        elif event.type in _MOUSE_EVENTS:
            return self._mouse(event)
        elif event.type in _POINTER_LOSSES and not (event.type == pygame.WINDOWLEAVE and self.scene.captures_pointer):
            if event.type == pygame.WINDOWFOCUSLOST:
                self._keyboard.release_all()
            self._lose_pointer()
            return True
        return False

    def _key_down(self, keys: Keyboard, key: int | None, shifted: bool) -> bool:
        if key is None:
            return False
        # Asked now too: a key that makes a move must not go on to repeat in whatever the move brings up.
        if key != pygame.K_LSHIFT and not self.scene.repeats(key):
            keys.stop_repeating()
        self._key(key, shifted)
        return True

    def _lose_pointer(self) -> None:
        self._fit_canvas()
        self._pointer_present = False
        self.scene.pointer_lost()

    def _mouse(self, event: pygame.event.Event) -> bool:
        """Say whether a button was pressed."""
        if self.pad.in_use and event.type == pygame.MOUSEMOTION and abs(complex(*event.rel)) <= NUDGE_PX:
            return False
        self.pad.put_down()
        if hasattr(event, "pos"):
            self.mouse, self._pointer_present = self.canvas.stage_point(event.pos), True
        if (
            event.type == pygame.MOUSEBUTTONDOWN
            and event.button == pygame.BUTTON_LEFT
            and not self.scene.captures_pointer
        ):
            self.focus = None
            self.scene.stop_typing()
            button = next((b for b in reversed(self.buttons) if b.box.holds(self.mouse)), None)
            if button:
                self._press(button)
                return True
        self.scene.pointer(event)
        return False

    def _press(self, button: Button) -> None:
        self.sounds.play("button")
        button.press()

    def _key(self, key: int, shifted: bool) -> None:
        focused = next((button for button in self.buttons if button.box.centre == self.focus), None)
        if focused is None:
            self.focus = None
        if key == pygame.K_F11:
            self.toggle_full_screen()
        elif self.scene.typing:
            self.scene.key(key)
        elif key == pygame.K_TAB and self.buttons:
            index = self.buttons.index(focused) + (-1 if shifted else 1) if focused else (-1 if shifted else 0)
            self.focus = self.buttons[index % len(self.buttons)].box.centre
        elif focused and key in CONFIRM:
            self._press(focused)
        elif self.scene.key(key):
            self.focus = None
        elif button := next((b for b in self.buttons if b.key == key or (b.primary and key in CONFIRM)), None):
            self._press(button)
        elif key in ARROWS and self.buttons:
            self._move_focus(focused, ARROWS[key])
        elif key == pygame.K_MENU and (menu := next((b for b in self.buttons if b.label == "Menu"), None)):
            self._press(menu)
        elif key == pygame.K_m:
            self.sounds.toggle()

    def _move_focus(self, focused: Button | None, direction: complex) -> None:
        if focused is None:
            self.focus = next((b for b in self.buttons if b.primary), self.buttons[0]).box.centre
            return
        offsets = [(button.box.centre - focused.box.centre) / direction for button in self.buttons]
        ahead = [(o.real + 2.5 * abs(o.imag), index) for index, o in enumerate(offsets) if o.real > 1]
        if ahead:
            self.focus = self.buttons[min(ahead)[1]].box.centre
