"""Reading text as people save it."""

import re
import warnings

from archsim.base import arguments
from archsim.base.arguments import PathLike
from archsim.base.errors import InputError, UnreadableFile

WINDOWS_PAGES = {
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1252": "Western",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
}
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
WORLDWIDE = (*_UNICODE, *WINDOWS_PAGES)
# For files of numbers, whose lone ² or µ would pass for a letter of another code page.
# Latin-1 has the five bytes that 1252 lacks, so that a remark in any code page leaves the numbers readable.
WESTERN = (*_UNICODE, "cp1252", "latin-1")
_DOS_END = "\x1a"
_LONG_ASCII = re.compile(rb" [ -~]{200,} ")
_PUNCTUATION = b'\t\n\r!"#$%&()*+,./:;<=>?'  # in no code page is one of these part of a letter
_AS_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))


def read_text(path: PathLike, limit_bytes: int, encodings: tuple[str, ...] = WORLDWIDE) -> str:
    """The file's text with plain newlines. `encodings` are the candidates."""
    return decode(read_bytes(path, limit_bytes), path, encodings)


def read_text_or_warn(path: PathLike, limit_bytes: int) -> str:
    """A file does not say which code page it is in, and a few letters are too few to be sure of it."""
    text, encoding = decode_with_encoding(read_bytes(path, limit_bytes), path, WORLDWIDE)
    if encoding in WINDOWS_PAGES and not text.isascii():
        warnings.warn(
            f"{path} is not UTF-8, so it was taken to be {WINDOWS_PAGES[encoding]} ({encoding}). "
            "If any letter is wrong, save as UTF-8.",
            stacklevel=1,
        )
    return text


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
    return decode_with_encoding(raw, path, encodings)[0]


def decode_with_encoding(raw: bytes, path: PathLike, encodings: tuple[str, ...]) -> tuple[str, str]:
    import chardet

    # chardet knows prose, whose words stand between spaces. Long runs of ASCII would drown the few words that tell.
    telling = _LONG_ASCII.sub(b" ", raw.rstrip(_DOS_END.encode()).translate(_AS_SPACES))
    guess = chardet.detect(
        telling,
        max_bytes=len(raw) + 1,
        include_encodings=encodings,
        no_match_encoding="latin-1" if "latin-1" in encodings else "cp1252",
        prefer_superset=True,
        compat_names=False,
    )
    encoding = guess["encoding"]
    not_text = InputError(f"{path} is not a text file, or is damaged. Save it as plain text or CSV, in UTF-8.")
    if encoding is None:
        raise not_text
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError:
        raise not_text from None
    if "\0" in text:
        raise not_text
    text = text.replace("\r\n", "\n")  # much quicker than the pattern, which few files then need
    return (re.sub(r"\r+\n?", "\n", text) if "\r" in text else text).rstrip(_DOS_END), encoding
