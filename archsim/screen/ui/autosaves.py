"""Autosaves: a file for each game, in the platform's data folder."""

import time
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from platformdirs import user_data_path

from archsim.errors import ArchsimError, InputError, NewerFile

T = TypeVar("T")


class Autosaves:
    def __init__(self, kind: str) -> None:
        self.folder = user_data_path("archsim", appauthor=False) / kind
        self.trouble = ""  # the last thing that went wrong, for the screen to say
        self._writer = ThreadPoolExecutor(1)  # a slow disk must not cost a frame

    def new_path(self) -> Path:
        return self.folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{uuid.uuid4().hex[:4]}.json"

    def save(self, write: Callable[[], None]) -> None:
        def attempt() -> None:
            try:
                write()
                self.trouble = ""
            except ArchsimError as error:
                self.trouble = f"Not saved. {error}"

        self._writer.submit(attempt)

    def flush(self) -> None:
        self._writer.submit(lambda: None).result()

    def last(self, load: Callable[[Path], T]) -> tuple[Path, T] | None:
        """The game saved most recently. One that is damaged is renamed, never deleted."""
        self.flush()
        try:
            path = max(self.folder.glob("*.json"), key=lambda path: (path.stat().st_mtime_ns, path), default=None)
            try:
                return (path, load(path)) if path else None
            except NewerFile as error:
                self.trouble = str(error)
            except InputError:
                assert path
                aside = path.rename(path.with_suffix(".damaged"))
                self.trouble = f"The last save was damaged, and has been set aside as {aside}."
        except OSError as error:
            self.trouble = f"Cannot use {self.folder}: {error.strerror}."
        return None
