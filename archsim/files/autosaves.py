"""Autosaves: a file for each game, in the platform's data folder.

Windows share the folder. One writes over a save only if it still holds what that window last read or wrote;
otherwise the game goes on in a new file. So a window that is killed leaves no claim behind.
"""

import hashlib
import time
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Generic, TypeVar

from archsim.base.errors import ArchsimError, DamagedFile, InputError
from archsim.files import data_folder
from archsim.files.writing import write_atomically

T = TypeVar("T")
MOVED = "Another window may have changed this save, so this game goes on in a new one."


@dataclass(eq=False)
class SaveFile:
    """Where one window keeps one game."""

    path: Path
    digest: bytes | None = None  # of the file as this window last knew it; None if there was no file
    inherited: bool = False  # from an earlier window, which may still be open

    @classmethod
    def as_found(cls, path: Path) -> "SaveFile":
        """Ask before loading it, so that a write in between is seen as another window's. Raises `OSError`."""
        return cls(path, _digest(path), inherited=True)


@dataclass(frozen=True)
class Saved(Generic[T]):
    """A game as it was loaded, and the file in which to carry it on."""

    game: T
    file: SaveFile


class Autosaves:
    """The saves of one kind of game. They are written in the background, in order."""

    def __init__(self, kind: str, *, private: bool = False) -> None:
        self.folder, self._private = data_folder.root() / kind, private
        self.trouble = ""  # the last thing that went wrong, for the screen to say
        self._writer = ThreadPoolExecutor(1)  # a slow disk must not cost a frame
        self._waiting: dict[SaveFile, Callable[[], str]] = {}
        self._waiting_lock = Lock()

    def new_file(self) -> SaveFile:
        return SaveFile(self.folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{uuid.uuid4().hex[:4]}.json")

    def save(self, file: SaveFile, text: Callable[[], str]) -> None:
        """`text` is called on the writer's thread. It replaces one that still waits, so saves never pile up."""
        with self._waiting_lock:
            if file not in self._waiting:
                self._writer.submit(self._save_now, file)
            self._waiting[file] = text

    def flush(self) -> None:
        self._writer.submit(lambda: None).result()

    def take_trouble(self) -> str:
        """For a scene that says it once."""
        trouble, self.trouble = self.trouble, ""
        return trouble

    def last(self, load: Callable[[Path], T]) -> Saved[T] | None:
        """The game saved most recently, if it can be opened."""
        saves = self.newest_first()
        return self.open(saves[0], load) if saves else None

    def newest_first(self) -> list[Path]:
        self.flush()
        try:
            saves = [(path.stat().st_mtime_ns, path) for path in self.folder.glob("*.json") if path.is_file()]
        except OSError as error:
            self.trouble = f"Cannot use {self.folder}: {error.strerror}."
            return []
        return [path for _, path in sorted(saves, reverse=True)]

    def open(self, path: Path, load: Callable[[Path], T]) -> Saved[T] | None:
        """The game as it is on disk now, or None with the reason in `trouble`. Only a damaged file is renamed."""
        try:
            file = SaveFile.as_found(path)
            return Saved(load(path), file)
        except OSError as error:
            self.trouble = f"Cannot read {path}: {error.strerror}."
        except DamagedFile:
            self._set_aside(path)
        except InputError as error:
            self.trouble = str(error)
        return None

    def _save_now(self, file: SaveFile) -> None:
        with self._waiting_lock:
            text = self._waiting.pop(file)
        try:
            with data_folder.locked(self.folder) as locked:  # saving must not depend on it
                changed = _has_changed(file)
                if changed or (file.inherited and not locked):
                    file.path, file.inherited = self.new_file().path, False
                write_atomically(file.path, text(), private=self._private)
                file.digest = _digest(file.path)
            self.trouble = MOVED if changed else ""
        except (ArchsimError, OSError) as error:
            self.trouble = f"Not saved. {error}"

    def _set_aside(self, path: Path) -> None:
        try:
            with data_folder.locked(self.folder):
                aside = data_folder.set_aside(path)
            self.trouble = f"The last save was damaged, and has been set aside as {aside}."
        except OSError as error:
            self.trouble = f"{path} is damaged, and cannot be set aside: {error.strerror}."


def _has_changed(file: SaveFile) -> bool:
    """Whether writing could destroy something that this window has not seen."""
    try:
        return _digest(file.path) != file.digest
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError:
        return True


def _digest(path: Path) -> bytes:
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").digest()
