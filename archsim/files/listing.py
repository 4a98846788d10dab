"""The files that a list of files and folders stands for."""

import os
from collections.abc import Iterable
from pathlib import Path

from archsim.base import arguments
from archsim.base.arguments import PathLike
from archsim.base.errors import InputError, UnreadableFile

MAX_FILES = 500


def files_named(paths: PathLike | Iterable[PathLike], flag: str) -> list[Path]:
    """Each path is a file, or a folder whose files are taken in name order, but for hidden ones."""
    given = [paths] if isinstance(paths, str | os.PathLike) else arguments.listed(paths, flag)
    if not given:
        raise InputError(f"{flag} needs at least one file or folder.")
    files: list[Path] = []
    for item in given:
        files += _files_at(arguments.path(item, flag), flag)
        if len(files) > MAX_FILES:
            raise InputError(f"{flag}: with {item} there are {len(files):,} files; the limit is {MAX_FILES}.")
    return files


def _files_at(path: Path, flag: str) -> list[Path]:
    try:
        path.stat()
        if not path.is_dir():
            return [path]
        entries = [entry for entry in path.iterdir() if not entry.name.startswith(".")]
        folders = sorted(entry.name for entry in entries if entry.is_dir())
    except OSError as error:
        raise UnreadableFile(f"Cannot read {path}: {error.strerror}.") from None
    if folders:
        raise InputError(f"{path} holds the folder {folders[0]}. Move it out, or give each with its own {flag}.")
    if not entries:
        raise InputError(f"The folder {path} holds no files.")
    return sorted(entries, key=lambda entry: (entry.name.casefold(), entry.name))
