"""Reading text as people save it, and writing atomically."""

import codecs
import os
import re
import uuid

from archsim import arguments
from archsim.arguments import PathLike
from archsim.errors import ArchsimError, InputError, UnreadableFile


def read_text(path: PathLike, limit_bytes: int) -> str:
    """The file's text with plain newlines, from UTF-8, UTF-16 or the Western Windows code page."""
    try:
        with arguments.path(path, "The file").open("rb") as file:
            raw = file.read(limit_bytes + 1)
    except OSError as error:
        raise UnreadableFile(f"Cannot read {path}: {error.strerror}.") from None
    if len(raw) > limit_bytes:
        raise UnreadableFile(f"{path} is larger than the limit of {limit_bytes // 1024:,} KiB.")
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = raw.decode("utf-16", errors="replace")
    else:
        try:
            text = raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = raw.decode("cp1252", errors="replace")
    if "\0" in text:
        raise InputError(f"{path} is not a text file.")
    return re.sub(r"\r+\n?", "\n", text).rstrip("\x1a")


def write_atomically(path: PathLike, content: str | bytes) -> None:
    """Leave either the old file or the whole new one, whatever happens meanwhile."""
    target = arguments.path(path, "The file").resolve()
    draft = target.parent / f".{uuid.uuid4().hex}.part"
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"Cannot write {path}: it is not an ordinary file.")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ArchsimError(f"Cannot write {path}: {error.strerror}.") from None
