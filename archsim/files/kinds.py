"""Telling an earlier output of archsim from anybody else's file, by its content."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from archsim.base.errors import InputError

HEAD_BYTES = 4096
MAX_JSON_BYTES = 64 * 1024 * 1024  # a larger file is not opened, and so is never replaced


@dataclass(frozen=True)
class FileKind:
    """One kind of output. A new one may replace only an empty file or a file of its own kind."""

    noun: str  # such as "an archsim record"
    recognises: Callable[[Path], bool]

    def check_replaceable(self, path: Path, remedy: str = "Choose another name, or move that file.") -> None:
        try:
            if not path.exists():
                return
            if not path.is_file():
                raise InputError(f"Cannot write {path}: it is not an ordinary file.")
            if path.stat().st_size and not self.recognises(path):
                raise InputError(f"{path} already exists and is not {self.noun}, so it was left as it is. {remedy}")
        except OSError as error:
            raise InputError(f"Cannot tell what {path} holds ({error.strerror}), so it was left. {remedy}") from None


def beginning_with(pattern: bytes, noun: str) -> FileKind:
    return FileKind(noun, lambda path: bool(re.match(pattern, _head(path), re.DOTALL)))


def json_of_format(name: str, noun: str) -> FileKind:
    """The whole file is parsed, since a log of many results begins as one result does."""

    def recognises(path: Path) -> bool:
        try:
            data = json.loads(path.read_bytes()) if path.stat().st_size <= MAX_JSON_BYTES else None
        except (ValueError, RecursionError):
            return False
        return isinstance(data, dict) and data.get("format") == name

    return FileKind(noun, recognises)


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(HEAD_BYTES)


def _is_picture(path: Path) -> bool:
    from PIL import Image, UnidentifiedImageError

    if _head(path).startswith(b"%PDF"):
        return b"created by Pillow" in _head(path)  # any other PDF is a document
    try:
        Image.open(path, formats=("PNG", "GIF", "JPEG", "WEBP", "BMP", "TIFF")).close()
    except (UnidentifiedImageError, Image.DecompressionBombError):
        return False
    return True


PICTURE = FileKind("a picture", _is_picture)
SVG = beginning_with(rb"(\xef\xbb\xbf)?(\s|<\?.*?\?>|<!.*?>)*+<svg\b", "an SVG picture")
NOTHING = FileKind("empty", lambda path: False)
