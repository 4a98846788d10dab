"""The window, its frame loop, and the buttons that every scene shares."""

import gc
import sys
from collections.abc import Callable
from dataclasses import dataclass

import pygame

from archsim.screen.ui import theme
from archsim.screen.ui.canvas import Box, Canvas
from archsim.screen.ui.drivers import open_window
from archsim.screen.ui.sound import Sounds

MAX_FRAME_S = 0.1  # after a stall, the picture runs late rather than jumping ahead
CONFIRM = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)
ARROWS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_UP: -1j, pygame.K_DOWN: 1j}
_KEY_NAMES = {"return": "Enter", "escape": "Esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}


@dataclass(frozen=True)
class Button:
    """A button as it was last drawn."""

    box: Box
    label: str
    press: Callable[[], object]
    key: int | None = None
    primary: bool = False  # Enter presses it while no other button has the focus


class Scene:
    """What fills the window; this one is empty. It declares its buttons afresh each time that it draws."""

    typing = False  # letters go to a text field, not to shortcuts

    def __init__(self, app: "App") -> None:
        self.app = app

    def update(self, seconds: float) -> None:
        """Let time pass."""

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop()

    def key(self, key: int) -> bool:
        """Handle a key, before the buttons are asked; say whether it was used."""
        return False

    def pointer(self, event: pygame.event.Event) -> None:
        """Handle a mouse event that no button took."""

    def typed(self, text: str) -> None:
        """Take text from the keyboard."""

    def stop_typing(self) -> None:
        """The mouse was clicked."""

    def close(self) -> None:
        """The window is closing."""


class App:
    """Owns the window, and passes its frames and its input to the scene that is on."""

    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self.canvas = Canvas(open_window(size))
        sys.setswitchinterval(0.0002)  # a thinking bot must hand the interpreter back promptly
        gc.freeze()  # or a full collection of all that is imported would now and then cost a frame
        self.sounds = Sounds()
        self.scene = Scene(self)
        self.running = True
        self.clock_s = 0.0
        self.mouse = -1000 - 1000j
        self.buttons: list[Button] = []
        self.focus: complex | None = None  # the centre of the button that has it
        self._windowed: tuple[int, int] | None = None
        self._held: set[int] = set()

    def show(self, scene: Scene) -> None:
        self.scene, self.focus, self.buttons = scene, None, []

    def quit(self) -> None:
        self.running = False

    def run(self) -> None:
        clock = pygame.time.Clock()
        try:
            while self.running:
                self.frame(clock.tick(60) / 1000)
        finally:
            self.scene.close()
            pygame.display.quit()

    def frame(self, seconds: float) -> None:
        changed = False
        for event in pygame.event.get():
            if changed and event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
                self._draw()  # so that this press meets the buttons as the last one left them
            changed |= self._handle(event)
        seconds = min(seconds, MAX_FRAME_S)
        self.clock_s += seconds
        self.scene.update(seconds)
        self._draw()
        pygame.display.flip()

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
    ) -> None:
        canvas = self.canvas
        fill = (
            theme.ACCENT
            if primary and enabled
            else theme.RAISED
            if enabled
            else theme.mix(theme.PANEL, theme.RAISED, 0.3)
        )
        ink = theme.FAINT if not enabled else theme.DARK if primary else theme.ACCENT if on else theme.INK
        if enabled:
            self.buttons.append(Button(box, label, press, key, primary))
        canvas.panel(box, theme.mix(fill, theme.INK, 0.16) if enabled and box.holds(self.mouse) else fill, 10)
        if on or (enabled and not primary):
            canvas.panel(box, theme.ACCENT if on else theme.FAINT, 10, 2 if on else 1)
        if self.focus == box.centre:
            canvas.panel(box.grown(3), theme.INK, 13, 2)
        name = "" if key is None else pygame.key.name(key)
        hint = _KEY_NAMES.get(name, name.capitalize()) or ("Enter" if primary and self.focus is None else "")
        room = 0.0
        if hint and label and box.width >= 100:
            at = complex(box.x + box.width - 10, box.centre.imag)
            room = 8 + canvas.text(hint, at, 13, theme.mix(ink, fill, 0.35), align=1)
        if label:
            shift = room / 2 if box.width < 300 else 0
            canvas.text(label, box.centre - shift, size, ink, primary, width=box.width - 14 - 2 * room + 2 * shift)

    def sound_button(self, box: Box) -> None:
        self.button(box, "Sound off" if self.sounds.muted else "Sound on", self.sounds.toggle, pygame.K_m, size=16)

    def dialogue(self, box: Box) -> None:
        """Start a panel that takes all input from what lies under it."""
        self.buttons = []
        self.canvas.shade()
        self.canvas.panel(box, theme.PANEL, 18)
        self.canvas.panel(box, theme.RAISED, 18, 2)

    def toggle_full_screen(self) -> None:
        if self._windowed:
            pygame.display.set_mode(self._windowed, pygame.RESIZABLE)
            self._windowed = None
        else:
            self._windowed = self.canvas.surface.get_size()
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)

    def _draw(self) -> None:
        self.canvas = Canvas(pygame.display.get_surface() or self.canvas.surface)
        self.buttons = []
        self.scene.draw(self.canvas)

    def _handle(self, event: pygame.event.Event) -> bool:
        """Say whether the buttons may have changed."""
        if event.type == pygame.QUIT:
            self.quit()
        elif event.type == pygame.KEYDOWN:
            repeated = event.key in self._held
            self._held.add(event.key)
            # A held Enter must not play the next move too.
            if not repeated or event.key not in (*CONFIRM, pygame.K_ESCAPE, pygame.K_F11):
                self._key(event)
            return True
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type == pygame.TEXTINPUT:
            self.scene.typed(event.text)
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL):
            self.mouse = self.canvas.stage_point(event.pos) if hasattr(event, "pos") else self.mouse
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                self.focus = None
                self.scene.stop_typing()
                if button := next((b for b in reversed(self.buttons) if b.box.holds(self.mouse)), None):
                    button.press()
                    return True
            self.scene.pointer(event)
        return False

    def _key(self, event: pygame.event.Event) -> None:
        key = event.key
        focused = next((button for button in self.buttons if button.box.centre == self.focus), None)
        if focused is None:
            self.focus = None
        if key == pygame.K_F11:
            self.toggle_full_screen()
        elif self.scene.typing:
            self.scene.key(key)
        elif key == pygame.K_TAB and self.buttons:
            back = bool(event.mod & pygame.KMOD_SHIFT)
            index = self.buttons.index(focused) + (-1 if back else 1) if focused else (-1 if back else 0)
            self.focus = self.buttons[index % len(self.buttons)].box.centre
        elif focused and key in CONFIRM:
            focused.press()
        elif self.scene.key(key):
            self.focus = None
        elif button := next((b for b in self.buttons if b.key == key or (b.primary and key in CONFIRM)), None):
            button.press()
        elif key in ARROWS and self.buttons:
            self._move_focus(focused, ARROWS[key])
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
