"""The desktop's clipboard and its file manager. Either may be missing."""

import os
import subprocess
import sys
from pathlib import Path

import pygame

_UNICODE_TEXT = "text/plain;charset=utf-8"
_WITHOUT_DESKTOP = ("offscreen", "kmsdrm")  # SDL keeps a clipboard there too, but no other program can read it.


def copy_text(text: str) -> bool:
    """Say whether it is now on the clipboard."""
    try:
        if pygame.display.get_driver().lower() in _WITHOUT_DESKTOP:
            return False
        if hasattr(pygame.scrap, "put_text"):  # pygame-ce
            pygame.scrap.put_text(text)
        else:
            pygame.scrap.init()
            # Despite the type's name, pygame hands Windows these bytes as UTF-16.
            pygame.scrap.put(_UNICODE_TEXT, f"{text}\0".encode("utf-16-le") if os.name == "nt" else text.encode())
    except (pygame.error, NotImplementedError):
        return False
    return True


def open_folder(folder: Path) -> bool:
    """Say whether a file manager was asked to show it. Some stay until their window closes, so use a thread."""
    try:
        if sys.platform == "win32":
            os.startfile(folder)
            return True
        opener, quiet = "open" if sys.platform == "darwin" else "xdg-open", subprocess.DEVNULL
        ended = subprocess.run([opener, folder], stdin=quiet, stdout=quiet, stderr=quiet, check=False)
    except OSError:
        return False
    return ended.returncode == 0
