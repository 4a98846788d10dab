"""Starting SDL's drivers, without their complaints on the terminal."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame

from archsim.base.errors import ArchsimError

SHAPE = 1280, 720  # of a new window, which is then scaled to the desktop
# SDL reads its hints from the environment, where the user's own come first.
HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # or Windows stretches a small, blurred picture
    "SDL_IME_SHOW_UI": "1",  # we draw no list of an input method's candidates, so the system must
}


class NoDisplay(ArchsimError):
    """There is nowhere to open a window."""


@contextmanager
def drivers_silenced() -> Iterator[None]:
    """They write from C, so the file descriptor itself must be turned away."""
    try:
        saved = os.dup(2)
    except OSError:  # it is closed, so they are silent already
        yield
        return
    try:
        with Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def open_window(size: tuple[int, int] | None) -> pygame.Surface:
    for name, value in HINTS.items():
        os.environ.setdefault(name, value)
    try:
        with drivers_silenced():
            pygame.display.init()
        # With no screen, SDL falls back to a driver that shows nothing.
        if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
            raise pygame.error("no screen was found")
        width, height = pygame.display.get_desktop_sizes()[0]
        scale = max(min(0.85 * width / SHAPE[0], 0.85 * height / SHAPE[1]), 0.75)
        pygame.display.set_caption("archsim")
        return pygame.display.set_mode(size or (round(SHAPE[0] * scale), round(SHAPE[1] * scale)), pygame.RESIZABLE)
    except pygame.error as error:
        raise NoDisplay(f"There is no display for a window ({error}).") from None
