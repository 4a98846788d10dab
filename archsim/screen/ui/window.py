"""What the system's window does for us: full screen, text input, and capturing the pointer."""

import pygame

from archsim.render.art.logo import window_icon
from archsim.screen.ui.drivers import open_window


class Window:
    """The one window. It opens with text input off."""

    def __init__(self, size: tuple[int, int] | None) -> None:
        self._opened = open_window(size)
        pygame.display.set_icon(window_icon())
        self._windowed_size: tuple[int, int] | None = None  # to come back to, while in full screen
        self._text_field: pygame.Rect | None = None
        self._captured = False
        pygame.key.stop_text_input()

    @property
    def surface(self) -> pygame.Surface:
        return pygame.display.get_surface() or self._opened

    def toggle_full_screen(self) -> None:
        """pygame may replace the system's window to do this."""
        self.take_text_at(None)  # the next drawing starts it again, for the new window
        if self._windowed_size:
            pygame.display.set_mode(self._windowed_size, pygame.RESIZABLE)
            if self.surface.get_size() != self._windowed_size:  # pygame can leave full screen and forget to resize
                pygame.display.set_mode(self._windowed_size, pygame.RESIZABLE)
            self._windowed_size = None
        else:
            self._windowed_size = self.surface.get_size()
            pygame.display.set_mode((0, 0), pygame.FULLSCREEN)  # no size means that of the window's own monitor

    def capture_pointer(self, captured: bool) -> None:
        """A pointer that is both hidden and grabbed reports its motion without ever meeting an edge."""
        if captured != self._captured:
            self._captured = captured
            pygame.mouse.set_visible(not captured)
            pygame.event.set_grab(captured)

    def take_text_at(self, field: pygame.Rect | None) -> None:
        """Text input is on only in a field: elsewhere an input method would swallow shortcuts, or a keyboard pop up."""
        if field == self._text_field:
            return
        self._text_field = field
        if field is None:
            pygame.key.stop_text_input()
        else:
            pygame.key.set_text_input_rect(field)
            pygame.key.start_text_input()
