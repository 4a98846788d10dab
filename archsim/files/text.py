"""Reading text as people save it."""

import re

from archsim import arguments
from archsim.arguments import PathLike
from archsim.errors import InputError, UnreadableFile

_UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be")
# Each further code page makes a lone ² or è likelier to be misread, so only files of prose get more than the Western.
WESTERN = (*_UNICODE, "cp1252", "latin_1")
EUROPEAN = (*_UNICODE, "cp1252", "cp1250", "cp1251")
# Columns of numbers look messy to charset-normalizer. This rules out only readings full of control characters.
_MOST_MESS = 3.0


def read_text(path: PathLike, limit_bytes: int, encodings: tuple[str, ...] = WESTERN) -> str:
    """The file's text with plain newlines. `encodings` are the candidates, the likeliest first."""
    return read_with_encoding(path, limit_bytes, encodings)[0]


def read_bytes(path: PathLike, limit_bytes: int) -> bytes:
    try:
        with arguments.path(path, "The file").open("rb") as file:
            raw = file.read(limit_bytes + 1)
    except OSError as error:
        raise UnreadableFile(f"Cannot read {path}: {error.strerror}.") from None
    if len(raw) > limit_bytes:
        raise UnreadableFile(f"{path} is larger than the limit of {limit_bytes // 1024:,} KiB.")
    return raw


def decode(raw: bytes, path: PathLike, encodings: tuple[str, ...]) -> str:
    """The bytes as text with plain newlines. `path` is for the message."""
    return _decoded(raw, path, encodings)[0]


def read_with_encoding(path: PathLike, limit_bytes: int, encodings: tuple[str, ...]) -> tuple[str, str]:
    return _decoded(read_bytes(path, limit_bytes), path, encodings)


def _decoded(raw: bytes, path: PathLike, encodings: tuple[str, ...]) -> tuple[str, str]:
    from charset_normalizer import from_bytes

    readings = from_bytes(raw, cp_isolation=list(encodings), threshold=_MOST_MESS, preemptive_behaviour=False)
    # The library ranks them, but would break ties by name (ñ as ń) and can put UTF-8 second (− as âˆ’).
    in_our_order = sorted(readings, key=lambda reading: encodings.index(reading.encoding))
    best = min(in_our_order, key=lambda reading: (reading.encoding != "utf_8", reading), default=None)
    if best is None or "\0" in str(best):
        raise InputError(f"{path} is not a text file. Save it as plain text or CSV, in UTF-8.")
    return re.sub(r"\r+\n?", "\n", str(best)).rstrip("\x1a"), best.encoding
